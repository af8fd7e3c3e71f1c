//! The classes of starting hands, and sampling their equities.

use super::choices::{Playing, Strategies};
use crate::errors::Outcome;
use crate::game::plan::Plan;
use crate::running::detached;
use numpy::PyArray1;
use pyo3::prelude::*;
use std::sync::Arc;
use wildpoker_odds::choice::Keeping;
use wildpoker_odds::odds;
use wildpoker_odds::odds::StartsRun;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
pub fn list_starts<'py>(
    py: Python<'py>,
    plan: &Plan,
    only_down: bool,
    grouped_by: Option<&Strategies>,
) -> Outcome<(Array<'py, u8>, Array<'py, u32>)> {
    let keeping = grouped_by.map(|it| Keeping::new(&plan.0, Arc::clone(&it.0))).transpose()?;
    let starts = detached(py, 1, |workers| match &keeping {
        Some(keeping) => odds::grouped_starts(&plan.0, keeping, workers),
        None => odds::starts(&plan.0, only_down),
    })?;
    Ok((PyArray1::from_vec(py, starts.codes), PyArray1::from_vec(py, starts.counts)))
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "Python gives most of them by name")]
pub fn tally_starts(
    py: Python,
    plan: &Plan,
    starts: &[u8],
    only_down: bool,
    playing: &Playing,
    strategies: &Strategies,
    samples: u64,
    first: u64,
    seed: u64,
    threads: usize,
) -> Outcome<Vec<(u128, u128)>> {
    let (drawing, strategies) = (playing.0.drawing.clone(), Arc::clone(&strategies.0));
    let run = StartsRun { starts, only_down, drawing, strategies, samples, first, seed };
    let sums = detached(py, threads, |workers| odds::tally_starts(&plan.0, &run, workers))?;
    Ok(sums.iter().map(|it| (it.parts, it.squared_parts)).collect())
}
