//! The reach of some of the opponent's hands that share no card with a hand, at 16 leaves at once.
//!
//! It goes by inclusion and exclusion: the reach of them all, less that of those with each card of
//! the hand, plus that of those with each two of its cards, and so on.

use crate::cards::hands::Hands;
use crate::cards::spot::Spot;
use crate::simd::Block;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, f64x8};
use rustc_hash::FxHashMap;
use std::time::Instant;
use wildpoker_eval::card::{CODES, CardSet};
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::{Result, Workers};

/// Running totals of the reach of the opponent's hands.
///
/// If the seats are alike, no total is kept for all the cards of a hand. That term is the reach of
/// its `twin`, the opponent's hand with the same cards, which is given once it has been added.
pub trait Totals<S: Simd> {
    fn clear(&mut self);
    fn add(&mut self, opponents_hand: usize, reach: f32x16<S>);
    fn apart_from(&self, hand: usize, twin: Option<f32x16<S>>) -> f32x16<S>;
}

/// The subsets of each hand's cards.
pub struct Subsets {
    /// For each seat, the numbers of each hand's subsets: those of odd size, and then the others.
    numbers: [Vec<u32>; 2],
    per_hand: [usize; 2],
    odd: [usize; 2],
    count: usize,
    /// If the seats are alike, for each hand the index of the opponent's with the same cards, or
    /// `u32::MAX`; and the sign of its term.
    pub twins: [Vec<u32>; 2],
    twin_sign: f64,
    /// If the seats are alike and have two cards, their codes.
    pub two_cards: Option<[Vec<[u8; 2]>; 2]>,
}

/// The most cards of a subset that needs a total.
fn largest(spot: &Spot) -> usize {
    spot.hands[0].size.min(spot.hands[1].size) - usize::from(spot.has_alike_seats())
}

impl Subsets {
    pub fn new(spot: &Spot, workers: &mut Workers) -> Result<Self> {
        let (mut numbered, mut polled) = (FxHashMap::<CardSet, u32>::default(), Instant::now());
        let (mut numbers, mut per_hand, mut odd) = ([Vec::new(), Vec::new()], [0; 2], [0; 2]);
        let largest = largest(spot) as u32;
        for (seat, hands) in spot.hands.iter().enumerate() {
            let choices = (1..1u32 << hands.size).filter(|it| it.count_ones() <= largest);
            let (odds, evens): (Vec<_>, Vec<_>) = choices.partition(|it| it.count_ones() % 2 == 1);
            (per_hand[seat], odd[seat]) = (odds.len() + evens.len(), odds.len());
            numbers[seat].reserve_exact(hands.len() * per_hand[seat]);
            for hands in hands.cards.chunks(256) {
                workers.poll(&mut polled)?;
                for hand in hands {
                    for &choice in odds.iter().chain(&evens) {
                        let next = numbered.len() as u32;
                        numbers[seat].push(*numbered.entry(hand.chosen_by(choice)).or_insert(next));
                    }
                }
            }
        }
        let ([first, second], are_alike) = (&spot.hands, spot.has_alike_seats());
        let twins = [(first, second), (second, first)].map(|(own, other)| {
            let twin = |&hand| other.index_of(hand).map_or(u32::MAX, |index| index as u32);
            if are_alike { own.cards.iter().map(twin).collect() } else { Vec::new() }
        });
        let twin_sign = if first.size % 2 == 0 { 1.0 } else { -1.0 };
        let two_cards = (are_alike && first.size == 2).then(|| [first, second].map(two_cards));
        Ok(Self { numbers, per_hand, odd, count: numbered.len(), twins, twin_sign, two_cards })
    }

    /// About how many bytes they take, and how many their totals take on each thread.
    pub fn bytes(spot: &Spot) -> (f64, f64) {
        let (mut listed, mut distinct) = (0.0, 0.0);
        for size in 1..=largest(spot) {
            let of = |hands: &Hands| hands.len() as f64 * combinations(hands.size, size) as f64;
            let subsets = spot.hands.iter().map(of).sum::<f64>();
            listed += subsets;
            distinct += subsets.min(combinations(spot.plan.deck.len(), size) as f64);
        }
        (listed * size_of::<u32>() as f64, distinct * size_of::<WideBlock>() as f64)
    }

    #[inline(always)]
    fn of(&self, seat: usize, hand: usize) -> &[u32] {
        &self.numbers[seat][hand * self.per_hand[seat]..][..self.per_hand[seat]]
    }
}

fn two_cards(hands: &Hands) -> Vec<[u8; 2]> {
    hands.cards.iter().map(|it| [it.0.trailing_zeros() as u8, it.0.ilog2() as u8]).collect()
}

/// 16 numbers in double precision.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct WideBlock([[f64; 8]; 2]);

/// For hands of any size. A range may have millions, whose sums need double precision.
pub struct SubsetTotals<'a, S: Simd> {
    simd: S,
    subsets: &'a Subsets,
    seat: usize,
    all: [f64x8<S>; 2],
    by_subset: &'a mut [WideBlock],
}

impl<'a, S: Simd> SubsetTotals<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, subsets: &'a Subsets, seat: usize, buffer: &'a mut Vec<WideBlock>) -> Self {
        buffer.resize(subsets.count, WideBlock([[0.0; 8]; 2]));
        Self { simd, subsets, seat, all: [f64x8::splat(simd, 0.0); 2], by_subset: buffer }
    }

    #[inline(always)]
    fn load(&self, subset: u32) -> [f64x8<S>; 2] {
        let [low, high] = &self.by_subset[subset as usize].0;
        [f64x8::load_array_ref(self.simd, low), f64x8::load_array_ref(self.simd, high)]
    }
}

impl<S: Simd> Totals<S> for SubsetTotals<'_, S> {
    #[inline(always)]
    fn clear(&mut self) {
        self.all = [f64x8::splat(self.simd, 0.0); 2];
        self.by_subset.fill(WideBlock([[0.0; 8]; 2]));
    }

    #[inline(always)]
    fn add(&mut self, opponents_hand: usize, reach: f32x16<S>) {
        let (low, high) = self.simd.widen_f32x16(reach);
        self.all = [self.all[0] + low, self.all[1] + high];
        for &subset in self.subsets.of(1 - self.seat, opponents_hand) {
            let total = self.load(subset);
            self.by_subset[subset as usize].0 =
                [(total[0] + low).to_array(), (total[1] + high).to_array()];
        }
    }

    #[inline(always)]
    fn apart_from(&self, hand: usize, twin: Option<f32x16<S>>) -> f32x16<S> {
        let (odd, even) = self.subsets.of(self.seat, hand).split_at(self.subsets.odd[self.seat]);
        let [mut low, mut high] = self.all;
        if let Some(twin) = twin {
            let (twin, sign) = (self.simd.widen_f32x16(twin), self.subsets.twin_sign);
            (low, high) = (low + twin.0 * sign, high + twin.1 * sign);
        }
        for &subset in odd {
            let total = self.load(subset);
            (low, high) = (low - total[0], high - total[1]);
        }
        for &subset in even {
            let total = self.load(subset);
            (low, high) = (low + total[0], high + total[1]);
        }
        self.simd.narrow_f64x8(low, high)
    }
}

/// For two cards, as in hold'em. There are few enough hands for single precision.
pub struct CardTotals<'a, S: Simd> {
    simd: S,
    own: &'a [[u8; 2]],
    opponents: &'a [[u8; 2]],
    all: f32x16<S>,
    by_card: &'a mut [Block; CODES as usize],
}

impl<'a, S: Simd> CardTotals<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        cards: &'a [Vec<[u8; 2]>; 2],
        seat: usize,
        by_card: &'a mut [Block; CODES as usize],
    ) -> Self {
        let all = f32x16::splat(simd, 0.0);
        Self { simd, own: &cards[seat], opponents: &cards[1 - seat], all, by_card }
    }
}

impl<S: Simd> Totals<S> for CardTotals<'_, S> {
    #[inline(always)]
    fn clear(&mut self) {
        self.all = f32x16::splat(self.simd, 0.0);
        self.by_card.fill(Block::ZERO);
    }

    #[inline(always)]
    fn add(&mut self, opponents_hand: usize, reach: f32x16<S>) {
        self.all += reach;
        for card in self.opponents[opponents_hand] {
            let total = &mut self.by_card[usize::from(card % CODES)];
            total.store(total.load(self.simd) + reach);
        }
    }

    #[inline(always)]
    fn apart_from(&self, hand: usize, twin: Option<f32x16<S>>) -> f32x16<S> {
        let [one, other] = self.own[hand];
        let one = self.by_card[usize::from(one % CODES)].load(self.simd);
        let apart = self.all - one - self.by_card[usize::from(other % CODES)].load(self.simd);
        if let Some(twin) = twin { apart + twin } else { apart }
    }
}
