//! The ways to take part of a five from some cards.

use crate::lanes::Lanes;
use crate::pool::Pool;
use std::ops::RangeInclusive;

/// Kept from block to block for its buffers.
#[derive(Clone)]
pub struct Subsets<L> {
    by_size: [Vec<Pool<L>>; 6],
    cards: usize,
    /// How many of those are a card, and not none.
    dealt: L,
}

/// How many of a `hand` may come from one group of cards: `exactly`, or any that `others` can fill.
pub fn sizes(hand: usize, exactly: Option<usize>, others: usize) -> RangeInclusive<usize> {
    exactly.map_or(hand.saturating_sub(others)..=hand, |size| size..=size)
}

impl<L: Lanes> Default for Subsets<L> {
    fn default() -> Self {
        Self::new()
    }
}

impl<L: Lanes> Subsets<L> {
    pub fn new() -> Self {
        Self { by_size: Default::default(), cards: 0, dealt: L::zero() }
    }

    /// Makes the subsets of these sizes. Each of `cards` is one card or none.
    pub fn fill(&mut self, cards: &[Pool<L>], sizes: RangeInclusive<usize>) {
        compiled!(L, {
            let (least, most) = (cards.len().min(*sizes.start()), *sizes.end());
            (self.cards, self.dealt) = (cards.len(), L::zero());
            self.by_size.iter_mut().for_each(Vec::clear);
            if least == 0 {
                self.by_size[0].push(Pool::empty());
            }
            for (index, card) in cards.iter().enumerate() {
                self.dealt = self.dealt.wrapping_add(card.count());
                let smallest_of_use = least.saturating_sub(cards.len() - 1 - index);
                for size in (smallest_of_use.max(2)..=most).rev() {
                    let (smaller, larger) = self.by_size.split_at_mut(size);
                    for subset in &smaller[size - 1] {
                        larger[0].push(subset.join(card));
                    }
                }
                if smallest_of_use <= 1 {
                    self.by_size[1].push(*card);
                }
            }
        })
    }

    pub fn cards(&self) -> usize {
        self.cards
    }

    /// How many cards its largest subset of a size has, in each lane.
    #[inline(always)]
    pub fn most(&self, size: usize) -> L {
        self.dealt.min(L::splat(size as u16))
    }

    /// Where cards are lacking, it is all that there are.
    pub fn of_size(&self, size: usize) -> &[Pool<L>] {
        &self.by_size[size.min(self.cards)]
    }
}
