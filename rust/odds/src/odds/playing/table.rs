//! What each choice does to the cards of a deal that is made one card at a time.

use super::chance::Chance;
use super::drawing::Keep;
use super::stock::{Stock, replace};
use crate::choice::{Chooser, cards_in};
use crate::draw::BoardStrategy;
use crate::odds::question::Question;
use std::iter::empty;
use wildpoker_eval::card::{CardSet, NO_CARD};
use wildpoker_eval::lanes::prefetch;
use wildpoker_game::deal::MAX_SEATS;
use wildpoker_game::plan::flow::Choice;

/// One seat in one round. `keep` and `cells` are those of its `Move`.
pub struct Seat<'a> {
    pub chooser: Chooser<'a>,
    pub keep: Option<Keep>,
    pub cells: &'a [usize],
}

impl Seat<'_> {
    #[inline(always)]
    fn down(&self) -> &[usize] {
        &self.chooser.turn.down
    }

    #[inline(always)]
    fn choose(&mut self, more: CardSet, offered: CardSet, row: &[u8]) -> CardSet {
        self.chooser.choose(cards_in(self.down(), row) | more, offered, row)
    }

    /// What it throws at a draw of at most so many cards.
    #[inline(always)]
    pub fn throw(&mut self, most: usize, row: &[u8]) -> CardSet {
        let down = cards_in(self.down(), row);
        match self.keep {
            _ if !self.chooser.is_asked(row) => CardSet::EMPTY,
            None => self.chooser.choose(down, CardSet::EMPTY, row),
            Some(Keep { until: Some(until), .. }) if self.chooser.score(down, row) >= until => {
                CardSet::EMPTY
            }
            // An extra card may have come since the cards kept were checked.
            Some(Keep { cards, .. }) => (down - cards).lowest(most),
        }
    }
}

/// The state of a deal, beside the cards in its row.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    question: &'a Question,
    pub stock: Stock,
    offered: CardSet,
    /// What was passed to seats that have finished passing.
    passed: CardSet,
    /// For each seat, how many extra cards it lists for which no card has been seen to come up.
    paid_ahead: [u8; MAX_SEATS],
    /// If every seat makes the solved draw: that draw, and each seat's cards and hold.
    solved: Option<BoardStrategy<'a>>,
    holds: [(CardSet, &'a u8); MAX_SEATS],
}

impl<'a> Table<'a> {
    pub fn new(question: &'a Question) -> Self {
        let paid_ahead = |seat: usize| {
            let (extra, row) = (&question.extra_cards, &question.row);
            let bringers = question.plan.outline.bring_free_cards;
            let seen = extra.watched().iter().filter(|it| it.1 == seat && bringers.has(row[it.0]));
            let listed = extra.cells(seat).iter().filter(|&&cell| row[cell] != NO_CARD);
            listed.count().saturating_sub(seen.count()) as u8
        };
        Self {
            question,
            stock: Stock::new(question.unseen),
            offered: question.offered,
            passed: CardSet::EMPTY,
            paid_ahead: std::array::from_fn(|seat| {
                if seat < question.players() { paid_ahead(seat) } else { 0 }
            }),
            solved: None,
            holds: [(CardSet::EMPTY, &0); MAX_SEATS],
        }
    }

    /// Becomes as another table is, but for the holds, which are found before they are read.
    #[inline(always)]
    pub fn restart(&mut self, from: &Self) {
        (self.stock, self.offered) = (from.stock, from.offered);
        (self.passed, self.paid_ahead) = (from.passed, from.paid_ahead);
    }

    /// Finds the holds that `draw` will read, and asks for their memory.
    #[inline(always)]
    pub fn find_holds(&mut self, seats: &[Seat<'a>], row: &[u8]) {
        self.solved = seats[0].chooser.solved_board(row);
        let Some(solved) = self.solved else { return };
        let size = self.question.plan.outline.own.len();
        for ((down, hold), seat) in self.holds.iter_mut().zip(seats) {
            *down = cards_in(seat.down(), row);
            if seat.keep.is_some() || down.len() != size {
                self.solved = None;
                return;
            }
            *hold = solved.hold(*down, seat.chooser.turn.draws_left);
            prefetch(*hold, 1);
        }
    }

    #[inline(always)]
    pub fn draw<C: Chance>(
        &mut self,
        chance: &mut C,
        seats: &mut [Seat],
        most: usize,
        all_cells: Option<&[usize]>,
        row: &mut [u8],
    ) {
        let (mut thrown, mut all) = ([CardSet::EMPTY; MAX_SEATS], CardSet::EMPTY);
        for ((thrown, seat), &(down, &hold)) in thrown.iter_mut().zip(&mut *seats).zip(&self.holds)
        {
            *thrown = match self.solved {
                Some(solved) => solved.thrown(down, hold),
                None => seat.throw(most, row),
            };
            all |= *thrown;
        }
        // One loop for all seats is one chance for the CPU to guess its length wrongly.
        if let Some(cells) = all_cells.filter(|_| C::SHUFFLES && all.len() <= self.stock.at_hand())
        {
            return self.stock.exchange(chance, all, cells, row);
        }
        for (&thrown, seat) in thrown.iter().zip(seats) {
            self.stock.exchange(chance, thrown, seat.down(), row);
        }
    }

    /// Any round of choices but a draw. The deck must keep `due` cards for later.
    #[inline(never)]
    pub fn play(
        &mut self,
        chance: &mut impl Chance,
        choice: Choice,
        seats: &mut [Seat],
        due: usize,
        row: &mut [u8],
    ) {
        let none = CardSet::EMPTY;
        if let Choice::Pass { count } = choice {
            return self.pass(chance, seats, count, row);
        }
        for seat in seats {
            if !seat.chooser.is_asked(row) {
                continue;
            }
            match choice {
                Choice::Discard { .. } | Choice::Forfeit | Choice::Exchange => {
                    let thrown = seat.choose(none, none, row);
                    self.stock.thrown |= thrown;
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
                    self.offered |= self.stock.take(chance, lacking);
                    let taken = seat.choose(none, self.offered, row);
                    (self.offered, row[seat.cells[0]]) = (self.offered - taken, code_of(taken));
                }
                Choice::Expose => self.expose(chance, seat, due, row),
                Choice::ThrowBanned => {
                    // A washout stays, to show that the deal has ended.
                    let thrown = seat.choose(none, none, row)
                        - (self.question.washouts - cards_in(seat.down(), row));
                    self.stock.thrown |= thrown;
                    replace(thrown, empty(), seat.down(), row);
                    replace(thrown, empty(), &seat.chooser.turn.up, row);
                }
                Choice::Draw { .. } | Choice::Pass { .. } => {}
            }
        }
        self.stock.thrown |= std::mem::take(&mut self.offered);
    }

    #[inline(always)]
    fn pass(&mut self, chance: &mut impl Chance, seats: &mut [Seat], count: usize, row: &mut [u8]) {
        let (players, none) = (self.question.players(), CardSet::EMPTY);
        let (mut gifts, mut is_in) = ([none; MAX_SEATS], self.question.live_seats);
        for seat in seats.iter_mut() {
            let number = seat.chooser.turn.seat;
            match seat.chooser.is_asked(row) {
                true => gifts[number] = seat.choose(none, none, row),
                false => is_in &= !(1 << number),
            }
        }
        let mut unclaimed = gifts[..players].iter().fold(none, |all, &gift| all | gift);
        let mut next_to_finished_seats = 0u16;
        for (index, seat) in seats.iter().enumerate() {
            let number = seat.chooser.turn.seat;
            if is_in >> number & 1 == 0 {
                continue;
            }
            let before = is_in & ((1 << number) - 1);
            let gift = gifts[(if before == 0 { is_in } else { before }).ilog2() as usize];
            unclaimed = unclaimed - gift;
            match gift.is_empty() {
                true => next_to_finished_seats |= 1 << index,
                false => replace(gifts[number], gift.codes_by_suit(), seat.down(), row),
            }
        }
        while let Some(index) = next_to_finished_seats.checked_ilog2() {
            next_to_finished_seats ^= 1 << index;
            let seat = &seats[index as usize];
            let gift = self.gift_of_a_finished_seat(chance, unclaimed, count);
            unclaimed = unclaimed - gift;
            replace(gifts[seat.chooser.turn.seat], gift.codes_by_suit(), seat.down(), row);
        }
        self.passed |= unclaimed;
        self.stock.thrown |= unclaimed;
    }

    /// A seat that is listed with the cards that it ends with passes on what it was passed
    /// earlier, or else random cards, or if the deck has run out what it is passed `now`.
    #[cold]
    fn gift_of_a_finished_seat(
        &mut self,
        chance: &mut impl Chance,
        now: CardSet,
        count: usize,
    ) -> CardSet {
        let mut passed = Stock::new(self.passed & self.stock.thrown);
        let mut gift = passed.take(chance, count);
        self.stock.thrown = self.stock.thrown - gift;
        gift |= self.stock.take(chance, count - gift.len());
        gift | Stock::new(now).take(chance, count - gift.len())
    }

    /// Whether a card that has come up, or been exposed, brings its seat a card from the deck.
    #[inline(always)]
    fn is_owed_a_card(&mut self, seat: usize) -> bool {
        let paid = self.paid_ahead[seat];
        self.paid_ahead[seat] = paid.saturating_sub(1);
        paid == 0
    }

    #[inline(always)]
    fn expose(&mut self, chance: &mut impl Chance, seat: &mut Seat, due: usize, row: &mut [u8]) {
        let number = seat.chooser.turn.seat;
        loop {
            let card = seat.choose(CardSet::EMPTY, CardSet::EMPTY, row).lowest(1);
            if card.is_empty() || (self.paid_ahead[number] == 0 && self.stock.at_hand() <= due) {
                return;
            }
            let Some(&cell) = seat.cells.iter().find(|&&cell| row[cell] == NO_CARD) else { return };
            let owed = self.is_owed_a_card(number).into();
            replace(card, self.stock.take(chance, owed).codes_by_suit(), seat.down(), row);
            row[cell] = code_of(card);
        }
    }

    /// Gives an extra card for each of some cells that has a card which brings one.
    #[inline(always)]
    pub fn bring_cards(
        &mut self,
        chance: &mut impl Chance,
        watched: &[(usize, usize)],
        due: usize,
        row: &mut [u8],
    ) {
        let question = self.question;
        for &(cell, seat) in watched {
            if question.plan.outline.bring_free_cards.has(row[cell])
                && self.is_owed_a_card(seat)
                && self.stock.at_hand() > due
                && let Some(&room) =
                    question.extra_cards.cells(seat).iter().find(|&&it| row[it] == NO_CARD)
            {
                self.stock.fill(chance, &[room], row);
            }
        }
    }
}

#[inline(always)]
fn code_of(card: CardSet) -> u8 {
    card.codes_by_suit().next().unwrap_or(NO_CARD)
}
