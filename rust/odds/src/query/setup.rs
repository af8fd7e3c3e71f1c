//! Setting up a query: checking its deal, and finding the cells to fill and the choices ahead.

use super::equity_query::EquityQuery;
use super::history::history;
use super::options::PlayOptions;
use super::pattern::{put_out, showdown_pattern};
use super::pending::PendingChoices;
use super::range_seats::RangeSeats;
use super::rounds::{rounds_of_choices, rounds_of_extra_cards};
use crate::ranges::Range;
use std::sync::Arc;
use wildpoker_eval::card::{self, CardSet, NO_CARD, UNKNOWN};
use wildpoker_eval::{Error, Kind, Result, Workers};
use wildpoker_game::dealing::ExtraCards;
use wildpoker_game::plan::swaps::Role;
use wildpoker_game::{Choice, Deal, Dealt, Face, Fate, Owner, Plan};

/// How many of the cards held are unknown.
fn unknown_in(deal: &Deal) -> usize {
    deal.cards.iter().filter(|card| card.code == UNKNOWN && card.fate == Fate::Held).count()
}

fn too_few_cards(needed: usize, left: usize) -> Error {
    Kind::Deal
        .error(format!("the deal needs {needed} more cards, but the deck has only {left} left"))
}

impl EquityQuery {
    /// `dead` are other cards that cannot be dealt. The first down cards of some seats, which must
    /// be unknown, come from their `ranges`. Without `options`, nobody makes any choice, and no
    /// card ends the deal.
    pub fn new(
        plan: &Plan,
        deal: &Deal,
        dead: &[u8],
        ranges: &[(usize, &Range)],
        options: Option<&PlayOptions>,
        workers: &mut Workers,
    ) -> Result<Self> {
        let (outline, players) = (&plan.outline, deal.seats.len());
        plan.check_seats(players)?;
        deal.check()?;
        options.map_or(Ok(()), |options| options.check(plan, players))?;
        if (0..players).all(|seat| !deal.is_in(seat)) {
            return Err(Kind::Deal.error("at least one seat must not have folded"));
        }
        let view = options.and_then(PlayOptions::view);
        let offered = view.map_or(CardSet::EMPTY, |view| view.offered);
        // In play, a card that has left a hand may have been passed on or shuffled back.
        let cards = deal.cards.iter().filter(|card| card.is_held() || view.is_none());
        let codes = cards.map(|card| &card.code).chain(dead);
        let seen = codes.fold(offered, |seen, &code| seen | CardSet::of(code));
        card::check_deck(seen, plan.deck)?;
        let unseen = plan.deck - seen;

        let put_out = put_out(plan, deal);
        let pending = |seat| match options.filter(|_| !put_out.contains(&seat)) {
            Some(it) => it.pending(plan, deal, seat, ranges.iter().any(|range| range.0 == seat)),
            None => PendingChoices::default(),
        };
        let seats: Vec<PendingChoices> = (0..players).map(pending).collect();
        let has_all = |seat| deal.is_in(seat) && plan.cards_due(deal, Owner::seat(seat)) == 0;
        let has_common_card = deal.held(Owner::Board).count() > outline.board.len();
        let mut pattern = showdown_pattern(plan, deal, has_common_card, &seats);
        let is_short = unknown_in(&pattern) > unseen.len();
        if outline.common_card && !has_common_card && is_short && !(0..players).any(has_all) {
            pattern = showdown_pattern(plan, deal, true, &seats);
        }
        let may_wash_out = options.is_some() && view.is_none_or(|view| view.may_wash_out);
        let washouts = if may_wash_out { outline.washouts } else { CardSet::EMPTY };
        let mut washout_cell = None;
        if outline.may_trigger(Face::Down) && !washouts.is_empty() {
            washout_cell = Some(pattern.cards.len());
            let card = Dealt::new(NO_CARD, Owner::seat(0), Face::Up, plan.end());
            pattern.cards.push(Dealt { fate: Fate::Gone, ..card });
        }
        let live = (0..players).filter(|seat| deal.is_in(*seat) && !put_out.contains(seat));
        let mut query = Self {
            plan: plan.clone(),
            row: pattern.cards.iter().map(|card| card.code).collect(),
            extra_cards: ExtraCards::new(plan, &pattern, |card| outline.sets_off_triggers(card)),
            pattern,
            unseen,
            open: Vec::new(),
            groups: Vec::new(),
            reserve: 0,
            range_seats: None,
            histories: Vec::new(),
            rounds: Vec::new(),
            strategies: Arc::default(),
            live_seats: live.map(|seat| 1 << seat).sum(),
            offered,
            washouts,
            washout_cell,
            have_discarded: (0..players).filter(|&seat| seats[seat].thrown.is_some()).collect(),
            cards_thrown: seats.iter().filter_map(|it| it.thrown).map(|(_, count)| count).sum(),
        };
        let (needed, left) = (query.open_cells().count(), unseen.len() + offered.len());
        if needed > left {
            return Err(too_few_cards(needed, left));
        }
        if needed > 0 || query.deck_spared_every_extra_card() {
            query.provide_for_extra_cards(left.saturating_sub(unknown_in(&query.pattern)));
        }
        if !ranges.is_empty() {
            let range_seats = RangeSeats::new(&query.pattern, unseen, ranges, workers)?;
            query.range_seats = Some(Arc::new(range_seats));
        }
        if let Some(options) = options {
            let pattern = &query.pattern;
            query.rounds = rounds_of_choices(plan, pattern, &query.row, options, &seats)?;
            if let Some(view) = view {
                let history = |seat| history(plan, pattern, deal, view, seat, &seats[seat]);
                query.histories = (0..players).filter_map(history).collect();
                // Seats that were passed known cards go first, while those are still in the deck.
                query.histories.sort_by_key(|history| history.given.is_empty());
            }
        }
        if !query.is_one_shuffle() {
            let extra = rounds_of_extra_cards(&query.extra_cards, &query.pattern, &query.row);
            query.rounds.splice(0..0, extra);
            query.rounds.sort_by_key(|round| round.step);
            query.reserve = 0;
        }
        query.group_open_cells();
        let needed = query.filled_cells().count();
        if needed > unseen.len() { Err(too_few_cards(needed, unseen.len())) } else { Ok(query) }
    }

    /// Whether the deck surely had every extra card that was earned. If it may not have, a seat
    /// that lacks one in a finished deal never got it.
    fn deck_spared_every_extra_card(&self) -> bool {
        let bringers = self.plan.outline.bring_cards();
        let cards = self.pattern.cards.iter().filter(|card| card.owner != Owner::Board);
        let brought = cards.filter(|card| card.face.is_up() && bringers.has(card.code)).count();
        self.plan.surely_spares(brought, self.players())
    }

    fn provide_for_extra_cards(&mut self, mut spare: usize) {
        let owed = || {
            spare = spare.checked_sub(1)?;
            Some(UNKNOWN)
        };
        self.extra_cards.deal(&mut self.row, owed);
        let may_bring = |&cell: &usize| self.row[cell] == UNKNOWN && self.extra_cards.watches(cell);
        let bringers = (self.unseen & self.plan.outline.bring_free_cards).len();
        // If an extra card can earn another, one unknown card may earn them all.
        let each = if self.plan.outline.may_trigger(Face::Down) { bringers } else { 1 };
        let open = (0..self.row.len()).filter(may_bring).count();
        self.reserve = (open * each).min(bringers).min(spare);
    }

    /// The cells of the cards to come that can matter, with their roles.
    fn open_cells(&self) -> impl Iterator<Item = (usize, Role)> {
        let unknown = (0..self.row.len()).filter(|&cell| self.row[cell] == UNKNOWN);
        unknown.filter_map(|cell| Some((cell, self.plan.role(&self.pattern, cell)?)))
    }

    fn group_open_cells(&mut self) {
        let mut groups: Vec<(_, Vec<usize>)> = Vec::new();
        let changed = |choice: fn(Choice) -> bool| -> Vec<usize> {
            let moves = self.moves().filter(|it| choice(it.turn.choice));
            moves.flat_map(|it| it.cells.clone()).collect()
        };
        let rolled = changed(|choice| choice == Choice::Roll);
        let mut filled = changed(|choice| matches!(choice, Choice::Take { .. }));
        filled.extend(self.histories.iter().flat_map(|it| &it.cells).chain(self.range_cells()));
        for (cell, role) in self.open_cells().filter(|(cell, _)| !filled.contains(cell)) {
            // Cards are not interchangeable across a round, nor are down and up cards before one.
            let after = self.rounds.len() - self.rounds_before(cell);
            let is_seen = after > 0 && self.pattern.cards[cell].face.is_seen();
            let role = (role, after, is_seen, rolled.contains(&cell));
            match groups.iter_mut().find(|(other, _)| *other == role) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((role, vec![cell])),
            }
        }
        groups.sort_by_key(|(_, cells)| cells.len());
        let sizes = groups.iter().map(|(_, cells)| cells.len());
        self.groups = sizes.chain(std::iter::repeat_n(1, self.reserve)).collect();
        // The reserve is dealt to cells past the end of the row.
        let reserved = self.row.len()..self.width();
        self.open = groups.into_iter().flat_map(|(_, cells)| cells).chain(reserved).collect();
    }
}
