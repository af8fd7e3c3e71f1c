//! Ranking hands: `wildpoker_eval`.

pub mod bulk;
pub mod cells;
pub mod evaluator;
pub mod hand;
pub mod scores;
