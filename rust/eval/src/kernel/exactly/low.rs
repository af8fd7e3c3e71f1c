//! The best low from two pools, where it has five different ranks.

use super::quotas::{FEW, Quotas, Shape};
use crate::card::ALL_RANKS;
use crate::kernel::attempt::purity_bits;
use crate::kernel::count::Count;
use crate::kernel::low::head_of;
use crate::kernel::ranks::{HighRanks, LowRanks};
use crate::lanes::{Lanes, Mask};
use crate::pool::{Scores, Sets};
use crate::rules::{Purity, Rules};
use crate::score::Category::HighCard;

/// Stands for five ranks that cannot be had. It loses to any that can.
const IMPOSSIBLE: u16 = 0x7fff;

/// `None` if some lane's low may be paired, a straight or a flush. Where straights and flushes
/// count, there is no purity, and every wild card can take every suit.
#[inline(always)]
pub fn rank<L: Lanes>(quotas: &Quotas<L>, rules: &Rules) -> Option<Scores<L>> {
    let ranking = rules.ranking;
    let pools = [quotas.few.held.once.to_low(ranking), quotas.many.held.once.to_low(ranking)];
    let mut five = lowest_five(quotas, pools, LowRanks::splat(0));
    if ranking.has_straights_and_flushes() {
        five = break_straight(quotas, pools, five);
    }
    let has_low = !five.goes_above(rules.qualifying_ranks().unwrap_or(ALL_RANKS));
    let singles = five.to_high(ranking);
    if rules.qualifier.is_none() && (!has_low).any()
        || ranking.has_straights_and_flushes() && (has_low & may_be_flush(quotas, singles)).any()
    {
        return None;
    }
    let mut tail = five.to_tail();
    if rules.purity != Purity::Off {
        let none = HighRanks::splat(0);
        let shape = Shape { group: (none, Count::splat(0)), pair: none, singles };
        tail = tail | purity_bits(quotas.wilds_used(&shape, Sets::of_ranks(!L::zero())));
    }
    Some(Scores { head: head_of(ranking, HighCard), tail }.only(has_low))
}

/// The lowest ranks in turn, passing over those `left_out`, and one that only a pool with no quota
/// left has.
#[inline(always)]
fn lowest_five<L: Lanes>(
    quotas: &Quotas<L>,
    [few, many]: [LowRanks<L>; 2],
    left_out: LowRanks<L>,
) -> LowRanks<L> {
    let (few, many) = (few.without(left_out), many.without(left_out));
    let playable = (few & many)
        | few.without(many).keep_best(quotas.few.quota, FEW)
        | many.without(few).keep_best(quotas.many.quota, 5);
    let natural = playable.keep_best(quotas.few.quota + quotas.many.quota, 5);
    let five = (natural | left_out).filled(quotas.wilds, 5) ^ left_out;
    five | LowRanks::splat(IMPOSSIBLE).only(five.count().is_below(5))
}

/// Where the lowest five are in sequence, the best low lacks one of them, so each is left out in
/// turn. Without the lowest, the rank after the highest would only make the next straight.
#[inline(always)]
fn break_straight<L: Lanes>(
    quotas: &Quotas<L>,
    pools: [LowRanks<L>; 2],
    five: LowRanks<L>,
) -> LowRanks<L> {
    let is_straight = five.is(five.best().five_in_a_row());
    if !is_straight.any() {
        return five;
    }
    let mut best = LowRanks::splat(IMPOSSIBLE);
    for places in [0b100001, 0b10, 0b100, 0b1000, 0b10000] {
        let left_out = LowRanks::from_bits(five.best().bits().wrapping_mul(places));
        best = best.min(lowest_five(quotas, pools, left_out));
    }
    LowRanks::select(is_straight, best, five)
}

/// Whether five natural cards of one suit could show some ranks, and no other card of either pool
/// could replace one. A wild card would take another suit.
#[inline(always)]
fn may_be_flush<L: Lanes>(
    Quotas { few, many, wilds, .. }: &Quotas<L>,
    ranks: HighRanks<L>,
) -> L::Mask {
    let (few_alone, many_alone) = (ranks.without(few.held.twice), ranks.without(many.held.twice));
    let mut is_suited = L::Mask::splat(false);
    for suit in 0..4 {
        let of_few = few.hands.natural_in(suit) & few_alone;
        let of_many = many.hands.natural_in(suit) & many_alone;
        is_suited = is_suited | ((of_few | of_many).is(ranks) & of_few.count().0.eq(few.quota.0));
    }
    is_suited & wilds.is_zero()
}
