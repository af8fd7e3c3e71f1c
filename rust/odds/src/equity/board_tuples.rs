//! Settling every tuple of hands, once they have been ranked with a board in each lane.
//!
//! Given a hand from each range but the last, a hand of the last range can only lose to, tie or
//! beat the best of them in each contest. So its hands are counted by that kind of result, and each
//! kind is settled once.

use super::weighted_sums::WeightedSums;
use crate::ranges::{Range, Tuples};
use std::sync::Arc;
use wildpoker_eval::CardSet;
use wildpoker_eval::lanes::{Lanes, Mask};
use wildpoker_eval::pool::Scores;
use wildpoker_game::MAX_SEATS;
use wildpoker_game::plan::REPORTED_CONTESTS;
use wildpoker_game::showdown::{POT_UNITS, Share, share_out};

/// This many hands, times the 24 boards of a class, cannot overflow `Lanes::dot`.
const MOST_IN_A_GROUP: usize = 341;
/// The kinds of result, by the number of contests. Unlike `pow`, a table lets loops be unrolled.
const KINDS: [usize; REPORTED_CONTESTS + 1] = [1, 3, 9];

pub struct RankedHands<L: Lanes> {
    /// How many boards each lane stands for.
    pub sizes: L,
    /// By range and hand: the lanes in which it shares no card with the board, and its score in
    /// each contest.
    pub fits: Vec<Vec<L::Mask>>,
    pub scores: Vec<Vec<Scores<L>>>,
}

pub struct TupleComparison<'a, L: Lanes> {
    pub ranges: &'a [Arc<Range>],
    pub seats: &'a [usize],
    pub ranked: &'a [RankedHands<L>],
}

/// Integers, so that the sums do not depend on the number of lanes.
#[derive(Default)]
struct IntegerSums {
    deals: u64,
    /// Each range's units, scoops and wins.
    results: [[u64; 2 + REPORTED_CONTESTS]; MAX_SEATS],
}

impl<L: Lanes> TupleComparison<'_, L> {
    /// Adds slice number `cut` of `cuts` slices of the tuples.
    pub fn count<const CONTESTS: usize>(&self, cut: u64, cuts: u64, total: &mut WeightedSums) {
        let Some((last, earlier)) = self.ranges.split_last() else { return };
        let mut by_weight: Vec<(u32, CardSet)> = (0..).zip(last.hands.iter().copied()).collect();
        let weight = |hand: &(u32, CardSet)| last.weights[hand.0 as usize];
        by_weight.sort_by(|one, other| weight(one).total_cmp(&weight(other)));
        let equal = by_weight.chunk_by(|one, other| weight(one) == weight(other));
        let groups: Vec<_> = equal.flat_map(|hands| hands.chunks(MOST_IN_A_GROUP)).collect();
        let tuples = Tuples::new(earlier);
        let mut possible = [0; MOST_IN_A_GROUP];
        tuples.walk(tuples.part(cut, cuts), &mut |hands, taken: CardSet, tuple_weight| {
            for group in &groups {
                let (mut count, mut sums) = (0, IntegerSums::default());
                for &(hand, cards) in *group {
                    possible[count] = hand;
                    count += usize::from(!cards.meets(taken));
                }
                let possible = &possible[..count];
                for ranked in self.ranked {
                    compiled!(L, settle::<L, CONTESTS>(ranked, hands, possible, &mut sums));
                }
                self.add(&sums, tuple_weight * weight(&group[0]), total);
            }
        });
    }

    fn add(&self, sums: &IntegerSums, weight: f64, total: &mut WeightedSums) {
        total.deals += sums.deals;
        total.weight += weight * sums.deals as f64;
        for (&seat, results) in self.seats.iter().zip(sums.results) {
            let mut results = results.map(|sum| sum as f64);
            results[0] /= f64::from(POT_UNITS);
            total.seats[seat].iter_mut().zip(results).for_each(|(sum, more)| *sum += weight * more);
        }
    }
}

/// Settles the `earlier` ranges' hands with each of some hands of the last.
#[inline(always)]
fn settle<L: Lanes, const CONTESTS: usize>(
    ranked: &RankedHands<L>,
    earlier: &[usize],
    hands: &[u32],
    sums: &mut IntegerSums,
) {
    let (last, yes) = (earlier.len(), L::Mask::splat(true));
    let mut shares = [Share { contends: yes, ..Share::none() }; MAX_SEATS];
    let (mut best, mut all_fit) = ([Scores::none(); CONTESTS], yes);
    for (range, &hand) in earlier.iter().enumerate() {
        all_fit = all_fit & ranked.fits[range][hand];
        for (contest, best) in best.iter_mut().enumerate() {
            shares[range].claims[contest] = ranked.scores[range][hand * CONTESTS + contest];
            *best = best.better(shares[range].claims[contest]);
        }
    }
    let counts = count_kinds(&ranked.fits[last], ranked.scores[last].as_chunks().0, hands, best);
    for (kind, count) in counts.into_iter().enumerate().take(KINDS[CONTESTS]) {
        let count = count.only(all_fit);
        if !(!count.is_zero()).any() {
            continue;
        }
        for (contest, &best) in best.iter().enumerate() {
            let stand_ins =
                [Scores::none(), best, Scores { head: best.head.plus_one_if(yes), ..best }];
            shares[last].claims[contest] = stand_ins[kind / KINDS[contest] % 3];
        }
        share_out(&mut shares[..=last], CONTESTS, false);
        let deals = times(count, ranked.sizes);
        sums.deals += u64::from(deals.dot(L::splat(1)));
        for (share, [units, scoops, wins @ ..]) in shares[..=last].iter().zip(&mut sums.results) {
            *units += u64::from(deals.dot(share.units));
            *scoops += u64::from(deals.only(share.units.is(POT_UNITS)).dot(L::splat(1)));
            for (wins, &mask) in wins.iter_mut().zip(&share.wins).take(CONTESTS) {
                *wins += u64::from(deals.only(mask).dot(L::splat(1)));
            }
        }
    }
}

/// The product with numbers below 32, by shifts and adds.
#[inline(always)]
fn times<L: Lanes>(number: L, factor: L) -> L {
    let mut product = L::zero();
    for bit in 0..5 {
        product = product.wrapping_add(number.shl(bit).unless(factor.masked(1 << bit).is_zero()));
    }
    product
}

/// How many hands are of each kind. A kind has a digit for each contest: 0 if the hand loses to
/// the `best`, 1 if it ties and 2 if it wins.
#[inline(always)]
fn count_kinds<L: Lanes, const CONTESTS: usize>(
    fits: &[L::Mask],
    scores: &[[Scores<L>; CONTESTS]],
    hands: &[u32],
    best: [Scores<L>; CONTESTS],
) -> [L; KINDS[REPORTED_CONTESTS]] {
    let kinds = KINDS[CONTESTS];
    let (mut counts, scores) = ([L::zero(); KINDS[REPORTED_CONTESTS]], &scores[..fits.len()]);
    for &hand in hands {
        let (fits, scores) = (fits[hand as usize], &scores[hand as usize]);
        let mut results = [[fits; 3]; CONTESTS];
        for contest in 0..CONTESTS {
            let (ties, wins) =
                (scores[contest].ties(best[contest]), scores[contest].beats(best[contest]));
            results[contest] = [!(ties | wins), ties, wins];
        }
        // The first kind is what the others leave.
        counts[0] = counts[0].plus_one_if(fits);
        for (kind, count) in counts.iter_mut().enumerate().take(kinds).skip(1) {
            let mut is_of_the_kind = fits;
            for (contest, results) in results.iter().enumerate() {
                is_of_the_kind = is_of_the_kind & results[kind / KINDS[contest] % 3];
            }
            *count = count.plus_one_if(is_of_the_kind);
        }
    }
    for kind in 1..kinds {
        counts[0] = counts[0].wrapping_sub(counts[kind]);
    }
    counts
}
