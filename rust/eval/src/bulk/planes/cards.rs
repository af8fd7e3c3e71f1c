//! Seven cards in planes: checked, and told wild or natural.

use super::circuits::{decoded, transposed_bits};
use crate::card::{CardSet, FIRST_JOKER, RED_JOKER};
use crate::lanes::Vector;

/// A byte has a bit for each of eight vectors of rows.
pub const GROUPS: usize = 8;
pub const CARDS: usize = 7;

/// One card of each hand.
#[derive(Clone, Copy)]
pub struct Card<V> {
    /// The two bits of its suit, and then the four of its rank.
    pub code: [V; 6],
    pub is_dealt: V,
    /// Dealt, and not wild.
    pub is_natural: V,
    /// A plane for each value of the rank's lower two bits, and of its upper two.
    pub rank_halves: [[V; 4]; 2],
}

pub struct Cards<V>(pub [Card<V>; CARDS]);

/// A set of wild cards, in the fewest terms.
pub struct WildCards {
    whole_ranks: Vec<usize>,
    other_codes: Vec<usize>,
}

impl WildCards {
    pub fn new(wild: CardSet) -> Self {
        let is_whole = |&rank: &u8| (0..4).all(|suit| wild.has(rank * 4 + suit));
        let others = (wild & CardSet::STANDARD).codes().filter(|code| !is_whole(&(code / 4)));
        Self {
            whole_ranks: (0..13).filter(is_whole).map(usize::from).collect(),
            other_codes: others.map(usize::from).collect(),
        }
    }
}

impl<V: Vector> Card<V> {
    #[inline(always)]
    fn has_rank(&self, rank: usize) -> V {
        self.rank_halves[0][rank % 4] & self.rank_halves[1][rank / 4 % 4]
    }

    #[inline(always)]
    pub fn has_suit(&self, suit: usize) -> V {
        decoded(self.code[0], self.code[1])[suit % 4]
    }
}

impl<V: Vector> Cards<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let none = V::zero();
        let rank_halves = [[none; 4]; 2];
        Self([Card { code: [none; 6], is_dealt: none, is_natural: none, rank_halves }; CARDS])
    }

    /// Reads the codes, unless a row has a repeat, a bad code or a joker that is not plain.
    /// `meanwhile` is called with each card's number.
    #[inline(always)]
    pub fn read(&mut self, codes: &[[V; CARDS]; GROUPS], meanwhile: impl Fn(usize)) -> bool {
        const { assert!(FIRST_JOKER == 0b110100 && RED_JOKER == 0b111010) };
        let mut is_unusual = V::zero();
        for (column, card) in self.0.iter_mut().enumerate() {
            meanwhile(column);
            let [b0, b1, b2, b3, b4, b5, b6, b7] = planes_of(codes, column);
            let is_dealt = !(b0 & b1 & b2 & b3 & b4 & b5 & b6 & b7);
            let (is_joker, is_limited) = (b5 & b4 & (b3 | b2), b5 & b4 & b3 & (b2 | b1));
            is_unusual = is_unusual | (is_dealt & (b7 | b6 | is_limited));
            *card = Card {
                code: [b0, b1, b2, b3, b4, b5],
                is_dealt,
                // The low bits of no card are those of a joker.
                is_natural: !is_joker,
                rank_halves: [decoded(b2, b3), decoded(b4, b5)],
            };
        }
        !(is_unusual | self.has_repeat()).has_any(u16::MAX)
    }

    #[inline(always)]
    fn has_repeat(&self) -> V {
        let mut has_repeat = V::zero();
        unrolled!(index in [1, 2, 3, 4, 5, 6] {
            let (card, mut is_new) = (&self.0[index], !V::zero());
            for earlier in &self.0[..index] {
                is_new = is_new & differs(&card.code, &earlier.code);
            }
            has_repeat = has_repeat | (card.is_dealt & !is_new);
        });
        has_repeat
    }

    #[inline(always)]
    pub fn make_wild(&mut self, wild: &WildCards) {
        for &rank in &wild.whole_ranks {
            for card in &mut self.0 {
                card.is_natural = card.is_natural & !card.has_rank(rank);
            }
        }
        for &code in &wild.other_codes {
            for card in &mut self.0 {
                card.is_natural =
                    card.is_natural & !(card.has_rank(code / 4) & card.has_suit(code));
            }
        }
    }

    /// Makes one more rank wild in each hand, or none for a byte above the ace's.
    #[inline(always)]
    pub fn make_rank_wild(&mut self, byte: [V; 8]) {
        let is_no_rank = byte[4] | byte[5] | byte[6] | byte[7];
        for card in &mut self.0 {
            card.is_natural = card.is_natural & (is_no_rank | differs(&card.code[2..], &byte[..4]));
        }
    }
}

#[inline(always)]
fn differs<V: Vector>(one: &[V], other: &[V]) -> V {
    let mut differs = V::zero();
    for (&one, &other) in one.iter().zip(other) {
        differs = differs | (one ^ other);
    }
    differs
}

/// The planes of one column's bytes, from the lowest bit.
#[inline(always)]
pub fn planes_of<V: Vector>(codes: &[[V; CARDS]; GROUPS], column: usize) -> [V; 8] {
    let mut bytes = [V::zero(); GROUPS];
    for group in 0..GROUPS {
        bytes[group] = codes[group][column];
    }
    transposed_bits(bytes)
}
