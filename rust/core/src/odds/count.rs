//! The exact count of a question with ranges or draws, whose deals are not equally likely.

use super::boards::ByBoards;
use super::chance::{Every, Probe};
use super::question::Question;
use super::stages::Stages;
use super::weighed::Weighed;
use crate::card::NO_CARD;
use crate::error::{Kind, Result};
use crate::lanes::{Lanes, MAX_WIDTH, Mask, Task};
use crate::random::Stream;
use crate::ranges::{Size, Tuples};
use crate::rows::{Rows, SLACK};
use crate::workers::Workers;
use std::sync::Arc;

/// About how many plain hands' work a piece is, and how many it is to make a deal by its choices.
pub(super) const PIECE_WORK: f64 = (1 << 20) as f64;
const DEAL_WORK: f64 = 24.0;

pub struct WeighedCount {
    question: Arc<Question>,
    by_boards: Option<ByBoards>,
    /// About how many plain hands' work it is.
    pub work: f64,
    pub pieces: u64,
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

    /// About how many deals an exact count has, with ranges and draws.
    pub fn estimated_deals(&self) -> f64 {
        let (size, each) = self.size();
        size.tuples.max(1.0) * each
    }
}

impl WeighedCount {
    pub fn new(question: Arc<Question>) -> Self {
        let by_boards = ByBoards::new(&question);
        let (work, pieces) = by_boards.as_ref().map_or_else(
            || {
                let (size, each) = question.size();
                let deals = size.tuples.max(1.0) * each;
                let work =
                    deals * question.cost_of_a_deal() as f64 + (deals + size.tried) * DEAL_WORK;
                (work, (work / PIECE_WORK).ceil() as u64)
            },
            |by_boards| (by_boards.work, by_boards.pieces()),
        );
        Self { question, by_boards, work, pieces }
    }

    /// The sums of `count` pieces from `first`.
    pub fn run(&self, first: u64, count: usize, workers: &mut Workers) -> Result<Weighed> {
        if first.checked_add(count as u64).is_none_or(|end| end > self.pieces) {
            return Err(Kind::Value.error("there are not so many pieces"));
        }
        let (question, path) = (&*self.question, workers.path);
        let mut total = Weighed::new(question.players());
        let mut pieces = vec![total.clone(); count];
        workers.run(pieces.iter_mut().enumerate(), |(index, sums)| {
            let piece = first + index as u64;
            match &self.by_boards {
                Some(by_boards) => by_boards.run(question, piece, sums, path),
                None => path.run(ByChoices { question, piece, pieces: self.pieces, sums }),
            }
            Ok(())
        })?;
        pieces.iter().for_each(|sums| total.merge(sums));
        Ok(total)
    }
}

/// A piece of the count that makes every deal, one choice at a time.
struct ByChoices<'a> {
    question: &'a Question,
    piece: u64,
    pieces: u64,
    sums: &'a mut Weighed,
}

impl Task for ByChoices<'_> {
    type Output = ();

    fn run<L: Lanes>(self) {
        let Self { question, piece, pieces, sums } = self;
        let (mut stages, width) = (Stages::new(question), question.row.len());
        let mut cells = vec![NO_CARD; (MAX_WIDTH + SLACK) * width];
        let end = (piece + 1 < pieces).then(|| {
            let mut end = Every::starting_at(piece + 1, pieces);
            stages.deal(&mut end, &mut cells[..width]);
            end
        });
        let (mut every, mut is_over) = (Every::starting_at(piece, pieces), false);
        let (mut showdown, mut weights) = (question.showdown::<L>(), Vec::new());
        let mut columns = compiled!(L, vec![L::zero(); width]);
        while !is_over {
            weights.clear();
            while !is_over && weights.len() < L::WIDTH {
                let is_deal = stages.deal(&mut every, &mut cells[weights.len() * width..][..width]);
                is_over = end.as_ref().is_some_and(|end| every.is_at(end));
                weights.extend((is_deal && !is_over).then_some(every.weight));
                is_over |= !every.advance();
            }
            compiled!(L, {
                showdown.rank_rows(&Rows::one_after_another(&cells, width), 0, &mut columns);
                showdown.settle();
                for (seat, share) in showdown.shares.iter().enumerate() {
                    let (parts, wins) =
                        (share.parts.to_array(), [share.wins[0].bits(), share.wins[1].bits()]);
                    for (lane, &weight) in weights.iter().enumerate() {
                        sums.add_result(
                            seat,
                            parts[lane],
                            wins.map(|bits| bits >> lane & 1 == 1),
                            weight,
                        );
                    }
                }
            });
            sums.deals += weights.len() as u64;
            weights.iter().for_each(|weight| sums.weight += weight);
        }
    }
}
