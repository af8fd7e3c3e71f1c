//! Deals that are made in the order of play, with every seat making its choices.

pub(super) mod chance;
pub(super) mod drawing;
pub(super) mod inference;
mod no_peek;
mod pattern;
pub(super) mod progress;
pub(super) mod rounds;
pub(super) mod stages;
mod stock;
mod table;

pub use pattern::{finished, put_out};
