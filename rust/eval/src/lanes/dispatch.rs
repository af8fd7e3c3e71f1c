//! Choosing the lane type for this CPU, once.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
#[cfg(target_arch = "x86_64")]
use super::avx512::Avx512;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::simd128::Simd128;
use super::traits::Vector;
use crate::error::{Kind, Result, quote};
use std::sync::OnceLock;

const FORCING_VARIABLE: &str = "WILDPOKER_KERNEL";

/// Work that has one version for vectors of any width, and one for a CPU without them.
pub trait VectorTask {
    type Output;
    fn run_scalar(self) -> Self::Output;
    fn run_vector<V: Vector>(self) -> Self::Output;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Simd128,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// SIMD instructions that this CPU can run. Only `available` makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstructionSet(Level);

impl InstructionSet {
    /// Those that this CPU can run, the fastest last.
    pub fn available() -> Vec<Self> {
        let detected = [
            (Level::Portable, true),
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            (Level::Simd128, super::simd128::is_detected()),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, super::avx2::is_detected()),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, super::avx512::is_detected()),
        ];
        detected.into_iter().filter(|&(_, runs)| runs).map(|(set, _)| Self(set)).collect()
    }

    /// The fastest, or the one that `WILDPOKER_KERNEL` names.
    pub fn chosen() -> Result<Self> {
        static CHOSEN: OnceLock<Result<InstructionSet>> = OnceLock::new();
        let forced = || std::env::var_os(FORCING_VARIABLE).unwrap_or_default();
        CHOSEN.get_or_init(|| Self::named(forced().to_string_lossy().trim())).clone()
    }

    fn named(wanted: &str) -> Result<Self> {
        let sets = Self::available();
        let fits = |set: &&Self| wanted.is_empty() || wanted.eq_ignore_ascii_case(set.name());
        sets.iter().rfind(fits).copied().ok_or_else(|| {
            let names = sets.iter().map(|set| set.name()).collect::<Vec<_>>().join(", ");
            let wanted = quote(wanted);
            Kind::Value.error(format!("{FORCING_VARIABLE} is {wanted}, but this CPU runs: {names}"))
        })
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Level::Simd128 => super::simd128::NAME,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
        }
    }

    /// The same instructions as fearless_simd knows them, for work on floats. Its AVX-512 needs
    /// Ice Lake, so an earlier CPU gets AVX2.
    pub fn for_floats(self) -> fearless_simd::Level {
        let best = fearless_simd::Level::new();
        match self.0 {
            Level::Portable => fearless_simd::Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Level::Simd128 => best.as_sse4_2().map_or(best, fearless_simd::Level::Sse4_2),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => best.as_avx2().map_or(best, fearless_simd::Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => best,
            #[cfg(target_arch = "aarch64")]
            Level::Simd128 => best,
        }
    }

    pub fn run<T: VectorTask>(self, task: T) -> T::Output {
        match self.0 {
            Level::Portable => task.run_scalar(),
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Level::Simd128 => task.run_vector::<Simd128>(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => task.run_vector::<Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => task.run_vector::<Avx512>(),
        }
    }

    /// As `run`, but with BITALG and GFNI where the CPU has them. That compiles the task once more,
    /// so it is for work that counts and reverses many bits.
    pub fn run_with_popcount<T: VectorTask>(self, task: T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        if self.0 == Level::Avx512 && super::avx512::has_gfni() {
            return task.run_vector::<Avx512<true>>();
        }
        self.run(task)
    }
}
