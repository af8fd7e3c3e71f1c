//! Counting and sampling deals and hands.

mod boards;
mod census;
mod classes;
mod compare;
mod count;
mod discards;
mod enumeration;
mod frequencies;
mod playing;
mod question;
mod ranged;
mod starts;
mod suits;
mod sweep;
mod tally;
mod totals;
mod weighed;

pub use count::WeighedCount;
pub use frequencies::{Count, count_hands};
pub use playing::drawing::{Drawing, Policy};
pub use playing::progress::{InPlay, Playing, Source};
pub use question::Question;
pub use starts::StartsRun;
pub use totals::SeatTally;
