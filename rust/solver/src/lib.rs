//! Solves a heads-up spot of any game whose cards to come are board cards.
//!
//! It knows no rule of betting. The caller gives a tree of [`Node`]s with the chips at each leaf,
//! and this crate runs discounted counterfactual regret minimization (CFR) on it, with a vector of
//! hands at each node and no abstraction of the cards.
//!
//! Each module uses only those above it:
//!
//! | Module | Job |
//! |---|---|
//! | `simd` | Sixteen floats at once. |
//! | `cards` | Each seat's hands, the boards to come, and the scores that they give. |
//! | `tree`, `street` | The betting as the caller gives it; all of it that is on one board. |
//! | `leaves` | What each hand wins at the folds and showdowns. |
//! | `cfr` | Strategies, regrets and best responses at the decisions. |
//! | `game`, `traversal` | All of that laid out in memory; one pass over it, on threads. |
//! | `solution`, `average` | The strategy and the values at a node; adding that strategy up. |
//! | `memory` | What a spot will need, before anything is laid out. |
//! | `schedule`, `solver` | When to measure the exploitability; the iterations. |
//!
//! Some words are used throughout:
//!
//! - A hand's *reach* is its weight, times the chance that it takes the actions that lead here.
//! - Its *value* is what it wins, summed over the reach of the other seat's hands. Chips are
//!   counted in pots and from an even split, so that what one seat wins the other loses.
//! - A *pass* finds the values of one seat's hands. That seat is `seat`, and the other `opponent`.

mod average;
mod cards;
mod cfr;
mod game;
mod leaves;
mod memory;
mod schedule;
mod simd;
mod solution;
mod solver;
mod street;
mod traversal;
mod tree;

pub use cards::spot::{MadeHands, Spot};
pub use game::{Game, Step};
pub use memory::bytes_needed;
pub use solution::Solution;
pub use solver::{Lock, Outcome, solve};
pub use tree::{Node, Tree};
