//! A query as a range for each seat and a board to come.
//!
//! That describes it if a seat's score depends only on its own cards and the board, and the cards
//! that a seat lacks are interchangeable.

use crate::query::EquityQuery;
use crate::ranges::Range;
use std::sync::Arc;
use wildpoker_eval::CardSet;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::lanes::MAX_WIDTH;
use wildpoker_game::Owner;
use wildpoker_game::plan::REPORTED_CONTESTS;
use wildpoker_game::symmetry::Symmetry;

/// The most boards, and the most scores that a thread keeps at once.
const MOST_BOARDS: u64 = 1 << 24;
const MOST_SCORES: u64 = 1 << 24;
/// With fewer boards than this, it does not pay to look for symmetry.
const FEWEST_FOR_SYMMETRY: u64 = 500;

/// A seat that is in. If its cards are all known, its range is one hand of no cards.
#[derive(Clone)]
pub struct Contender {
    pub seat: usize,
    pub cells: Vec<usize>,
    pub range: Arc<Range>,
}

pub struct Contenders {
    /// The widest range is last.
    pub seats: Vec<Contender>,
    pub board_cells: Vec<usize>,
    /// In how many ways those cells can be filled.
    pub boards: u64,
    pub symmetry: Symmetry,
}

impl Contenders {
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
        let seats = contenders(query, MOST_SCORES / boards.min(MAX_WIDTH as u64))?;
        let is_few = boards < FEWEST_FOR_SYMMETRY;
        let symmetry = if is_few { Symmetry::none() } else { query.symmetry(CardSet::EMPTY) };
        Some(Self { seats, board_cells, boards, symmetry })
    }
}

pub fn seats_and_ranges(contenders: &[Contender]) -> (Vec<usize>, Vec<Arc<Range>>) {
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

impl EquityQuery {
    /// An owner's open cells, or `None` unless they are all interchangeable.
    fn only_group_of(&self, owner: Owner) -> Option<Vec<usize>> {
        let mut groups = self.open_groups().filter(|it| self.pattern.cards[it[0]].owner == owner);
        let first = groups.next().unwrap_or_default();
        groups.next().is_none().then(|| first.to_vec())
    }
}
