//! Importance sampling, for a table so full that rejection sampling would hardly ever succeed.
//!
//! Each seat in turn takes one of its hands that are still possible. That favours some deals, so
//! each deal gets a weight that corrects the bias.

use super::range::Range;
use std::sync::Arc;
use wildpoker_eval::card::{CODES, CardSet};
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::random::Stream;
use wildpoker_game::MAX_SEATS;

/// About how many possible hands a seat chooses among.
const CHOICES: f64 = 24.0;
/// One attempt of a `RejectionSampler` costs about as much as looking at this many hands.
const LOOKS_IN_A_TRY: f64 = 40.0;
/// The trial's limit on work, in hands looked at, and the number of deals that is enough for it.
const TRIAL_LOOKS: usize = 1 << 27;
const TRIAL_DEALS: usize = 512;
const FEWEST_EFFECTIVE_DEALS: f64 = 8.0;
/// If a seat is left less than this fraction of what an unrestricted range would be left, it
/// depends on rare hands. Deals in which an earlier seat holds those would hardly ever be sampled,
/// and the error bars would not show it, so this sampler is not used.
const LEAST_ROOM: f64 = 0.003;

struct Seat {
    index: usize,
    /// Shuffled, so that any slice of them is a fair sample.
    hands: Vec<CardSet>,
    /// Each hand's weight times its `chance_unwanted`, scaled to add up to 1.
    priorities: Vec<f64>,
    /// For each code, roughly the chance that no later seat wants that card.
    unwanted: [f64; CODES as usize],
    /// The share of all hands that are still possible at its turn, and how many it looks at.
    possible: f64,
    looks: usize,
}

pub struct ImportanceSampler {
    seats: Vec<Seat>,
    /// A factor that makes the mean weight about 1.
    scale: f64,
    /// The work of one deal, and of one effective sample, in attempts of a `RejectionSampler`.
    pub tries: usize,
    pub tries_for_a_fair_deal: usize,
}

impl ImportanceSampler {
    /// `None` if a trial finds too few deals, or suggests that their weights are unreliable.
    pub fn new(ranges: &[Arc<Range>]) -> Option<Self> {
        let mut sampler =
            Self { seats: seats(ranges), scale: 1.0, tries: 0, tries_for_a_fair_deal: 0 };
        let looks: usize = sampler.seats.iter().map(|seat| seat.looks).sum();
        let (mut stream, mut hands) = (Stream::new(0, 0), [CardSet::EMPTY; MAX_SEATS]);
        let (mut weights, mut attempts) = (Vec::new(), 0);
        let (mut found, mut usual) = ([0.0; MAX_SEATS], [0.0; MAX_SEATS]);
        let mut watch = |turn: usize, priority: f64| {
            found[turn] += priority;
            usual[turn] += sampler.seats[turn].possible;
        };
        while weights.len() < TRIAL_DEALS && attempts * looks < TRIAL_LOOKS {
            weights.extend(sampler.attempt_and_watch(&mut stream, &mut hands, &mut watch));
            attempts += 1;
        }
        let (deals, total) = (weights.len() as f64, weights.iter().sum::<f64>());
        let effective = 1.0 / weights.iter().map(|it| it / total * (it / total)).sum::<f64>();
        let tries = (attempts * looks) as f64 / LOOKS_IN_A_TRY;
        sampler.scale = deals / total;
        sampler.tries = (tries / deals).ceil() as usize;
        sampler.tries_for_a_fair_deal = (tries / effective).ceil() as usize;
        let has_room = found.iter().zip(usual).all(|(&found, usual)| found >= LEAST_ROOM * usual);
        let is_sound = has_room && effective >= FEWEST_EFFECTIVE_DEALS;
        (is_sound && sampler.scale.is_finite()).then_some(sampler)
    }

    /// Gives each range a hand and returns the deal's weight, or `None` if a seat finds no hand.
    pub fn attempt(&self, stream: &mut Stream, hands: &mut [CardSet]) -> Option<f64> {
        self.attempt_and_watch(stream, hands, |_, _| ())
    }

    /// `watch` is given each turn that is reached, and the total priority of its possible hands.
    fn attempt_and_watch(
        &self,
        stream: &mut Stream,
        hands: &mut [CardSet],
        mut watch: impl FnMut(usize, f64),
    ) -> Option<f64> {
        let (mut taken, mut weight) = (CardSet::EMPTY, self.scale);
        for (turn, seat) in self.seats.iter().enumerate() {
            let choice = seat.choose(taken, stream);
            watch(turn, choice.map_or(0.0, |(_, priority)| priority));
            let (hand, priority) = choice?;
            weight *= priority / chance_unwanted(&seat.unwanted, hand);
            (hands[seat.index], taken) = (hand, taken | hand);
        }
        Some(weight)
    }
}

/// The narrowest range goes first.
fn seats(ranges: &[Arc<Range>]) -> Vec<Seat> {
    let mut order: Vec<usize> = (0..ranges.len()).collect();
    order.sort_by_key(|&index| ranges[index].hands.len());
    let hands = ranges.iter().flat_map(|range| &range.hands);
    let cards = hands.fold(CardSet::EMPTY, |cards, &hand| cards | hand).len();
    let (mut seats, mut unwanted) = (Vec::new(), [1.0; CODES as usize]);
    for (turn, &index) in order.iter().enumerate().rev() {
        let range = &ranges[index];
        let possible = combinations(cards.saturating_sub(turn * range.size), range.size);
        let possible = possible as f64 / combinations(cards, range.size) as f64;
        let seat = Seat::new(index, range, unwanted, possible);
        let mut wanted = [0.0; CODES as usize];
        for (hand, priority) in seat.hands.iter().zip(&seat.priorities) {
            hand.codes_by_suit().for_each(|code| wanted[usize::from(code)] += priority);
        }
        for (unwanted, wanted) in unwanted.iter_mut().zip(wanted) {
            // Never 0, so that rounding cannot rule out a possible hand.
            *unwanted *= f64::max(1.0 - wanted, 0.001);
        }
        seats.insert(0, seat);
    }
    seats
}

impl Seat {
    fn new(index: usize, range: &Range, unwanted: [f64; CODES as usize], possible: f64) -> Self {
        let (mut hands, mut priorities) = (range.hands.clone(), range.weights.clone());
        let mut stream = Stream::new(0, index as u64);
        for last in 1..hands.len() {
            let other = stream.below(last + 1);
            hands.swap(last, other);
            priorities.swap(last, other);
        }
        for (priority, &hand) in priorities.iter_mut().zip(&hands) {
            *priority *= chance_unwanted(&unwanted, hand);
        }
        let total: f64 = priorities.iter().sum();
        priorities.iter_mut().for_each(|priority| *priority /= total);
        let looks = ((CHOICES / possible) as usize).min(hands.len());
        Self { index, hands, priorities, unwanted, possible, looks }
    }

    /// Picks a hand by priority from a random slice, and estimates the total priority of all that
    /// are possible.
    fn choose(&self, taken: CardSet, stream: &mut Stream) -> Option<(CardSet, f64)> {
        let (first, count) = (stream.below(self.hands.len()), self.hands.len());
        let end = first + self.looks;
        let (mut chosen, mut total) = (None, 0.0);
        for run in [first..end.min(count), 0..end.saturating_sub(count)] {
            for (&hand, &priority) in self.hands[run.clone()].iter().zip(&self.priorities[run]) {
                if !hand.meets(taken) {
                    total += priority;
                    chosen = if stream.fraction() * total < priority { Some(hand) } else { chosen };
                }
            }
        }
        chosen.map(|hand| (hand, total * count as f64 / self.looks as f64))
    }
}

fn chance_unwanted(unwanted: &[f64; CODES as usize], hand: CardSet) -> f64 {
    hand.codes_by_suit().map(|code| unwanted[usize::from(code)]).product()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effort;
    use rustc_hash::FxHashMap;

    #[test]
    fn each_deal_weighs_the_product_of_its_hands() {
        let mut range = Range::any(CardSet::of_ranks(0b11) | CardSet::of(0), 2);
        (0..).zip(&mut range.weights).for_each(|(at, weight)| *weight /= f64::from(1 + at % 5));
        let narrow = range.within(CardSet::of_ranks(0b1) | CardSet::of(0));
        let ranges = [range.clone(), narrow, range].map(Arc::new);
        let mut sampler = ImportanceSampler::new(&ranges).unwrap();
        sampler.seats.iter_mut().for_each(|seat| seat.looks = 7);
        let (mut stream, mut hands) = (Stream::new(1, 0), [CardSet::EMPTY; 3]);
        let mut sums: FxHashMap<[CardSet; 3], f64> = FxHashMap::default();
        // A quarter of the samples has twice the error.
        let (attempts, tolerance) = effort((2_000_000, 0.5), (8_000_000, 0.25));
        for _ in 0..attempts {
            if let Some(weight) = sampler.attempt(&mut stream, &mut hands) {
                let each = ranges.iter().zip(hands).map(|(range, hand)| range.weight(hand));
                *sums.entry(hands).or_default() += weight / each.product::<f64>();
            }
        }
        assert_eq!(sums.len() as u64, 10 * combinations(7, 2) * combinations(5, 2));
        let mean = sums.values().sum::<f64>() / sums.len() as f64;
        assert!(sums.values().all(|sum| (sum / mean - 1.0).abs() < tolerance));
    }
}
