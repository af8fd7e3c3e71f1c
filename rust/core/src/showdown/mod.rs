//! The rules of a showdown, each written once over lanes, for one deal or for many.

mod any_five;
mod bulk;
mod choice;
pub(crate) mod hands;
mod midhand;
pub(crate) mod position;
mod reading;
mod results;
mod setting;
pub(crate) mod settle;

pub use bulk::Deals;
pub use midhand::WildNow;
pub use reading::{Award, BoardReading, Finding, Played, Reading, SeatReading};
pub use results::Results;
pub use settle::POT;
