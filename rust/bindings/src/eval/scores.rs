//! What scores say by themselves.

use super::evaluator::Evaluator;
use crate::errors::Outcome;
use crate::running::detached;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use wildpoker_eval::{Category, Score, bulk};

#[pyfunction]
pub fn describe(score: u32) -> Outcome<String> {
    Ok(Score(score).describe()?)
}

#[pyfunction]
pub fn score_ranks(score: u32, evaluator: Option<&Evaluator>) -> Outcome<String> {
    let ranking = evaluator.map(|it| it.0.rules().ranking).unwrap_or_default();
    let value = Score(score).checked_value()?;
    Ok(value.map(|value| value.spelled_by(ranking).ranks()).unwrap_or_default())
}

#[pyfunction]
pub fn category_name(number: usize) -> Option<&'static str> {
    Category::ALL.get(number).map(|category| category.name())
}

#[pyfunction]
pub fn categories(
    scores: &Bound<PyArray1<u32>>,
    out: &Bound<PyArray1<u8>>,
    first_index: usize,
) -> Outcome<()> {
    let (py, scores, mut out) = (scores.py(), scores.try_readonly()?, out.try_readwrite()?);
    let (scores, out) = (scores.as_slice()?, out.as_slice_mut()?);
    detached(py, 1, |workers| bulk::categories(scores, out, first_index, workers.instructions))
}

#[pyfunction]
pub fn describe_scores(
    known: &Bound<PyDict>,
    scores: &Bound<PyArray1<u32>>,
    out: &Bound<PyArray1<Py<PyAny>>>,
    first_index: usize,
) -> Outcome<()> {
    let (py, scores, mut out) = (scores.py(), scores.try_readonly()?, out.try_readwrite()?);
    let words_of = |score: u32, index: usize| -> Outcome<Py<PyAny>> {
        if let Some(words) = known.get_item(score)? {
            return Ok(words.unbind());
        }
        let words = Score(score).describe().map_err(|it| it.at(format_args!("index {index}")))?;
        let words = PyString::new(py, &words);
        known.set_item(score, &words)?;
        Ok(words.into_any().unbind())
    };
    // It is several times quicker to look in than `known`.
    let mut seen = FxHashMap::default();
    for (index, (&score, slot)) in scores.as_slice()?.iter().zip(out.as_slice_mut()?).enumerate() {
        let words = match seen.entry(score) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(words_of(score, first_index + index)?),
        };
        std::mem::replace(slot, words.clone_ref(py)).drop_ref(py);
    }
    Ok(())
}
