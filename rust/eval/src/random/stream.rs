//! Random numbers for one row of a seed, where a row needs more than a shuffle.

use super::deck::{GOLDEN_GAMMA, mix, take_below};

/// They take at most 24 of its 64 bits, which leaves a bias below one in 2⁴⁰.
const PLACES_PER_WORD: usize = 4;

/// SplitMix64, from a start of the row's own.
pub struct Stream(u64);

impl Stream {
    #[inline(always)]
    pub fn new(seed: u64, row: u64) -> Self {
        // The complement keeps it apart from the seed's `Deck`.
        Self(mix((!mix(seed)).wrapping_add(row.wrapping_mul(GOLDEN_GAMMA))))
    }

    #[inline(always)]
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    #[inline(always)]
    pub fn below(&mut self, count: usize) -> usize {
        take_below(&mut self.word(), count)
    }

    /// As `below` and `fraction`, from one word.
    #[inline(always)]
    pub fn below_and_fraction(&mut self, count: usize) -> (usize, f64) {
        let mut word = self.word();
        (take_below(&mut word, count), as_fraction(word))
    }

    /// Gives `take` so many places among `left` cards, which are one fewer each time.
    #[inline(always)]
    pub fn places(&mut self, left: usize, count: usize, mut take: impl FnMut(usize)) {
        let mut word = 0;
        for drawn in 0..count {
            if drawn.is_multiple_of(PLACES_PER_WORD) {
                word = self.word();
            }
            take(take_below(&mut word, left - drawn));
        }
    }

    /// From 0 up to, but not, 1.
    #[inline(always)]
    pub fn fraction(&mut self) -> f64 {
        as_fraction(self.word())
    }

    /// An index by its weight, given the running totals of the weights.
    #[inline(always)]
    pub fn by_weight(&mut self, totals: &[f64]) -> usize {
        let Some((whole, earlier)) = totals.split_last() else { return 0 };
        let point = self.fraction() * whole;
        earlier.partition_point(|&total| total <= point)
    }
}

#[inline(always)]
fn as_fraction(word: u64) -> f64 {
    (word >> 11) as f64 / (1u64 << 53) as f64
}
