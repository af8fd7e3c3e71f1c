//! Two wide ranges of two cards against each other: for each board, sort their hands and sweep.
//!
//! A hand beats all the other range's hands below it, except those that share a card with it.

use super::board_tuples::RankedHands;
use super::weighted_sums::WeightedSums;
use crate::ranges::Range;
use std::sync::Arc;
use wildpoker_eval::Score;
use wildpoker_eval::card::{CODES, CardSet};
use wildpoker_eval::lanes::{Lanes, Mask};
use wildpoker_eval::pool::Scores;
use wildpoker_game::Plan;
use wildpoker_game::showdown::{Share, share_out};

/// For a narrower range it is quicker to compare every pair.
const FEWEST_HANDS: usize = 300;
/// The sweep subtracts sums, which would lose hands of much smaller weight to rounding.
const LEAST_WEIGHT: f64 = 1e-6;

pub struct Sweep {
    /// The hands that either range has, so that each is ranked and sorted once.
    pub union: Arc<Range>,
    hands: Vec<Hand>,
    seats: [usize; 2],
}

struct Hand {
    /// The bits of its cards.
    cards: [u8; 2],
    /// Its weight in each range.
    first: f64,
    second: f64,
}

/// The total weight of some hands, and of those among them that have each card.
struct Weights {
    all: f64,
    by_card: [f64; CODES as usize],
}

impl Weights {
    const NONE: Self = Self { all: 0.0, by_card: [0.0; CODES as usize] };

    fn add(&mut self, hand: &Hand, weight: f64) {
        self.all += weight;
        hand.cards.iter().for_each(|&card| self.by_card[usize::from(card % CODES)] += weight);
    }

    /// The weight of the hands that share no card with `hand`, whose own weight is `itself`.
    fn apart_from(&self, hand: &Hand, itself: f64) -> f64 {
        let [one, other] = hand.cards.map(|card| self.by_card[usize::from(card % CODES)]);
        self.all - one - other + itself
    }
}

impl Sweep {
    /// `None` unless each range is all of its seat's cards, so that a hand scores the same in both.
    pub fn new(plan: &Plan, ranges: &[Arc<Range>], seats: &[usize]) -> Option<Self> {
        let serves = |range: &Range| {
            let is_wide = range.size == 2 && range.hands.len() >= FEWEST_HANDS;
            is_wide && range.weights.iter().all(|&weight| weight >= LEAST_WEIGHT)
        };
        let ([first, second], Ok(seats)) = (ranges, seats.try_into()) else { return None };
        if plan.contests() != 1 || plan.outline.own.len() != 2 || !serves(first) || !serves(second)
        {
            return None;
        }
        let mut union = [&first.hands[..], &second.hands].concat();
        union.sort_unstable_by_key(|cards| cards.0);
        union.dedup();
        let hand = |&cards: &CardSet| Hand {
            cards: [cards.0.trailing_zeros() as u8, cards.0.ilog2() as u8],
            first: first.weight(cards),
            second: second.weight(cards),
        };
        let (hands, weights) = (union.iter().map(hand).collect(), vec![1.0; union.len()]);
        let union = Arc::new(Range { size: 2, hands: union, weights, is_a_sample: false });
        Some(Self { union, hands, seats })
    }

    /// Adds the deals of some boards, with which the `union` has been ranked.
    pub fn count<L: Lanes>(&self, ranked: &RankedHands<L>, sums: &mut WeightedSums) {
        let (mut by_lanes, mut sorted) = (Vec::with_capacity(self.hands.len()), Vec::new());
        let sizes = compiled!(L, {
            for (fits, scores) in ranked.fits[0].iter().zip(&ranked.scores[0]) {
                by_lanes.push((fits.bits(), scores.to_array()));
            }
            ranked.sizes.to_array()
        });
        for (lane, &boards) in sizes.iter().enumerate().filter(|(_, size)| **size > 0) {
            let fitting = (0..).zip(&by_lanes).filter(|(_, (fits, _))| fits >> lane & 1 == 1);
            // A hand's score and its index make one number to sort by.
            sorted.clear();
            sorted.extend(fitting.map(|(at, (_, scores))| u64::from(scores[lane]) << 32 | at));
            sorted.sort_unstable();
            self.sweep(&sorted, boards, sums);
        }
    }

    fn sweep(&self, sorted: &[u64], boards: u16, sums: &mut WeightedSums) {
        let hand = |&key: &u64| &self.hands[key as u32 as usize];
        let one_if_held = |weight: f64| f64::from(weight > 0.0);
        let (mut passed, mut counted) = (Weights::NONE, Weights::NONE);
        let (mut wins, mut no_losses, mut neither) = (0.0, 0.0, 0.0);
        for tied in sorted.chunk_by(|one, next| one >> 32 == next >> 32) {
            let hands = || tied.iter().map(hand);
            wins += hands().map(|it| it.first * passed.apart_from(it, 0.0)).sum::<f64>();
            for hand in hands() {
                passed.add(hand, hand.second);
                counted.add(hand, one_if_held(hand.second));
            }
            no_losses += hands().map(|it| it.first * passed.apart_from(it, it.second)).sum::<f64>();
            if tied[0] >> 32 == 0 {
                neither = no_losses;
            }
        }
        let (mut all, mut deals) = (0.0, 0.0);
        for hand in sorted.iter().map(hand) {
            all += hand.first * passed.apart_from(hand, hand.second);
            deals += one_if_held(hand.first) * counted.apart_from(hand, one_if_held(hand.second));
        }
        sums.deals += deals as u64 * u64::from(boards);
        let [no_hand, worse, better] = [0, 1, 2].map(|head| Score::of_halves(head, 0));
        let kinds = [
            ([no_hand, no_hand], neither),
            ([better, worse], wins),
            ([worse, worse], no_losses - wins - neither),
            ([worse, better], all - no_losses),
        ];
        for (scores, weight) in kinds {
            let mut shares = [Share { contends: true, ..Share::none() }; 2];
            for (share, score) in shares.iter_mut().zip(scores) {
                share.claims[0] = Scores::splat(score);
            }
            share_out(&mut shares, 1, false);
            sums.add_shares(&self.seats, &shares, weight.max(0.0) * f64::from(boards));
        }
    }
}
