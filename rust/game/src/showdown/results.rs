//! Many showdowns' results, from a lane for each deal to a row for each.

use super::shares::{POT_UNITS, Share};
use std::ops::Range;
use wildpoker_eval::lanes::{Lanes, MAX_WIDTH, prefetch};

/// An item for each seat of each deal.
pub struct Results<'a> {
    /// For each reported contest.
    pub scores: Vec<&'a mut [u32]>,
    pub shares: &'a mut [f64],
}

pub struct Writer<'a> {
    out: Results<'a>,
    /// Each seat's lanes, made numbers of the right type all at once.
    scores: Vec<[u32; MAX_WIDTH]>,
    fractions: Vec<[f64; MAX_WIDTH]>,
}

impl<'a> Writer<'a> {
    pub fn new(out: Results<'a>, players: usize) -> Self {
        Self {
            out,
            scores: vec![[0; MAX_WIDTH]; players],
            fractions: vec![[0.0; MAX_WIDTH]; players],
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, items: Range<usize>) {
        for scores in &self.out.scores {
            prefetch(scores[items.start..].as_ptr(), items.len() * size_of::<u32>());
        }
        prefetch(self.out.shares[items.start..].as_ptr(), items.len() * size_of::<f64>());
    }

    /// Fills the `items` of as many rows as they are.
    #[inline(always)]
    pub fn write<L: Lanes>(&mut self, shares: &[Share<L>], items: Range<usize>) {
        for (contest, out) in self.out.scores.iter_mut().enumerate() {
            for (scores, share) in self.scores.iter_mut().zip(shares) {
                scores[..L::WIDTH].copy_from_slice(&share.claims[contest].to_array()[..L::WIDTH]);
            }
            interleave(&self.scores, &mut out[items.clone()]);
        }
        for (fractions, share) in self.fractions.iter_mut().zip(shares) {
            let units = share.units.to_array();
            for lane in 0..L::WIDTH {
                fractions[lane] = f64::from(units[lane]) / f64::from(POT_UNITS);
            }
        }
        interleave(&self.fractions, &mut self.out.shares[items]);
    }

    /// Gives NaN shares to the rows that have a bit in `lanes`, counted from the row `start`.
    #[inline(always)]
    pub fn void(&mut self, start: usize, mut lanes: u64, players: usize) {
        while lanes != 0 {
            let row = start + lanes.trailing_zeros() as usize;
            self.out.shares[row * players..][..players].fill(f64::NAN);
            lanes &= lanes - 1;
        }
    }
}

fn interleave<T: Copy>(columns: &[[T; MAX_WIDTH]], rows: &mut [T]) {
    #[inline(always)]
    fn at_width<T: Copy>(columns: &[[T; MAX_WIDTH]], rows: &mut [T], width: usize) {
        for (lane, row) in (0..MAX_WIDTH).zip(rows.chunks_exact_mut(width)) {
            for (cell, column) in row.iter_mut().zip(&columns[..width]) {
                *cell = column[lane];
            }
        }
    }
    // With the width a constant, a row takes no loop.
    match columns.len() {
        2 => at_width(columns, rows, 2),
        3 => at_width(columns, rows, 3),
        4 => at_width(columns, rows, 4),
        5 => at_width(columns, rows, 5),
        6 => at_width(columns, rows, 6),
        width => at_width(columns, rows, width),
    }
}
