//! Deals and showdowns.

#[macro_use]
extern crate wildpoker_eval;

pub mod deal;
pub mod dealing;
pub mod input;
pub mod plan;
pub mod showdown;
