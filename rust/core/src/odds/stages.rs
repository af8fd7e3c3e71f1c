//! Making one deal at a time in the order of play: some cards, a draw, more cards, and so on.

use super::chance::{Chance, Stub};
use super::chooser::Chooser;
use super::drawing::Round;
use super::question::Question;
use crate::card::{CardSet, MAX_CARDS};
use crate::deal::{MAX_SEATS, Owner};
use crate::random::Stream;

/// The deck, and what is shuffled to go on when it is empty.
struct Dealer {
    stub: Stub,
    /// How many cards of the stub are really the unknown cards of folded seats. Which they are does
    /// not matter, as they come back with the first shuffle.
    folded: usize,
    thrown: CardSet,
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
        Self { question, groups, rounds, chooser, whole_stub, folded_cells, folded_unknown }
    }

    /// Fills the start of rows of some `width` with a seed's samples from `first`.
    #[inline(always)]
    pub fn sample(&mut self, seed: u64, first: u64, rows: &mut [u8], width: usize) {
        for (cells, index) in rows.chunks_exact_mut(width).zip(0..) {
            let mut stream = Stream::new(seed, first.wrapping_add(index));
            self.deal(&mut stream, &mut cells[..self.question.row.len()]);
        }
    }

    /// Fills a row with the cards at the showdown, unless the hands of ranges collide.
    #[inline(always)]
    pub fn deal<C: Chance>(&mut self, chance: &mut C, row: &mut [u8]) -> bool {
        let question = self.question;
        row.copy_from_slice(&question.row);
        let mut dealer = Dealer { stub: self.whole_stub, folded: 0, thrown: CardSet::EMPTY };
        if let Some(ranged) = &question.ranged {
            let mut hands = [CardSet::EMPTY; MAX_SEATS];
            if !chance.pick(ranged, &mut hands) {
                return false;
            }
            ranged.for_each_card(&hands, |index, code| row[ranged.cells[index]] = code);
            dealer.stub = Stub::new(hands.iter().fold(question.unseen, |left, &hand| left - hand));
        }
        let mut reserve = question.reserve;
        for (stage, groups) in self.groups.iter().enumerate() {
            for cells in groups {
                dealer.fill(chance, cells, row);
            }
            if reserve > 0 {
                question.extra_cards.deal(row, || {
                    let mut card = None;
                    reserve = reserve.checked_sub(1)?;
                    dealer.deal(chance, 1, |code| card = Some(code));
                    card
                });
            }
            let (Some(round), Some(chooser)) = (self.rounds.get(stage), &mut self.chooser) else {
                break;
            };
            if stage == 0 {
                chooser.see_the_board(row);
                dealer.folded = self.folded_unknown.min(dealer.stub.len);
                self.folded_cells.iter().for_each(|&cell| dealer.thrown |= CardSet::of(row[cell]));
            }
            let mut thrown = [CardSet::EMPTY; MAX_SEATS];
            let all = chooser.throw_all(round, row, &mut thrown);
            // One loop for all seats is one chance for the CPU to guess its length wrongly.
            let is_at_hand = all.len() <= dealer.stub.len - dealer.folded;
            if C::SHUFFLES && is_at_hand && round.all_cells.len() <= u64::BITS as usize {
                dealer.exchange(chance, all, &round.all_cells, row);
                continue;
            }
            for (&thrown, (_, cells)) in thrown.iter().zip(&round.seats) {
                dealer.exchange(chance, thrown, cells, row);
            }
        }
        true
    }
}
