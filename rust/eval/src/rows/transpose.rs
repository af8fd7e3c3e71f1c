//! From rows of bytes to columns in vectors.

use super::table::{Rows, SLACK};
use crate::lanes::{MAX_WIDTH, Vector};

/// Within each block, word `j` of vector `i` becomes word `i` of vector `j`. Three rounds
/// interleave one word at a time, then two, then four.
#[inline(always)]
pub fn transposed<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let ([ab0, ab1], [cd0, cd1]) = (a.zip(b, 2), c.zip(d, 2));
    let ([ef0, ef1], [gh0, gh1]) = (e.zip(f, 2), g.zip(h, 2));
    let ([first0, first1], [first2, first3]) = (ab0.zip(cd0, 4), ab1.zip(cd1, 4));
    let ([last0, last1], [last2, last3]) = (ef0.zip(gh0, 4), ef1.zip(gh1, 4));
    let ([c0, c1], [c2, c3]) = (first0.zip(last0, 8), first1.zip(last1, 8));
    let ([c4, c5], [c6, c7]) = (first2.zip(last2, 8), first3.zip(last3, 8));
    [c0, c1, c2, c3, c4, c5, c6, c7]
}

/// Rows from which a block can be loaded at the start of any of the first so many.
#[derive(Clone, Copy)]
pub struct Readable<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Readable<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8], stride: usize, count: usize) -> Option<Self> {
        Some(Self { bytes: bytes.get(..count * stride + SLACK)?, stride })
    }

    /// A block from row `first`, and one from every `step` rows after it.
    #[inline(always)]
    pub fn load<V: Vector>(self, first: usize, step: usize) -> V {
        V::load_blocks(&self.bytes[first * self.stride..], step * self.stride)
    }
}

/// Fills `columns` with the bytes of `WIDTH` rows from `start`.
#[inline(always)]
pub fn read_columns<V: Vector>(rows: &Rows, start: usize, columns: &mut [V]) {
    for (group, columns) in columns.chunks_mut(SLACK).enumerate() {
        let bytes = rows.bytes.get(start * rows.stride + group * SLACK..).unwrap_or_default();
        match Readable::new(bytes, rows.stride, V::WIDTH).filter(|_| !rows.is_by_columns()) {
            Some(readable) => read_sixteen(readable, columns),
            None => read_one_by_one(rows, start, group * SLACK, columns),
        }
    }
}

#[inline(always)]
fn read_sixteen<V: Vector>(rows: Readable, columns: &mut [V]) {
    let (mut low, mut high) = ([V::zero(); 8], [V::zero(); 8]);
    for row in 0..8 {
        [low[row], high[row]] = rows.load::<V>(row, 8).zip(V::zero(), 1);
    }
    let (first, rest) = columns.split_at_mut(columns.len().min(8));
    store(transposed(low), first);
    if !rest.is_empty() {
        store(transposed(high), rest);
    }
}

#[inline(always)]
pub fn store<V: Vector>(values: [V; 8], columns: &mut [V]) {
    for (index, value) in values.into_iter().enumerate() {
        if let Some(column) = columns.get_mut(index) {
            *column = value;
        }
    }
}

/// For the last rows of a table, a table of columns, and one row that stands for all.
fn read_one_by_one<V: Vector>(rows: &Rows, start: usize, first: usize, columns: &mut [V]) {
    compiled!(V, {
        for (index, column) in (first..).zip(columns) {
            let code = |row: usize| u16::from(rows.code(row, index));
            *column = match rows.stride {
                0 => V::splat(code(0)),
                _ => V::load(&std::array::from_fn::<_, MAX_WIDTH, _>(|lane| code(start + lane))),
            };
        }
    })
}
