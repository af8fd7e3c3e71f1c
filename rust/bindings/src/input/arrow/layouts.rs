//! The three ways in which Arrow holds rows of cards: as texts, as lists, and as a table.

use super::items::{Items, bytes_of, is_one_card};
use super::texts::{Texts, is_text};
use crate::cards::{MAX_ITEMS, too_many_items};
use crate::input::padded::Padded;
use crate::input::read::{Codes, Read, Role, RowFault, UNREAD};
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, StructArray};
use arrow_schema::DataType;
use std::ops::Range;
use wildpoker_eval::rows::{Rows, SLACK};
use wildpoker_eval::text::{ANY_JOKER, Cards};
use wildpoker_eval::{NO_CARD, Result};

/// Whether a type is that of a column of hands, or of a table of cards.
pub fn holds_rows(kind: &DataType) -> bool {
    match kind {
        DataType::Struct(columns) => columns.iter().all(|column| is_one_card(column.data_type())),
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            is_one_card(item.data_type())
        }
        _ => is_text(kind),
    }
}

/// How many columns a table of texts has. A column of texts is one, and anything else has none.
pub fn text_columns(kind: &DataType) -> usize {
    match kind {
        DataType::Struct(columns) if columns.iter().all(|it| is_text(it.data_type())) => {
            columns.len()
        }
        _ => is_text(kind).into(),
    }
}

/// Whether a type is that of an array of integers, with any number of dimensions.
pub fn holds_only_numbers(kind: &DataType) -> bool {
    match kind {
        DataType::Struct(columns) => columns.iter().all(|column| column.data_type().is_integer()),
        DataType::FixedSizeList(item, _) => holds_only_numbers(item.data_type()),
        _ => kind.is_integer(),
    }
}

/// Reads some rows of an array that `holds_rows`.
pub fn read(array: &dyn Array, rows: Range<usize>, role: Role) -> Read<'_> {
    if let Some(table) = array.as_struct_opt() {
        return read_table(table, rows, role);
    }
    let part = array.slice(rows.start, rows.len());
    match List::new(array, rows) {
        Some(list) => list.read(&*part, role),
        None => read_texts(&*part, role),
    }
}

/// Reads each row in turn, until one cannot be.
fn each_row(count: usize, mut read_row: impl FnMut(usize) -> Result<()>) -> Option<RowFault> {
    (0..count).find_map(|row| read_row(row).err().map(|error| (row, error)))
}

fn read_texts(array: &dyn Array, role: Role) -> Read<'static> {
    let (texts, mut rows, mut has_text_jokers) =
        (Texts::new(array), Padded::new(array.len()), false);
    let fault = each_row(array.len(), |row| {
        let Some(bytes) = texts.get(row) else {
            return role.missing().map(|codes| rows.set(row, codes));
        };
        if !rows.set_plain(row, bytes) {
            let cards = &mut Cards::default();
            let codes = role.read_text(bytes, cards)?;
            has_text_jokers |= codes.contains(&ANY_JOKER);
            rows.set(row, codes);
        }
        Ok(())
    });
    Read { codes: Codes::Rows(rows), fault, has_text_jokers }
}

/// Some rows of an array of lists.
struct List<'a> {
    items: &'a ArrayRef,
    /// Where each row starts among the items, and where the last ends, if the lists are not all
    /// `width` long.
    starts: Option<Vec<usize>>,
    first: usize,
    width: usize,
}

impl<'a> List<'a> {
    fn new(array: &'a dyn Array, rows: Range<usize>) -> Option<Self> {
        if let Some(list) = array.as_fixed_size_list_opt() {
            let width = list.value_length() as usize;
            return Some(Self {
                items: list.values(),
                starts: None,
                first: rows.start * width,
                width,
            });
        }
        let bounds = rows.start..=rows.end;
        let (items, starts): (_, Vec<usize>) = match array.as_list_opt::<i32>() {
            Some(list) => {
                (list.values(), list.offsets()[bounds].iter().map(|&it| it as usize).collect())
            }
            None => {
                let list = array.as_list_opt::<i64>()?;
                (list.values(), list.offsets()[bounds].iter().map(|&it| it as usize).collect())
            }
        };
        let (first, width) = (starts[0], starts[1] - starts[0]);
        let are_even = starts.windows(2).fold(true, |even, it| even & (it[1] - it[0] == width));
        Some(Self { items, starts: (!are_even).then_some(starts), first, width })
    }

    /// Where a row starts, counted from the first.
    fn start(&self, row: usize) -> usize {
        self.starts.as_ref().map_or(row * self.width, |starts| starts[row] - self.first)
    }

    /// `lists` are its rows, which may be null.
    fn read(&self, lists: &dyn Array, role: Role) -> Read<'a> {
        let is_regular =
            self.starts.is_none() && self.width <= MAX_ITEMS && lists.null_count() == 0;
        if let Some(bytes) = bytes_of(&**self.items).filter(|_| is_regular) {
            return Read::in_place(Rows::one_after_another(&bytes[self.first..], self.width));
        }
        let is_too_long =
            |row| lists.is_valid(row) && self.start(row + 1) - self.start(row) > MAX_ITEMS;
        let too_long = if is_regular || role.coerces {
            None
        } else {
            (0..lists.len()).find(|&row| is_too_long(row))
        };
        let count = too_long.unwrap_or(lists.len());

        let part = self.items.slice(self.first, self.start(count));
        let (items, mut codes) = (Items::new(&*part), Vec::with_capacity(part.len() + SLACK));
        codes.resize(part.len(), NO_CARD);
        let has_unread = items.read_plain(&mut codes);
        if is_regular && !has_unread {
            return Read::of(Codes::Rows(Padded::of(codes, count)));
        }
        let mut rows = Padded::new(count);
        let fault = each_row(count, |row| {
            if lists.is_null(row) {
                return role.missing().map(|codes| rows.set(row, codes));
            }
            if is_too_long(row) {
                return role.refuse(too_many_items).map(|codes| rows.set(row, codes));
            }
            let places = self.start(row)..self.start(row + 1);
            for index in places.clone() {
                if codes[index] == UNREAD {
                    codes[index] = items.read_one(index, role)?;
                }
            }
            rows.set(row, &codes[places]);
            Ok(())
        });
        let fault = fault.or_else(|| too_long.map(|row| (row, too_many_items())));
        Read { codes: Codes::Rows(rows), fault, has_text_jokers: codes.contains(&ANY_JOKER) }
    }
}

/// A column of bytes is already how the kernel wants its cards.
fn read_table(table: &StructArray, rows: Range<usize>, role: Role) -> Read<'_> {
    let columns = table.columns().iter().map(|column| Some(&bytes_of(&**column)?[rows.start..]));
    if let (Some(columns), 0) = (columns.collect(), table.null_count()) {
        return Read::of(Codes::ColumnsInPlace(columns));
    }
    let part = table.slice(rows.start, rows.len());
    let is_null = null_rows(&part);
    let mut read = read_cells(&part, &is_null, role);
    blank_null_rows(&mut read, &is_null, role);
    read
}

/// For each row, whether all its cells are null, or the row itself is, whatever its cells hold.
/// It is empty if none can be.
fn null_rows(table: &StructArray) -> Vec<bool> {
    let cells: Option<Vec<_>> = table.columns().iter().map(|it| it.logical_nulls()).collect();
    if cells.is_none() && table.null_count() == 0 {
        return Vec::new();
    }
    let are_null = |row| cells.as_ref().is_some_and(|all| all.iter().all(|it| it.is_null(row)));
    (0..table.len()).map(|row| table.is_null(row) || are_null(row)).collect()
}

fn read_cells(table: &StructArray, is_null: &[bool], role: Role) -> Read<'static> {
    let (count, width) = (table.len(), table.num_columns());
    let (mut codes, mut fault, mut has_text_jokers) = (vec![0; count * width], None, false);
    for (column, codes) in table.columns().iter().zip(codes.chunks_mut(count)) {
        let items = Items::new(&**column);
        if !items.read_plain(codes) {
            continue;
        }
        let good = fault.as_ref().map_or(count, |&(row, _)| row);
        let earlier = each_row(good, |row| {
            if codes[row] == UNREAD && is_null.get(row) != Some(&true) {
                codes[row] = items.read_one(row, role)?;
                has_text_jokers |= codes[row] == ANY_JOKER;
            }
            Ok(())
        });
        fault = earlier.or(fault);
    }
    Read { codes: Codes::Columns(codes, width), fault, has_text_jokers }
}

fn blank_null_rows(read: &mut Read, is_null: &[bool], role: Role) {
    if !is_null.contains(&true) {
        return;
    }
    let good = read.fault.as_ref().map_or(is_null.len(), |(row, _)| row + 1);
    let rows = read.own_rows(good);
    let earlier = each_row(good, |row| {
        if is_null[row] {
            rows.row_mut(row).fill(NO_CARD);
            rows.set(row, role.missing()?);
        }
        Ok(())
    });
    read.fault = earlier.or(read.fault.take());
}
