//! Picking a hand from each of several ranges at random, with no card in two of them.
//!
//! To deal the ranges in turn would favour the first, so a deal is picked whole. Narrow ranges list
//! their deals in an alias table. Wider ones use rejection sampling, and if collisions are
//! frequent, the cards that they most want are assigned first. At a table too full for that, seats
//! do pick in turn, and importance weights undo the bias. A trial with a fixed seed chooses the
//! method.

use super::alias::AliasSampler;
use super::importance::ImportanceSampler;
use super::range::Range;
use super::rejection::RejectionSampler;
use std::sync::Arc;
use std::time::Instant;
use wildpoker_eval::Workers;
use wildpoker_eval::card::{CODES, CardSet};
use wildpoker_eval::error::{Kind, Result, with_commas};
use wildpoker_eval::random::Stream;
use wildpoker_game::MAX_SEATS;

/// How many of the most wanted cards are assigned first, in each rejection sampler that is tried.
const CONTESTED: [usize; 8] = [0, 4, 8, 12, 16, 20, 24, CODES as usize];
/// A rejection sampler is good enough if a deal takes no more attempts than this.
const FEW_TRIES: usize = 4;
/// With more, importance sampling may be quicker.
const MANY_TRIES: usize = 30;
const MOST_TRIES: usize = 5_000;

pub enum RangeSampler {
    Alias(AliasSampler),
    /// With about how many tries a deal takes.
    Rejection(RejectionSampler, usize),
    /// Its deals have weights.
    Importance(ImportanceSampler),
}

impl RangeSampler {
    pub fn new(ranges: &[Arc<Range>], workers: &mut Workers) -> Result<Self> {
        let no_deal =
            || Kind::Deal.error("the ranges leave no deal: their hands need the same cards");
        if let Some(alias) = AliasSampler::new(ranges) {
            return if alias.is_empty() { Err(no_deal()) } else { Ok(Self::Alias(alias)) };
        }
        let (mut best, mut wanted, mut polled) = (None::<Self>, Vec::new(), Instant::now());
        let kinds = std::iter::once((0, false)).chain(CONTESTED.map(|count| (count, true)));
        for (count, may_deal) in kinds {
            if count > wanted.len() {
                wanted = most_wanted(ranges);
            }
            let contested = CardSet::of_codes(&wanted[..count]);
            let Some(rejection) = RejectionSampler::new(ranges, contested, may_deal) else { break };
            if rejection.is_impossible() {
                return Err(no_deal());
            }
            let tries = tries_for_a_deal(&rejection);
            if best.as_ref().is_none_or(|best| tries < best.tries()) {
                best = Some(Self::Rejection(rejection, tries));
            }
            if tries <= FEW_TRIES {
                break;
            }
            workers.poll(&mut polled)?;
        }
        let tries = best.as_ref().map_or(usize::MAX, Self::tries);
        if tries > MANY_TRIES
            && let Some(importance) = ImportanceSampler::new(ranges)
            && importance.tries <= MOST_TRIES
            && (tries > MOST_TRIES || importance.tries_for_a_fair_deal < tries)
        {
            return Ok(Self::Importance(importance));
        }
        best.filter(|_| tries <= MOST_TRIES).ok_or_else(|| {
            Kind::Deal.error(format!(
                "the ranges leave no deal, or too few to find: their hands need the same cards in \
                 all but one of over {} tries, so widen some",
                with_commas(MOST_TRIES as u64)
            ))
        })
    }

    pub fn tries(&self) -> usize {
        match self {
            Self::Alias(_) => 1,
            Self::Rejection(_, tries) => *tries,
            Self::Importance(importance) => importance.tries,
        }
    }

    /// Picks a hand for each range, and returns the deal's weight, which is 1 except in importance
    /// sampling. So weighted, deals are in proportion to the product of their hands' weights.
    #[inline(always)]
    pub fn pick(&self, stream: &mut Stream, hands: &mut [CardSet]) -> f64 {
        match self {
            Self::Alias(alias) => {
                hands.iter_mut().zip(alias.pick_hands(stream)).for_each(|(it, hand)| *it = *hand);
            }
            Self::Rejection(rejection, _) => while !rejection.attempt(stream, hands) {},
            Self::Importance(importance) => loop {
                if let Some(weight) = importance.attempt(stream, hands) {
                    return weight;
                }
            },
        }
        1.0
    }
}

/// Every code, from the card that the most seats can be expected to hold.
fn most_wanted(ranges: &[Arc<Range>]) -> Vec<u8> {
    let mut demand = [0.0; CODES as usize];
    for range in ranges {
        let whole: f64 = range.weights.iter().sum();
        for (hand, weight) in range.iter() {
            hand.codes_by_suit().for_each(|code| demand[usize::from(code)] += weight / whole);
        }
    }
    let mut codes: Vec<u8> = (0..CODES).collect();
    codes.sort_by(|&one, &other| demand[usize::from(other)].total_cmp(&demand[usize::from(one)]));
    codes
}

fn tries_for_a_deal(rejection: &RejectionSampler) -> usize {
    const DEALS: usize = 16;
    let (mut stream, mut hands) = (Stream::new(0, 0), [CardSet::EMPTY; MAX_SEATS]);
    let mut deals = (1..=DEALS * MOST_TRIES).filter(|_| rejection.attempt(&mut stream, &mut hands));
    deals.nth(DEALS - 1).map_or(usize::MAX, |tries| tries.div_ceil(DEALS))
}
