//! What to keep at a draw.
//!
//! `solver` finds the best hold of every hand, given what each final hand is worth. `strategy`
//! finds those values for a game against opponents, and `boards` keeps a strategy for each board.
//! For video poker, `outcomes` counts the results of a hold. `rule_of_thumb` covers the draws that
//! are not solved.

mod boards;
pub(crate) mod outcomes;
mod pot_share;
mod rule_of_thumb;
pub(crate) mod solver;
mod strategy;

pub(crate) use boards::BoardStrategy;
pub use boards::{SolvedDraws, boards_to_solve};
pub(crate) use pot_share::{ContestChance, power, share_of_the_pot};
pub(crate) use rule_of_thumb::{Prospect, is_worth_keeping, rule_of_thumb};
pub use strategy::DrawStrategy;
