//! The circuit for pairs, sets and the like. Of the cards of one rank, the last stands for all.

use super::cards::{ACE, Card};
use super::circuits::{at_least, set_where, take_first};
use super::codes::CARDS;
use crate::lanes::Vector;

/// The best hand that is no straight or flush.
pub struct Groups<V> {
    /// Where the largest group, which every wild card joins, has at least so many cards.
    pub size: [V; 6],
    pub has_two_pairs: V,
    /// Where no natural card plays, and so the wild ones are aces.
    pub is_all_wild: V,
    /// The ranks of the largest group and of the best pair beside it.
    pub ranks: [[V; 4]; 2],
    /// Which cards stand for a rank that is held.
    pub is_held: [V; CARDS],
    /// Those of them that are not played in a group.
    pub is_kicker: [V; CARDS],
}

#[inline(always)]
pub fn groups<V: Vector>(cards: &[Card<V>; CARDS], wild_count: [V; 3]) -> Groups<V> {
    let (wilds, times) = (at_least(wild_count), times_held(cards));
    let (mut any, mut has_two_pairs) = ([V::zero(); 4], V::zero());
    for [once, twice, three_times, four_times] in times {
        has_two_pairs = has_two_pairs | (any[1] & twice);
        any = [any[0] | once, any[1] | twice, any[2] | three_times, any[3] | four_times];
    }
    let mut size = wilds;
    unrolled!(cards in [2usize, 3usize, 4usize, 5usize] {
        for more in 0..cards.min(4) {
            size[cards] = size[cards] | (any[more] & wilds[cards - 1 - more]);
        }
    });

    let is_all_wild = wilds[5] | !any[0];
    // No group is larger than five, so with four wild cards the highest rank wins.
    let needs_more = [any[1] & !wilds[4], any[2], any[3]];
    let (mut has_group, mut has_pair) = (!size[2] | is_all_wild, size[4]);
    let ([mut group, mut pair], mut is_kicker) = ([[V::zero(); 4]; 2], [V::zero(); CARDS]);
    set_where(&mut group, ACE, is_all_wild);
    for index in (0..CARDS).rev() {
        let [once, twice, three_times, four_times] = times[index];
        let is_candidate = (once & !needs_more[0])
            | (twice & !needs_more[1])
            | (three_times & !needs_more[2])
            | four_times;
        let is_group = take_first(is_candidate, &mut has_group);
        let is_pair = take_first(twice & !is_group, &mut has_pair);
        for (place, &bit) in cards[index].rank.iter().enumerate() {
            group[place] = group[place] | (bit & is_group);
            pair[place] = pair[place] | (bit & is_pair);
        }
        is_kicker[index] = once ^ is_group ^ is_pair;
    }
    Groups {
        size,
        has_two_pairs,
        is_all_wild,
        ranks: [group, pair],
        is_held: per_card!(index => times[index][0]),
        is_kicker,
    }
}

/// For the last card of each rank, whether it has at least one, two, three and four natural cards.
/// The last two may be set for an earlier card of the rank too.
#[inline(always)]
fn times_held<V: Vector>(cards: &[Card<V>; CARDS]) -> [[V; 4]; CARDS] {
    let (mut times, mut earlier) = ([[V::zero(); 4]; CARDS], [V::zero(); 3]);
    for index in 0..CARDS {
        let (Card { is_natural, is_last_of_rank, .. }, [one, two, three]) = (cards[index], earlier);
        let (once, twice) = (one | is_natural, two | (one & is_natural));
        let (three_times, four_times) = (three | (two & is_natural), three & is_natural);
        times[index] = [once & is_last_of_rank, twice & is_last_of_rank, three_times, four_times];
        earlier =
            [once & !is_last_of_rank, twice & !is_last_of_rank, three_times & !is_last_of_rank];
    }
    times
}
