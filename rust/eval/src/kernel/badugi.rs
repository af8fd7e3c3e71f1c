//! The best Badugi hand in each lane: the most cards, and then the lowest, of different ranks and
//! suits.
//!
//! The sets of ranks that can each have a suit of their own are a matroid, so it is right to take
//! the lowest rank that fits, again and again. By Hall's theorem a rank fails to fit only if it is
//! held in no suits but those that as many lower ranks already need.

use super::attempt::purity_bits;
use super::count::Count;
use super::hands::Hands;
use super::ranks::LowRanks;
use crate::card::{self, ALL_RANKS};
use crate::lanes::{Lanes, Mask};
use crate::pool::{Scores, sum};
use crate::rules::{Purity, Rules};
use crate::score::head;

/// Every way to give four cards a suit each.
pub const SUIT_ORDERS: [[usize; 4]; 24] = {
    let (mut orders, mut found, mut digits) = ([[0; 4]; 24], 0, 256);
    while digits > 0 {
        digits -= 1;
        let [a, b, c, d] = [digits >> 6, digits >> 4 & 3, digits >> 2 & 3, digits & 3];
        if 1 << a | 1 << b | 1 << c | 1 << d == 15 {
            (orders[found], found) = ([a, b, c, d], found + 1);
        }
    }
    orders
};

#[inline(always)]
pub fn rank<L: Lanes>(hands: Hands<L>, rules: &Rules) -> Scores<L> {
    let natural = per_suit!(suit => hands.natural_in(suit).to_low(rules.ranking));
    let limited = hands.limited_jokers();
    if !(!limited.is_empty()).any() {
        return score(hands, natural, [LowRanks::splat(0); 4], hands.wilds(), rules);
    }
    // A suit plays only once, so a joker that is held to it is as good as every rank of it.
    let (free, mut best) = (hands.wilds() - Count(limited.len()), Scores::none());
    for [red, black] in [[1, 0], [1, 3], [2, 0], [2, 3]] {
        let by_jokers = per_suit!(suit => {
            let mut jokers = hands.count_of(card::FIRST_SUIT_JOKER + suit as u8);
            if suit == red || suit == black {
                let joker = if suit == red { card::RED_JOKER } else { card::BLACK_JOKER };
                jokers = jokers + hands.count_of(joker);
            }
            LowRanks::splat(ALL_RANKS).only(jokers.is_above(0))
        });
        best = best.better(score(hands, natural, by_jokers, free, rules));
    }
    best
}

/// `free` counts the wild cards that can take any suit.
#[inline(always)]
fn score<L: Lanes>(
    hands: Hands<L>,
    natural: [LowRanks<L>; 4],
    by_jokers: [LowRanks<L>; 4],
    free: Count<L>,
    rules: &Rules,
) -> Scores<L> {
    let all = fitting(per_suit!(suit => natural[suit] | by_jokers[suit])).filled(free, 4);
    let ranks = all ^ all.without_best(4);
    let (length, mut tail) = (ranks.count(), ranks.to_tail());
    if rules.purity != Purity::Off {
        let faces = per_suit!(suit => hands.faces_in(suit).trimmed().to_low(rules.ranking));
        tail = tail | purity_bits(wilds_used(ranks, [natural, faces, by_jokers], free));
    }
    let counts = match rules.qualifying_ranks() {
        Some(allowed) => length.is_above(3) & !ranks.goes_above(allowed),
        None => length.is_above(0),
    };
    Scores { head: L::splat(head(rules.ranking, 0)) | length.0, tail }.only(counts)
}

/// The ranks that fit, of which the lowest four are the best hand of these cards.
#[inline(always)]
fn fitting<L: Lanes>([a, b, c, d]: [LowRanks<L>; 4]) -> LowRanks<L> {
    let ranks = within_room(a | b | c | d, 1, [b | c | d, a | c | d, a | b | d, a | b | c]);
    let ranks = within_room(ranks, 2, [a | b, a | c, a | d, b | c, b | d, c | d]);
    within_room(ranks, 3, [a, b, c, d])
}

/// Of the `ranks` that only some so many `suits` hold, keeps as many. Each of `others` has the
/// ranks of all but one such set of suits.
#[inline(always)]
fn within_room<L: Lanes, const SETS: usize>(
    ranks: LowRanks<L>,
    suits: usize,
    others: [LowRanks<L>; SETS],
) -> LowRanks<L> {
    let mut too_many = LowRanks::splat(0);
    for others in others {
        too_many = too_many | ranks.without(others).without_best(suits);
    }
    ranks ^ too_many
}

/// The fewest changed cards, over every way to give the `ranks` their suits.
#[inline(always)]
fn wilds_used<L: Lanes>(
    mut ranks: LowRanks<L>,
    [natural, faces, by_jokers]: [[LowRanks<L>; 4]; 3],
    free: Count<L>,
) -> Count<L> {
    // Three counts of four bits each, so that one sum adds them all.
    const CHANGED: u16 = 1;
    const NEEDS_A_WILD: u16 = 1 << 4;
    const WANTS_A_WILD: u16 = 1 << 8;
    let mut costs = [[L::zero(); 4]; 4];
    for cost in &mut costs {
        let rank = ranks.best();
        ranks = ranks ^ rank;
        for suit in 0..4 {
            let open = rank.without(natural[suit]);
            let (unseen, needing) = (open.without(faces[suit]), open.without(by_jokers[suit]));
            // A wild card that shows it would rather play as itself than leave it to a joker.
            let wanting = needing | (open & faces[suit]);
            cost[suit] = L::splat(CHANGED).only(unseen.has_any())
                | L::splat(NEEDS_A_WILD).only(needing.has_any())
                | L::splat(WANTS_A_WILD).only(wanting.has_any());
        }
    }
    let mut fewest = L::splat(4);
    for [a, b, c, d] in SUIT_ORDERS {
        let sum = sum([costs[0][a], costs[1][b], costs[2][c], costs[3][d]]);
        let changed = sum.masked(15).wrapping_add(sum.shr(8).saturating_sub(free.0));
        fewest = L::select(sum.shr(4).masked(15).gt(free.0), fewest, fewest.min(changed));
    }
    Count(fewest)
}
