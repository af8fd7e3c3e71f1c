//! How often each line is paid with the best play.

use super::best::piece_size;
use super::machine::Machine;
use crate::card::CardSet;
use crate::draw::outcomes::Draws;
use crate::error::Result;
use crate::workers::{Workers, locked};
use std::sync::Mutex;

/// Each thread fills a table of megabytes.
const MOST_THREADS: usize = 8;

/// The chance of each outcome, as whole numbers whose sum stands for certainty.
pub(super) type Chances = Vec<i64>;

impl Machine {
    /// The chances with the best hold in every deal.
    pub fn analyze(&self, workers: &mut Workers) -> Result<Chances> {
        let (solver, path, idle) = (&*self.solver, workers.path, Mutex::new(Vec::new()));
        let size = piece_size();
        workers.threads = workers.threads.min(MOST_THREADS);
        let pieces = solver.classes.chunks(size).zip(self.outcomes.of_classes.chunks(size));
        workers.run(pieces, |(classes, outcomes)| {
            let hands: Vec<CardSet> = classes.iter().map(|class| class.hand).collect();
            let mut draws = locked(&idle).pop().unwrap_or_else(|| Draws::new(solver));
            self.play_best(path, &hands, outcomes, |row, dealt, hold| {
                draws.add(solver, dealt, hold, self.weights[hold] * i64::from(classes[row].size));
            });
            locked(&idle).push(draws);
            Ok(())
        })?;
        Ok(self.outcomes.of_draws(solver, &locked(&idle)))
    }
}
