//! Hands or boards through the Arrow C interface, from any library that offers it.

mod chunks;
mod index;
mod interface;
mod items;
mod layouts;
mod texts;
mod values;

pub use index::columns_without_index;

use super::read::{ROWS_AT_A_TIME, Read, Role};
use crate::errors::Outcome;
use crate::running::detached;
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, make_array};
use chunks::{Chunks, Table};
use items::{Items, is_code};
use pyo3::prelude::*;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;
use texts::Texts;
use wildpoker_eval::NO_CARD;
use wildpoker_eval::workers::locked;

/// A column or a table, whose chunks are asked for only as its rows are taken.
#[pyclass(frozen, module = "wildpoker._core")]
pub struct ArrowStream {
    table: Mutex<Table>,
    had_index: bool,
}

#[pymethods]
impl ArrowStream {
    #[staticmethod]
    fn open(values: &Bound<PyAny>, n_rows: Option<usize>) -> Outcome<Self> {
        let column = Chunks::open(values)?;
        Ok(Self { had_index: column.had_index, table: Table::alone(column, n_rows).into() })
    }

    #[staticmethod]
    fn of_columns(columns: Vec<Bound<PyAny>>, n_rows: usize) -> Outcome<Self> {
        let columns = columns.iter().map(Chunks::open).collect::<Outcome<_>>()?;
        Ok(Self { had_index: false, table: Table::of_columns(columns, n_rows).into() })
    }

    #[getter]
    fn n_rows(&self) -> Option<usize> {
        locked(&self.table).n_rows
    }

    #[getter]
    fn holds_rows(&self) -> bool {
        layouts::holds_rows(&locked(&self.table).kind())
    }

    #[getter]
    fn text_columns(&self) -> usize {
        layouts::text_columns(&locked(&self.table).kind())
    }

    #[getter]
    fn holds_only_numbers(&self) -> bool {
        !self.had_index && layouts::holds_only_numbers(&locked(&self.table).kind())
    }

    fn read_ahead(&self, py: Python) -> Outcome<()> {
        let rows = self.take(py, usize::MAX)?;
        let (mut table, n_rows) = (locked(&self.table), rows.len());
        let held = Chunks::new(table.kind(), Box::new(rows.chunks.into_iter().map(Ok)));
        *table = Table::alone(held, Some(n_rows));
        Ok(())
    }

    fn to_list(&self, py: Python) -> Outcome<Vec<Py<PyAny>>> {
        let mut listed = Vec::new();
        while let ArrowRows { chunks, .. } = self.take(py, ROWS_AT_A_TIME)?
            && !chunks.is_empty()
        {
            for chunk in chunks {
                listed.extend(values::values(py, &*chunk)?);
            }
            py.check_signals()?;
        }
        Ok(listed)
    }

    fn take(&self, py: Python, most: usize) -> Outcome<ArrowRows> {
        // The producer may read a file, or wait for threads that need the GIL.
        detached(py, 1, |workers| {
            let (mut table, mut polled) = (locked(&self.table), Instant::now());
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

    fn to_list(&self, py: Python, start: usize, stop: usize) -> Outcome<Vec<Py<PyAny>>> {
        let mut listed = Vec::new();
        for (_, part) in self.parts(start..stop.min(self.len())) {
            listed.extend(values::values(py, &*part)?);
        }
        Ok(listed)
    }

    #[getter]
    pub fn text_columns(&self) -> usize {
        self.chunks.first().map_or(0, |chunk| layouts::text_columns(chunk.data_type()))
    }
}

impl ArrowRows {
    pub fn of(array: ArrayRef) -> Self {
        Self { ends: vec![array.len()], chunks: vec![array] }
    }

    /// Some rows, as arrays that each come with the number of their first row among those.
    fn parts(&self, rows: Range<usize>) -> impl Iterator<Item = (usize, ArrayRef)> {
        let chunks = self.chunks.iter().zip(&self.ends).skip(self.chunk_of(rows.start));
        chunks.map_while(move |(chunk, &end)| {
            let first = end - chunk.len();
            let (start, end) = (first.max(rows.start), end.min(rows.end));
            (start < end).then(|| (start - rows.start, chunk.slice(start - first, end - start)))
        })
    }

    /// Visits some cells of one of the `text_columns`, each with its number among them.
    #[inline(always)]
    pub fn each_text(
        &self,
        rows: Range<usize>,
        column: usize,
        mut visit: impl FnMut(usize, Option<&[u8]>),
    ) {
        for (first, part) in self.parts(rows) {
            let table = part.as_struct_opt();
            let texts = Texts::new(table.map_or(&*part, |table| &**table.column(column)));
            let nulls = table.and_then(|table| table.nulls());
            for row in 0..part.len() {
                let is_there = nulls.is_none_or(|nulls| nulls.is_valid(row));
                visit(first + row, if is_there { texts.get(row) } else { None });
            }
        }
    }

    /// Fills a byte for each number, with `NO_CARD` for a null, and says whether they are numbers.
    pub fn read_numbers(&self, out: &mut [u8]) -> bool {
        self.parts(0..self.len()).all(|(first, part)| {
            let column = match part.as_struct_opt() {
                Some(table) if table.num_columns() == 1 && table.null_count() == 0 => {
                    table.column(0)
                }
                _ => &part,
            };
            if !is_code(column.data_type()) {
                return false;
            }
            let out = &mut out[first..][..column.len()];
            Items::new(&**column).read_plain(out);
            for (byte, is_valid) in out.iter_mut().zip(column.logical_nulls().iter().flatten()) {
                *byte = if is_valid { *byte } else { NO_CARD };
            }
            true
        })
    }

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
