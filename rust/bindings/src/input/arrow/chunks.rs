//! The chunks of a column or a table, as they come through the Arrow C interface.

use super::index::{columns_without_index, recorded_index};
use super::interface::{self, Arrays, unreadable};
use super::items::is_code;
use crate::errors::Outcome;
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, StructArray};
use arrow_schema::{DataType, Field, Fields};
use pyo3::prelude::*;
use std::sync::Arc;
use wildpoker_eval::Result;

pub struct Chunks {
    kind: DataType,
    arrays: Arrays,
    /// What is left of the chunk that was last taken from.
    rest: Option<ArrayRef>,
    /// Whether an index was left out.
    pub had_index: bool,
}

impl Chunks {
    pub fn open(values: &Bound<PyAny>) -> Outcome<Self> {
        let (field, arrays) = interface::open(values)?;
        let chunks = Self::new(field.data_type().clone(), arrays);
        let DataType::Struct(fields) = field.data_type() else { return Ok(chunks) };
        let names = fields.iter().map(|it| it.name().clone()).collect();
        let kept = columns_without_index(names, recorded_index(&field));
        Ok(if kept.len() == fields.len() { chunks } else { chunks.select(fields, kept) })
    }

    pub fn new(kind: DataType, arrays: Arrays) -> Self {
        Self { kind, arrays, rest: None, had_index: false }
    }

    /// Some columns of a table that has these `fields`.
    fn select(self, fields: &Fields, kept: Vec<usize>) -> Self {
        let fields = Fields::from_iter(kept.iter().map(|&at| fields[at].clone()));
        let kind = DataType::Struct(fields.clone());
        let arrays = self.arrays.map(move |table| {
            let (_, columns, nulls) = table?.as_struct().clone().into_parts();
            let columns = kept.iter().map(|&at| columns[at].clone()).collect();
            let table = StructArray::try_new(fields.clone(), columns, nulls);
            Ok(Arc::new(table.map_err(unreadable)?) as ArrayRef)
        });
        Self { had_index: true, ..Self::new(kind, Box::new(arrays)) }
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
            self.rest = Some(chunk?);
        }
        Ok(self.rest.as_ref())
    }
}

/// Columns side by side, each with chunks of its own.
pub struct Table {
    columns: Vec<Chunks>,
    /// `None` for one column that stands alone, and may itself be a table.
    fields: Option<Fields>,
    /// How many rows its source says that it has.
    pub n_rows: Option<usize>,
    taken: usize,
}

impl Table {
    pub fn alone(column: Chunks, n_rows: Option<usize>) -> Self {
        Self { columns: vec![column], fields: None, n_rows, taken: 0 }
    }

    pub fn of_columns(columns: Vec<Chunks>, n_rows: usize) -> Self {
        let fields = columns.iter().map(|it| Field::new("", it.kind.clone(), true)).collect();
        Self { columns, fields: Some(fields), n_rows: Some(n_rows), taken: 0 }
    }

    /// The type of what `take` gives.
    pub fn kind(&self) -> DataType {
        let fields = self.fields.clone();
        let mut kind = fields.map_or_else(|| self.columns[0].kind.clone(), DataType::Struct);
        while let Some(column) = only_column(&kind) {
            kind = column.clone();
        }
        kind
    }

    /// Up to `most` rows that are in one chunk of every column, or `None` at the end.
    pub fn take(&mut self, most: usize) -> Result<Option<ArrayRef>> {
        let rows = self.take_of_each(most)?;
        self.taken += rows.as_ref().map_or(0, |rows| rows.len());
        if let (Some(said), given) = (self.n_rows, self.taken)
            && (given > said || (given < said && rows.is_none()))
        {
            return Err(unreadable(format!("its length is {said}, but its stream gave {given}")));
        }
        let Some(mut rows) = rows else { return Ok(None) };
        while let Some(kind) = only_column(rows.data_type()) {
            let table = rows.as_struct();
            rows = if kind.is_null() {
                table.column(0).clone()
            } else {
                table.flatten().1.swap_remove(0)
            };
        }
        Ok(Some(rows))
    }

    fn take_of_each(&mut self, mut most: usize) -> Result<Option<ArrayRef>> {
        let Some(fields) = self.fields.clone() else { return self.columns[0].take(most) };
        for column in &mut self.columns {
            let Some(chunk) = column.peek()? else { return Ok(None) };
            most = most.min(chunk.len());
        }
        let columns = self.columns.iter_mut().filter_map(|column| column.take(most).transpose());
        let table = StructArray::try_new(fields, columns.collect::<Result<_>>()?, None);
        Ok(Some(Arc::new(table.map_err(unreadable)?)))
    }
}

/// A table of one column is that column, unless it has a code for each hand of one card.
fn only_column(kind: &DataType) -> Option<&DataType> {
    let DataType::Struct(columns) = kind else { return None };
    let [only] = &columns[..] else { return None };
    Some(only.data_type()).filter(|kind| !is_code(kind))
}
