//! A set of ranks in each lane, as one bit for each rank.
//!
//! The best rank is always bit 0, because the arithmetic on the lowest bit is the cheap kind:
//!
//! | expression | does | method |
//! |---|---|---|
//! | `x & -x` | keeps only the lowest bit | [`Ranks::best`] |
//! | `x & (x - 1)` | clears the lowest bit | [`Ranks::without_best`] |
//! | `x \| (x + 1)` | sets the lowest bit that is clear | [`Ranks::with_best_missing`] |
//!
//! So a low needs its ranks in another order than a high hand, and each order is a type:
//!
//! ```text
//! bit                         12 11 10  9  8  7  6  5  4  3  2  1  0
//! HighRanks                    2  3  4  5  6  7  8  9  T  J  Q  K  A
//! LowRanks, with the ace low   K  Q  J  T  9  8  7  6  5  4  3  2  A
//! LowRanks, deuce to seven     A  K  Q  J  T  9  8  7  6  5  4  3  2
//! ```

use super::count::Count;
use crate::card::{ACE, ALL_RANKS};
use crate::lanes::Lanes;
use crate::pool::lowest_first;
use crate::rules::Ranking;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor};

/// A set of ranks in each lane, with the best rank of an `Order` in bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranks<L, Order>(L, PhantomData<Order>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HighestFirst {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LowestFirst {}

pub type HighRanks<L> = Ranks<L, HighestFirst>;
pub type LowRanks<L> = Ranks<L, LowestFirst>;

impl<L: Lanes, Order: Copy> Ranks<L, Order> {
    #[inline(always)]
    pub fn from_bits(bits: L) -> Self {
        Self(bits, PhantomData)
    }

    #[inline(always)]
    pub fn bits(self) -> L {
        self.0
    }

    #[inline(always)]
    pub fn splat(bits: u16) -> Self {
        Self::from_bits(L::splat(bits))
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self::from_bits(L::select(mask, yes.0, no.0))
    }

    #[inline(always)]
    pub fn only(self, mask: L::Mask) -> Self {
        Self::from_bits(self.0.only(mask))
    }

    #[inline(always)]
    pub fn unless(self, mask: L::Mask) -> Self {
        Self::from_bits(self.0.unless(mask))
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self::from_bits(self.0 & !other.0)
    }

    /// Without the three bits that are no rank, where jokers are kept and carries can spill.
    #[inline(always)]
    pub fn trimmed(self) -> Self {
        Self::from_bits(self.0.masked(ALL_RANKS))
    }

    #[inline(always)]
    pub fn is(self, other: Self) -> L::Mask {
        self.0.eq(other.0)
    }

    #[inline(always)]
    pub fn is_empty(self) -> L::Mask {
        self.0.is_zero()
    }

    /// For a trimmed set. It is one instruction, where `!is_empty()` is two.
    #[inline(always)]
    pub fn has_any(self) -> L::Mask {
        self.0.is_above(0)
    }

    #[inline(always)]
    pub fn count(self) -> Count<L> {
        Count(self.0.count_ones())
    }

    /// As `count` but quicker, for a set of at most one rank.
    #[inline(always)]
    pub fn count_of_one(self) -> Count<L> {
        Count(self.0).at_most(1)
    }

    /// The best rank alone, if there is one.
    #[inline(always)]
    pub fn best(self) -> Self {
        Self::from_bits(self.0.lowest_bit())
    }

    /// Each lane's own number of its best ranks, which is at most `most`.
    #[inline(always)]
    pub fn keep_best(self, count: Count<L>, most: u16) -> Self {
        let mut rest = self.0;
        for kept in 0..most {
            let minus_one = L::splat(u16::MAX).only(count.is_above(kept));
            rest = rest & rest.wrapping_add(minus_one);
        }
        Self::from_bits(self.0 ^ rest)
    }

    #[inline(always)]
    pub fn without_best(self, count: usize) -> Self {
        let mut rest = self.0;
        for _ in 0..count {
            rest = rest & rest.wrapping_sub(L::splat(1));
        }
        Self::from_bits(rest)
    }

    /// With the best rank that it lacks, where `mask` says yes.
    #[inline(always)]
    pub fn with_best_missing(self, mask: L::Mask) -> Self {
        Self::from_bits(self.0 | self.0.plus_one_if(mask))
    }

    /// Each of up to `most` wild cards becomes the best rank that is missing.
    #[inline(always)]
    pub fn filled(mut self, wilds: Count<L>, most: u16) -> Self {
        for used in 0..most {
            self = self.with_best_missing(wilds.is_above(used));
        }
        self
    }

    /// A single rank and the four after it, untrimmed.
    #[inline(always)]
    pub fn five_in_a_row(self) -> Self {
        Self::from_bits(self.0.wrapping_mul(0b11111))
    }

    /// The number of a single rank, or 0 for no rank. Vectors have no `trailing_zeros`, so this is
    /// a De Bruijn multiplication.
    #[inline(always)]
    pub fn number(self, numbering: Numbering) -> L {
        self.0.wrapping_mul(DE_BRUIJN).shr(12).look_up(numbering.0)
    }
}

impl<L: Lanes> HighRanks<L> {
    /// The ace where `count` is 1, and nothing where it is 0.
    #[inline(always)]
    pub fn ace_if_one(count: Count<L>) -> Self {
        const { assert!(ACE == 1) };
        Self::from_bits(count.0)
    }

    /// 1 where it has the ace, and otherwise 0.
    #[inline(always)]
    pub fn count_aces(self) -> Count<L> {
        const { assert!(ACE == 1) };
        Count(self.0.masked(ACE))
    }

    /// The five ranks of the straight with this top card.
    #[inline(always)]
    pub fn straight_down(self) -> Self {
        // In a wheel, the rank after the deuce is the ace.
        let five = self.five_in_a_row().0;
        Self::from_bits(five | five.shr(13)).trimmed()
    }

    /// From 14 for a lone ace down to 2, or 0 for no rank.
    #[inline(always)]
    pub fn height(self) -> L {
        self.number(const { Numbering::down_from(14) })
    }

    /// The singles of a high score's tail, where a higher rank is a higher bit.
    #[inline(always)]
    pub fn to_tail(self) -> L {
        self.0.reverse_bits()
    }

    #[inline(always)]
    pub fn to_low(self, ranking: Ranking) -> LowRanks<L> {
        Ranks::from_bits(lowest_first(self.0, ranking))
    }
}

/// Lows compare from the top card down, which is how their bits compare as numbers.
impl<L: Lanes> LowRanks<L> {
    /// The lower of two sets of the same size. No set is lower than an empty one.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::from_bits(self.0.min(other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::from_bits(self.0.max(other.0))
    }

    /// Whether a trimmed set has a rank above `lowest`, which are all the ranks up to some one.
    #[inline(always)]
    pub fn goes_above(self, lowest: u16) -> L::Mask {
        self.0.is_above(lowest)
    }

    /// The singles of a low score's tail, complemented so that the larger score wins.
    #[inline(always)]
    pub fn to_tail(self) -> L {
        (!self.0).shl(3)
    }

    #[inline(always)]
    pub fn to_high(self, ranking: Ranking) -> HighRanks<L> {
        Ranks::from_bits(if ranking.ace_is_low() {
            self.0.masked(!ACE).shl(2).reverse_bits() | self.0.masked(ACE)
        } else {
            self.0.shl(3).reverse_bits()
        })
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident) => {
        impl<L: Lanes, Order> $operator for Ranks<L, Order> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), PhantomData)
            }
        }
    };
}

set_operator!(BitAnd, bitand);
set_operator!(BitOr, bitor);
set_operator!(BitXor, bitxor);

/// A De Bruijn sequence: no window of four bits occurs in it twice. Multiplying it by a single bit
/// shifts it, so the top four bits of the product say which bit that was.
const DE_BRUIJN: u16 = 0b0001_0011_0101_1110;

const fn window_at(place: u8) -> usize {
    (DE_BRUIJN << place >> 12) as usize
}

const _: () = {
    // The window 0 is taken from the start: it is what an empty set gives.
    let (mut taken, mut place) = (1u16, 0);
    while place < 13 {
        assert!(taken >> window_at(place) & 1 == 0, "each rank needs a window of its own");
        taken |= 1 << window_at(place);
        place += 1;
    }
};

/// A number for each rank, kept by its window of `DE_BRUIJN`.
#[derive(Clone, Copy)]
pub struct Numbering([u8; 16]);

impl Numbering {
    /// `best` for the rank in bit 0, and one less for each after it.
    pub const fn down_from(best: u8) -> Self {
        let (mut numbers, mut place) = ([0; 16], 0);
        while place < 13 {
            numbers[window_at(place)] = best - place;
            place += 1;
        }
        Self(numbers)
    }
}
