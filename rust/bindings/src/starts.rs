//! The classes of starting hands, and sampling their equities.

use crate::draws::Drawing;
use crate::errors::Outcome;
use crate::plan::Plan;
use crate::running::detached;
use numpy::PyArray1;
use pyo3::prelude::*;
use wildpoker_core::odds::StartsRun;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
pub fn list_starts<'py>(
    py: Python<'py>,
    plan: &Plan,
    only_down: bool,
) -> Outcome<(Array<'py, u8>, Array<'py, u32>)> {
    let starts = py.detach(|| plan.0.starts(only_down))?;
    Ok((PyArray1::from_vec(py, starts.codes), PyArray1::from_vec(py, starts.counts)))
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "Python gives most of them by name")]
pub fn tally_starts(
    py: Python,
    plan: &Plan,
    starts: &[u8],
    only_down: bool,
    players: usize,
    drawing: Option<&Drawing>,
    samples: u64,
    first: u64,
    seed: u64,
    threads: usize,
) -> Outcome<Vec<(u128, u128)>> {
    let drawing = drawing.map(|it| it.0.clone());
    let run = StartsRun { starts, only_down, players, drawing, samples, first, seed };
    let sums = detached(py, threads, |workers| plan.0.tally_starts(&run, workers))?;
    Ok(sums.iter().map(|it| (it.parts, it.squared_parts)).collect())
}
