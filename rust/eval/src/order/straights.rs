//! An order's straights, arranged so that the kernel can look for many at once.
//!
//! Straights that are one another's ranks moved along, and round the corner, have one *shape*. The
//! usual ten have a single shape, so one pass of shifts counts the cards held of them all.

use crate::card::ALL_RANKS;

/// The most straights that a score has room to tell apart.
pub const MAX_STRAIGHTS: usize = 32;

/// A set of a shape's straights has a bit for each, at the place of its first rank.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// How far each rank is from the first, other than the first.
    pub offsets: Vec<u32>,
    /// For each four bits of a set: the greatest `number` among them, or 0.
    pub best: [[u8; 16]; 4],
    /// The straights that have a category of their own in one suit, but for a royal flush that is
    /// listed by itself.
    pub straight_flushes: u16,
    /// The straights that are worse in one suit than a plain straight, and than a plain flush.
    pub below_a_straight: u16,
    pub below_a_flush: u16,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Straights {
    pub shapes: Vec<Shape>,
    /// The lower and the upper byte of each straight's ranks, by its `number` less one.
    pub ranks: [[u8; MAX_STRAIGHTS]; 2],
}

/// The number of a straight, which is greater for a better one, from its index in the list.
const fn number(index: usize) -> u8 {
    (MAX_STRAIGHTS - index) as u8
}

impl Straights {
    /// Adds a straight, and gives its shape with its bit there.
    pub(super) fn add(&mut self, index: usize, ranks: u16) -> (&mut Shape, u16) {
        let moved = |places: u32| (ranks >> places | ranks << (13 - places)) & ALL_RANKS;
        let first = (0..13).min_by_key(|&places| moved(places)).unwrap_or(0);
        let offsets = Vec::from_iter((1..13).filter(|offset| moved(first) >> offset & 1 == 1));
        for (bytes, byte) in self.ranks.iter_mut().zip(ranks.to_le_bytes()) {
            bytes[usize::from(number(index)) - 1] = byte;
        }
        let at =
            self.shapes.iter().position(|shape| shape.offsets == offsets).unwrap_or_else(|| {
                self.shapes.push(Shape { offsets, ..Shape::default() });
                self.shapes.len() - 1
            });
        for (bits, best) in self.shapes[at].best[first as usize / 4].iter_mut().enumerate() {
            *best = (*best).max(number(index) * (bits >> (first % 4) & 1) as u8);
        }
        (&mut self.shapes[at], 1 << first)
    }
}
