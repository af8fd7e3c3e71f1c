//! The portable path: one hand at a time, under any rules, from small lookup tables.
//!
//! No wild card is ever tried out. The best hand depends only on the natural cards of each suit
//! and on how many wild cards of each kind there are.

mod can_make;
mod high;
mod key_sums;
mod low;
mod rank_tables;
mod wilds_used;

pub use can_make::CanMake;
pub use key_sums::KeySums;

use crate::card::{self, CardSet, Holding};
use crate::rules::{Purity, Ranking, Rules};
use crate::score::{Checked, Score};
use rank_tables::TABLES;

/// The best five of a holding. If `purity` is on at all, the score counts wild cards exactly.
#[inline]
pub fn rank(holding: Holding, rules: &Rules) -> Score {
    if holding.cards.is_empty() {
        return Score::NONE;
    }
    let (tables, wilds) = (&*TABLES, Wilds::of(holding, rules));
    let score = match rules.ranking {
        Ranking::High => high::best(tables, holding.natural, &wilds, rules),
        _ => low::best(tables, holding, wilds.free, rules),
    };
    if rules.purity == Purity::Off {
        return score;
    }
    match Checked::new(score.0).ok().and_then(Checked::value) {
        _ if holding.cards == holding.natural && score != Score::NONE => score.using_wilds(0),
        Some(value) => {
            score.using_wilds(wilds_used::fewest(tables, &value, holding, &wilds, rules))
        }
        None => score,
    }
}

/// How many wild cards of each kind a holding has.
struct Wilds {
    /// Those that can take any rank: all but the bugs.
    free: usize,
    bugs: usize,
    /// Those that can take each suit, bugs included.
    by_suit: [usize; 4],
}

impl Wilds {
    #[inline]
    fn of(holding: Holding, rules: &Rules) -> Self {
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

#[inline]
fn lowest_bit(bits: u16) -> u16 {
    bits & bits.wrapping_neg()
}

#[inline]
fn lowest_bits(bits: u16, count: usize) -> u16 {
    bits ^ (0..count).fold(bits, |rest, _| rest & rest.wrapping_sub(1))
}
