//! What to throw in a draw.

mod boards;
pub(crate) mod outcomes;
mod rule_of_thumb;
pub(crate) mod solver;
mod strategy;

pub use boards::{BoardStrategy, SolvedDraws, boards_to_solve};
pub(crate) use rule_of_thumb::{Prospect, is_worth_keeping, rule_of_thumb};
pub use strategy::Strategy;
pub(crate) use strategy::{Claim, power, share_of_the_pot};
