//! Dealing the hands of ranges, and the other cards around them, in SIMD lanes.

use crate::query::RangeSeats;
use crate::ranges::RangeSampler;
use wildpoker_eval::CardSet;
use wildpoker_eval::lanes::{Lanes, MAX_WIDTH};
use wildpoker_eval::random::{BLOCKS, Stream};
use wildpoker_game::{DealBatch, MAX_SEATS};

/// The hands of the ranges, in blocks of lanes.
///
/// The other cards are dealt from a deck without its `spares`, which are as many cards as the
/// ranges take. If a card so dealt is also in a range's hand, a spare replaces it.
pub struct RangeLanes<'a, L> {
    range_seats: &'a RangeSeats,
    seed: u64,
    spares: Vec<L>,
    /// For each block, the cards of each of `cells`.
    picked: [Vec<[u16; MAX_WIDTH]>; BLOCKS],
    /// The card that each spare stands in for, once the spares before it have moved.
    replaced: Vec<L>,
}

impl<'a, L: Lanes> RangeLanes<'a, L> {
    #[inline(always)]
    pub fn new(range_seats: &'a RangeSeats, spare_cards: CardSet, seed: u64) -> Self {
        let mut spares = Vec::new();
        for code in spare_cards.codes() {
            spares.push(L::splat(code.into()));
        }
        let picked = std::array::from_fn(|_| vec![[0; MAX_WIDTH]; range_seats.cells.len()]);
        Self { range_seats, seed, replaced: spares.clone(), spares, picked }
    }

    /// Picks the hands of the rows from `first`, block after block.
    #[inline(always)]
    pub fn pick(&mut self, first: u64) {
        let mut hands = [CardSet::EMPTY; MAX_SEATS];
        for row in 0..BLOCKS * L::WIDTH {
            let (picked, lane) = (&mut self.picked[row / L::WIDTH], row % L::WIDTH);
            let mut stream = Stream::new(self.seed, first.wrapping_add(row as u64));
            if let RangeSampler::Alias(sampler) = &self.range_seats.sampler {
                let codes = sampler.pick_codes(&mut stream);
                picked.iter_mut().zip(codes).for_each(|(lanes, &code)| lanes[lane] = code.into());
            } else {
                self.range_seats.sampler.pick(&mut stream, &mut hands);
                self.range_seats
                    .for_each_card(&hands, |index, code| picked[index][lane] = code.into());
            }
        }
    }

    /// Sets the hands of a block, and the `open` cells to the cards `dealt` or to their spares.
    #[inline(always)]
    pub fn set<'c>(
        &mut self,
        block: usize,
        batch: &mut DealBatch<L>,
        open: &[usize],
        dealt: impl Iterator<Item = &'c L>,
    ) where
        L: 'c,
    {
        let hands = self.range_seats.cells.iter().zip(&self.picked[block]);
        for (index, (&cell, picked)) in hands.enumerate() {
            let mut card = L::load(picked);
            batch.set_one(cell, card);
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
            batch.set_one(cell, card);
        }
    }
}
