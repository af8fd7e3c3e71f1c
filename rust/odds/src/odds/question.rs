//! A deal with cards still to come: its open places, and how they are filled.

use super::classes::Class;
use super::enumeration::{self, Enumeration};
use super::playing::inference::History;
use super::playing::progress::{Playing, Progress};
use super::playing::rounds::{Move, Round};
use super::playing::stages::Stages;
use super::playing::{finished, put_out};
use super::ranged::Ranged;
use crate::choice::Strategies;
use crate::ranges::Range;
use std::sync::Arc;
use wildpoker_eval::card::{self, CardSet, NO_CARD, UNKNOWN};
use wildpoker_eval::error::{Error, Kind, Result};
use wildpoker_eval::random::Deck;
use wildpoker_eval::workers::Workers;
use wildpoker_game::deal::{Deal, Dealt, Face, Fate, Owner};
use wildpoker_game::dealing::ExtraCards;
use wildpoker_game::plan::Plan;
use wildpoker_game::plan::flow::Choice;
use wildpoker_game::plan::swaps::Role;

#[derive(Clone)]
pub struct Question {
    pub(super) plan: Plan,
    /// The deal with a card for every one to come. Its cards are the cells of a row.
    pub(super) pattern: Deal,
    /// The known codes of those cells, with `UNKNOWN` for the cards to come.
    pub(super) row: Vec<u8>,
    pub(super) extra_cards: ExtraCards,
    pub(super) unseen: CardSet,
    /// The cells to fill, with interchangeable ones together, and the sizes of those groups.
    pub(super) open: Vec<usize>,
    pub(super) groups: Vec<usize>,
    /// How many more cards are set aside for the extra cards that open up cards may bring.
    pub(super) reserve: usize,
    /// The cells of the ranges' hands are not among those that are `open`, nor are the histories'.
    pub(super) ranged: Option<Arc<Ranged>>,
    pub(super) histories: Vec<History>,
    /// With none of these, a deal is one shuffle.
    pub(super) rounds: Vec<Round>,
    pub(super) strategies: Arc<Strategies>,
    /// A bit for each seat that is in.
    pub(super) live_seats: u16,
    /// The cards on the table, and those that wash the deal out.
    pub(super) offered: CardSet,
    pub(super) washouts: CardSet,
    /// Where nobody looks at their cards, the cell for a washout that is turned.
    washout_cell: Option<usize>,
    /// The seats that are listed without their discards for a draw, and how many those are.
    pub have_discarded: Vec<usize>,
    pub(super) cards_thrown: usize,
}

/// Where the cards of each deal come from.
pub enum Dealer<'a> {
    Every(Enumeration<'a>),
    Random {
        deck: Deck,
        seed: u64,
        row: u64,
    },
    /// At random, where a deal is more than one shuffle.
    Staged {
        stages: Box<Stages<'a>>,
        seed: u64,
        row: u64,
    },
    /// One deal of each class.
    Classes(&'a [Class]),
}

/// How many cards of a finished deal are still to be named.
fn unknown_in(deal: &Deal) -> usize {
    deal.cards.iter().filter(|card| card.code == UNKNOWN && card.fate == Fate::Held).count()
}

fn too_few_cards(needed: usize, left: usize) -> Error {
    Kind::Deal
        .error(format!("the deal needs {needed} more cards, but the deck has only {left} left"))
}

impl Question {
    /// `dead` are other cards that cannot be dealt. The first down cards of some seats, which must
    /// be unknown, come from their `ranges`. Unless it is told how it is `playing` on, nobody
    /// chooses anything, and no card ends the deal.
    pub fn new(
        plan: &Plan,
        deal: &Deal,
        dead: &[u8],
        ranges: &[(usize, &Range)],
        playing: Option<&Playing>,
        workers: &mut Workers,
    ) -> Result<Self> {
        let (outline, players) = (&plan.outline, deal.seats.len());
        plan.check_seats(players)?;
        deal.check()?;
        playing.map_or(Ok(()), |playing| playing.check(plan, players))?;
        if (0..players).all(|seat| !deal.is_in(seat)) {
            return Err(Kind::Deal.error("at least one seat must not have folded"));
        }
        let in_play = playing.and_then(Playing::in_play);
        let offered = in_play.map_or(CardSet::EMPTY, |hand| hand.offered);
        // In play, a card that has left a hand may have been passed on or shuffled back.
        let cards = deal.cards.iter().filter(|card| card.is_held() || in_play.is_none());
        let codes = cards.map(|card| &card.code).chain(dead);
        let seen = codes.fold(offered, |seen, &code| seen | CardSet::of(code));
        card::check_deck(seen, plan.deck)?;
        let unseen = plan.deck - seen;

        let put_out = put_out(plan, deal);
        let progress = |seat| match playing.filter(|_| !put_out.contains(&seat)) {
            Some(it) => it.progress(plan, deal, seat, ranges.iter().any(|range| range.0 == seat)),
            None => Progress::default(),
        };
        let seats: Vec<Progress> = (0..players).map(progress).collect();
        let has_all = |seat| deal.is_in(seat) && plan.cards_due(deal, Owner::seat(seat)) == 0;
        let has_common_card = deal.held(Owner::Board).count() > outline.board.len();
        let mut pattern = finished(plan, deal, has_common_card, &seats);
        let is_short = unknown_in(&pattern) > unseen.len();
        if outline.common_card && !has_common_card && is_short && !(0..players).any(has_all) {
            pattern = finished(plan, deal, true, &seats);
        }
        let may_wash_out = playing.is_some() && in_play.is_none_or(|hand| hand.may_wash_out);
        let washouts = if may_wash_out { outline.washouts } else { CardSet::EMPTY };
        let washout_cell = (outline.may_trigger(Face::Down) && !washouts.is_empty()).then(|| {
            let card = Dealt::new(NO_CARD, Owner::seat(0), Face::Up, plan.end());
            pattern.cards.push(Dealt { fate: Fate::Gone, ..card });
            pattern.cards.len() - 1
        });
        let live = (0..players).filter(|seat| deal.is_in(*seat) && !put_out.contains(seat));
        let mut question = Self {
            plan: plan.clone(),
            row: pattern.cards.iter().map(|card| card.code).collect(),
            extra_cards: ExtraCards::new(plan, &pattern, |card| outline.sets_off_triggers(card)),
            pattern,
            unseen,
            open: Vec::new(),
            groups: Vec::new(),
            reserve: 0,
            ranged: None,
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
        let (needed, left) = (question.open_cells().count(), unseen.len() + offered.len());
        if needed > left {
            return Err(too_few_cards(needed, left));
        }
        if needed > 0 || question.deck_spared_every_extra_card() {
            question.provide_for_extra_cards(left.saturating_sub(unknown_in(&question.pattern)));
        }
        if !ranges.is_empty() {
            let ranged = Ranged::new(&question.pattern, unseen, ranges, workers)?;
            question.ranged = Some(Arc::new(ranged));
        }
        if let Some(playing) = playing {
            question.rounds = question.rounds_of_choices(playing, &seats)?;
            question.histories =
                in_play.map_or(Vec::new(), |it| question.histories(deal, it, &seats));
        }
        if !question.is_plain() {
            question.rounds.splice(0..0, question.rounds_of_extra_cards());
            question.rounds.sort_by_key(|round| round.step);
            question.reserve = 0;
        }
        question.group_open_cells();
        let needed = question.filled_cells().count();
        if needed > unseen.len() { Err(too_few_cards(needed, unseen.len())) } else { Ok(question) }
    }

    /// The same, with the choices made as has been worked out. Until then they go by the best hand
    /// so far.
    pub fn with_strategies(mut self, strategies: Arc<Strategies>) -> Self {
        self.strategies = strategies;
        self.find_tolerances();
        self
    }

    /// Whether its deals are equally likely, and one shuffle each.
    pub fn is_plain(&self) -> bool {
        self.ranged.is_none() && !self.is_staged()
    }

    /// Whether its deals are made in the order of play.
    pub(super) fn is_staged(&self) -> bool {
        !(self.rounds.is_empty() && self.histories.is_empty())
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = &Move> {
        self.rounds.iter().flat_map(Round::moves)
    }

    /// Each choice that a rule makes in its deals, or has made of the cards that are hidden.
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        let by_rule = self.moves().filter(|it| it.keep.is_none());
        let past = self.histories.iter().flat_map(History::choices);
        by_rule.map(|it| it.turn.choice).chain(past)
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
    pub(super) fn rounds_before(&self, cell: usize) -> usize {
        self.rounds.partition_point(|round| round.step < self.step_of(cell))
    }

    /// The step at which a cell's card comes. An extra card is there for every draw.
    pub(super) fn step_of(&self, cell: usize) -> u8 {
        let card = &self.pattern.cards[cell];
        if card.face == Face::Extra { 0 } else { card.step }
    }

    fn ranged_cells(&self) -> &[usize] {
        self.ranged.as_ref().map_or(&[], |ranged| &ranged.cells)
    }

    /// The cells that are dealt to, or picked from a range.
    pub(super) fn filled_cells(&self) -> impl Iterator<Item = usize> {
        self.open.iter().chain(self.ranged_cells()).copied()
    }

    /// The open cells by their groups, without the reserve.
    pub(super) fn open_groups(&self) -> impl Iterator<Item = &[usize]> {
        let mut open = &self.open[..];
        let sizes = &self.groups[..self.groups.len() - self.reserve];
        sizes.iter().filter_map(move |&size| open.split_off(..size))
    }

    /// As many cards as the ranges take, which a shuffle of the other cards leaves out.
    pub(super) fn spares(&self) -> CardSet {
        let last: Vec<u8> = self.unseen.codes().rev().take(self.ranged_cells().len()).collect();
        CardSet::of_codes(&last)
    }

    pub(super) fn players(&self) -> usize {
        self.pattern.seats.len()
    }

    /// If it may not have, a seat of a finished deal that lacks an extra card never got it.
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
        // Where an extra card may bring another, one open card may bring them all.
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
            self.moves()
                .filter(|it| choice(it.turn.choice))
                .flat_map(|it| it.cells.clone())
                .collect()
        };
        let rolled = changed(|choice| choice == Choice::Roll);
        let mut filled = changed(|choice| matches!(choice, Choice::Take { .. }));
        filled.extend(self.histories.iter().flat_map(|it| &it.cells).chain(self.ranged_cells()));
        for (cell, role) in self.open_cells().filter(|(cell, _)| !filled.contains(cell)) {
            // A round tells the cards before it from those after, and down cards from up cards.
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

    /// The cells of a row, with those of the reserve.
    pub(super) fn width(&self) -> usize {
        self.row.len() + self.reserve
    }

    /// How many equally likely deals there are if it is plain, up to the largest `u128`.
    pub fn deals(&self) -> u128 {
        enumeration::count(self.unseen.len(), &self.groups)
    }

    /// About how many plain hands' work one deal is.
    pub(super) fn cost_of_a_deal(&self) -> usize {
        const CHOICE: usize = 24;
        let choices = self.moves().count() + 10 * self.histories.len();
        self.plan.cost(self.players()) + self.open.len() + CHOICE * choices
    }

    /// The same for a sample, whose ranges may take many tries.
    pub fn cost(&self) -> usize {
        let tries = self.ranged.as_ref().map_or(0, |ranged| ranged.sampler.tries());
        self.cost_of_a_deal() + tries * self.ranged_cells().len()
    }

    /// Deals from the one numbered `first`, of a seed's samples or else of all deals.
    pub(super) fn dealer(&self, first: u64, seed: Option<u64>) -> Dealer<'_> {
        match seed {
            Some(seed) if self.is_staged() => {
                Dealer::Staged { stages: Box::new(Stages::new(self)), seed, row: first }
            }
            Some(seed) => Dealer::Random {
                deck: Deck::new(self.unseen - self.spares(), seed),
                seed,
                row: first,
            },
            None => Dealer::Every(Enumeration::new(self.unseen, &self.groups, first)),
        }
    }

    /// Deals into the open cells of rows, whose other cells are those of `row`.
    #[inline(always)]
    pub(super) fn deal(&self, dealer: &mut Dealer, rows: &mut [u8]) {
        let (open, width) = (&self.open[..], self.width());
        match dealer {
            Dealer::Every(deals) => {
                for cells in rows.chunks_exact_mut(width) {
                    deals.next(|index, card| cells[open[index]] = card);
                }
            }
            Dealer::Random { deck, row, .. } => {
                for cells in rows.chunks_exact_mut(width) {
                    let mut shuffle = deck.shuffled(*row);
                    open.iter().for_each(|&cell| cells[cell] = shuffle.draw());
                    *row = row.wrapping_add(1);
                }
            }
            Dealer::Staged { stages, seed, row } => {
                stages.sample(*seed, *row, rows, width);
                *row = row.wrapping_add((rows.len() / width) as u64);
                return;
            }
            Dealer::Classes(classes) => {
                for cells in rows.chunks_exact_mut(width) {
                    let Some(class) = classes.split_off_first() else { break };
                    open.iter()
                        .zip(class.cards.codes_by_suit())
                        .for_each(|(&cell, card)| cells[cell] = card);
                }
            }
        }
        if self.reserve > 0 {
            rows.chunks_exact_mut(width).for_each(|cells| self.hand_out_the_reserve(cells));
        }
        if let Some(cell) = self.washout_cell {
            for cells in rows.chunks_exact_mut(width) {
                cells[cell] = self.washout_turned(&cells[..self.row.len()]);
            }
        }
    }

    /// Whether cells that are not open differ from deal to deal.
    pub(super) fn fills_other_cells(&self) -> bool {
        self.reserve > 0 || self.is_staged() || self.washout_cell.is_some()
    }

    /// The pattern without the cells that discards leave.
    pub(super) fn pattern_at_the_showdown(&self) -> Deal {
        let mut deal = self.pattern.clone();
        for discard in self.moves().filter(|it| matches!(it.turn.choice, Choice::Discard { .. })) {
            discard.cells.iter().for_each(|&cell| deal.cards[cell].fate = Fate::Gone);
        }
        deal
    }

    fn hand_out_the_reserve(&self, cells: &mut [u8]) {
        let (row, reserve) = cells.split_at_mut(self.row.len());
        for (cell, &known) in row.iter_mut().zip(&self.row) {
            *cell = if known == NO_CARD { NO_CARD } else { *cell };
        }
        let mut reserve = reserve.iter().copied();
        self.extra_cards.deal(row, || reserve.next());
    }
}
