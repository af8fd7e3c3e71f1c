//! The kernel: ranks a hand in every lane at once, written once for every instruction set.
//!
//! It works out every category of every lane, and selects the best without a branch. A few rare
//! kinds of hand would slow all the others, so it marks their lanes as hard, and the lookup tables
//! rank them.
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
//! use wildpoker_core::card::CardSet;
//! use wildpoker_core::kernel::high::{self, Groups, Search, highest_straight};
//! use wildpoker_core::kernel::{Count, Hands, HighRanks, Scope};
//! use wildpoker_core::pool::{Pool, Sets};
//! use wildpoker_core::rules::Rules;
//! use wildpoker_core::score::Score;
//! use wildpoker_core::text::parse;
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
//! assert_eq!((groups.draft.singles, groups.draft.keep), (ranks("QJ94"), Count(2)));
//! assert_eq!(groups.draft.head, 0x08_d_0);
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
//! let flush = search.draft(top, &Rules::USUAL);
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

mod columns;
mod count;
mod exactly;
mod hands;
pub mod high;
pub mod low;
mod planes;
pub mod ranks;
mod rows;
mod transpose;

pub use count::Count;
pub use exactly::rank_exactly;
pub use hands::{Hands, Held};
pub use ranks::{HighRanks, LowRanks};
pub use rows::{rank_plain_rows, rank_rows};
pub use transpose::read_columns;

use crate::card::{CardSet, Holding};
use crate::judge::Judge;
use crate::lanes::{Lanes, Mask};
use crate::lookup;
use crate::pool::{Pool, Scores, Sets};
use crate::rules::{Ranking, Rules};
use crate::score::NO_WILDS;

/// Lanes in a register made of 16-byte blocks, whose bytes can be worked on too.
pub trait Vector: Lanes {
    /// Each block's bytes in another order.
    fn shuffled(self, order: [u8; 16]) -> Self;
    /// Within each block, the items of the low halves in turn, and those of the high halves.
    fn zip(self, other: Self, bytes: usize) -> [Self; 2];
    fn min_bytes(self, other: Self) -> Self;
    fn has_zero_byte(self) -> bool;
    fn has_any(self, bits: u16) -> bool;
    /// Writes each pair of lanes as one number, and a block to every `step` numbers of `out`.
    fn store_blocks(self, out: &mut [u32], step: usize);
    fn load_bytes(bytes: &[u8]) -> Self;
    /// A block from the start of `bytes`, and one from every `step` bytes after it.
    fn load_blocks(bytes: &[u8], step: usize) -> Self;
}

/// As `Lanes::bit`, where the lanes cannot each be shifted by a number of their own.
#[inline(always)]
pub fn bit_by_table<V: Vector>(place: V) -> V {
    const BIT_OF_BYTE: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    (place | (place ^ V::splat(8)).shl(8)).look_up(BIT_OF_BYTE)
}

/// What the kernel makes of some lanes, and those that it leaves to the lookup tables.
pub struct Attempt<L: Lanes> {
    pub scores: Scores<L>,
    pub is_hard: L::Mask,
}

/// What is known of every lane, so that the work for other hands can be left out.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Whether any lane may hold a joker that cannot take every suit.
    has_limited_jokers: bool,
    /// Whether any lane may hold more than five cards.
    has_over_five: bool,
}

impl Scope {
    pub const USUAL: Self = Self { has_limited_jokers: false, has_over_five: true };
    const USUAL_FIVE: Self = Self { has_over_five: false, ..Self::USUAL };
}

#[inline(always)]
fn is_usual<V: Vector>(pool: &Pool<V>, rules: &Rules) -> bool {
    rules.are_usual() && !has_limited_jokers(pool)
}

/// With the usual rules as constants, the code for the options drops out.
#[inline(always)]
fn rank_usual<V: Vector>(pool: &Pool<V>) -> Scores<V> {
    high::attempt(Hands(pool), &Rules::USUAL, Scope::USUAL).finish(pool, &Rules::USUAL)
}

#[inline(always)]
fn rank_low<V: Vector>(pool: &Pool<V>, rules: &Rules) -> Scores<V> {
    low::attempt(Hands(pool), rules).finish(pool, rules)
}

/// As `Lanes::rank`.
#[inline(always)]
pub fn rank<V: Vector>(pool: &Pool<V>, rules: &Rules) -> Scores<V> {
    match rules.ranking {
        _ if is_usual(pool, rules) => compiled!(V, rank_usual(pool)),
        Ranking::High => compiled!(V, {
            let scope = Scope { has_limited_jokers: has_limited_jokers(pool), ..Scope::USUAL };
            high::attempt(Hands(pool), rules, scope).finish(pool, rules)
        }),
        _ => compiled!(V, rank_low(pool, rules)),
    }
}

/// As `Lanes::rank_under_usual_rules`.
#[inline(always)]
pub fn rank_under_usual_rules<V: Vector>(pool: &Pool<V>) -> Scores<V> {
    if !has_limited_jokers(pool) {
        return rank_usual(pool);
    }
    let scope = Scope { has_limited_jokers: true, ..Scope::USUAL };
    high::attempt(Hands(pool), &Rules::USUAL, scope).finish(pool, &Rules::USUAL)
}

/// As `Lanes::offer_unions`.
#[inline(always)]
pub fn offer_unions<V: Vector>(judge: &mut Judge<V>, parts: [&[Pool<V>]; 2]) {
    let (rules, mut scope) = (&{ judge.rules }, Scope::USUAL_FIVE);
    for part in parts {
        for pool in part {
            scope.has_limited_jokers |= has_limited_jokers(pool);
        }
    }
    macro_rules! weigh {
        ($five:ident => $attempt:expr) => {
            judge.weigh_unions(
                parts,
                #[inline(always)]
                |$five| $attempt.finish($five, rules),
            )
        };
    }
    match rules.ranking {
        _ if rules.are_usual() && !scope.has_limited_jokers => {
            weigh!(five => high::attempt(Hands(five), &Rules::USUAL, Scope::USUAL_FIVE))
        }
        Ranking::High => {
            weigh!(five => high::attempt(Hands(five), rules, Scope { has_over_five: false, ..scope }))
        }
        _ => weigh!(five => low::attempt(Hands(five), rules)),
    }
}

#[inline(always)]
fn has_limited_jokers<V: Vector>(pool: &Pool<V>) -> bool {
    let ([clubs, diamonds, hearts, spades], jokers) = (pool.cards.0, CardSet::LIMITED_JOKERS);
    // The words of hearts and spades have theirs in the same two bits. The others have only the
    // first of those, and a plain joker in the second.
    ((clubs | diamonds).masked(jokers.suit(0)) | hearts | spades).has_any(jokers.suit(2))
}

impl<V: Vector> Attempt<V> {
    #[inline(always)]
    fn finish(self, pool: &Pool<V>, rules: &Rules) -> Scores<V> {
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
fn purity_bits<L: Lanes>(wilds_used: Count<L>) -> L {
    L::splat(NO_WILDS).wrapping_sub(wilds_used.0)
}
