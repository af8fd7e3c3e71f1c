//! From the terms of a range, which Python reads from text, to its hands.

use super::Range;
use crate::choice::Keeping;
use crate::odds::{groups_starts, ignores_suits, symmetry_of_starts};
use crate::symmetry::first_with_its_ranks;
use rustc_hash::FxHashSet;
use std::sync::Arc;
use std::time::Instant;
use wildpoker_eval::card::{ALL_RANKS, CardSet};
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::error::{Error, Kind, Result, with_commas};
use wildpoker_eval::random::Deck;
use wildpoker_eval::workers::Workers;
use wildpoker_game::plan::Plan;

/// The most hands of a range, and the most steps of the search for them: some seconds.
const MOST_HANDS: usize = 1 << 24;
const MOST_STEPS: u64 = 1 << 29;
/// A sample is of so many random hands, or of fewer if it has enough. A range that has under
/// `FEWEST_SAMPLED` of them is narrow enough to list.
const TRIED: usize = 1 << 21;
const ENOUGH_SAMPLED: usize = 1 << 18;
const FEWEST_SAMPLED: usize = 1 << 14;

pub struct Term {
    pub any_of: Vec<Hands>,
    pub exclusions: Vec<Exclusion<Hands>>,
    pub weight: f64,
}

/// Hands that a term leaves out. To require some hands, it leaves out all `except` those.
pub struct Exclusion<T> {
    pub any_of: Vec<T>,
    pub except: Vec<T>,
}

impl<T> Exclusion<T> {
    fn iter(&self) -> impl Iterator<Item = &T> {
        self.any_of.iter().chain(&self.except)
    }
}

pub enum Hands {
    /// Those with a different card from each place's set.
    Pattern { places: Vec<CardSet>, suits: Suits },
    /// Those of the classes of these starts.
    Like(Vec<CardSet>),
    /// Those that keep the same cards as one of these starts, for a game that groups them so.
    KeepingLike(Vec<CardSet>, Arc<Keeping>),
}

/// A joker has no suit.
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

/// A test of a hand: at least so many cards of each set, and then its suits or a list.
struct Test {
    needs: Vec<(CardSet, usize)>,
    suits: Suits,
    listed: Option<FxHashSet<CardSet>>,
    key: Key,
}

/// What stands for a hand in a list.
enum Key {
    Itself,
    /// One hand for all that have its ranks.
    Ranks,
    Kept(Arc<Keeping>),
}

impl Test {
    fn new(plan: &Plan, hands: &Hands) -> Self {
        match hands {
            Hands::Pattern { places, suits } => Self {
                needs: needs(places, plan.deck),
                suits: *suits,
                listed: None,
                key: Key::Itself,
            },
            Hands::Like(starts) if ignores_suits(plan) => Self::of_a_list(
                starts.iter().copied().map(first_with_its_ranks).collect(),
                Key::Ranks,
            ),
            Hands::Like(starts) => {
                let (symmetry, mut listed) = (symmetry_of_starts(plan), FxHashSet::default());
                for &start in starts {
                    symmetry.for_each_like(start, plan.deck, |like, _| _ = listed.insert(like));
                }
                Self::of_a_list(listed, Key::Itself)
            }
            Hands::KeepingLike(starts, keeping) => {
                let listed = starts.iter().map(|&start| keeping.class_of(start)).collect();
                Self::of_a_list(listed, Key::Kept(Arc::clone(keeping)))
            }
        }
    }

    fn of_a_list(listed: FxHashSet<CardSet>, key: Key) -> Self {
        Self { needs: Vec::new(), suits: Suits::Any, listed: Some(listed), key }
    }

    /// Whether it may pass some `more` of the cards `left` with those of `hand`.
    fn may_pass(&self, hand: CardSet, left: CardSet, more: usize) -> bool {
        let can_have = |cards: CardSet| (hand & cards).len() + (left & cards).len().min(more);
        self.needs.iter().all(|&(cards, count)| can_have(cards) >= count)
    }

    fn passes(&self, hand: CardSet) -> bool {
        let as_listed = || match &self.key {
            Key::Itself => hand,
            Key::Ranks => first_with_its_ranks(hand),
            Key::Kept(keeping) => keeping.class_of(hand),
        };
        self.may_pass(hand, CardSet::EMPTY, 0)
            && self.suits.fit(hand)
            && self.listed.as_ref().is_none_or(|listed| listed.contains(&as_listed()))
    }
}

/// By Hall's theorem, places can each have a card if every union of them has enough for its own.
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

/// One of the patterns that a term takes in, with the term's number.
type Candidate<'a> = (&'a Test, usize);

struct Search<'a, 'w> {
    /// Each term's weight, and the tests of what it leaves out.
    terms: Vec<(f64, Vec<Exclusion<Test>>)>,
    range: Range,
    steps: u64,
    workers: &'a mut Workers<'w>,
    polled: Instant,
}

impl Search<'_, '_> {
    /// Adds `more` cards of those `left`, the highest bit first, so that hands come out in order.
    fn extend(
        &mut self,
        hand: CardSet,
        left: CardSet,
        more: usize,
        open: &[Candidate],
    ) -> Result<()> {
        let mut still_open = Vec::new();
        for card in left.singles().skip(more - 1) {
            let (hand, left) = (hand | card, CardSet(left.0 & (card.0 - 1)));
            if more == 1 {
                self.try_hand(hand, open);
                continue;
            }
            still_open.clear();
            still_open.extend(open.iter().filter(|(test, _)| test.may_pass(hand, left, more - 1)));
            if !still_open.is_empty() {
                self.extend(hand, left, more - 1, &still_open)?;
            }
        }
        self.steps += steps_for_a_hand(open) * left.len() as u64;
        if self.range.hands.len() > MOST_HANDS || self.steps > MOST_STEPS {
            return Err(too_large());
        }
        if more > 2 { self.workers.poll(&mut self.polled) } else { Ok(()) }
    }

    /// Takes in the hands that it has of some random ones.
    fn sample(&mut self, deck: CardSet, open: &[Candidate]) -> Result<()> {
        let deck = Deck::new(deck, 0);
        let steps = steps_for_a_hand(open);
        for row in 0..TRIED {
            let mut shuffle = deck.shuffled(row as u64);
            let cards = (0..self.range.size).map(|_| CardSet::of(shuffle.draw()));
            self.try_hand(cards.fold(CardSet::EMPTY, |hand, card| hand | card), open);
            self.steps += steps;
            if self.steps > MOST_STEPS {
                return Err(too_large());
            }
            if self.range.hands.len() == ENOUGH_SAMPLED {
                break;
            }
            if row % 4096 == 0 {
                self.workers.poll(&mut self.polled)?;
            }
        }
        let mut sampled: Vec<_> = self.range.iter().collect();
        sampled.sort_unstable_by_key(|(hand, _)| hand.0);
        sampled.dedup_by_key(|(hand, _)| hand.0);
        (self.range.hands, self.range.weights) = sampled.into_iter().unzip();
        self.range.is_a_sample = true;
        Ok(())
    }

    /// The last term that has the hand gives its weight.
    fn try_hand(&mut self, hand: CardSet, open: &[Candidate]) {
        for &(test, term) in open.iter().rev() {
            let (weight, exclusions) = &self.terms[term];
            if test.passes(hand) {
                let mut is_in = |tests: &[Test]| {
                    self.steps += tests.len() as u64;
                    tests.iter().any(|test| test.passes(hand))
                };
                if exclusions.iter().any(|it| is_in(&it.any_of) && !is_in(&it.except)) {
                    continue;
                }
                if *weight > 0.0 {
                    self.range.hands.push(hand);
                    self.range.weights.push(*weight);
                }
                return;
            }
        }
    }
}

fn steps_for_a_hand(open: &[Candidate]) -> u64 {
    open.iter().map(|(test, _)| 1 + test.needs.len() as u64 / 8).sum()
}

fn too_large() -> Error {
    let most = with_commas(MOST_HANDS as u64);
    Kind::Deal.error(format!(
        "the range is too large to list: the limit is {most} hands, and fewer if it has many terms \
         or a percentage"
    ))
}

/// Whether a wide range is stood for by a sample of its hands.
pub fn samples_ranges(plan: &Plan) -> bool {
    groups_starts(plan)
        && combinations(plan.deck.len(), plan.outline.range_size()) > MOST_HANDS as u64
}

impl Range {
    /// The hands of some terms, among the down cards that a game deals before any bet.
    ///
    /// Given the cards that are `out`, it has no hand with one, and may be a sample.
    pub fn new(
        plan: &Plan,
        terms: &[Term],
        out: Option<CardSet>,
        workers: &mut Workers,
    ) -> Result<Self> {
        let size = plan.outline.range_size();
        let is_too_long = |hands: &Hands| match hands {
            Hands::Pattern { places, .. } => places.len() > size,
            Hands::Like(starts) | Hands::KeepingLike(starts, _) => {
                starts.iter().any(|start| start.len() != size)
            }
        };
        let excluded = terms.iter().flat_map(|term| &term.exclusions).flat_map(Exclusion::iter);
        let mut every = terms.iter().flat_map(|term| &term.any_of).chain(excluded);
        if size == 0 || every.any(is_too_long) {
            return Err(Kind::Deal.error("the range does not fit this game's down cards"));
        }
        let tests = |list: &[Hands]| list.iter().map(|it| Test::new(plan, it)).collect::<Vec<_>>();
        let taken: Vec<_> = terms.iter().map(|term| tests(&term.any_of)).collect();
        let numbered = taken.iter().zip(0..);
        let open: Vec<Candidate> =
            numbered.flat_map(|(tests, term)| tests.iter().map(move |it| (it, term))).collect();
        let exclusions = |term: &Term| {
            let each = term.exclusions.iter();
            each.map(|it| Exclusion { any_of: tests(&it.any_of), except: tests(&it.except) })
                .collect()
        };
        let mut search = Search {
            terms: terms.iter().map(|term| (term.weight, exclusions(term))).collect(),
            range: Self { size, ..Self::default() },
            steps: 0,
            workers,
            polled: Instant::now(),
        };
        let deck = plan.deck - out.unwrap_or_default();
        let is_vast = combinations(deck.len(), size) > TRIED as u64;
        // No pattern tells which hands those of a percentage are, so each would have to be tried.
        let is_slow = is_vast && open.iter().any(|(test, _)| matches!(test.key, Key::Kept(_)));
        if out.is_some() && is_vast {
            search.sample(deck, &open)?;
            if is_slow || search.range.hands.len() >= FEWEST_SAMPLED {
                return Ok(search.range);
            }
            (search.range, search.steps) = (Self { size, ..Self::default() }, 0);
        }
        if is_slow {
            return Err(too_large());
        }
        search.extend(CardSet::EMPTY, deck, size, &open)?;
        Ok(search.range)
    }
}
