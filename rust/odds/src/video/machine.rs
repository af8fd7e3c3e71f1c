//! A pay table that is ready to play, and the exact order of a hand's holds.
//!
//! A machine counts, for each smaller set of cards, the hands that each line pays. Those counts
//! hold for any pays that leave the lines in the same order, and the classes of hands hold for any
//! order, so machines share both. Python keeps the machines used last, up to 32 MB, or one machine
//! if it is larger.

use super::pay_table::{PayTable, SIZE};
use crate::draws::outcomes::{HandInBatch, OutcomeCounts, OutcomeTable, total_value};
use crate::draws::solver::{DrawSolver, HOLDS};
use num_bigint::BigInt;
use std::cmp::Ordering;
use std::sync::Arc;
use wildpoker_eval::{CardSet, Result};

/// A pay table with the sums that give the worth of any hold.
pub struct Machine {
    pub(super) table: PayTable,
    pub(super) solver: Arc<DrawSolver>,
    pub(super) outcomes: Arc<OutcomeTable>,
    pub(super) pay_of_subsets: Vec<f64>,
    /// For each hold, the chance of any one draw, as a numerator over a common denominator.
    pub(super) weights: [i64; HOLDS],
}

/// A hold, with the outcomes of its draws.
pub(super) struct CountedHold {
    pub hold: usize,
    pub counts: OutcomeCounts,
}

impl Machine {
    /// It shares with `earlier` machines whatever is the same in them.
    pub fn new(table: PayTable, earlier: &[&Self]) -> Self {
        let (deck, symmetry) = (table.line_order.deck, table.symmetry());
        let mut solvers = earlier.iter().map(|it| &it.solver);
        let solver = solvers.find(|it| it.deck == deck && it.symmetry == symmetry).cloned();
        let solver = solver.unwrap_or_else(|| Arc::new(DrawSolver::new(deck, SIZE, symmetry)));
        let alike = earlier.iter().find(|it| it.has_the_counts_of(&table));
        let outcomes = alike.map(|it| Arc::clone(&it.outcomes)).unwrap_or_else(|| {
            let of_classes = solver.classes.iter().map(|class| table.outcome(class.hand) as u8);
            Arc::new(OutcomeTable::new(&solver, of_classes.collect(), table.pays.len()))
        });
        let common = solver.common_draws(0..HOLDS);
        Self {
            pay_of_subsets: outcomes.value_of_subsets(&solver, &table.pays),
            weights: std::array::from_fn(|hold| (common / solver.draws_to(hold)) as i64),
            table,
            solver,
            outcomes,
        }
    }

    /// Whether a table pays every hand by the same line as this one's does.
    pub fn has_the_counts_of(&self, table: &PayTable) -> bool {
        self.table.line_order == table.line_order
    }

    pub fn bytes(&self) -> usize {
        self.solver.bytes() + self.outcomes.bytes() + size_of_val(&self.pay_of_subsets[..])
    }

    /// Every hold of a hand from the best: the cards kept, and how many draws have each outcome.
    pub fn holds(&self, codes: &[u8]) -> Result<Vec<(CardSet, Vec<i32>)>> {
        let hand = self.table.checked(codes)?;
        let subset_indexes = &self.solver.subset_indexes([hand; _]);
        let dealt = HandInBatch { subset_indexes, place: 0, outcome: self.table.outcome(hand) };
        let mut holds: Vec<CountedHold> = (0..HOLDS).map(|hold| self.play(&dealt, hold)).collect();
        holds.sort_by(|one, other| self.compare(other, one));
        let width = self.table.pays.len();
        let listed =
            |it: &CountedHold| (hand.chosen_by(it.hold as u32), it.counts[..width].to_vec());
        Ok(holds.iter().map(listed).collect())
    }

    #[inline(always)]
    pub(super) fn play(&self, dealt: &HandInBatch, hold: usize) -> CountedHold {
        CountedHold { hold, counts: self.outcomes.of_hold(&self.solver, dealt, hold) }
    }

    #[inline(always)]
    pub(super) fn mean(&self, played: &CountedHold) -> f64 {
        total_value(&played.counts, &self.table.pays) / self.solver.draws_to(played.hold) as f64
    }

    /// The best of the holds that have a bit in `close`.
    #[inline(never)]
    pub(super) fn best_exactly(&self, dealt: &HandInBatch, close: u64) -> usize {
        // No draw can beat the highest pay, though in some tables most holds tie it.
        if self.table.pays_most(dealt.outcome) {
            return self.solver.pat();
        }
        let holds = (0..HOLDS).filter(|hold| close >> hold & 1 == 1);
        let played = holds.map(|hold| self.play(dealt, hold));
        played.max_by(|one, other| self.compare(one, other)).map_or(0, |best| best.hold)
    }

    /// The better hold has the higher mean, and then the lower variance. Remaining ties, which do
    /// not change the return, go to fewer cards thrown and then to more chance of the earlier
    /// lines.
    fn compare(&self, one: &CountedHold, other: &CountedHold) -> Ordering {
        let squares = || self.compare_means(other, one, |pay| pay * pay);
        let mut by_line = (0..self.table.pays.len()).map(|line| self.more_likely(one, other, line));
        let by_lines = || by_line.find(|&more| more != 0).unwrap_or(0).cmp(&0);
        self.compare_means(one, other, BigInt::clone)
            .then_with(squares)
            .then(one.hold.count_ones().cmp(&other.hold.count_ones()))
            .then_with(by_lines)
            .then(other.hold.cmp(&one.hold))
    }

    /// Which hold has the higher mean of some function of the pay, exactly.
    pub(super) fn compare_means(
        &self,
        one: &CountedHold,
        other: &CountedHold,
        of_pay: impl Fn(&BigInt) -> BigInt,
    ) -> Ordering {
        let term = |(pay, outcomes): &(BigInt, Vec<usize>)| {
            let more: i64 = outcomes.iter().map(|&it| self.more_likely(one, other, it)).sum();
            (more != 0).then(|| of_pay(pay) * more)
        };
        self.table.levels.iter().filter_map(term).sum::<BigInt>().cmp(&BigInt::ZERO)
    }

    /// How much more likely an outcome is with one hold than with the other.
    fn more_likely(&self, one: &CountedHold, other: &CountedHold, outcome: usize) -> i64 {
        let chance = |it: &CountedHold| i64::from(it.counts[outcome]) * self.weights[it.hold];
        chance(one) - chance(other)
    }
}
