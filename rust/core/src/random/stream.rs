//! Random numbers for one row of a seed, where a row needs more than a shuffle.

use super::{GOLDEN_GAMMA, mix};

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
        ((u128::from(self.word()) * count as u128) >> 64) as usize
    }

    /// From 0 up to, but not, 1.
    #[inline(always)]
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// An index by its weight, given the running totals of the weights.
    #[inline(always)]
    pub fn by_weight(&mut self, totals: &[f64]) -> usize {
        let Some((whole, earlier)) = totals.split_last() else { return 0 };
        let point = self.fraction() * whole;
        earlier.partition_point(|&total| total <= point)
    }
}
