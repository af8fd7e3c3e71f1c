//! The score: a hand's worth as one number that describes itself.
//!
//! Users store scores, so this layout cannot change. From the top, below a zero bit:
//!
//! | bits | field | holds |
//! |---|---|---|
//! | 2 | ranking | high 0, ace-to-five 1, ace-to-six 2, deuce-to-seven 3 |
//! | 5 | strength | the category, by `high_strength` or `low_strength` |
//! | 4 + 4 | groups | the heights of the larger and the smaller group, or 0 |
//! | 13 | singles | a bit for each other rank, the lowest rank in the lowest bit |
//! | 3 | purity | 0 if off, else 7 less the wild cards used, or 1 for "some" |
//!
//! A height is 2 to 14, or 1 for a low ace. A straight has only its top card among the singles,
//! and a double-ace flush has its number of aces as its first group. In a low, a group is 15 less
//! its height and the singles are complemented, so that the larger score wins there too.
//!
//! A Badugi hand is a low of strength 0, under ace-to-five or deuce-to-seven as its ace is low or
//! high, with its number of cards as its smaller group. `custom` has the scores of an `Order`.

mod cache;
pub(crate) mod custom;
mod describe;
mod layout;
pub(crate) mod shapes;

pub use crate::category::{Category, high_strength, low_strength};
pub use cache::Decoded;
pub use describe::{rank_name, rank_plural};
pub use layout::{NO_WILDS, PURITY_BITS, SOME_WILDS, Score, Value, category_of, head, rank_at};
