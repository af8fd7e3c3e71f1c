//! Settling equally likely deals of a query, and accumulating the results.

use super::accumulators::{Accumulator, BestScores, EquitySums, ScoreCounts};
use crate::dealing::{Dealer, RangeLanes};
use crate::query::EquityQuery;
use std::sync::Mutex;
use wildpoker_eval::random::{BLOCKS, Deck, Shuffles};
use wildpoker_eval::rows::{Rows, SLACK};
use wildpoker_eval::search::{Ranker, Task};
use wildpoker_eval::workers::{Workers, chunk_rows, locked};
use wildpoker_eval::{CardSet, Kind, NO_CARD, Result};
use wildpoker_game::Showdown;

impl EquityQuery {
    /// Each seat's sums over `count` deals from `first`, of a seed's samples or else of all deals.
    /// If deals are counted by classes, only the total over calls that cover them all is
    /// meaningful.
    pub fn sum_equities(
        &self,
        first: u64,
        count: u64,
        seed: Option<u64>,
        workers: &mut Workers,
    ) -> Result<Vec<EquitySums>> {
        let is_in_range = |end: u64| seed.is_some() || u128::from(end) <= self.deals();
        if !first.checked_add(count).is_some_and(is_in_range) {
            return Err(Kind::Value.error("there are not so many deals"));
        }
        if self.has_weighted_samples() {
            return Err(Kind::Value.error("these deals are not equally likely"));
        }
        self.accumulate(first, count, seed, vec![EquitySums::default(); self.players()], workers)
    }

    /// The scores of seat 0 over all deals.
    pub fn count_scores(&self, workers: &mut Workers) -> Result<ScoreCounts> {
        let deals = u64::try_from(self.deals()).map_err(|_| Kind::Value.error("too many deals"))?;
        let zero = BestScores { seats: 1, counts: vec![ScoreCounts::default()] };
        Ok(self.accumulate(0, deals, None, zero, workers)?.counts.remove(0))
    }

    /// The best score of each reported contest, over `count` of a seed's samples from `first`.
    pub fn winning_scores(
        &self,
        first: u64,
        count: u64,
        seed: u64,
        workers: &mut Workers,
    ) -> Result<Vec<ScoreCounts>> {
        let counts = vec![ScoreCounts::default(); self.plan.reported_contests()];
        let zero = BestScores { seats: self.players(), counts };
        Ok(self.accumulate(first, count, Some(seed), zero, workers)?.counts)
    }

    fn accumulate<T: Accumulator>(
        &self,
        first: u64,
        count: u64,
        seed: Option<u64>,
        mut zero: T,
        workers: &mut Workers,
    ) -> Result<T> {
        if first.checked_add(count).is_none() || (seed.is_none() && !self.is_one_shuffle()) {
            return Err(Kind::Value.error("there are no such deals"));
        }
        let instructions = workers.instructions;
        if seed.is_none() && u128::from(count) == self.deals() && self.has_few_cards_to_come() {
            self.add_few_cards(&mut zero, instructions);
            return Ok(zero);
        }
        let total = Mutex::new(zero.clone());
        if seed.is_none()
            && let Some((enumerator, chunks)) = self.rank_classes()
        {
            // The chunks are spread evenly over the numbers of the deals.
            let chunk_at =
                |deal: u64| (u128::from(deal) * chunks.len() as u128 / self.deals()) as usize;
            workers.run(chunks[chunk_at(first)..chunk_at(first + count)].iter(), |&chunk| {
                let mut sums = zero.clone();
                self.add_classes(&|take| enumerator.walk(chunk, take), &mut sums, instructions);
                locked(&total).merge(sums);
                Ok(())
            })?;
        } else {
            // A chunk is long enough to repay setting up its showdowns.
            let rows = 8 * chunk_rows(self.cost()) as u64;
            let chunks = usize::try_from(count.div_ceil(rows))
                .map_err(|_| Kind::Value.error("too many deals"))?;
            workers.run(0..chunks, |chunk| {
                let (start, mut sums) = (chunk as u64 * rows, [zero.clone()]);
                let dealer = Dealer::new(self, first + start, seed);
                let count = rows.min(count - start) as usize;
                DealTask { query: self, dealer, count, cells: &[], hands: &[], sums: &mut sums }
                    .run_on(instructions);
                let [sums] = sums;
                locked(&total).merge(sums);
                Ok(())
            })?;
        }
        Ok(std::mem::replace(&mut locked(&total), zero))
    }
}

/// Adds the next `count` of a dealer's deals to each of `sums` in turn, on this thread.
pub struct DealTask<'a, T> {
    pub query: &'a EquityQuery,
    pub dealer: Dealer<'a>,
    pub count: usize,
    /// If there are `hands`, one for each of `sums`, each takes its turn in these cells, which hold
    /// the only known cards. That is quicker than setting up a task for each.
    pub cells: &'a [usize],
    pub hands: &'a [&'a [u8]],
    pub sums: &'a mut [T],
}

impl<T: Accumulator> Task for DealTask<'_, T> {
    type Output = ();

    fn run<L: Ranker>(self) {
        let query = self.query;
        match self.dealer {
            Dealer::Random { deck, seed, row }
                if !query.fills_other_cells() && (L::WIDTH > 1 || query.range_seats.is_some()) =>
            {
                self.deal_in_lanes::<L>(deck, seed, row);
            }
            _ => self.deal_in_rows::<L>(),
        }
    }
}

impl<T: Accumulator> DealTask<'_, T> {
    /// Each step depends on the one before it, so several blocks are interleaved to hide latency.
    fn deal_in_lanes<L: Ranker>(self, mut deck: Deck, seed: u64, mut first: u64) {
        let Self { query, count, cells, hands, sums, .. } = self;
        let mut showdowns: [_; BLOCKS] =
            std::array::from_fn(|_| query.showdown_varying::<L>(cells));
        compiled!(L, {
            let mut range_lanes = None;
            if let Some(ranges) = &query.range_seats {
                range_lanes = Some(RangeLanes::new(ranges, query.spare_cards(), seed));
            }
            for (turn, sums) in sums.iter_mut().enumerate() {
                if let Some(&hand) = hands.get(turn) {
                    deck = Deck::new(query.plan.deck - CardSet::of_codes(hand), seed);
                    for Showdown { batch, .. } in &mut showdowns {
                        for (&cell, &code) in cells.iter().zip(hand) {
                            batch.set_one(cell, L::splat(code.into()));
                        }
                    }
                }
                let mut shuffles = Shuffles::new(deck, query.open.len());
                for done in (0..count).step_by(BLOCKS * L::WIDTH) {
                    let showdowns = &mut showdowns[..BLOCKS.min((count - done).div_ceil(L::WIDTH))];
                    shuffles.shuffle(first.wrapping_add(done as u64));
                    if let Some(range_lanes) = &mut range_lanes {
                        range_lanes.pick(first.wrapping_add(done as u64));
                    }
                    for (block, Showdown { batch, .. }) in showdowns.iter_mut().enumerate() {
                        let (open, cards) = (&query.open, shuffles.cards(block));
                        match &mut range_lanes {
                            Some(range_lanes) => range_lanes.set(block, batch, open, cards),
                            None => batch.set(open.iter().copied(), cards),
                        }
                    }
                    showdowns.iter_mut().for_each(|it| it.batch.resolve(it.plan));
                    showdowns.iter_mut().for_each(Showdown::rank);
                    showdowns.iter_mut().for_each(T::prepare);
                    for (block, showdown) in showdowns.iter().enumerate() {
                        sums.add(showdown, L::WIDTH.min(count - done - block * L::WIDTH));
                    }
                }
                first = first.wrapping_add(count as u64);
            }
        })
    }

    fn deal_in_rows<L: Ranker>(self) {
        let showdown = &mut self.query.showdown_varying::<L>(self.cells);
        compiled!(L, {
            // Dealing well ahead of the vector loads lets the byte stores reach the cache first.
            const BATCH: usize = 256;
            let Self { query, mut dealer, count, cells, hands, sums } = self;
            let (width, mut row) = (query.width(), query.row.clone());
            row.resize(width, NO_CARD);
            let mut batch = row.repeat(BATCH.min(count.next_multiple_of(L::WIDTH)) + SLACK);
            let mut columns = vec![L::zero(); query.row.len()];
            for (turn, sums) in sums.iter_mut().enumerate() {
                if let Some(&hand) = hands.get(turn) {
                    cells.iter().zip(hand).for_each(|(&cell, &code)| row[cell] = code);
                    let unseen = query.plan.deck - CardSet::of_codes(hand);
                    dealer.set_known_cards(&row, unseen, &mut batch);
                }
                for done in (0..count).step_by(BATCH) {
                    let rows = BATCH.min(count - done);
                    dealer.deal::<L>(query, &mut batch[..rows * width]);
                    let dealt = Rows::one_after_another(&batch, width);
                    for start in (0..rows).step_by(L::WIDTH) {
                        showdown.rank_rows(&dealt, start, &mut columns);
                        T::prepare(showdown);
                        sums.add(showdown, L::WIDTH.min(rows - start));
                    }
                }
            }
        })
    }
}
