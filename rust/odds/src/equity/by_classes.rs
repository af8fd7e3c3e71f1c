//! Exact equity by rank classes: one deal of each class is settled, and weighted by its size.
//!
//! This applies if the cards to come are one interchangeable group, and the wild cards do not
//! depend on them.

use crate::query::EquityQuery;
use crate::rank_classes::{ClassChunk, ClassEnumerator, MAX_SIZE, MOST_DISTINCT_WILDS};
use wildpoker_eval::Ranking;
use wildpoker_eval::card::{CardSet, MAX_CARDS};
use wildpoker_game::{DealBatch, Owner};

/// With fewer deals than this, it is quicker to settle them all than to find their classes.
const FEWEST_DEALS: u128 = 20_000;

impl EquityQuery {
    /// The classes of the cards to come, or `None` if this method does not apply or does not pay.
    pub(crate) fn rank_classes(&self) -> Option<(ClassEnumerator, Vec<ClassChunk>)> {
        let [size @ ..=MAX_SIZE] = self.groups[..] else { return None };
        let wild = self.cards_that_may_be_wild()?;
        let distinct = self.unseen & wild;
        let is_worth_it = self.deals() >= FEWEST_DEALS && distinct.len() <= MOST_DISTINCT_WILDS;
        if !is_worth_it || self.plan.has_contest_for_a_card() || !self.washouts.is_empty() {
            return None;
        }
        let rankings = self.plan.spec.contests.iter().map(|contest| contest.rules.ranking);
        let suited = rankings.filter_map(Ranking::fewest_suited).fold(5, usize::min);
        let for_a_flush = per_suit!(suit => suited.saturating_sub(self.most_known_of(suit, wild)));
        let enumerator = ClassEnumerator::new(self.unseen - wild, size, for_a_flush);
        let (mut chunks, cost) = (Vec::new(), self.cost());
        for wild in enumerator.wild_holdings(distinct.codes().map(CardSet::of)) {
            let (held, are_twins) = (wild.cards.len(), |_, _| false);
            let naturals = enumerator.naturals(held, [held; 4], are_twins);
            chunks.extend(enumerator.cut(wild, naturals, cost));
        }
        Some((enumerator, chunks))
    }

    /// `None` if that depends on the cards to come.
    fn cards_that_may_be_wild(&self) -> Option<CardSet> {
        let (plan, batch) = (&self.plan, DealBatch::resolved(&self.plan, &self.pattern));
        let has_chains = plan.spec.contests.iter().any(|contest| contest.rules.runs.is_some());
        let are_fixed = plan.spec.wilds.iter().all(|rule| rule.reads.is_nothing());
        let named = batch.wild_causes(plan, 0).into_iter().map(|found| found.cards);
        (are_fixed && !has_chains).then(|| named.fold(CardSet::JOKERS, |wild, cards| wild | cards))
    }

    /// The most known cards that any seat may be able to play as a suit.
    fn most_known_of(&self, suit: usize, wild: CardSet) -> usize {
        let fits = wild | CardSet(u64::from(u16::MAX) << (16 * suit));
        let count = |owner| self.pattern.held(owner).filter(|card| fits.has(card.code)).count();
        let live = (0..self.players()).filter(|&seat| self.pattern.is_in(seat));
        let held = live.map(|seat| count(Owner::seat(seat))).max().unwrap_or(0);
        let played = self.plan.ways().map(|way| way.own.unwrap_or(MAX_CARDS));
        held.min(played.max().unwrap_or(MAX_CARDS)) + count(Owner::Board)
    }
}
