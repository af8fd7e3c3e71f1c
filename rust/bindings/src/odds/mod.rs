//! Odds, ranges and video poker: `wildpoker_odds`.

pub mod choices;
pub mod equity;
pub mod ranges;
pub mod rows;
pub mod starting_hands;
pub mod video;
