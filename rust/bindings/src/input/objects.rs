//! Hands or boards as Python objects, which are read with the GIL.

use super::padded::Padded;
use super::read::{self, Codes, Read, Role};
use crate::cards::read_group;
use crate::errors::{Fault, Outcome};
use numpy::{PyArray2, PyReadonlyArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyString};
use std::borrow::Borrow;
use wildpoker_eval::Rows;
use wildpoker_eval::text::{ANY_JOKER, Cards, Notation};

/// What pandas, polars and spreadsheets leave in an empty cell.
fn is_missing(item: &Bound<PyAny>) -> bool {
    let is_nan = || item.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
    item.is_none() || is_nan() || item.get_type().name().is_ok_and(|name| name == "NAType")
}

/// An empty cell, or a row of a table that has nothing else.
fn is_null_row(row: &Bound<PyAny>) -> bool {
    is_missing(row) || row.cast::<PyList>().is_ok_and(|row| row.iter().all(|it| is_missing(&it)))
}

/// A list, some of a list, or a flat array of objects.
#[derive(FromPyObject)]
pub enum Objects<'py> {
    List(Bound<'py, PyList>),
    Array(PyReadonlyArray1<'py, Py<PyAny>>),
    Part(#[pyo3(from_py_with = list_part)] (Bound<'py, PyList>, usize, usize)),
}

/// Derived, it would make each name under a lock that a forked child could inherit.
fn list_part<'py>(part: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyList>, usize, usize)> {
    let number = |name| part.getattr(name)?.extract();
    Ok((part.getattr("items")?.extract()?, number("start")?, number("length")?))
}

impl Objects<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::List(list) => list.len(),
            Self::Array(array) => array.len(),
            Self::Part((.., length)) => *length,
        }
    }

    pub fn read(&self, role: Role) -> Outcome<Read<'static>> {
        match self {
            Self::List(list) => read(list.iter(), list.len(), role),
            Self::Part((items, start, length)) => read(items.iter().skip(*start), *length, role),
            Self::Array(array) => {
                read(array.as_array().iter().map(|it| it.bind(array.py())), array.len(), role)
            }
        }
    }
}

fn read<'py>(
    items: impl Iterator<Item = impl Borrow<Bound<'py, PyAny>>>,
    count: usize,
    role: Role,
) -> Outcome<Read<'static>> {
    let (mut has_text_jokers, mut fault) = (false, None);
    let mut rows = Padded::new(count);
    for (row, item) in items.take(count).enumerate() {
        let text = item.borrow().cast_exact::<PyString>().ok().and_then(|it| it.to_str().ok());
        if text.is_some_and(|text| rows.set_plain(row, text.as_bytes())) {
            continue;
        }
        // Reading it may run code that takes it out of its array.
        let (item, mut cards) = (item.borrow().clone(), Cards::default());
        let outcome = match read_group(&mut cards, &item, &Notation::default()) {
            Ok(()) => Ok(()),
            Err(_) if is_null_row(&item) => role.allows_missing(),
            Err(Fault::Core(error)) => Err(error),
            Err(raised) => return Err(raised),
        };
        if let Err(error) = outcome {
            fault = Some((row, error));
            break;
        }
        has_text_jokers |= cards.codes().contains(&ANY_JOKER);
        rows.set(row, cards.codes());
    }
    Ok(Read { codes: Codes::Rows(rows), fault, has_text_jokers })
}

#[pyfunction]
#[pyo3(signature = (hands, are_boards = false))]
pub fn read_rows<'py>(
    hands: &Bound<'py, PyList>,
    are_boards: bool,
) -> Outcome<Bound<'py, PyArray2<u8>>> {
    let count = hands.len();
    let mut rows = read(hands.iter(), count, if are_boards { Role::Board } else { Role::Hand })?;
    if let Some((row, error)) =
        read::finish([&mut rows, &mut Read::in_place(Rows::default())], count)
    {
        return Err(error.in_row(row).into());
    }
    let Codes::Rows(rows) = rows.codes else { unreachable!("objects are read into rows") };
    Ok(rows.into_array(hands.py(), count))
}
