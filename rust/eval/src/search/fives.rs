//! Searching the fives that a player may choose.
//!
//! Under most rules no five is tried by itself: Omaha is one question about two pools, and Leaners
//! and Jumpers ask it once for each chain that a five could hold. Under the others, and for a few
//! rare hands, each five is ranked. Here one lane ranks each five, and is the reference for the
//! short cut. A single showdown takes the short cut through `first_five`.
//!
//! Under a ranking of fewer cards, a "five" is a hand of that size.

use super::best::BestHands;
use super::chains::Chains;
use super::ranker::Ranker;
use super::subsets::{Subsets, sizes};
use crate::combinations::combinations;
use crate::kernel::rank_without_tables;
use crate::pool::Pool;
use crate::rules::{Ranking, Rules};

/// In plain hands.
const COST_OF_A_CUSTOM_ORDER: usize = 4;

/// Whether hands have to be tried five cards at a time, and not as one pool.
pub fn needs_fives(rules: &Rules, own: Option<usize>) -> bool {
    own.is_some() || rules.runs.is_some()
}

/// About how many plain hands' work one hand is, which sizes a chunk of work.
pub fn selections(rules: &Rules, own: Option<usize>, held: usize, line: usize) -> usize {
    let with_chains = if rules.runs.is_some() { 3 } else { 1 };
    let ways = |from: usize, count: usize| combinations(from, count.min(from)) as usize;
    let hand = rules.ranking.cards();
    let each = if matches!(rules.ranking, Ranking::Custom(_)) { COST_OF_A_CUSTOM_ORDER } else { 1 };
    each * match own {
        _ if !needs_fives(rules, own) => 1,
        Some(own) => ways(held, own) * ways(line, hand - own) * with_chains,
        None => ways(held + line, hand) * with_chains,
    }
}

impl<L: Ranker> BestHands<L> {
    /// Offers any five of a pool. Under `runs` it must have no more than five.
    #[inline(always)]
    pub fn offer(&mut self, pool: &Pool<L>) {
        match self.rules.runs {
            None => self.keep(L::rank(pool, &self.rules), pool),
            Some(_) => L::offer_unions(self, std::slice::from_ref(pool), &[Pool::empty()]),
        }
    }

    /// As `offer_fives` but from whole pools, or else it gives `false` and each five must be tried.
    pub fn offer_pools(&mut self, held: &Pool<L>, line: &Pool<L>, own: Option<usize>) -> bool {
        compiled!(L, {
            if L::WIDTH == 1 || !self.rules.have_a_short_cut() {
                return false;
            }
            let Some(runs) = self.rules.runs else {
                return self.offer_as_they_are(held, line, own);
            };
            let mut chains = Chains::new([held.cards, line.cards], own, runs);
            loop {
                let chain = chains.take();
                let (held, line) =
                    (held.with_wild_of_one_suit(chain), line.with_wild_of_one_suit(chain));
                if !self.offer_as_they_are(&held, &line, own) {
                    return false;
                }
                if !chains.are_left() {
                    return true;
                }
            }
        })
    }

    #[inline(always)]
    fn offer_as_they_are(&mut self, held: &Pool<L>, line: &Pool<L>, own: Option<usize>) -> bool {
        let scores = match own {
            Some(own) => L::rank_exactly(held, line, own, &self.rules),
            None => Some(L::rank(&held.join(line), &self.rules)),
        };
        if let Some(scores) = scores {
            self.best = self.best.better(scores);
        }
        scores.is_some()
    }

    /// Offers every five with exactly `own` of `held` and the rest of `line`, or with any number.
    #[inline(always)]
    pub fn offer_fives(&mut self, held: &Subsets<L>, line: &Subsets<L>, own: Option<usize>) {
        let hand = self.rules.ranking.cards();
        let (least, most) = sizes(hand, own, line.cards()).into_inner();
        let enough = if own.is_some() { most } else { held.cards() };
        for taken in least.min(enough)..=most.min(enough) {
            let (these, those) = (held.of_size(taken), line.of_size(hand - taken));
            if let Ranking::Custom(_) = self.rules.ranking {
                let length = held.most(most).wrapping_add(line.most(hand - own.unwrap_or(0)));
                self.offer_only_whole([these, those], length.min(L::splat(hand as u16)));
            } else {
                L::offer_unions(self, these, those);
            }
        }
    }

    /// Under a custom order one more card may spoil a hand, so none may be swapped for padding.
    #[inline(never)]
    fn offer_only_whole(&mut self, parts: [&[Pool<L>]; 2], length: L) {
        let rules = self.rules;
        self.rank_unions(
            parts,
            #[inline(always)]
            |hand| rank_without_tables(hand, &rules).only(hand.count().eq(length)),
        );
    }

    /// As `offer_fives`, from pools that are each one card or none.
    #[inline(always)]
    pub fn offer_fives_of(
        &mut self,
        held: &[Pool<L>],
        line: &[Pool<L>],
        own: Option<usize>,
        [of_held, of_line]: &mut [Subsets<L>; 2],
    ) {
        let hand = self.rules.ranking.cards();
        of_held.fill(held, sizes(hand, own, line.len()));
        of_line.fill(line, sizes(hand, own.map(|own| hand - own), held.len()));
        self.offer_fives(of_held, of_line, own);
    }
}
