//! Choosing the lane type for this CPU, once.

use super::Lanes;
use crate::error::{Kind, Result};
use crate::text::quote;
use std::sync::OnceLock;

const FORCING_VARIABLE: &str = "WILDPOKER_KERNEL";

/// Work that can run on any type of lanes.
pub(crate) trait Task {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Simd128,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// A type of lanes that this CPU can run. Only `available` makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path(Instructions);

impl Path {
    /// The paths that this CPU can run, the fastest last.
    pub fn available() -> Vec<Self> {
        let detected = [
            (Instructions::Portable, true),
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            (Instructions::Simd128, super::simd128::is_detected()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, super::avx2::is_detected()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, super::avx512::is_detected()),
        ];
        detected.into_iter().filter(|&(_, runs)| runs).map(|(path, _)| Self(path)).collect()
    }

    /// The fastest path, or the one that `WILDPOKER_KERNEL` names.
    pub fn chosen() -> Result<Self> {
        static CHOSEN: OnceLock<Result<Path>> = OnceLock::new();
        let forced = || std::env::var_os(FORCING_VARIABLE).unwrap_or_default();
        CHOSEN.get_or_init(|| Self::named(forced().to_string_lossy().trim())).clone()
    }

    fn named(wanted: &str) -> Result<Self> {
        let paths = Self::available();
        let fits = |path: &&Self| wanted.is_empty() || wanted.eq_ignore_ascii_case(path.name());
        paths.iter().rfind(fits).copied().ok_or_else(|| {
            let names = paths.iter().map(|path| path.name()).collect::<Vec<_>>().join(", ");
            let wanted = quote(wanted);
            Kind::Value.error(format!("{FORCING_VARIABLE} is {wanted}, but this CPU runs: {names}"))
        })
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Instructions::Simd128 => super::simd128::NAME,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
        }
    }

    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            Instructions::Portable => task.run::<u16>(),
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Instructions::Simd128 => task.run::<super::simd128::Simd128>(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => task.run::<super::avx2::Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => task.run::<super::avx512::Avx512>(),
        }
    }
}
