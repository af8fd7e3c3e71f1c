//! The rules of a showdown, each written once over lanes, for one deal or for many.

mod bulk;
pub(crate) mod hands;
mod midhand;
pub(crate) mod position;
mod reading;
mod setting;
pub(crate) mod settle;

pub use bulk::{Deals, Results};
pub use midhand::WildNow;
pub use reading::{Award, BoardReading, Finding, Played, Reading, SeatReading};
pub use settle::POT;
