//! Every way to deal some groups of cards, where the order within a group does not matter.

use wildpoker_eval::card::{CODES, CardSet};
use wildpoker_eval::combinations::{combinations, next_combination, nth_combination};

/// The deals in a fixed order, from any one of them. The last group changes the fastest.
pub struct Enumeration<'a> {
    groups: &'a [usize],
    deck: [u8; CODES as usize],
    deck_size: usize,
    /// The cards of the earlier groups, and then those that are left for the last.
    cards: [u8; CODES as usize],
    earlier: usize,
    /// A mask of the cards left that the last group has.
    last: u64,
    index: u64,
    until_carry: u64,
}

impl<'a> Enumeration<'a> {
    pub fn new(deck: CardSet, groups: &'a [usize], first: u64) -> Self {
        let mut cards = [0; CODES as usize];
        cards.iter_mut().zip(deck.codes()).for_each(|(slot, code)| *slot = code);
        let earlier = groups.iter().rev().skip(1).sum();
        let (deck_size, deck) = (deck.len(), cards);
        Self { groups, deck, deck_size, cards, earlier, last: 0, index: first, until_carry: 0 }
    }

    /// Gives each card of the next deal, group by group, to `place`.
    #[inline(always)]
    pub fn next(&mut self, mut place: impl FnMut(usize, u8)) {
        if self.until_carry == 0 {
            self.seek();
        }
        for (index, &card) in self.cards[..self.earlier].iter().enumerate() {
            place(index, card);
        }
        let (mut chosen, mut index) = (self.last, self.earlier);
        while chosen != 0 {
            let at = self.earlier + chosen.trailing_zeros() as usize;
            place(index, self.cards[at % CODES as usize]);
            (chosen, index) = (chosen & (chosen - 1), index + 1);
        }
        self.last = next_combination(self.last);
        (self.index, self.until_carry) = (self.index + 1, self.until_carry - 1);
    }

    fn seek(&mut self) {
        let mut numbers = [0; CODES as usize];
        let (mut rest, mut taken) = (self.index, self.groups.iter().sum::<usize>());
        for (number, &size) in numbers.iter_mut().zip(self.groups).rev() {
            taken -= size;
            let ways = combinations(self.deck_size - taken, size);
            (*number, rest) = (rest % ways, rest / ways);
        }
        (self.cards, self.until_carry) = (self.deck, 1);
        for (&number, &size) in numbers.iter().zip(self.groups) {
            let left = self.deck_size - taken;
            let mut chosen = nth_combination(number, left, size);
            if taken == self.earlier {
                (self.last, self.until_carry) = (chosen, combinations(left, size) - number);
                return;
            }
            let start = taken;
            while chosen != 0 {
                self.cards.swap(taken, start + chosen.trailing_zeros() as usize);
                (chosen, taken) = (chosen & (chosen - 1), taken + 1);
            }
        }
    }
}
