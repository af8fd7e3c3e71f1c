//! Seeded cards. A seed gives the same cards on every platform and in every release, so nothing
//! that is computed here may change.

mod deck;
mod play;
mod rows;
mod shuffles;
mod stream;

pub use deck::{Deck, Shuffle};
pub use play::shuffle_by;
pub use rows::{Table, deal_rows, deal_tables};
pub use shuffles::{BLOCKS, Shuffles};
pub use stream::Stream;
