//! Which five cards of a row make a value that is known.

pub use crate::search::first_five;
