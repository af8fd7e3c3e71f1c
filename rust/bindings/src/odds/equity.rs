//! Counting and sampling.

use super::choices::{PlayOptions, Strategies};
use super::ranges::RangeHands;
use crate::errors::Outcome;
use crate::eval::evaluator::Evaluator;
use crate::game::deal::Deal;
use crate::game::plan::Plan;
use crate::running::detached;
use numpy::{PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;
use wildpoker_eval::CardSet;
use wildpoker_game::Choice;
use wildpoker_odds::{equity, frequencies, query};

#[pyclass(frozen, module = "wildpoker._core")]
pub struct EquityQuery(Arc<query::EquityQuery>);

type Sums = (Sum, Sum, u64, u64, u64);

/// Under the stable ABI a `u128` takes several Python operations to convert.
#[derive(IntoPyObject)]
enum Sum {
    Narrow(u64),
    Wide(u128),
}

impl From<u128> for Sum {
    fn from(sum: u128) -> Self {
        sum.try_into().map_or(Self::Wide(sum), Self::Narrow)
    }
}

#[pymethods]
impl EquityQuery {
    #[new]
    #[pyo3(signature = (plan, deal, dead, ranges=None, options=None))]
    fn new(
        py: Python,
        plan: &Plan,
        deal: &Deal,
        dead: &[u8],
        ranges: Option<BTreeMap<usize, Py<RangeHands>>>,
        options: Option<&PlayOptions>,
    ) -> Outcome<Self> {
        let ranges = Vec::from_iter(ranges.iter().flatten().map(|(&seat, it)| (seat, &it.get().0)));
        let (plan, deal, options) = (&plan.0, &deal.0, options.map(|it| &it.0));
        let query = detached(py, 1, |workers| {
            query::EquityQuery::new(plan, deal, dead, &ranges, options, workers)
        })?;
        Ok(Self(Arc::new(query)))
    }

    fn with_strategies(&self, py: Python, strategies: &Strategies) -> Self {
        let (query, strategies) = (&*self.0, Arc::clone(&strategies.0));
        Self(Arc::new(py.detach(|| query.clone().with_strategies(strategies))))
    }

    #[getter]
    fn is_one_shuffle(&self) -> bool {
        self.0.is_one_shuffle()
    }

    #[getter]
    fn is_washed_out(&self) -> bool {
        self.0.is_washed_out()
    }

    #[getter]
    fn turns(&self) -> Vec<(u8, usize)> {
        self.0.turns().collect()
    }

    #[getter]
    fn have_discarded(&self) -> Vec<usize> {
        self.0.have_discarded.clone()
    }

    #[getter]
    fn draws_best(&self) -> bool {
        self.0.choices().any(Choice::is_draw)
    }

    #[getter]
    fn looks_ahead(&self) -> bool {
        self.0.choices().any(Choice::only_looks_ahead)
    }

    #[getter]
    fn estimated_deals(&self) -> f64 {
        self.0.estimated_deals()
    }

    #[getter]
    fn has_weighted_samples(&self) -> bool {
        self.0.has_weighted_samples()
    }

    #[getter]
    fn deals(&self) -> u128 {
        self.0.deals()
    }

    #[getter]
    fn cost(&self) -> usize {
        self.0.cost()
    }

    fn sum_equities(
        &self,
        py: Python,
        first: u64,
        count: u64,
        seed: Option<u64>,
        threads: usize,
    ) -> Outcome<Vec<Sums>> {
        let seats =
            detached(py, threads, |workers| self.0.sum_equities(first, count, seed, workers))?;
        Ok(seats
            .iter()
            .map(|it| (it.units.into(), it.squared_units.into(), it.scoops, it.wins[0], it.wins[1]))
            .collect())
    }

    fn count_scores(&self, py: Python, threads: usize) -> Outcome<BTreeMap<u32, u64>> {
        Ok(detached(py, threads, |workers| self.0.count_scores(workers))?.into_iter().collect())
    }

    fn winning_scores(
        &self,
        py: Python,
        first: u64,
        count: u64,
        seed: u64,
        threads: usize,
    ) -> Outcome<Vec<BTreeMap<u32, u64>>> {
        let best =
            detached(py, threads, |workers| self.0.winning_scores(first, count, seed, workers))?;
        Ok(best.into_iter().map(|counts| counts.into_iter().collect()).collect())
    }

    fn throw(&self) -> Outcome<Vec<u8>> {
        Ok(self.0.throw()?.codes().collect())
    }

    fn strength(&self, kept: &[u8]) -> Outcome<Option<f64>> {
        Ok(self.0.strength(CardSet::of_codes(kept))?)
    }

    fn throw_rows(
        &self,
        hands: &Bound<PyArray2<u8>>,
        thrown: &Bound<PyArray2<bool>>,
        first_row: usize,
        threads: usize,
    ) -> Outcome<()> {
        let py = hands.py();
        let (hands, mut thrown) = (hands.try_readonly()?, thrown.try_readwrite()?);
        let (hands, thrown) = (hands.as_slice()?, thrown.as_slice_mut()?);
        detached(py, threads, |workers| self.0.throw_rows(hands, thrown, first_row, workers))
    }
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct WeightedCount(equity::WeightedCount);

#[pymethods]
impl WeightedCount {
    #[new]
    #[pyo3(signature = (query, samples = None, seed = 0))]
    fn new(py: Python, query: &EquityQuery, samples: Option<u64>, seed: u64) -> Self {
        let query = Arc::clone(&query.0);
        Self(match samples {
            Some(samples) => equity::WeightedCount::of_samples(query, samples, seed),
            None => py.detach(|| equity::WeightedCount::new(query)),
        })
    }

    #[getter]
    fn work(&self) -> f64 {
        self.0.work
    }

    #[getter]
    fn chunks(&self) -> u64 {
        self.0.chunks
    }

    fn run(
        &self,
        py: Python,
        first: u64,
        count: usize,
        threads: usize,
    ) -> Outcome<(u64, f64, Vec<Vec<f64>>)> {
        let sums = detached(py, threads, |workers| self.0.run(first, count, workers))?;
        let seats = sums.seats.iter().zip(&sums.squares);
        Ok((
            sums.deals,
            sums.weight,
            seats.map(|(one, other)| [&one[..], other].concat()).collect(),
        ))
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
        frequencies::count_hands(&evaluator.0, size, jokers, with_wilds_used, workers)
    })?;
    Ok(counts.iter().map(|it| (it.score.0, it.wilds_used, it.wilds_held, it.hands)).collect())
}
