//! Odds.

#[macro_use]
extern crate wildpoker_eval;

pub mod choice;
pub mod draw;
pub mod odds;
pub mod ranges;
mod symmetry;
pub mod video;
