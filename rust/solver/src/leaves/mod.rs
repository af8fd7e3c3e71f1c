//! What each hand wins at the folds and the showdowns.

pub mod settlement;
pub mod sweep;
pub mod totals;
