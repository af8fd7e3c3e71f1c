//! The terms of a range, which Python parses from text, and testing a hand against them.

use crate::starting_hands::{HandGrouping, ignores_suits, starting_hand_symmetry};
use rustc_hash::FxHashSet;
use std::sync::Arc;
use wildpoker_eval::card::{ALL_RANKS, CardSet};
use wildpoker_eval::combinations::{Numbering, combinations};
use wildpoker_game::Plan;
use wildpoker_game::symmetry::canonical_by_ranks;

pub struct Term {
    pub any_of: Vec<HandSet>,
    pub exclusions: Vec<Exclusion<HandSet>>,
    pub weight: f64,
}

/// Hands that a term excludes. To require some hands, it excludes all `except` those.
pub struct Exclusion<T> {
    pub any_of: Vec<T>,
    pub except: Vec<T>,
}

pub enum HandSet {
    /// The hands that have a different card from each of the sets in `places`.
    Pattern { places: Vec<CardSet>, suits: Suits },
    /// The hands in the same class as one of these.
    SameClassAs(Vec<CardSet>),
    /// The hands that keep the same cards as one of these, where starting hands are grouped.
    SameGroupAs(Vec<CardSet>, Arc<HandGrouping>),
}

/// A condition on a hand's suits. A joker has no suit.
#[derive(Clone, Copy)]
pub enum Suits {
    Any,
    Suited,
    Offsuit,
    DoubleSuited,
    SingleSuited,
    Rainbow,
}

impl Suits {
    fn fit(self, hand: CardSet) -> bool {
        let lengths = hand.suits().map(|cards| (cards & ALL_RANKS).count_ones());
        let with_at_least = |least| lengths.iter().filter(|&&length| length >= least).count();
        match self {
            Self::Any => true,
            Self::Suited | Self::SingleSuited => with_at_least(2) == 1,
            Self::Offsuit => with_at_least(2) == 0,
            Self::DoubleSuited => with_at_least(2) == 2,
            Self::Rainbow => with_at_least(1) == 4,
        }
    }
}

/// A hand passes if it has enough cards of each set in `needs`, and passes the `test`.
pub(super) struct HandFilter {
    pub needs: Vec<(CardSet, usize)>,
    pub test: Test,
}

pub(super) enum Test {
    Suits(Suits),
    /// The hand is listed: as itself, by one hand for all that have its ranks, or by its group.
    Listed(HandBits),
    RanksListed(FxHashSet<CardSet>),
    GroupListed(FxHashSet<CardSet>, Arc<HandGrouping>),
}

/// A bit for each hand of a deck, in the order of the search, which so reads them in turn.
pub(super) struct HandBits {
    numbering: Numbering,
    words: Vec<u64>,
}

impl HandBits {
    fn new(deck: CardSet, size: usize) -> Self {
        let words = vec![0; combinations(deck.len(), size).div_ceil(64) as usize];
        Self { numbering: Numbering::new(deck), words }
    }

    fn insert(&mut self, hand: CardSet) {
        let number = self.numbering.number(hand);
        self.words[number / 64] |= 1 << (number % 64);
    }

    fn contains(&self, hand: CardSet) -> bool {
        let number = self.numbering.number(hand);
        self.words[number / 64] >> (number % 64) & 1 == 1
    }
}

impl HandFilter {
    pub(super) fn new(plan: &Plan, hands: &HandSet) -> Self {
        let test = match hands {
            HandSet::Pattern { places, suits } => {
                return Self { needs: needs(places, plan.deck), test: Test::Suits(*suits) };
            }
            HandSet::SameClassAs(examples) if ignores_suits(plan) => {
                Test::RanksListed(examples.iter().copied().map(canonical_by_ranks).collect())
            }
            HandSet::SameClassAs(examples) => {
                let symmetry = starting_hand_symmetry(plan);
                let mut listed = HandBits::new(plan.deck, plan.outline.range_size());
                for &example in examples {
                    symmetry.for_each_in_class(example, plan.deck, |hand, _| listed.insert(hand));
                }
                Test::Listed(listed)
            }
            HandSet::SameGroupAs(examples, grouping) => {
                let listed = examples.iter().map(|&example| grouping.class_of(example)).collect();
                Test::GroupListed(listed, Arc::clone(grouping))
            }
        };
        Self { needs: Vec::new(), test }
    }

    /// Whether `hand` might pass once it has `more` of the cards `left`.
    pub(super) fn may_pass(&self, hand: CardSet, left: CardSet, more: usize) -> bool {
        let can_have = |cards: CardSet| (hand & cards).len() + (left & cards).len().min(more);
        self.needs.iter().all(|&(cards, count)| can_have(cards) >= count)
    }

    #[inline(always)]
    pub(super) fn passes(&self, hand: CardSet) -> bool {
        match &self.test {
            Test::Suits(suits) => self.may_pass(hand, CardSet::EMPTY, 0) && suits.fit(hand),
            Test::Listed(listed) => listed.contains(hand),
            Test::RanksListed(listed) => listed.contains(&canonical_by_ranks(hand)),
            Test::GroupListed(listed, grouping) => listed.contains(&grouping.class_of(hand)),
        }
    }
}

/// By Hall's theorem, each place can have its own card if every union of places has at least as
/// many cards as the places within it. Returns those unions and counts.
fn needs(places: &[CardSet], deck: CardSet) -> Vec<(CardSet, usize)> {
    let places: Vec<CardSet> = places.iter().map(|&place| place & deck).collect();
    let mut unions: Vec<CardSet> = Vec::new();
    for &place in places.iter().filter(|&&place| place != deck) {
        let wider: Vec<_> = unions.iter().map(|&union| union | place).collect();
        unions.extend(wider.into_iter().chain([place]));
        unions.sort_by_key(|union| std::cmp::Reverse(union.0));
        unions.dedup();
    }
    let within = |union: CardSet| places.iter().filter(|&&it| (it - union).is_empty()).count();
    unions.into_iter().map(|union| (union, within(union))).collect()
}
