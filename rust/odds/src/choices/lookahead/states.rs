//! The states of some piles of cards, and dealing one more card to each.

use super::moves::Sizes;
use super::multisets::{Alphabet, Multiset, SYMBOLS, number, symbols_of};

/// The pile that gets the next card, and how that card differs from a random one.
#[derive(Clone, Copy, Default)]
pub struct NextCard<'a> {
    pub pile: usize,
    /// What each symbol's chance in the deck is multiplied by.
    pub weights: Option<&'a [f32; SYMBOLS]>,
    /// It is the best of some number of cards, by the values of the states that they lead to.
    pub best_of: Option<(usize, &'a [f32])>,
}

pub struct States<'a> {
    pub alphabet: &'a Alphabet,
    /// Every multiset up to some size, indexed by size and then by `number`.
    pub counts: Vec<Vec<Multiset>>,
    /// For each multiset but the largest, its index after adding each symbol.
    pub with_one_more: Vec<Vec<[u32; SYMBOLS]>>,
}

impl<'a> States<'a> {
    /// For piles of at most `most` cards.
    pub fn new(alphabet: &'a Alphabet, most: usize) -> Self {
        let (mut counts, mut with_one_more) = (vec![vec![0]], Vec::new());
        for size in 0..most {
            let smaller: &Vec<Multiset> = &counts[size];
            let grown = |counts: Multiset, symbol: usize| counts + (1 << (4 * symbol));
            let numbers = smaller.iter().map(|&counts| {
                std::array::from_fn(|symbol| number(symbols_of(grown(counts, symbol))) as u32)
            });
            with_one_more.push(numbers.collect());
            let larger = (0..alphabet.cards.len()).flat_map(|top| {
                let below = smaller.iter().take_while(move |&&it| it >> (4 * (top + 1)) == 0);
                below.map(move |&counts| grown(counts, top))
            });
            counts.push(larger.collect());
        }
        Self { alphabet, counts, with_one_more }
    }

    /// How many states some piles have.
    pub fn count(&self, sizes: &[usize]) -> usize {
        sizes.iter().map(|&size| self.counts[size].len()).product()
    }

    /// The value of each state, from those after a pile has got a card.
    pub fn values_before_a_card(&self, sizes: &Sizes, card: NextCard, after: &[f32]) -> Vec<f32> {
        let mut before = Vec::with_capacity(self.count(sizes));
        self.for_each_deal(sizes, card, |_, cards| {
            before.push(cards.iter().map(|&(next, chance)| chance * after[next]).sum());
        });
        before
    }

    /// The chance of each state after a pile has got a card, from those before.
    pub fn chances_after_a_card(&self, sizes: &Sizes, card: NextCard, before: &[f32]) -> Vec<f32> {
        let mut grown = sizes.clone();
        grown[card.pile] += 1;
        let mut after = vec![0.0; self.count(&grown)];
        self.for_each_deal(sizes, card, |state, cards| {
            cards.iter().for_each(|&(next, chance)| after[next] += chance * before[state]);
        });
        after
    }

    /// Calls `visit` with each state, and with the state and the chance of each card for a pile.
    #[inline(always)]
    fn for_each_deal(
        &self,
        sizes: &Sizes,
        card: NextCard,
        mut visit: impl FnMut(usize, &[(usize, f32)]),
    ) {
        let NextCard { pile, weights, best_of } = card;
        let joined = |sizes: &[usize]| {
            sizes.iter().fold(vec![0], |inner: Vec<Multiset>, &size| {
                let outer = self.counts[size].iter();
                outer.flat_map(|outer| inner.iter().map(move |inner| outer + inner)).collect()
            })
        };
        let (inner, outer, size) =
            (joined(&sizes[..pile]), joined(&sizes[pile + 1..]), sizes[pile]);
        let supply: Vec<u32> = self.alphabet.cards.iter().map(|it| it.len() as u32).collect();
        let each = 1.0 / (self.alphabet.deck_size - sizes.iter().sum::<usize>()) as f32;
        let (mut cards, mut state) = (vec![(0, 0.0); supply.len()], 0);
        for (outer_number, outer) in outer.iter().enumerate() {
            let first = outer_number * self.counts[size + 1].len();
            for (counts, grown) in self.counts[size].iter().zip(&self.with_one_more[size]) {
                for (inner_number, inner_counts) in inner.iter().enumerate() {
                    let held = outer + counts + inner_counts;
                    for (symbol, (card, supply)) in cards.iter_mut().zip(&supply).enumerate() {
                        let next = inner_number + inner.len() * (first + grown[symbol] as usize);
                        let left = supply.saturating_sub((held >> (4 * symbol)) as u32 & 15);
                        *card = (next, each * left as f32);
                    }
                    if let Some(weights) = weights {
                        reweight(&mut cards, weights);
                    } else if let Some((among, values)) = best_of {
                        favour_the_best(&mut cards, values, among);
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
