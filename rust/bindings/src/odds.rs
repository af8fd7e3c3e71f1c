//! Counting and sampling.

use crate::deal::Deal;
use crate::errors::Outcome;
use crate::plan::Plan;
use crate::running::detached;
use crate::single::Evaluator;
use pyo3::prelude::*;
use std::collections::BTreeMap;
use wildpoker_core::card::CardSet;
use wildpoker_core::odds;

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Question(odds::Question);

type Sums = (u128, u128, u64, u64, u64);

#[pymethods]
impl Question {
    #[new]
    fn new(plan: &Plan, deal: &Deal, dead: &[u8]) -> Outcome<Self> {
        Ok(Self(odds::Question::new(&plan.0, &deal.0, dead)?))
    }

    #[getter]
    fn deals(&self) -> u128 {
        self.0.deals()
    }

    #[getter]
    fn cost(&self) -> usize {
        self.0.cost()
    }

    fn tally(
        &self,
        py: Python,
        first: u64,
        count: u64,
        seed: Option<u64>,
        threads: usize,
    ) -> Outcome<Vec<Sums>> {
        let seats = detached(py, threads, |workers| self.0.tally(first, count, seed, workers))?;
        Ok(seats
            .iter()
            .map(|it| (it.parts, it.squared_parts, it.scoops, it.wins[0], it.wins[1]))
            .collect())
    }

    fn scores(&self, py: Python, threads: usize) -> Outcome<BTreeMap<u32, u64>> {
        Ok(detached(py, threads, |workers| self.0.scores(workers))?.into_iter().collect())
    }
}

#[pyfunction]
pub fn count_hands(
    py: Python,
    evaluator: &Evaluator,
    size: usize,
    jokers: &[u8],
    with_wilds_used: bool,
    threads: usize,
) -> Outcome<Vec<(u32, u8, u8, u64)>> {
    let jokers = CardSet::of_codes(jokers);
    let counts = detached(py, threads, |workers| {
        odds::count_hands(&evaluator.0, size, jokers, with_wilds_used, workers)
    })?;
    Ok(counts.iter().map(|it| (it.score.0, it.wilds_used, it.wilds_held, it.hands)).collect())
}
