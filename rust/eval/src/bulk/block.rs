//! The rows to rank, and where they come from.

use crate::card::{CardSet, Holding, NO_CARD};
use crate::error::Result;
use crate::evaluator::Evaluator;
use crate::hand::Hand;
use crate::kernel::rank_one;
use crate::rows::Rows;
use crate::score::Score;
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

    /// The score of any five of a row, ranked by itself, or `None` if it may be bad.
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
        let rank = || rank_one(Holding::new(cards, wild), &rules).with_purity(rules.purity);
        (count > 0 && (cards - evaluator.outside).len() == count).then(rank)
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
