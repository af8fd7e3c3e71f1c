//! Leaners and Jumpers: the chains among five cards.

use crate::card::{ALL_RANKS, CardSet};
use crate::lanes::Lanes;
use crate::pool::Sets;
use crate::rules::Runs;

/// The whole chains of at most five cards, of which there cannot be three. Part of a chain is
/// never better than all of it, since a wild card may stay itself.
#[inline(always)]
pub fn chains<L: Lanes>(cards: Sets<L>, runs: Runs) -> [Sets<L>; 2] {
    let step = match runs {
        Runs::Leaners => 1,
        Runs::Jumpers => 2,
    };
    let faces = cards.within(Sets::splat(CardSet::STANDARD)).0;
    // A card is led if its suit has the card one step higher, and a chain is the led with their
    // leaders. Rotating by the rest of 13 goes back up.
    let led = per_suit!(suit => faces[suit] & rotated(faces[suit], step));
    let all = Sets(per_suit!(suit => led[suit] | rotated(led[suit], 13 - step).masked(ALL_RANKS)));

    // The first chain is in the first suit that has one: from a card that none leads, onwards.
    let in_suit = all.first_suit();
    let members = in_suit.ranks();
    let mut chain = (members & !rotated(members, step)).lowest_bit();
    for _ in 0..4 {
        chain = chain | (members & rotated(chain, step));
    }
    let first = in_suit.within(Sets::of_ranks(chain));
    [first, all.without(first)]
}

/// Each rank moved down by some places, from the deuce round to the ace, with stray bits above.
#[inline(always)]
fn rotated<L: Lanes>(ranks: L, places: u32) -> L {
    ranks.shl(places) | ranks.shr(13 - places)
}
