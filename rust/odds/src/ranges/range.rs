//! A range, as a list of hands and their weights.

use wildpoker_eval::CardSet;
use wildpoker_eval::combinations::hands_of;
use wildpoker_game::symmetry::SuitOrder;

/// Hands of one size, in the order of their bits. Every weight is above 0.
#[derive(Clone, Default)]
pub struct Range {
    pub size: usize,
    pub hands: Vec<CardSet>,
    pub weights: Vec<f64>,
    /// Whether these are only a fair sample of its hands, which are too many to list.
    pub is_a_sample: bool,
}

impl Range {
    pub(crate) fn any(deck: CardSet, size: usize) -> Self {
        let hands: Vec<_> = hands_of(deck, size).collect();
        Self { size, weights: vec![1.0; hands.len()], hands, is_a_sample: false }
    }

    /// The cards of each hand in turn.
    pub fn codes(&self) -> Vec<u8> {
        self.hands.iter().flat_map(|hand| hand.codes_from_the_highest()).collect()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (CardSet, f64)> {
        self.hands.iter().copied().zip(self.weights.iter().copied())
    }

    /// The hands that can be dealt from `deck`, scaled so that the heaviest weighs 1 and products
    /// of weights do not underflow.
    pub(crate) fn within(&self, deck: CardSet) -> Self {
        let (hands, weights) = self.iter().filter(|&(hand, _)| (hand - deck).is_empty()).unzip();
        let mut left = Self { hands, weights, ..*self };
        let heaviest = left.weights.iter().copied().fold(0.0, f64::max);
        left.weights.iter_mut().for_each(|weight| *weight /= heaviest);
        left
    }

    pub(crate) fn weight(&self, hand: CardSet) -> f64 {
        let index = self.hands.binary_search_by_key(&hand.0, |it| it.0);
        index.map_or(0.0, |index| self.weights[index])
    }

    pub(crate) fn is_preserved_by(&self, order: SuitOrder) -> bool {
        self.iter().all(|(hand, weight)| self.weight(order.apply(hand)) == weight)
    }
}
