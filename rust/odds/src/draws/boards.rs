//! Which draws are solved, and a strategy for each board that can be there at the draw.

use super::solver::MAX_VALUE;
use super::strategy::{DrawStrategy, can_solve, symmetry_of_a_hand};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::{CardSet, Kind, Result, UNKNOWN};
use wildpoker_game::Plan;
use wildpoker_game::symmetry::{SuitOrder, symmetry};

/// The most that one query may solve: classes of hands times draws, summed over its boards.
const MOST_CLASSES: u64 = 12_000_000;
/// The most holds that it may store, at a byte for each hand and draw.
const MOST_HOLDS: u64 = 100_000_000;
const MOST_UNKNOWN_ON_BOARD: usize = 2;

/// Strategies by board, each with the suit permutation that gives the board that was solved.
#[derive(Default)]
pub struct SolvedDraws(FxHashMap<Vec<u8>, (Arc<DrawStrategy>, SuitOrder)>);

/// The boards that must be solved to cover all that a seat may see at the last `draws` draws. It is
/// empty if those draws are not solved. A `foreseen` board is known before it is turned.
pub fn boards_to_solve(plan: &Plan, board: &[u8], draws: usize, foreseen: bool) -> Vec<Vec<u8>> {
    if !can_solve(plan, draws) {
        return Vec::new();
    }
    let (outline, step) = (&plan.outline, plan.outline.last_draws(draws)[0].step);
    let mut board = board.to_vec();
    board.resize(outline.board.len(), UNKNOWN);
    let unknown = board.iter().filter(|&&code| code == UNKNOWN).count();
    let sees_the_board =
        if foreseen { unknown == 0 } else { outline.board.iter().all(|&turned| turned < step) };
    let has_all_its_cards = outline.count_own_before(step) == outline.own.len();
    if !sees_the_board || !has_all_its_cards || unknown > MOST_UNKNOWN_ON_BOARD {
        return Vec::new();
    }
    let orders = symmetry(plan, CardSet::EMPTY).orders;
    let canonical = |board| orders.iter().map(|&order| renamed(board, order)).min();
    let every = every_board(plan, board);
    let mut boards: Vec<Vec<u8>> = every.iter().filter_map(|it| canonical(it)).collect();
    boards.sort();
    boards.dedup();
    if is_worth_solving(plan, &boards, draws as u64) { boards } else { Vec::new() }
}

fn every_board(plan: &Plan, board: Vec<u8>) -> Vec<Vec<u8>> {
    let Some(place) = board.iter().position(|&code| code == UNKNOWN) else {
        return vec![board];
    };
    let with = |code| [&board[..place], &[code], &board[place + 1..]].concat();
    let left = plan.deck - CardSet::of_codes(&board);
    left.codes().flat_map(|code| every_board(plan, with(code))).collect()
}

fn is_worth_solving(plan: &Plan, boards: &[Vec<u8>], draws: u64) -> bool {
    let hands = combinations(plan.deck.len() - plan.outline.board.len(), plan.outline.own.len());
    let orders = |board: &Vec<u8>| symmetry_of_a_hand(plan, board).map_or(1, |it| it.orders.len());
    let classes: u64 = boards.iter().map(|board| hands / orders(board) as u64).sum();
    classes * draws <= MOST_CLASSES && hands * boards.len() as u64 * draws <= MOST_HOLDS
}

fn renamed(board: &[u8], order: SuitOrder) -> Vec<u8> {
    board.iter().flat_map(|&code| order.apply(CardSet::of(code)).codes_by_suit()).collect()
}

impl SolvedDraws {
    /// Each strategy must have been solved for this plan.
    pub fn new(plan: &Plan, solved: &[Arc<DrawStrategy>]) -> Self {
        let mut by_board = FxHashMap::default();
        for strategy in solved {
            for &order in &symmetry(plan, CardSet::EMPTY).orders {
                let board = renamed(&strategy.board, order);
                by_board.entry(board).or_insert((Arc::clone(strategy), order.inverse()));
            }
        }
        Self(by_board)
    }

    /// The strategy for a board, if there is one that covers `draws` draws.
    #[inline]
    pub(crate) fn for_board(&self, board: &[u8], draws: usize) -> Option<BoardStrategy<'_>> {
        let (strategy, order) = self.0.get(board)?;
        (1..=strategy.holds.len())
            .contains(&draws)
            .then_some(BoardStrategy { strategy, order: *order })
    }
}

#[derive(Clone, Copy)]
pub struct BoardStrategy<'a> {
    strategy: &'a DrawStrategy,
    order: SuitOrder,
}

impl<'a> BoardStrategy<'a> {
    /// The best hold with `draws_left` draws to go, in the suits solved. Pass it to `thrown`.
    #[inline(always)]
    pub fn hold(self, hand: CardSet, draws_left: usize) -> &'a u8 {
        let DrawStrategy { holds, solver, .. } = self.strategy;
        let hand = if self.order == SuitOrder::SAME { hand } else { self.order.apply(hand) };
        &holds[holds.len() - draws_left][solver.numbering.number(hand)]
    }

    #[inline(always)]
    pub fn thrown(self, hand: CardSet, hold: u8) -> CardSet {
        if self.order == SuitOrder::SAME {
            return hand - hand.chosen_by(hold.into());
        }
        hand - self.order.inverse().apply(self.order.apply(hand).chosen_by(hold.into()))
    }

    /// The chance of winning after keeping some cards at the first draw, and drawing well after it.
    /// The cards that are `out` cannot come at that draw.
    pub fn strength(self, kept: CardSet, out: CardSet) -> Result<f64> {
        let DrawStrategy { solver, after_the_first_draw, .. } = self.strategy;
        let (deck, size, kept) = (solver.deck, solver.size, self.order.apply(kept));
        let out = (self.order.apply(out) & deck) - kept;
        if kept.len() > size || !(kept - deck).is_empty() || (deck - out).len() < size {
            return Err(Kind::Deal.error("there is no such draw"));
        }
        Ok(solver.mean(after_the_first_draw, kept, out) / MAX_VALUE as f64)
    }
}
