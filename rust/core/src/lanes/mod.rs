//! Lanes: one 16-bit number for each of many hands, worked on all at once.
//!
//! Whatever ranks or settles many hands is written once over `Lanes`. It runs on `u16`, one hand
//! at a time, or on a vector type that `dispatch` picks for the CPU.
//!
//! A vector instruction is only emitted inside a function compiled for it. So generic code is
//! `#[inline(always)]`, or else wraps its body in `Lanes::compiled`, and uses no closures on
//! lanes: `per_suit!` stands in for `array::map`.

/// An array of an expression's value for each suit.
macro_rules! per_suit {
    ($suit:ident => $value:expr) => {
        [
            {
                let $suit: usize = 0;
                $value
            },
            {
                let $suit: usize = 1;
                $value
            },
            {
                let $suit: usize = 2;
                $value
            },
            {
                let $suit: usize = 3;
                $value
            },
        ]
    };
}

/// Runs a function's body with the instructions of a lane type, out of line.
macro_rules! compiled {
    ($lanes:ty, $body:expr) => {
        <$lanes>::compiled(
            #[inline(always)]
            || $body,
        )
    };
}

/// Implements methods that are each one expression.
macro_rules! methods {
    ($(fn $name:ident($($arguments:tt)*) -> $output:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name($($arguments)*) -> $output { $body })*
    };
}

/// Implements the methods of `Lanes` that only hand their work to the kernel.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! run_the_kernel {
    () => {
        #[inline(always)]
        fn rank(
            pool: &crate::pool::Pool<Self>,
            rules: &crate::rules::Rules,
        ) -> crate::pool::Scores<Self> {
            crate::kernel::rank(pool, rules)
        }

        #[inline(always)]
        fn rank_under_usual_rules(pool: &crate::pool::Pool<Self>) -> crate::pool::Scores<Self> {
            crate::kernel::rank_under_usual_rules(pool)
        }

        #[inline(always)]
        fn rank_exactly(
            held: &crate::pool::Pool<Self>,
            line: &crate::pool::Pool<Self>,
            own: usize,
            rules: &crate::rules::Rules,
        ) -> Option<crate::pool::Scores<Self>> {
            crate::kernel::rank_exactly(held, line, own, rules)
        }

        fn offer_unions(
            judge: &mut crate::judge::Judge<Self>,
            these: &[crate::pool::Pool<Self>],
            those: &[crate::pool::Pool<Self>],
        ) {
            compiled!(Self, crate::kernel::offer_unions(judge, [these, those]))
        }

        #[inline(always)]
        fn read_columns(rows: &crate::rows::Rows, start: usize, columns: &mut [Self]) {
            compiled!(Self, crate::kernel::read_columns(rows, start, columns))
        }
    };
}

#[cfg(target_arch = "x86_64")]
#[macro_use]
mod x86;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod scalar;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod simd128;

pub use dispatch::Path;
pub(crate) use dispatch::Task;

use crate::bulk::Block;
use crate::evaluator::Evaluator;
use crate::judge::Judge;
use crate::pool::{Pool, Scores};
use crate::rows::Rows;
use crate::rules::Rules;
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

/// An operation with the name of one of `u16`'s does the same to each lane.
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

    /// The best five of each lane. If `purity` is on at all, wild cards are counted exactly.
    fn rank(pool: &Pool<Self>, rules: &Rules) -> Scores<Self>;
    /// The same for `Rules::USUAL`, but with no call, for a loop that is worth its own copy.
    fn rank_under_usual_rules(pool: &Pool<Self>) -> Scores<Self>;
    /// The best five with exactly `own` of `held` and the rest of `line`, if it can be found
    /// without trying each five. `Rules::prefer_wild_cards` must hold.
    fn rank_exactly(
        held: &Pool<Self>,
        line: &Pool<Self>,
        own: usize,
        rules: &Rules,
    ) -> Option<Scores<Self>>;
    /// Offers each of `these` with each of `those`. No two have more than five cards together.
    fn offer_unions(judge: &mut Judge<Self>, these: &[Pool<Self>], those: &[Pool<Self>]);
    /// Fills `columns` with the bytes of `WIDTH` rows from `start`; rows past the end are 255s.
    fn read_columns(rows: &Rows, start: usize, columns: &mut [Self]);
    /// Ranks any five of the rows of a block, and gives how many it did before one that may be bad.
    fn rank_rows(evaluator: &Evaluator, block: &Block, out: &mut [u32]) -> usize;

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

/// Asks for the cache lines of some memory that will soon be needed, if the CPU can be asked.
#[inline(always)]
pub(crate) fn prefetch<T>(start: *const T, bytes: usize) {
    const LINE: usize = 64;
    for address in
        (0..bytes.div_ceil(LINE)).map(|line| start.cast::<i8>().wrapping_add(line * LINE))
    {
        #[cfg(target_arch = "x86_64")]
        #[allow(unused_unsafe, reason = "only older versions of Rust need it")]
        // SAFETY: every x86-64 CPU has this instruction, which reads nothing and cannot fault. It
        // makes the planes a sixth faster on a busy machine.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
        let _ = address;
    }
}
