//! The stub: the cards of the deck that have not been dealt.

use wildpoker_eval::card::{CODES, CardSet};

/// Cards to be dealt, in no order.
#[derive(Clone, Copy)]
pub struct Stub {
    cards: [u8; CODES as usize],
    pub len: usize,
}

impl Stub {
    pub fn new(cards: CardSet) -> Self {
        let mut stub = Self { cards: [0; CODES as usize], len: 0 };
        stub.add(cards);
        stub
    }

    pub fn add(&mut self, cards: CardSet) {
        for code in cards.codes_by_suit() {
            self.cards[self.len % CODES as usize] = code;
            self.len += 1;
        }
    }

    pub fn remove(&mut self, cards: CardSet) {
        for code in cards.codes_by_suit() {
            if let Some(place) = self.cards[..self.len].iter().position(|&it| it == code) {
                self.take(place);
            }
        }
    }

    #[inline(always)]
    pub fn take(&mut self, place: usize) -> u8 {
        self.len -= 1;
        let last = self.cards[self.len % CODES as usize];
        std::mem::replace(&mut self.cards[place % CODES as usize], last)
    }
}
