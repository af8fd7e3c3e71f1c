//! Picking a hand from each of several ranges at random, with no card in two of them.

use super::Range;
use super::in_turn::InTurn;
use super::listed::Listed;
use super::proposal::Proposal;
use std::sync::Arc;
use std::time::Instant;
use wildpoker_eval::card::{CODES, CardSet};
use wildpoker_eval::error::{Kind, Result, with_commas};
use wildpoker_eval::random::Stream;
use wildpoker_eval::workers::Workers;
use wildpoker_game::deal::MAX_SEATS;

/// How many of the cards most wanted are shared out first, in each proposal that is tried.
const CONTESTED: [usize; 8] = [0, 4, 8, 12, 16, 20, 24, CODES as usize];
/// A proposal is good enough if a deal takes no more tries than this.
const FEW_TRIES: usize = 4;
/// With more, it may be quicker to weigh the deals.
const MANY_TRIES: usize = 30;
const MOST_TRIES: usize = 5_000;

pub enum Sampler {
    Listed(Listed),
    /// With about how many tries a deal takes.
    Proposed(Proposal, usize),
    /// Its deals must be weighed.
    InTurn(InTurn),
}

impl Sampler {
    pub fn new(ranges: &[Arc<Range>], workers: &mut Workers) -> Result<Self> {
        let no_deal =
            || Kind::Deal.error("the ranges leave no deal: their hands need the same cards");
        if let Some(listed) = Listed::new(&ranges.iter().map(Arc::as_ref).collect::<Vec<_>>()) {
            return if listed.is_empty() { Err(no_deal()) } else { Ok(Self::Listed(listed)) };
        }
        let (mut best, mut wanted, mut polled) = (None::<Self>, Vec::new(), Instant::now());
        let kinds = std::iter::once((0, false)).chain(CONTESTED.map(|count| (count, true)));
        for (count, may_deal) in kinds {
            if count > wanted.len() {
                wanted = most_wanted(ranges);
            }
            let contested = CardSet::of_codes(&wanted[..count]);
            let Some(proposal) = Proposal::new(ranges, contested, may_deal) else { break };
            if proposal.is_impossible() {
                return Err(no_deal());
            }
            let tries = tries_for_a_deal(&proposal);
            if best.as_ref().is_none_or(|best| tries < best.tries()) {
                best = Some(Self::Proposed(proposal, tries));
            }
            if tries <= FEW_TRIES {
                break;
            }
            workers.poll(&mut polled)?;
        }
        let tries = best.as_ref().map_or(usize::MAX, Self::tries);
        if tries > MANY_TRIES
            && let Some(in_turn) = InTurn::new(ranges)
            && in_turn.tries <= MOST_TRIES
            && (tries > MOST_TRIES || in_turn.tries_for_a_fair_deal < tries)
        {
            return Ok(Self::InTurn(in_turn));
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
            Self::Listed(_) => 1,
            Self::Proposed(_, tries) => *tries,
            Self::InTurn(in_turn) => in_turn.tries,
        }
    }

    /// Picks a hand for each range, and gives the weight of the deal, which is 1 unless `InTurn`.
    /// With that, each deal counts as the product of the weights of its hands.
    #[inline(always)]
    pub fn pick(&self, stream: &mut Stream, hands: &mut [CardSet]) -> f64 {
        match self {
            Self::Listed(listed) => {
                hands.iter_mut().zip(listed.pick_hands(stream)).for_each(|(it, hand)| *it = *hand);
            }
            Self::Proposed(proposal, _) => while !proposal.attempt(stream, hands) {},
            Self::InTurn(in_turn) => loop {
                if let Some(weight) = in_turn.attempt(stream, hands) {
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

fn tries_for_a_deal(proposal: &Proposal) -> usize {
    const DEALS: usize = 16;
    let (mut stream, mut hands) = (Stream::new(0, 0), [CardSet::EMPTY; MAX_SEATS]);
    let mut deals = (1..=DEALS * MOST_TRIES).filter(|_| proposal.attempt(&mut stream, &mut hands));
    deals.nth(DEALS - 1).map_or(usize::MAX, |tries| tries.div_ceil(DEALS))
}
