//! The best hold of a hand under a pay table.
//!
//! The solver gives each hold's mean pay in floats. Holds that are too close for floats to tell
//! apart are compared exactly, from their counts of draws, so a pay may be any fraction.

use super::SIZE;
use super::table::PayTable;
use crate::card::CardSet;
use crate::draw::outcomes::{Counts, Dealt, Outcomes, total_value};
use crate::draw::solver::{HOLDS, Solver};
use crate::error::Result;
use crate::workers::{Workers, piece_rows};
use num_bigint::BigInt;
use std::cmp::Ordering;
use std::sync::Arc;

/// A mean within this share of the best may be the best. No sum that goes into a hand's means is
/// over twice the best mean for each draw, so rounding moves them a thousand times less.
const CLOSE: f64 = 1e-10;
/// About how many plain hands' work it is to play a hand.
pub(super) const COST: usize = 32;

/// A pay table with the sums that give the worth of any hold.
pub struct Machine {
    pub(super) table: PayTable,
    pub(super) solver: Arc<Solver>,
    pub(super) outcomes: Arc<Outcomes>,
    pay_of_subsets: Vec<f64>,
    /// For each hold, the chance of one draw; and that as a whole number, in one unit for all.
    chances: [f64; HOLDS],
    pub(super) weights: [i64; HOLDS],
}

/// A hold, with the outcomes of its draws.
pub(super) struct Played {
    pub hold: usize,
    pub counts: Counts,
}

impl Machine {
    /// It shares with `earlier` machines whatever is the same in them.
    pub fn new(table: PayTable, earlier: &[&Self]) -> Self {
        let (deck, symmetry) = (table.payment.deck, table.symmetry());
        let mut solvers = earlier.iter().map(|it| &it.solver);
        let solver = solvers.find(|it| it.deck == deck && it.symmetry == symmetry).cloned();
        let solver = solver.unwrap_or_else(|| Arc::new(Solver::new(deck, SIZE, symmetry)));
        let alike = earlier.iter().find(|it| it.table.payment == table.payment);
        let outcomes = alike.map(|it| Arc::clone(&it.outcomes)).unwrap_or_else(|| {
            let of_classes = solver.classes.iter().map(|class| table.outcome(class.hand) as u8);
            Arc::new(Outcomes::new(&solver, of_classes.collect(), table.pays.len()))
        });
        let common = solver.common_draws(0..HOLDS);
        Self {
            pay_of_subsets: outcomes.value_of_subsets(&table.pays),
            chances: std::array::from_fn(|hold| 1.0 / solver.draws_to(hold) as f64),
            weights: std::array::from_fn(|hold| (common / solver.draws_to(hold)) as i64),
            table,
            solver,
            outcomes,
        }
    }

    pub fn bytes(&self) -> usize {
        self.solver.bytes() + self.outcomes.bytes() + size_of_val(&self.pay_of_subsets[..])
    }

    /// Every hold of a hand from the best: the cards kept, and how many draws have each outcome.
    pub fn holds(&self, codes: &[u8]) -> Result<Vec<(CardSet, Vec<i32>)>> {
        let hand = self.table.checked(codes)?;
        let (dealt, width) = (self.deal(hand), self.table.pays.len());
        let mut holds: Vec<Played> = (0..HOLDS).map(|hold| self.play(&dealt, hold)).collect();
        holds.sort_by(|one, other| self.compare(other, one));
        let listed = |it: &Played| (hand.chosen_by(it.hold as u32), it.counts[..width].to_vec());
        Ok(holds.iter().map(listed).collect())
    }

    /// Marks the cards of each hand's best hold, and gives its mean pay.
    pub fn hold_rows(
        &self,
        hands: &[[u8; SIZE]],
        kept: &mut [[bool; SIZE]],
        means: &mut [f64],
        first_row: usize,
        workers: &mut Workers,
    ) -> Result<()> {
        let rows = piece_rows(COST);
        let pieces = hands.chunks(rows).zip(kept.chunks_mut(rows)).zip(means.chunks_mut(rows));
        workers.run(pieces.enumerate(), |(piece, ((hands, kept), means))| {
            for (at, ((codes, kept), mean)) in hands.iter().zip(kept).zip(means).enumerate() {
                let row = first_row + piece * rows + at;
                let hand = self.table.checked(codes).map_err(|error| error.in_row(row))?;
                let dealt = self.deal(hand);
                let best = self.play(&dealt, self.best_hold(&dealt));
                let cards = hand.chosen_by(best.hold as u32);
                (*kept, *mean) = (codes.map(|code| cards.has(code)), self.mean(&best));
            }
            Ok(())
        })
    }

    #[inline]
    pub(super) fn deal(&self, hand: CardSet) -> Dealt {
        Dealt { subsets: self.solver.find_subsets(hand), outcome: self.table.outcome(hand) }
    }

    #[inline]
    pub(super) fn play(&self, dealt: &Dealt, hold: usize) -> Played {
        Played { hold, counts: self.outcomes.of_draws(&self.solver, dealt, hold) }
    }

    #[inline]
    pub(super) fn mean(&self, played: &Played) -> f64 {
        total_value(&played.counts, &self.table.pays) / self.solver.draws_to(played.hold) as f64
    }

    #[inline]
    pub(super) fn best_hold(&self, dealt: &Dealt) -> usize {
        let as_dealt = self.table.pays[dealt.outcome];
        let totals = self.solver.totals(&self.pay_of_subsets, &dealt.subsets, as_dealt);
        let means: [f64; HOLDS] = std::array::from_fn(|hold| totals[hold] * self.chances[hold]);
        let least = means.into_iter().fold(0.0, f64::max) * (1.0 - CLOSE);
        let close: u32 = (0..HOLDS).map(|hold| u32::from(means[hold] >= least) << hold).sum();
        if close.is_power_of_two() {
            return close.trailing_zeros() as usize;
        }
        let holds = (0..HOLDS).filter(|hold| close >> hold & 1 == 1);
        let played = holds.map(|hold| self.play(dealt, hold));
        played.max_by(|one, other| self.compare(one, other)).map_or(0, |best| best.hold)
    }

    /// The better hold has the higher mean and then the less variance. After that come choices
    /// that change no return: the fewer cards thrown, and the more chance of the earlier lines.
    fn compare(&self, one: &Played, other: &Played) -> Ordering {
        let squares = || self.compare_means(other, one, |pay| pay * pay);
        let by_lines = || self.differences(one, other).find(|&it| it != 0).unwrap_or(0).cmp(&0);
        self.compare_means(one, other, BigInt::clone)
            .then_with(squares)
            .then(one.hold.count_ones().cmp(&other.hold.count_ones()))
            .then_with(by_lines)
            .then(other.hold.cmp(&one.hold))
    }

    /// Which hold has the higher mean of some function of the pay, exactly.
    pub(super) fn compare_means(
        &self,
        one: &Played,
        other: &Played,
        of_pay: impl Fn(&BigInt) -> BigInt,
    ) -> Ordering {
        let terms = self.differences(one, other).zip(&self.table.exact_pays);
        let terms = terms.filter(|&(more, _)| more != 0).map(|(more, pay)| of_pay(pay) * more);
        terms.sum::<BigInt>().cmp(&BigInt::ZERO)
    }

    /// How much more likely each outcome is with one hold than with the other.
    fn differences(&self, one: &Played, other: &Played) -> impl Iterator<Item = i64> {
        let chance = |it: &Played, outcome| self.chance(it, outcome);
        (0..self.table.pays.len()).map(move |outcome| chance(one, outcome) - chance(other, outcome))
    }

    /// In the unit of `weights`.
    #[inline]
    pub(super) fn chance(&self, played: &Played, outcome: usize) -> i64 {
        i64::from(played.counts[outcome]) * self.weights[played.hold]
    }
}
