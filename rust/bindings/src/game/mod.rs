//! Deals and showdowns: `wildpoker_game`.

pub mod deal;
pub mod observation;
pub mod plan;
pub mod showdown;
pub mod usual_deal;
