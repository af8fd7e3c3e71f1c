//! One lane, for any CPU.

use super::traits::{Lanes, MAX_WIDTH, Mask};

impl Mask for bool {
    #[inline(always)]
    fn splat(value: bool) -> Self {
        value
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.into()
    }

    #[inline(always)]
    fn any(self) -> bool {
        self
    }
}

impl Lanes for u16 {
    const WIDTH: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn compiled<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    methods! {
        fn splat(value: u16) -> Self = value;
        fn load(values: &[u16; MAX_WIDTH]) -> Self = values[0];
        fn to_array(self) -> [u16; MAX_WIDTH] = std::array::from_fn(|lane| self.only(lane == 0));
        fn wrapping_add(self, other: Self) -> Self = u16::wrapping_add(self, other);
        fn wrapping_sub(self, other: Self) -> Self = u16::wrapping_sub(self, other);
        fn wrapping_mul(self, factor: u16) -> Self = u16::wrapping_mul(self, factor);
        fn mul_high(self, factor: u16) -> Self = ((u32::from(self) * u32::from(factor)) >> 16) as u16;
        fn dot(self, other: Self) -> u32 = u32::from(self) * u32::from(other);
        fn saturating_sub(self, other: Self) -> Self = u16::saturating_sub(self, other);
        fn max(self, other: Self) -> Self = Ord::max(self, other);
        fn min(self, other: Self) -> Self = Ord::min(self, other);
        fn shl(self, places: u32) -> Self = self << places;
        fn shr(self, places: u32) -> Self = self >> places;
        fn count_ones(self) -> Self = u16::count_ones(self) as u16;
        fn reverse_bits(self) -> Self = u16::reverse_bits(self);
        fn bit(self) -> Self = 1 << self;
        fn look_up(self, table: [u8; 16]) -> Self = u16::from_le_bytes(self.to_le_bytes().map(|byte| entry_of(table, byte)));
        fn eq(self, other: Self) -> bool = self == other;
        fn gt(self, other: Self) -> bool = self > other;
        fn select(mask: bool, yes: Self, no: Self) -> Self = std::hint::select_unpredictable(mask, yes, no);
    }
}

fn entry_of(table: [u8; 16], byte: u8) -> u8 {
    if byte < 0x80 { table[usize::from(byte % 16)] } else { 0 }
}
