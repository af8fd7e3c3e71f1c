//! The equity of each of many deals.

use super::choices::{PlayOptions, Strategies};
use crate::errors::Outcome;
use crate::game::deal::Deal;
use crate::game::plan::Plan;
use crate::running::detached;
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;
use wildpoker_odds::equity::{EquityRows, Needs};

/// The codes, the width of the board among them, and the rows that are deals.
type Table<'py> = (Bound<'py, PyArray2<u8>>, usize, BTreeMap<usize, PyRef<'py, Deal>>);
/// The number of the first row, the samples, the seed, whether it coerces, and the threads.
type Run = (usize, Option<u64>, u64, bool, usize);

#[pyfunction]
pub fn equity_rows(
    plan: &Plan,
    options: &PlayOptions,
    strategies: Vec<(Needs, PyRef<Strategies>)>,
    table: Table,
    run: Run,
    due: &Bound<PyArray1<bool>>,
    out: &Bound<PyArray3<f64>>,
) -> Outcome<Vec<Needs>> {
    let ((codes, board_width, deals), (first_row, samples, seed, coerces, threads)) = (table, run);
    let (py, drawing) = (codes.py(), &options.0.drawing);
    let seat_width = codes.shape()[1].saturating_sub(board_width) / drawing.policies.len().max(1);
    let (codes, mut due, mut out) =
        (codes.try_readonly()?, due.try_readwrite()?, out.try_readwrite()?);
    let rows = EquityRows {
        plan: &plan.0,
        drawing,
        codes: codes.as_slice()?,
        seat_width,
        board_width,
        deals: deals.iter().map(|(&row, deal)| (row, &deal.0)).collect(),
        strategies: strategies.into_iter().map(|(needs, it)| (needs, Arc::clone(&it.0))).collect(),
        first_row,
        samples,
        seed,
        coerces,
    };
    let (due, out) = (due.as_slice_mut()?, out.as_slice_mut()?);
    Ok(detached(py, threads, |workers| rows.run(due, out, workers))?.into_iter().collect())
}
