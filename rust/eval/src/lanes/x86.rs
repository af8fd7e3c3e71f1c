//! What the AVX2 and AVX-512 lanes share.

use super::traits::Vector;

/// Implements methods that are each one expression of intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($arguments:tt)*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some bodies need no intrinsic")]
        fn $name($($arguments)*) -> $output {
            // SAFETY: the CPU has these instructions, because the type is private to `lanes` and
            // is only named after they have been detected, in `dispatch`. Each load reads from an
            // array or a slice that is at least as long.
            unsafe { $body }
        }
    )*};
}

/// An intrinsic on the registers of some lanes.
macro_rules! whole {
    ($intrinsic:ident($($lanes:expr),+)) => {
        Self($intrinsic($($lanes.0),+))
    };
}

/// Implements `&`, `|`, `^` and `!` from intrinsics.
macro_rules! bit_operators {
    ($lanes:ident $(<$flag:ident>)?, $and:ident, $or:ident, $xor:ident) => {
        impl$(<const $flag: bool>)? std::ops::BitAnd for $lanes$(<$flag>)? {
            type Output = Self;
            intrinsics! { fn bitand(self, other: Self) -> Self = whole!($and(self, other)); }
        }
        impl$(<const $flag: bool>)? std::ops::BitOr for $lanes$(<$flag>)? {
            type Output = Self;
            intrinsics! { fn bitor(self, other: Self) -> Self = whole!($or(self, other)); }
        }
        impl$(<const $flag: bool>)? std::ops::BitXor for $lanes$(<$flag>)? {
            type Output = Self;
            intrinsics! { fn bitxor(self, other: Self) -> Self = whole!($xor(self, other)); }
        }
        impl$(<const $flag: bool>)? std::ops::Not for $lanes$(<$flag>)? {
            type Output = Self;
            intrinsics! { fn not(self) -> Self = self ^ <Self as Lanes>::splat(u16::MAX); }
        }
    };
}

/// Calls `body` from a function that is compiled for some instructions.
macro_rules! with_features {
    ($features:literal, $body:ident) => {{
        #[target_feature(enable = $features)]
        #[inline(never)]
        fn with_features<T>(body: impl FnOnce() -> T) -> T {
            // Only a frame that holds a vector is aligned, and other spills straddle cache lines.
            std::hint::black_box(&mut std::mem::MaybeUninit::<__m256i>::uninit());
            body()
        }
        // SAFETY: as in `intrinsics!`, the type is only used where the CPU has these features.
        unsafe { with_features($body) }
    }};
}

/// The order of bytes that swaps the two of each lane.
pub const SWAP_BYTES: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];
const ONES_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
const REVERSED_NIBBLE: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
const REVERSED_TO_HIGH: [u8; 16] = (u128::from_le_bytes(REVERSED_NIBBLE) << 4).to_le_bytes();

#[inline(always)]
pub fn ones_in_each_byte<V: Vector>(lanes: V) -> V {
    sum_of_nibbles(lanes, ONES_IN_NIBBLE, ONES_IN_NIBBLE)
}

#[inline(always)]
pub fn each_byte_reversed<V: Vector>(lanes: V) -> V {
    sum_of_nibbles(lanes, REVERSED_TO_HIGH, REVERSED_NIBBLE)
}

/// Looks up each half of each byte in a table of its own, and adds the two entries.
#[inline(always)]
fn sum_of_nibbles<V: Vector>(lanes: V, low: [u8; 16], high: [u8; 16]) -> V {
    lanes.masked(0x0f0f).look_up(low).wrapping_add(lanes.shr(4).masked(0x0f0f).look_up(high))
}

/// As `Vector::store_blocks`.
#[inline(always)]
pub fn store_blocks<const BLOCKS: usize>(blocks: [[u32; 4]; BLOCKS], out: &mut [u32], step: usize) {
    for (index, block) in blocks.iter().enumerate() {
        out[index * step..][..4].copy_from_slice(block);
    }
}
