//! Counting and sampling deals and hands.

mod boards;
mod census;
mod chance;
mod chooser;
mod classes;
mod compare;
mod count;
mod discards;
mod drawing;
mod enumeration;
mod frequencies;
mod places;
mod question;
mod ranged;
mod stages;
mod starts;
mod suits;
mod sweep;
mod tally;
mod totals;
mod weighed;

pub use count::WeighedCount;
pub use drawing::{Drawing, Policy};
pub use frequencies::{Count, count_hands};
pub use question::Question;
pub use starts::StartsRun;
pub use totals::SeatTally;
