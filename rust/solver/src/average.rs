//! The average strategy, as it is added up.
//!
//! Each addition is rounded, so after tens of thousands the sums are off by millionths. For a target
//! that small, the recent iterations are added up by themselves, and then added to the others.

use crate::cfr::Discount;
use crate::game::Game;
use crate::simd::Block;
use crate::solution::new_tables;
use wildpoker_eval::Result;

const LEAST_TARGET_WITH_ONE_TABLE: f64 = 1e-5;
const MOST_RECENT: u32 = 256;

pub struct Average {
    pub recent: Vec<Block>,
    earlier: Option<Vec<Block>>,
    /// How many iterations are `recent`, and the product of their discounts.
    iterations: u32,
    discount: f64,
}

impl Average {
    /// How many tables it takes.
    pub fn tables(target: f64) -> usize {
        if target < LEAST_TARGET_WITH_ONE_TABLE { 2 } else { 1 }
    }

    pub fn new(game: &Game, target: f64) -> Result<Self> {
        let earlier = (Self::tables(target) > 1).then(|| new_tables(game)).transpose()?;
        Ok(Self { recent: new_tables(game)?, earlier, iterations: 0, discount: 1.0 })
    }

    /// Notes an iteration that has been added to the `recent` ones.
    pub fn note(&mut self, discount: Discount) {
        self.iterations += 1;
        self.discount *= f64::from(discount.average);
        if self.iterations == MOST_RECENT {
            self.gather();
        }
    }

    /// Brings the `whole` up to date.
    pub fn gather(&mut self) {
        for (earlier, recent) in self.earlier.iter_mut().flatten().zip(&mut self.recent) {
            for (sum, more) in earlier.0.iter_mut().zip(recent.0) {
                *sum = (f64::from(*sum) * self.discount + f64::from(more)) as f32;
            }
            *recent = Block::ZERO;
        }
        (self.iterations, self.discount) = (0, 1.0);
    }

    pub fn whole(&self) -> &[Block] {
        self.earlier.as_ref().unwrap_or(&self.recent)
    }

    pub fn into_whole(self) -> Vec<Block> {
        self.earlier.unwrap_or(self.recent)
    }
}
