//! The hands on which a player loses most.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use wildpoker_eval::CardSet;

const MOST_MISTAKES: usize = 100;

/// A hand and the cards kept. It stands for all the deals of its class that lose the same amount.
#[derive(Clone, Copy)]
pub struct Mistake {
    /// The mean pay of the best hold, less that of this one.
    pub loss: f64,
    /// The canonical hand of its class.
    pub class: CardSet,
    pub hand: CardSet,
    pub kept: CardSet,
    pub deals: u32,
}

/// The list does not depend on the order in which mistakes come, and so not on the threads.
#[derive(Default)]
pub(super) struct WorstMistakes(BTreeMap<(Reverse<u64>, u64), Mistake>);

impl WorstMistakes {
    pub fn extend(&mut self, mistakes: Vec<Mistake>) {
        for mistake in mistakes {
            // Non-negative floats sort in the same order as their bits.
            let place = (Reverse(mistake.loss.to_bits()), mistake.class.0);
            let known = self.0.entry(place).or_insert(Mistake { deals: 0, ..mistake });
            let example = if mistake.hand.0 < known.hand.0 { mistake } else { *known };
            *known = Mistake { deals: known.deals + mistake.deals, ..example };
            if self.0.len() > MOST_MISTAKES {
                self.0.pop_last();
            }
        }
    }

    /// A mistake that loses less than this cannot be among the worst.
    pub fn least_loss(&self) -> f64 {
        self.0.values().nth(MOST_MISTAKES - 1).map_or(0.0, |last| last.loss)
    }

    /// From the worst.
    pub fn to_vec(&self) -> Vec<Mistake> {
        self.0.values().copied().collect()
    }
}
