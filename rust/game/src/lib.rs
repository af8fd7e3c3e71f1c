//! Deals and showdowns of any poker game that is given as data. No game is known here by name.
//!
//! Each module uses only those above it:
//!
//! | Module | Job |
//! |---|---|
//! | [`deal`] | Every card of a hand, with its owner, its face and when it came. |
//! | [`plan`] | A game's steps, triggers, wild rules and contests, read from JSON and checked. |
//! | [`showdown`] | What is wild, each seat's best hands, and the shares of the pot. |
//! | [`symmetry`] | Suit isomorphism, and the classes of hands that it gives. |
//! | [`dealing`], [`input`] | A deal at random; a deal from hands as people enter them. |

#[macro_use]
extern crate wildpoker_eval;

pub mod deal;
pub mod dealing;
pub mod input;
pub mod plan;
pub mod showdown;
pub mod symmetry;

pub use deal::{Deal, Dealt, Face, Fate, MAX_SEATS, Owner};
pub use plan::Plan;
pub use plan::flow::Choice;
pub use showdown::{DealBatch, POT_UNITS, Showdown};
