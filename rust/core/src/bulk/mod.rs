//! Checking and ranking many rows.

mod explain;
mod fives;

pub use explain::{Explained, explain_rows};

use crate::card::{CardSet, Holding, MAX_CARDS, NO_CARD};
use crate::error::Result;
use crate::evaluator::Evaluator;
use crate::hand::Hand;
use crate::judge::{needs_fives, selections};
use crate::lanes::{Lanes, Task};
use crate::lookup;
use crate::rows::Rows;
use crate::score::Score;
use crate::workers::{Workers, piece_rows};
use std::ops::Range;

/// Rows that any thread can read a range of.
pub trait Source: Sync {
    /// About how many cards a hand and a board have.
    fn widths(&self) -> [usize; 2];

    /// About how many plain hands' work it is to make a row into codes.
    fn cost(&self) -> usize {
        0
    }

    /// Gives `visit` the rows in order, as blocks that each start at their own range. It stops
    /// before a row that cannot be read, whose error counts rows from `first_row`.
    fn read(
        &self,
        rows: Range<usize>,
        first_row: usize,
        visit: &mut dyn FnMut(Block, Range<usize>) -> Result<()>,
    ) -> Result<()>;
}

/// Hands with their boards.
#[derive(Clone, Copy, Default)]
pub struct Block<'a> {
    pub hands: Rows<'a>,
    pub boards: Rows<'a>,
    /// No column, or one with each row's own wild rank, as `Evaluator::with_wild_rank` takes it.
    pub wild_ranks: Rows<'a>,
}

impl Block<'_> {
    #[inline]
    pub fn from(&self, row: usize) -> Self {
        let Self { hands, boards, wild_ranks } = self;
        Self { hands: hands.from(row), boards: boards.from(row), wild_ranks: wild_ranks.from(row) }
    }

    /// The score of any five of a row, from the lookup tables, or `None` if it may be bad.
    #[inline(always)]
    pub(crate) fn rank_row(&self, evaluator: &Evaluator, row: usize) -> Option<Score> {
        let (mut cards, mut count) = (CardSet::EMPTY, 0);
        for rows in [self.hands, self.boards] {
            for code in rows.row(row) {
                cards |= CardSet::of(code);
                count += usize::from(code != NO_CARD);
            }
        }
        let Evaluator { rules, wild, .. } = evaluator.with_wild_rank(self.wild_ranks.code(row, 0));
        let rank = || lookup::rank(Holding::new(cards, wild), &rules).told_as(rules.purity);
        (count > 0 && cards.len() == count).then(rank)
    }

    /// The best hand of a row, or what is wrong with it.
    pub(crate) fn evaluate(&self, evaluator: &Evaluator, row: usize) -> Result<Option<Hand>> {
        let [hand, board] = [self.hands, self.boards].map(|rows| Vec::from_iter(rows.row(row)));
        evaluator.with_wild_rank(self.wild_ranks.code(row, 0)).evaluate(&hand, &board)
    }
}

impl Source for Block<'_> {
    fn widths(&self) -> [usize; 2] {
        [self.hands.width, self.boards.width]
    }

    fn read(
        &self,
        rows: Range<usize>,
        _first_row: usize,
        visit: &mut dyn FnMut(Block, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        visit(self.from(rows.start), rows)
    }
}

/// About how many plain hands' work it is to read and rank a row.
fn cost(evaluator: &Evaluator, source: &dyn Source) -> usize {
    let widths = source.widths();
    let to_read = source.cost() + widths.iter().sum::<usize>() / MAX_CARDS;
    let [held, line] = widths.map(|width| width.min(MAX_CARDS));
    to_read + selections(&evaluator.rules, evaluator.own, held, line)
}

/// Fills `out` with the score of each row. An error names the first bad row, from `first_row`.
pub fn evaluate_rows(
    evaluator: &Evaluator,
    source: &dyn Source,
    out: &mut [u32],
    first_row: usize,
    workers: &mut Workers,
) -> Result<()> {
    let (size, path) = (piece_rows(cost(evaluator, source)), workers.path);
    workers.run(out.chunks_mut(size).enumerate(), |(piece, out)| {
        let start = piece * size;
        source.read(start..start + out.len(), first_row, &mut |block, rows| {
            let out = &mut out[rows.start - start..rows.end - start];
            path.run(Piece { evaluator, block, out, first_row: first_row + rows.start })
        })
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
                fives::rank_rows::<L>(evaluator, &rest, &mut out[row..])
            } else {
                L::rank_rows(evaluator, &rest, &mut out[row..])
            };
            // The lanes only suspect a row. This says what is wrong with it, or ranks it.
            if let Some(score) = out.get_mut(row) {
                let hand = block.evaluate(evaluator, row);
                let hand = hand.map_err(|error| error.in_row(first_row + row))?;
                *score = hand.map_or(0, |hand| hand.score().0);
                row += 1;
            }
        }
        Ok(())
    }
}
