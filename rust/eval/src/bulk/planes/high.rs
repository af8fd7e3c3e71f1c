//! The circuit for the best high hand. It takes the steps of `kernel::high`, whose names it keeps.
//!
//! A set of ranks is a plane for each, from the deuce.

use super::cards::{CARDS, Cards};
use super::circuits::{at_least, count, has_five, select, set_where};
use crate::kernel::high::full_adder;
use crate::lanes::Vector;
use crate::score::Category::*;
use crate::score::{Category, high_strength};

const RANKS: usize = 13;
const ACE: usize = 12;

macro_rules! from_the_ace_down {
    ($rank:ident => $body:block) => {
        unrolled!($rank in [12usize, 11usize, 10usize, 9usize, 8usize, 7usize, 6usize, 5usize, 4usize, 3usize, 2usize, 1usize, 0usize] $body)
    };
}

/// An array of an expression's value for each card.
macro_rules! per_card {
    ($index:ident => $value:expr) => {{
        let mut planes = [V::zero(); CARDS];
        for $index in 0..CARDS {
            planes[$index] = $value;
        }
        planes
    }};
}

pub struct Attempt<V> {
    /// The planes of each byte of the scores, from the lowest.
    pub scores: [[V; 8]; 4],
    /// The hands that are left to the lookup tables.
    pub is_hard: V,
}

struct Flushes<V> {
    is_flush: V,
    has_two: V,
    /// Which cards a straight or flush is looked for among: those of the flush's suit, or all.
    is_searched: [V; CARDS],
}

/// It is kept from block to block, since a new one would be cleared and copied.
pub struct Held<V> {
    /// For each rank, whether there are at least one, two, three and four natural cards of it.
    times: [[V; 4]; RANKS],
    /// Whether there are so many of any rank.
    any: [V; 4],
    has_two_pairs: V,
    searched: [V; RANKS],
}

#[inline(always)]
pub fn attempt<V: Vector>(cards: &Cards<V>, held: &mut Held<V>) -> Attempt<V> {
    let is_wild = per_card!(index => cards.0[index].is_dealt & !cards.0[index].is_natural);
    let wild_count = count(is_wild);
    let wilds = at_least(wild_count);
    let flushes = Flushes::among(cards, &is_wild);
    held.count(cards, &flushes.is_searched);
    let (tops, has_straight) = straights(&held.searched, wild_count);

    // Where the largest group, which every wild card joins, has at least so many cards.
    let mut size = [V::zero(); 6];
    unrolled!(cards in [2usize, 3usize, 4usize, 5usize] {
        for times in 1..=cards.min(4) {
            size[cards] = size[cards] | (held.any[times - 1] & wilds[cards - times]);
        }
    });

    // Each category takes the hands that no better one has taken.
    let (mut lacks_category, mut strength, mut keep) = (!V::zero(), [V::zero(); 8], [V::zero(); 3]);
    let mut is = [V::zero(); Category::NaturalSevens as usize];
    unrolled!((category, is_made) in [
        (FiveOfAKind, size[5]),
        (StraightFlush, has_straight & flushes.is_flush),
        (FourOfAKind, size[4]),
        (FullHouse, size[3] & held.has_two_pairs),
        (Flush, flushes.is_flush),
        (Straight, has_straight),
        (ThreeOfAKind, size[3]),
        (TwoPair, held.has_two_pairs),
        (OnePair, size[2]),
        (HighCard, !V::zero())
    ] {
        let is_best = take_first(is_made, &mut lacks_category);
        is[category as usize] = is_best;
        set_where(&mut strength, high_strength(category).into(), is_best);
        set_where(&mut keep, category.singles(), is_best);
    });
    let is_straight = is[Straight as usize] | is[StraightFlush as usize];
    let is_flush = is[Flush as usize];

    // No group is larger than five, so past that a higher rank of fewer cards wins.
    let needs_more = [held.any[1] & !wilds[4], held.any[2] & !wilds[3], held.any[3] & !wilds[2]];
    let mut lacks_group = size[2] & !(is_straight | is_flush);
    let mut lacks_pair = is[FullHouse as usize] | is[TwoPair as usize];
    let mut spare_wilds = [wilds[1], wilds[2]];
    let (mut heights, mut tail) = ([V::zero(); 8], [V::zero(); 16]);
    from_the_ace_down!(rank => {
        let [once, twice, three_times, four_times] = held.times[rank];
        let mut is_candidate = (once & !needs_more[0])
            | (twice & !needs_more[1])
            | (three_times & !needs_more[2])
            | four_times;
        if rank == ACE {
            is_candidate = is_candidate | wilds[5];
        }
        let is_group = take_first(is_candidate, &mut lacks_group);
        let is_pair = take_first(twice & !is_group, &mut lacks_pair);
        set_where(&mut heights[4..], rank + 2, is_group);
        set_where(&mut heights[..4], rank + 2, is_pair);

        // A flush has at most two wild cards, which become the best ranks that it lacks.
        let mut in_flush = held.searched[rank];
        if rank > ACE - 5 {
            in_flush = filled(in_flush, &mut spare_wilds);
        }
        let is_kicker = once & !(is_group | is_pair);
        let is_single = select(is_straight, tops[rank], select(is_flush, in_flush, is_kicker));
        tail[3 + rank] = count_down(is_single, &mut keep);
    });

    let mut scores = [heights, heights, heights, strength];
    scores[0].copy_from_slice(&tail[..8]);
    scores[1].copy_from_slice(&tail[8..]);
    Attempt { scores, is_hard: !held.any[0] | (flushes.has_two & !size[5]) }
}

/// The hands of a plane that were `lacking`, which now are not.
#[inline(always)]
fn take_first<V: Vector>(plane: V, lacking: &mut V) -> V {
    let taken = plane & *lacking;
    *lacking = *lacking ^ taken;
    taken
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
fn count_down<V: Vector>(plane: V, number: &mut [V; 3]) -> V {
    let [ones, twos, fours] = *number;
    let taken = plane & (ones | twos | fours);
    let borrow = taken & !ones;
    *number = [ones ^ taken, twos ^ borrow, fours & !borrow];
    taken
}

impl<V: Vector> Flushes<V> {
    #[inline(always)]
    fn among(Cards(cards): &Cards<V>, is_wild: &[V; CARDS]) -> Self {
        // Each suit is one pair of values of the code's two lowest bits. No card has both set.
        let may_be_even = per_card!(index => !cards[index].code[0] | is_wild[index]);
        let may_be_odd = per_card!(index => cards[index].code[0] | is_wild[index]);
        let may_be_early = per_card!(index => !cards[index].code[1] | is_wild[index]);
        let may_be_late =
            per_card!(index => (cards[index].code[1] | is_wild[index]) & cards[index].is_dealt);
        let [clubs, diamonds, hearts, spades] = per_suit!(suit => {
            let lower = if suit.is_multiple_of(2) { &may_be_even } else { &may_be_odd };
            let upper = if suit / 2 == 0 { &may_be_early } else { &may_be_late };
            has_five(per_card!(index => lower[index] & upper[index]))
        });
        let is_flush = clubs | diamonds | hearts | spades;
        let suit = [diamonds | spades, hearts | spades];
        // Two suits differ in one of their bits.
        let has_two = (suit[0] & (clubs | hearts)) | (suit[1] & (clubs | diamonds));
        let is_searched = per_card!(index => {
            let code = &cards[index].code;
            !(is_flush & ((code[0] ^ suit[0]) | (code[1] ^ suit[1])))
        });
        Self { is_flush, has_two, is_searched }
    }
}

impl<V: Vector> Held<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let none = V::zero();
        let (times, searched) = ([[none; 4]; RANKS], [none; RANKS]);
        Self { times, any: [none; 4], has_two_pairs: none, searched }
    }

    #[inline(always)]
    fn count(&mut self, Cards(cards): &Cards<V>, is_searched: &[V; CARDS]) {
        // Three steps of four ranks lead up to the ace.
        for upper in 0..3 {
            let is_among_four =
                per_card!(index => cards[index].rank_halves[1][upper] & cards[index].is_natural);
            unrolled!(lower in [0, 1, 2, 3] {
                let has_rank =
                    per_card!(index => is_among_four[index] & cards[index].rank_halves[0][lower]);
                self.count_rank(4 * upper + lower, has_rank, is_searched);
            });
        }
        let is_ace = per_card!(index => cards[index].rank_halves[1][3] & cards[index].is_natural);
        self.count_rank(ACE, is_ace, is_searched);
        let (mut any, mut has_two_pairs) = ([V::zero(); 4], V::zero());
        for &[once, twice, three_times, four_times] in &self.times {
            has_two_pairs = has_two_pairs | (any[1] & twice);
            any = [any[0] | once, any[1] | twice, any[2] | three_times, any[3] | four_times];
        }
        (self.any, self.has_two_pairs) = (any, has_two_pairs);
    }

    #[inline(always)]
    fn count_rank(&mut self, rank: usize, has_rank: [V; CARDS], is_searched: &[V; CARDS]) {
        let mut searched = V::zero();
        for index in 0..CARDS {
            searched = searched | (has_rank[index] & is_searched[index]);
        }
        let [_, once, twice, three_times, four_times, _] = at_least(count(has_rank));
        self.times[rank] = [once, twice, three_times, four_times];
        self.searched[rank] = searched;
    }
}

/// The top ranks of the straights that up to three wild cards complete, and whether there is one.
///
/// Two neighbouring straights share four ranks, which are added to the wild cards once for both.
#[inline(always)]
fn straights<V: Vector>(ranks: &[V; RANKS], wilds: [V; 3]) -> ([V; RANKS], V) {
    let (mut tops, mut has_straight) = ([V::zero(); RANKS], V::zero());
    unrolled!(low in [0usize, 2usize, 4usize, 6usize, 8usize] {
        let (partial, carry) = full_adder(ranks[low], ranks[low + 1], ranks[low + 2]);
        let (ones, other_carry) = full_adder(partial, ranks[low + 3], wilds[0]);
        let (twos, fours) = full_adder(carry, other_carry, wilds[1]);
        // For the wheel, the ace is also the rank below the deuce.
        let (below, above) = (ranks[(low + ACE) % RANKS], ranks[low + 4]);
        tops[low + 3] = fours & (ones | twos | below);
        tops[low + 4] = fours & (ones | twos | above);
        has_straight = has_straight | tops[low + 3] | tops[low + 4];
    });
    (tops, has_straight)
}
