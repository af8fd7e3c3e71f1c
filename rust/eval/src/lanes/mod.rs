//! SIMD lanes: many 16-bit numbers that are worked on at once. Nothing here knows of poker.
//!
//! Code that is generic over [`Lanes`] runs on `u16`, one number at a time, or on the vector type
//! that an [`InstructionSet`] picks for the CPU.
//!
//! A vector instruction is only emitted inside a function compiled for it. So generic code is
//! `#[inline(always)]`, or else wraps its body in `compiled!`, and uses no closures on lanes.

/// Runs a function's body with the instructions of a lane type. The compiler may still inline it
/// into another such body, unless the function is `#[inline(never)]`.
#[macro_export]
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

mod prefetch;
mod traits;

pub use dispatch::{InstructionSet, VectorTask};
pub use prefetch::prefetch;
pub use traits::{Lanes, MAX_WIDTH, Mask, Vector};
