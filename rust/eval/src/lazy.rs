//! Tables that are worked out on first use, with no lock for a forked child to inherit.

use once_cell::race::OnceBox;
use std::ops::Deref;

/// A `LazyLock` at which no thread waits: each that finds it empty does the work, and the first to
/// finish is kept. A child would wait for ever for a thread that only its parent has.
pub struct Lazy<T> {
    value: OnceBox<T>,
    make: fn() -> T,
}

impl<T> Lazy<T> {
    pub const fn new(make: fn() -> T) -> Self {
        Self { value: OnceBox::new(), make }
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.value.get_or_init(|| Box::new((self.make)()))
    }
}
