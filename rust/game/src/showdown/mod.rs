//! The rules of a showdown, each written once over lanes, for one deal or for many.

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
pub use shares::POT_UNITS;
pub use shares::Share;
pub use shares::share_out;
