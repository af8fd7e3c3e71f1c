//! The rules of a showdown, each written once over lanes, for one deal or for many.
//!
//! A [`DealBatch`] holds a deal in each lane. A [`Showdown`] ranks its hands and shares its pots.
//! One showdown is the same code with one lane.

mod any_five;
mod batch;
mod bulk;
mod chosen_rank;
mod details;
mod hands;
mod midhand;
mod results;
mod setting;
mod settle;
mod shares;
mod wilds;

pub use batch::DealBatch;
pub use bulk::Deals;
pub use details::{Award, BoardEffects, PlayedHand, SeatDetails, ShowdownDetails, WildCause};
pub use hands::Showdown;
pub use midhand::WildNow;
pub use results::Results;
pub use shares::{POT_UNITS, Share, share_out};
