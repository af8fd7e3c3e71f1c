//! Finds the best five of some cards in lanes, under any limit on which five may be played.

mod best;
mod chains;
mod first_five;
mod fives;
mod ranker;
mod subsets;

pub use best::{BestHands, Origin};
pub use first_five::first_five;
pub use fives::{needs_fives, selections};
pub use ranker::{Ranker, Task};
pub use subsets::{Subsets, sizes};
