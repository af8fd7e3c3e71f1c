//! The texts of many deals as codes.

mod forms;

use crate::errors::Outcome;
use crate::game::plan::Plan;
use crate::input::{ArrowRows, GivenRows, Objects, ROWS_AT_A_TIME, is_missing, items_of, text_of};
use crate::running::detached;
use arrow_array::builder::StringBuilder;
use arrow_array::{ArrayRef, StructArray};
use forms::{BAD, Forms, LONGEST_TEXT, READ, TextReader, UNSURE};
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::ops::ControlFlow;
use std::sync::Arc;
use wildpoker_eval::rows::tally;
use wildpoker_eval::text::{self, ANY_JOKER};
use wildpoker_eval::workers::locked;
use wildpoker_eval::{Kind, NO_CARD};

type Statuses<'py> = Bound<'py, PyArray1<u8>>;

/// A sequence of cards such as `Ks`, as the text of a list, which is read in the same way.
fn as_list_text(seat: &Bound<PyAny>) -> Option<String> {
    let mut text = String::from("[");
    for item in items_of(seat)? {
        let card = text_of(&item).filter(|_| text.len() < LONGEST_TEXT)?;
        text::plain_card(card.as_bytes().try_into().ok()?)?;
        text.extend(["'", card, "',"]);
    }
    (text.len() > 1).then(|| text + "]")
}

/// Adds a seat or a board to its column, and says whether it was a text or a null.
fn append(column: &mut StringBuilder, cell: &Bound<PyAny>, is_board: bool) -> bool {
    if let Some(text) = text_of(cell).filter(|text| text.len() <= LONGEST_TEXT) {
        column.append_value(text);
    } else if let Some(text) = (!is_board).then(|| as_list_text(cell)).flatten() {
        column.append_value(text);
    } else {
        column.append_null();
        return is_missing(cell);
    }
    true
}

/// The texts of `count` rows as a table, and the rows that have anything else. There is an object
/// for each cell, or else a sequence for each row.
fn as_table(
    objects: &Objects,
    [count, width]: [usize; 2],
    is_board: bool,
) -> (Option<ArrowRows>, Vec<usize>) {
    let mut columns = Vec::from_iter((0..width).map(|_| StringBuilder::with_capacity(count, 0)));
    let (mut others, are_cells) = (Vec::new(), objects.len() == count * width);
    objects.each(|index, item| {
        let item = &item.clone();
        if are_cells {
            let is_text = append(&mut columns[index % width], item, is_board);
            others.extend((!is_text).then_some(index / width));
            return ControlFlow::<()>::Continue(());
        }
        let (mut seats, mut is_text) = (items_of(item).into_iter().flatten(), true);
        for column in &mut columns {
            let seat = seats.next();
            is_text &=
                seat.as_ref().map_or_else(|| is_missing(item), |it| append(column, it, false));
            if seat.is_none() {
                column.append_null();
            }
        }
        others.extend((!is_text || seats.next().is_some()).then_some(index));
        ControlFlow::Continue(())
    });
    let columns = columns.iter_mut().map(|it| ("", Arc::new(it.finish()) as ArrayRef));
    let table = StructArray::try_from(Vec::from_iter(columns)).ok();
    (table.map(|table| ArrowRows::of(Arc::new(table))), others)
}

/// Reads a board from each row of several columns, as one text with `;` between its cells. Cells
/// at the end that are null or empty are streets that were not dealt.
fn read_split_boards(
    table: &ArrowRows,
    start: usize,
    reader: &mut TextReader,
    out: &mut [u8],
    statuses: &mut [u8],
) {
    let (count, columns) = (statuses.len(), table.text_columns());
    let mut cells = vec![None; count * columns];
    let mut bytes = Vec::new();
    for column in 0..columns {
        table.each_text(start..start + count, column, |row, text| {
            let first = bytes.len();
            bytes.extend_from_slice(text.unwrap_or_default());
            cells[row * columns + column] = text.map(|_| (first, bytes.len()));
        });
    }
    let mut text = Vec::new();
    let width = out.len() / count;
    for ((cells, out), status) in cells.chunks(columns).zip(out.chunks_mut(width)).zip(statuses) {
        let last = cells.iter().rposition(|cell| cell.is_some_and(|(first, end)| first < end));
        text.clear();
        for cell in &cells[..last.map_or(0, |last| last + 1)] {
            match cell.map(|(first, end)| &bytes[first..end]).filter(|it| !it.contains(&b';')) {
                Some(cell) => text.extend(cell.iter().chain(b";")),
                None => *status = UNSURE,
            }
        }
        if *status == READ {
            *status = reader.read(&text, out);
        }
    }
}

#[pyfunction]
#[expect(clippy::too_many_arguments)]
pub fn read_texts(
    plan: &Plan,
    rows: GivenRows,
    read_one: Py<PyAny>,
    is_board: bool,
    has_groups: bool,
    out: &Bound<PyArray3<u8>>,
    statuses: &Statuses,
    threads: usize,
) -> Outcome<()> {
    let (py, &[count, columns, width]) = (out.py(), out.shape()) else { unreachable!("it is 3-D") };
    let misfit = || Kind::Value.error("the texts do not have the shape of their codes");
    if columns * width == 0 || statuses.len() != count {
        return Err(misfit().into());
    }
    let (mut out, mut statuses) = (out.try_readwrite()?, statuses.try_readwrite()?);
    let (out, statuses) = (out.as_slice_mut()?, statuses.as_slice_mut()?);
    let copied;
    let mut others = Vec::new();
    let table = match &rows {
        GivenRows::Arrow(rows) => rows.get(),
        GivenRows::Objects(objects) => {
            (copied, others) = as_table(objects, [count, columns], is_board);
            copied.as_ref().ok_or_else(misfit)?
        }
        GivenRows::Codes(_) => return Err(misfit().into()),
    };
    let is_split = is_board && table.text_columns() > 1;
    if (table.len(), if is_split { 1 } else { table.text_columns() }) != (count, columns) {
        return Err(misfit().into());
    }
    let forms = Forms::new(&plan.0, &read_one, width, has_groups);
    let of_null = if is_board { READ } else { BAD };
    let chunks = out.chunks_mut(ROWS_AT_A_TIME * columns * width);
    let chunks = chunks.zip(statuses.chunks_mut(ROWS_AT_A_TIME)).enumerate();
    detached(py, threads, |workers| {
        workers.run(chunks, |(chunk, (out, statuses))| {
            let start = chunk * ROWS_AT_A_TIME;
            out.fill(NO_CARD);
            statuses.fill(READ);
            if is_split {
                read_split_boards(table, start, &mut TextReader::new(&forms), out, statuses);
                return Ok(());
            }
            for column in 0..columns {
                let mut reader = TextReader::new(&forms);
                table.each_text(start..start + statuses.len(), column, |row, text| {
                    let out = &mut out[(row * columns + column) * width..][..width];
                    let status = text.map_or(of_null, |text| reader.read(text, out));
                    statuses[row] = statuses[row].max(status);
                });
            }
            Ok(())
        })
    })?;
    others.into_iter().for_each(|row| statuses[row] = UNSURE);
    locked(&forms.raised).take().map_or(Ok(()), |error| Err(error.into()))
}

#[pyfunction]
pub fn check_deals(
    plan: &Plan,
    hands: &Bound<PyArray3<u8>>,
    boards: &Bound<PyArray2<u8>>,
    statuses: &Statuses,
    are_texts: [bool; 2],
    is_complete: bool,
) -> Outcome<()> {
    let (py, plan, players) = (hands.py(), &plan.0, hands.shape()[1]);
    let (held, shared) = (players * hands.shape()[2], boards.shape()[1]);
    if [hands.shape()[0], boards.shape()[0]] != [statuses.len(); 2] {
        return Err(Kind::Value.error("the arrays must have a row for each deal").into());
    }
    let (mut hands, mut boards) = (hands.try_readwrite()?, boards.try_readwrite()?);
    let (hands, boards) = (hands.as_slice_mut()?, boards.as_slice_mut()?);
    let mut statuses = statuses.try_readwrite()?;
    let statuses = statuses.as_slice_mut()?;
    let (due, may_have_more) = (plan.outline.board.len(), plan.may_turn_common_card(players));
    let status_of = |hands: &mut [u8], board: &mut [u8]| {
        let ((own, count), (line, on_board)) = (tally(hands), tally(board));
        if ((own | line) & plan.deck).len() != count + on_board {
            let texts = [&mut *hands, &mut *board].into_iter().zip(are_texts).filter(|it| it.1);
            let jokers = texts.flat_map(|(codes, _)| codes).filter(|code| **code == ANY_JOKER);
            let is_numbered = text::number_jokers_among(jokers, own | line).is_ok();
            let cards = (tally(hands).0 | tally(board).0) & plan.deck;
            if !is_numbered || cards.len() != count + on_board {
                return BAD;
            }
        }
        let has_no_gap = shared == on_board || tally(&board[..due.min(shared)]).1 == on_board;
        match on_board.cmp(&due) {
            std::cmp::Ordering::Less if is_complete => BAD,
            std::cmp::Ordering::Greater if may_have_more => UNSURE,
            std::cmp::Ordering::Greater => BAD,
            _ if has_no_gap => READ,
            _ => UNSURE,
        }
    };
    py.detach(|| {
        for (row, status) in statuses.iter_mut().enumerate() {
            let hands = &mut hands[row * held..][..held];
            let board = &mut boards[row * shared..][..shared];
            if *status == READ {
                *status = status_of(hands, board);
            }
            if *status != READ && are_texts[0] {
                hands.fill(NO_CARD);
            }
        }
    });
    Ok(())
}
