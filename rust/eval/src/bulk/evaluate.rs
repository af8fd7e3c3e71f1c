//! The scores of many rows.

use super::any_five::AnyFive;
use super::block::{Block, Source};
use super::each_five::EachFive;
use crate::card::MAX_CARDS;
use crate::error::{Kind, Result};
use crate::evaluator::Evaluator;
use crate::lanes::InstructionSet;
use crate::rows::Rows;
use crate::search::{Task, needs_fives, selections};
use crate::workers::{Workers, chunk_rows};

/// How many rows are checked one by one after a bad one, before the kernel is trusted again.
const SCREENED_ROWS: usize = 2048;

/// About how many plain hands' work it is to read and rank a row.
pub fn cost(evaluator: &Evaluator, source: &dyn Source) -> usize {
    let widths = source.widths();
    let to_read = source.cost() + widths.iter().sum::<usize>() / MAX_CARDS;
    let [held, line] = widths.map(|width| width.min(MAX_CARDS));
    to_read + selections(&evaluator.rules, evaluator.own, held, line)
}

/// The score of each row of `width` codes, on this thread. A shorter hand is padded with
/// [`NO_CARD`](crate::card::NO_CARD), and a low that does not qualify has the score 0.
///
/// [`evaluate_rows`] also takes boards, other layouts and threads.
pub fn evaluate_many(evaluator: &Evaluator, codes: &[u8], width: usize) -> Result<Vec<u32>> {
    if width == 0 || !codes.len().is_multiple_of(width) {
        return Err(Kind::Value.error(format!("{} codes are not rows of {width}", codes.len())));
    }
    let block = Block { hands: Rows::one_after_another(codes, width), ..Block::default() };
    let mut scores = vec![0; codes.len() / width];
    evaluate_block(evaluator, &block, &mut scores, 0, InstructionSet::chosen()?)?;
    Ok(scores)
}

/// Fills `out` with the score of each row. An error names the first bad row, from `first_row`.
pub fn evaluate_rows(
    evaluator: &Evaluator,
    source: &dyn Source,
    out: &mut [u32],
    first_row: usize,
    workers: &mut Workers,
) -> Result<()> {
    let (size, instructions) = (chunk_rows(cost(evaluator, source)), workers.instructions);
    workers.run(out.chunks_mut(size).enumerate(), |(chunk, out)| {
        let start = chunk * size;
        source.read(start..start + out.len(), first_row, &mut |block, rows| {
            let out = &mut out[rows.start - start..rows.end - start];
            evaluate_block(evaluator, &block, out, first_row + rows.start, instructions)
        })
    })
}

/// As `evaluate_rows`, for one block on this thread.
pub fn evaluate_block(
    evaluator: &Evaluator,
    block: &Block,
    out: &mut [u32],
    first_row: usize,
    instructions: InstructionSet,
) -> Result<()> {
    let mut row = 0;
    while row < out.len() {
        let rest = block.from(row);
        row += if block.hands.width + block.boards.width > MAX_CARDS {
            0
        } else if needs_fives(&evaluator.rules, evaluator.own) {
            EachFive { evaluator, block: &rest, out: &mut out[row..] }.run_on(instructions)
        } else {
            instructions.run_with_popcount(AnyFive {
                evaluator,
                block: &rest,
                out: &mut out[row..],
            })
        };
        if row == out.len() {
            break;
        }
        if evaluator.coerces {
            let end = out.len().min(row + SCREENED_ROWS);
            evaluate_good_rows(evaluator, &block.from(row), &mut out[row..end], instructions)?;
            row = end;
        } else {
            // The lanes only suspect a row. This says what is wrong with it, or ranks it.
            let hand = block.evaluate(evaluator, row);
            let hand = hand.map_err(|error| error.in_row(first_row + row))?;
            out[row] = hand.map_or(0, |hand| hand.score().0);
            row += 1;
        }
    }
    Ok(())
}

/// Gives each bad row the score 0. The kernels stop at one, so a good row takes its place.
fn evaluate_good_rows(
    evaluator: &Evaluator,
    block: &Block,
    out: &mut [u32],
    instructions: InstructionSet,
) -> Result<()> {
    let (held, shared) = (block.hands.width, block.boards.width);
    let (mut hands, mut boards) = (block.hands.to_vec(out.len()), block.boards.to_vec(out.len()));
    let (mut bad, mut count, mut good) = (vec![0; out.len()], 0, None);
    for row in 0..out.len() {
        let is_good =
            evaluator.takes(&hands[row * held..][..held], &boards[row * shared..][..shared]);
        bad[count] = row;
        count += usize::from(!is_good);
        good = good.or(is_good.then_some(row));
    }
    if let Some(good) = good {
        for (codes, width) in [(&mut hands, held), (&mut boards, shared)] {
            for row in bad[..count].iter().filter(|_| width > 0) {
                codes.copy_within(good * width..(good + 1) * width, row * width);
            }
        }
        let block = Block {
            hands: Rows::one_after_another(&hands, held),
            boards: Rows::one_after_another(&boards, shared),
            ..*block
        };
        evaluate_block(&evaluator.coercing(false), &block, out, 0, instructions)?;
    }
    bad[..count].iter().for_each(|&row| out[row] = 0);
    Ok(())
}
