//! The operations that every type of lanes has.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The most lanes of any type.
pub const MAX_WIDTH: usize = 32;

/// A yes or a no for each lane.
pub trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    fn splat(value: bool) -> Self;
    /// A bit for each lane, from bit 0.
    fn bits(self) -> u32;
    fn any(self) -> bool;
}

/// A 16-bit number in each lane. A method with the name of one of `u16`'s works on each lane.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const WIDTH: usize;
    type Mask: Mask;

    fn compiled<T>(body: impl FnOnce() -> T) -> T;

    fn splat(value: u16) -> Self;
    fn load(values: &[u16; MAX_WIDTH]) -> Self;
    /// The lanes, and then zeros.
    fn to_array(self) -> [u16; MAX_WIDTH];

    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn wrapping_mul(self, factor: u16) -> Self;
    /// The upper half of the product.
    fn mul_high(self, factor: u16) -> Self;
    /// The sum over all lanes of their products, for numbers below 2¹⁵ and a sum below 2³².
    fn dot(self, other: Self) -> u32;
    fn saturating_sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn shl(self, places: u32) -> Self;
    fn shr(self, places: u32) -> Self;
    fn count_ones(self) -> Self;
    fn reverse_bits(self) -> Self;
    /// The bit at this place, which is below 16.
    fn bit(self) -> Self;
    /// Each byte's entry in a table, or 0 if its top bit is set. CPUs differ on 16 to 127.
    fn look_up(self, table: [u8; 16]) -> Self;

    fn eq(self, other: Self) -> Self::Mask;
    /// For numbers below 2¹⁵.
    fn gt(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn is(self, value: u16) -> Self::Mask {
        self.eq(Self::splat(value))
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.is(0)
    }

    #[inline(always)]
    fn is_above(self, value: u16) -> Self::Mask {
        self.gt(Self::splat(value))
    }

    #[inline(always)]
    fn is_below(self, value: u16) -> Self::Mask {
        Self::splat(value).gt(self)
    }

    #[inline(always)]
    fn masked(self, bits: u16) -> Self {
        self & Self::splat(bits)
    }

    /// Itself where `mask` says yes, and otherwise zero.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::zero())
    }

    #[inline(always)]
    fn unless(self, mask: Self::Mask) -> Self {
        Self::select(mask, Self::zero(), self)
    }

    #[inline(always)]
    fn plus_one_if(self, mask: Self::Mask) -> Self {
        // An AVX2 mask is already -1 where it says yes.
        self.wrapping_sub(Self::splat(u16::MAX).only(mask))
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & Self::zero().wrapping_sub(self)
    }

    #[inline(always)]
    fn highest_bit(self) -> Self {
        self.reverse_bits().lowest_bit().reverse_bits()
    }
}

/// Lanes in a register made of 16-byte blocks, whose bytes can be worked on too.
pub trait Vector: Lanes {
    /// Each block's bytes in another order.
    fn shuffled(self, order: [u8; 16]) -> Self;
    /// Within each block, the items of the low halves in turn, and those of the high halves.
    fn zip(self, other: Self, bytes: usize) -> [Self; 2];
    fn min_bytes(self, other: Self) -> Self;
    fn max_bytes(self, other: Self) -> Self;
    fn has_zero_byte(self) -> bool;
    fn has_any(self, bits: u16) -> bool;
    /// Writes each pair of lanes as one number, and a block to every `step` numbers of `out`.
    fn store_blocks(self, out: &mut [u32], step: usize);
    fn load_bytes(bytes: &[u8]) -> Self;
    /// A block from the start of `bytes`, and one from every `step` bytes after it.
    fn load_blocks(bytes: &[u8], step: usize) -> Self;
}

/// As `Lanes::bit`, where the lanes cannot each be shifted by a number of their own.
#[inline(always)]
pub fn bit_by_table<V: Vector>(place: V) -> V {
    const BIT_OF_BYTE: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    (place | (place ^ V::splat(8)).shl(8)).look_up(BIT_OF_BYTE)
}
