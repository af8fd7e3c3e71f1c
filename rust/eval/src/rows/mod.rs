//! Tables of card codes, and reading them into lanes.

mod table;
pub(crate) mod transpose;

pub use table::{Rows, SLACK, tally};
