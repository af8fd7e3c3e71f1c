//! The core's errors as the package's exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};
use wildpoker_eval::{Error, Kind};

/// An error that can still be given its place before it is raised.
pub enum Fault {
    Core(Error),
    Python(PyErr),
}

pub type Outcome<T> = Result<T, Fault>;

/// With its module, since other libraries have a `Card` too.
pub fn type_name(value: &Bound<PyAny>) -> String {
    value.get_type().fully_qualified_name().map(|name| name.to_string()).unwrap_or_default()
}

impl Fault {
    #[cold]
    pub fn wrong_type(expected: &str, found: &Bound<PyAny>) -> Self {
        Kind::Type.error(format!("{expected}, not {}", type_name(found))).into()
    }

    #[cold]
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Core(error) => Self::Core(error.at(place)),
            Self::Python(_) => self,
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<numpy::AsSliceError> for Fault {
    fn from(error: numpy::AsSliceError) -> Self {
        Self::Core(Kind::Value.error(error.to_string()))
    }
}

impl From<numpy::BorrowError> for Fault {
    fn from(_: numpy::BorrowError) -> Self {
        Self::Core(
            Kind::Value.error("an array is read-only, or another call is using it for output"),
        )
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Python(error) => error,
            Fault::Core(error) => Python::attach(|py| raised(py, error).unwrap_or_else(|e| e)),
        }
    }
}

#[cold]
fn raised(py: Python, error: Error) -> PyResult<PyErr> {
    let class = match error.kind {
        Kind::Card => "CardError",
        Kind::DuplicateCard => "DuplicateCardError",
        Kind::Rules => "RulesError",
        Kind::Deal => "DealError",
        Kind::UnknownCard => "UnknownCardError",
        Kind::Value => "WildPokerError",
        Kind::Type => return Ok(PyTypeError::new_err(error.message)),
        Kind::Interrupted => return Ok(PyKeyboardInterrupt::new_err(error.message)),
    };
    let errors = py.import("wildpoker.errors")?;
    let mut pieces = vec![error.message.into_pyobject(py)?.into_any()];
    if let Some(name) = error.argument {
        pieces.push(errors.call_method1("Argument", (name,))?);
    }
    let place = [("row", error.row), ("seat", error.seat)];
    let place = place.into_iter().filter(|(_, number)| number.is_some()).into_py_dict(py)?;
    Ok(PyErr::from_value(errors.call_method(class, PyTuple::new(py, pieces)?, Some(&place))?))
}
