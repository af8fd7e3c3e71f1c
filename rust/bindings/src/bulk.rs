//! Ranking, dealing and reading whole arrays.

use crate::cards::Codes;
use crate::errors::Outcome;
use crate::running::detached;
use crate::single::Evaluator;
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use wildpoker_core::bulk::{self, Block};
use wildpoker_core::card::{CardSet, NO_CARD};
use wildpoker_core::evaluator;
use wildpoker_core::random::{self, Deck};
use wildpoker_core::rows::Rows;
use wildpoker_core::score::Score;

fn rank_into(
    cards: &Codes,
    evaluator: evaluator::Evaluator,
    board: Option<&Codes>,
    out: &mut [u32],
    threads: usize,
    first_row: usize,
) -> Outcome<()> {
    let (py, cards) = (cards.py(), cards.try_readonly()?);
    let board = board.map(|board| board.try_readonly()).transpose()?;
    let hands = Rows::new(cards.as_slice()?, cards.shape()[1], out.len())?;
    let boards = match &board {
        Some(board) => Rows::new(board.as_slice()?, board.shape()[1], out.len())?,
        None => Rows::default(),
    };
    detached(py, threads, |workers| {
        bulk::evaluate_rows(&evaluator, Block { hands, boards }, out, first_row, workers)
    })
}

#[pyfunction]
pub fn evaluate_rows(
    cards: &Codes,
    evaluator: &Evaluator,
    board: Option<&Codes>,
    r#use: Option<usize>,
    out: &Bound<PyArray1<u32>>,
    threads: usize,
    first_row: usize,
) -> Outcome<()> {
    let mut out = out.try_readwrite()?;
    rank_into(cards, evaluator.0.using(r#use)?, board, out.as_slice_mut()?, threads, first_row)
}

#[pyfunction]
pub fn wilds_used_rows<'py>(
    cards: &Codes<'py>,
    evaluator: &Evaluator,
    board: Option<&Codes>,
    r#use: Option<usize>,
) -> Outcome<Bound<'py, PyArray1<u8>>> {
    let mut scores = vec![0; cards.shape()[0]];
    rank_into(cards, evaluator.0.using(r#use)?.counting_wilds(), board, &mut scores, 1, 0)?;
    let used = scores.into_iter().map(|score| Score(score).wilds_used().unwrap_or(NO_CARD));
    Ok(used.collect::<Vec<_>>().into_pyarray(cards.py()))
}

#[pyfunction]
pub fn random_hands(out: &Codes, jokers: &[u8], seed: u64, threads: usize) -> Outcome<()> {
    let deck = Deck::new(CardSet::STANDARD | CardSet::of_codes(jokers), seed);
    let (py, width, mut out) = (out.py(), out.shape()[1], out.try_readwrite()?);
    let codes = out.as_slice_mut()?;
    detached(py, threads, |workers| random::deal_rows(&deck, codes, width, workers))
}

#[pyfunction]
pub fn categories(
    scores: &Bound<PyArray1<u32>>,
    out: &Bound<PyArray1<u8>>,
    first_index: usize,
) -> Outcome<()> {
    let (py, scores, mut out) = (scores.py(), scores.try_readonly()?, out.try_readwrite()?);
    let (scores, out) = (scores.as_slice()?, out.as_slice_mut()?);
    detached(py, 1, |_| bulk::categories(scores, out, first_index))
}
