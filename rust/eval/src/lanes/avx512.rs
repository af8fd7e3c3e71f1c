//! Thirty-two lanes in an AVX-512 register.

use super::avx2::Avx2;
use super::traits::{Lanes, MAX_WIDTH, Mask, Vector};
use super::x86::{SWAP_BYTES, each_byte_reversed, ones_in_each_byte, store_blocks};
use std::arch::x86_64::*;

/// With `GFNI`, one instruction counts or reverses bits, as on Ice Lake, Zen 4 and later CPUs.
///
/// It is written in intrinsics because fearless_simd asks for Ice Lake, and this needs only the F,
/// BW and VL sets.
#[derive(Clone, Copy)]
pub struct Avx512<const GFNI: bool = false>(__m512i);

pub fn is_detected() -> bool {
    super::avx2::is_detected()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

pub fn has_gfni() -> bool {
    is_x86_feature_detected!("avx512bitalg") && is_x86_feature_detected!("gfni")
}

/// The matrix over bits that reverses a byte.
const MIRROR: i64 = 0x8040_2010_0804_0201u64 as i64;

bit_operators!(Avx512<GFNI>, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl<const GFNI: bool> Avx512<GFNI> {
    intrinsics! {
        fn repeated(block: [u8; 16]) -> __m512i = _mm512_broadcast_i32x4(_mm_loadu_si128(block.as_ptr().cast()));
    }
}

impl Mask for __mmask32 {
    #[inline(always)]
    fn splat(value: bool) -> Self {
        if value { Self::MAX } else { 0 }
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
}

impl<const GFNI: bool> Lanes for Avx512<GFNI> {
    const WIDTH: usize = 32;
    type Mask = __mmask32;

    #[inline(always)]
    fn compiled<T>(body: impl FnOnce() -> T) -> T {
        if GFNI {
            with_features!(
                "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512bitalg,gfni",
                body
            )
        } else {
            with_features!("avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl", body)
        }
    }

    intrinsics! {
        fn splat(value: u16) -> Self = Self(_mm512_set1_epi16(value as i16));
        fn load(values: &[u16; MAX_WIDTH]) -> Self = Self(_mm512_loadu_si512(values.as_ptr().cast()));
        fn to_array(self) -> [u16; MAX_WIDTH] = std::mem::transmute::<__m512i, _>(self.0);
        fn wrapping_add(self, other: Self) -> Self = whole!(_mm512_add_epi16(self, other));
        fn wrapping_sub(self, other: Self) -> Self = whole!(_mm512_sub_epi16(self, other));
        fn wrapping_mul(self, factor: u16) -> Self = Self(_mm512_mullo_epi16(self.0, _mm512_set1_epi16(factor as i16)));
        fn mul_high(self, factor: u16) -> Self = Self(_mm512_mulhi_epu16(self.0, _mm512_set1_epi16(factor as i16)));
        fn dot(self, other: Self) -> u32 = _mm512_reduce_add_epi32(_mm512_madd_epi16(self.0, other.0)) as u32;
        fn saturating_sub(self, other: Self) -> Self = whole!(_mm512_subs_epu16(self, other));
        fn max(self, other: Self) -> Self = whole!(_mm512_max_epu16(self, other));
        fn min(self, other: Self) -> Self = whole!(_mm512_min_epu16(self, other));
        fn shl(self, places: u32) -> Self = Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(places as i32)));
        fn shr(self, places: u32) -> Self = Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(places as i32)));
        fn count_ones(self) -> Self = match GFNI {
            true => Self(_mm512_popcnt_epi16(self.0)),
            false => Self(_mm512_maddubs_epi16(ones_in_each_byte(self).0, _mm512_set1_epi8(1))),
        };
        fn reverse_bits(self) -> Self = match GFNI {
            true => Self(_mm512_gf2p8affine_epi64_epi8::<0>(self.0, _mm512_set1_epi64(MIRROR))),
            false => each_byte_reversed(self),
        }.shuffled(SWAP_BYTES);
        fn bit(self) -> Self = Self(_mm512_sllv_epi16(_mm512_set1_epi16(1), self.0));
        fn look_up(self, table: [u8; 16]) -> Self = Self(_mm512_shuffle_epi8(Self::repeated(table), self.0));
        fn eq(self, other: Self) -> __mmask32 = _mm512_cmpeq_epi16_mask(self.0, other.0);
        fn gt(self, other: Self) -> __mmask32 = _mm512_cmpgt_epi16_mask(self.0, other.0);
        fn select(mask: __mmask32, yes: Self, no: Self) -> Self = Self(_mm512_mask_blend_epi16(mask, no.0, yes.0));
    }
}

impl<const GFNI: bool> Vector for Avx512<GFNI> {
    intrinsics! {
        fn shuffled(self, order: [u8; 16]) -> Self = Self(_mm512_shuffle_epi8(self.0, Self::repeated(order)));
        fn zip(self, other: Self, bytes: usize) -> [Self; 2] = match bytes {
            1 => [whole!(_mm512_unpacklo_epi8(self, other)), whole!(_mm512_unpackhi_epi8(self, other))],
            2 => [whole!(_mm512_unpacklo_epi16(self, other)), whole!(_mm512_unpackhi_epi16(self, other))],
            4 => [whole!(_mm512_unpacklo_epi32(self, other)), whole!(_mm512_unpackhi_epi32(self, other))],
            _ => [whole!(_mm512_unpacklo_epi64(self, other)), whole!(_mm512_unpackhi_epi64(self, other))],
        };
        fn min_bytes(self, other: Self) -> Self = whole!(_mm512_min_epu8(self, other));
        fn max_bytes(self, other: Self) -> Self = whole!(_mm512_max_epu8(self, other));
        fn has_zero_byte(self) -> bool = _mm512_testn_epi8_mask(self.0, self.0) != 0;
        fn has_any(self, bits: u16) -> bool = _mm512_test_epi16_mask(self.0, _mm512_set1_epi16(bits as i16)) != 0;
        fn store_blocks(self, out: &mut [u32], step: usize) -> () = store_blocks(std::mem::transmute::<__m512i, [[u32; 4]; 4]>(self.0), out, step);
        fn load_bytes(bytes: &[u8]) -> Self = Self(_mm512_loadu_si512(bytes[..64].as_ptr().cast()));
        fn load_blocks(bytes: &[u8], step: usize) -> Self = {
            let (low, high) = (Avx2::load_blocks(bytes, step), Avx2::load_blocks(&bytes[2 * step..], step));
            Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0))
        };
    }
}
