//! Seven cards in planes: checked, and told wild or natural.

use super::circuits::differs;
use super::codes::{CARDS, Codes};
use crate::card::{CardSet, FIRST_JOKER};
use crate::lanes::Vector;

pub const RANKS: usize = 13;
pub const ACE: usize = 12;

/// One card of each hand.
#[derive(Clone, Copy)]
pub struct Card<V> {
    pub suit: [V; 2],
    pub rank: [V; 4],
    /// Padding is neither natural nor wild.
    pub is_natural: V,
    pub is_wild: V,
    /// Whether no later card has its rank.
    pub is_last_of_rank: V,
}

/// In the order of their codes, so that equal ranks are side by side and padding is last.
pub struct Cards<V> {
    pub each: [Card<V>; CARDS],
    /// The cards after so many are all padding.
    pub width: usize,
}

/// A set of wild cards in the fewest terms, as the planes of each code.
pub struct WildCards<V> {
    whole_ranks: Vec<[V; 6]>,
    others: Vec<[V; 6]>,
}

impl<V: Vector> WildCards<V> {
    #[inline(always)]
    pub fn new(wild: CardSet) -> Self {
        let (mut whole_ranks, mut others) = (Vec::new(), Vec::new());
        for code in (wild & CardSet::STANDARD).codes() {
            let mut planes = [V::zero(); 6];
            for (place, plane) in planes.iter_mut().enumerate() {
                *plane = V::splat(u16::from(code >> place & 1) * u16::MAX);
            }
            if !(0..4).all(|suit| wild.has(code / 4 * 4 + suit)) {
                others.push(planes);
            } else if code % 4 == 0 {
                whole_ranks.push(planes);
            }
        }
        Self { whole_ranks, others }
    }
}

impl<V: Vector> Cards<V> {
    #[inline(always)]
    pub fn new(width: usize) -> Self {
        let no = V::zero();
        let card = Card {
            suit: [!no; 2],
            rank: [!no; 4],
            is_natural: no,
            is_wild: no,
            is_last_of_rank: !no,
        };
        Self { each: [card; CARDS], width }
    }

    /// Reads sorted codes, unless a row has no card, a repeat, a bad code or a joker that is not
    /// plain.
    #[inline(never)]
    pub fn read(&mut self, codes: &Codes<V>) -> bool {
        compiled!(V, {
            let width = self.width.clamp(1, CARDS);
            for (column, card) in self.each[..width].iter_mut().enumerate() {
                let [b0, b1, b2, b3, b4, b5, _, _] = codes.planes(column);
                (card.suit, card.rank) = ([b0, b1], [b2, b3, b4, b5]);
            }
            let mut is_bad = self.each[0].is_padding();
            for index in 1..CARDS {
                let [earlier, card] = [&self.each[index - 1], &self.each[index]];
                let is_last = differs(&earlier.rank, &card.rank);
                let is_new = is_last | differs(&earlier.suit, &card.suit) | card.is_padding();
                (self.each[index - 1].is_last_of_rank, is_bad) = (is_last, is_bad | !is_new);
            }
            codes.are_usual(width) && !is_bad.has_any(u16::MAX)
        })
    }

    #[inline(never)]
    pub fn make_wild(&mut self, wild: &WildCards<V>, own_ranks: Option<&Codes<V>>) {
        compiled!(V, {
            let mut is_natural = per_card!(index => !self.each[index].has_no_rank());
            for code in &wild.whole_ranks {
                for (is_natural, card) in is_natural.iter_mut().zip(&self.each) {
                    *is_natural = *is_natural & differs(&card.rank, &code[2..]);
                }
            }
            for code in &wild.others {
                for (is_natural, card) in is_natural.iter_mut().zip(&self.each) {
                    let is_other =
                        differs(&card.rank, &code[2..]) | differs(&card.suit, &code[..2]);
                    *is_natural = *is_natural & is_other;
                }
            }
            if let Some(ranks) = own_ranks {
                let byte = ranks.planes(0);
                let is_no_rank = byte[4] | byte[5] | byte[6] | byte[7];
                for (is_natural, card) in is_natural.iter_mut().zip(&self.each) {
                    *is_natural = *is_natural & (is_no_rank | differs(&card.rank, &byte[..4]));
                }
            }
            for (card, is_natural) in self.each.iter_mut().zip(is_natural) {
                (card.is_natural, card.is_wild) = (is_natural, !(is_natural | card.is_padding()));
            }
        })
    }
}

impl<V: Vector> Card<V> {
    /// The low bits of padding are those of the last joker.
    #[inline(always)]
    fn is_padding(&self) -> V {
        self.rank[3] & self.rank[2] & self.rank[1] & self.rank[0]
    }

    #[inline(always)]
    fn has_no_rank(&self) -> V {
        const { assert!(FIRST_JOKER == 0b110100) };
        self.rank[3] & self.rank[2] & (self.rank[1] | self.rank[0])
    }
}
