//! A wild rank for each row, from text. Python knows the words, and is asked once about each.

use super::given::GivenRows;
use super::objects::{is_missing, text_of};
use super::read::UNREAD;
use crate::errors::Outcome;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyInt;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;
use wildpoker_eval::NO_CARD;

struct Ranks<'a, 'py> {
    number_of: &'a Bound<'py, PyAny>,
    /// Most ranks are one character.
    of_letter: [Option<u8>; 256],
    of_text: FxHashMap<Vec<u8>, u8>,
}

impl Ranks<'_, '_> {
    #[inline(always)]
    fn of(&mut self, text: &[u8]) -> PyResult<u8> {
        let known = match *text {
            [letter] => self.of_letter[usize::from(letter)],
            _ => self.of_text.get(text).copied(),
        };
        known.map_or_else(|| self.ask(text), Ok)
    }

    #[cold]
    fn ask(&mut self, text: &[u8]) -> PyResult<u8> {
        let number = self.number_of.call1((String::from_utf8_lossy(text),))?.extract()?;
        match *text {
            [letter] => self.of_letter[usize::from(letter)] = Some(number),
            _ => drop(self.of_text.insert(text.to_vec(), number)),
        }
        Ok(number)
    }
}

#[pyfunction]
pub fn read_ranks<'py>(
    rows: GivenRows,
    number_of: &Bound<'py, PyAny>,
) -> Outcome<Option<Bound<'py, PyArray1<u8>>>> {
    let mut ranks = Ranks { number_of, of_letter: [None; 256], of_text: FxHashMap::default() };
    let (mut out, mut raised) = (vec![NO_CARD; rows.len()], None);
    match &rows {
        GivenRows::Arrow(rows) if rows.get().text_columns() == 1 => {
            rows.get().each_text(0..out.len(), 0, |row, text| {
                match text.filter(|_| raised.is_none()).map(|text| ranks.of(text)) {
                    Some(Ok(number)) => out[row] = number,
                    Some(Err(error)) => raised = Some(error),
                    None => {}
                }
            });
        }
        GivenRows::Arrow(rows) if rows.get().read_numbers(&mut out) => {}
        GivenRows::Arrow(_) | GivenRows::Codes(_) => return Ok(None),
        GivenRows::Objects(objects) => {
            raised = objects.each(|row, item| {
                let item = &item.clone();
                let number = match text_of(item) {
                    Some(text) => ranks.of(text.as_bytes()),
                    None if item.is_exact_instance_of::<PyInt>() => {
                        Ok(item.extract().unwrap_or(UNREAD))
                    }
                    None if is_missing(item) => Ok(NO_CARD),
                    None => number_of.call1((item,)).and_then(|number| number.extract()),
                };
                number
                    .map(|it| out[row] = it)
                    .map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
        }
    }
    raised.map_or_else(|| Ok(Some(out.into_pyarray(number_of.py()))), |error| Err(error.into()))
}
