//! Settling the deals of a query, and adding up the results.
//!
//! `unweighted` handles deals that are equally likely, in integers. `weighted` handles exact counts
//! with ranges or choices, and importance samples, in floats. `by_classes` and `by_boards` are
//! their faster methods for the queries that allow them.

mod accumulators;
mod board_sweep;
mod board_tuples;
mod by_boards;
mod by_classes;
mod starting_hands;
mod unweighted;
mod weighted;
mod weighted_sums;

pub use accumulators::EquitySums;
pub use starting_hands::{StartingHandsQuery, sum_starting_equities};
pub use weighted::WeightedCount;
