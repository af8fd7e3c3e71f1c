//! Adding up deals that are not equally likely: all those of a question with ranges or choices, or
//! samples that have weights.

use super::boards::ByBoards;
use super::playing::chance::{Every, Probe, Sample};
use super::playing::stages::Stages;
use super::question::Question;
use super::weighed::Weighed;
use crate::ranges::{Sampler, Size, Tuples};
use std::sync::Arc;
use wildpoker_eval::card::NO_CARD;
use wildpoker_eval::error::{Kind, Result};
use wildpoker_eval::lanes::{Lanes, MAX_WIDTH, Mask};
use wildpoker_eval::random::Stream;
use wildpoker_eval::rows::{Rows, SLACK};
use wildpoker_eval::search::{Ranker, Task};
use wildpoker_eval::workers::Workers;
use wildpoker_game::showdown::Showdown;

/// About how many plain hands' work a chunk is, and how many it is to make a deal by its choices.
pub(super) const PIECE_WORK: f64 = (1 << 20) as f64;
const DEAL_WORK: f64 = 24.0;
const SAMPLES_IN_A_PIECE: u64 = 64;

enum Method {
    ByBoards(ByBoards),
    ByChoices,
    Samples { samples: u64, seed: u64 },
}

pub struct WeighedCount {
    question: Arc<Question>,
    method: Method,
    /// About how many plain hands' work it is.
    pub work: f64,
    pub chunks: u64,
}

impl Question {
    /// About how many deals there are: for the hands of the ranges, and for each tuple of those.
    fn size(&self) -> (Size, f64) {
        const PROBES: u64 = 256;
        let ranges = self.ranged.iter().flat_map(|ranged| &ranged.ranges);
        let ranges: Vec<_> = ranges.map(Arc::as_ref).collect();
        let (mut stages, mut row) = (Stages::new(self), self.row.clone());
        let ways = (0..PROBES).map(|number| {
            let mut probe = Probe { stream: Stream::new(0, number), ways: 1.0 };
            stages.deal(&mut probe, &mut row);
            probe.ways
        });
        (Tuples::new(&ranges).size(), ways.sum::<f64>() / PROBES as f64)
    }

    /// Whether its samples have weights, so that only a `WeighedCount` can add them up.
    pub fn weighs_samples(&self) -> bool {
        self.ranged.as_ref().is_some_and(|ranged| matches!(ranged.sampler, Sampler::InTurn(_)))
    }

    /// About how many deals an exact count has, with ranges and choices.
    pub fn estimated_deals(&self) -> f64 {
        let (size, each) = self.size();
        size.tuples.max(1.0) * each
    }
}

impl WeighedCount {
    pub fn new(question: Arc<Question>) -> Self {
        let by_boards = ByBoards::new(&question);
        let (work, chunks) = by_boards.as_ref().map_or_else(
            || {
                let (size, each) = question.size();
                let deals = size.tuples.max(1.0) * each;
                let work =
                    deals * question.cost_of_a_deal() as f64 + (deals + size.tried) * DEAL_WORK;
                (work, (work / PIECE_WORK).ceil() as u64)
            },
            |by_boards| (by_boards.work, by_boards.chunks()),
        );
        let mut ranges = question.ranged.iter().flat_map(|ranged| &ranged.ranges);
        let work = if ranges.any(|range| range.is_a_sample) { f64::INFINITY } else { work };
        let method = by_boards.map_or(Method::ByChoices, Method::ByBoards);
        Self { question, method, work, chunks }
    }

    pub fn of_samples(question: Arc<Question>, samples: u64, seed: u64) -> Self {
        let work = samples as f64 * question.cost() as f64;
        let chunks = samples.div_ceil(SAMPLES_IN_A_PIECE);
        Self { question, method: Method::Samples { samples, seed }, work, chunks }
    }

    /// The sums of `count` chunks from `first`.
    pub fn run(&self, first: u64, count: usize, workers: &mut Workers) -> Result<Weighed> {
        if first.checked_add(count as u64).is_none_or(|end| end > self.chunks) {
            return Err(Kind::Value.error("there are not so many chunks"));
        }
        let (question, instructions) = (&*self.question, workers.instructions);
        let mut total = Weighed::new(question.players());
        let mut chunks = vec![total.clone(); count];
        workers.run(chunks.iter_mut().enumerate(), |(index, sums)| {
            let chunk = first + index as u64;
            match &self.method {
                Method::ByBoards(by_boards) => by_boards.run(question, chunk, sums, instructions),
                Method::ByChoices | Method::Samples { .. } => {
                    Chunk { count: self, number: chunk, sums }.run_on(instructions);
                }
            }
            Ok(())
        })?;
        chunks.iter().for_each(|sums| total.merge(sums));
        Ok(total)
    }
}

/// Settles deals in lanes, and adds each by its weight.
struct Scales<'a, L: Lanes> {
    showdown: Showdown<'a, L>,
    width: usize,
    cells: Vec<u8>,
    columns: Vec<L>,
    /// One for each deal that waits to be settled.
    weights: Vec<f64>,
}

impl<'a, L: Ranker> Scales<'a, L> {
    fn new(question: &'a Question) -> Self {
        let width = question.row.len();
        Self {
            showdown: question.showdown::<L>(),
            width,
            cells: vec![NO_CARD; (MAX_WIDTH + SLACK) * width],
            columns: compiled!(L, vec![L::zero(); width]),
            weights: Vec::new(),
        }
    }

    fn next_row(&mut self) -> &mut [u8] {
        &mut self.cells[self.weights.len() * self.width..][..self.width]
    }

    fn settle<const ARE_SAMPLES: bool>(&mut self, sums: &mut Weighed) {
        let Self { showdown, width, cells, columns, weights } = self;
        compiled!(L, {
            showdown.rank_rows(&Rows::one_after_another(cells, *width), 0, columns);
            showdown.settle();
            for (seat, share) in showdown.shares.iter().enumerate() {
                let (parts, wins) =
                    (share.units.to_array(), [share.wins[0].bits(), share.wins[1].bits()]);
                for (lane, &weight) in weights.iter().enumerate() {
                    let wins = wins.map(|bits| bits >> lane & 1 == 1);
                    sums.add_result(seat, parts[lane], wins, weight);
                    if ARE_SAMPLES {
                        sums.add_squares(seat, parts[lane], weight);
                    }
                }
            }
        });
        sums.deals += weights.len() as u64;
        weights.drain(..).for_each(|weight| sums.weight += weight);
    }
}

/// A chunk of a count that makes its deals one choice at a time.
struct Chunk<'a> {
    count: &'a WeighedCount,
    number: u64,
    sums: &'a mut Weighed,
}

impl Task for Chunk<'_> {
    type Output = ();

    fn run<L: Ranker>(self) {
        let question = &*self.count.question;
        let (stages, scales) = (Stages::new(question), Scales::<L>::new(question));
        match self.count.method {
            Method::Samples { samples, seed } => self.sample(stages, scales, samples, seed),
            Method::ByChoices | Method::ByBoards(_) => self.make_every_deal(stages, scales),
        }
    }
}

impl Chunk<'_> {
    fn make_every_deal<L: Ranker>(self, mut stages: Stages, mut scales: Scales<L>) {
        let (chunk, chunks) = (self.number, self.count.chunks);
        let end = (chunk + 1 < chunks).then(|| {
            let mut end = Every::starting_at(chunk + 1, chunks);
            stages.deal(&mut end, scales.next_row());
            end
        });
        // Deals as likely as the first have a weight of 1, so that their sums are exact.
        let mut first = Every::starting_at(0, 1);
        stages.deal(&mut first, scales.next_row());
        let (mut every, mut is_over) = (Every::starting_at(chunk, chunks), false);
        while !is_over {
            while !is_over && scales.weights.len() < L::WIDTH {
                let is_deal = stages.deal(&mut every, scales.next_row());
                is_over = end.as_ref().is_some_and(|end| every.is_at(end));
                let weight = every.weight * (first.ways / every.ways);
                scales.weights.extend((is_deal && !is_over).then_some(weight));
                is_over |= !every.advance();
            }
            scales.settle::<false>(self.sums);
        }
    }

    fn sample<L: Ranker>(self, mut stages: Stages, mut scales: Scales<L>, samples: u64, seed: u64) {
        let first = self.number * SAMPLES_IN_A_PIECE;
        let end = samples.min(first.saturating_add(SAMPLES_IN_A_PIECE));
        for number in first..end {
            let mut sample = Sample { stream: Stream::new(seed, number), weight: 1.0 };
            stages.deal(&mut sample, scales.next_row());
            scales.weights.push(sample.weight);
            if scales.weights.len() == L::WIDTH || number + 1 == end {
                scales.settle::<true>(self.sums);
            }
        }
    }
}
