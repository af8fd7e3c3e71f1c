//! The best hand among the selections that a player may make.

use crate::card::{ALL_RANKS, Holding};
use crate::chains::{Chains, chains};
use crate::lanes::{Lanes, Mask};
use crate::pool::{Pool, Scores};
use crate::rules::Rules;
use crate::subsets::{Subsets, sizes};

/// Which way, and which of its lines, a selection is from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub way: usize,
    pub line: usize,
}

/// The cards that made a hand, with what was wild among them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Witness {
    pub holding: Holding,
    pub origin: Origin,
}

/// Keeps the best of the hands that it is offered.
#[derive(Clone, Copy)]
pub struct Judge<L> {
    pub rules: Rules,
    pub origin: Origin,
    pub best: Scores<L>,
    /// Kept only with one lane, which is how a hand is explained.
    pub witness: Witness,
    /// With one lane, a five is passed over if it has a natural card of another rank.
    pub ranks: u16,
}

/// Whether hands have to be tried five cards at a time, and not as one pool.
pub fn needs_fives(rules: &Rules, own: Option<usize>) -> bool {
    own.is_some() || rules.runs.is_some()
}

pub fn binomial(from: usize, count: usize) -> usize {
    (0..count.min(from)).fold(1, |ways, taken| ways * (from - taken) / (taken + 1))
}

/// About how many pools are ranked for one hand, which sizes a piece of work.
pub fn selections(rules: &Rules, own: Option<usize>, held: usize, line: usize) -> usize {
    let with_chains = if rules.runs.is_some() { 3 } else { 1 };
    match own {
        _ if !needs_fives(rules, own) => 1,
        Some(own) => binomial(held, own) * binomial(line, 5 - own) * with_chains,
        None => binomial(held + line, 5) * with_chains,
    }
}

impl<L: Lanes> Judge<L> {
    #[inline(always)]
    pub fn new(rules: Rules) -> Self {
        let (origin, witness) = (Origin::default(), Witness::default());
        Self { rules, origin, best: Scores::none(), witness, ranks: ALL_RANKS }
    }

    /// Offers any five of a pool. Under `runs` it must have no more than five.
    #[inline(always)]
    pub fn offer(&mut self, pool: &Pool<L>) {
        match self.rules.runs {
            None => self.keep(L::rank(pool, &self.rules), pool),
            Some(_) => L::offer_unions(self, std::slice::from_ref(pool), &[Pool::empty()]),
        }
    }

    /// Keeps the scores that a pool makes, where they are the best so far.
    #[inline(always)]
    pub fn keep(&mut self, scores: Scores<L>, pool: &Pool<L>) {
        if L::WIDTH == 1 && scores.beats(self.best).any() {
            self.witness = Witness { holding: pool.holding(), origin: self.origin };
        }
        self.best = self.best.better(scores);
    }

    /// As `offer_fives` but from whole pools, or else it gives `false` and each five must be tried.
    pub fn offer_pools(&mut self, held: &Pool<L>, line: &Pool<L>, own: Option<usize>) -> bool {
        compiled!(L, {
            if L::WIDTH == 1 || !self.rules.prefer_wild_cards() {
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
        let (least, most) = sizes(own, line.cards()).into_inner();
        let enough = if own.is_some() { most } else { held.cards() };
        for own in least.min(enough)..=most.min(enough) {
            L::offer_unions(self, held.of_size(own), line.of_size(5 - own));
        }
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
        of_held.fill(held, sizes(own, line.len()));
        of_line.fill(line, sizes(own.map(|own| 5 - own), held.len()));
        self.offer_fives(of_held, of_line, own);
    }

    /// As `Lanes::offer_unions`, where `rank` ranks at most five cards.
    #[inline(always)]
    pub fn weigh_unions(
        &mut self,
        [these, those]: [&[Pool<L>]; 2],
        rank: impl Fn(&Pool<L>) -> Scores<L> + Copy,
    ) {
        match self.rules.runs {
            None => compiled!(L, {
                // A copy stays in registers.
                let mut judge = *self;
                for one in these {
                    for other in those {
                        let five = one.join(other);
                        judge.keep(rank(&five), &five);
                    }
                }
                *self = judge;
            }),
            Some(runs) => compiled!(L, {
                for one in these {
                    for other in those {
                        let five = one.join(other);
                        for (index, &chain) in chains(five.cards, runs).iter().enumerate() {
                            if index == 0 || (!chain.is_empty()).any() {
                                let five = five.with_wild_of_one_suit(chain);
                                self.keep(rank(&five), &five);
                            }
                        }
                    }
                }
            }),
        }
    }
}
