//! Hands or boards that have been read, up to a row that could not be.

use super::padded::Padded;
use std::ops::Range;
use wildpoker_eval::card::{MAX_CARDS, UNKNOWN};
use wildpoker_eval::evaluator::PLACES;
use wildpoker_eval::text::{self, ANY_JOKER, Cards, Notation};
use wildpoker_eval::{CardSet, Error, Kind, Result, Rows};

/// How many rows are made into codes at a time: few enough to stay in the cache.
pub const ROWS_AT_A_TIME: usize = 8192;

/// A row, and why it cannot be read.
pub type RowFault = (usize, Error);

/// Stands for what could not be read. It is no card's code, so its row is a bad one.
pub const UNREAD: u8 = UNKNOWN;

/// What some rows are, and what becomes of one that cannot be read.
#[derive(Clone, Copy)]
pub struct Role {
    pub is_board: bool,
    /// Whether such a row gets `UNREAD`, and is no error.
    pub coerces: bool,
}

impl Role {
    /// The codes of an empty cell: no board, but a mistake for a hand.
    pub fn missing(self) -> Result<&'static [u8]> {
        if self.is_board {
            return Ok(&[]);
        }
        self.refuse(|| Kind::Card.error("there are no cards: the cell is empty"))
    }

    /// The codes of a row that cannot be read.
    pub fn refuse(self, error: impl FnOnce() -> Error) -> Result<&'static [u8]> {
        if self.coerces { Ok(&[UNREAD]) } else { Err(error()) }
    }

    /// The codes of a text, for which there is room in `cards`.
    #[inline]
    pub fn read_text<'a>(self, text: &[u8], cards: &'a mut Cards) -> Result<&'a [u8]> {
        if !self.coerces {
            cards.read_bytes(text, &Notation::default())?;
        } else if !cards.try_read(text) || cards.codes().len() > MAX_CARDS {
            return Ok(&[UNREAD]);
        }
        Ok(cards.codes())
    }
}

pub enum Codes<'a> {
    InPlace(Rows<'a>),
    ColumnsInPlace(Vec<&'a [u8]>),
    Rows(Padded),
    /// So many columns, one after another.
    Columns(Vec<u8>, usize),
    Shared(Vec<u8>),
}

pub struct Read<'a> {
    pub codes: Codes<'a>,
    pub fault: Option<RowFault>,
    /// Whether it may have plain jokers that were text, and have no code yet.
    pub has_text_jokers: bool,
}

impl<'a> Read<'a> {
    /// Codes that were all read, with no joker left to number.
    pub fn of(codes: Codes<'a>) -> Self {
        Self { codes, fault: None, has_text_jokers: false }
    }

    pub fn in_place(rows: Rows<'a>) -> Self {
        Self::of(Codes::InPlace(rows))
    }

    pub fn rows(&self) -> Rows<'_> {
        match &self.codes {
            Codes::InPlace(rows) => *rows,
            Codes::ColumnsInPlace(columns) => Rows::of_separate_columns(columns),
            Codes::Rows(padded) => padded.rows(),
            Codes::Columns(codes, width) => Rows::of_columns(codes, *width),
            Codes::Shared(codes) => Rows::shared(codes),
        }
    }

    /// Lets the first row stand for all.
    pub fn into_shared(self) -> Read<'static> {
        let codes = Codes::Shared(self.rows().row(0).collect());
        Read { codes, fault: self.fault, has_text_jokers: self.has_text_jokers }
    }

    pub fn part(&self, rows: Range<usize>) -> Read<'_> {
        let fault = self.fault.as_ref().filter(|(row, _)| *row < rows.end);
        Read {
            codes: Codes::InPlace(self.rows().from(rows.start)),
            fault: fault.map(|(row, error)| (row.saturating_sub(rows.start), error.clone())),
            has_text_jokers: self.has_text_jokers,
        }
    }

    /// The first `count` rows, where they can be changed.
    pub fn own_rows(&mut self, count: usize) -> &mut Padded {
        if !matches!(self.codes, Codes::Rows(_)) {
            self.codes = Codes::Rows(Padded::copy_of(self.rows(), count));
        }
        match &mut self.codes {
            Codes::Rows(padded) => padded,
            _ => unreachable!("they were just copied"),
        }
    }
}

/// Numbers the jokers of `count` hands and boards, and gives the first row that has a fault.
pub fn finish([hands, boards]: [&mut Read; 2], count: usize, coerces: bool) -> Option<RowFault> {
    let of_board = boards.fault.take().map(|(row, error)| (row, error.at(PLACES[1])));
    let fault = [hands.fault.take(), of_board].into_iter().flatten().min_by_key(|(row, _)| *row);
    let good = fault.as_ref().map_or(count, |(row, _)| *row);
    number_jokers(hands, boards.rows(), good, coerces)
        .into_iter()
        .chain(number_jokers(boards, hands.rows(), good, coerces))
        .chain(fault)
        .min_by_key(|(row, _)| *row)
}

/// Gives each joker that was text a code that is neither in its row nor in that row of `others`.
fn number_jokers(read: &mut Read, others: Rows, count: usize, coerces: bool) -> Option<RowFault> {
    if !read.has_text_jokers {
        return None;
    }
    let rows = read.own_rows(count);
    (0..count).find_map(|row| {
        let codes = rows.row_mut(row);
        if !codes.contains(&ANY_JOKER) {
            return None;
        }
        let taken = others.row(row).fold(CardSet::of_codes(codes), |set, it| set | CardSet::of(it));
        // A joker too many is left with no card's code, which makes its row a bad one.
        let fault = text::number_jokers_among(codes.iter_mut(), taken).err();
        fault.filter(|_| !coerces).map(|error| (row, error))
    })
}
