//! Rank classes: sets of hands that must have the same score.
//!
//! A suit is *long* in a hand that has enough natural cards of it to make a flush with the wild
//! cards. Only the cards of long suits matter individually. Of the rest, only the ranks do, so the
//! hands of a class differ only in suits that are too short for a flush.

mod batch;
mod enumerator;
mod few_cards;
mod short_suits;

pub use batch::{ClassBatch, TakeBatch};
pub use enumerator::{
    ClassChunk, ClassEnumerator, MAX_SIZE, MOST_DISTINCT_WILDS, NEVER, Naturals, WildHolding,
};
pub use few_cards::{FEW_CARDS, walk_few_cards};
