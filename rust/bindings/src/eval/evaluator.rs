//! Ranking one hand.

use super::hand::Hand;
use crate::cards::read_group;
use crate::errors::{Fault, Outcome};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use wildpoker_eval::evaluator::{self, PLACES};
use wildpoker_eval::text::{self, Cards, Notation};
use wildpoker_eval::{CardSet, Error, Kind, Order};

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Evaluator(pub evaluator::Evaluator);

#[pymethods]
impl Evaluator {
    #[new]
    fn new(rules: &str, wild: u64, deck: u64) -> Outcome<Self> {
        let [wild, deck] = [wild, deck].map(CardSet::from_code_mask);
        Ok(Self(
            evaluator::Evaluator::new(serde_json::from_str(rules).map_err(refuse)?, wild)?
                .with_deck(deck),
        ))
    }
}

#[pyfunction]
pub fn check_order(order: &str) -> Outcome<()> {
    Ok(Order::new(serde_json::from_str(order).map_err(refuse)?).map(drop)?)
}

fn refuse(error: serde_json::Error) -> Error {
    Kind::Rules.error(error.to_string())
}

fn read_use(given: &Bound<PyAny>) -> Outcome<usize> {
    match given.extract::<usize>() {
        Ok(own) if !given.is_instance_of::<PyBool>() => Ok(own),
        Err(error) if error.is_instance_of::<PyOverflowError>(given.py()) => {
            Err(Kind::Rules.error("use must be 0 to 5").into())
        }
        _ => Err(Fault::wrong_type("use must be a whole number", given)),
    }
}

#[pyfunction]
pub fn evaluate(
    cards: &Bound<PyAny>,
    evaluator: &Evaluator,
    board: Option<&Bound<PyAny>>,
    r#use: Option<&Bound<PyAny>>,
) -> Outcome<Option<Hand>> {
    let evaluator = evaluator.0.using(r#use.map(read_use).transpose()?)?;
    let (mut groups, notation) = ([Cards::default(); 2], &Notation::default());
    read_group(&mut groups[0], cards, notation)?;
    if let Some(board) = board {
        read_group(&mut groups[1], board, notation).map_err(|fault| fault.at(PLACES[1]))?;
    }
    text::number_jokers(&mut groups)?;
    Ok(evaluator.evaluate(groups[0].codes(), groups[1].codes())?.map(Hand))
}
