//! The vector kernel, written once for every instruction set.
//!
//! It works out every category of every lane without a branch. A few rare kinds of hand would
//! slow all the others, so it marks their lanes as hard, and the lookup tables rank them.

mod high;
mod low;
mod rows;
mod transpose;

pub use rows::rank_rows;
pub use transpose::read_columns;

use crate::card::{CardSet, Holding};
use crate::judge::Judge;
use crate::lanes::{Lanes, Mask};
use crate::lookup;
use crate::pool::{Pool, Scores, Sets};
use crate::rules::{Ranking, Rules};

/// Lanes in a register made of 16-byte blocks, whose bytes can be worked on too.
pub trait Vector: Lanes {
    /// Each byte's entry in a table, by its low four bits, or 0 if its top bit is set.
    fn look_up(self, table: [u8; 16]) -> Self;
    /// Each block's bytes in another order.
    fn shuffled(self, order: [u8; 16]) -> Self;
    fn times(self, factor: u16) -> Self;
    /// Within each block, the items of the low halves in turn, and those of the high halves.
    fn zip(self, other: Self, bytes: usize) -> [Self; 2];
    fn smaller_bytes(self, other: Self) -> Self;
    fn has_zero_byte(self) -> bool;
    fn has_any(self, bits: u16) -> bool;
    fn store_scores(self, out: &mut [u32]);
    /// A block from the start of `bytes`, and one from every `step` bytes after it.
    fn load_blocks(bytes: &[u8], step: usize) -> Self;
}

/// What the kernel makes of some lanes, and those that it leaves to the tables.
struct Attempt<V: Vector> {
    scores: Scores<V>,
    is_hard: V::Mask,
}

/// What is known of every lane, so that the work for other hands can be left out.
#[derive(Clone, Copy)]
struct Scope {
    has_limited_jokers: bool,
    has_over_five: bool,
}

const USUAL: Scope = Scope { has_limited_jokers: false, has_over_five: true };
const USUAL_FIVE: Scope = Scope { has_over_five: false, ..USUAL };

#[inline(always)]
fn is_usual<V: Vector>(pool: &Pool<V>, rules: &Rules) -> bool {
    rules.are_usual() && !has_limited_jokers(pool)
}

/// With the usual rules as constants, the code for the options drops out.
#[inline(always)]
fn rank_usual<V: Vector>(pool: &Pool<V>) -> Scores<V> {
    high::attempt(pool, &Rules::USUAL, USUAL).finish(pool, &Rules::USUAL)
}

#[inline(always)]
fn rank_low<V: Vector>(pool: &Pool<V>, rules: &Rules) -> Scores<V> {
    low::attempt(pool, rules).finish(pool, rules)
}

/// As `Lanes::rank`.
#[inline(always)]
pub fn rank<V: Vector>(pool: &Pool<V>, rules: &Rules) -> Scores<V> {
    match rules.ranking {
        _ if is_usual(pool, rules) => compiled!(V, rank_usual(pool)),
        Ranking::High => compiled!(V, {
            let scope = Scope { has_limited_jokers: has_limited_jokers(pool), ..USUAL };
            high::attempt(pool, rules, scope).finish(pool, rules)
        }),
        _ => compiled!(V, rank_low(pool, rules)),
    }
}

/// As `Lanes::offer_unions`.
#[inline(always)]
pub fn offer_unions<V: Vector>(judge: &mut Judge<V>, parts: [&[Pool<V>]; 2]) {
    let (rules, mut scope) = (&{ judge.rules }, USUAL_FIVE);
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
            weigh!(five => high::attempt(five, &Rules::USUAL, USUAL_FIVE))
        }
        Ranking::High => {
            weigh!(five => high::attempt(five, rules, Scope { has_over_five: false, ..scope }))
        }
        _ => weigh!(five => low::attempt(five, rules)),
    }
}

#[inline(always)]
fn has_limited_jokers<V: Vector>(pool: &Pool<V>) -> bool {
    let ([clubs, diamonds, hearts, spades], jokers) = (pool.cards.0, CardSet::LIMITED_JOKERS);
    ((clubs | diamonds).masked(jokers.suit(0)) | hearts | spades).has_any(jokers.suit(2))
}

impl<V: Vector> Attempt<V> {
    #[inline(always)]
    fn finish(self, pool: &Pool<V>, rules: &Rules) -> Scores<V> {
        if self.is_hard.any() {
            by_tables([pool.cards, pool.natural], rules, self.scores, self.is_hard.bits())
        } else {
            self.scores
        }
    }
}

#[cold]
fn by_tables<V: Vector>(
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

/// Times any one of 13 bits, its top four bits are a different number that is not 0.
const SPREADER: u16 = 0x135e;

/// The table for `place_code` that gives `first` for bit 0, and one less for each bit after it.
const fn descending_from(first: u8) -> [u8; 16] {
    let (mut table, mut place) = ([0; 16], 0);
    while place < 13 {
        table[(SPREADER << place >> 12) as usize] = first - place;
        place += 1;
    }
    table
}

/// A number for the place of a single bit, and 0 for no bit.
#[inline(always)]
fn place_code<V: Vector>(bit: V, table: [u8; 16]) -> V {
    bit.times(SPREADER).shr(12).look_up(table)
}

/// Each lane's `count` lowest bits, where `count` is at most five.
#[inline(always)]
fn lowest_bits<V: Vector>(bits: V, count: V) -> V {
    let mut rest = bits;
    for kept in 0..5 {
        rest = rest & rest.wrapping_add(V::splat(u16::MAX).only(count.is_above(kept)));
    }
    bits ^ rest
}

/// Each of up to `most` wild cards becomes the best rank that is missing.
#[inline(always)]
fn filled<V: Vector>(mut ranks: V, wilds: V, most: u16) -> V {
    for used in 0..most {
        ranks = ranks | ranks.plus_one_if(wilds.is_above(used));
    }
    ranks
}

/// 1 in the lanes that hold a card, and 0 in the others.
#[inline(always)]
fn holds<V: Vector>(cards: Sets<V>, code: u8) -> V {
    let place = crate::card::rank_bit(code / 4).ilog2();
    cards.0[usize::from(code % 4)].shr(place).masked(1)
}
