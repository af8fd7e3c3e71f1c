//! A deck that is shuffled anew for each row of a seed.

use crate::card::{CODES, CardSet};

pub(super) const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
/// Five draws take at most 30 of a word's 64 bits, which leaves a bias below one in 2³⁴.
pub(super) const DRAWS_PER_WORD: usize = 5;
pub(super) const WORDS_PER_ROW: u64 = 16;

/// The output function of SplitMix64.
#[inline]
pub(super) fn mix(state: u64) -> u64 {
    let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ state >> 31
}

/// A number below `count`, which uses up part of a random word.
#[inline(always)]
pub(super) fn take_below(word: &mut u64, count: usize) -> usize {
    let product = u128::from(*word) * count as u128;
    *word = product as u64;
    (product >> 64) as usize
}

/// Cards to deal from. Each row of a seed has its own shuffle, whatever is dealt in other rows.
#[derive(Clone, Copy)]
pub struct Deck {
    pub(super) cards: [u8; CODES as usize],
    pub(super) size: usize,
    pub(super) key: u64,
}

impl Deck {
    pub fn new(cards: CardSet, seed: u64) -> Self {
        let mut deck = Self { cards: [0; CODES as usize], size: cards.len(), key: mix(seed) };
        deck.cards.iter_mut().zip(cards.codes()).for_each(|(slot, code)| *slot = code);
        deck
    }

    #[inline]
    pub fn shuffled(&self, row: u64) -> Shuffle<'_> {
        Shuffle { deck: self, cards: self.cards, row, drawn: 0, word: 0 }
    }

    /// What is mixed into the random word that serves a row from one of its draws on.
    #[inline(always)]
    pub(super) fn state(&self, row: u64, draw: usize) -> u64 {
        let count =
            row.wrapping_mul(WORDS_PER_ROW).wrapping_add((draw / DRAWS_PER_WORD) as u64 + 1);
        self.key.wrapping_add(count.wrapping_mul(GOLDEN_GAMMA))
    }
}

/// A Fisher–Yates shuffle, done one card at a time: the last card fills the place of the one drawn.
pub struct Shuffle<'a> {
    deck: &'a Deck,
    cards: [u8; CODES as usize],
    row: u64,
    drawn: usize,
    word: u64,
}

impl Shuffle<'_> {
    pub fn left(&self) -> usize {
        self.deck.size - self.drawn
    }

    /// The next card. The caller sees to it that one is left.
    #[inline(always)]
    pub fn draw(&mut self) -> u8 {
        if self.drawn.is_multiple_of(DRAWS_PER_WORD) {
            self.word = mix(self.deck.state(self.row, self.drawn));
        }
        let place = take_below(&mut self.word, self.deck.size - self.drawn) % self.cards.len();
        self.drawn += 1;
        let last = self.cards[self.left() % self.cards.len()];
        std::mem::replace(&mut self.cards[place], last)
    }
}
