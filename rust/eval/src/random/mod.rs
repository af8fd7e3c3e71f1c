//! Seeded cards. A seed gives the same cards on every platform and in every release, so nothing
//! that is computed here may change.

mod deck;
mod play;
mod shuffles;
mod stream;

pub use deck::{Deck, Shuffle, deal_rows};
pub use play::shuffle_by;
pub use shuffles::{BLOCKS, Shuffles};
pub use stream::Stream;
