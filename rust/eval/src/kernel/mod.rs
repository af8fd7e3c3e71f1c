//! The kernel: ranks a hand in every lane at once, written once for every instruction set.
//!
//! It works out every category of every lane, and selects the best without a branch. A few rare
//! kinds of hand would slow all the others, so it marks their lanes as hard, and the lookup tables
//! rank them. Badugi and custom orders have no such tables, and one hand of theirs is one lane.
//!
//! A lane is 16 bits, and a type says what they mean: a [`Count`] of cards, or a set of ranks in
//! the order for a high hand ([`HighRanks`]) or for a low ([`LowRanks`]). [`Hands`] reads a pool as
//! these. What stays a bare lane is a part of a score, which [`crate::score`] lays out.
//!
//! # One hand, step by step
//!
//! The kernel runs on 8 to 32 lanes, but `u16` is a type of lanes too, with `bool` as its mask.
//! Here it ranks K♠ K♦ Q♥ J♥ 9♥ 4♥ 2♣ with deuces wild, which could be three kings, a straight or
//! a flush.
//!
//! ```
//! use wildpoker_eval::card::CardSet;
//! use wildpoker_eval::kernel::high::{self, Groups, Search, highest_straight};
//! use wildpoker_eval::kernel::{Count, Hands, HighRanks, Scope};
//! use wildpoker_eval::pool::{Pool, Sets};
//! use wildpoker_eval::rules::Rules;
//! use wildpoker_eval::score::Score;
//! use wildpoker_eval::text::parse;
//!
//! let cards = |text| Sets::<u16>::splat(CardSet::of_codes(&parse(text).unwrap()));
//! let bit = |letter| 1 << "AKQJT98765432".find(letter).unwrap();
//! let ranks = |letters: &str| HighRanks::<u16>::from_bits(letters.chars().map(bit).sum());
//!
//! // 1. The natural cards are a set of ranks for each suit. The wild ones are only counted.
//! let pool = Pool::new(cards("Ks Kd Qh Jh 9h 4h 2c"), 7, cards("2c 2d 2h 2s"));
//! let hands = Hands(&pool);
//! let [clubs, diamonds, hearts, spades] = [0, 1, 2, 3];
//! //                                              23456789TJQKA
//! assert_eq!(hands.natural_in(clubs).bits(),    0b0000000000000);
//! assert_eq!(hands.natural_in(diamonds).bits(), 0b0000000000010);
//! assert_eq!(hands.natural_in(hearts).bits(),   0b0010000101100);
//! assert_eq!(hands.natural_in(spades).bits(),   0b0000000000010);
//! assert_eq!(hands.wilds(), Count(1));
//!
//! // 2. Ands and ors of the four suits give the ranks that are held once, twice and so on.
//! let held = hands.held();
//! assert_eq!(held.once, ranks("KQJ94"));
//! assert_eq!(held.twice, ranks("K"));
//! assert_eq!(held.three_times, ranks(""));
//!
//! // 3. The wild card joins the largest group: three kings, with two kickers yet to be chosen.
//! //    A head is the category's strength and two heights, here 8, the king's 13 and none.
//! let groups = Groups::best(held, hands.wilds());
//! assert_eq!((groups.rank, groups.size), (ranks("K"), Count(3)));
//! assert_eq!((groups.candidate.singles, groups.candidate.keep), (ranks("QJ94"), Count(2)));
//! assert_eq!(groups.candidate.head, 0x08_d_0);
//!
//! // 4. Without a flush, the search would be in all the ranks, and find K Q J (T) 9.
//! assert_eq!(highest_straight(held.once, hands.wilds()), ranks("K"));
//!
//! // 5. But four hearts and a wild card are a flush, so only a straight in hearts could matter.
//! let search = Search::in_suit(hands, hearts, None);
//! assert!(search.is_flush);
//! let top = highest_straight(search.natural, search.wilds);
//! assert_eq!(top, ranks(""));
//!
//! // 6. There is none, and the wild card becomes the best heart that is missing.
//! let flush = search.candidate(top, &Rules::USUAL);
//! assert_eq!((flush.singles, flush.keep), (ranks("AQJ94"), Count(5)));
//! assert_eq!(flush.head, 0x0c_0_0);
//!
//! // 7. The larger head wins, and its singles are reversed into the tail, above the purity bits.
//! let attempt = high::attempt(hands, &Rules::USUAL, Scope::USUAL);
//! assert!(!attempt.is_hard);
//! assert_eq!(attempt.scores.head, flush.head);
//! //                                AKQJT98765432
//! assert_eq!(attempt.scores.tail, 0b1011010000100_000);
//! let score = Score::of_halves(attempt.scores.head, attempt.scores.tail);
//! assert_eq!(score.value().unwrap().heights(), [14, 12, 11, 9, 4]);
//! ```

mod attempt;
pub mod badugi;
mod count;
mod custom;
mod exactly;
mod hands;
pub mod high;
pub mod low;
pub mod ranks;

pub use attempt::{Attempt, Scope, has_limited_jokers};
pub use count::Count;
pub use exactly::rank_exactly;
pub use hands::{Hands, Held};
pub use ranks::{HighRanks, LowRanks};

use crate::card::Holding;
use crate::lanes::{Lanes, Vector};
use crate::lookup;
use crate::pool::{Pool, Scores, Sets};
use crate::rules::{Ranking, Rules};
use crate::score::Score;

/// The best hand of one holding. If `purity` is on at all, the score counts wild cards exactly.
#[inline(always)]
pub fn rank_one(holding: Holding, rules: &Rules) -> Score {
    if rules.ranking.is_badugi() || matches!(rules.ranking, Ranking::Custom(_)) {
        rank_in_one_lane(holding, rules)
    } else {
        lookup::rank(holding, rules)
    }
}

#[inline(never)]
fn rank_in_one_lane(holding: Holding, rules: &Rules) -> Score {
    let [cards, natural] = [holding.cards, holding.natural].map(Sets::<u16>::splat);
    let scores = rank_without_tables(&Pool::with_natural(cards, cards.len(), natural), rules);
    Score::of_halves(scores.head, scores.tail)
}

/// Badugi, or a custom order. They leave no hand to the lookup tables.
#[inline(never)]
pub(crate) fn rank_without_tables<L: Lanes>(pool: &Pool<L>, rules: &Rules) -> Scores<L> {
    match rules.ranking {
        Ranking::Custom(order) => compiled!(L, custom::rank(Hands(pool), order, rules)),
        _ => compiled!(L, badugi::rank(Hands(pool), rules)),
    }
}

#[inline(always)]
pub(crate) fn is_usual<V: Vector>(pool: &Pool<V>, rules: &Rules) -> bool {
    rules.are_usual() && !has_limited_jokers(pool)
}

/// With the usual rules as constants, the code for the options drops out.
#[inline(always)]
pub(crate) fn rank_usual<V: Vector>(pool: &Pool<V>) -> Scores<V> {
    high::attempt(Hands(pool), &Rules::USUAL, Scope::USUAL).finish(pool, &Rules::USUAL)
}

#[inline(always)]
pub(crate) fn rank_low<V: Vector>(pool: &Pool<V>, rules: &Rules) -> Scores<V> {
    low::attempt(Hands(pool), rules).finish(pool, rules)
}
