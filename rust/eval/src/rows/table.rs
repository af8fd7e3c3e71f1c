//! A table of card codes, as the caller holds it.

use crate::card::{CardSet, NO_CARD};
use crate::error::{Kind, Result};

/// How far past the start of a row a vector load reads. Rows that end sooner are copied first.
pub const SLACK: usize = 16;

/// The cards of a row, and how many codes are not padding. The set is smaller than the count if a
/// card is repeated or a code is bad.
#[inline(always)]
pub fn tally(codes: &[u8]) -> (CardSet, usize) {
    codes.iter().fold((CardSet::EMPTY, 0), |(cards, count), &code| {
        (cards | CardSet::of(code), count + usize::from(code != NO_CARD))
    })
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rows<'a> {
    pub bytes: &'a [u8],
    pub width: usize,
    /// The distance from one row to the next, which is 0 if one row stands for all.
    pub stride: usize,
    /// The distance from one code of a row to the next.
    column_stride: usize,
    /// The columns, if each lies by itself and not in `bytes`, and how many rows to pass over.
    apart: &'a [&'a [u8]],
    skipped: usize,
}

impl<'a> Rows<'a> {
    /// `count` rows of `width` codes, or one row that stands for them all.
    pub fn new(bytes: &'a [u8], width: usize, count: usize) -> Result<Self> {
        if Some(bytes.len()) == width.checked_mul(count) {
            Ok(Self::one_after_another(bytes, width))
        } else if bytes.len() == width {
            Ok(Self::shared(bytes))
        } else {
            Err(Kind::Value.error(format!("{} codes are not {count} rows of {width}", bytes.len())))
        }
    }

    #[inline]
    pub fn one_after_another(bytes: &'a [u8], width: usize) -> Self {
        Self { bytes, width, stride: width, column_stride: 1, ..Self::default() }
    }

    /// One row that stands for all.
    pub fn shared(codes: &'a [u8]) -> Self {
        Self { bytes: codes, width: codes.len(), column_stride: 1, ..Self::default() }
    }

    /// `width` columns of one length, one after another.
    pub fn of_columns(bytes: &'a [u8], width: usize) -> Self {
        Self {
            bytes,
            width,
            stride: 1,
            column_stride: bytes.len() / width.max(1),
            ..Self::default()
        }
    }

    pub fn of_separate_columns(columns: &'a [&'a [u8]]) -> Self {
        Self { width: columns.len(), stride: 1, apart: columns, ..Self::default() }
    }

    #[inline]
    pub(crate) fn is_one_after_another(&self) -> bool {
        self.stride == self.width && self.column_stride == 1
    }

    /// Whether the codes of each column are side by side.
    #[inline]
    pub(crate) fn is_by_columns(&self) -> bool {
        self.stride == 1
    }

    /// The bytes from the first code of a column on.
    #[inline]
    pub(crate) fn column(&self, index: usize) -> &'a [u8] {
        let bytes = match self.apart.get(index) {
            Some(column) => column.get(self.skipped..),
            None => self.bytes.get(index * self.column_stride..),
        };
        bytes.unwrap_or_default()
    }

    /// There is no card past the end of a row, or of the bytes.
    #[inline]
    pub fn code(&self, row: usize, column: usize) -> u8 {
        let code = match self.apart.get(column) {
            Some(codes) => codes.get(self.skipped + row),
            None => self.bytes.get(row * self.stride + column * self.column_stride),
        };
        code.copied().filter(|_| column < self.width).unwrap_or(NO_CARD)
    }

    #[inline]
    pub fn row(self, row: usize) -> impl Iterator<Item = u8> {
        (0..self.width).map(move |column| self.code(row, column))
    }

    /// A copy of the first `count` rows, one after another, and then `SLACK`.
    pub fn to_vec(&self, count: usize) -> Vec<u8> {
        let size = count * self.width;
        let mut codes = vec![NO_CARD; size + SLACK];
        if let Some(bytes) = self.bytes.get(..size).filter(|_| self.is_one_after_another()) {
            codes[..size].copy_from_slice(bytes);
            return codes;
        }
        for index in 0..self.width {
            let column = self.column(index);
            for (row, codes) in codes[..size].chunks_exact_mut(self.width).enumerate() {
                codes[index] = column.get(row * self.stride).copied().unwrap_or(NO_CARD);
            }
        }
        codes
    }

    /// The rows from `index` on.
    #[inline]
    pub fn from(&self, index: usize) -> Self {
        let bytes = self.bytes.get(index * self.stride..).unwrap_or_default();
        Self { bytes, skipped: self.skipped + index, ..*self }
    }
}
