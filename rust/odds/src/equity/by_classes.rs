//! Exact equity by rank classes: one deal of each class is settled, and weighted by its size.
//!
//! This applies if the cards to come are one interchangeable group, and the wild cards do not
//! depend on them.

use super::accumulators::Accumulator;
use crate::query::EquityQuery;
use crate::rank_classes::{
    ClassBatch, ClassChunk, ClassEnumerator, FEW_CARDS, MAX_SIZE, MOST_DISTINCT_WILDS, TakeBatch,
    walk_few_cards,
};
use wildpoker_eval::card::{CardSet, MAX_CARDS};
use wildpoker_eval::lanes::Lanes;
use wildpoker_eval::pool::Sets;
use wildpoker_eval::random::BLOCKS;
use wildpoker_eval::search::{Ranker, Task, needs_fives};
use wildpoker_eval::{InstructionSet, Purity, Ranking};
use wildpoker_game::plan::spec::Way;
use wildpoker_game::symmetry::SuitOrder;
use wildpoker_game::{MAX_SEATS, Owner, Showdown};

/// With fewer deals than this, it is quicker to settle them all than to find their classes.
const FEWEST_DEALS: u128 = 4_000;
/// The work of starting on a chunk of classes, in plain hands.
const CHUNK_SETUP: f64 = 2_000.0;

/// Gives batches of classes to its argument.
type Walk<'a> = &'a dyn Fn(TakeBatch);

impl EquityQuery {
    /// The classes of the cards to come, or `None` if this method does not apply or does not pay.
    pub(crate) fn rank_classes(&self) -> Option<(ClassEnumerator, Vec<ClassChunk>)> {
        let [size @ ..=MAX_SIZE] = self.groups[..] else { return None };
        let wild = self.cards_that_may_be_wild()?;
        let (alike, jokers) = (self.interchangeable_wilds(wild), CardSet::PLAIN_JOKERS);
        let distinct = (self.unseen & wild) - alike - jokers;
        if self.deals() < FEWEST_DEALS || distinct.len() > MOST_DISTINCT_WILDS {
            return None;
        }
        let enumerator = ClassEnumerator::new(self.unseen - wild, size, self.for_a_flush(wild));
        let (mut chunks, cost, symmetry) = (Vec::new(), self.cost(), self.symmetry(alike));
        let kinds =
            [self.unseen & alike, self.unseen & jokers].into_iter().chain(distinct.singles());
        for wild in enumerator.wild_holdings(kinds) {
            let (held, faces) = (wild.cards.len(), wild.cards - alike);
            let are_twins = |one, other| {
                let swap = SuitOrder::swapping(one, other);
                symmetry.orders.contains(&swap) && swap.apply(faces) == faces
            };
            chunks.extend(enumerator.cut(
                wild,
                enumerator.naturals(held, [held; 4], are_twins),
                cost,
            ));
        }
        Some((enumerator, chunks))
    }

    /// The estimated work of counting all the deals of one shuffle, in plain hands.
    pub(crate) fn exact_work(&self) -> f64 {
        let Some((enumerator, chunks)) = self.rank_classes() else {
            return self.deals() as f64 * self.cost() as f64;
        };
        // A class needs no dealing, and little but its ranking.
        let ranking =
            enumerator.estimate_chunks(&chunks) as f64 * self.plan.cost(self.players()) as f64;
        ranking / 2.0 + chunks.len() as f64 * CHUNK_SETUP
    }

    pub(crate) fn has_few_cards_to_come(&self) -> bool {
        matches!(self.groups[..], [] | [..=FEW_CARDS]) && !self.fills_other_cells()
    }

    /// Adds every deal of a query that `has_few_cards_to_come`.
    pub(crate) fn add_few_cards<T: Accumulator>(&self, sums: &mut T, instructions: InstructionSet) {
        let (deck, size) = (self.unseen, self.open.len());
        let distinct = self.cards_that_may_be_wild().unwrap_or(deck);
        let for_a_flush = self.for_a_flush(distinct);
        self.add_classes(
            &|take| walk_few_cards(deck, size, distinct, for_a_flush, take),
            sums,
            instructions,
        );
    }

    pub(crate) fn add_classes<T: Accumulator>(
        &self,
        walk: Walk,
        sums: &mut T,
        instructions: InstructionSet,
    ) {
        ClassTask { query: self, walk, sums }.run_on(instructions);
    }

    /// `None` if that depends on the cards to come, or a suit can matter other than in a flush.
    fn cards_that_may_be_wild(&self) -> Option<CardSet> {
        let (plan, rules) = (&self.plan, &self.plan.spec.wilds);
        let has_chains = plan.spec.contests.iter().any(|contest| contest.rules.runs.is_some());
        let suits_matter = has_chains || plan.has_contest_for_a_card() || !self.washouts.is_empty();
        let are_fixed = rules.iter().all(|rule| rule.reads.is_nothing());
        let named = rules.iter().map(|rule| rule.source.cards_named());
        (are_fixed && !suits_matter)
            .then(|| named.fold(CardSet::JOKERS, |wild, cards| wild | cards))
    }

    /// The cards that are wild wherever they are, unless a wild card gains by playing as itself.
    fn interchangeable_wilds(&self, wild: CardSet) -> CardSet {
        let spec = &self.plan.spec;
        if spec.contests.iter().any(|contest| contest.rules.purity != Purity::Off) {
            return CardSet::EMPTY;
        }
        let wild_in = |way: &Way| {
            let rules = way.wilds.iter().map(|&rule| &spec.wilds[rule]).filter(|it| !it.own_only);
            rules.fold(CardSet::EMPTY, |cards, rule| cards | rule.source.cards_named())
        };
        self.plan.ways().map(wild_in).fold(wild & CardSet::STANDARD, |all, cards| all & cards)
    }

    /// For each suit, the fewest more cards with which any seat may have a flush in it.
    fn for_a_flush(&self, wild: CardSet) -> [usize; 4] {
        let (mut held, mut board) = ([CardSet::EMPTY; MAX_SEATS], CardSet::EMPTY);
        for card in self.pattern.cards.iter().filter(|card| card.is_held()) {
            match card.owner {
                Owner::Seat(seat) if !self.pattern.is_in(seat.into()) => {}
                Owner::Seat(seat) => held[usize::from(seat)] |= CardSet::of(card.code),
                Owner::Board => board |= CardSet::of(card.code),
            }
        }
        let rankings = self.plan.spec.contests.iter().map(|contest| contest.rules.ranking);
        let suited = rankings.filter_map(Ranking::fewest_suited).fold(5, usize::min);
        let played =
            self.plan.ways().map(|way| way.own.unwrap_or(MAX_CARDS)).max().unwrap_or(MAX_CARDS);
        per_suit!(suit => {
            let fitting = |&cards: &CardSet| (cards & (wild | CardSet::of_suit(suit))).len();
            let own = held[..self.players()].iter().map(fitting).max().unwrap_or(0);
            suited.saturating_sub(own.min(played) + fitting(&board))
        })
    }

    /// Whether the cards to come are the board's, and a showdown looks at that only as a whole.
    fn only_pools_the_board(&self) -> bool {
        let (plan, outline) = (&self.plan, &self.plan.outline);
        let is_whole = |line: &Vec<usize>| line.len() == outline.board.len();
        let are_pools = plan.spec.contests.iter().all(|contest| {
            let is_a_pool =
                |way: &Way| !needs_fives(&contest.rules, way.own) && way.lines.iter().all(is_whole);
            contest.ways.iter().all(is_a_pool)
        });
        are_pools
            && outline.places().next().is_none()
            && plan.reads().all(|reads| reads.board.is_empty())
            && self.open.iter().all(|&cell| self.pattern.cards[cell].owner == Owner::Board)
    }
}

struct ClassTask<'a, T> {
    query: &'a EquityQuery,
    walk: Walk<'a>,
    sums: &'a mut T,
}

impl<T: Accumulator> Task for ClassTask<'_, T> {
    type Output = ();

    fn run<L: Ranker>(self) {
        let Self { query, walk, sums } = self;
        let mut settle_in = |showdowns: &mut [Showdown<L>]| {
            let known_board = query.only_pools_the_board().then_some(showdowns[0].batch.board);
            let (open, known_board) = (&query.open[..], known_board.as_ref());
            walk(&mut |classes| compiled!(L, settle(showdowns, open, known_board, classes, sums)));
        };
        // Interleaving blocks hides latency, but a few classes do not repay their showdowns.
        if query.open.len() > FEW_CARDS {
            settle_in(&mut std::array::from_fn::<_, BLOCKS, _>(|_| query.showdown()));
        } else {
            settle_in(&mut [query.showdown()]);
        }
    }
}

/// With a `known_board`, the classes join that, and are not dealt card by card.
#[inline(always)]
fn settle<L: Ranker, T: Accumulator>(
    showdowns: &mut [Showdown<L>],
    open: &[usize],
    known_board: Option<&(Sets<L>, L)>,
    classes: &ClassBatch,
    sums: &mut T,
) {
    let mut weights = [L::zero(); BLOCKS];
    for start in (0..classes.len).step_by(showdowns.len() * L::WIDTH) {
        let blocks = showdowns.len().min((classes.len - start).div_ceil(L::WIDTH));
        let showdowns = &mut showdowns[..blocks];
        for (block, Showdown { batch, plan, .. }) in showdowns.iter_mut().enumerate() {
            let mut cards;
            (cards, weights[block]) = classes.lanes::<L>(start + block * L::WIDTH);
            if let Some((known, count)) = known_board {
                batch.board = (known.with(cards), count.wrapping_add(L::splat(open.len() as u16)));
                continue;
            }
            for &cell in open {
                batch.set_one(cell, take_a_card(&mut cards));
            }
            batch.resolve(plan);
        }
        showdowns.iter_mut().for_each(Showdown::rank);
        showdowns.iter_mut().for_each(T::prepare);
        for (showdown, &weights) in showdowns.iter().zip(&weights) {
            sums.add_classes(showdown, weights, classes.factor);
        }
    }
}

/// Removes the first card of each lane, and returns its code.
#[inline(always)]
fn take_a_card<L: Lanes>(cards: &mut Sets<L>) -> L {
    let first = cards.first_suit();
    let (bit, mut suit) = (first.any_suit().lowest_bit(), L::zero());
    for (number, ranks) in (0..).zip(first.0) {
        suit = suit | L::splat(number).unless(ranks.is_zero());
    }
    *cards = cards.without(first.within(Sets::of_ranks(bit)));
    let place = bit.wrapping_sub(L::splat(1)).count_ones();
    L::splat(12).wrapping_sub(place).masked(15).shl(2) | suit
}
