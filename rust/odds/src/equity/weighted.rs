//! Adding up deals that are not equally likely: all the deals of a query with ranges or choices, or
//! importance samples.
//!
//! The sums are floats, so the work is cut into the same chunks for any number of threads, and the
//! chunks are merged in order.

use super::by_boards::ByBoards;
use super::by_matchups::ByMatchups;
use super::contenders::Contenders;
use super::weighted_sums::{CHUNK_WORK, WeightedSums};
use crate::dealing::{CardSource, EveryDeal, PlayOrderDealer, SizeProbe};
use crate::query::EquityQuery;
use crate::ranges::{RangeSampler, SizeEstimate, Tuples};
use std::sync::Arc;
use wildpoker_eval::lanes::{Lanes, MAX_WIDTH, Mask};
use wildpoker_eval::random::Stream;
use wildpoker_eval::rows::{Rows, SLACK};
use wildpoker_eval::search::{Ranker, Task};
use wildpoker_eval::{InstructionSet, Kind, NO_CARD, Result, Workers};
use wildpoker_game::Showdown;

/// The work of making one deal in the order of play, in plain hands ranked.
const DEAL_WORK: f64 = 24.0;
const SAMPLES_IN_A_CHUNK: u64 = 64;

enum Method {
    ByBoards(ByBoards),
    ByMatchups(Box<ByMatchups>),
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
        let (mut dealer, mut row) = (PlayOrderDealer::new(self), self.row.clone());
        let ways = (0..PROBES).map(|number| {
            let mut probe = SizeProbe { stream: Stream::new(0, number), ways: 1.0 };
            dealer.deal(&mut probe, &mut row);
            probe.ways
        });
        let (size, each) =
            (Tuples::new(self.ranges()).estimate_size(), ways.sum::<f64>() / PROBES as f64);
        SizeEstimate { tuples: size.tuples.max(1.0) * each, ..size }
    }

    /// Whether its samples have weights, so that only a `WeightedCount` can add them up.
    pub fn has_weighted_samples(&self) -> bool {
        let sampler = self.range_seats.as_ref().map(|range_seats| &range_seats.sampler);
        matches!(sampler, Some(RangeSampler::Importance(_)))
    }

    /// About how many deals an exact count has, with ranges and choices.
    pub fn estimated_deals(&self) -> f64 {
        self.estimate_size().tuples
    }
}

impl WeightedCount {
    pub fn new(query: Arc<EquityQuery>) -> Self {
        let table = Contenders::new(&query);
        let by_matchups = table.as_ref().and_then(|table| ByMatchups::new(&query, table));
        let most_work = by_matchups.as_ref().map_or(f64::INFINITY, |it| it.work);
        let by_boards = table.and_then(|table| ByBoards::new(&query, table, most_work));
        let (work, chunks, method) = if let Some(by_boards) = by_boards {
            (by_boards.work, by_boards.chunks(), Method::ByBoards(by_boards))
        } else if let Some(by_matchups) = by_matchups {
            (by_matchups.work, by_matchups.chunks, Method::ByMatchups(Box::new(by_matchups)))
        } else {
            let SizeEstimate { tuples: deals, tried } = query.estimate_size();
            let work = deals * query.cost_of_a_deal() as f64 + (deals + tried) * DEAL_WORK;
            (work, (work / CHUNK_WORK).ceil() as u64, Method::EveryDeal)
        };
        let work =
            if query.ranges().iter().any(|it| it.is_a_sample) { f64::INFINITY } else { work };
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
        let instructions = workers.instructions;
        let mut total = WeightedSums::new(self.query.players());
        let mut chunks = vec![total.clone(); count];
        workers.run(chunks.iter_mut().enumerate(), |(index, sums)| {
            ChunkTask { count: self, chunk: first + index as u64, sums, instructions }
                .run_on(instructions)
        })?;
        chunks.iter().for_each(|sums| total.merge(sums));
        Ok(total)
    }
}

struct ChunkTask<'a> {
    count: &'a WeightedCount,
    chunk: u64,
    sums: &'a mut WeightedSums,
    instructions: InstructionSet,
}

impl Task for ChunkTask<'_> {
    type Output = Result<()>;

    fn run<L: Ranker>(self) -> Result<()> {
        let Self { count: WeightedCount { query, method, chunks, .. }, chunk, sums, instructions } =
            self;
        let deals = || WeightedDeals::<L>::new(query);
        match *method {
            Method::ByBoards(ref by_boards) => by_boards.run::<L>(query, chunk, sums),
            Method::ByMatchups(ref by_matchups) => by_matchups.run(chunk, sums, instructions)?,
            Method::EveryDeal => deals().add_every_deal(chunk, *chunks, sums),
            Method::Samples { samples, seed } => deals().add_samples(chunk, samples, seed, sums),
        }
        Ok(())
    }
}

/// Makes deals in the order of play, settles them in lanes, and adds each by its weight.
struct WeightedDeals<'a, L: Lanes> {
    dealer: PlayOrderDealer<'a>,
    showdown: Showdown<'a, L>,
    cells: Vec<u8>,
    columns: Vec<L>,
    /// One for each deal that waits to be settled.
    weights: Vec<f64>,
}

impl<'a, L: Ranker> WeightedDeals<'a, L> {
    fn new(query: &'a EquityQuery) -> Self {
        Self {
            dealer: PlayOrderDealer::new(query),
            showdown: query.showdown::<L>(),
            cells: vec![NO_CARD; (MAX_WIDTH + SLACK) * query.row.len()],
            columns: compiled!(L, vec![L::zero(); query.row.len()]),
            weights: Vec::new(),
        }
    }

    /// Deals into the first row that has no weight yet.
    fn deal(&mut self, source: &mut impl CardSource) -> Option<f64> {
        let width = self.columns.len();
        self.dealer.deal(source, &mut self.cells[self.weights.len() * width..][..width])
    }

    fn add_every_deal(mut self, chunk: u64, chunks: u64, sums: &mut WeightedSums) {
        let mut end = (chunk + 1 < chunks).then(|| EveryDeal::starting_at(chunk + 1, chunks));
        // Deals as likely as the first have a weight of 1, so that their sums are exact.
        let mut first = EveryDeal::starting_at(0, 1);
        for source in end.iter_mut().chain([&mut first]) {
            self.deal(source);
        }
        let (mut deals, mut is_over) = (EveryDeal::starting_at(chunk, chunks), false);
        while !is_over {
            while !is_over && self.weights.len() < L::WIDTH {
                let weight = self.deal(&mut deals);
                is_over = end.as_ref().is_some_and(|end| deals.is_at(end));
                if let Some(weight) = weight.filter(|_| !is_over) {
                    self.weights.push(weight * (first.ways / deals.ways));
                }
                is_over |= !deals.advance();
            }
            self.settle::<false>(sums);
        }
    }

    fn add_samples(mut self, chunk: u64, samples: u64, seed: u64, sums: &mut WeightedSums) {
        let first = chunk * SAMPLES_IN_A_CHUNK;
        let end = samples.min(first.saturating_add(SAMPLES_IN_A_CHUNK));
        for number in first..end {
            let weight = self.deal(&mut Stream::new(seed, number));
            self.weights.extend(weight);
            if self.weights.len() == L::WIDTH || number + 1 == end {
                self.settle::<true>(sums);
            }
        }
    }

    fn settle<const ARE_SAMPLES: bool>(&mut self, sums: &mut WeightedSums) {
        let Self { showdown, cells, columns, weights, .. } = self;
        compiled!(L, {
            showdown.rank_rows(&Rows::one_after_another(cells, columns.len()), 0, columns);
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
