//! The circuits for flushes and straights. A set of ranks is a plane for each, from the deuce.

use super::cards::{ACE, Card, RANKS};
use super::circuits::{count, differs, has_five, select};
use super::codes::CARDS;
use crate::kernel::high::full_adder;
use crate::lanes::Vector;
use std::hint::black_box;

pub struct Flushes<V> {
    pub is_flush: V,
    pub wild_count: [V; 3],
    /// The last suit that has a flush, and the first.
    pub suits: [[V; 2]; 2],
}

impl<V: Vector> Flushes<V> {
    #[inline(never)]
    pub fn among(cards: &[Card<V>; CARDS]) -> Self {
        compiled!(V, {
            // Each suit is one pair of values of two bits. Padding has both set.
            let may_be_even = per_card!(index => !cards[index].suit[0] | cards[index].is_wild());
            let may_be_odd = per_card!(index => cards[index].suit[0] | cards[index].is_wild());
            let may_be_early = per_card!(index => !cards[index].suit[1] | cards[index].is_wild());
            let may_be_late = per_card!(index => {
                (cards[index].suit[1] & cards[index].is_natural) | cards[index].is_wild()
            });
            let [clubs, diamonds, hearts, spades] = per_suit!(suit => {
                let lower = if suit.is_multiple_of(2) { &may_be_even } else { &may_be_odd };
                let upper = if suit / 2 == 0 { &may_be_early } else { &may_be_late };
                has_five(per_card!(index => lower[index] & upper[index]))
            });
            let wild_count = count(per_card!(index => cards[index].is_wild()));
            let last = [spades | (diamonds & !hearts), hearts | spades];
            let first = [!clubs & (diamonds | !hearts), !(clubs | diamonds)];
            Self { is_flush: clubs | diamonds | hearts | spades, suits: [last, first], wild_count }
        })
    }

    /// The natural cards of a suit where there is a flush, and elsewhere the `others`.
    #[inline(always)]
    pub fn or(&self, suit: &[V; 2], cards: &[Card<V>; CARDS], others: &[V; CARDS]) -> [V; CARDS] {
        per_card!(index => {
            let is_suited = cards[index].is_natural & !differs(&cards[index].suit, suit);
            select(self.is_flush, is_suited, others[index])
        })
    }
}

/// The ranks of some cards, of which no two have the same.
///
/// It is quicker than decoding each card. First each rank gets the parity of the cards whose rank
/// has all of its bits, and then inclusion and exclusion leave those that have no others.
#[inline(always)]
pub fn ranks_of<V: Vector>(cards: &[Card<V>], is_chosen: &[V]) -> [V; RANKS] {
    let mut ranks = [V::zero(); RANKS];
    // Each part fits in the registers, unless the compiler sees the length and unrolls it.
    unrolled!((first, end) in [(0usize, 8usize), (8usize, RANKS)] {
        for (card, &is_chosen) in black_box(cards).iter().zip(is_chosen) {
            let mut has_bits = [if first == 0 { is_chosen } else { is_chosen & card.rank[3] }; 8];
            for bits in 0..end - first {
                if bits > 0 {
                    let lowest = card.rank[bits.trailing_zeros() as usize];
                    has_bits[bits] = has_bits[bits & (bits - 1)] & lowest;
                }
                ranks[first + bits] = ranks[first + bits] ^ has_bits[bits];
            }
        }
    });
    unrolled!(bit in [1, 2, 4, 8] {
        for rank in 0..RANKS {
            if rank & bit != 0 {
                ranks[rank ^ bit] = ranks[rank ^ bit] ^ ranks[rank];
            }
        }
    });
    ranks
}

/// The top ranks of the straights that up to three wild cards complete.
///
/// Two neighbouring straights share four ranks, which are added to the wild cards once for both.
#[inline(always)]
pub fn straights<V: Vector>(ranks: &[V; RANKS], wilds: [V; 3]) -> [V; RANKS] {
    let mut tops = [V::zero(); RANKS];
    unrolled!(low in [0usize, 2usize, 4usize, 6usize, 8usize] {
        let (partial, carry) = full_adder(ranks[low], ranks[low + 1], ranks[low + 2]);
        let (ones, other_carry) = full_adder(partial, ranks[low + 3], wilds[0]);
        let (twos, fours) = full_adder(carry, other_carry, wilds[1]);
        // For the wheel, the ace is also the rank below the deuce.
        let (below, above) = (ranks[(low + ACE) % RANKS], ranks[low + 4]);
        tops[low + 3] = fours & (ones | twos | below);
        tops[low + 4] = fours & (ones | twos | above);
    });
    tops
}
