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
    is_dealt: V,
    /// Whether no later card has its rank.
    pub is_last_of_rank: V,
}

/// In the order of their codes, so that equal ranks are side by side and padding is last.
pub struct Cards<V> {
    pub each: [Card<V>; CARDS],
    /// The cards after so many are all padding.
    pub width: usize,
}

/// A set of wild cards in the fewest terms, as planes.
pub struct WildCards<V> {
    ranks: Vec<[V; 4]>,
    /// The suit and the rank of each other card.
    others: Vec<([V; 2], [V; 4])>,
}

impl<V: Vector> Card<V> {
    #[inline(always)]
    pub fn is_wild(&self) -> V {
        self.is_dealt ^ self.is_natural
    }
}

impl<V: Vector> WildCards<V> {
    #[inline(always)]
    pub fn new(wild: CardSet, has_rank_by_row: bool) -> Self {
        let mut ranks = vec![[V::zero(); 4]; has_rank_by_row.into()];
        let mut others = Vec::new();
        for code in (wild & CardSet::STANDARD).codes() {
            let mut planes = [V::zero(); 6];
            for (place, plane) in planes.iter_mut().enumerate() {
                *plane = V::splat(u16::from(code >> place & 1) * u16::MAX);
            }
            let [odd, late, rank @ ..] = planes;
            if !(0..4).all(|suit| wild.has(code / 4 * 4 + suit)) {
                others.push(([odd, late], rank));
            } else if code % 4 == 0 {
                ranks.push(rank);
            }
        }
        Self { ranks, others }
    }

    /// Sets each row's own wild rank. A byte above the ace's becomes one that no natural card has.
    #[inline(always)]
    pub fn set_rank_by_row(&mut self, [b0, b1, b2, b3, b4, b5, b6, b7]: [V; 8]) {
        let is_none = b4 | b5 | b6 | b7;
        self.ranks[0] = [b0 | is_none, b1, b2 | is_none, b3 | is_none];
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
            is_dealt: no,
            is_last_of_rank: !no,
        };
        Self { each: [card; CARDS], width }
    }

    /// Reads sorted codes, unless a row has no card, a repeat, a bad code or a joker that is not
    /// plain. Only the jokers are then wild.
    #[inline(never)]
    pub fn read(&mut self, codes: &Codes<V>) -> bool {
        compiled!(V, {
            const { assert!(FIRST_JOKER == 0b110100) };
            let (width, mut is_good) = (self.width.clamp(1, CARDS), !V::zero());
            for column in 0..width {
                let [b0, b1, b2, b3, b4, b5, _, _] = codes.planes(column);
                let (suit, rank) = ([b0, b1], [b2, b3, b4, b5]);
                // The low bits of padding are those of the last joker.
                let (is_padding, lacks_rank) = (b5 & b4 & b3 & b2, b5 & b4 & (b3 | b2));
                let card = &mut self.each[column];
                (card.suit, card.rank) = (suit, rank);
                (card.is_natural, card.is_dealt) = (!lacks_rank, !is_padding);
                let Some(earlier) = self.each.get_mut(column.wrapping_sub(1)) else {
                    is_good = !is_padding;
                    continue;
                };
                earlier.is_last_of_rank = differs(&earlier.rank, &rank);
                let is_new = earlier.is_last_of_rank | differs(&earlier.suit, &suit);
                is_good = is_good & (is_new | is_padding);
            }
            codes.are_usual(width) && !(!is_good).has_any(u16::MAX)
        })
    }

    #[inline(always)]
    pub fn make_wild(&mut self, wild: &WildCards<V>) {
        for rank in &wild.ranks {
            self.make_one_wild(rank, &[]);
        }
        for (suit, rank) in &wild.others {
            self.make_one_wild(rank, suit);
        }
    }

    /// `suit` has no planes for a whole rank.
    #[inline(never)]
    fn make_one_wild<const N: usize>(&mut self, rank: &[V; 4], suit: &[V; N]) {
        compiled!(V, {
            let (rank, suit) = (*rank, *suit);
            for card in &mut self.each {
                let stays = differs(&card.rank, &rank) | differs(&card.suit, &suit);
                card.is_natural = card.is_natural & stays;
            }
        })
    }
}
