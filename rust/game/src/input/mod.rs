//! From hands as people enter them to a deal. Where that would take a guess, they are refused.
//!
//! The input has each seat's cards, but not the step at which each came. `walk` follows the flow
//! through every choice that could have given a seat its up cards, `interpretation` keeps the walks
//! that fit its down cards too, and `resolve` checks that they would all be settled alike.
//! `plain` is a short cut for input that leaves nothing in doubt.

mod errors;
mod interpretation;
mod plain;
mod resolve;
mod resolver;
mod walk;

use wildpoker_eval::NO_CARD;

pub enum HandInput {
    /// In the order of the flow with extra cards last, and `NO_CARD` for one that it lacks.
    Sequence(Vec<u8>),
    /// The groups of cards outside brackets and inside them, by turns.
    Text(Vec<Vec<u8>>),
}

pub struct SeatInput {
    pub hand: HandInput,
    pub folded: bool,
}

/// Any card but a dead one may be `UNKNOWN`.
pub struct DealInput<'a> {
    pub seats: Vec<SeatInput>,
    pub board: &'a [u8],
    pub dead: &'a [u8],
    pub wild_rank: Option<u8>,
    /// Whether it is of a showdown, so that no more cards will come.
    pub is_complete: bool,
}

impl HandInput {
    fn groups(&self) -> &[Vec<u8>] {
        match self {
            Self::Sequence(codes) => std::slice::from_ref(codes),
            Self::Text(groups) => groups,
        }
    }

    fn codes(&self) -> impl Iterator<Item = u8> {
        self.groups().iter().flatten().copied().filter(|&code| code != NO_CARD)
    }
}
