//! Counting ranges matchup by matchup. A matchup is a hand from each range, and its boards are
//! counted by rank classes. Of those that differ only in the names of the suits, one is counted.

use super::contenders::{Contender, Contenders, seats_and_ranges};
use super::weighted_sums::{CHUNK_WORK, WeightedSums};
use crate::query::EquityQuery;
use crate::ranges::{Range, Tuples};
use crate::rank_classes::FEW_CARDS;
use std::cmp::Ordering;
use std::sync::Arc;
use wildpoker_eval::{CardSet, InstructionSet, Result, Workers};
use wildpoker_game::symmetry::SuitOrder;

/// How many matchups the estimate of the work looks at.
const PROBES: usize = 4;
/// The work of passing over a matchup that another stands for, in plain hands.
const PASSING_WORK: f64 = 8.0;

pub struct ByMatchups {
    /// The query with only its board to come, once each contender has a hand.
    of_the_board: EquityQuery,
    contenders: Vec<Contender>,
    ranges: Vec<Arc<Range>>,
    orders: Vec<SuitOrder>,
    pub work: f64,
    pub chunks: u64,
}

impl ByMatchups {
    /// `None` if the boards are too few to fall into much fewer classes.
    pub fn new(query: &EquityQuery, table: &Contenders) -> Option<Self> {
        let open = (table.board_cells.len() > FEW_CARDS).then(|| table.board_cells.clone())?;
        let groups = vec![open.len()];
        let mut method = Self {
            of_the_board: EquityQuery { open, groups, range_seats: None, ..query.clone() },
            contenders: table.seats.clone(),
            ranges: seats_and_ranges(&table.seats).1,
            orders: table.symmetry.orders.clone(),
            work: 0.0,
            chunks: 0,
        };
        let (tuples, each) = (Tuples::new(&method.ranges), method.work_of_a_matchup()?);
        let size = tuples.estimate_size();
        let counted = (size.tuples / method.orders.len() as f64).max(1.0);
        method.work = counted * each + size.tuples * PASSING_WORK + size.tried;
        // Those that are counted are not evenly spread, so the chunks are small.
        method.chunks = ((4.0 * method.work / CHUNK_WORK) as u64).clamp(1, tuples.slices());
        Some(method)
    }

    /// The mean over hands from all parts of the ranges, or `None` if no matchup is found.
    fn work_of_a_matchup(&self) -> Option<f64> {
        let probe = |probe: usize| {
            let mut taken = CardSet::EMPTY;
            let pick = |range: &Arc<Range>| {
                let (earlier, later) = range.hands.split_at(range.hands.len() * probe / PROBES);
                let hand = later.iter().chain(earlier).copied().find(|it| !it.meets(taken))?;
                taken |= hand;
                Some(hand)
            };
            let hands: Vec<_> = self.ranges.iter().map(pick).collect::<Option<_>>()?;
            Some(self.query_of(&hands).exact_work())
        };
        let works: Vec<f64> = (0..PROBES).filter_map(probe).collect();
        (!works.is_empty()).then(|| works.iter().sum::<f64>() / works.len() as f64)
    }

    fn query_of(&self, hands: &[CardSet]) -> EquityQuery {
        let mut query = self.of_the_board.clone();
        for (Contender { cells, .. }, &hand) in self.contenders.iter().zip(hands) {
            query.set_cards(cells.iter().copied().zip(hand.codes_by_suit()));
            query.unseen = query.unseen - hand;
        }
        query
    }

    /// How many matchups these hands stand for: none unless they are the lowest of their class.
    fn count_alike(&self, hands: &[CardSet]) -> usize {
        let mut unchanged = 0;
        for order in &self.orders {
            match hands.iter().map(|&it| order.apply(it).0).cmp(hands.iter().map(|it| it.0)) {
                Ordering::Less => return 0,
                Ordering::Equal => unchanged += 1,
                Ordering::Greater => {}
            }
        }
        self.orders.len() / unchanged
    }

    pub fn run(
        &self,
        chunk: u64,
        total: &mut WeightedSums,
        instructions: InstructionSet,
    ) -> Result<()> {
        let workers = &mut Workers::on_this_thread(instructions);
        let (tuples, mut hands, mut counted) = (Tuples::new(&self.ranges), Vec::new(), Vec::new());
        tuples.walk(tuples.part(chunk, self.chunks), &mut |indexes, _, weight| {
            hands.clear();
            hands.extend(self.ranges.iter().zip(indexes).map(|(range, &at)| range.hands[at]));
            if let alike @ 1.. = self.count_alike(&hands) {
                counted.push((hands.clone(), alike as u64, weight));
            }
        });
        for (hands, alike, weight) in counted {
            let query = self.query_of(&hands);
            let boards = query.deals() as u64;
            let sums = query.sum_equities(0, boards, None, workers)?;
            total.deals += alike * boards;
            total.add_sums(&sums, boards, weight * alike as f64);
        }
        Ok(())
    }
}
