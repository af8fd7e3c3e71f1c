//! What each choice does to the cards of a deal that is made in the order of play.

use super::card_source::CardSource;
use super::deck::{DeckState, replace};
use crate::choices::{ChoiceRule, cards_in};
use crate::draws::BoardStrategy;
use crate::query::{EquityQuery, FixedHold, Round};
use std::iter::empty;
use wildpoker_eval::lanes::prefetch;
use wildpoker_eval::{CardSet, NO_CARD};
use wildpoker_game::{Choice, MAX_SEATS};

/// One seat in one round. `keep` and `cells` are those of its `SeatMove`.
pub struct ActingSeat<'a> {
    pub rule: ChoiceRule<'a>,
    pub keep: Option<FixedHold>,
    pub cells: &'a [usize],
}

impl ActingSeat<'_> {
    #[inline(always)]
    fn down(&self) -> &[usize] {
        &self.rule.turn.down
    }

    #[inline(always)]
    fn choose(&mut self, more: CardSet, offered: CardSet, row: &[u8]) -> CardSet {
        self.rule.choose(cards_in(self.down(), row) | more, offered, row)
    }

    /// The cards that it throws at a draw.
    #[inline(always)]
    fn throw(&mut self, row: &[u8]) -> CardSet {
        let down = cards_in(self.down(), row);
        match self.keep {
            _ if !self.rule.is_asked(row) => CardSet::EMPTY,
            None => self.rule.choose(down, CardSet::EMPTY, row),
            Some(keep) if keep.until.is_some_and(|it| self.rule.look(row).score(down) >= it) => {
                CardSet::EMPTY
            }
            // An extra card may have come since the cards kept were checked.
            Some(FixedHold { cards, most, .. }) => (down - cards).lowest(most),
        }
    }
}

/// A round, and the groups of cells that are dealt before it.
pub struct ActiveRound<'a> {
    pub groups: Vec<&'a [usize]>,
    pub round: &'a Round,
    pub seats: Vec<ActingSeat<'a>>,
    /// The down cells of all its seats, if they are few enough for a draw to exchange at once.
    pub all_cells: Option<Vec<usize>>,
    /// How many cards the deck must keep for later.
    pub due: usize,
}

/// The state of a deal, beside the cards in its row.
#[derive(Clone, Copy)]
pub struct DealState<'a> {
    query: &'a EquityQuery,
    pub deck: DeckState,
    offered: CardSet,
    /// What was passed to seats that have finished passing.
    passed: CardSet,
    /// For each seat, how many of its entered extra cards no up card accounts for yet.
    paid_ahead: [u8; MAX_SEATS],
    /// If every seat makes the solved draw: that draw, and each seat's cards and hold.
    solved: Option<BoardStrategy<'a>>,
    holds: [(CardSet, &'a u8); MAX_SEATS],
}

impl<'a> DealState<'a> {
    pub fn new(query: &'a EquityQuery) -> Self {
        let (extra, row, mut paid_ahead) = (&query.extra_cards, &query.row, [0; MAX_SEATS]);
        let bringers = query.plan.outline.bring_free_cards;
        for (seat, paid) in paid_ahead.iter_mut().enumerate().take(query.players()) {
            let seen = extra.watched().iter().filter(|it| it.1 == seat && bringers.has(row[it.0]));
            let entered = extra.cells(seat).iter().filter(|&&cell| row[cell] != NO_CARD);
            *paid = entered.count().saturating_sub(seen.count()) as u8;
        }
        Self {
            query,
            deck: DeckState::new(query.unseen),
            offered: query.offered,
            passed: CardSet::EMPTY,
            paid_ahead,
            solved: None,
            holds: [(CardSet::EMPTY, &0); MAX_SEATS],
        }
    }

    /// Resets to another state, except for the holds, which are always found before they are read.
    #[inline(always)]
    pub fn restart(&mut self, from: &Self) {
        (self.deck, self.offered) = (from.deck, from.offered);
        (self.passed, self.paid_ahead) = (from.passed, from.paid_ahead);
    }

    /// Deals the cards that come before a round. For a draw, finds the holds and prefetches them.
    #[inline(always)]
    pub fn deal(&mut self, source: &mut impl CardSource, next: &ActiveRound<'a>, row: &mut [u8]) {
        for cells in &next.groups {
            self.deck.fill(source, cells, row);
        }
        if !next.round.is_draw() {
            return;
        }
        self.solved = next.seats[0].rule.solved_board(row);
        let Some(solved) = self.solved else { return };
        let size = self.query.plan.outline.own.len();
        for ((down, hold), seat) in self.holds.iter_mut().zip(&next.seats) {
            *down = cards_in(seat.down(), row);
            if seat.keep.is_some() || down.len() != size {
                self.solved = None;
                return;
            }
            *hold = solved.hold(*down, seat.rule.turn.draws_left);
            prefetch(*hold, 1);
        }
    }

    #[inline(always)]
    pub fn play(&mut self, source: &mut impl CardSource, round: &mut ActiveRound, row: &mut [u8]) {
        match round.round.choice {
            None => self.bring_cards(source, round, row),
            Some(Choice::Draw { .. }) => self.draw(source, round, row),
            Some(Choice::Pass { count }) => self.pass(source, &mut round.seats, count, row),
            Some(_) => self.choose(source, round, row),
        }
    }

    #[inline(always)]
    fn draw<C: CardSource>(&mut self, source: &mut C, round: &mut ActiveRound, row: &mut [u8]) {
        let (seats, all_cells) = (&mut round.seats[..], round.all_cells.as_deref());
        let (mut thrown, mut all) = ([CardSet::EMPTY; MAX_SEATS], CardSet::EMPTY);
        for ((thrown, seat), &(down, &hold)) in thrown.iter_mut().zip(&mut *seats).zip(&self.holds)
        {
            *thrown = match self.solved {
                Some(solved) => solved.thrown(down, hold),
                None => seat.throw(row),
            };
            all |= *thrown;
        }
        // One loop for all seats mispredicts its exit once, instead of once for each seat.
        if let Some(cells) = all_cells.filter(|_| C::SHUFFLES && all.len() <= self.deck.at_hand()) {
            return self.deck.exchange(source, all, cells, row);
        }
        for (&thrown, seat) in thrown.iter().zip(seats) {
            self.deck.exchange(source, thrown, seat.down(), row);
        }
    }

    #[inline(never)]
    fn choose(&mut self, source: &mut impl CardSource, round: &mut ActiveRound, row: &mut [u8]) {
        let none = CardSet::EMPTY;
        for seat in &mut round.seats {
            if !seat.rule.is_asked(row) {
                continue;
            }
            match seat.rule.turn.choice {
                Choice::Discard { .. } | Choice::Forfeit | Choice::Exchange => {
                    let thrown = seat.choose(none, none, row);
                    self.deck.thrown |= thrown;
                    // The cards kept move out of the cells that are given up.
                    let moved = cards_in(seat.cells, row) - thrown;
                    seat.cells.iter().for_each(|&cell| row[cell] = NO_CARD);
                    replace(thrown, moved.codes_by_suit(), seat.down(), row);
                }
                Choice::Roll => {
                    let new = row[seat.cells[0]];
                    let rolled = seat.choose(CardSet::of(new), none, row);
                    replace(rolled, [new].into_iter(), seat.down(), row);
                    row[seat.cells[0]] = code_of(rolled);
                }
                Choice::Take { offered } => {
                    let lacking = offered.saturating_sub(self.offered.len());
                    self.offered |= self.deck.take(source, lacking);
                    let taken = seat.choose(none, self.offered, row);
                    (self.offered, row[seat.cells[0]]) = (self.offered - taken, code_of(taken));
                }
                Choice::Expose => self.expose(source, seat, round.due, row),
                Choice::ThrowBanned => {
                    // A washout stays, to show that the deal has ended.
                    let thrown = seat.choose(none, none, row)
                        - (self.query.washouts - cards_in(seat.down(), row));
                    self.deck.thrown |= thrown;
                    replace(thrown, empty(), seat.down(), row);
                    replace(thrown, empty(), &seat.rule.turn.up, row);
                }
                Choice::Draw { .. } | Choice::Pass { .. } => {}
            }
        }
        self.deck.thrown |= std::mem::take(&mut self.offered);
    }

    #[inline(never)]
    fn pass(
        &mut self,
        source: &mut impl CardSource,
        seats: &mut [ActingSeat],
        count: usize,
        row: &mut [u8],
    ) {
        let (players, none) = (self.query.players(), CardSet::EMPTY);
        let (mut passes, mut is_in) = ([none; MAX_SEATS], self.query.live_seats);
        for seat in seats.iter_mut() {
            let number = seat.rule.turn.seat;
            match seat.rule.is_asked(row) {
                true => passes[number] = seat.choose(none, none, row),
                false => is_in &= !(1 << number),
            }
        }
        let mut unclaimed = passes[..players].iter().fold(none, |all, &cards| all | cards);
        let mut next_to_finished_seats = 0u16;
        for (index, seat) in seats.iter().enumerate() {
            let number = seat.rule.turn.seat;
            if is_in >> number & 1 == 0 {
                continue;
            }
            let before = is_in & ((1 << number) - 1);
            let cards = passes[(if before == 0 { is_in } else { before }).ilog2() as usize];
            unclaimed = unclaimed - cards;
            match cards.is_empty() {
                true => next_to_finished_seats |= 1 << index,
                false => replace(passes[number], cards.codes_by_suit(), seat.down(), row),
            }
        }
        while let Some(index) = next_to_finished_seats.checked_ilog2() {
            next_to_finished_seats ^= 1 << index;
            let seat = &seats[index as usize];
            let cards = self.passed_by_a_finished_seat(source, unclaimed, count);
            unclaimed = unclaimed - cards;
            replace(passes[seat.rule.turn.seat], cards.codes_by_suit(), seat.down(), row);
        }
        self.passed |= unclaimed;
        self.deck.thrown |= unclaimed;
    }

    /// The cards passed by a seat that was entered with its final hand. It passes on what it was
    /// passed earlier, then random cards, and if the deck has run out, what it is passed `now`.
    #[cold]
    fn passed_by_a_finished_seat(
        &mut self,
        source: &mut impl CardSource,
        now: CardSet,
        count: usize,
    ) -> CardSet {
        let mut passed = DeckState::new(self.passed & self.deck.thrown);
        let mut cards = passed.take(source, count);
        self.deck.thrown = self.deck.thrown - cards;
        cards |= self.deck.take(source, count - cards.len());
        cards | DeckState::new(now).take(source, count - cards.len())
    }

    /// Whether a card that has come up, or been exposed, earns its seat a card from the deck.
    #[inline(always)]
    fn is_owed_a_card(&mut self, seat: usize) -> bool {
        let paid = self.paid_ahead[seat];
        self.paid_ahead[seat] = paid.saturating_sub(1);
        paid == 0
    }

    #[inline(always)]
    fn expose(
        &mut self,
        source: &mut impl CardSource,
        seat: &mut ActingSeat,
        due: usize,
        row: &mut [u8],
    ) {
        let number = seat.rule.turn.seat;
        loop {
            let card = seat.choose(CardSet::EMPTY, CardSet::EMPTY, row).lowest(1);
            if card.is_empty() || (self.paid_ahead[number] == 0 && self.deck.at_hand() <= due) {
                return;
            }
            let Some(&cell) = seat.cells.iter().find(|&&cell| row[cell] == NO_CARD) else { return };
            let owed = self.is_owed_a_card(number).into();
            replace(card, self.deck.take(source, owed).codes_by_suit(), seat.down(), row);
            row[cell] = code_of(card);
        }
    }

    /// Gives an extra card for each `watched` cell whose card earns one.
    #[inline(always)]
    fn bring_cards(&mut self, source: &mut impl CardSource, round: &ActiveRound, row: &mut [u8]) {
        let query = self.query;
        for &(cell, seat) in &round.round.watched {
            if query.plan.outline.bring_free_cards.has(row[cell])
                && self.is_owed_a_card(seat)
                && self.deck.at_hand() > round.due
                && let Some(&room) =
                    query.extra_cards.cells(seat).iter().find(|&&it| row[it] == NO_CARD)
            {
                self.deck.fill(source, &[room], row);
            }
        }
    }
}

#[inline(always)]
fn code_of(card: CardSet) -> u8 {
    card.codes_by_suit().next().unwrap_or(NO_CARD)
}
