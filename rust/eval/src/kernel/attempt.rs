//! What the kernels for high and for low share, and handing their hard lanes to the lookup tables.

use super::count::Count;
use crate::card::{CardSet, Holding};
use crate::lanes::{Lanes, Mask, Vector};
use crate::lookup;
use crate::pool::{Pool, Scores, Sets};
use crate::rules::Rules;
use crate::score::NO_WILDS;

/// What the kernel makes of some lanes, and those that it leaves to the lookup tables.
pub struct Attempt<L: Lanes> {
    pub scores: Scores<L>,
    pub is_hard: L::Mask,
}

/// What is known of every lane, so that the work for other hands can be left out.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Whether any lane may hold a joker that cannot take every suit.
    pub has_limited_jokers: bool,
    /// Whether any lane may hold more than five cards.
    pub has_over_five: bool,
}

impl Scope {
    pub const USUAL: Self = Self { has_limited_jokers: false, has_over_five: true };
    pub const USUAL_FIVE: Self = Self { has_over_five: false, ..Self::USUAL };
}

#[inline(always)]
pub fn has_limited_jokers<V: Vector>(pool: &Pool<V>) -> bool {
    let ([clubs, diamonds, hearts, spades], jokers) = (pool.cards.0, CardSet::LIMITED_JOKERS);
    // The words of hearts and spades have theirs in the same two bits. The others have only the
    // first of those, and a plain joker in the second.
    ((clubs | diamonds).masked(jokers.suit(0)) | hearts | spades).has_any(jokers.suit(2))
}

impl<V: Vector> Attempt<V> {
    #[inline(always)]
    pub fn finish(self, pool: &Pool<V>, rules: &Rules) -> Scores<V> {
        if self.is_hard.any() {
            rank_by_lookup([pool.cards, pool.natural], rules, self.scores, self.is_hard.bits())
        } else {
            self.scores
        }
    }
}

/// Replaces the scores of the hard `lanes`, which has a bit for each.
#[cold]
fn rank_by_lookup<V: Vector>(
    [cards, natural]: [Sets<V>; 2],
    rules: &Rules,
    scores: Scores<V>,
    mut lanes: u32,
) -> Scores<V> {
    compiled!(V, {
        let (cards, natural) = (
            per_suit!(suit => cards.0[suit].to_array()),
            per_suit!(suit => natural.0[suit].to_array()),
        );
        let (mut heads, mut tails) = (scores.head.to_array(), scores.tail.to_array());
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let holding = Holding {
                cards: CardSet::of_suits(per_suit!(suit => cards[suit][lane])),
                natural: CardSet::of_suits(per_suit!(suit => natural[suit][lane])),
            };
            (heads[lane], tails[lane]) = lookup::rank(holding, rules).halves();
            lanes &= lanes - 1;
        }
        Scores { head: V::load(&heads), tail: V::load(&tails) }
    })
}

/// The lowest bits of a score's tail, which are larger for fewer wild cards.
#[inline(always)]
pub fn purity_bits<L: Lanes>(wilds_used: Count<L>) -> L {
    L::splat(NO_WILDS).wrapping_sub(wilds_used.0)
}
