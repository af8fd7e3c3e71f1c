//! The down cards that one seat may hold.

use crate::simd::WIDTH;
use rustc_hash::FxHashMap;
use std::time::Instant;
use wildpoker_eval::card::{CODES, CardSet};
use wildpoker_eval::combinations::{combinations, hands_of};
use wildpoker_eval::error::with_commas;
use wildpoker_eval::{Kind, Result, Workers};
use wildpoker_game::symmetry::Symmetry;

/// It is above the five-card hands of a deck with two jokers.
const MAX_HANDS: u64 = 4_000_000;

/// Hands of one size, in the order of their bits.
pub struct Hands {
    pub cards: Vec<CardSet>,
    /// The heaviest weighs 1.
    pub weights: Vec<f32>,
    /// How many cards each has.
    pub size: usize,
    /// Whether they are all that can be dealt, and equally likely.
    is_any: bool,
    /// For each block of hands and each card, a bit for each hand that has the card.
    holders: Vec<[u16; CODES as usize]>,
}

impl Hands {
    /// Those with the `known` cards, a hand of the `range`, and any other `unseen` cards up to
    /// `size`. A hand that can be dealt in several ways has the weights of them all.
    pub(crate) fn new(
        known: CardSet,
        range: &[(CardSet, f64)],
        size: usize,
        unseen: CardSet,
        workers: &mut Workers,
    ) -> Result<Self> {
        let possible = || range.iter().filter(|(hand, _)| (*hand - unseen).is_empty());
        let Some(described) = possible().next().map(|(hand, _)| hand.len()) else {
            return Err(Kind::Deal.error("every hand of its range has a card that is elsewhere"));
        };
        let Some(open) = size.checked_sub(known.len() + described) else {
            return Err(Kind::Deal.error(format!("it has more than {size} down cards")));
        };
        let each = combinations(unseen.len() - described, open);
        let all = combinations(unseen.len(), described + open);
        let most = all.min(each.saturating_mul(possible().count() as u64));
        if most > MAX_HANDS {
            return Err(Kind::Value.error(format!(
                "it may hold up to {} hands, past the limit of {}: narrow its range",
                with_commas(most),
                with_commas(MAX_HANDS)
            )));
        }
        let mut hands: Vec<(CardSet, f64)> = possible().copied().collect();
        if let [(hand, weight)] = hands[..] {
            hands = hands_of(unseen - hand, open).map(|rest| (hand | rest, weight)).collect();
        } else if open > 0 {
            let (mut filled, mut polled) = (FxHashMap::default(), Instant::now());
            for (hand, weight) in hands {
                workers.poll(&mut polled)?;
                for rest in hands_of(unseen - hand, open) {
                    *filled.entry(hand | rest).or_default() += weight;
                }
            }
            hands = filled.into_iter().collect();
        }
        hands.sort_unstable_by_key(|(hand, _)| hand.0);
        let heaviest = hands.iter().map(|&(_, weight)| weight).fold(0.0, f64::max);
        let (cards, weights): (Vec<_>, Vec<_>) =
            hands.iter().map(|&(hand, weight)| (hand | known, (weight / heaviest) as f32)).unzip();
        let holders = cards.chunks(WIDTH).map(holders_of_each_card).collect();
        let is_any = cards.len() as u64 == all && weights.iter().all(|&weight| weight == 1.0);
        Ok(Self { cards, weights, size, is_any, holders })
    }

    pub(crate) fn len(&self) -> usize {
        self.cards.len()
    }

    pub(crate) fn blocks(&self) -> usize {
        self.holders.len()
    }

    pub(crate) fn index_of(&self, hand: CardSet) -> Option<usize> {
        self.cards.binary_search_by_key(&hand.0, |it| it.0).ok()
    }

    /// The hands that have none of some cards.
    pub(crate) fn apart_from(&self, cards: CardSet) -> impl Iterator<Item = (usize, CardSet)> {
        self.cards.iter().copied().enumerate().filter(move |(_, hand)| !hand.meets(cards))
    }

    /// The same for one block, as a bit for each hand.
    #[inline(always)]
    pub(crate) fn mask_apart_from(&self, block: usize, cards: CardSet) -> u16 {
        let holders = &self.holders[block];
        let hands = u16::MAX >> (WIDTH - WIDTH.min(self.len() - block * WIDTH));
        cards.codes_by_suit().fold(hands, |mask, code| mask & !holders[usize::from(code)])
    }

    /// For a swap of cards that leaves the known ones as they are.
    pub(crate) fn is_preserved_by(&self, swap: impl Fn(CardSet) -> CardSet) -> bool {
        let weight_of = |hand| self.index_of(swap(hand)).map(|index| self.weights[index]);
        let mut hands = self.cards.iter().zip(&self.weights);
        self.is_any || hands.all(|(&hand, &weight)| weight_of(hand) == Some(weight))
    }

    /// The index of a hand that a symmetry of the spot has made of one of these.
    pub(crate) fn index_of_swapped(&self, hand: CardSet) -> usize {
        self.index_of(hand).expect("the symmetry preserves the ranges")
    }

    /// For each hand, the index of the first of its class.
    pub(crate) fn first_in_class(&self, symmetry: &Symmetry) -> Vec<u32> {
        let first = |&hand| self.index_of_swapped(symmetry.canonical(hand, symmetry.alike)) as u32;
        self.cards.iter().map(first).collect()
    }
}

fn holders_of_each_card(hands: &[CardSet]) -> [u16; CODES as usize] {
    let mut holders = [0; CODES as usize];
    for (lane, hand) in hands.iter().enumerate() {
        hand.codes_by_suit().for_each(|code| holders[usize::from(code)] |= 1 << lane);
    }
    holders
}
