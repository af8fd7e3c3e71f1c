//! How many of the draws to a hold end in each of a few outcomes, such as the lines of a pay table.
//!
//! The hands that have each outcome are counted for every smaller set of cards. A hold's counts
//! follow by inclusion and exclusion, as in `solver`.

use super::solver::{ByHold, DrawSolver, HOLDS};

pub const MAX_OUTCOMES: usize = 65;
/// How many hands are solved at once.
pub const BATCH: usize = 8;

/// A number of hands for each outcome, and then zeros.
pub type OutcomeCounts = [i32; MAX_OUTCOMES];

pub struct OutcomeTable {
    width: usize,
    pub of_classes: Vec<u8>,
    /// For each class of subsets and each outcome, how many hands contain one such subset.
    of_subsets: Vec<i32>,
}

/// One hand of a batch, before the draw.
pub struct HandInBatch<'a> {
    pub subset_indexes: &'a ByHold<u32, BATCH>,
    pub place: usize,
    /// Its outcome if it stands pat.
    pub outcome: usize,
}

/// The draws to many holds, summed as a signed weight for each subset and for each outcome of a
/// hand as dealt. Adding a hold here is quicker than counting its draws.
pub struct DrawSums {
    of_subsets: Vec<i64>,
    as_dealt: [i64; MAX_OUTCOMES],
}

impl HandInBatch<'_> {
    #[inline(always)]
    fn index_of(&self, hold: usize) -> usize {
        self.subset_indexes[hold % HOLDS][self.place % BATCH] as usize
    }
}

impl DrawSums {
    pub fn new(solver: &DrawSolver) -> Self {
        Self { of_subsets: vec![0; solver.class_of_subset.len()], as_dealt: [0; _] }
    }

    #[inline(always)]
    pub fn add(&mut self, solver: &DrawSolver, dealt: &HandInBatch, hold: usize, weight: i64) {
        let (sign_of_pat, subsets) = solver.terms_of(hold);
        self.as_dealt[dealt.outcome] += i64::from(sign_of_pat) * weight;
        for (subset, sign) in subsets {
            self.of_subsets[dealt.index_of(subset)] += i64::from(sign) * weight;
        }
    }
}

impl OutcomeTable {
    /// From the outcome of each class of hands, which is below `width`.
    pub fn new(solver: &DrawSolver, of_classes: Vec<u8>, width: usize) -> Self {
        let of_subsets = solver.sum_for_subsets(width, |class| (of_classes[class].into(), 1));
        Self { width, of_classes, of_subsets }
    }

    pub fn bytes(&self) -> usize {
        self.of_classes.len() + size_of_val(&self.of_subsets[..])
    }

    /// For each subset, the total value of the hands that contain it, given each outcome's value.
    pub fn value_of_subsets(&self, solver: &DrawSolver, values: &[f64]) -> Vec<f64> {
        let rows = self.of_subsets.chunks_exact(self.width);
        let of_classes: Vec<f64> = rows.map(|counts| total_value(counts, values)).collect();
        solver.class_of_subset.iter().map(|&class| of_classes[class as usize]).collect()
    }

    /// How many of the draws to a hold have each outcome.
    #[inline(always)]
    pub fn of_hold(&self, solver: &DrawSolver, dealt: &HandInBatch, hold: usize) -> OutcomeCounts {
        let (mut counts, (sign_of_pat, subsets)) = ([0; MAX_OUTCOMES], solver.terms_of(hold));
        counts[dealt.outcome] = sign_of_pat;
        for (subset, sign) in subsets {
            let class = solver.class_of_subset[dealt.index_of(subset)] as usize;
            let row = &self.of_subsets[class * self.width..][..self.width];
            counts.iter_mut().zip(row).for_each(|(count, hands)| *count += sign * hands);
        }
        counts
    }

    /// The total weight of the draws that have each outcome.
    pub fn of_draws(&self, solver: &DrawSolver, sums: &[DrawSums]) -> Vec<i64> {
        let mut of_classes = vec![0; self.of_subsets.len() / self.width];
        let mut totals = vec![0; self.width];
        for draws in sums {
            for (&class, weight) in solver.class_of_subset.iter().zip(&draws.of_subsets) {
                of_classes[class as usize] += weight;
            }
            totals.iter_mut().zip(draws.as_dealt).for_each(|(total, weight)| *total += weight);
        }
        for (row, weight) in self.of_subsets.chunks_exact(self.width).zip(of_classes) {
            let weighted = row.iter().map(|&hands| weight * i64::from(hands));
            totals.iter_mut().zip(weighted).for_each(|(total, more)| *total += more);
        }
        totals
    }
}

#[inline]
pub fn total_value(counts: &[i32], values: &[f64]) -> f64 {
    counts.iter().zip(values).map(|(&count, value)| f64::from(count) * value).sum()
}
