//! The wild cards of a holding, counted by kind.

use crate::card::{self, CardSet, Holding};
use crate::rules::{Ranking, Rules};

/// How many wild cards of each kind a holding has.
pub struct Wilds {
    /// Those that can take any rank: all but the bugs.
    pub free: usize,
    pub bugs: usize,
    /// Those that can take each suit, bugs included.
    pub by_suit: [usize; 4],
}

impl Wilds {
    #[inline]
    pub fn of(holding: Holding, rules: &Rules) -> Self {
        let wild = holding.wild();
        let all = wild.len();
        let has_bug = rules.bug && rules.ranking == Ranking::High;
        let bugs = if has_bug { (wild & CardSet::PLAIN_JOKERS).len() } else { 0 };
        let mut by_suit = [all; 4];
        if !(wild & CardSet::LIMITED_JOKERS).is_empty() {
            for joker in (card::RED_JOKER..card::CODES).filter(|&joker| wild.has(joker)) {
                for (suit, count) in by_suit.iter_mut().enumerate() {
                    *count -= usize::from(!card::may_take_suit(joker, suit as u8));
                }
            }
        }
        Self { free: all - bugs, bugs, by_suit }
    }
}
