//! Sixteen floats at once, on any CPU.
//!
//! Nothing here is fused or approximate, so every kernel gives the same bits. A vector instruction
//! is only emitted inside `dispatch!`, so generic code is `#[inline(always)]`.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use wildpoker_eval::lanes::prefetch;

pub const WIDTH: usize = 16;

/// A number for each of 16 hands or of 16 leaves. It fills a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [f32; WIDTH]);

impl Block {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, lanes: f32x16<S>) {
        lanes.store_array(&mut self.0);
    }

    /// Asks for a later block of the same array to be brought into the cache.
    #[inline(always)]
    pub fn prefetch_after(&self, blocks: usize) {
        prefetch(std::ptr::from_ref(self).wrapping_add(blocks), size_of::<Self>());
    }
}

/// The numbers in blocks, the last of which is filled up with zeros.
pub fn to_blocks(numbers: &[f32]) -> Vec<Block> {
    let block = |numbers: &[f32]| {
        let mut block = Block::ZERO;
        block.0[..numbers.len()].copy_from_slice(numbers);
        block
    };
    numbers.chunks(WIDTH).map(block).collect()
}

/// One column of a table that has a row of `width` blocks for each block of hands.
pub fn column(table: &[Block], width: usize, at: usize) -> impl Iterator<Item = f32> {
    table.chunks_exact(width).flat_map(move |row| row[at].0)
}

pub fn column_mut(table: &mut [Block], width: usize, at: usize) -> impl Iterator<Item = &mut f32> {
    table.chunks_exact_mut(width).flat_map(move |row| &mut row[at].0)
}

/// Writes over a column, as far as there are `numbers`.
pub fn set_column(table: &mut [Block], width: usize, at: usize, numbers: &[f32]) {
    column_mut(table, width, at).zip(numbers).for_each(|(to, from)| *to = *from);
}

/// The start of a buffer, which grows as needed. Its contents are stale.
pub fn at_least(buffer: &mut Vec<Block>, len: usize) -> &mut [Block] {
    if buffer.len() < len {
        buffer.reserve_exact(len - buffer.len());
        buffer.resize(len, Block::ZERO);
    }
    &mut buffer[..len]
}

#[inline(always)]
pub fn transpose<S: Simd>(rows: [f32x16<S>; WIDTH]) -> [f32x16<S>; WIDTH] {
    riffle(riffle(riffle(riffle(rows))))
}

/// Interleaves the first half of all the numbers with the second.
#[inline(always)]
fn riffle<S: Simd>(rows: [f32x16<S>; WIDTH]) -> [f32x16<S>; WIDTH] {
    let mut riffled = rows;
    for row in 0..WIDTH / 2 {
        (riffled[2 * row], riffled[2 * row + 1]) = rows[row].interleave(rows[row + WIDTH / 2]);
    }
    riffled
}
