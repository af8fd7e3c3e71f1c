//! Finding the hands of a range from its terms: all of them, or a sample if they are too many.

use super::range::Range;
use super::terms::{Exclusion, HandFilter, HandSet, Term, Test};
use crate::starting_hands::groups_starting_hands;
use std::time::Instant;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::error::{Error, Kind, Result, with_commas};
use wildpoker_eval::{CardSet, Deck, Workers};
use wildpoker_game::Plan;

/// The most hands in a range, and the most steps in the search for them, which take some seconds.
const MOST_HANDS: usize = 1 << 24;
const MOST_STEPS: u64 = 1 << 29;
/// A sample tries `TRIED` random hands, and stops early at `ENOUGH_SAMPLED` hits. A range with
/// under `FEWEST_SAMPLED` hits is narrow enough to list.
const TRIED: usize = 1 << 21;
const ENOUGH_SAMPLED: usize = 1 << 18;
const FEWEST_SAMPLED: usize = 1 << 14;

/// One of the filters that a term includes, with the term's index.
type Candidate<'a> = (&'a HandFilter, usize);

struct Search<'a, 'w> {
    /// Each term's weight, and the filters of what it excludes.
    terms: Vec<(f64, Vec<Exclusion<HandFilter>>)>,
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
            still_open
                .extend(open.iter().filter(|(filter, _)| filter.may_pass(hand, left, more - 1)));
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

    /// Tries random hands, and keeps those that are in the range.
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
    #[inline(always)]
    fn try_hand(&mut self, hand: CardSet, open: &[Candidate]) {
        for &(filter, term) in open.iter().rev() {
            let (weight, exclusions) = &self.terms[term];
            if filter.passes(hand) {
                let mut is_in = |filters: &[HandFilter]| {
                    self.steps += filters.len() as u64;
                    filters.iter().any(|filter| filter.passes(hand))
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
    open.iter().map(|(filter, _)| 1 + filter.needs.len() as u64 / 8).sum()
}

fn too_large() -> Error {
    let most = with_commas(MOST_HANDS as u64);
    Kind::Deal.error(format!(
        "the range is too large to list: the limit is {most} hands, and fewer if it has many terms \
         or a percentage"
    ))
}

/// Whether a wide range of this game is represented by a sample of its hands.
pub fn samples_ranges(plan: &Plan) -> bool {
    groups_starting_hands(plan)
        && combinations(plan.deck.len(), plan.outline.range_size()) > MOST_HANDS as u64
}

impl Range {
    /// The hands that match some terms, among the down cards that a game deals before any bet.
    ///
    /// If the cards that are `out` are given, no hand has one of them, and the result may be a
    /// sample.
    pub fn new(
        plan: &Plan,
        terms: &[Term],
        out: Option<CardSet>,
        workers: &mut Workers,
    ) -> Result<Self> {
        let size = plan.outline.range_size();
        let does_not_fit = |hands: &HandSet| match hands {
            HandSet::Pattern { places, .. } => places.len() > size,
            HandSet::SameClassAs(_) if combinations(plan.deck.len(), size) > MOST_STEPS => true,
            HandSet::SameClassAs(examples) | HandSet::SameGroupAs(examples, _) => {
                examples.iter().any(|&it| it.len() != size || !(it - plan.deck).is_empty())
            }
        };
        let exclusions = terms.iter().flat_map(|term| &term.exclusions);
        let excluded = exclusions.flat_map(|it| it.any_of.iter().chain(&it.except));
        let mut every = terms.iter().flat_map(|term| &term.any_of).chain(excluded);
        if size == 0 || every.any(does_not_fit) {
            return Err(Kind::Deal.error("the range does not fit this game's down cards"));
        }
        let filters =
            |list: &[HandSet]| list.iter().map(|it| HandFilter::new(plan, it)).collect::<Vec<_>>();
        let taken: Vec<_> = terms.iter().map(|term| filters(&term.any_of)).collect();
        let numbered = taken.iter().zip(0..);
        let open: Vec<Candidate> =
            numbered.flat_map(|(filters, term)| filters.iter().map(move |it| (it, term))).collect();
        let exclusions = |term: &Term| {
            let each = term.exclusions.iter();
            each.map(|it| Exclusion { any_of: filters(&it.any_of), except: filters(&it.except) })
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
        // A percentage of grouped hands has no pattern to prune by, so every hand would be tried.
        let is_slow =
            is_vast && open.iter().any(|(filter, _)| matches!(filter.test, Test::GroupListed(..)));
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
