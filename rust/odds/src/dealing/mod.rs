//! Completing the deal of a query, at random or in every way.
//!
//! Sample `n` of a seed has its own shuffle, so the work can be divided anywhere, and lanes draw
//! the same cards as dealing one row at a time does.
//!
//! With no choices to make, a deal is one shuffle or one step of an `enumeration`. A deal with
//! choices is made one at a time in `play_order`, and then settled in lanes like any other.

mod card_source;
mod deal_state;
mod dealer;
mod deck;
mod enumeration;
mod hidden_cards;
mod play_order;
mod range_lanes;
mod washouts;

pub use card_source::{CardSource, EveryDeal, SizeProbe};
pub use dealer::Dealer;
pub use play_order::PlayOrderDealer;
pub use range_lanes::RangeLanes;
