//! Sixteen lanes in an AVX2 register.

use super::traits::{Lanes, MAX_WIDTH, Mask, Vector, bit_by_table};
use super::x86::{SWAP_BYTES, each_byte_reversed, ones_in_each_byte, store_blocks};
use std::arch::x86_64::*;
use std::mem::transmute;

/// As a mask, a lane is all ones or all zeros.
#[derive(Clone, Copy)]
pub struct Avx2(pub(super) __m256i);

pub fn is_detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

bit_operators!(Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Avx2 {
    intrinsics! {
        fn repeated(block: [u8; 16]) -> Self = Self(transmute::<[[u8; 16]; 2], __m256i>([block; 2]));
    }
}

impl Mask for Avx2 {
    intrinsics! {
        fn splat(value: bool) -> Self = Lanes::splat(if value { u16::MAX } else { 0 });
        fn bits(self) -> u32 = _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0))) as u32;
        fn any(self) -> bool = _mm256_movemask_epi8(self.0) != 0;
    }
}

impl Lanes for Avx2 {
    const WIDTH: usize = 16;
    type Mask = Self;

    #[inline(always)]
    fn compiled<T>(body: impl FnOnce() -> T) -> T {
        with_features!("avx2,bmi1,bmi2,popcnt", body)
    }

    intrinsics! {
        fn splat(value: u16) -> Self = Self(_mm256_set1_epi16(value as i16));
        fn load(values: &[u16; MAX_WIDTH]) -> Self = Self(_mm256_loadu_si256(values.as_ptr().cast()));
        fn to_array(self) -> [u16; MAX_WIDTH] = transmute::<[__m256i; 2], _>([self.0, _mm256_setzero_si256()]);
        fn wrapping_add(self, other: Self) -> Self = whole!(_mm256_add_epi16(self, other));
        fn wrapping_sub(self, other: Self) -> Self = whole!(_mm256_sub_epi16(self, other));
        fn wrapping_mul(self, factor: u16) -> Self = Self(_mm256_mullo_epi16(self.0, _mm256_set1_epi16(factor as i16)));
        fn mul_high(self, factor: u16) -> Self = Self(_mm256_mulhi_epu16(self.0, _mm256_set1_epi16(factor as i16)));
        fn dot(self, other: Self) -> u32 = {
            let sums = _mm256_madd_epi16(self.0, other.0);
            let sums = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let sums = _mm_add_epi32(sums, _mm_srli_si128::<8>(sums));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_srli_si128::<4>(sums))) as u32
        };
        fn saturating_sub(self, other: Self) -> Self = whole!(_mm256_subs_epu16(self, other));
        fn max(self, other: Self) -> Self = whole!(_mm256_max_epu16(self, other));
        fn min(self, other: Self) -> Self = whole!(_mm256_min_epu16(self, other));
        fn shl(self, places: u32) -> Self = Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(places as i32)));
        fn shr(self, places: u32) -> Self = Self(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(places as i32)));
        fn count_ones(self) -> Self = Self(_mm256_maddubs_epi16(ones_in_each_byte(self).0, _mm256_set1_epi8(1)));
        fn reverse_bits(self) -> Self = each_byte_reversed(self.shuffled(SWAP_BYTES));
        fn bit(self) -> Self = bit_by_table(self);
        fn look_up(self, table: [u8; 16]) -> Self = whole!(_mm256_shuffle_epi8(Self::repeated(table), self));
        fn eq(self, other: Self) -> Self = whole!(_mm256_cmpeq_epi16(self, other));
        fn gt(self, other: Self) -> Self = whole!(_mm256_cmpgt_epi16(self, other));
        fn select(mask: Self, yes: Self, no: Self) -> Self = whole!(_mm256_blendv_epi8(no, yes, mask));
        fn only(self, mask: Self) -> Self = self & mask;
        fn unless(self, mask: Self) -> Self = self & !mask;
    }
}

impl Vector for Avx2 {
    intrinsics! {
        fn shuffled(self, order: [u8; 16]) -> Self = whole!(_mm256_shuffle_epi8(self, Self::repeated(order)));
        fn zip(self, other: Self, bytes: usize) -> [Self; 2] = match bytes {
            1 => [whole!(_mm256_unpacklo_epi8(self, other)), whole!(_mm256_unpackhi_epi8(self, other))],
            2 => [whole!(_mm256_unpacklo_epi16(self, other)), whole!(_mm256_unpackhi_epi16(self, other))],
            4 => [whole!(_mm256_unpacklo_epi32(self, other)), whole!(_mm256_unpackhi_epi32(self, other))],
            _ => [whole!(_mm256_unpacklo_epi64(self, other)), whole!(_mm256_unpackhi_epi64(self, other))],
        };
        fn min_bytes(self, other: Self) -> Self = whole!(_mm256_min_epu8(self, other));
        fn max_bytes(self, other: Self) -> Self = whole!(_mm256_max_epu8(self, other));
        fn has_zero_byte(self) -> bool = Self(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())).any();
        fn has_any(self, bits: u16) -> bool = _mm256_testz_si256(self.0, _mm256_set1_epi16(bits as i16)) == 0;
        fn store_blocks(self, out: &mut [u32], step: usize) -> () = store_blocks(transmute::<__m256i, [[u32; 4]; 2]>(self.0), out, step);
        fn load_bytes(bytes: &[u8]) -> Self = Self(_mm256_loadu_si256(bytes[..32].as_ptr().cast()));
        fn load_blocks(bytes: &[u8], step: usize) -> Self = Self(_mm256_loadu2_m128i(bytes[step..][..16].as_ptr().cast(), bytes[..16].as_ptr().cast()));
    }
}
