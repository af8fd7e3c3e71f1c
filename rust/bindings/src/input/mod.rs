//! The rows of a bulk call, from arrays, Arrow columns or Python objects, as blocks of codes.

mod arrow;
mod given;
mod objects;
mod padded;
mod ranks;
mod read;

pub use arrow::{ArrowRows, ArrowStream, columns_without_index};
pub use given::GivenRows;
pub use objects::{Objects, is_missing, items_of, text_of};
pub use padded::Padded;
pub use ranks::read_ranks;
pub use read::ROWS_AT_A_TIME;

use crate::errors::Outcome;
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;
use read::{Read, Role, UNREAD};
use std::ops::Range;
use wildpoker_eval::bulk::{Block, Source};
use wildpoker_eval::card::MAX_CARDS;
use wildpoker_eval::{Kind, Result, Rows};

/// About how many plain hands' work it is to read a row of Arrow.
const ARROW_COST: usize = 3;

/// Hands, boards and wild ranks. One board stands for all.
#[derive(FromPyObject)]
pub struct Given<'py>(GivenRows<'py>, Option<GivenRows<'py>>, Option<PyReadonlyArray2<'py, u8>>);

impl<'py> Given<'py> {
    /// Hands by themselves, if they are a list or a contiguous array of at `most` so many rows.
    pub fn few(cards: &Bound<'py, PyAny>, most: usize) -> Option<Self> {
        let rows = if cards.is_exact_instance_of::<PyList>() {
            GivenRows::Objects(Objects::new(cards).ok()?)
        } else {
            let codes = cards.cast_exact::<PyArray2<u8>>().ok().filter(|it| it.is_contiguous())?;
            GivenRows::Codes(codes.try_readonly().ok()?)
        };
        (rows.len() <= most).then_some(Self(rows, None, None))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn has_boards(&self) -> bool {
        self.1.is_some()
    }

    /// Refuses Arrow data in the memory of `out`. Python does the same for arrays.
    pub fn check_apart_from(&self, out: &[u32]) -> Result<()> {
        let Range { start, end } = out.as_ptr_range();
        for rows in [Some(&self.0), self.1.as_ref()] {
            if matches!(rows, Some(GivenRows::Arrow(rows)) if rows.get().overlaps(&(start.cast()..end.cast())))
            {
                return Err(Kind::Value.error("out must not share memory with the cards"));
            }
        }
        Ok(())
    }
}

/// Hands or boards that can be read without the GIL.
enum Input<'a> {
    Codes(Rows<'a>),
    Arrow(&'a ArrowRows),
    Parsed(Read<'static>),
}

impl<'a> Input<'a> {
    fn new(given: &'a GivenRows, role: Role, count: usize) -> Outcome<Self> {
        let input = match given {
            GivenRows::Codes(codes) => Self::Codes(in_place(codes)?),
            GivenRows::Arrow(rows) => Self::Arrow(rows.get()),
            GivenRows::Objects(objects) => Self::Parsed(objects.read(role)?),
        };
        match given.len() {
            rows if rows == count => Ok(input),
            1 => Ok(Self::Parsed(input.read(0..1, role).into_shared())),
            rows => Err(Kind::Value.error(format!("there are {rows} rows, not {count}")).into()),
        }
    }

    fn width(&self) -> usize {
        match self {
            Self::Codes(rows) => rows.width,
            Self::Arrow(_) => MAX_CARDS / 2,
            Self::Parsed(read) => read.rows().width,
        }
    }

    fn read(&self, rows: Range<usize>, role: Role) -> Read<'_> {
        match self {
            Self::Codes(codes) => Read::in_place(codes.from(rows.start)),
            Self::Arrow(arrow) => arrow.read(rows, role),
            Self::Parsed(read) => read.part(rows),
        }
    }

    /// Where rows that can be read together with `row` end.
    fn end_from(&self, row: usize) -> usize {
        match self {
            Self::Codes(_) => usize::MAX,
            Self::Arrow(arrow) => arrow.end_of_chunk(row).min(row + ROWS_AT_A_TIME),
            Self::Parsed(_) => row + ROWS_AT_A_TIME,
        }
    }
}

fn in_place<'a>(codes: &'a PyReadonlyArray2<u8>) -> Outcome<Rows<'a>> {
    let (bytes, width) = (codes.as_slice()?, codes.shape()[1]);
    if codes.is_c_contiguous() {
        Ok(Rows::one_after_another(bytes, width))
    } else {
        Ok(Rows::of_columns(bytes, width))
    }
}

pub struct Inputs<'a> {
    hands: Input<'a>,
    boards: Input<'a>,
    wild_ranks: Rows<'a>,
    coerces: bool,
}

impl<'a> Inputs<'a> {
    /// Reads the Python objects among `count` rows. If it `coerces`, a row that cannot be read is
    /// no error, unless its type is wrong, and gets a code that is no card's.
    pub fn new(
        Given(hands, boards, wild_ranks): &'a Given,
        count: usize,
        coerces: bool,
    ) -> Outcome<Self> {
        let role = |is_board| Role { is_board, coerces };
        let boards = boards.as_ref().map(|boards| Input::new(boards, role(true), count));
        Ok(Self {
            hands: Input::new(hands, role(false), count)?,
            coerces,
            boards: boards.transpose()?.unwrap_or(Input::Codes(Rows::default())),
            wild_ranks: match wild_ranks {
                Some(ranks) => Rows::new(ranks.as_slice()?, 1, count)?,
                None => Rows::default(),
            },
        })
    }
}

impl Source for Inputs<'_> {
    fn widths(&self) -> [usize; 2] {
        [self.hands.width(), self.boards.width()]
    }

    fn cost(&self) -> usize {
        let has_arrow = [&self.hands, &self.boards].iter().any(|it| matches!(it, Input::Arrow(_)));
        if has_arrow { ARROW_COST } else { 0 }
    }

    fn read(
        &self,
        Range { mut start, end: last }: Range<usize>,
        first_row: usize,
        visit: &mut dyn FnMut(Block, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let role = |is_board| Role { is_board, coerces: self.coerces };
        while start < last {
            let end = last.min(self.hands.end_from(start)).min(self.boards.end_from(start));
            let mut hands = self.hands.read(start..end, role(false));
            let mut boards = self.boards.read(start..end, role(true));
            let fault = read::finish([&mut hands, &mut boards], end - start, self.coerces);
            // An earlier row may have a card twice.
            let good = fault.as_ref().map_or(end, |(row, _)| start + row);
            let wild_ranks = self.wild_ranks.from(start);
            let ranks = wild_ranks.bytes.get(..good - start).filter(|_| self.coerces);
            if let Some(ranks) = ranks.filter(|ranks| ranks.contains(&UNREAD)) {
                let hands = hands.own_rows(ranks.len());
                for row in (0..ranks.len()).filter(|&row| ranks[row] == UNREAD) {
                    hands.set(row, &[UNREAD]);
                }
            }
            visit(Block { hands: hands.rows(), boards: boards.rows(), wild_ranks }, start..good)?;
            if let Some((_, error)) = fault {
                return Err(error.in_row(first_row + good));
            }
            start = end;
        }
        Ok(())
    }
}
