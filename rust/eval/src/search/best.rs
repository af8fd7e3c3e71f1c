//! The best hand found so far.

use super::chains::chains;
use crate::card::{ALL_RANKS, Holding};
use crate::lanes::{Lanes, Mask};
use crate::pool::{Pool, Scores};
use crate::rules::Rules;

/// Which way, and which of its lines, a selection is from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub way: usize,
    pub line: usize,
}

/// The cards that made a hand, with what was wild among them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Witness {
    pub holding: Holding,
    pub origin: Origin,
}

/// Keeps the best of the hands that it is offered.
#[derive(Clone, Copy)]
pub struct BestHands<L> {
    pub rules: Rules,
    pub origin: Origin,
    pub best: Scores<L>,
    /// Only one lane keeps it, to explain the hand.
    pub witness: Witness,
    /// With one lane, a five is passed over if it has a natural card of another rank.
    pub ranks: u16,
}

impl<L: Lanes> BestHands<L> {
    #[inline(always)]
    pub fn new(rules: Rules) -> Self {
        let (origin, witness) = (Origin::default(), Witness::default());
        Self { rules, origin, best: Scores::none(), witness, ranks: ALL_RANKS }
    }

    /// Keeps the scores that a pool makes, where they are the best so far.
    #[inline(always)]
    pub fn keep(&mut self, scores: Scores<L>, pool: &Pool<L>) {
        if L::WIDTH == 1 && scores.beats(self.best).any() {
            self.witness = Witness { holding: pool.holding(), origin: self.origin };
        }
        self.best = self.best.better(scores);
    }

    /// Offers each of `these` with each of `those`. `rank` ranks at most five cards.
    #[inline(always)]
    pub fn rank_unions(
        &mut self,
        [these, those]: [&[Pool<L>]; 2],
        rank: impl Fn(&Pool<L>) -> Scores<L> + Copy,
    ) {
        match self.rules.runs {
            None => compiled!(L, {
                // A copy stays in registers.
                let mut best_hand = *self;
                for one in these {
                    for other in those {
                        let five = one.join(other);
                        best_hand.keep(rank(&five), &five);
                    }
                }
                *self = best_hand;
            }),
            Some(runs) => compiled!(L, {
                for one in these {
                    for other in those {
                        let five = one.join(other);
                        for (index, &chain) in chains(five.cards, runs).iter().enumerate() {
                            if index == 0 || (!chain.is_empty()).any() {
                                let five = five.with_wild_of_one_suit(chain);
                                self.keep(rank(&five), &five);
                            }
                        }
                    }
                }
            }),
        }
    }
}
