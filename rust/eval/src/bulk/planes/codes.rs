//! The bytes of as many rows as fill a plane.

use super::circuits::transposed_bits;
use crate::bulk::columns::{EACH_BYTE, read_bytes};
use crate::card::{NO_CARD, RED_JOKER};
use crate::lanes::Vector;
use crate::rows::{Rows, SLACK};

/// A byte has a bit for each of eight vectors of rows.
pub const GROUPS: usize = 8;
pub const CARDS: usize = 7;
/// The pairs to put in order, in the shortest network that sorts seven items.
#[rustfmt::skip]
const NETWORK: [[usize; 2]; 16] = [
    [0, 6], [2, 3], [4, 5], [0, 2], [1, 4], [3, 6], [0, 1], [2, 5],
    [3, 4], [1, 2], [4, 6], [2, 3], [4, 5], [1, 2], [3, 4], [5, 6],
];

/// A vector for each column, in each group of rows.
pub struct Codes<V>([[V; CARDS]; GROUPS]);

impl<V: Vector> Codes<V> {
    #[inline(always)]
    pub fn padding() -> Self {
        Self([[V::splat(u16::from(NO_CARD) * EACH_BYTE); CARDS]; GROUPS])
    }

    /// Fills the columns from `first` on with the rows from `start` on, unless those are too near
    /// their end. `SORTS` fills the first columns, and then puts each row in order.
    #[inline(always)]
    pub fn read<const SORTS: bool>(&mut self, rows: &Rows, start: usize, first: usize) -> bool {
        // With the width a constant, the loads need no checks of their own.
        match rows.width {
            0 if !SORTS => true,
            1 => self.read_at_width::<1, SORTS>(rows, start, first),
            2 => self.read_at_width::<2, SORTS>(rows, start, first),
            3 => self.read_at_width::<3, SORTS>(rows, start, first),
            4 => self.read_at_width::<4, SORTS>(rows, start, first),
            5 => self.read_at_width::<5, SORTS>(rows, start, first),
            6 => self.read_at_width::<6, SORTS>(rows, start, first),
            CARDS => self.read_at_width::<CARDS, SORTS>(rows, start, first),
            _ => false,
        }
    }

    #[inline(never)]
    fn read_at_width<const WIDTH: usize, const SORTS: bool>(
        &mut self,
        rows: &Rows,
        start: usize,
        first: usize,
    ) -> bool {
        compiled!(V, {
            let (length, first) = (2 * V::WIDTH, if SORTS { 0 } else { first });
            let rest = rows.bytes.get(start * WIDTH..).filter(|_| rows.is_one_after_another());
            match rest.and_then(|rest| rest.get(..GROUPS * length * WIDTH + SLACK)) {
                Some(run) => self.fill::<WIDTH, SORTS>(&Rows::one_after_another(run, WIDTH), first),
                None => self.fill::<WIDTH, SORTS>(&rows.from(start), first),
            }
        })
    }

    #[inline(always)]
    fn fill<const WIDTH: usize, const SORTS: bool>(&mut self, rows: &Rows, first: usize) -> bool {
        for group in 0..GROUPS {
            let mut columns = self.0[group];
            if !read_bytes(&rows.from(group * 2 * V::WIDTH), &mut columns[first..][..WIDTH]) {
                return false;
            }
            self.0[group] = if SORTS { sorted(columns) } else { columns };
        }
        true
    }

    /// Whether every code of sorted rows is padding, or at most that of a plain joker.
    #[inline(always)]
    pub fn are_usual(&self, width: usize) -> bool {
        let (mut highest, mut faults) = (V::zero(), V::zero());
        for columns in &self.0 {
            highest = highest.max_bytes(columns[width - 1]);
        }
        if above_plain_jokers(highest).has_any(u16::MAX) {
            for &column in self.0.as_flattened() {
                // The complement of padding is zero too.
                faults = faults | above_plain_jokers(column).min_bytes(!column);
            }
        }
        !faults.has_any(u16::MAX)
    }

    /// The planes of one column's bytes, from the lowest bit.
    #[inline(always)]
    pub fn planes(&self, column: usize) -> [V; 8] {
        let mut bytes = [V::zero(); GROUPS];
        for (byte, columns) in bytes.iter_mut().zip(&self.0) {
            *byte = columns[column];
        }
        transposed_bits(bytes)
    }
}

#[inline(always)]
fn sorted<V: Vector>(mut cards: [V; CARDS]) -> [V; CARDS] {
    for [one, other] in NETWORK {
        (cards[one], cards[other]) =
            (cards[one].min_bytes(cards[other]), cards[one].max_bytes(cards[other]));
    }
    cards
}

/// Zero for each byte up to the last plain joker's code.
#[inline(always)]
fn above_plain_jokers<V: Vector>(codes: V) -> V {
    codes ^ codes.min_bytes(V::splat(u16::from(RED_JOKER - 1) * EACH_BYTE))
}
