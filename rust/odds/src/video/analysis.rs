//! How often each line is paid with the best play.

use super::best_holds::chunk_size;
use super::machine::Machine;
use crate::draws::outcomes::DrawSums;
use std::sync::Mutex;
use wildpoker_eval::workers::{Workers, locked};
use wildpoker_eval::{CardSet, Result};

/// Each thread fills a table of megabytes.
const MOST_THREADS: usize = 8;

/// The chance of each outcome, as integer numerators whose sum is the denominator.
pub(super) type Chances = Vec<i64>;

impl Machine {
    /// The chances with the best hold in every deal.
    pub fn analyze(&self, workers: &mut Workers) -> Result<Chances> {
        let (solver, instructions, idle) =
            (&*self.solver, workers.instructions, Mutex::new(Vec::new()));
        let size = chunk_size();
        workers.threads = workers.threads.min(MOST_THREADS);
        let chunks = solver.classes.chunks(size).zip(self.outcomes.of_classes.chunks(size));
        workers.run(chunks, |(classes, outcomes)| {
            let hands: Vec<CardSet> = classes.iter().map(|class| class.hand).collect();
            let mut draws = locked(&idle).pop().unwrap_or_else(|| DrawSums::new(solver));
            self.play_best(instructions, &hands, outcomes, |row, dealt, hold| {
                draws.add(solver, dealt, hold, self.weights[hold] * i64::from(classes[row].size));
            });
            locked(&idle).push(draws);
            Ok(())
        })?;
        Ok(self.outcomes.of_draws(solver, &locked(&idle)))
    }
}
