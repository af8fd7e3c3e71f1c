//! Rows of codes that are filled one at a time.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use wildpoker_eval::NO_CARD;
use wildpoker_eval::rows::{Rows, SLACK};
use wildpoker_eval::text;

/// Rows of codes, padded to the length of the longest.
pub struct Padded {
    codes: Vec<u8>,
    width: usize,
    rows: usize,
}

impl Padded {
    pub fn new(rows: usize) -> Self {
        Self { codes: Vec::new(), width: 0, rows }
    }

    /// Rows that are all as long, one after another.
    pub fn of(mut codes: Vec<u8>, rows: usize) -> Self {
        let width = codes.len() / rows.max(1);
        codes.extend([NO_CARD; SLACK]);
        Self { codes, width, rows }
    }

    pub fn copy_of(given: Rows, rows: usize) -> Self {
        Self { codes: given.to_vec(rows), width: given.width, rows }
    }

    /// The rows of some parts, one after another.
    pub fn joined(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let width = parts.iter().map(|part| part.width).max().unwrap_or(0);
        let rows = parts.iter().map(|part| part.rows).sum();
        let mut codes = Vec::with_capacity(rows * width + SLACK);
        for mut part in parts {
            part.room(0, width);
            codes.extend_from_slice(&part.codes[..part.rows * width]);
        }
        Self::of(codes, rows)
    }

    pub fn row(&self, row: usize) -> &[u8] {
        &self.codes[row * self.width..][..self.width]
    }

    /// Drops the last columns, as far as they have only padding.
    pub fn trimmed(self) -> Self {
        let is_used = |column: &usize| (0..self.rows).any(|row| self.row(row)[*column] != NO_CARD);
        let width = (0..self.width).rfind(is_used).map_or(0, |last| last + 1);
        if width == self.width {
            return self;
        }
        let codes = (0..self.rows).flat_map(|row| &self.row(row)[..width]);
        Self::of(codes.copied().collect(), self.rows)
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows::one_after_another(&self.codes, self.width)
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u8] {
        &mut self.codes[row * self.width..][..self.width]
    }

    #[inline]
    pub fn set(&mut self, row: usize, cards: &[u8]) {
        self.room(row, cards.len()).copy_from_slice(cards);
    }

    /// Sets a row from a text that is plain, and says whether it was.
    #[inline(always)]
    pub fn set_plain(&mut self, row: usize, text: &[u8]) -> bool {
        let Some(length) = text::plain_length(text) else { return false };
        // A text that only looks plain must not widen the rows.
        if length > self.width && !text::read_plain(text, &mut vec![0; length]) {
            return false;
        }
        let codes = self.room(row, length);
        let is_plain = text::read_plain(text, codes);
        if !is_plain {
            codes.fill(NO_CARD);
        }
        is_plain
    }

    #[inline(always)]
    fn room(&mut self, row: usize, length: usize) -> &mut [u8] {
        if length > self.width {
            self.widen(length);
        }
        &mut self.codes[row * self.width..][..length]
    }

    #[cold]
    fn widen(&mut self, width: usize) {
        let mut wider = vec![NO_CARD; self.rows * width + SLACK];
        let rows = wider.chunks_mut(width).zip(self.codes.chunks(self.width.max(1)));
        for (new, old) in rows.take(self.rows) {
            new[..old.len()].copy_from_slice(old);
        }
        (self.codes, self.width) = (wider, width);
    }

    pub fn into_array(mut self, py: Python, rows: usize) -> Bound<PyArray2<u8>> {
        self.codes.truncate(rows * self.width);
        let array = Array2::from_shape_vec((rows, self.width), self.codes);
        array.expect("the codes fill their rows").into_pyarray(py)
    }
}
