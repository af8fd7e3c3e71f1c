//! The best holds of many hands.
//!
//! The solver gives each hold's mean pay in floats, for eight hands at a time. Holds within 10⁻¹⁰
//! of the best are compared again from their counts of draws, in integers of any size, so a pay may
//! be any fraction.

use super::machine::Machine;
use super::pay_table::SIZE;
use crate::draws::outcomes::{BATCH, HandInBatch};
use crate::draws::solver::{ByHold, HOLDS};
use wildpoker_eval::search::{Ranker, Task};
use wildpoker_eval::workers::{Workers, chunk_rows};
use wildpoker_eval::{CardSet, Result};

/// A mean within this fraction of the best may be the best. No sum that goes into a hold's mean
/// exceeds twice the best mean for each draw, so the rounding error is a thousand times smaller.
pub(super) const CLOSE: f64 = 1e-10;

/// How many hands make a chunk of work.
pub(super) fn chunk_size() -> usize {
    chunk_rows(16)
}

impl Machine {
    /// Marks the cards of each hand's best hold, and gives its mean pay.
    pub fn hold_rows(
        &self,
        hands: &[[u8; SIZE]],
        kept: &mut [[bool; SIZE]],
        means: &mut [f64],
        first_row: usize,
        workers: &mut Workers,
    ) -> Result<()> {
        let (size, instructions) = (chunk_size(), workers.instructions);
        let chunks = hands.chunks(size).zip(kept.chunks_mut(size)).zip(means.chunks_mut(size));
        workers.run(chunks.enumerate(), |(chunk, ((codes, kept), means))| {
            let (hands, outcomes) = &self.read_rows(codes, first_row + chunk * size)?;
            let visit = |row: usize, dealt: &HandInBatch, hold, _: &Totals| {
                let cards = hands[row].chosen_by(hold as u32);
                kept[row] = codes[row].map(|code| cards.has(code));
                means[row] = self.mean(&self.play(dealt, hold));
            };
            BestPlay { machine: self, hands, outcomes, visit }.run_on(instructions);
            Ok(())
        })
    }

    /// The cards of each row, and their outcome if they stand pat.
    pub(super) fn read_rows(
        &self,
        rows: &[[u8; SIZE]],
        first_row: usize,
    ) -> Result<(Vec<CardSet>, Vec<u8>)> {
        let read = |(codes, row): (&[u8; SIZE], usize)| {
            let hand = self.table.checked(codes).map_err(|error| error.in_row(row))?;
            Ok((hand, self.table.outcome(hand) as u8))
        };
        rows.iter().zip(first_row..).map(read).collect()
    }
}

/// The sum of the pays of all draws, for each hold and each hand of a batch.
pub(super) type Totals = ByHold<f64, BATCH>;

/// Calls `visit` with each hand's index, its best hold and the totals of its batch.
///
/// This uses no lanes. It is a `Task` so that its loops are vectorised for each instruction set.
pub(super) struct BestPlay<'a, Visit> {
    pub machine: &'a Machine,
    pub hands: &'a [CardSet],
    pub outcomes: &'a [u8],
    pub visit: Visit,
}

impl<Visit: FnMut(usize, &HandInBatch, usize, &Totals)> Task for BestPlay<'_, Visit> {
    type Output = ();

    fn run<L: Ranker>(self) {
        let Self { machine, hands, outcomes, mut visit } = self;
        let Machine { solver, table, pay_of_subsets, .. } = machine;
        let chances = std::array::from_fn(|hold| 1.0 / solver.draws_to(hold) as f64);
        compiled!(L, {
            for first in (0..hands.len()).step_by(BATCH) {
                let rows = first..hands.len().min(first + BATCH);
                // The first hand fills up a short batch.
                let (mut batch, mut as_dealt) = ([hands[first]; BATCH], [0.0; BATCH]);
                for (place, row) in rows.clone().enumerate() {
                    batch[place] = hands[row];
                    as_dealt[place] = table.pays[usize::from(outcomes[row])];
                }
                let subset_indexes = &solver.subset_indexes(batch);
                let totals = solver.totals(pay_of_subsets, subset_indexes, as_dealt);
                let close = close_to_the_best(&totals, &chances);
                for (place, row) in rows.enumerate() {
                    let dealt =
                        HandInBatch { subset_indexes, place, outcome: outcomes[row].into() };
                    let hold = match close[place].is_power_of_two() {
                        true => close[place].trailing_zeros() as usize,
                        false => machine.best_exactly(&dealt, close[place]),
                    };
                    visit(row, &dealt, hold, &totals);
                }
            }
        });
    }
}

/// For each hand, a bit for each hold that may be its best. `chances` are those of one draw.
#[inline(always)]
fn close_to_the_best(totals: &Totals, chances: &[f64; HOLDS]) -> [u64; BATCH] {
    let (mut best, mut close) = ([0.0; BATCH], [0; BATCH]);
    for (totals, chance) in totals.iter().zip(chances) {
        for (best, total) in best.iter_mut().zip(totals) {
            // `f64::max` would also look for NaN.
            *best = if *best > total * chance { *best } else { total * chance };
        }
    }
    for (totals, chance) in totals.iter().zip(chances).rev() {
        for hand in 0..BATCH {
            let is_close = totals[hand] * chance >= best[hand] * (1.0 - CLOSE);
            close[hand] = 2 * close[hand] + u64::from(is_close);
        }
    }
    close
}
