//! The circuit for the best high hand: the better of its groups and its straight or flush.

use super::cards::{ACE, Cards, RANKS};
use super::circuits::{at_least, differs, select, set_where, take_first};
use super::codes::CARDS;
use super::groups::groups;
use super::suited::{Flushes, ranks_of, straights};
use crate::lanes::Vector;
use crate::score::Category::*;
use crate::score::high_strength;

/// The fields of a score.
pub struct Fields<V> {
    /// Half of it, since it is even.
    pub strength: [V; 4],
    /// Those of the larger group and the smaller.
    pub heights: [[V; 4]; 2],
    pub singles: [V; RANKS],
}

#[inline(always)]
pub fn rank<V: Vector>(Cards { each: cards, width, .. }: &Cards<V>) -> Fields<V> {
    let (flushes, dealt) = (Flushes::among(cards), &cards[..*width]);
    let groups = groups(cards, flushes.wild_count);
    let (size, wilds, is_flush) = (&groups.size, at_least(flushes.wild_count), flushes.is_flush);
    // A flush beats a straight, so one search serves for both.
    let is_searched = flushes.or(&flushes.suits[0], cards, &groups.is_held);
    let searched = ranks_of(dealt, &is_searched);
    let is_full_house = size[3] & groups.has_two_pairs;

    // The best hand that is no straight. Its flush has at most two wild cards.
    let flush_plays = is_flush & !(size[4] | is_full_house);
    let mut spare_wilds = [flush_plays & wilds[1], flush_plays & wilds[2]];
    // Where at least one more natural card plays as a single, two more, and so on.
    let mut keep = [
        !(size[5] | (is_full_house & !size[4])),
        flush_plays | !(size[4] | groups.has_two_pairs),
        flush_plays | !(size[3] | groups.has_two_pairs),
        select(flush_plays, !wilds[2], !size[2]),
        select(flush_plays, !wilds[1], !size[2]),
    ];
    let mut is_single = [V::zero(); CARDS];
    for index in (0..CARDS).rev() {
        let may_play = select(flush_plays, is_searched[index], groups.is_kicker[index]);
        is_single[index] = count_down(may_play, &mut keep);
    }

    let mut tops = straights(&searched, flushes.wild_count);
    // Only three wild cards leave room for a second flush, in which a straight flush may be.
    let has_two = is_flush & differs(&flushes.suits[0], &flushes.suits[1]);
    if (has_two & !size[5]).has_any(u16::MAX) {
        let is_searched = flushes.or(&flushes.suits[1], cards, &groups.is_held);
        let more = straights(&ranks_of(dealt, &is_searched), flushes.wild_count);
        for (top, other) in tops.iter_mut().zip(more) {
            *top = *top | other;
        }
    }
    let mut singles = ranks_of(dealt, &is_single);
    let groups_beat_straights = size[5] | (!is_flush & (size[4] | is_full_house));
    let mut has_top = groups_beat_straights;
    for top in tops.iter_mut().rev() {
        *top = take_first(*top, &mut has_top);
    }
    let is_straight = has_top ^ groups_beat_straights;

    singles[ACE] = singles[ACE] | (groups.is_all_wild & !size[2]);
    for rank in (0..RANKS).rev() {
        // Wild cards become the best ranks that a flush lacks. Any lower would make a royal flush.
        if rank > ACE - 4 {
            singles[rank] = filled(singles[rank], &mut spare_wilds);
        }
        singles[rank] = (singles[rank] & !is_straight) | tops[rank];
    }

    // Each category takes the hands that no better one has taken.
    let (mut has_category, mut strength) = (V::zero(), [V::zero(); 4]);
    unrolled!((category, is_made) in [
        (FiveOfAKind, size[5]),
        (StraightFlush, is_straight & is_flush),
        (FourOfAKind, size[4]),
        (FullHouse, is_full_house),
        (Flush, is_flush),
        (Straight, is_straight),
        (ThreeOfAKind, size[3]),
        (TwoPair, groups.has_two_pairs),
        (OnePair, size[2]),
        (HighCard, !V::zero())
    ] {
        let is_best = take_first(is_made, &mut has_category);
        set_where(&mut strength, usize::from(high_strength(category) / 2), is_best);
    });
    let has_group = size[2] & !(is_straight | flush_plays);
    let has_pair = has_group & groups.has_two_pairs & !size[4];
    let heights = [height(groups.ranks[0], has_group), height(groups.ranks[1], has_pair)];
    Fields { strength, heights, singles }
}

/// Two more than a rank where it is played, and otherwise 0.
#[inline(always)]
fn height<V: Vector>([ones, twos, fours, eights]: [V; 4], plays: V) -> [V; 4] {
    [ones & plays, !twos & plays, (fours ^ twos) & plays, (eights | (fours & twos)) & plays]
}

/// A rank's plane, where each hand that lacks it spends one of up to two wild cards on it.
#[inline(always)]
fn filled<V: Vector>(rank: V, spare_wilds: &mut [V; 2]) -> V {
    let [has_one, has_two] = *spare_wilds;
    *spare_wilds = [has_two | (has_one & rank), has_two & rank];
    rank | has_one
}

/// The hands of a plane whose number is not yet 0, from each of which one is subtracted.
#[inline(always)]
fn count_down<V: Vector>(plane: V, at_least: &mut [V; 5]) -> V {
    let taken = plane & at_least[0];
    for index in 0..5 {
        let more = if index < 4 { at_least[index + 1] } else { V::zero() };
        at_least[index] = more | (at_least[index] & !plane);
    }
    taken
}
