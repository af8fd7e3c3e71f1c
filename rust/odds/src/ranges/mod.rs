//! Ranges: the hands that a seat may hold, each with a weight.
//!
//! `search` finds a range's hands from its `terms`. For several ranges together, `tuples`
//! enumerates their hands, and `sampler` picks them at random by one of three methods: `alias`,
//! `rejection` or `importance`.

mod alias;
mod importance;
mod range;
mod rejection;
mod sampler;
mod search;
mod terms;
mod tuples;

pub use range::Range;
pub(crate) use sampler::RangeSampler;
pub use search::samples_ranges;
pub use terms::{Exclusion, HandSet, Suits, Term};
pub(crate) use tuples::{SizeEstimate, Tuples};
