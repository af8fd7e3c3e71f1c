//! Checking and ranking many rows.

use crate::card::{MAX_CARDS, NO_CARD};
use crate::error::Result;
use crate::evaluator::Evaluator;
use crate::judge::{Judge, needs_fives, selections};
use crate::lanes::{Lanes, Mask, Task};
use crate::pool::Pool;
use crate::rows::Rows;
use crate::score::Score;
use crate::subsets::Subsets;
use crate::workers::{Workers, piece_rows};

/// Hands with their boards.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub hands: Rows<'a>,
    pub boards: Rows<'a>,
}

impl Block<'_> {
    #[inline]
    pub(crate) fn from(&self, row: usize) -> Self {
        Self { hands: self.hands.from(row), boards: self.boards.from(row) }
    }
}

/// Fills `out` with the score of each row. An error names the first bad row, from `first_row`.
pub fn evaluate_rows(
    evaluator: &Evaluator,
    block: Block,
    out: &mut [u32],
    first_row: usize,
    workers: &mut Workers,
) -> Result<()> {
    let [held, line] = [block.hands.width, block.boards.width].map(|width| width.min(MAX_CARDS));
    let cost = selections(&evaluator.rules, evaluator.own, held, line);
    let rows = piece_rows(cost + (block.hands.width + block.boards.width) / MAX_CARDS);
    let path = workers.path;
    workers.run(out.chunks_mut(rows).enumerate(), |(piece, out)| {
        let start = piece * rows;
        path.run(Piece { evaluator, block: block.from(start), out, first_row: first_row + start })
    })
}

struct Piece<'a> {
    evaluator: &'a Evaluator,
    block: Block<'a>,
    out: &'a mut [u32],
    first_row: usize,
}

impl Task for Piece<'_> {
    type Output = Result<()>;

    fn run<L: Lanes>(self) -> Result<()> {
        let Self { evaluator, block, out, first_row } = self;
        let mut row = 0;
        while row < out.len() {
            let rest = block.from(row);
            row += if block.hands.width + block.boards.width > MAX_CARDS {
                0
            } else if needs_fives(&evaluator.rules, evaluator.own) {
                rank_fives::<L>(evaluator, &rest, &mut out[row..])
            } else {
                L::rank_rows(evaluator, &rest, &mut out[row..])
            };
            // The lanes only suspect a row. This says what is wrong with it, or ranks it.
            if let Some(score) = out.get_mut(row) {
                let hand = evaluator.evaluate(block.hands.row(row), block.boards.row(row));
                let hand = hand.map_err(|error| error.in_row(first_row + row))?;
                *score = hand.map_or(0, |hand| hand.score().0);
                row += 1;
            }
        }
        Ok(())
    }
}

/// As `Lanes::rank_rows`, for hands that are tried five cards at a time.
fn rank_fives<L: Lanes>(evaluator: &Evaluator, block: &Block, out: &mut [u32]) -> usize {
    compiled!(L, {
        let (held, width) = (block.hands.width, block.hands.width + block.boards.width);
        let (mut codes, mut pools) = ([L::zero(); MAX_CARDS], [Pool::<L>::empty(); MAX_CARDS]);
        let mut subsets = [Subsets::new(), Subsets::new()];
        for (index, out) in out.chunks_mut(L::WIDTH).enumerate() {
            let start = index * L::WIDTH;
            L::read_columns(&block.hands, start, &mut codes[..held]);
            L::read_columns(&block.boards, start, &mut codes[held..width]);
            let (mut all, mut counts) = (Pool::<L>::empty(), [L::zero(); 2]);
            for column in 0..width {
                pools[column] = evaluator.pool_of(codes[column]);
                all = all.join(&pools[column]);
                let count = &mut counts[usize::from(column >= held)];
                *count = count.plus_one_if(!codes[column].is(NO_CARD.into()));
            }
            let count = counts[0].wrapping_add(counts[1]);
            let mut is_bad = count.is_zero() | !all.cards.len().eq(count);
            if let Some(own) = evaluator.own {
                is_bad =
                    is_bad | counts[0].is_below(own as u16) | counts[1].is_below(5 - own as u16);
            }
            let mut judge = Judge::<L>::new(evaluator.rules);
            if is_bad.any() {
                blank(&mut pools[..width], is_bad);
            }
            // Where any five may be played, two halves have the fewest subsets.
            let (own, line) = pools[..width].split_at(evaluator.own.map_or(width / 2, |_| held));
            judge.offer_fives_of(own, line, evaluator.own, &mut subsets);
            judge.best.told_as(evaluator.rules.purity).write(out.iter_mut());
            let good = is_bad.bits().trailing_zeros() as usize;
            if good < out.len() {
                return start + good;
            }
        }
        out.len()
    })
}

/// Empties the lanes of bad rows, whose counts would not agree with their cards.
#[inline(always)]
fn blank<L: Lanes>(pools: &mut [Pool<L>], is_bad: L::Mask) {
    for pool in pools {
        let cards = crate::pool::Sets(per_suit!(suit => pool.cards.0[suit].unless(is_bad)));
        *pool = Pool::of_one(cards, pool.cards.without(pool.natural));
    }
}

/// Fills `out` with the category of each score, and 255 for no hand.
pub fn categories(scores: &[u32], out: &mut [u8], first_index: usize) -> Result<()> {
    // Scores repeat, and remembering one is several times quicker than checking it again.
    const MEMORY_BITS: u32 = 14;
    let bits = scores.len().max(2).ilog2().min(MEMORY_BITS);
    let mut memory = vec![(Score::NONE, NO_CARD); 1 << bits];
    for (index, (&score, slot)) in scores.iter().zip(out).enumerate() {
        let known = &mut memory[(score.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize];
        if known.0 != Score(score) {
            let value = Score(score).checked_value();
            let value =
                value.map_err(|error| error.at(format_args!("index {}", first_index + index)))?;
            *known = (Score(score), value.map_or(NO_CARD, |value| value.category as u8));
        }
        *slot = known.1;
    }
    Ok(())
}
