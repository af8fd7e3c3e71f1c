//! Counting ranges board by board: each hand is ranked once for a board, and compared afterwards.
//!
//! This applies if a seat's score depends only on its own cards and the board, and no seat has
//! cards to come besides those of a range. Each lane has one board, which stands for its suit
//! class. `board_tuples` compares the hands, or for two wide ranges, `board_sweep` does.

use super::board_sweep::Sweep;
use super::board_tuples::{RankedHands, TupleComparison};
use super::weighted_sums::{CHUNK_WORK, WeightedSums};
use crate::query::EquityQuery;
use crate::ranges::{Range, Tuples};
use crate::symmetry::{SuitClass, Symmetry, symmetry};
use std::sync::Arc;
use wildpoker_eval::card::{CardSet, MAX_CARDS};
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::lanes::MAX_WIDTH;
use wildpoker_eval::pool::Sets;
use wildpoker_eval::search::Ranker;
use wildpoker_game::Owner;
use wildpoker_game::plan::REPORTED_CONTESTS;

/// The most boards, and the most scores that a thread keeps at once.
const MOST_BOARDS: u64 = 1 << 24;
const MOST_SCORES: u64 = 1 << 24;
/// With fewer boards than these, it does not pay to find their classes, or to use SIMD.
const FEWEST_FOR_CLASSES: u64 = 500;
const FEWEST_FOR_LANES: usize = 4;

/// A seat that is in. If its cards are all known, its range is one hand of no cards.
struct Contender {
    seat: usize,
    cells: Vec<usize>,
    range: Arc<Range>,
}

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
    pub fn new(query: &EquityQuery) -> Option<Self> {
        let plan = &query.plan;
        let is_by_own_cards = !plan.reads_other_seats() && !plan.outline.board_affects_seats();
        let is_dealt_out = !query.deals_in_play_order() && query.washouts.is_empty();
        if !is_dealt_out || !is_by_own_cards || plan.contests() > REPORTED_CONTESTS {
            return None;
        }
        let board_cells = query.only_group_of(Owner::Board)?;
        let boards = combinations(query.unseen.len(), board_cells.len());
        if boards > MOST_BOARDS {
            return None;
        }
        let mut contenders = contenders(query, MOST_SCORES / boards.min(MAX_WIDTH as u64))?;
        let (seats, ranges) = seats_and_ranges(&contenders);
        let symmetry = if boards < FEWEST_FOR_CLASSES {
            Symmetry::none()
        } else {
            symmetry_of_the_boards(query, &ranges)
        };
        let boards = symmetry.classes(query.unseen, board_cells.len());
        let sweep = Sweep::new(plan, &ranges, &seats);

        let hands = ranges.iter().map(|range| range.hands.len()).sum::<usize>() as f64;
        let in_a_block = if boards.len() < FEWEST_FOR_LANES { 2 * boards.len() } else { 2 } as f64;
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

fn seats_and_ranges(contenders: &[Contender]) -> (Vec<usize>, Vec<Arc<Range>>) {
    contenders.iter().map(|it| (it.seat, Arc::clone(&it.range))).unzip()
}

/// `None` if a seat has other cards to come, or they have more than `most_hands` together.
fn contenders(query: &EquityQuery, most_hands: u64) -> Option<Vec<Contender>> {
    let (mut contenders, mut hands) = (Vec::new(), 0);
    for seat in 0..query.players() {
        let open = query.only_group_of(Owner::seat(seat))?;
        let range_seats =
            query.range_seats.as_ref().and_then(|range_seats| range_seats.of_seat(seat));
        let is_in = query.pattern.is_in(seat);
        hands += range_seats.map_or(combinations(query.unseen.len(), open.len()), |(_, range)| {
            range.hands.len() as u64
        });
        if hands > most_hands || (range_seats.is_some() && !(is_in && open.is_empty())) {
            return None;
        }
        let (cells, range) = match range_seats {
            Some((cells, range)) => (cells.to_vec(), Arc::clone(range)),
            None => (open.clone(), Arc::new(Range::any(query.unseen, open.len()))),
        };
        contenders.extend(is_in.then_some(Contender { seat, cells, range }));
    }
    contenders.sort_by_key(|it| it.range.hands.len());
    Some(contenders)
}

/// The suit permutations that preserve the game, the known cards and the ranges.
fn symmetry_of_the_boards(query: &EquityQuery, ranges: &[Arc<Range>]) -> Symmetry {
    let known = query.row.iter().map(|&code| CardSet::of(code));
    let of_the_game = symmetry(&query.plan, CardSet::EMPTY);
    let mut symmetry = known.fold(of_the_game, Symmetry::preserving).preserving(query.unseen);
    symmetry.orders.retain(|&order| ranges.iter().all(|range| range.is_preserved_by(order)));
    symmetry
}

impl EquityQuery {
    /// An owner's open cells, or `None` unless they are all interchangeable.
    fn only_group_of(&self, owner: Owner) -> Option<Vec<usize>> {
        let mut groups = self.open_groups().filter(|it| self.pattern.cards[it[0]].owner == owner);
        let first = groups.next().unwrap_or_default();
        groups.next().is_none().then(|| first.to_vec())
    }
}
