//! A deal in each lane, and what the board does to its cards before hands are made.

use crate::deal::{Deal, Dealt, Face, Owner};
use crate::plan::Plan;
use crate::plan::flow::is_rank;
use crate::plan::wilds::Among;
use std::borrow::Borrow;
use std::ops::Range;
use wildpoker_eval::card::{CardSet, MAX_CARDS, NO_CARD, rank_bit};
use wildpoker_eval::lanes::{Lanes, Mask};
use wildpoker_eval::pool::{Sets, rank_of};

/// Where a seat's cards are among the codes of a batch.
#[derive(Clone)]
pub struct Seat<L: Lanes> {
    /// The cards that it holds, the down ones first, and the up ones in the order they came.
    pub cards: Range<usize>,
    pub first_up: usize,
    /// The first of them that came too late for the knockout.
    first_after_knockout: usize,
    left_at: Option<u8>,
    pub setting: Option<CardSet>,
    pub folded: L::Mask,
    /// Whether `resolve` would give it what it has.
    is_fixed: bool,
}

/// What a seat has, once any cards that the board bans are gone.
#[derive(Clone, Copy)]
pub struct Held<L: Lanes> {
    pub down: Sets<L>,
    pub up: Sets<L>,
    /// How many cards those are.
    pub count: L,
    /// It did not fold, but a rule has put it out of the hand.
    pub is_put_out: L::Mask,
    /// It has neither folded nor been put out.
    pub is_in: L::Mask,
    /// It holds a card that it had to throw away.
    pub dead: L::Mask,
}

/// Deals that differ only in their cards: every card has the same owner, face and step in all.
pub struct DealBatch<L: Lanes> {
    /// The board's by place, with room for a common card, and then the seats'.
    pub codes: Vec<L>,
    /// For each card of the deal, its index in `codes`.
    indexes: Vec<usize>,
    /// The indexes of the cards dealt up, with their seats, in the order of the deal.
    dealt_up: Vec<(usize, usize)>,
    pub seats: Vec<Seat<L>>,
    pub has_common_card: bool,
    /// The number of places on the board, with that of a common card.
    on_board: usize,
    /// The bit of the wild rank that the caller gave, or 0 for no rank.
    pub wild_rank: Option<u16>,
    /// Which rank a seat takes where it has a choice, from its highest. With `None` it has all.
    pub choice: Option<usize>,
    /// Whether the seats that are in are taken to stay, so that they can be counted early.
    pub all_stay: bool,
    step: u8,
    /// These are filled by `resolve`. The `thrown` cards are the `banned` ones, or none.
    pub held: Vec<Held<L>>,
    pub banned: Sets<L>,
    pub thrown: Sets<L>,
    is_promoted: L::Mask,
    promoted: Option<(usize, L)>,
    /// The cards that were turned, and how many they are.
    pub board: (Sets<L>, L),
    /// Whether `resolve` would give the board what it has.
    board_is_fixed: bool,
}

impl<L: Lanes> Held<L> {
    #[inline(always)]
    fn none() -> Self {
        let (none, no) = (Sets::empty(), Mask::splat(false));
        Self { down: none, up: none, count: L::zero(), is_put_out: no, is_in: no, dead: no }
    }

    #[inline(always)]
    pub fn cards(&self) -> Sets<L> {
        self.down.with(self.up)
    }

    #[inline(always)]
    pub fn among(&self, among: Among) -> Sets<L> {
        match among {
            Among::Down => self.down,
            Among::Up => self.up,
            Among::All => self.cards(),
        }
    }
}

/// The order of `DealBatch::codes`: by seat, the cards down, shown, up and gone.
fn sort_key(card: &Dealt) -> (Option<u8>, bool, bool, bool, u8) {
    let Owner::Seat(seat) = card.owner else { return (None, false, false, false, 0) };
    let is_up = card.face.is_up();
    (Some(seat), !card.is_held(), is_up, card.face == Face::Shown, card.step * u8::from(is_up))
}

impl<L: Lanes> DealBatch<L> {
    /// The deal in every lane.
    #[inline(always)]
    pub fn new(plan: &Plan, deal: &Deal) -> Self {
        let mut sorted: Vec<usize> = (0..deal.cards.len()).collect();
        sorted.sort_by_cached_key(|&cell| sort_key(&deal.cards[cell]));
        let on_board = deal.held(Owner::Board).count();
        let mut codes = vec![L::splat(NO_CARD.into()); MAX_CARDS + sorted.len() - on_board];
        let mut indexes = vec![0; sorted.len()];
        let mut seats = Vec::with_capacity(deal.seats.len());
        for seat in &deal.seats {
            seats.push(Seat {
                cards: 0..0,
                first_up: 0,
                first_after_knockout: 0,
                left_at: seat.left_at,
                setting: seat.setting.map(|two| CardSet::of_codes(&two)),
                folded: Mask::splat(seat.left_at.is_some()),
                is_fixed: false,
            });
        }
        let knockout = plan.outline.exit_step().filter(|&step| step <= deal.step);
        for (order, &cell) in sorted.iter().enumerate() {
            let card = &deal.cards[cell];
            let index = if order < on_board { order } else { MAX_CARDS + order - on_board };
            (indexes[cell], codes[index]) = (index, L::splat(card.code.into()));
            if let (Owner::Seat(seat), true) = (card.owner, card.is_held()) {
                seats[usize::from(seat)].take(index, card, knockout);
            }
        }
        let has_common_card = plan.outline.common_card && on_board > plan.outline.board.len();
        Self {
            dealt_up: order_of_the_deal(deal, &indexes),
            codes,
            indexes,
            seats,
            has_common_card,
            on_board: plan.outline.board.len() + usize::from(has_common_card),
            wild_rank: deal.wild_rank.map(|rank| if is_rank(rank) { rank_bit(rank) } else { 0 }),
            choice: None,
            all_stay: false,
            step: deal.step,
            held: vec![Held::none(); deal.seats.len()],
            banned: Sets::empty(),
            thrown: Sets::empty(),
            is_promoted: Mask::splat(false),
            promoted: None,
            board: (Sets::empty(), L::zero()),
            board_is_fixed: false,
        }
    }

    /// Puts other codes in place of some cards of the deal.
    #[inline(always)]
    pub fn set(
        &mut self,
        cells: impl Iterator<Item = usize>,
        columns: impl Iterator<Item = impl Borrow<L>>,
    ) {
        let (codes, indexes) = (&mut self.codes[..], &self.indexes[..]);
        for (cell, column) in cells.zip(columns) {
            codes[indexes[cell]] = *column.borrow();
        }
    }

    #[inline(always)]
    pub fn set_one(&mut self, cell: usize, code: L) {
        self.codes[self.indexes[cell]] = code;
    }

    /// Gives some of a seat's cards, which are interchangeable, the same `new` codes in every lane.
    /// Unless the board affects seats, a batch that was resolved with the `old` ones stays so.
    #[inline(always)]
    pub fn exchange(&mut self, seat: usize, cells: &[usize], old: CardSet, new: CardSet) {
        for (&cell, code) in cells.iter().zip(new.codes_by_suit()) {
            self.set_one(cell, L::splat(code.into()));
        }
        let is_up = cells.iter().any(|&cell| self.indexes[cell] >= self.seats[seat].first_up);
        let (Held { down, up, .. }, old) = (&mut self.held[seat], Sets::splat(old));
        (*down, *up) = (down.without(old), up.without(old));
        let cards = if is_up { up } else { down };
        *cards = cards.with(Sets::splat(new));
    }

    /// Promises that only these cards will be set, so that the rest need be resolved only once.
    #[inline(always)]
    pub fn fix_all_but(&mut self, plan: &Plan, cells: &[usize]) {
        self.seats.iter_mut().for_each(|seat| seat.is_fixed = false);
        self.board_is_fixed = false;
        self.resolve(plan);
        self.board_is_fixed = cells.iter().all(|&cell| self.indexes[cell] >= MAX_CARDS);
        for seat in &mut self.seats {
            let is_open = cells.iter().any(|&cell| seat.cards.contains(&self.indexes[cell]));
            seat.is_fixed = !plan.outline.board_affects_seats() && !is_open;
        }
    }

    /// The card that counts as being at a place.
    #[inline(always)]
    pub fn card_at(&self, place: usize) -> L {
        match self.promoted {
            Some((promoted, card)) if promoted == place => card,
            Some(_) | None => self.codes[place],
        }
    }

    /// The places of a line, with that of a common card.
    #[inline(always)]
    pub fn places<'a>(&self, line: &'a [usize]) -> impl Iterator<Item = usize> + use<'a, L> {
        line.iter().copied().chain(self.has_common_card.then_some(self.on_board - 1))
    }

    /// The cards that count as being at the `places` of a line, and how many they are.
    #[inline(always)]
    pub fn cards_in(&self, line: &[usize]) -> (Sets<L>, L) {
        if self.promoted.is_none()
            && line.len() + usize::from(self.has_common_card) == self.on_board
        {
            return self.board;
        }
        self.gather(line)
    }

    #[inline(never)]
    fn gather(&self, line: &[usize]) -> (Sets<L>, L) {
        compiled!(L, {
            let mut cards = Sets::empty();
            for place in self.places(line) {
                cards = cards.with(Sets::of(self.card_at(place)));
            }
            (cards, cards.len())
        })
    }

    #[inline(always)]
    pub fn rank_at(&self, place: usize) -> L {
        rank_of(self.card_at(place))
    }

    /// The ranks strictly between those at two places, if there are two.
    #[inline(always)]
    pub fn gap(&self, [first, second]: [usize; 2]) -> L {
        let (one, other) = (self.rank_at(first), self.rank_at(second));
        let (small, large) = (one.min(other), one.max(other));
        (large.wrapping_sub(small) & !small).unless(small.is_zero())
    }

    /// Whether a seat has an up card in the gap that the flow's steps ask about.
    #[inline(always)]
    pub fn is_in_the_gap(&self, plan: &Plan, seat: usize) -> L::Mask {
        let Some(gap) = plan.outline.gap else { return Mask::splat(false) };
        !(self.held[seat].up.ranks() & self.gap(gap)).is_zero()
    }

    pub fn count_dealt_up(&self) -> usize {
        self.dealt_up.len()
    }

    /// One of the cards dealt up. A gap in a row of an array stands for a banned card.
    #[inline(always)]
    pub fn dealt_up(&self, plan: &Plan, order: usize) -> L {
        let (index, seat) = self.dealt_up[order];
        let card = self.codes[index];
        let Some(ban) = plan.outline.ban else { return card };
        L::select(card.is(NO_CARD.into()) & !self.seats[seat].folded, self.codes[ban.place], card)
    }

    /// Whether any of some cards was dealt up.
    #[inline(always)]
    pub fn has_dealt_up(&self, cards: CardSet) -> L::Mask {
        let mut has = L::Mask::splat(false);
        for code in cards.codes_by_suit() {
            for &(index, _) in &self.dealt_up {
                has = has | self.codes[index].is(code.into());
            }
        }
        has
    }

    /// How many seats were in when the last betting round started, or 0 before then.
    #[inline(always)]
    pub fn players_in_the_last_round(&self, plan: &Plan) -> L {
        let is_known = |&&step: &&u8| step <= self.step || self.all_stay;
        let Some(&last) = plan.outline.rounds.last().filter(is_known) else {
            return L::zero();
        };
        let mut players = self.players_at(plan, last);
        for &step in &plan.outline.optional_rounds {
            if (last..=self.step).contains(&step) {
                players = L::select(self.is_promoted, self.players_at(plan, step), players);
            }
        }
        players
    }

    #[inline(always)]
    fn players_at(&self, plan: &Plan, step: u8) -> L {
        let knockout_is_later = Mask::splat(plan.outline.knockout.is_some_and(|it| it.step > step));
        let mut players = L::zero();
        for (seat, held) in self.seats.iter().zip(&self.held) {
            let left_later = Mask::splat(seat.left_at.is_some_and(|left| left >= step));
            let counts = held.is_in | left_later | (held.is_put_out & knockout_is_later);
            players = players.plus_one_if(counts);
        }
        players
    }

    /// The ranks that put a seat out at the `exit_step`. A card thrown away before then does not.
    #[inline(always)]
    pub fn exit_ranks(&self, plan: &Plan) -> L {
        let Some(knockout) = plan.outline.knockout else { return L::zero() };
        let rank = rank_of(self.codes[knockout.place]);
        let ban_is_earlier = plan.outline.ban.is_some_and(|ban| ban.step < knockout.step);
        if ban_is_earlier { rank & !self.thrown.ranks() } else { rank }
    }

    /// Works out from the `codes` what the board and each seat have, and who is still in.
    pub fn resolve(&mut self, plan: &Plan) {
        compiled!(L, {
            let outline = &plan.outline;
            if let Some(promotion) = outline.promotion {
                let (old, new) = (self.codes[promotion.place], self.codes[promotion.by]);
                self.is_promoted = rank_of(old).gt(rank_of(new)) & !rank_of(new).is_zero();
                self.promoted = Some((promotion.place, L::select(self.is_promoted, new, old)));
            }
            if !self.board_is_fixed {
                self.board = Sets::counted(&self.codes[..self.on_board]);
            }
            if let Some(ban) = outline.ban {
                self.banned = Sets::of_ranks(rank_of(self.codes[ban.place]));
                if outline.throws_banned {
                    self.thrown = self.banned;
                }
            }
            let exit_ranks = self.exit_ranks(plan);
            let (all_codes, board_affects_seats) = (&self.codes[..], outline.board_affects_seats());
            for (seat, held) in self.seats.iter().zip(&mut self.held) {
                if seat.is_fixed {
                    continue;
                }
                let codes = &all_codes[seat.cards.clone()];
                let (down, up) = codes.split_at(seat.first_up - seat.cards.start);
                (held.down, held.count) = Sets::counted(down);
                if !up.is_empty() {
                    let (cards, count) = Sets::counted(up);
                    (held.up, held.count) = (cards, held.count.wrapping_add(count));
                }
                held.is_in = !seat.folded;
                if !board_affects_seats {
                    continue;
                }
                if outline.ban.is_some() {
                    (held.down, held.up) =
                        (held.down.without(self.thrown), held.up.without(self.thrown));
                    held.count = held.cards().len();
                    held.dead = !held.cards().within(self.banned).is_empty();
                }
                if outline.knockout.is_some() {
                    let mut then_up = L::zero();
                    for &code in &self.codes[seat.first_up..seat.first_after_knockout] {
                        then_up = then_up | rank_of(code);
                    }
                    held.is_put_out = held.is_in & !(then_up & exit_ranks).is_zero();
                    held.is_in = held.is_in & !held.is_put_out;
                }
            }
        })
    }
}

impl DealBatch<u16> {
    pub fn resolved(plan: &Plan, deal: &Deal) -> Self {
        let mut batch = Self::new(plan, deal);
        batch.resolve(plan);
        batch
    }

    /// For each place on the board, the number of the card that lies there.
    pub fn cards_by_place(&self, plan: &Plan) -> Vec<usize> {
        let mut cards: Vec<usize> = (0..plan.outline.board.len()).collect();
        if let Some(promotion) = plan.outline.promotion.filter(|_| self.is_promoted) {
            cards[promotion.place] = promotion.by;
        }
        cards
    }

    /// The step of the last betting round that this board leads to.
    pub fn last_round(&self, plan: &Plan) -> u8 {
        let optional = plan.outline.optional_rounds.iter().filter(|_| self.is_promoted);
        plan.outline.rounds.iter().chain(optional).copied().max().unwrap_or(0)
    }
}

impl<L: Lanes> Seat<L> {
    /// Adds the next card that it holds, in the order of `sort_key`.
    fn take(&mut self, index: usize, card: &Dealt, knockout: Option<u8>) {
        if self.cards.is_empty() {
            (self.cards.start, self.first_up, self.first_after_knockout) = (index, index, index);
        }
        self.cards.end = index + 1;
        if !card.face.is_up() {
            (self.first_up, self.first_after_knockout) = (index + 1, index + 1);
        } else if knockout.is_some_and(|step| card.step < step) {
            self.first_after_knockout = index + 1;
        }
    }
}

fn order_of_the_deal(deal: &Deal, indexes: &[usize]) -> Vec<(usize, usize)> {
    let mut dealt_up = Vec::new();
    for (card, &index) in deal.cards.iter().zip(indexes) {
        if let (Owner::Seat(seat), true) = (card.owner, card.face.is_dealt_up()) {
            dealt_up.push((card.step, index, usize::from(seat)));
        }
    }
    dealt_up.sort_by_key(|&(step, ..)| step);
    dealt_up.into_iter().map(|(_, index, seat)| (index, seat)).collect()
}
