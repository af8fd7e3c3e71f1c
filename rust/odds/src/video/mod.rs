//! Video poker: what a pay table pays, what to hold, and what it returns.
//!
//! Every figure that is reported as a fraction comes from integer counts, so rounding decides
//! nothing.

mod analysis;
mod best_holds;
mod machine;
mod mistakes;
mod pay_table;

pub use machine::Machine;
pub use mistakes::Mistake;
pub use pay_table::{Line, Pay, PayTable, SIZE};
