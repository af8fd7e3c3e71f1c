//! The shuffles of a deck in lanes, a row in each, with the cards that `Shuffle` would draw.

use super::deck::{DRAWS_PER_WORD, Deck, GOLDEN_GAMMA, WORDS_PER_ROW, mix};
use crate::lanes::{Lanes, MAX_WIDTH};

/// How many blocks of lanes are shuffled together. Each step of one waits for the step before it,
/// and the others fill that time.
pub const BLOCKS: usize = 4;
const STATE_PER_ROW: u64 = WORDS_PER_ROW.wrapping_mul(GOLDEN_GAMMA);

pub struct Shuffles<L> {
    deck: Deck,
    /// Whether each card's code is its place in the deck.
    has_no_gap: bool,
    draws: Vec<Draw<L>>,
}

#[derive(Clone, Copy)]
struct Draw<L> {
    /// Its place among the cards left.
    places: [L; BLOCKS],
    /// The last place, whose card then moves there.
    last: L,
    cards: [L; BLOCKS],
}

impl<L: Lanes> Shuffles<L> {
    #[inline(always)]
    pub fn new(deck: Deck, count: usize) -> Self {
        let (mut draws, none) = (Vec::new(), [L::zero(); BLOCKS]);
        for drawn in 1..=count {
            draws.push(Draw {
                places: none,
                last: L::splat((deck.size - drawn) as u16),
                cards: none,
            });
        }
        let has_no_gap = deck.cards[..deck.size].iter().copied().eq(0..deck.size as u8);
        Self { deck, has_no_gap, draws }
    }

    /// Each draw's cards in one of the blocks.
    #[inline(always)]
    pub fn cards(&self, block: usize) -> impl Iterator<Item = &L> {
        self.draws.iter().map(move |draw| &draw.cards[block])
    }

    /// One draw's cards in each of the blocks, if there is such a draw.
    #[inline(always)]
    pub fn draw(&self, index: usize) -> Option<&[L; BLOCKS]> {
        self.draws.get(index).map(|draw| &draw.cards)
    }

    /// Shuffles the rows from `first`, block after block.
    pub fn shuffle(&mut self, first: u64) {
        compiled!(L, {
            for (word, draws) in self.draws.chunks_mut(DRAWS_PER_WORD).enumerate() {
                find_places(&self.deck, first, word * DRAWS_PER_WORD, draws);
            }
            for draw in 0..self.draws.len() {
                // A card is followed back through the earlier swaps, to its place in the deck.
                let mut places = self.draws[draw].places;
                for earlier in self.draws[..draw].iter().rev() {
                    for (place, &taken) in places.iter_mut().zip(&earlier.places) {
                        *place = L::select(place.eq(taken), earlier.last, *place);
                    }
                }
                if !self.has_no_gap {
                    for place in &mut places {
                        *place = card_at(&self.deck, *place);
                    }
                }
                self.draws[draw].cards = places;
            }
        })
    }
}

/// As `take_below`, for the draws of one word, which come after `drawn` others.
#[inline(always)]
fn find_places<L: Lanes>(deck: &Deck, first: u64, drawn: usize, draws: &mut [Draw<L>]) {
    let left = deck.size - drawn;
    let mut outcomes = 1;
    for more in 0..DRAWS_PER_WORD {
        outcomes *= if more < draws.len() { (left - more) as u32 } else { 1 };
    }
    let (mut lows, mut highs) = ([L::zero(); BLOCKS], [L::zero(); BLOCKS]);
    for block in 0..BLOCKS {
        let state = deck.state(first.wrapping_add((block * L::WIDTH) as u64), drawn);
        [lows[block], highs[block]] = half_words(state, outcomes);
    }
    for (draw, more) in draws.iter_mut().zip(0..) {
        let left = left as u16 - more;
        for block in 0..BLOCKS {
            // Long multiplication, in digits of 16 bits.
            let (low, high) = (lows[block], highs[block]);
            let carried = low.mul_high(left);
            let middle = high.wrapping_mul(left).wrapping_add(carried);
            let overflows = carried.saturating_sub(middle).is_above(0);
            draw.places[block] = high.mul_high(left).plus_one_if(overflows);
            (lows[block], highs[block]) = (low.wrapping_mul(left), middle);
        }
    }
}

/// The two digits of each lane's `shortened` word, from the `state` of the first.
#[inline(always)]
fn half_words<L: Lanes>(state: u64, outcomes: u32) -> [L; 2] {
    const EVEN_DIGITS: u64 = 0xffff_0000_ffff;
    // Four lanes are packed as one number, since the compiler would narrow them with slow shuffles.
    let (mut lows, mut highs) = ([[0; 8]; MAX_WIDTH / 4], [[0; 8]; MAX_WIDTH / 4]);
    for four in 0..L::WIDTH.div_ceil(4) {
        let mut words = [0; 4];
        for (lane, word) in (4 * four as u64..).zip(&mut words[..L::WIDTH.min(4)]) {
            *word = shortened(mix(state.wrapping_add(lane.wrapping_mul(STATE_PER_ROW))), outcomes);
        }
        let (even, odd) = (words[0] >> 32 | words[2], words[1] >> 32 | words[3]);
        lows[four] = (even & EVEN_DIGITS | odd << 16 & !EVEN_DIGITS).to_le_bytes();
        highs[four] = (even >> 16 & EVEN_DIGITS | odd & !EVEN_DIGITS).to_le_bytes();
    }
    let lanes =
        |bytes: &[u8]| std::array::from_fn(|lane| u16::from_le_bytes(bytes.as_chunks().0[lane]));
    [L::load(&lanes(lows.as_flattened())), L::load(&lanes(highs.as_flattened()))]
}

/// A word with only an upper half that gives the same draws, where they have so many `outcomes`.
///
/// As fractions of one, the two must fall in the same of that many equal parts. A part is wider
/// than a step of the half, so the upper half does, or else the number after it.
#[inline(always)]
fn shortened(word: u64, outcomes: u32) -> u64 {
    const LOWER: u64 = u32::MAX as u64;
    let (high, low, outcomes) = (word >> 32, word & LOWER, u64::from(outcomes));
    let within_part = ((high * outcomes) & LOWER) + ((low * outcomes) >> 32);
    (word & !LOWER).wrapping_add(within_part & !LOWER)
}

#[inline(always)]
fn card_at<L: Lanes>(deck: &Deck, place: L) -> L {
    // A table has 16 cards, and the lane's upper byte is kept from being looked up.
    let (index, tables) = (place.masked(15) | L::splat(0x8000), deck.cards.as_chunks().0);
    let mut card = index.look_up(tables[0]);
    for (number, &table) in (1..).zip(&tables[1..]) {
        card = L::select(place.is_above(16 * number - 1), index.look_up(table), card);
    }
    card
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::CardSet;
    use crate::lanes::InstructionSet;
    use crate::search::{Ranker, Task};

    struct Compare(Deck, usize);

    impl Task for Compare {
        type Output = ();

        fn run<L: Ranker>(self) {
            let Self(deck, draws) = self;
            let mut shuffles = compiled!(L, Shuffles::<L>::new(deck, draws));
            for first in (0..20).map(|turn| (u64::MAX - 50).wrapping_add(turn * 1001)) {
                shuffles.shuffle(first);
                for row in 0..BLOCKS * L::WIDTH {
                    let mut alone = deck.shuffled(first.wrapping_add(row as u64));
                    for cards in shuffles.cards(row / L::WIDTH) {
                        assert_eq!(cards.to_array()[row % L::WIDTH], u16::from(alone.draw()));
                    }
                }
            }
        }
    }

    #[test]
    fn every_lane_has_the_cards_of_its_row() {
        let with_gaps = CardSet::STANDARD - CardSet::of_codes(&[0, 17, 18, 51]);
        for cards in [CardSet::STANDARD, with_gaps | CardSet::SUIT_JOKERS, CardSet(u64::MAX)] {
            for draws in [1, 5, 7, 23, cards.len()] {
                for instructions in InstructionSet::available() {
                    Compare(Deck::new(cards, draws as u64), draws).run_on(instructions);
                }
            }
        }
    }
}
