//! Leaners and Jumpers: the chains among some cards.

use crate::card::{ALL_RANKS, CardSet};
use crate::lanes::{Lanes, Mask};
use crate::pool::Sets;
use crate::rules::Runs;

/// The whole chains of at most five cards, of which there cannot be three. Part of a chain is
/// never better than all of it, since a wild card may stay itself.
#[inline(always)]
pub fn chains<L: Lanes>(cards: Sets<L>, runs: Runs) -> [Sets<L>; 2] {
    let step = runs.step();
    // A chain is the led with their leaders. Rotating by the rest of 13 goes back up.
    let Sets(led) = led_among(cards, step);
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

/// Every chain that a five could hold, in turn. They are wild, so a best five can hold them.
pub struct Chains<L: Lanes> {
    /// The own cards and the line's, with how many of each may be played.
    groups: [(Sets<L>, u16); 2],
    step: u32,
    led: Sets<L>,
    /// The lowest cards of the chains that are yet to be started.
    starts: Sets<L>,
    /// The chain that was taken last, and its highest card if a longer chain is yet to be taken.
    chain: Sets<L>,
    growing: Sets<L>,
}

impl<L: Lanes> Chains<L> {
    #[inline(always)]
    pub fn new([held, line]: [Sets<L>; 2], own: Option<usize>, runs: Runs) -> Self {
        let (step, none) = (runs.step(), Sets::empty());
        let led = led_among(held.with(line), step);
        let groups = match own {
            Some(own) => [(held, own as u16), (line, 5 - own as u16)],
            None => [(held.with(line), 5), (none, 0)],
        };
        Self { groups, step, led, starts: led, chain: none, growing: none }
    }

    #[inline(always)]
    pub fn are_left(&self) -> bool {
        (!self.starts.with(self.growing).is_empty()).any()
    }

    /// Each lane's next chain, which is one card longer or else a new one, or no cards.
    #[inline(always)]
    pub fn take(&mut self) -> Sets<L> {
        let is_new = self.growing.is_empty();
        let suit = self.starts.first_suit();
        let start = suit.within(Sets::of_ranks(suit.any_suit().lowest_bit().only(is_new)));
        self.starts = self.starts.without(start);
        let Sets(last) = self.growing.with(start);
        let leader = per_suit!(suit => rotated(last[suit], 13 - self.step).masked(ALL_RANKS));
        let chain = self.chain.unless(is_new).with(start).with(Sets(leader));

        let mut is_too_long = L::Mask::splat(false);
        for (cards, most) in self.groups {
            is_too_long = is_too_long | chain.within(cards).any_suit().count_ones().is_above(most);
        }
        self.chain = chain.unless(is_too_long);
        self.growing = Sets(leader).within(self.led).unless(is_too_long);
        self.chain
    }
}

/// A card is led if its suit has the card one step higher.
#[inline(always)]
fn led_among<L: Lanes>(cards: Sets<L>, step: u32) -> Sets<L> {
    let Sets(faces) = cards.within(Sets::splat(CardSet::STANDARD));
    Sets(per_suit!(suit => faces[suit] & rotated(faces[suit], step)))
}

/// Each rank moved down by some places, from the deuce round to the ace, with stray bits above.
#[inline(always)]
fn rotated<L: Lanes>(ranks: L, places: u32) -> L {
    ranks.shl(places) | ranks.shr(13 - places)
}
