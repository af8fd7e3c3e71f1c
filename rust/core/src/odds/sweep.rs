//! Two wide ranges of two cards against each other: for each board, sort their hands and sweep.
//!
//! A hand beats all the other range's hands that are below it, less those with either of its cards.

use super::compare::Ranked;
use super::weighed::Weighed;
use crate::card::{CODES, CardSet};
use crate::lanes::{Lanes, MAX_WIDTH, Mask};
use crate::plan::Plan;
use crate::pool::Scores;
use crate::ranges::Range;
use crate::score::Score;
use crate::showdown::settle::{Share, share_out};

/// For a narrower range it is quicker to compare every pair.
const FEWEST_HANDS: usize = 300;

/// The ranges are all of their seats' own cards, so a hand that both have ties with itself.
pub fn serves(plan: &Plan, ranges: &[&Range]) -> bool {
    let is_wide = |range: &&Range| range.size == 2 && range.hands.len() >= FEWEST_HANDS;
    plan.contests() == 1
        && plan.flow.own.len() == 2
        && ranges.len() == 2
        && ranges.iter().all(is_wide)
}

/// The weight of some hands, and of those among them that have each card.
#[derive(Clone, Copy)]
struct Weights {
    all: f64,
    by_card: [f64; CODES as usize],
}

impl Weights {
    const NONE: Self = Self { all: 0.0, by_card: [0.0; CODES as usize] };

    fn cards(hand: CardSet) -> [usize; 2] {
        [hand.0.trailing_zeros(), 63 - hand.0.leading_zeros()].map(|bit| bit as usize % 64)
    }

    fn add(&mut self, hand: CardSet, weight: f64) {
        self.all += weight;
        Self::cards(hand).into_iter().for_each(|card| self.by_card[card] += weight);
    }

    /// Of the hands that have no card of one, given the weight that it has itself among them.
    fn apart_from(&self, hand: CardSet, itself: f64) -> f64 {
        let [one, other] = Self::cards(hand);
        self.all - self.by_card[one] - self.by_card[other] + itself
    }
}

pub fn count<L: Lanes>(
    ranges: &[&Range],
    seats: &[usize],
    ranked: &[Ranked<L>],
    sums: &mut Weighed,
) {
    let twins: Vec<f64> = ranges[0].hands.iter().map(|&hand| ranges[1].weight(hand)).collect();
    let mut sorted = Vec::new();
    for vector in ranked {
        // A hand's score, its range and its index make one number to sort by.
        let mut hands: Vec<(u64, u32, [u32; MAX_WIDTH])> = Vec::new();
        let sizes = compiled!(L, {
            for range in 0..2 {
                for (hand, scores) in vector.scores[range].iter().enumerate() {
                    let fits = vector.fits[range][hand].bits();
                    hands.push(((range << 31 | hand) as u64, fits, scores.to_array()));
                }
            }
            vector.sizes.to_array()
        });
        for (lane, &boards) in sizes.iter().enumerate().filter(|(_, size)| **size > 0) {
            let fitting = hands.iter().filter(|(_, fits, _)| fits >> lane & 1 == 1);
            sorted.clear();
            sorted.extend(fitting.map(|(key, _, scores)| u64::from(scores[lane]) << 32 | key));
            sorted.sort_unstable();
            sweep(ranges, &twins, &sorted, seats, boards, sums);
        }
    }
}

fn sweep(
    ranges: &[&Range],
    twins: &[f64],
    sorted: &[u64],
    seats: &[usize],
    boards: u16,
    sums: &mut Weighed,
) {
    let index = |key: &u64| (key & 0x7fff_ffff) as usize;
    let is_first = |key: &u64| key >> 31 & 1 == 0;
    let (mut passed, mut counted) = (Weights::NONE, Weights::NONE);
    let (mut wins, mut no_losses, mut neither) = (0.0, 0.0, 0.0);
    for tied in sorted.chunk_by(|one, next| one >> 32 == next >> 32) {
        let (first, second) = tied.split_at(tied.partition_point(is_first));
        let first = || {
            first
                .iter()
                .map(index)
                .map(|at| (ranges[0].hands[at], ranges[0].weights[at], twins[at]))
        };
        wins += first().map(|(hand, weight, _)| weight * passed.apart_from(hand, 0.0)).sum::<f64>();
        for at in second.iter().map(index) {
            passed.add(ranges[1].hands[at], ranges[1].weights[at]);
            counted.add(ranges[1].hands[at], 1.0);
        }
        no_losses +=
            first().map(|(hand, weight, twin)| weight * passed.apart_from(hand, twin)).sum::<f64>();
        if tied[0] >> 32 == 0 {
            neither = no_losses;
        }
    }
    let (mut all, mut deals) = (0.0, 0.0);
    for at in sorted.iter().filter(|key| is_first(key)).map(index) {
        all += ranges[0].weights[at] * passed.apart_from(ranges[0].hands[at], twins[at]);
        deals += counted.apart_from(ranges[0].hands[at], f64::from(twins[at] > 0.0));
    }
    sums.deals += deals as u64 * u64::from(boards);
    let (no_hand, worse, better) = (Score::NONE, Score::of_halves(1, 0), Score::of_halves(2, 0));
    let kinds = [
        ([no_hand, no_hand], neither),
        ([better, worse], wins),
        ([worse, worse], no_losses - wins - neither),
        ([worse, better], all - no_losses),
    ];
    for (scores, weight) in kinds {
        let mut shares = [Share { contends: true, ..Share::none() }; 2];
        shares.iter_mut().zip(scores).for_each(|(it, score)| it.claims[0] = Scores::splat(score));
        share_out(&mut shares, 1);
        sums.add_shares(seats, &shares, weight.max(0.0) * f64::from(boards));
    }
}
