//! A seat's down cards in the order of their symbols, so that a mask can stand for some of them.

use super::moves::places;
use super::multisets::{Alphabet, MAX_SIZE, number, number_term};
use wildpoker_eval::CardSet;

/// The lists are packed into integers, a byte for each item, so that they stay in registers.
#[derive(Clone, Copy, Default)]
pub struct SortedHand {
    codes: u64,
    symbols: u64,
    /// For each suit, the mask of the cards that are of it or wild.
    suits: u32,
    pub len: usize,
    /// The index of its multiset.
    pub number: usize,
}

impl SortedHand {
    #[inline(always)]
    pub fn new(alphabet: &Alphabet, cards: CardSet) -> Option<Self> {
        let mut hand = Self::default();
        for card in alphabet.sorted(cards) {
            let place = (hand.len < MAX_SIZE).then_some(hand.len)?;
            hand.codes |= u64::from(card.code) << (8 * place);
            hand.symbols |= u64::from(card.symbol) << (8 * place);
            hand.suits |= card.suits << place;
            (hand.number, hand.len) =
                (hand.number + number_term(place, card.symbol.into()), place + 1);
        }
        Some(hand)
    }

    #[inline(always)]
    pub fn whole(&self) -> u8 {
        ((1u16 << self.len) - 1) as u8
    }

    #[inline(always)]
    pub fn symbol(&self, place: usize) -> usize {
        usize::from((self.symbols >> (8 * place)) as u8)
    }

    #[inline(always)]
    pub fn suited(&self, suit: usize) -> u8 {
        (self.suits >> (8 * suit)) as u8
    }

    /// A suit that both cards can be, or if there is none, the suit of the first.
    #[inline(always)]
    pub fn suit_of(&self, one: usize, other: usize) -> usize {
        let [one, other] = [one, other].map(|place| self.suits >> place & 0x0101_0101);
        (if one & other == 0 { one } else { one & other }).trailing_zeros() as usize / 8 % 4
    }

    #[inline(always)]
    pub fn cards(&self, mask: u8) -> CardSet {
        let card = |place: usize| CardSet::of((self.codes >> (8 * place)) as u8);
        places(mask).fold(CardSet::EMPTY, |cards, place| cards | card(place))
    }

    #[inline(always)]
    pub fn number_of(&self, mask: u8) -> usize {
        number(places(mask).map(|place| self.symbol(place)))
    }
}
