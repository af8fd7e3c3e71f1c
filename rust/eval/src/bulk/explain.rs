//! The whole answer for many rows: the five cards of each, and what they play as.

use super::block::{Block, Source};
use super::evaluate::{cost, evaluate_block};
use crate::card::{ALL_RANKS, CODES, CardSet, MAX_CARDS, NO_CARD};
use crate::error::Result;
use crate::evaluator::{Buffers, Evaluator};
use crate::hand::Roles;
use crate::rules::Ranking;
use crate::score::{Decoded, Value};
use crate::search::{Ranker, Task, first_five, needs_fives};
use crate::workers::{Workers, chunk_rows};

/// About how many plain hands' work it is to explain one.
const COST: usize = 15;

/// An item for each row. A row with no hand has no category, no cards and no wild cards.
pub struct Explained<'a> {
    pub scores: &'a mut [u32],
    pub categories: &'a mut [u8],
    pub wilds_used: &'a mut [u8],
    /// Padded with `NO_CARD`.
    pub cards: &'a mut [[u8; 5]],
    pub plays_as: &'a mut [[u8; 5]],
}

impl<'a> Explained<'a> {
    /// Takes the first rows, or as many as there are.
    fn split_off(&mut self, rows: usize) -> Self {
        fn first<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count.min(items.len())).unwrap_or_default()
        }
        Self {
            scores: first(&mut self.scores, rows),
            categories: first(&mut self.categories, rows),
            wilds_used: first(&mut self.wilds_used, rows),
            cards: first(&mut self.cards, rows),
            plays_as: first(&mut self.plays_as, rows),
        }
    }
}

/// As `evaluate_rows`, with the rest of what each row's `Hand` says.
pub fn explain_rows(
    evaluator: &Evaluator,
    source: &dyn Source,
    mut out: Explained,
    first_row: usize,
    workers: &mut Workers,
) -> Result<()> {
    let (size, instructions) = (chunk_rows(COST * cost(evaluator, source)), workers.instructions);
    let starts = (0..out.scores.len()).step_by(size);
    workers.run(starts.map(|start| (start, out.split_off(size))), |(start, mut out)| {
        source.read(start..start + out.scores.len(), first_row, &mut |block, rows| {
            let (out, first_row) = (out.split_off(rows.len()), first_row + rows.start);
            evaluate_block(evaluator, &block, out.scores, first_row, instructions)?;
            Ranked { evaluator, block, out, first_row }.run_on(instructions)
        })
    })
}

/// Rows that have been checked and have their scores.
struct Ranked<'a> {
    evaluator: &'a Evaluator,
    block: Block<'a>,
    out: Explained<'a>,
    first_row: usize,
}

impl Task for Ranked<'_> {
    type Output = Result<()>;

    /// It has no use for the lanes, but counts bits with the instructions that come with them.
    fn run<L: Ranker>(self) -> Result<()> {
        compiled!(L, {
            let Self { evaluator, block, out, first_row } = self;
            let (wild, mut buffers) = (evaluator.wild | CardSet::JOKERS, Buffers::default());
            let (wild, rules) = (wild.code_mask(), &evaluator.rules);
            for (row, &score) in out.scores.iter().enumerate() {
                let checked = Decoded::new(score)?;
                let mut roles = Roles::NONE;
                if let Some(value) = checked.value() {
                    let value = &value.spelled_by(evaluator.rules.ranking);
                    let [cards, wild] = match evaluator.own {
                        _ if !needs_fives(rules, evaluator.own) => whole_row(&block, row, wild),
                        Some(own)
                            if rules.runs.is_none() && Ranking::USUAL.contains(&rules.ranking) =>
                        {
                            let wild = wild_in(&block, row, wild);
                            let (held, line) = (block.hands.row(row), block.boards.row(row));
                            let cards = first_five(held, line, own, wild, value, rules);
                            [cards, cards & wild]
                        }
                        _ => best_five(evaluator, &block, row, value, &mut buffers),
                    };
                    roles = match Roles::find(cards, wild, value, &evaluator.rules) {
                        Some(roles) => roles,
                        None => search(evaluator, &block, row, first_row)?,
                    };
                }
                (out.categories[row], out.wilds_used[row]) = (checked.category(), roles.changes);
                (out.cards[row], out.plays_as[row]) = (roles.cards, roles.plays_as);
            }
            Ok(())
        })
    }
}

/// The masks of a row's codes, and of those that are wild.
#[inline(always)]
fn whole_row(block: &Block, row: usize, wild: u64) -> [u64; 2] {
    let mut cards = 0;
    for rows in [block.hands, block.boards] {
        for code in rows.row(row) {
            cards |= u64::from(code < CODES) << (code % CODES);
        }
    }
    [cards, cards & wild_in(block, row, wild)]
}

/// The mask of the codes that are wild in a row, given those that always are.
#[inline(always)]
fn wild_in(block: &Block, row: usize, wild: u64) -> u64 {
    wild | 0xf_u64.unbounded_shl(4 * u32::from(block.wild_ranks.code(row, 0)))
}

/// As `whole_row`, for the five that `evaluate` picks.
#[inline(never)]
fn best_five(
    evaluator: &Evaluator,
    block: &Block,
    row: usize,
    value: &Value,
    buffers: &mut Buffers,
) -> [u64; 2] {
    let [own, board] = [block.hands, block.boards].map(|rows| {
        let (mut dealt, mut codes) = (rows.row(row).filter(|&code| code < CODES), [0; MAX_CARDS]);
        codes.fill_with(|| dealt.next().unwrap_or(NO_CARD));
        codes
    });
    let evaluator = evaluator.with_wild_rank(block.wild_ranks.code(row, 0));
    // Badugi may choose a card and not play it.
    let ranks = if value.ranking.is_badugi() { ALL_RANKS } else { value.rank_bits() };
    let five = evaluator.best_five([&own, &board], ranks, buffers);
    [five.cards, five.wild()].map(CardSet::code_mask)
}

#[cold]
fn search(evaluator: &Evaluator, block: &Block, row: usize, first_row: usize) -> Result<Roles> {
    // Another thread may have changed the row since it was checked.
    let hand = block.evaluate(evaluator, row).map_err(|error| error.in_row(first_row + row))?;
    Ok(hand.map_or(Roles::NONE, |hand| Roles::of(&hand.roles())))
}
