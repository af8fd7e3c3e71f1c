//! A deal with cards still to come: its open places, and how they are filled.

use super::classes::Class;
use super::drawing::{Drawing, Draws};
use super::enumeration::{self, Enumeration};
use super::places::Role;
use super::ranged::Ranged;
use super::stages::Stages;
use crate::card::{self, CardSet, NO_CARD, UNKNOWN};
use crate::deal::random::ExtraCards;
use crate::deal::{Deal, Dealt, Face, Fate, Owner};
use crate::error::{Error, Kind, Result};
use crate::plan::Plan;
use crate::random::Deck;
use crate::ranges::Range;
use crate::workers::Workers;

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
    /// The cells of the ranges' hands are not among those that are `open`.
    pub(super) ranged: Option<Ranged>,
    pub(super) draws: Option<Draws>,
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

impl Plan {
    /// The deal with an unknown card for each that the flow still gives, and room for extra cards.
    fn finished(&self, deal: &Deal, has_common_card: bool) -> Deal {
        let (flow, end) = (&self.flow, self.end());
        let mut finished = Deal { cards: Vec::new(), step: end, ..deal.clone() };
        let knocked_out = self.read_board(&Deal { step: end, ..deal.clone() }).knocked_out;
        for seat in 0..deal.seats.len() {
            let owner = Owner::seat(seat);
            let mut cards: Vec<Dealt> =
                deal.cards.iter().filter(|it| it.owner == owner).copied().collect();
            if deal.is_in(seat) && !knocked_out.contains(&seat) {
                for own in flow.own_cards(has_common_card) {
                    provide_for(&mut cards, Dealt::new(UNKNOWN, owner, own.face, own.step));
                }
                let had = cards.iter().filter(|card| card.face == Face::Extra).count();
                let room = flow.bring_free_cards.len().saturating_sub(had);
                cards.extend(vec![Dealt::new(NO_CARD, owner, Face::Extra, end); room]);
            }
            cards.sort_by_key(|card| (card.face == Face::Extra, card.step));
            finished.cards.extend(cards);
        }
        finished.cards.extend(deal.held(Owner::Board));
        let due = self.cards_due(deal, Owner::Board) + usize::from(has_common_card);
        self.turn_board(&mut finished, &vec![UNKNOWN; due]);
        finished
    }
}

/// Adds a card that the flow gives, unless the seat has had it.
fn provide_for(cards: &mut Vec<Dealt>, due: Dealt) {
    let at_the_step = |card: &Dealt| card.step == due.step && card.face != Face::Extra;
    if cards
        .iter()
        .any(|card| at_the_step(card) && (card.face == due.face || card.face.is_dealt_up()))
    {
        return;
    }
    // A seat that has yet to choose its up card is taken to turn the one just dealt.
    let just_dealt =
        |card: &&mut Dealt| at_the_step(card) && card.face == Face::Down && card.is_held();
    match cards.iter_mut().find(just_dealt) {
        Some(card) => card.face = Face::Up,
        None => cards.push(due),
    }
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
    /// `dead` are other cards that cannot be dealt.
    pub fn new(plan: &Plan, deal: &Deal, dead: &[u8]) -> Result<Self> {
        let (flow, players) = (&plan.flow, deal.seats.len());
        plan.check_seats(players)?;
        deal.check()?;
        if (0..players).all(|seat| !deal.is_in(seat)) {
            return Err(Kind::Deal.error("at least one seat must not have folded"));
        }
        let codes = deal.cards.iter().map(|card| &card.code).chain(dead);
        let seen = codes.fold(CardSet::EMPTY, |seen, &code| seen | CardSet::of(code));
        card::check_deck(seen, plan.deck)?;
        let unseen = plan.deck - seen;

        let has_all = |seat| deal.is_in(seat) && plan.cards_due(deal, Owner::seat(seat)) == 0;
        let has_common_card = deal.held(Owner::Board).count() > flow.board.len();
        let mut pattern = plan.finished(deal, has_common_card);
        let is_short = unknown_in(&pattern) > unseen.len();
        if flow.common_card && !has_common_card && is_short && !(0..players).any(has_all) {
            pattern = plan.finished(deal, true);
        }
        let mut question = Self {
            plan: plan.clone(),
            row: pattern.cards.iter().map(|card| card.code).collect(),
            extra_cards: ExtraCards::new(plan, &pattern, |card| flow.sets_off_triggers(card)),
            pattern,
            unseen,
            open: Vec::new(),
            groups: Vec::new(),
            reserve: 0,
            ranged: None,
            draws: None,
        };
        let (needed, left) = (question.open_cells().count(), unseen.len());
        if needed > left {
            return Err(too_few_cards(needed, left));
        }
        if needed > 0 || question.deck_spared_every_extra_card() {
            question.provide_for_extra_cards(left.saturating_sub(unknown_in(&question.pattern)));
        }
        question.group_open_cells();
        Ok(question)
    }

    /// The same, with the first down cards of some seats, which are unknown, from their ranges.
    pub fn with_ranges(
        mut self,
        ranges: &[(usize, &Range)],
        workers: &mut Workers,
    ) -> Result<Self> {
        self.ranged = Some(Ranged::new(&self.pattern, self.unseen, ranges, workers)?);
        self.group_open_cells();
        let (needed, left) = (self.filled_cells().count(), self.unseen.len());
        if needed > left { Err(too_few_cards(needed, left)) } else { Ok(self) }
    }

    /// The same, with the cards as they are held before the draws that are left.
    pub fn drawing(mut self, drawing: Drawing) -> Result<Self> {
        self.draws = Some(Draws::new(&self, drawing)?);
        self.group_open_cells();
        Ok(self)
    }

    /// Whether its deals are equally likely, and one shuffle each.
    pub(super) fn is_plain(&self) -> bool {
        self.ranged.is_none() && self.draws.is_none()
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
        let bringers = self.plan.flow.bring_cards();
        let cards = self.pattern.cards.iter().filter(|card| card.owner != Owner::Board);
        let brought = cards.filter(|card| card.face.is_up() && bringers.has(card.code)).count();
        self.plan.surely_spares(brought, self.players())
    }

    fn provide_for_extra_cards(&mut self, mut spare: usize) {
        let owed = || spare.checked_sub(1).map(|left| (spare = left, UNKNOWN).1);
        self.extra_cards.deal(&mut self.row, owed);
        let may_bring = |&cell: &usize| self.row[cell] == UNKNOWN && self.extra_cards.watches(cell);
        let bringers = (self.unseen & self.plan.flow.bring_free_cards).len();
        // Where an extra card may bring another, one open card may bring them all.
        let each = if self.plan.flow.is_blind { bringers } else { 1 };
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
        let rounds = self.draws.iter().flat_map(|draws| &draws.rounds);
        for (cell, role) in self.open_cells().filter(|(it, _)| !self.ranged_cells().contains(it)) {
            // A draw tells the cards before it from those after, and down cards from up cards.
            let before =
                rounds.clone().filter(|round| self.step_of(cell) < round.draw.step).count();
            let role = (role, before, before > 0 && self.pattern.cards[cell].face.is_seen());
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

    /// How many equally likely deals there are without ranges or draws, up to the largest `u128`.
    pub fn deals(&self) -> u128 {
        enumeration::count(self.unseen.len(), &self.groups)
    }

    /// About how many plain hands' work one deal is.
    pub(super) fn cost_of_a_deal(&self) -> usize {
        self.plan.cost(self.players())
            + self.open.len()
            + self.draws.as_ref().map_or(0, Draws::cost)
    }

    /// The same for a sample, whose ranges may take many tries.
    pub fn cost(&self) -> usize {
        let tries = self.ranged.as_ref().map_or(0, |ranged| ranged.sampler.tries());
        self.cost_of_a_deal() + tries * self.ranged_cells().len()
    }

    /// Deals from the one numbered `first`, of a seed's samples or else of all deals.
    pub(super) fn dealer(&self, first: u64, seed: Option<u64>) -> Dealer<'_> {
        match seed {
            Some(seed) if self.draws.is_some() || (self.ranged.is_some() && self.reserve > 0) => {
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
