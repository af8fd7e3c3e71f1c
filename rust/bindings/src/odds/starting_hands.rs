//! The classes of starting hands, and sampling their equities.

use super::choices::{Playing, Strategies};
use crate::errors::Outcome;
use crate::game::plan::Plan;
use crate::running::detached;
use numpy::PyArray1;
use pyo3::prelude::*;
use std::sync::Arc;
use wildpoker_odds::equity::{StartingHandsQuery, sum_starting_equities};
use wildpoker_odds::starting_hands::{HandGrouping, list_starting_groups, list_starting_hands};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
pub fn list_starts<'py>(
    py: Python<'py>,
    plan: &Plan,
    only_down: bool,
    grouped_by: Option<&Strategies>,
) -> Outcome<(Array<'py, u8>, Array<'py, u32>)> {
    let grouping =
        grouped_by.map(|it| HandGrouping::new(&plan.0, Arc::clone(&it.0))).transpose()?;
    let starts = detached(py, 1, |workers| match &grouping {
        Some(grouping) => list_starting_groups(&plan.0, grouping, workers),
        None => list_starting_hands(&plan.0, only_down),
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
    let run =
        StartingHandsQuery { hands: starts, only_down, drawing, strategies, samples, first, seed };
    let sums = detached(py, threads, |workers| sum_starting_equities(&plan.0, &run, workers))?;
    Ok(sums.iter().map(|it| (it.units, it.squared_units)).collect())
}
