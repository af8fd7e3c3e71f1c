//! Hands or boards as Python objects, which are read with the GIL.

use super::padded::Padded;
use super::read::{Codes, Read, Role, UNREAD};
use crate::cards::read_group;
use crate::errors::{Fault, Outcome};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyString, PyTuple};
use std::ops::ControlFlow;
use wildpoker_eval::Kind;
use wildpoker_eval::text::{ANY_JOKER, Cards, Notation};

/// What pandas, polars and spreadsheets leave in an empty cell.
#[pyfunction]
pub fn is_missing(item: &Bound<PyAny>) -> bool {
    if item.is_exact_instance_of::<PyString>() || item.is_exact_instance_of::<PyInt>() {
        return false;
    }
    let is_nan = || item.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
    item.is_none() || is_nan() || item.get_type().name().is_ok_and(|name| name == "NAType")
}

/// The items of a list or a tuple.
pub fn items_of<'py>(row: &Bound<'py, PyAny>) -> Option<impl Iterator<Item = Bound<'py, PyAny>>> {
    let (list, tuple) = (row.cast::<PyList>().ok(), row.cast::<PyTuple>().ok());
    let items = list.map(|it| it.iter()).into_iter().flatten();
    let items = items.chain(tuple.map(|it| it.iter()).into_iter().flatten());
    (list.is_some() || tuple.is_some()).then_some(items)
}

/// An empty cell, or a row of a table that has nothing else.
fn is_null_row(row: &Bound<PyAny>) -> bool {
    match row.cast::<PyList>() {
        Ok(row) => !row.is_empty() && row.iter().all(|it| is_missing(&it)),
        Err(_) => is_missing(row),
    }
}

/// Whether a card of a sequence is an empty cell.
fn has_null(row: &Bound<PyAny>) -> bool {
    let is_objects = || row.cast::<PyArray1<Py<PyAny>>>().is_ok();
    match items_of(row) {
        Some(mut items) => items.any(|it| is_missing(&it)),
        None => {
            is_objects() && row.try_iter().into_iter().flatten().flatten().any(|it| is_missing(&it))
        }
    }
}

/// The UTF-8 of a plain `str`.
#[inline(always)]
pub fn text_of<'a>(item: &'a Bound<PyAny>) -> Option<&'a str> {
    item.cast_exact::<PyString>().ok()?.to_str().ok()
}

/// Some of a list, or a flat array of objects.
pub enum Objects<'py> {
    List { items: Bound<'py, PyList>, start: usize, length: usize },
    Array(PyReadonlyArray1<'py, Py<PyAny>>),
}

impl<'py> Objects<'py> {
    pub fn new(given: &Bound<'py, PyAny>) -> Outcome<Self> {
        if let Ok(list) = given.cast::<PyList>() {
            return Ok(Self::List { items: list.clone(), start: 0, length: list.len() });
        }
        if let Ok(array) = given.cast::<PyArray1<Py<PyAny>>>() {
            return Ok(Self::Array(array.try_readonly()?));
        }
        let number = |name| given.getattr(name)?.extract();
        let items = given.getattr("items")?.cast_into().map_err(PyErr::from)?;
        Ok(Self::List { items, start: number("start")?, length: number("length")? })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::List { length, .. } => *length,
            Self::Array(array) => array.len(),
        }
    }

    /// Visits each item with its number, until one breaks off.
    #[inline(always)]
    pub fn each<T>(
        &self,
        mut visit: impl FnMut(usize, &Bound<PyAny>) -> ControlFlow<T>,
    ) -> Option<T> {
        let flow = match self {
            Self::List { items, start, length } => {
                let mut items = items.iter().skip(*start).take(*length).enumerate();
                items.try_for_each(|(row, item)| visit(row, &item))
            }
            Self::Array(array) => {
                let (py, items) = (array.py(), array.as_array());
                items.iter().enumerate().try_for_each(|(row, item)| visit(row, item.bind(py)))
            }
        };
        flow.break_value()
    }

    pub fn read(&self, role: Role) -> Outcome<Read<'static>> {
        let (mut rows, mut has_text_jokers) = (Padded::new(self.len()), false);
        let fault = self.each(
            #[inline(always)]
            |row, item| {
                if text_of(item).is_some_and(|text| rows.set_plain(row, text.as_bytes())) {
                    return ControlFlow::Continue(());
                }
                // Reading it may run code that takes it out of its array.
                match read_row(&item.clone(), role, &mut Cards::default()) {
                    Ok(codes) => {
                        has_text_jokers |= codes.contains(&ANY_JOKER);
                        rows.set(row, codes);
                        ControlFlow::Continue(())
                    }
                    Err(fault) => ControlFlow::Break((row, fault)),
                }
            },
        );
        let fault = match fault {
            Some((_, raised @ Fault::Python(_))) => return Err(raised),
            Some((row, Fault::Core(error))) => Some((row, error)),
            None => None,
        };
        Ok(Read { codes: Codes::Rows(rows), fault, has_text_jokers })
    }
}

#[inline(never)]
fn read_row<'a>(item: &Bound<PyAny>, role: Role, cards: &'a mut Cards) -> Outcome<&'a [u8]> {
    if let Some(text) = text_of(item) {
        return Ok(role.read_text(text.as_bytes(), cards)?);
    }
    if is_null_row(item) {
        return Ok(role.missing()?);
    }
    if role.coerces && has_null(item) {
        return Ok(&[UNREAD]);
    }
    match read_group(cards, item, &Notation::default()) {
        Ok(()) => Ok(cards.codes()),
        Err(Fault::Core(error)) if error.kind != Kind::Type => Ok(role.refuse(|| error)?),
        Err(fault) => Err(fault),
    }
}
