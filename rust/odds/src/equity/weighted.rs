//! Adding up deals that are not equally likely: all the deals of a query with ranges or choices, or
//! importance samples.
//!
//! The sums are floats, so the work is cut into the same chunks for any number of threads, and the
//! chunks are merged in order.

use super::by_boards::ByBoards;
use super::weighted_sums::{CHUNK_WORK, WeightedSums};
use crate::dealing::{EveryDeal, PlayOrderDealer, SizeProbe, WeightedSample};
use crate::query::EquityQuery;
use crate::ranges::{RangeSampler, SizeEstimate, Tuples};
use std::sync::Arc;
use wildpoker_eval::lanes::{Lanes, MAX_WIDTH, Mask};
use wildpoker_eval::random::Stream;
use wildpoker_eval::rows::{Rows, SLACK};
use wildpoker_eval::search::{Ranker, Task};
use wildpoker_eval::{Kind, NO_CARD, Result, Workers};
use wildpoker_game::Showdown;

/// The work of making one deal in the order of play, in plain hands ranked.
const DEAL_WORK: f64 = 24.0;
const SAMPLES_IN_A_CHUNK: u64 = 64;

enum Method {
    ByBoards(ByBoards),
    EveryDeal,
    Samples { samples: u64, seed: u64 },
}

/// A weighted sum over a query's deals, divided into chunks that can be run in several calls.
pub struct WeightedCount {
    query: Arc<EquityQuery>,
    method: Method,
    /// The estimated work, in plain hands.
    pub work: f64,
    pub chunks: u64,
}

impl EquityQuery {
    /// As `Tuples::estimate_size`, but with whole deals in place of tuples.
    fn estimate_size(&self) -> SizeEstimate {
        const PROBES: u64 = 256;
        let ranges = self.range_seats.iter().flat_map(|range_seats| &range_seats.ranges);
        let ranges: Vec<_> = ranges.map(Arc::as_ref).collect();
        let (mut dealer, mut row) = (PlayOrderDealer::new(self), self.row.clone());
        let ways = (0..PROBES).map(|number| {
            let mut probe = SizeProbe { stream: Stream::new(0, number), ways: 1.0 };
            dealer.deal(&mut probe, &mut row);
            probe.ways
        });
        let (size, each) =
            (Tuples::new(&ranges).estimate_size(), ways.sum::<f64>() / PROBES as f64);
        SizeEstimate { tuples: size.tuples.max(1.0) * each, ..size }
    }

    /// Whether its samples have weights, so that only a `WeightedCount` can add them up.
    pub fn has_weighted_samples(&self) -> bool {
        self.range_seats
            .as_ref()
            .is_some_and(|range_seats| matches!(range_seats.sampler, RangeSampler::Importance(_)))
    }

    /// About how many deals an exact count has, with ranges and choices.
    pub fn estimated_deals(&self) -> f64 {
        self.estimate_size().tuples
    }
}

impl WeightedCount {
    pub fn new(query: Arc<EquityQuery>) -> Self {
        let by_boards = ByBoards::new(&query);
        let (work, chunks) = if let Some(by_boards) = &by_boards {
            (by_boards.work, by_boards.chunks())
        } else {
            let SizeEstimate { tuples: deals, tried } = query.estimate_size();
            let work = deals * query.cost_of_a_deal() as f64 + (deals + tried) * DEAL_WORK;
            (work, (work / CHUNK_WORK).ceil() as u64)
        };
        let mut ranges = query.range_seats.iter().flat_map(|range_seats| &range_seats.ranges);
        let work = if ranges.any(|range| range.is_a_sample) { f64::INFINITY } else { work };
        let method = by_boards.map_or(Method::EveryDeal, Method::ByBoards);
        Self { query, method, work, chunks }
    }

    pub fn of_samples(query: Arc<EquityQuery>, samples: u64, seed: u64) -> Self {
        let work = samples as f64 * query.cost() as f64;
        let chunks = samples.div_ceil(SAMPLES_IN_A_CHUNK);
        Self { query, method: Method::Samples { samples, seed }, work, chunks }
    }

    /// The sums of `count` chunks from `first`.
    pub fn run(&self, first: u64, count: usize, workers: &mut Workers) -> Result<WeightedSums> {
        if first.checked_add(count as u64).is_none_or(|end| end > self.chunks) {
            return Err(Kind::Value.error("there are not so many chunks"));
        }
        let (query, instructions) = (&*self.query, workers.instructions);
        let mut total = WeightedSums::new(query.players());
        let mut chunks = vec![total.clone(); count];
        workers.run(chunks.iter_mut().enumerate(), |(index, sums)| {
            let chunk = first + index as u64;
            match &self.method {
                Method::ByBoards(by_boards) => by_boards.run(query, chunk, sums, instructions),
                Method::EveryDeal | Method::Samples { .. } => {
                    WeightedTask { count: self, number: chunk, sums }.run_on(instructions);
                }
            }
            Ok(())
        })?;
        chunks.iter().for_each(|sums| total.merge(sums));
        Ok(total)
    }
}

/// Settles deals in lanes, and adds each by its weight.
struct WeightedAccumulator<'a, L: Lanes> {
    showdown: Showdown<'a, L>,
    width: usize,
    cells: Vec<u8>,
    columns: Vec<L>,
    /// One for each deal that waits to be settled.
    weights: Vec<f64>,
}

impl<'a, L: Ranker> WeightedAccumulator<'a, L> {
    fn new(query: &'a EquityQuery) -> Self {
        let width = query.row.len();
        Self {
            showdown: query.showdown::<L>(),
            width,
            cells: vec![NO_CARD; (MAX_WIDTH + SLACK) * width],
            columns: compiled!(L, vec![L::zero(); width]),
            weights: Vec::new(),
        }
    }

    fn next_row(&mut self) -> &mut [u8] {
        &mut self.cells[self.weights.len() * self.width..][..self.width]
    }

    fn settle<const ARE_SAMPLES: bool>(&mut self, sums: &mut WeightedSums) {
        let Self { showdown, width, cells, columns, weights } = self;
        compiled!(L, {
            showdown.rank_rows(&Rows::one_after_another(cells, *width), 0, columns);
            showdown.settle();
            for (seat, share) in showdown.shares.iter().enumerate() {
                let (units, wins) =
                    (share.units.to_array(), [share.wins[0].bits(), share.wins[1].bits()]);
                for (lane, &weight) in weights.iter().enumerate() {
                    let wins = wins.map(|bits| bits >> lane & 1 == 1);
                    sums.add_result(seat, units[lane], wins, weight);
                    if ARE_SAMPLES {
                        sums.add_squares(seat, units[lane], weight);
                    }
                }
            }
        });
        sums.deals += weights.len() as u64;
        weights.drain(..).for_each(|weight| sums.weight += weight);
    }
}

/// One chunk of a count whose deals are made in the order of play.
struct WeightedTask<'a> {
    count: &'a WeightedCount,
    number: u64,
    sums: &'a mut WeightedSums,
}

impl Task for WeightedTask<'_> {
    type Output = ();

    fn run<L: Ranker>(self) {
        let query = &*self.count.query;
        let (dealer, accumulator) =
            (PlayOrderDealer::new(query), WeightedAccumulator::<L>::new(query));
        match self.count.method {
            Method::Samples { samples, seed } => self.sample(dealer, accumulator, samples, seed),
            Method::EveryDeal | Method::ByBoards(_) => self.make_every_deal(dealer, accumulator),
        }
    }
}

impl WeightedTask<'_> {
    fn make_every_deal<L: Ranker>(
        self,
        mut dealer: PlayOrderDealer,
        mut accumulator: WeightedAccumulator<L>,
    ) {
        let (chunk, chunks) = (self.number, self.count.chunks);
        let end = (chunk + 1 < chunks).then(|| {
            let mut end = EveryDeal::starting_at(chunk + 1, chunks);
            dealer.deal(&mut end, accumulator.next_row());
            end
        });
        // Deals as likely as the first have a weight of 1, so that their sums are exact.
        let mut first = EveryDeal::starting_at(0, 1);
        dealer.deal(&mut first, accumulator.next_row());
        let (mut deals, mut is_over) = (EveryDeal::starting_at(chunk, chunks), false);
        while !is_over {
            while !is_over && accumulator.weights.len() < L::WIDTH {
                let is_deal = dealer.deal(&mut deals, accumulator.next_row());
                is_over = end.as_ref().is_some_and(|end| deals.is_at(end));
                let weight = deals.weight * (first.ways / deals.ways);
                if is_deal && !is_over {
                    accumulator.weights.push(weight);
                }
                is_over |= !deals.advance();
            }
            accumulator.settle::<false>(self.sums);
        }
    }

    fn sample<L: Ranker>(
        self,
        mut dealer: PlayOrderDealer,
        mut accumulator: WeightedAccumulator<L>,
        samples: u64,
        seed: u64,
    ) {
        let first = self.number * SAMPLES_IN_A_CHUNK;
        let end = samples.min(first.saturating_add(SAMPLES_IN_A_CHUNK));
        for number in first..end {
            let mut sample = WeightedSample { stream: Stream::new(seed, number), weight: 1.0 };
            dealer.deal(&mut sample, accumulator.next_row());
            accumulator.weights.push(sample.weight);
            if accumulator.weights.len() == L::WIDTH || number + 1 == end {
                accumulator.settle::<true>(self.sums);
            }
        }
    }
}
