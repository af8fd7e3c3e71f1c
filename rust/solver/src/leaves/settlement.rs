//! The values of a seat's hands at 16 leaves, from the reach of the opponent's.

use crate::leaves::sweep::Sweep;
use crate::leaves::totals::{CardTotals, SubsetTotals, Subsets, Totals, WideBlock};
use crate::simd::{Block, at_least};
use crate::street::Leaves;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use wildpoker_eval::card::CODES;

/// At how many places at once a list of hands is added up.
const STREAMS: usize = 4;

/// What one thread needs to settle leaves.
pub struct LeafBuffers {
    by_card: Box<[Block; CODES as usize]>,
    by_subset: Vec<WideBlock>,
    beaten: Vec<Block>,
}

impl Default for LeafBuffers {
    fn default() -> Self {
        let by_card = Box::new([Block::ZERO; CODES as usize]);
        Self { by_card, by_subset: Vec::new(), beaten: Vec::new() }
    }
}

/// Some leaves on one board. `reach` and `values` have a block for each hand.
pub struct Settlement<'a> {
    pub seat: usize,
    pub subsets: &'a Subsets,
    pub leaves: &'a Leaves,
    pub sweeps: &'a [Sweep],
    pub reach: &'a [Block],
    /// Those of the hands that the board blocks may be left stale.
    pub values: &'a mut [Block],
}

impl Settlement<'_> {
    /// If it `is_precise`, even two-card hands are summed in double precision.
    pub fn run(self, level: Level, is_precise: bool, buffers: &mut LeafBuffers) {
        let LeafBuffers { by_card, by_subset, beaten } = buffers;
        let (subsets, seat, beaten) =
            (self.subsets, self.seat, at_least(beaten, self.values.len()));
        match subsets.two_cards.as_ref().filter(|_| !is_precise) {
            Some(cards) => dispatch!(level, simd => {
                self.settle(simd, CardTotals::new(simd, cards, seat, by_card), beaten)
            }),
            None => dispatch!(level, simd => {
                self.settle(simd, SubsetTotals::new(simd, subsets, seat, by_subset), beaten)
            }),
        }
    }

    #[inline(always)]
    fn settle<S: Simd>(self, simd: S, mut totals: impl Totals<S>, beaten: &mut [Block]) {
        let Self { seat, subsets, leaves, sweeps, reach, values } = self;
        let gain = leaves.gain.load(simd) * if seat == 0 { 1.0 } else { -1.0 };
        let twins = &subsets.twins[seat][..];
        if !leaves.has_showdown {
            totals.clear();
            // Neighbours share a card, so each would have to wait for the other's total.
            let apart = reach.len().div_ceil(STREAMS);
            for first in 0..apart {
                for stream in 0..STREAMS {
                    let hand = first + stream * apart;
                    if let Some(reach) = reach.get(hand) {
                        totals.add(hand, reach.load(simd));
                    }
                }
            }
            for (hand, value) in values.iter_mut().enumerate() {
                value.store(gain * totals.apart_from(hand, Some(twin(simd, twins, reach, hand))));
            }
            return;
        }
        for (index, sweep) in sweeps.iter().enumerate() {
            totals.clear();
            count_beaten(simd, sweep, seat, twins, reach, &mut totals, beaten);
            let stake = leaves.showdown.load(simd) * sweep.share;
            for (&hand, beaten) in sweep.hands[seat].iter().zip(&*beaten) {
                let (hand, value) = (hand as usize, &mut values[hand as usize]);
                let all = totals.apart_from(hand, Some(twin(simd, twins, reach, hand)));
                let so_far = if index == 0 { gain * all } else { value.load(simd) };
                value.store(so_far + stake * (beaten.load(simd) - all));
            }
        }
    }
}

/// The reach of the opponent's hand that has the same cards as one of the seat's, if there is one.
#[inline(always)]
fn twin<S: Simd>(simd: S, twins: &[u32], reach: &[Block], hand: usize) -> f32x16<S> {
    let twin = twins.get(hand).map_or(usize::MAX, |&twin| twin as usize);
    reach.get(twin).unwrap_or(&Block::ZERO).load(simd)
}

/// For each of the seat's hands in a sweep, twice the reach that it beats, plus that which it ties.
#[inline(always)]
fn count_beaten<S: Simd>(
    simd: S,
    sweep: &Sweep,
    seat: usize,
    twins: &[u32],
    reach: &[Block],
    totals: &mut impl Totals<S>,
    beaten: &mut [Block],
) {
    let (own, opponents) = (&sweep.hands[seat][..], &sweep.hands[1 - seat][..]);
    let (mut start, mut opponents_start) = (0, 0);
    for ends in &sweep.ends {
        let (end, opponents_end) = (ends[seat] as usize, ends[1 - seat] as usize);
        let (tied, beaten) = (&own[start..end], &mut beaten[start..end]);
        for (&hand, beaten) in tied.iter().zip(&mut *beaten) {
            beaten.store(totals.apart_from(hand as usize, None));
        }
        for &hand in &opponents[opponents_start..opponents_end] {
            totals.add(hand as usize, reach[hand as usize].load(simd));
        }
        for (&hand, beaten) in tied.iter().zip(beaten) {
            let twin = twin(simd, twins, reach, hand as usize);
            beaten.store(beaten.load(simd) + totals.apart_from(hand as usize, Some(twin)));
        }
        (start, opponents_start) = (end, opponents_end);
    }
}
