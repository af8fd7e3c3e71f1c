//! How many of all the hands of a size have each score.
//!
//! One hand of each rank class is ranked, and counted as many times as its class has hands.

mod all_hands;
mod count;

pub use count::{Frequency, count_hands};
