//! Cards as people type them.

mod cards;
mod faults;
mod notation;
mod pieces;
mod words;

pub use cards::{Cards, MAX_TEXT, check_length, finish, number_jokers, number_jokers_among, parse};
pub use notation::{ANY_JOKER, plain_card, plain_length, read_plain};
pub use pieces::{Piece, pieces};
pub use words::Notation;
