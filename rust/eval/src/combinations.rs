//! Counting, listing and numbering the ways to choose some cards.

use crate::card::{CardSet, MAX_CARDS};

/// How many ways there are to choose some of up to 64 cards.
pub fn combinations(from: usize, count: usize) -> u64 {
    static PASCAL: [[u64; 65]; 65] = {
        let (mut ways, mut index) = ([[0; 65]; 65], 0);
        while index < 65 * 65 {
            let (from, count) = (index / 65, index % 65);
            ways[from][count] = match (from, count) {
                (_, 0) => 1,
                (0, _) => 0,
                _ => ways[from - 1][count - 1] + ways[from - 1][count],
            };
            index += 1;
        }
        ways
    };
    PASCAL[from].get(count).copied().unwrap_or(0)
}

/// The next larger number with as many bits set, for a number that is not 0.
#[inline]
pub fn next_combination(bits: u64) -> u64 {
    let carried = bits.wrapping_add(bits & bits.wrapping_neg());
    carried | ((bits ^ carried) >> 2).wrapping_shr(bits.trailing_zeros())
}

/// The numbers below `1 << from` with `count` bits set, counted from the smallest.
pub fn nth_combination(mut number: u64, from: usize, count: usize) -> u64 {
    let (mut bits, mut place) = (0, from);
    for left in (1..=count).rev() {
        place = match left {
            1 => number as usize,
            _ => (0..place).rfind(|&place| combinations(place, left) <= number).unwrap_or(0),
        };
        number -= combinations(place, left);
        bits |= 1 << place;
    }
    bits
}

/// Every hand of up to 16 cards of a deck, in the order of their bits.
pub fn hands_of(deck: CardSet, size: usize) -> impl Iterator<Item = CardSet> {
    let mut lowest = [0; MAX_CARDS + 1];
    for (count, card) in deck.singles().take(size).enumerate() {
        lowest[count + 1] = lowest[count] | card.0;
    }
    let mut bits = lowest[size];
    (0..combinations(deck.len(), size)).map(move |_| {
        let hand = CardSet(bits);
        // As `next_combination`, with the carry running through the cards that the deck lacks.
        let carried = (bits | !deck.0).wrapping_add(bits & bits.wrapping_neg()) & deck.0;
        bits = carried | lowest[size - carried.count_ones() as usize];
        hand
    })
}

/// Gives each hand its place in `hands_of`, for sizes that have fewer than 2³² hands.
pub struct Numbering {
    /// What a card adds, by how many cards of the hand come before it and by its bit.
    terms: Box<[[u32; 64]; MAX_CARDS]>,
}

impl Numbering {
    pub fn new(deck: CardSet) -> Self {
        let mut terms = Box::new([[0; 64]; MAX_CARDS]);
        for (place, card) in deck.singles().enumerate() {
            for (earlier, terms) in terms.iter_mut().enumerate() {
                terms[card.0.trailing_zeros() as usize] = combinations(place, earlier + 1) as u32;
            }
        }
        Self { terms }
    }

    /// What the lowest card of `cards` adds to a hand that has so many `earlier` cards.
    #[inline(always)]
    pub fn term(&self, earlier: usize, cards: CardSet) -> usize {
        self.terms[earlier % MAX_CARDS][cards.0.trailing_zeros() as usize % 64] as usize
    }

    #[inline(always)]
    pub fn number(&self, hand: CardSet) -> usize {
        hand.singles().enumerate().map(|(earlier, card)| self.term(earlier, card)).sum()
    }

    /// The number of a hand without each of its cards in turn.
    #[inline(always)]
    pub fn numbers_with_one_fewer(&self, hand: CardSet) -> impl Iterator<Item = usize> {
        let mut left_out = hand.lowest(1);
        let mut number = self.number(hand - left_out);
        hand.singles().enumerate().map(move |(earlier, card)| {
            if earlier > 0 {
                // The card that was left out takes the place of this one.
                number = number + self.term(earlier - 1, left_out) - self.term(earlier - 1, card);
            }
            left_out = card;
            number
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hands_are_numbered_in_the_order_listed() {
        let deck = (CardSet::STANDARD - CardSet::of_codes(&[0, 7, 51])) | CardSet::SUIT_JOKERS;
        let numbering = Numbering::new(deck);
        for size in 0..=3 {
            let hands: Vec<_> = hands_of(deck, size).collect();
            assert_eq!(hands.len() as u64, combinations(53, size));
            assert!(hands.is_sorted_by(|one, next| one.0 < next.0));
            for (number, &hand) in hands.iter().enumerate() {
                assert_eq!((numbering.number(hand), (hand & deck).len()), (number, size));
                let fewer = hand.singles().map(|card| numbering.number(hand - card));
                assert!(fewer.eq(numbering.numbers_with_one_fewer(hand)));
            }
        }
    }
}
