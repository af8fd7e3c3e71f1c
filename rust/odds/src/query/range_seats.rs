//! The seats of a query whose hands come from ranges.

use crate::choices::cells_held;
use crate::ranges::{Range, RangeSampler};
use std::sync::Arc;
use wildpoker_eval::{CardSet, Kind, Result, UNKNOWN, Workers};
use wildpoker_game::{Deal, Face, MAX_SEATS, Owner};

pub struct RangeSeats {
    /// The cells of each range's hand, one range after another.
    pub cells: Vec<usize>,
    pub seats: Vec<usize>,
    /// Without the hands that have a card which is known to be elsewhere.
    pub ranges: Vec<Arc<Range>>,
    pub sampler: RangeSampler,
}

impl RangeSeats {
    /// Each seat's first down cards must be unknown.
    pub fn new(
        pattern: &Deal,
        unseen: CardSet,
        given: &[(usize, &Range)],
        workers: &mut Workers,
    ) -> Result<Self> {
        let (mut cells, mut seats, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
        for &(seat, range) in given {
            let refuse = |why| Err(Kind::Deal.error(format!("seat {seat}: {why}")).of_seat(seat));
            let down = cells_held(pattern, Owner::seat(seat), |card| card.face == Face::Down);
            let first = down.into_iter().take(range.size);
            let open: Vec<_> = first.filter(|&cell| pattern.cards[cell].code == UNKNOWN).collect();
            if open.len() < range.size || seats.contains(&seat) || seats.len() == MAX_SEATS {
                return refuse("its other cards leave no place for the down cards of its range");
            }
            let left = range.within(unseen);
            if left.hands.is_empty() {
                return refuse(
                    "every hand of its range has a card that is elsewhere, so there is no deal",
                );
            }
            cells.extend(open);
            seats.push(seat);
            ranges.push(Arc::new(left));
        }
        Ok(Self { sampler: RangeSampler::new(&ranges, workers)?, cells, seats, ranges })
    }

    /// The cells and the range of a seat that has one.
    pub fn of_seat(&self, seat: usize) -> Option<(&[usize], &Arc<Range>)> {
        let index = self.seats.iter().position(|&other| other == seat)?;
        let size = self.ranges[index].size;
        Some((&self.cells[index * size..][..size], &self.ranges[index]))
    }

    /// Each card of a hand for each range, in the order of `cells`.
    #[inline(always)]
    pub fn for_each_card(&self, hands: &[CardSet], mut visit: impl FnMut(usize, u8)) {
        let mut index = 0;
        for hand in &hands[..self.ranges.len()] {
            for code in hand.codes_by_suit() {
                visit(index, code);
                index += 1;
            }
        }
    }
}
