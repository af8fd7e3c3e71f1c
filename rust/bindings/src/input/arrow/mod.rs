//! Hands or boards through the Arrow C interface, from any library that offers it.

mod chunks;
mod items;
mod layouts;
mod texts;

use super::read::{Read, Role};
use crate::errors::Outcome;
use crate::running::detached;
use arrow_array::{Array, ArrayRef, make_array};
use chunks::{Chunks, Table};
use pyo3::prelude::*;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;
use wildpoker_core::workers::locked;

/// A column or a table, whose chunks are asked for only as its rows are taken.
#[pyclass(frozen, module = "wildpoker._core")]
pub struct ArrowStream(Mutex<Table>);

impl ArrowStream {
    fn new(columns: Vec<Chunks>) -> Option<Self> {
        Table::new(columns).map(|table| Self(Mutex::new(table)))
    }
}

#[pymethods]
impl ArrowStream {
    #[staticmethod]
    fn open(values: &Bound<PyAny>) -> Outcome<Option<Self>> {
        Ok(Chunks::open(values)?.filter(Chunks::holds_rows).and_then(|it| Self::new(vec![it])))
    }

    #[staticmethod]
    fn of_columns(columns: Vec<Bound<PyAny>>) -> Outcome<Option<Self>> {
        Ok(columns.iter().map(Chunks::open).collect::<Outcome<Option<_>>>()?.and_then(Self::new))
    }

    fn take(&self, py: Python, most: usize) -> Outcome<ArrowRows> {
        // The producer may read a file, or wait for threads that need the GIL.
        detached(py, 1, |workers| {
            let (mut table, mut polled) = (locked(&self.0), Instant::now());
            let mut rows = ArrowRows { chunks: Vec::new(), ends: Vec::new() };
            while rows.len() < most
                && let Some(chunk) = table.take(most - rows.len())?
            {
                rows.ends.push(rows.len() + chunk.len());
                rows.chunks.push(chunk);
                workers.poll(&mut polled)?;
            }
            Ok(rows)
        })
    }
}

/// Some rows of a stream, still in the memory of whoever made it.
#[pyclass(frozen, module = "wildpoker._core")]
pub struct ArrowRows {
    chunks: Vec<ArrayRef>,
    /// The row after the last of each chunk.
    ends: Vec<usize>,
}

#[pymethods]
impl ArrowRows {
    fn __len__(&self) -> usize {
        self.len()
    }
}

impl ArrowRows {
    pub fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    fn chunk_of(&self, row: usize) -> usize {
        self.ends.partition_point(|&end| end <= row)
    }

    pub fn end_of_chunk(&self, row: usize) -> usize {
        self.ends[self.chunk_of(row)]
    }

    /// Reads rows that are all in one chunk.
    pub fn read(&self, rows: Range<usize>, role: Role) -> Read<'_> {
        let chunk = self.chunk_of(rows.start);
        let first = chunk.checked_sub(1).map_or(0, |before| self.ends[before]);
        layouts::read(&*self.chunks[chunk], rows.start - first..rows.end - first, role)
    }

    /// Whether any of its memory is at these addresses.
    pub fn overlaps(&self, addresses: &Range<*const u8>) -> bool {
        self.chunks.iter().any(|chunk| overlaps(chunk, addresses))
    }
}

fn overlaps(array: &dyn Array, addresses: &Range<*const u8>) -> bool {
    let data = array.to_data();
    let mut buffers = data.buffers().iter().map(|buffer| buffer.as_ptr_range());
    buffers.any(|buffer| buffer.start < addresses.end && addresses.start < buffer.end)
        || data.child_data().iter().any(|child| overlaps(&make_array(child.clone()), addresses))
}
