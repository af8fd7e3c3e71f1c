//! Settling the deals of a query, and adding up the results.
//!
//! `unweighted` handles deals that are equally likely, in integers, and `by_classes` is its faster
//! method. `weighted` handles exact counts with ranges or choices, and importance samples, in
//! floats. Where only the board is to come beside the hands of the `contenders`, it counts
//! `by_boards` or `by_matchups`, whichever is less work. `rows` has a query for each row of a table.

mod accumulators;
mod board_sweep;
mod board_tuples;
mod by_boards;
mod by_classes;
mod by_matchups;
mod contenders;
mod rows;
mod starting_hands;
mod unweighted;
mod weighted;
mod weighted_sums;

pub use accumulators::EquitySums;
pub use rows::{EquityRows, Needs};
pub use starting_hands::{StartingHandsQuery, sum_starting_equities};
pub use weighted::WeightedCount;
