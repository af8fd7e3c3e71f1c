//! Eight lanes in a 128-bit register: SSE4 on x86-64 and NEON on AArch64, through fearless_simd.

use super::traits::{Lanes, MAX_WIDTH, Mask, Vector, bit_by_table};
use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x8, mask16x8, u8x16, u16x8, u32x4, u64x2};

#[cfg(target_arch = "aarch64")]
use fearless_simd::Neon as Token;
#[cfg(target_arch = "x86_64")]
use fearless_simd::Sse4_2 as Token;

const IS_NEON: bool = cfg!(target_arch = "aarch64");
pub const NAME: &str = if IS_NEON { "neon" } else { "sse4" };

/// As a mask, a lane is all ones or all zeros.
#[derive(Clone, Copy)]
pub struct Simd128(u16x8<Token>);

pub fn is_detected() -> bool {
    #[cfg(target_arch = "aarch64")]
    return Level::new().as_neon().is_some();
    #[cfg(target_arch = "x86_64")]
    return Level::new().as_sse4_2().is_some();
}

#[inline(always)]
fn token() -> Token {
    // SAFETY: the CPU has these instructions, because `Simd128` is private to `lanes` and is only
    // named in `dispatch`, after they have been detected.
    unsafe { Token::assume_supported() }
}

/// Both halves of two registers, zipped as items of some vector type.
macro_rules! zipped {
    ($items:ident, $one:expr, $other:expr) => {{
        let (low, high) =
            $one.0.bitcast::<$items<Token>>().interleave($other.0.bitcast::<$items<Token>>());
        [Self(low.bitcast()), Self(high.bitcast())]
    }};
}

impl Simd128 {
    methods! {
        fn bytes(self) -> u8x16<Token> = self.0.bitcast();
        fn signed(self) -> i16x8<Token> = self.0.bitcast();
        fn of_bytes(bytes: [u8; 16]) -> Self = Self(u8x16::from_slice(token(), &bytes).bitcast());
        fn of_mask(mask: mask16x8<Token>) -> Self = Self(mask.to_vector().bitcast());
        fn mask(self) -> mask16x8<Token> = mask16x8::from_vector(self.signed());
        fn swizzled(self, order: Self) -> Self = Self(self.bytes().swizzle_dyn_within_blocks(order.bytes()).bitcast());
    }
}

macro_rules! bit_operator {
    ($operator:ident, $method:ident) => {
        impl std::ops::$operator for Simd128 {
            type Output = Self;
            methods! { fn $method(self, other: Self) -> Self = Self(self.0.$method(other.0)); }
        }
    };
}

bit_operator!(BitAnd, bitand);
bit_operator!(BitOr, bitor);
bit_operator!(BitXor, bitxor);

impl std::ops::Not for Simd128 {
    type Output = Self;
    methods! { fn not(self) -> Self = Self(!self.0); }
}

impl Mask for Simd128 {
    methods! {
        fn splat(value: bool) -> Self = Lanes::splat(if value { u16::MAX } else { 0 });
        fn bits(self) -> u32 = self.mask().to_bitmask() as u32;
        fn any(self) -> bool = self.mask().any_true();
    }
}

impl Lanes for Simd128 {
    const WIDTH: usize = 8;
    type Mask = Self;

    #[inline(never)]
    fn compiled<T>(body: impl FnOnce() -> T) -> T {
        token().vectorize(body)
    }

    methods! {
        fn splat(value: u16) -> Self = Self(u16x8::splat(token(), value));
        fn load(values: &[u16; MAX_WIDTH]) -> Self = Self(u16x8::from_slice(token(), &values[..8]));
        fn to_array(self) -> [u16; MAX_WIDTH] = {
            let mut values = [0; MAX_WIDTH];
            self.0.store_slice(&mut values[..8]);
            values
        };
        fn wrapping_add(self, other: Self) -> Self = Self(self.0 + other.0);
        fn wrapping_sub(self, other: Self) -> Self = Self(self.0 - other.0);
        fn wrapping_mul(self, factor: u16) -> Self = Self(self.0 * factor);
        fn mul_high(self, factor: u16) -> Self = {
            let (first, last) = self.0.widening_mul(factor);
            Self((first >> 16).narrow(last >> 16))
        };
        fn dot(self, other: Self) -> u32 = self.signed().pairwise_dot_product(other.signed()).reduce_sum() as u32;
        fn saturating_sub(self, other: Self) -> Self = Self(self.0.saturating_sub(other.0));
        fn max(self, other: Self) -> Self = Self(self.0.max(other.0));
        fn min(self, other: Self) -> Self = Self(self.0.min(other.0));
        fn shl(self, places: u32) -> Self = Self(self.0 << places);
        fn shr(self, places: u32) -> Self = Self(self.0 >> places);
        fn count_ones(self) -> Self = Self(self.0.count_ones());
        fn reverse_bits(self) -> Self = Self(self.0.reverse_bits());
        fn bit(self) -> Self = if IS_NEON { Self(u16x8::splat(token(), 1) << self.0) } else { bit_by_table(self) };
        fn look_up(self, table: [u8; 16]) -> Self = Self::of_bytes(table).swizzled(self);
        fn eq(self, other: Self) -> Self = Self::of_mask(self.0.simd_eq(other.0));
        fn gt(self, other: Self) -> Self = Self::of_mask(self.signed().simd_gt(other.signed()));
        fn select(mask: Self, yes: Self, no: Self) -> Self = Self(mask.mask().select(yes.0, no.0));
        fn only(self, mask: Self) -> Self = self & mask;
        fn unless(self, mask: Self) -> Self = self & !mask;
    }
}

impl Vector for Simd128 {
    methods! {
        fn shuffled(self, order: [u8; 16]) -> Self = self.swizzled(Self::of_bytes(order));
        fn zip(self, other: Self, bytes: usize) -> [Self; 2] = match bytes {
            1 => zipped!(u8x16, self, other),
            2 => zipped!(u16x8, self, other),
            4 => zipped!(u32x4, self, other),
            _ => zipped!(u64x2, self, other),
        };
        fn min_bytes(self, other: Self) -> Self = Self(self.bytes().min(other.bytes()).bitcast());
        fn max_bytes(self, other: Self) -> Self = Self(self.bytes().max(other.bytes()).bitcast());
        fn has_zero_byte(self) -> bool = self.bytes().simd_eq(0).any_true();
        fn has_any(self, bits: u16) -> bool = self.masked(bits).0.simd_eq(0).any_false();
        fn store_blocks(self, out: &mut [u32], _step: usize) -> () = self.0.bitcast::<u32x4<Token>>().store_slice(&mut out[..4]);
        fn load_bytes(bytes: &[u8]) -> Self = Self(u8x16::from_slice(token(), &bytes[..16]).bitcast());
        fn load_blocks(bytes: &[u8], _step: usize) -> Self = Self::load_bytes(bytes);
    }
}
