//! Rows as Python passes them.

use super::arrow::ArrowRows;
use super::objects::Objects;
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

pub enum GivenRows<'py> {
    Codes(PyReadonlyArray2<'py, u8>),
    Arrow(Bound<'py, ArrowRows>),
    Objects(Objects<'py>),
}

/// Derived, it would make an exception for each variant that does not fit.
impl<'py> FromPyObject<'_, 'py> for GivenRows<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(if let Ok(codes) = given.cast::<PyArray2<u8>>() {
            Self::Codes(codes.try_readonly()?)
        } else if let Ok(rows) = given.cast_exact::<ArrowRows>() {
            Self::Arrow(rows.to_owned())
        } else {
            Self::Objects(Objects::new(&given)?)
        })
    }
}

impl GivenRows<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Codes(codes) => codes.shape()[0],
            Self::Arrow(rows) => rows.get().len(),
            Self::Objects(objects) => objects.len(),
        }
    }
}
