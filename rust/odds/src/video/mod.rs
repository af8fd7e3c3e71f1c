//! Video poker: what a pay table pays, what to hold, and what it returns.

mod analysis;
mod best;
mod machine;
mod mistakes;
mod pricing;
mod table;

pub use machine::Machine;
pub use mistakes::Mistake;
pub use num_bigint::BigInt;
pub use table::{Line, MAX_LINES, PaidHand, Pay, PayTable};

/// The cards in a hand.
pub const SIZE: usize = 5;
