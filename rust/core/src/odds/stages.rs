//! Making one deal at a time in the order of play: some cards, a draw, more cards, and so on.

use super::chance::{Chance, Stub};
use super::chooser::{Chooser, Holds, NO_HOLDS};
use super::drawing::Round;
use super::question::Question;
use crate::card::{CardSet, MAX_CARDS};
use crate::deal::{MAX_SEATS, Owner};
use crate::draw::BoardStrategy;
use crate::random::Stream;

/// The deck, and what is shuffled to go on when it is empty.
struct Dealer {
    stub: Stub,
    /// How many cards of the stub are really the unknown cards of folded seats. Which they are does
    /// not matter, as they come back with the first shuffle.
    folded: usize,
    thrown: CardSet,
    /// How many extra cards may still be dealt.
    reserve: usize,
}

impl Dealer {
    #[inline(always)]
    fn deal(&mut self, chance: &mut impl Chance, count: usize, mut give: impl FnMut(u8)) {
        let at_hand = count.min(self.stub.len - self.folded);
        chance.deal(&mut self.stub, at_hand, &mut give);
        if at_hand < count {
            self.stub.add(std::mem::take(&mut self.thrown));
            self.folded = 0;
            chance.deal(&mut self.stub, count - at_hand, give);
        }
    }

    #[inline(always)]
    fn fill(&mut self, chance: &mut impl Chance, cells: &[usize], row: &mut [u8]) {
        let mut next = cells.iter();
        self.deal(chance, cells.len(), |code| row[next.next().copied().unwrap_or(0)] = code);
    }

    /// Among at most 64 `cells`. A seat never gets back what it has just thrown.
    #[inline(always)]
    fn exchange(
        &mut self,
        chance: &mut impl Chance,
        thrown: CardSet,
        cells: &[usize],
        row: &mut [u8],
    ) {
        let mut thrown = thrown;
        if self.stub.len < MAX_CARDS {
            thrown = thrown.lowest(self.stub.len + self.thrown.len());
        }
        // Unlike a list, bits make no later load wait for the address of a store.
        let mut emptied = 0u64;
        for &cell in cells.iter().rev() {
            emptied = emptied << 1 | u64::from(thrown.has(row[cell]));
        }
        self.deal(chance, emptied.count_ones() as usize, |code| {
            row[cells[emptied.trailing_zeros() as usize]] = code;
            emptied &= emptied - 1;
        });
        self.thrown |= thrown;
    }
}

/// What `begin` leaves for `finish`.
struct PartialDeal<'a> {
    dealer: Dealer,
    /// The one for the deal's board.
    strategy: Option<BoardStrategy<'a>>,
    holds: Holds<'a>,
}

pub struct Stages<'a> {
    question: &'a Question,
    /// The groups of cells that are dealt before each draw, and then those after the last.
    groups: Vec<Vec<&'a [usize]>>,
    rounds: &'a [Round],
    chooser: Option<Chooser<'a>>,
    whole_stub: Stub,
    /// The cards of folded seats: the cells that hold some, and how many more there are.
    folded_cells: Vec<usize>,
    folded_unknown: usize,
    /// The samples that wait at their first draw. It is kept for its buffer.
    waiting: Vec<(Stream, PartialDeal<'a>)>,
}

impl<'a> Stages<'a> {
    pub fn new(question: &'a Question) -> Self {
        let rounds = question.draws.as_ref().map_or(&[][..], |draws| &draws.rounds);
        let mut groups = vec![Vec::new(); rounds.len() + 1];
        for cells in question.open_groups() {
            let step = question.step_of(cells[0]);
            groups[rounds.partition_point(|round| round.draw.step < step)].push(cells);
        }
        let (mut folded_cells, mut folded_unknown) = (Vec::new(), 0);
        let (pattern, flow) = (&question.pattern, &question.plan.flow);
        let is_filled = |cell: &usize| {
            question.plan.deck.has(question.row[*cell])
                || question.filled_cells().any(|it| it == *cell)
        };
        for seat in (0..question.players()).filter(|&seat| !pattern.is_in(seat)) {
            let Some(round) = rounds.first() else { break };
            let is_own = |&cell: &usize| {
                pattern.cards[cell].owner == Owner::seat(seat) && pattern.cards[cell].is_held()
            };
            let own: Vec<_> = (0..pattern.cards.len()).filter(is_own).filter(is_filled).collect();
            folded_unknown += flow.count_own_before(round.draw.step).saturating_sub(own.len());
            folded_cells.extend(own);
        }
        let chooser = question.draws.as_ref().map(|draws| Chooser::new(question, draws));
        let whole_stub = Stub::new(question.unseen);
        let waiting = Vec::new();
        Self {
            question,
            groups,
            rounds,
            chooser,
            whole_stub,
            folded_cells,
            folded_unknown,
            waiting,
        }
    }

    /// Fills the start of rows of some `width` with a seed's samples from `first`.
    #[inline(always)]
    pub fn sample(&mut self, seed: u64, first: u64, rows: &mut [u8], width: usize) {
        // The table of holds is larger than a core's cache, so every deal asks for its holds before
        // any deal reads them.
        let (mut waiting, cards) = (std::mem::take(&mut self.waiting), self.question.row.len());
        waiting.resize_with(rows.len() / width, || (Stream::new(0, 0), self.new_deal()));
        let deals = rows.chunks_exact_mut(width).zip(&mut waiting);
        for ((cells, (stream, deal)), index) in deals.zip(0..) {
            (*stream, deal.dealer) = (Stream::new(seed, first.wrapping_add(index)), self.dealer());
            self.begin(stream, deal, &mut cells[..cards]);
        }
        for (cells, (stream, deal)) in rows.chunks_exact_mut(width).zip(&mut waiting) {
            self.finish(stream, deal, &mut cells[..cards]);
        }
        self.waiting = waiting;
    }

    /// Fills a row with the cards at the showdown, unless the hands of ranges collide.
    #[inline(always)]
    pub fn deal(&mut self, chance: &mut impl Chance, row: &mut [u8]) -> bool {
        let mut deal = self.new_deal();
        let is_deal = self.begin(chance, &mut deal, row);
        if is_deal {
            self.finish(chance, &mut deal, row);
        }
        is_deal
    }

    #[inline(always)]
    fn new_deal(&self) -> PartialDeal<'a> {
        PartialDeal { dealer: self.dealer(), strategy: None, holds: NO_HOLDS }
    }

    #[inline(always)]
    fn dealer(&self) -> Dealer {
        let (stub, reserve) = (self.whole_stub, self.question.reserve);
        Dealer { stub, folded: 0, thrown: CardSet::EMPTY, reserve }
    }

    /// Deals as far as the first draw and finds its holds, unless the hands of ranges collide.
    #[inline(always)]
    fn begin(
        &mut self,
        chance: &mut impl Chance,
        deal: &mut PartialDeal<'a>,
        row: &mut [u8],
    ) -> bool {
        let PartialDeal { dealer, strategy, holds } = deal;
        let question = self.question;
        row.copy_from_slice(&question.row);
        if let Some(ranged) = &question.ranged {
            let mut hands = [CardSet::EMPTY; MAX_SEATS];
            if !chance.pick(ranged, &mut hands) {
                return false;
            }
            ranged.for_each_card(&hands, |index, code| row[ranged.cells[index]] = code);
            dealer.stub = Stub::new(hands.iter().fold(question.unseen, |left, &hand| left - hand));
        }
        self.deal_stage(0, chance, dealer, row);
        if let (Some(round), Some(chooser)) = (self.rounds.first(), &mut self.chooser) {
            chooser.see_the_board(row);
            *strategy = chooser.strategy;
            chooser.find_holds(round, row, holds);
            dealer.folded = self.folded_unknown.min(dealer.stub.len);
            self.folded_cells.iter().for_each(|&cell| dealer.thrown |= CardSet::of(row[cell]));
        }
        true
    }

    /// Makes each draw, and deals what comes after it.
    #[inline(always)]
    fn finish<C: Chance>(&mut self, chance: &mut C, deal: &mut PartialDeal<'a>, row: &mut [u8]) {
        let PartialDeal { dealer, strategy, holds } = deal;
        for (stage, round) in self.rounds.iter().enumerate() {
            let Some(chooser) = &mut self.chooser else { return };
            chooser.strategy = *strategy;
            if stage > 0 {
                chooser.find_holds(round, row, holds);
            }
            let mut thrown = [CardSet::EMPTY; MAX_SEATS];
            let all = chooser.throw_all(round, row, holds, &mut thrown);
            // One loop for all seats is one chance for the CPU to guess its length wrongly.
            let is_at_hand = all.len() <= dealer.stub.len - dealer.folded;
            if C::SHUFFLES && is_at_hand && round.all_cells.len() <= u64::BITS as usize {
                dealer.exchange(chance, all, &round.all_cells, row);
            } else {
                for (&thrown, (_, cells)) in thrown.iter().zip(&round.seats) {
                    dealer.exchange(chance, thrown, cells, row);
                }
            }
            self.deal_stage(stage + 1, chance, dealer, row);
        }
    }

    #[inline(always)]
    fn deal_stage(
        &self,
        stage: usize,
        chance: &mut impl Chance,
        dealer: &mut Dealer,
        row: &mut [u8],
    ) {
        for cells in &self.groups[stage] {
            dealer.fill(chance, cells, row);
        }
        if dealer.reserve > 0 {
            self.question.extra_cards.deal(row, || {
                let mut card = None;
                dealer.reserve = dealer.reserve.checked_sub(1)?;
                dealer.deal(chance, 1, |code| card = Some(code));
                card
            });
        }
    }
}
