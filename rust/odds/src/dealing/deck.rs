//! The cards that nobody holds, in a deal that is made in the order of play.

use super::card_source::{CardSource, Stub};
use wildpoker_eval::card::{CardSet, MAX_CARDS, NO_CARD};

/// The stub, and the discards that are shuffled in when it runs out.
#[derive(Clone, Copy)]
pub struct DeckState {
    pub stub: Stub,
    /// How many cards of the stub stand for unknown cards that were folded or thrown away. Which
    /// they are does not matter, as they come back with the first reshuffle.
    pub mucked: usize,
    pub thrown: CardSet,
}

impl DeckState {
    pub fn new(deck: CardSet) -> Self {
        Self { stub: Stub::new(deck), mucked: 0, thrown: CardSet::EMPTY }
    }

    /// How many cards can be dealt without a reshuffle.
    #[inline(always)]
    pub fn at_hand(&self) -> usize {
        self.stub.len - self.mucked
    }

    /// Deals `count` cards, or as many as there are.
    #[inline(always)]
    pub fn deal(&mut self, source: &mut impl CardSource, count: usize, mut give: impl FnMut(u8)) {
        let at_hand = count.min(self.at_hand());
        source.deal(&mut self.stub, at_hand, &mut give);
        if at_hand < count {
            self.stub.add(std::mem::take(&mut self.thrown));
            self.mucked = 0;
            let left = self.stub.len;
            source.deal(&mut self.stub, (count - at_hand).min(left), give);
        }
    }

    #[inline(always)]
    pub fn take(&mut self, source: &mut impl CardSource, count: usize) -> CardSet {
        let mut cards = CardSet::EMPTY;
        self.deal(source, count, |code| cards |= CardSet::of(code));
        cards
    }

    #[inline(always)]
    pub fn fill(&mut self, source: &mut impl CardSource, cells: &[usize], row: &mut [u8]) {
        let mut next = cells.iter();
        self.deal(source, cells.len(), |code| row[next.next().copied().unwrap_or(0)] = code);
    }

    /// Replaces the `thrown` cards among at most 64 `cells`. A seat never gets back what it has
    /// just thrown.
    #[inline(always)]
    pub fn exchange(
        &mut self,
        source: &mut impl CardSource,
        mut thrown: CardSet,
        cells: &[usize],
        row: &mut [u8],
    ) {
        if self.stub.len < MAX_CARDS {
            thrown = thrown.lowest(self.stub.len + self.thrown.len());
        }
        let mut emptied = cells_of(thrown, cells, row);
        self.deal(source, emptied.count_ones() as usize, |code| {
            row[cells[emptied.trailing_zeros() as usize]] = code;
            emptied &= emptied - 1;
        });
        self.thrown |= thrown;
    }
}

/// A bit for each of at most 64 cells that holds one of `cards`. Unlike a list, a mask makes no
/// later load wait for the address of a store.
#[inline(always)]
pub fn cells_of(cards: CardSet, cells: &[usize], row: &[u8]) -> u64 {
    cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cards.has(row[cell])))
}

/// Puts `new` codes in the cells that hold the `old` cards, and empties any that are left.
#[inline(always)]
pub fn replace(old: CardSet, mut new: impl Iterator<Item = u8>, cells: &[usize], row: &mut [u8]) {
    let mut emptied = cells_of(old, cells, row);
    while emptied != 0 {
        row[cells[emptied.trailing_zeros() as usize]] = new.next().unwrap_or(NO_CARD);
        emptied &= emptied - 1;
    }
}
