//! The equity query itself: which cards are known, and which cells are left to fill.

use super::history::{Event, SeatHistory};
use super::pattern::step_of;
use super::range_seats::RangeSeats;
use super::rounds::{Round, SeatMove};
use crate::choices::Strategies;
use crate::ranges::Range;
use std::borrow::Cow;
use std::sync::Arc;
use wildpoker_eval::CardSet;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::search::Ranker;
use wildpoker_game::dealing::ExtraCards;
use wildpoker_game::symmetry::{Symmetry, symmetry};
use wildpoker_game::{Choice, Deal, Dealt, Fate, Owner, Plan, Showdown};

/// A deal with cards and choices still to come. The methods that compute its odds are added in
/// [`crate::equity`].
#[derive(Clone)]
pub struct EquityQuery {
    pub(crate) plan: Plan,
    /// The deal, with a placeholder for every card to come. Its cards are the cells of a row.
    pub(crate) pattern: Deal,
    /// The known codes of those cells, with `UNKNOWN` for the cards to come.
    pub(crate) row: Vec<u8>,
    pub(crate) extra_cards: ExtraCards,
    pub(crate) unseen: CardSet,
    /// The cells to fill, in groups of interchangeable cells, and the sizes of those groups.
    pub(crate) open: Vec<usize>,
    pub(crate) groups: Vec<usize>,
    /// How many more cards are set aside, for the extra cards that unknown up cards may earn.
    pub(crate) reserve: usize,
    /// The cells of the ranges' hands and of the histories are not among the `open` ones.
    pub(crate) range_seats: Option<Arc<RangeSeats>>,
    pub(crate) histories: Vec<SeatHistory>,
    /// The rounds still to be played, in order.
    pub(crate) rounds: Vec<Round>,
    pub(crate) strategies: Arc<Strategies>,
    /// A bit for each seat that is in.
    pub(crate) live_seats: u16,
    /// The cards on the table for a seat to take, and the cards that cause a washout.
    pub(crate) offered: CardSet,
    pub(crate) washouts: CardSet,
    /// In a game where seats do not look at their cards, the cell for a washout that is turned up.
    pub(crate) washout_cell: Option<usize>,
    /// The seats that were entered without their discards for a draw, and how many those are.
    pub have_discarded: Vec<usize>,
    pub(crate) cards_thrown: usize,
}

impl EquityQuery {
    /// Whether its deals are equally likely, and one shuffle each.
    pub fn is_one_shuffle(&self) -> bool {
        self.range_seats.is_none() && !self.deals_in_play_order()
    }

    /// Whether its deals are made in the order of play.
    pub(crate) fn deals_in_play_order(&self) -> bool {
        !(self.rounds.is_empty() && self.histories.is_empty())
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = &SeatMove> {
        self.rounds.iter().flat_map(|round| &round.moves)
    }

    /// Each choice that a rule makes, in the rounds to come or in replaying a history.
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        let by_rule = self.moves().filter(|it| it.keep.is_none());
        let past = self.histories.iter().flat_map(|it| &it.events).filter_map(Event::turn);
        by_rule.map(|it| &it.turn).chain(past).map(|turn| turn.choice)
    }

    /// Each step at which some seat has yet to choose among its cards, with that seat.
    pub fn turns(&self) -> impl Iterator<Item = (u8, usize)> {
        let moves = self.moves().map(|it| &it.turn);
        let turns = moves.filter(|it| self.plan.outline.choices.contains(&(it.step, it.choice)));
        turns.map(|turn| (turn.step, turn.seat))
    }

    /// Whether a washout has been dealt up, so that no deal has a winner.
    pub fn is_washed_out(&self) -> bool {
        let mut dealt_up = self.pattern.cards.iter().filter(|card| card.owner != Owner::Board);
        let is_to_roll = |card: &Dealt| {
            self.turns().any(|(step, seat)| (card.step, card.owner) == (step, Owner::seat(seat)))
        };
        dealt_up.any(|card| {
            card.face.is_dealt_up() && self.washouts.has(card.code) && !is_to_roll(card)
        })
    }

    /// How many rounds come before a cell's card is dealt.
    pub(crate) fn rounds_before(&self, cell: usize) -> usize {
        self.rounds.partition_point(|round| round.step < step_of(&self.pattern, cell))
    }

    pub(crate) fn ranges(&self) -> &[Arc<Range>] {
        self.range_seats.as_ref().map_or(&[], |range_seats| &range_seats.ranges)
    }

    pub(super) fn range_cells(&self) -> &[usize] {
        self.range_seats.as_ref().map_or(&[], |range_seats| &range_seats.cells)
    }

    /// The cells that are dealt to, or picked from a range.
    pub(crate) fn filled_cells(&self) -> impl Iterator<Item = usize> {
        self.open.iter().chain(self.range_cells()).copied()
    }

    /// The open cells by their groups, without the reserve.
    pub(crate) fn open_groups(&self) -> impl Iterator<Item = &[usize]> {
        let mut open = &self.open[..];
        let sizes = &self.groups[..self.groups.len() - self.reserve];
        sizes.iter().filter_map(move |&size| open.split_off(..size))
    }

    /// The cards left out of the shuffle to make room for the ranges' hands. See `RangeLanes`.
    pub(crate) fn spare_cards(&self) -> CardSet {
        let last: Vec<u8> = self.unseen.codes().rev().take(self.range_cells().len()).collect();
        CardSet::of_codes(&last)
    }

    pub(crate) fn players(&self) -> usize {
        self.pattern.seats.len()
    }

    /// Puts known cards in some cells. The caller sees to `unseen`.
    pub(crate) fn set_cards(&mut self, cards: impl Iterator<Item = (usize, u8)>) {
        for (cell, code) in cards {
            (self.pattern.cards[cell].code, self.row[cell]) = (code, code);
        }
    }

    /// The suit permutations that preserve the game, the known cards and the ranges, given some
    /// cards that are interchangeable.
    pub(crate) fn symmetry(&self, alike: CardSet) -> Symmetry {
        let mut by_role: Vec<(_, CardSet)> = Vec::new();
        let known = self.row.iter().map(|&code| CardSet::of(code)).enumerate();
        for (cell, card) in known.filter(|(_, card)| !card.is_empty()) {
            let role = self.plan.role(&self.pattern, cell);
            match by_role.iter_mut().find(|(other, _)| *other == role) {
                Some((_, cards)) => *cards |= card,
                None => by_role.push((role, card)),
            }
        }
        let sets = by_role.into_iter().filter_map(|(role, cards)| role.map(|_| cards));
        let mut found =
            sets.chain([self.unseen]).fold(symmetry(&self.plan, alike), Symmetry::preserving);
        found
            .orders
            .retain(|&order| self.ranges().iter().all(|range| range.is_preserved_by(order)));
        found
    }

    /// The number of cells in a row, including the reserve.
    pub(crate) fn width(&self) -> usize {
        self.row.len() + self.reserve
    }

    /// The number of equally likely deals if `is_one_shuffle`, saturating at the largest `u128`.
    pub fn deals(&self) -> u128 {
        let (mut left, mut deals) = (self.unseen.len(), 1u128);
        for &size in &self.groups {
            deals = deals.saturating_mul(combinations(left, size).into());
            left -= size;
        }
        deals
    }

    /// The estimated work of one deal, in plain hands.
    pub(crate) fn cost_of_a_deal(&self) -> usize {
        const CHOICE: usize = 24;
        let choices = self.moves().count() + 10 * self.histories.len();
        self.plan.cost(self.players()) + self.open.len() + CHOICE * choices
    }

    /// The same for a sample, whose ranges may take many tries.
    pub fn cost(&self) -> usize {
        let tries = self.range_seats.as_ref().map_or(0, |range_seats| range_seats.sampler.tries());
        self.cost_of_a_deal() + tries * self.range_cells().len()
    }

    /// Whether cells that are not open differ from deal to deal.
    pub(crate) fn fills_other_cells(&self) -> bool {
        self.reserve > 0 || self.deals_in_play_order() || self.washout_cell.is_some()
    }

    /// A showdown of its deals, with the known cards in place and no cells for discards.
    pub(crate) fn showdown<L: Ranker>(&self) -> Showdown<'_, L> {
        self.showdown_varying(&[])
    }

    /// The same, where the caller will replace the known cards of the cells `varied`.
    pub(crate) fn showdown_varying<L: Ranker>(&self, varied: &[usize]) -> Showdown<'_, L> {
        let mut deal = Cow::Borrowed(&self.pattern);
        for discard in self.moves().filter(|it| matches!(it.turn.choice, Choice::Discard { .. })) {
            discard.cells.iter().for_each(|&cell| deal.to_mut().cards[cell].fate = Fate::Gone);
        }
        compiled!(L, {
            let mut showdown = Showdown::new(&self.plan, &deal);
            showdown.washouts = self.washouts;
            if !self.fills_other_cells() {
                let cells: Vec<_> = self.filled_cells().chain(varied.iter().copied()).collect();
                showdown.batch.fix_all_but(&self.plan, &cells);
            }
            showdown
        })
    }
}
