//! Scores that have been checked and taken apart, kept because that takes ten times as long as
//! finding one here. All the hands of one game have a few thousand scores.

use super::layout::{Score, Value};
use crate::card::NO_CARD;
use crate::category::Category;
use crate::error::Result;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const HASH_BITS: u32 = 15;

/// The newer and the older `Decoded` for each hash of a score.
static CACHE: [[AtomicU64; 2]; 1 << HASH_BITS] =
    [const { [const { AtomicU64::new(0) }; 2] }; 1 << HASH_BITS];

/// From the lowest bit: the score in 32 bits, each of five heights in 4, their number in 4, and the
/// category's number plus one in 8. So 0 says that the score 0 is no hand.
#[derive(Clone, Copy)]
pub struct Decoded(u64);

impl Decoded {
    /// A number that is no score is an error.
    #[inline(always)]
    pub fn new(score: u32) -> Result<Self> {
        let [newer, older] = Self::entries(score);
        let (newer, older) = (newer.load(Relaxed), older.load(Relaxed));
        let entry = std::hint::select_unpredictable(newer as u32 == score, newer, older);
        if entry as u32 == score { Ok(Self(entry)) } else { Self::add(score) }
    }

    #[inline(always)]
    fn entries(score: u32) -> &'static [AtomicU64; 2] {
        &CACHE[(score.wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS)) as usize]
    }

    #[cold]
    fn add(score: u32) -> Result<Self> {
        let mut entry = u64::from(score);
        if let Some(Value { category, heights, length, .. }) = Score(score).checked_value()? {
            for (place, height) in heights.into_iter().enumerate() {
                entry |= u64::from(height) << (32 + 4 * place);
            }
            entry |= (length as u64) << 52 | (category as u64 + 1) << 56;
        }
        let [newer, older] = Self::entries(score);
        older.store(newer.swap(entry, Relaxed), Relaxed);
        Ok(Self(entry))
    }

    /// The number of its category, or 255 for no hand.
    #[inline(always)]
    pub fn category(self) -> u8 {
        const { assert!(NO_CARD == 0u8.wrapping_sub(1)) };
        ((self.0 >> 56) as u8).wrapping_sub(1)
    }

    #[inline(always)]
    pub fn value(self) -> Option<Value> {
        let nibble = |place: usize| (self.0 >> (32 + 4 * place)) as u8 % 16;
        Some(Value {
            ranking: Score(self.0 as u32).ranking()?,
            category: *Category::ALL.get(usize::from(self.category()))?,
            heights: std::array::from_fn(nibble),
            length: usize::from(nibble(5)).min(5),
        })
    }
}
