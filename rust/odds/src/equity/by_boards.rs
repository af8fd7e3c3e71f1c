//! Counting ranges board by board: each hand is ranked once for a board, and compared afterwards.
//!
//! Each lane has one board, which stands for its suit class. `board_tuples` compares the hands, or
//! for two wide ranges, `board_sweep` does.

use super::board_sweep::Sweep;
use super::board_tuples::{RankedHands, TupleComparison};
use super::contenders::{Contender, Contenders, seats_and_ranges};
use super::weighted_sums::{CHUNK_WORK, WeightedSums};
use crate::query::EquityQuery;
use crate::ranges::Tuples;
use std::sync::Arc;
use wildpoker_eval::card::{CardSet, MAX_CARDS};
use wildpoker_eval::lanes::MAX_WIDTH;
use wildpoker_eval::pool::Sets;
use wildpoker_eval::search::Ranker;
use wildpoker_game::symmetry::SuitClass;

/// With fewer boards than this, it does not pay to use SIMD.
const FEWEST_FOR_LANES: usize = 4;

pub struct ByBoards {
    /// The widest range is last. A sweep has just one contender, with the hands of both ranges.
    contenders: Vec<Contender>,
    board_cells: Vec<usize>,
    boards: Vec<SuitClass>,
    sweep: Option<Sweep>,
    /// Into how many chunks each block of boards is cut.
    cuts: u64,
    pub work: f64,
}

impl ByBoards {
    /// `None` if it would be more than `most_work`.
    pub fn new(query: &EquityQuery, table: Contenders, most_work: f64) -> Option<Self> {
        let Contenders { seats: mut contenders, board_cells, boards, symmetry } = table;
        let (plan, (seats, ranges)) = (&query.plan, seats_and_ranges(&contenders));
        let sweep = Sweep::new(plan, &ranges, &seats);

        let hands = ranges.iter().map(|range| range.hands.len()).sum::<usize>() as f64;
        let in_a_block = if boards < FEWEST_FOR_LANES as u64 { 2 * boards } else { 2 } as f64;
        let ranking = hands * in_a_block * (8 * plan.cost(1)) as f64;
        let earlier = Tuples::new(&ranges[..ranges.len() - 1]);
        let (size, last) = (earlier.estimate_size(), ranges[ranges.len() - 1].hands.len());
        let comparing = if sweep.is_some() {
            8.0 * hands * MAX_WIDTH as f64
        } else {
            size.tried
                + size.tuples * in_a_block * (plan.contests().pow(2) * (last + 100)) as f64 / 2.0
        };
        let mut cuts =
            ((comparing / CHUNK_WORK.max(4.0 * ranking)) as u64).clamp(1, earlier.slices());
        if let Some(sweep) = &sweep {
            contenders.truncate(1);
            (contenders[0].range, cuts) = (Arc::clone(&sweep.union), 1);
        }
        let fewest_classes = boards / symmetry.orders.len() as u64;
        if (ranking + comparing) * (fewest_classes / MAX_WIDTH as u64) as f64 > most_work {
            return None;
        }
        let boards = symmetry.classes(query.unseen, board_cells.len());
        let work = (ranking + comparing) * boards.len().div_ceil(MAX_WIDTH) as f64;
        Some(Self { contenders, board_cells, boards, sweep, cuts, work })
    }

    pub fn chunks(&self) -> u64 {
        self.boards.len().div_ceil(MAX_WIDTH) as u64 * self.cuts
    }

    pub fn run<L: Ranker>(&self, query: &EquityQuery, chunk: u64, sums: &mut WeightedSums) {
        if L::WIDTH > 1 && self.boards.len() < FEWEST_FOR_LANES {
            return self.run::<u16>(query, chunk, sums);
        }
        let boards = self.boards.chunks(MAX_WIDTH).nth((chunk / self.cuts) as usize);
        let vectors = boards.unwrap_or_default().chunks(L::WIDTH);
        let ranked: Vec<RankedHands<L>> = vectors.map(|boards| self.rank(query, boards)).collect();
        if let Some(sweep) = &self.sweep {
            return ranked.iter().for_each(|ranked| sweep.count(ranked, sums));
        }
        let (seats, ranges) = seats_and_ranges(&self.contenders);
        let comparison = TupleComparison { ranges: &ranges, seats: &seats, ranked: &ranked };
        match query.plan.contests() {
            1 => comparison.count::<1>(chunk % self.cuts, self.cuts, sums),
            _ => comparison.count::<2>(chunk % self.cuts, self.cuts, sums),
        }
    }

    /// Ranks every hand of every contender with a board in each lane.
    fn rank<L: Ranker>(&self, query: &EquityQuery, boards: &[SuitClass]) -> RankedHands<L> {
        let plan = &query.plan;
        let (mut codes, mut sizes) = ([[0; MAX_WIDTH]; MAX_CARDS], [0; MAX_WIDTH]);
        for (lane, board) in boards.iter().enumerate() {
            sizes[lane] = board.size as u16;
            let cards = codes.iter_mut().zip(board.hand.codes_by_suit());
            cards.for_each(|(lanes, code)| lanes[lane] = code.into());
        }
        let mut showdown = query.showdown::<L>();
        compiled!(L, {
            let mut on_board = Sets::empty();
            for (&cell, codes) in self.board_cells.iter().zip(&codes) {
                showdown.batch.set_one(cell, L::load(codes));
                on_board = on_board.with(Sets::of(L::load(codes)));
            }
            let mut ranked =
                RankedHands { sizes: L::load(&sizes), fits: Vec::new(), scores: Vec::new() };
            for Contender { seat, cells, range } in &self.contenders {
                let mut fits = Vec::with_capacity(range.hands.len());
                let mut scores = Vec::with_capacity(range.hands.len() * plan.contests());
                showdown.only_seat = Some(*seat);
                let mut last = range.hands.first().copied().unwrap_or_default();
                showdown.batch.exchange(*seat, cells, CardSet::EMPTY, last);
                showdown.batch.resolve(plan);
                for &hand in &range.hands {
                    showdown.batch.exchange(*seat, cells, last, hand);
                    last = hand;
                    showdown.rank();
                    for contest in 0..plan.contests() {
                        scores.push(showdown.score(contest, *seat));
                    }
                    fits.push(on_board.within(Sets::splat(hand)).is_empty());
                }
                ranked.fits.push(fits);
                ranked.scores.push(scores);
            }
            ranked
        })
    }
}
