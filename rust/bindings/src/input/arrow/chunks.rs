//! The chunks of a column or a table, as they come through the Arrow C interface.

use super::layouts::holds_rows;
use crate::errors::Outcome;
use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{Array, ArrayReader, ArrayRef, StructArray, make_array};
use arrow_schema::{ArrowError, DataType, Field, Fields};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::sync::Arc;
use wildpoker_core::error::{Error, Kind, Result};

type Arrays = Box<dyn Iterator<Item = std::result::Result<ArrayRef, ArrowError>> + Send>;

pub struct Chunks {
    kind: DataType,
    arrays: Arrays,
    /// What is left of the chunk that was last taken from.
    rest: Option<ArrayRef>,
}

fn unreadable(error: ArrowError) -> Error {
    // Only words cross the interface, so they alone tell that the producer was interrupted.
    let words = error.to_string();
    let kind = if words.contains("KeyboardInterrupt") { Kind::Interrupted } else { Kind::Value };
    kind.error(format!("the Arrow data cannot be read: {words}"))
}

impl Chunks {
    /// `None` for a type that arrow-rs does not know, which is no type of cards.
    pub fn open(values: &Bound<PyAny>) -> Outcome<Option<Self>> {
        let opened = match values.getattr_opt("__arrow_c_stream__")? {
            Some(export) => open_stream(&export.call0()?.cast_into().map_err(PyErr::from)?)?,
            None => open_array(values.call_method0("__arrow_c_array__")?.extract()?)?,
        };
        Ok(opened.map(|(kind, arrays)| Self { kind, arrays, rest: None }))
    }

    pub fn holds_rows(&self) -> bool {
        holds_rows(&self.kind)
    }

    /// Up to `most` rows, from one chunk that has some.
    fn take(&mut self, most: usize) -> Result<Option<ArrayRef>> {
        let Some(chunk) = self.peek()?.cloned() else { return Ok(None) };
        let taken = chunk.len().min(most);
        self.rest = Some(chunk.slice(taken, chunk.len() - taken));
        Ok(Some(chunk.slice(0, taken)))
    }

    fn peek(&mut self) -> Result<Option<&ArrayRef>> {
        while self.rest.as_ref().is_none_or(|rest| rest.is_empty()) {
            let Some(chunk) = self.arrays.next() else { return Ok(None) };
            self.rest = Some(chunk.map_err(unreadable)?);
        }
        Ok(self.rest.as_ref())
    }
}

/// Columns side by side, each with chunks of its own. One column may itself be a table.
pub struct Table {
    columns: Vec<Chunks>,
    fields: Fields,
}

impl Table {
    /// `None` unless its rows hold cards.
    pub fn new(columns: Vec<Chunks>) -> Option<Self> {
        let fields =
            Fields::from_iter(columns.iter().map(|it| Field::new("", it.kind.clone(), true)));
        let holds_cards = !columns.is_empty() && holds_rows(&DataType::Struct(fields.clone()));
        holds_cards.then_some(Self { columns, fields })
    }

    /// Up to `most` rows that are in one chunk of every column, or `None` at the end.
    pub fn take(&mut self, mut most: usize) -> Result<Option<ArrayRef>> {
        for column in &mut self.columns {
            let Some(chunk) = column.peek()? else { return Ok(None) };
            most = most.min(chunk.len());
        }
        let columns = self.columns.iter_mut().filter_map(|column| column.take(most).transpose());
        let table =
            StructArray::try_new(self.fields.clone(), columns.collect::<Result<_>>()?, None);
        let mut rows: ArrayRef = Arc::new(table.map_err(unreadable)?);
        // A table of one column of hands is that column.
        while let Some(table) = rows.as_struct_opt()
            && matches!(table.columns(), [only] if holds_rows(only.data_type()))
        {
            let only = table.column(0);
            rows = if only.data_type().is_null() {
                only.clone()
            } else {
                table.flatten().1.swap_remove(0)
            };
        }
        Ok(Some(rows))
    }
}

fn open_stream(capsule: &Bound<PyCapsule>) -> Outcome<Option<(DataType, Arrays)>> {
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
    // SAFETY: a capsule of this name holds a stream, which its consumer may move out of it.
    // That spares a copy of the column as Python objects, which takes hundreds of times as long.
    let reader = unsafe { ArrayStreamReader::from_raw(stream.as_ptr().cast()) };
    Ok(reader.ok().map(|it| (it.field().data_type().clone(), Box::new(it.fuse()) as Arrays)))
}

fn open_array(
    (schema, array): (Bound<PyCapsule>, Bound<PyCapsule>),
) -> Outcome<Option<(DataType, Arrays)>> {
    let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = array.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
    // SAFETY: capsules of these names hold a schema and an array of it. Both are alive until this
    // function returns, and a consumer may move the array out of its own.
    let (kind, data) = unsafe {
        let Ok(kind) = DataType::try_from(schema.as_ref()) else { return Ok(None) };
        (kind.clone(), from_ffi_and_data_type(FFI_ArrowArray::from_raw(array.as_ptr()), kind))
    };
    Ok(Some((kind, Box::new(std::iter::once_with(|| data.map(make_array))))))
}
