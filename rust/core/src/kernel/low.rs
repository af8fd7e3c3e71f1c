//! The best low hand in each lane. Here a set of ranks has the lowest rank in bit 0.

use super::{Attempt, Vector, descending_from, filled, place_code};
use crate::card::{ALL_RANKS, CardSet};
use crate::lanes::Mask;
use crate::pool::{Pool, Scores, Sets, held_at_least, lowest_first};
use crate::rules::{Purity, Ranking, Rules};
use crate::score::{Category, Category::*, NO_WILDS, head, low_strength};

/// The lowest five different ranks, which may be fewer.
struct Five<V: Vector> {
    ranks: V,
    is_whole: V::Mask,
}

#[inline(always)]
pub fn attempt<V: Vector>(pool: &Pool<V>, rules: &Rules) -> Attempt<V> {
    let ranking = rules.ranking;
    let [held, twice, ..] = held_at_least(pool.natural.0);
    let but_one = filled(lowest_first(held, ranking), pool.wilds.saturating_sub(V::splat(1)), 4);
    let distinct = filled(but_one, pool.wilds, 1).masked(ALL_RANKS);
    let above_four = without_lowest(distinct, 4);
    let mut five =
        Five { ranks: distinct ^ without_lowest(above_four, 1), is_whole: above_four.is_above(0) };
    let mut is_hard = V::Mask::splat(false);
    if ranking.has_straights_and_flushes() {
        break_straight(&mut five, distinct, above_four, but_one, pool.wilds);
        is_hard = may_be_flush(five.ranks, pool, rules) & five.is_whole;
    }

    let (mut head, mut singles) = (head_of::<V>(ranking, HighCard), five.ranks);
    let mut counts = five.is_whole;
    if let Some(allowed) = rules.qualifying_ranks() {
        counts = counts & !five.ranks.is_above(allowed);
        is_hard = is_hard & counts;
    } else {
        // Too many blocks have a paired low for a branch to be worth its wrong guesses.
        let paired = paired(distinct, lowest_first(twice, ranking), ranking);
        is_hard = is_hard | (!five.is_whole & (paired.is_hard | pool.count().is_below(5)));
        head = V::select(five.is_whole, head, paired.scores.head);
        singles = V::select(five.is_whole, singles, paired.scores.tail);
        counts = Mask::splat(true);
    }
    let mut tail = (!singles).shl(3);
    if rules.purity != Purity::Off {
        let changed = singles & !lowest_first(pool.cards.ranks(), ranking);
        tail = tail | V::splat(NO_WILDS).wrapping_sub(changed.count_ones());
    }
    Attempt { scores: Scores { head, tail }.only(counts), is_hard }
}

#[inline(always)]
fn head_of<V: Vector>(ranking: Ranking, category: Category) -> V {
    V::splat(head(ranking, low_strength(category, 5)))
}

#[inline(always)]
fn without_lowest<V: Vector>(mut bits: V, count: usize) -> V {
    for _ in 0..count {
        bits = bits & bits.wrapping_sub(V::splat(1));
    }
    bits
}

/// Where the five are in sequence, swaps the top card for a higher one: the next that is held or,
/// with the last wild card, the lowest that leaves a gap.
#[inline(always)]
fn break_straight<V: Vector>(five: &mut Five<V>, distinct: V, above_four: V, but_one: V, wilds: V) {
    let is_straight = five.ranks.eq(five.ranks.lowest_bit().times(0b11111)) & five.is_whole;
    let next = without_lowest(above_four, 1).lowest_bit();
    let with_next = (distinct ^ above_four) | next | V::splat(u16::MAX).only(next.is_zero());
    // With a wild card the straight is the lowest one, bits 0 to 4.
    let four = but_one ^ without_lowest(but_one, 4);
    let with_wild = four | V::select(four.is(0b11110), V::splat(1 << 6), V::splat(1 << 5));
    let broken = with_next.min(with_wild | V::splat(u16::MAX).only(wilds.is_zero()));
    five.ranks = V::select(is_straight, broken, five.ranks);
    five.is_whole = five.is_whole & !five.ranks.is(u16::MAX);
}

/// Whether the cards that show these ranks are of one suit, and it may cost something to break it.
#[inline(always)]
fn may_be_flush<V: Vector>(five: V, pool: &Pool<V>, rules: &Rules) -> V::Mask {
    let ace_first = if rules.ranking.ace_is_low() {
        five.masked(!1).shl(2).reverse_bits() | five.masked(1)
    } else {
        five.shl(3).reverse_bits()
    };
    let [clubs, diamonds, hearts, spades] = pool.cards.within(Sets::of_ranks(ace_first)).0;
    let in_one_pair_of_suits = (clubs | diamonds).min(hearts | spades);
    let is_suited = (in_one_pair_of_suits | (clubs | hearts).min(diamonds | spades)).is_zero();
    if rules.purity != Purity::Off {
        return is_suited;
    }
    let breaks =
        pool.wilds.saturating_sub(pool.cards.any_suit().masked(CardSet::SUIT_JOKERS.suit(0)));
    is_suited & breaks.is_zero()
}

/// The best hand with a pair or three of a kind, with its single ranks in place of the tail.
#[inline(always)]
fn paired<V: Vector>(distinct: V, twice: V, ranking: Ranking) -> Attempt<V> {
    let (lowest, above_two) = (twice.lowest_bit(), without_lowest(distinct, 2));
    let has_four = without_lowest(above_two, 1).is_above(0);
    let second = (twice ^ lowest).lowest_bit().unless(has_four);
    let category = V::select(
        has_four,
        head_of(ranking, OnePair),
        V::select(second.is_zero(), head_of(ranking, ThreeOfAKind), head_of(ranking, TwoPair)),
    );
    let fields = if ranking.ace_is_low() {
        const { descending_from(14) }
    } else {
        const { descending_from(13) }
    };
    let groups =
        place_code(lowest.max(second), fields).shl(4) | place_code(lowest.min(second), fields);
    let others = distinct & !(lowest | second);
    let scores = Scores { head: category | groups, tail: others ^ without_lowest(others, 3) };
    Attempt { scores, is_hard: lowest.is_zero() | above_two.is_zero() }
}
