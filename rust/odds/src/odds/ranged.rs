//! The seats of a question that hold a hand of a range, and dealing round their cards in lanes.

use crate::ranges::{Range, Sampler};
use std::sync::Arc;
use wildpoker_eval::card::{CardSet, UNKNOWN};
use wildpoker_eval::error::{Kind, Result};
use wildpoker_eval::lanes::{Lanes, MAX_WIDTH};
use wildpoker_eval::random::{BLOCKS, Stream};
use wildpoker_eval::workers::Workers;
use wildpoker_game::deal::{Deal, Face, MAX_SEATS, Owner};
use wildpoker_game::showdown::DealBatch;

pub struct Ranged {
    /// The cells of each range's hand, one range after another.
    pub cells: Vec<usize>,
    pub seats: Vec<usize>,
    /// Without the hands that have a card which is known to be elsewhere.
    pub ranges: Vec<Arc<Range>>,
    pub sampler: Sampler,
}

impl Ranged {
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
            let down = pattern.cards.iter().enumerate().filter(|(_, card)| {
                card.owner == Owner::seat(seat) && card.is_held() && card.face == Face::Down
            });
            let open = down.take(range.size).filter(|(_, card)| card.code == UNKNOWN);
            let open: Vec<usize> = open.map(|(cell, _)| cell).collect();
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
        Ok(Self { sampler: Sampler::new(&ranges, workers)?, cells, seats, ranges })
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

/// The hands of the ranges in blocks of lanes.
///
/// The other cards are dealt from a deck without its `spares`, which are as many as the ranges
/// take. Where one of those cards is in a range's hand, a spare takes its place.
pub struct RangedLanes<'a, L> {
    ranged: &'a Ranged,
    seed: u64,
    spares: Vec<L>,
    /// For each block, the cards of each of `cells`.
    picked: [Vec<[u16; MAX_WIDTH]>; BLOCKS],
    /// The card that each spare stands in for, once the spares before it have moved.
    replaced: Vec<L>,
}

impl<'a, L: Lanes> RangedLanes<'a, L> {
    #[inline(always)]
    pub fn new(ranged: &'a Ranged, spare_cards: CardSet, seed: u64) -> Self {
        let mut spares = Vec::new();
        for code in spare_cards.codes() {
            spares.push(L::splat(code.into()));
        }
        let picked = std::array::from_fn(|_| vec![[0; MAX_WIDTH]; ranged.cells.len()]);
        Self { ranged, seed, replaced: spares.clone(), spares, picked }
    }

    /// Picks the hands of the rows from `first`, block after block.
    #[inline(always)]
    pub fn pick(&mut self, first: u64) {
        let mut hands = [CardSet::EMPTY; MAX_SEATS];
        for row in 0..BLOCKS * L::WIDTH {
            let (picked, lane) = (&mut self.picked[row / L::WIDTH], row % L::WIDTH);
            let mut stream = Stream::new(self.seed, first.wrapping_add(row as u64));
            if let Sampler::Listed(listed) = &self.ranged.sampler {
                let codes = listed.pick_codes(&mut stream);
                picked.iter_mut().zip(codes).for_each(|(lanes, &code)| lanes[lane] = code.into());
            } else {
                self.ranged.sampler.pick(&mut stream, &mut hands);
                self.ranged.for_each_card(&hands, |index, code| picked[index][lane] = code.into());
            }
        }
    }

    /// Sets the hands of a block, and the `open` cells to the cards `dealt` or to their spares.
    #[inline(always)]
    pub fn set<'c>(
        &mut self,
        block: usize,
        position: &mut DealBatch<L>,
        open: &[usize],
        dealt: impl Iterator<Item = &'c L>,
    ) where
        L: 'c,
    {
        for (index, (&cell, picked)) in
            self.ranged.cells.iter().zip(&self.picked[block]).enumerate()
        {
            let mut card = L::load(picked);
            position.set_one(cell, card);
            for (&spare, &replaced) in self.spares.iter().zip(&self.replaced[..index]) {
                card = L::select(card.eq(spare), replaced, card);
            }
            self.replaced[index] = card;
        }
        for (&cell, &dealt) in open.iter().zip(dealt) {
            let mut card = dealt;
            for (&spare, &replaced) in self.spares.iter().zip(&self.replaced).rev() {
                card = L::select(card.eq(replaced), spare, card);
            }
            position.set_one(cell, card);
        }
    }
}
