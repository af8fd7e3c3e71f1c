//! The classes of starting hands, and sampling their equities.

use super::choices::{PlayOptions, Strategies};
use crate::errors::Outcome;
use crate::game::plan::Plan;
use crate::running::detached;
use numpy::PyArray1;
use pyo3::prelude::*;
use std::sync::Arc;
use wildpoker_odds::equity::{self, StartingHandsQuery};
use wildpoker_odds::starting_hands::{self, HandGrouping};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
pub fn list_starting_hands<'py>(
    py: Python<'py>,
    plan: &Plan,
    only_down: bool,
    grouped_by: Option<&Strategies>,
) -> Outcome<(Array<'py, u8>, Array<'py, u32>)> {
    let grouping =
        grouped_by.map(|it| HandGrouping::new(&plan.0, Arc::clone(&it.0))).transpose()?;
    let starts = detached(py, 1, |workers| match &grouping {
        Some(grouping) => starting_hands::list_starting_groups(&plan.0, grouping, workers),
        None => starting_hands::list_starting_hands(&plan.0, only_down),
    })?;
    Ok((PyArray1::from_vec(py, starts.codes), PyArray1::from_vec(py, starts.counts)))
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "Python gives most of them by name")]
pub fn sum_starting_equities<'py>(
    py: Python<'py>,
    plan: &Plan,
    starts: &[u8],
    only_down: bool,
    options: &PlayOptions,
    strategies: &Strategies,
    samples: u64,
    first: u64,
    seed: u64,
    threads: usize,
) -> Outcome<Array<'py, u64>> {
    let (drawing, strategies) = (options.0.drawing.clone(), Arc::clone(&strategies.0));
    let run =
        StartingHandsQuery { hands: starts, only_down, drawing, strategies, samples, first, seed };
    let sums =
        detached(py, threads, |workers| equity::sum_starting_equities(&plan.0, &run, workers))?;
    // A chunk has too few deals for its sums to outgrow 64 bits.
    Ok(PyArray1::from_iter(
        py,
        sums.iter().flat_map(|it| [it.units as u64, it.squared_units as u64]),
    ))
}
