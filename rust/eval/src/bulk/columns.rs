//! Rows read as a vector of bytes for each column, and their scores written back in order.

use crate::lanes::{MAX_WIDTH, Vector};
use crate::pool::Scores;
use crate::rows::Rows;
use crate::rows::transpose::{Readable, store, transposed};

/// The most rows that the bytes of a vector hold.
pub const MOST_ROWS: usize = 2 * MAX_WIDTH;
/// Times a byte, it is that byte in both halves of a lane.
pub const EACH_BYTE: u16 = 0x0101;
const ROWS_IN_BLOCK: usize = 16;
/// For each width up to eight, the order of bytes that zips two rows.
static ORDERS: [[u8; 16]; 9] = {
    let (mut orders, mut index) = ([[0; 16]; 9], 0);
    while index < 9 * 16 {
        let (width, place) = (index / 16, index % 16);
        orders[width][place] = (place / 2 + place % 2 * width) as u8;
        index += 1;
    }
    orders
};

/// Fills a vector for each column, unless the rows are too near their end to be read in place.
#[inline(always)]
pub fn read_bytes<V: Vector>(rows: &Rows, columns: &mut [V]) -> bool {
    debug_assert_eq!(rows.width, columns.len());
    if rows.stride == 0 {
        for (index, column) in columns.iter_mut().enumerate() {
            *column = V::splat(u16::from(rows.code(0, index)) * EACH_BYTE);
        }
    } else if rows.is_by_columns() {
        for (index, column) in columns.iter_mut().enumerate() {
            let Some(bytes) = rows.column(index).get(..2 * V::WIDTH) else { return false };
            *column = V::load_bytes(bytes);
        }
    } else {
        let Some(readable) = Readable::new(rows.bytes, columns.len(), 2 * V::WIDTH) else {
            return false;
        };
        transpose_bytes(readable, columns);
    }
    true
}

/// As `read_bytes` for any `count` rows, of which the last is repeated to fill the vectors.
#[cold]
pub fn read_last_bytes<V: Vector>(rows: &Rows, count: usize, columns: &mut [V]) {
    compiled!(V, {
        for (index, column) in columns.iter_mut().enumerate() {
            let mut bytes = [rows.code(count - 1, index); MOST_ROWS];
            for (row, byte) in bytes[..count].iter_mut().enumerate() {
                *byte = rows.code(row, index);
            }
            *column = V::load_bytes(&bytes);
        }
    })
}

#[inline(always)]
fn transpose_bytes<V: Vector>(rows: Readable, columns: &mut [V]) {
    let width = columns.len();
    // Each block of these holds two rows, with the bytes of a column side by side.
    let (mut first_eight, mut last_eight) = ([V::zero(); 8], [V::zero(); 8]);
    // If the compiler knows the order, it merges it into the next round, at twice the shuffles.
    let order = *std::hint::black_box(&ORDERS[width.min(8)]);
    for pair in 0..8 {
        let bytes = rows.load::<V>(2 * pair, ROWS_IN_BLOCK);
        if width <= 8 {
            first_eight[pair] = bytes.shuffled(order);
        } else {
            let next = rows.load(2 * pair + 1, ROWS_IN_BLOCK);
            [first_eight[pair], last_eight[pair]] = bytes.zip(next, 1);
        }
    }
    let (first, rest) = columns.split_at_mut(width.min(8));
    store(transposed(first_eight), first);
    if !rest.is_empty() {
        store(transposed(last_eight), rest);
    }
}

/// Writes the scores of the rows that `zip` takes for one `half` of a column's bytes.
#[inline(always)]
pub fn store_scores<V: Vector>(scores: Scores<V>, half: usize, out: &mut [u32]) {
    let [first, second] = scores.tail.zip(scores.head, 2);
    first.store_blocks(&mut out[8 * half..], ROWS_IN_BLOCK);
    second.store_blocks(&mut out[8 * half + 4..], ROWS_IN_BLOCK);
}
