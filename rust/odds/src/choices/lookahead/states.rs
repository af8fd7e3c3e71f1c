//! The states of some piles of cards, and dealing one more card to each.

use super::moves::Sizes;
use super::multisets::{Alphabet, Multiset, Multisets, SYMBOLS, count_of};

/// The distribution of the next card.
#[derive(Clone, Copy)]
pub enum NextCard<'a> {
    Random,
    /// Each symbol's chance in the deck is multiplied by a weight.
    Weighted(&'a [f32; SYMBOLS]),
    /// The best of some number of random cards, by the values of the states that they lead to.
    BestOf(usize, &'a [f32]),
}

pub struct States<'a> {
    pub alphabet: &'a Alphabet,
    pub multisets: Multisets,
}

impl States<'_> {
    pub fn counts(&self, size: usize) -> &[Multiset] {
        &self.multisets.counts[size]
    }

    /// How many states some piles have.
    pub fn count(&self, sizes: &[usize]) -> usize {
        sizes.iter().map(|&size| self.counts(size).len()).product()
    }

    /// The value of each state, from those after a pile has got a card.
    pub fn values_before_a_card(
        &self,
        sizes: &Sizes,
        pile: usize,
        card: NextCard,
        after: &[f32],
    ) -> Vec<f32> {
        let mut before = Vec::with_capacity(self.count(sizes));
        self.for_each_deal(sizes, pile, card, |_, cards| {
            before.push(cards.iter().map(|&(next, chance)| chance * after[next]).sum());
        });
        before
    }

    /// The chance of each state after a pile has got a card, from those before.
    pub fn chances_after_a_card(
        &self,
        sizes: &Sizes,
        pile: usize,
        card: NextCard,
        before: &[f32],
    ) -> Vec<f32> {
        let mut grown = sizes.clone();
        grown[pile] += 1;
        let mut after = vec![0.0; self.count(&grown)];
        self.for_each_deal(sizes, pile, card, |state, cards| {
            cards.iter().for_each(|&(next, chance)| after[next] += chance * before[state]);
        });
        after
    }

    /// Calls `visit` with each state, and with the state and the chance of each card for a pile.
    #[inline(always)]
    fn for_each_deal(
        &self,
        sizes: &Sizes,
        pile: usize,
        card: NextCard,
        mut visit: impl FnMut(usize, &[(usize, f32)]),
    ) {
        let joined = |sizes: &[usize]| {
            sizes.iter().fold(vec![0], |inner: Vec<Multiset>, &size| {
                let outer = self.counts(size).iter();
                outer.flat_map(|outer| inner.iter().map(move |inner| outer + inner)).collect()
            })
        };
        let (inner, outer, size) =
            (joined(&sizes[..pile]), joined(&sizes[pile + 1..]), sizes[pile]);
        let supply: Vec<u32> = self.alphabet.cards.iter().map(|it| it.len() as u32).collect();
        let each = 1.0 / (self.alphabet.deck_size - sizes.iter().sum::<usize>()) as f32;
        let (mut cards, mut state) = (vec![(0, 0.0); supply.len()], 0);
        for (outer_number, outer) in outer.iter().enumerate() {
            let first = outer_number * self.counts(size + 1).len();
            for (counts, grown) in self.counts(size).iter().zip(&self.multisets.with_one_more[size])
            {
                for (inner_number, inner_counts) in inner.iter().enumerate() {
                    let held = outer + counts + inner_counts;
                    for (symbol, (card, supply)) in cards.iter_mut().zip(&supply).enumerate() {
                        let next = inner_number + inner.len() * (first + grown[symbol] as usize);
                        *card = (next, each * supply.saturating_sub(count_of(held, symbol)) as f32);
                    }
                    match card {
                        NextCard::Random => {}
                        NextCard::Weighted(weights) => reweight(&mut cards, weights),
                        NextCard::BestOf(among, values) => {
                            favour_the_best(&mut cards, values, among)
                        }
                    }
                    visit(state, &cards);
                    state += 1;
                }
            }
        }
    }
}

fn reweight(cards: &mut [(usize, f32)], weights: &[f32; SYMBOLS]) {
    cards.iter_mut().zip(weights).for_each(|((_, chance), weight)| *chance *= weight);
    let each = 1.0 / cards.iter().map(|(_, chance)| chance).sum::<f32>().max(f32::MIN_POSITIVE);
    cards.iter_mut().for_each(|(_, chance)| *chance *= each);
}

/// Turns the chance that a card comes into the chance that it is the best of several.
fn favour_the_best(cards: &mut [(usize, f32)], values: &[f32], among: usize) {
    cards.sort_by(|one, other| values[one.0].total_cmp(&values[other.0]));
    let (mut no_better, mut all_worse) = (0.0, 0.0);
    for (_, chance) in cards {
        no_better += *chance;
        let none_better: f32 = std::iter::repeat_n(no_better, among).product();
        (*chance, all_worse) = (none_better - all_worse, none_better);
    }
}
