//! Ranking, dealing and reading whole arrays.

use super::evaluator::Evaluator;
use crate::cards::Codes;
use crate::errors::Outcome;
use crate::input::{Given, Inputs};
use crate::running::detached;
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use wildpoker_eval::bulk::{self, Explained};
use wildpoker_eval::random::{self, Deck};
use wildpoker_eval::{CardSet, Kind, NO_CARD, Score};

type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
pub fn evaluate_rows(
    rows: Given,
    evaluator: &Evaluator,
    r#use: Option<usize>,
    out: &Column<u32>,
    threads: usize,
    first_row: usize,
) -> Outcome<()> {
    let (py, evaluator, mut out) = (out.py(), evaluator.0.using(r#use)?, out.try_readwrite()?);
    let out = out.as_slice_mut()?;
    rows.check_apart_from(out)?;
    let inputs = Inputs::new(&rows, out.len())?;
    detached(py, threads, |workers| {
        bulk::evaluate_rows(&evaluator, &inputs, out, first_row, workers)
    })
}

#[pyfunction]
pub fn explain_rows<'py>(
    rows: Given,
    evaluator: &Evaluator,
    r#use: Option<usize>,
    out: (Column<'py, u32>, Column<'py, u8>, Column<'py, u8>, Codes<'py>, Codes<'py>),
    threads: usize,
    first_row: usize,
) -> Outcome<()> {
    let (py, evaluator) = (out.0.py(), evaluator.0.using(r#use)?);
    let mut scores = out.0.try_readwrite()?;
    let (mut categories, mut wilds_used) = (out.1.try_readwrite()?, out.2.try_readwrite()?);
    let (mut cards, mut plays_as) = (out.3.try_readwrite()?, out.4.try_readwrite()?);
    let out = Explained {
        scores: scores.as_slice_mut()?,
        categories: categories.as_slice_mut()?,
        wilds_used: wilds_used.as_slice_mut()?,
        cards: cards.as_slice_mut()?.as_chunks_mut().0,
        plays_as: plays_as.as_slice_mut()?.as_chunks_mut().0,
    };
    let lengths = [out.categories.len(), out.wilds_used.len(), out.cards.len(), out.plays_as.len()];
    if lengths != [out.scores.len(); 4] {
        return Err(Kind::Value.error("the arrays must have a row for each score").into());
    }
    let inputs = Inputs::new(&rows, out.scores.len())?;
    detached(py, threads, |workers| {
        bulk::explain_rows(&evaluator, &inputs, out, first_row, workers)
    })
}

#[pyfunction]
pub fn wilds_used_rows<'py>(
    py: Python<'py>,
    rows: Given,
    evaluator: &Evaluator,
    r#use: Option<usize>,
) -> Outcome<Column<'py, u8>> {
    let (evaluator, mut scores) = (evaluator.0.using(r#use)?.counting_wilds(), vec![0; rows.len()]);
    let inputs = Inputs::new(&rows, scores.len())?;
    detached(py, 1, |workers| bulk::evaluate_rows(&evaluator, &inputs, &mut scores, 0, workers))?;
    let used = scores.into_iter().map(|score| Score(score).wilds_used().unwrap_or(NO_CARD));
    Ok(used.collect::<Vec<_>>().into_pyarray(py))
}

#[pyfunction]
pub fn random_hands(out: &Codes, deck: &[u8], seed: u64, threads: usize) -> Outcome<()> {
    let deck = Deck::new(CardSet::of_codes(deck), seed);
    let (py, width, mut out) = (out.py(), out.shape()[1], out.try_readwrite()?);
    let codes = out.as_slice_mut()?;
    detached(py, threads, |workers| random::deal_rows(&deck, codes, width, workers))
}
