//! How many of the draws to a hold end in each of a few outcomes, such as the lines of a pay table.

use super::solver::{Solver, Subsets};

pub const MAX_OUTCOMES: usize = 65;

/// A number of hands for each outcome, and then zeros.
pub type Counts = [i32; MAX_OUTCOMES];

pub struct Outcomes {
    width: usize,
    pub of_classes: Vec<u8>,
    /// For each class of subsets, how many hands that have one of them have each outcome.
    of_subsets: Vec<i32>,
}

/// A hand before the draw, and the outcome that it has if it stands pat.
pub struct Dealt {
    pub subsets: Subsets,
    pub outcome: usize,
}

impl Outcomes {
    /// From the outcome of each class of hands, which is below `width`.
    pub fn new(solver: &Solver, of_classes: Vec<u8>, width: usize) -> Self {
        let of_subsets = solver.sum_for_subsets(width, |class| (of_classes[class].into(), 1));
        Self { width, of_classes, of_subsets }
    }

    pub fn bytes(&self) -> usize {
        self.of_classes.len() + size_of_val(&self.of_subsets[..])
    }

    /// The sums that `Solver::totals` takes, if each outcome has a value.
    pub fn value_of_subsets(&self, values: &[f64]) -> Vec<f64> {
        self.of_subsets.chunks(self.width).map(|counts| total_value(counts, values)).collect()
    }

    /// The draws are the hands that have the hold, less those that have a thrown card.
    #[inline]
    pub fn of_draws(&self, solver: &Solver, dealt: &Dealt, hold: usize) -> Counts {
        let sign = |cards: usize| if cards.count_ones().is_multiple_of(2) { 1 } else { -1 };
        let (mut counts, thrown) = ([0; MAX_OUTCOMES], solver.pat() ^ hold);
        counts[dealt.outcome] = sign(thrown);
        let mut more = thrown;
        while more != 0 {
            more = (more - 1) & thrown;
            let row = &self.of_subsets[dealt.subsets[hold | more] as usize * self.width..];
            for (count, hands) in counts.iter_mut().zip(&row[..self.width]) {
                *count += sign(more) * hands;
            }
        }
        counts
    }
}

#[inline]
pub fn total_value(counts: &[i32], values: &[f64]) -> f64 {
    counts.iter().zip(values).map(|(&count, value)| f64::from(count) * value).sum()
}
