//! Ranking, dealing and reading whole arrays.

use super::evaluator::{Evaluator, Evaluators};
use crate::cards::Codes;
use crate::errors::Outcome;
use crate::input::{Given, Inputs, Padded};
use crate::running::detached;
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::ops::Range;
use std::sync::Mutex;
use wildpoker_eval::bulk::{self, Block, Explained, Source};
use wildpoker_eval::random::{self, Deck};
use wildpoker_eval::workers::{chunk_rows, locked};
use wildpoker_eval::{CardSet, InstructionSet, Kind, NO_CARD, Result, Score, Workers};

/// About how many plain hands' work it is to check and copy a row.
const PARSING_COST: usize = 4;
/// So many rows are not worth letting go of the GIL for.
const FEW_ROWS: usize = 128;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
#[pyo3(signature = (rows, evaluator, r#use, out, threads, first_row, coerces = false))]
pub fn evaluate_rows(
    rows: Given,
    evaluator: &Evaluator,
    r#use: Option<usize>,
    out: &Column<u32>,
    threads: usize,
    first_row: usize,
    coerces: bool,
) -> Outcome<()> {
    let (py, evaluator) = (out.py(), evaluator.0.using(r#use)?.coercing(coerces));
    let mut out = out.try_readwrite()?;
    let out = out.as_slice_mut()?;
    rows.check_apart_from(out)?;
    let inputs = Inputs::new(&rows, out.len(), coerces)?;
    detached(py, threads, |workers| {
        bulk::evaluate_rows(&evaluator, &inputs, out, first_row, workers)
    })
}

#[pyfunction]
pub fn evaluate_few<'py>(
    cards: &Bound<'py, PyAny>,
    evaluators: &Evaluators,
    rules: &Bound<PyAny>,
    fields: &Bound<PyDict>,
) -> Outcome<Option<Column<'py, u32>>> {
    let Some(rows) = Given::few(cards, FEW_ROWS) else { return Ok(None) };
    let evaluator = evaluators.find(rules, fields)?;
    let scores = &mut [0; FEW_ROWS][..rows.len()];
    let inputs = Inputs::new(&rows, scores.len(), false)?;
    let instructions = InstructionSet::chosen()?;
    let workers = &mut Workers::on_this_thread(instructions);
    bulk::evaluate_rows(&evaluator, &inputs, scores, 0, workers)?;
    Ok(Some(PyArray1::from_slice(cards.py(), scores)))
}

#[pyfunction]
pub fn explain_rows<'py>(
    rows: Given,
    evaluator: &Evaluator,
    r#use: Option<usize>,
    out: (Column<'py, u32>, Column<'py, u8>, Column<'py, u8>, Codes<'py>, Codes<'py>),
    threads: usize,
    first_row: usize,
    coerces: bool,
) -> Outcome<()> {
    let (py, evaluator) = (out.0.py(), evaluator.0.using(r#use)?.coercing(coerces));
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
    let inputs = Inputs::new(&rows, out.scores.len(), coerces)?;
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
    let inputs = Inputs::new(&rows, scores.len(), false)?;
    detached(py, 1, |workers| bulk::evaluate_rows(&evaluator, &inputs, &mut scores, 0, workers))?;
    let used = scores.into_iter().map(|score| Score(score).wilds_used().unwrap_or(NO_CARD));
    Ok(used.collect::<Vec<_>>().into_pyarray(py))
}

/// Joins the codes that `copy` takes from each block.
fn collect<'py>(
    py: Python<'py>,
    rows: &Given,
    coerces: bool,
    (threads, first_row): (usize, usize),
    copy: impl Fn(Block, Range<usize>) -> Result<Padded> + Sync,
) -> Outcome<Codes<'py>> {
    let (count, parts) = (rows.len(), Mutex::new(Vec::new()));
    let inputs = Inputs::new(rows, count, coerces)?;
    let size = chunk_rows(PARSING_COST + inputs.cost());
    detached(py, threads, |workers| {
        workers.run((0..count).step_by(size), |start| {
            inputs.read(start..count.min(start + size), first_row, &mut |block, rows| {
                let part = (rows.start, copy(block, rows)?);
                locked(&parts).push(part);
                Ok(())
            })
        })
    })?;
    let mut parts = std::mem::take(&mut *locked(&parts));
    parts.sort_by_key(|(start, _)| *start);
    Ok(Padded::joined(parts.into_iter().map(|(_, part)| part).collect()).into_array(py, count))
}

#[pyfunction]
pub fn parse_rows<'py>(
    py: Python<'py>,
    rows: Given,
    threads: usize,
    first_row: usize,
    coerces: bool,
) -> Outcome<Codes<'py>> {
    let evaluator = wildpoker_eval::Evaluator::default();
    collect(py, &rows, coerces, (threads, first_row), |block, rows| {
        let mut hands = Padded::copy_of(block.hands, rows.len());
        for (index, row) in rows.enumerate() {
            if evaluator.takes(hands.row(index), &[]) {
                continue;
            }
            if !coerces {
                evaluator.check(hands.row(index), &[]).map_err(|it| it.in_row(first_row + row))?;
            }
            hands.row_mut(index).fill(NO_CARD);
        }
        Ok(hands.trimmed())
    })
}

#[pyfunction]
#[pyo3(signature = (rows, first_row = 0, coerces = false))]
pub fn read_rows<'py>(
    py: Python<'py>,
    rows: Given,
    first_row: usize,
    coerces: bool,
) -> Outcome<Codes<'py>> {
    let has_boards = rows.has_boards();
    collect(py, &rows, coerces, (1, first_row), |block, rows| {
        Ok(Padded::copy_of(if has_boards { block.boards } else { block.hands }, rows.len()))
    })
}

#[pyfunction]
pub fn random_hands(out: &Codes, deck: &[u8], seed: u64, threads: usize) -> Outcome<()> {
    let deck = Deck::new(CardSet::of_codes(deck), seed);
    let (py, width, mut out) = (out.py(), out.shape()[1], out.try_readwrite()?);
    let codes = out.as_slice_mut()?;
    detached(py, threads, |workers| random::deal_rows(&deck, codes, width, workers))
}
