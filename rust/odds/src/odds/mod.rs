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
pub use starts::{
    StartsRun, faces_of_a_start, grouped_starts, groups_starts, ignores_suits, starts,
    symmetry_of_starts, tally_starts,
};
pub use totals::SeatTally;
