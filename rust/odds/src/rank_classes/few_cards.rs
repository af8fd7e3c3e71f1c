//! The classes of one or two cards, which are so few that they must take no time to prepare.

use super::batch::{BatchWriter, TakeBatch};
use wildpoker_eval::card::{CODES, CardSet};

pub const FEW_CARDS: usize = 2;

/// Cards that can stand for each other, unless two of a suit make it long.
struct Kinds {
    count: usize,
    /// For each kind: one of its cards, how many it has, and a bit for each suit that two cards
    /// make long and in which it has one.
    cards: [CardSet; CODES as usize],
    sizes: [u16; CODES as usize],
    suits: [u16; CODES as usize],
}

/// Gives `take` the classes of at most `FEW_CARDS` cards of a deck. The `distinct` cards, which
/// include all that are wild, are like no others. `for_a_flush` is as in `ClassEnumerator`.
pub fn walk_few_cards(
    deck: CardSet,
    size: usize,
    distinct: CardSet,
    for_a_flush: [usize; 4],
    take: TakeBatch,
) {
    let needing = |cards: usize| {
        let suits = (0..4).filter(|&suit| for_a_flush[suit] <= cards.min(size));
        suits.fold(CardSet::EMPTY, |all, suit| all | CardSet::of_suit(suit)) & deck
    };
    // With a wild card, one natural card does as much as two.
    let distinct = (distinct & deck) | needing(if distinct.meets(deck) { 2 } else { 1 });
    let by_twos = needing(2) - distinct;
    // A rank's kind needs a card that is long with no other to stand for it.
    let alike = (deck - distinct) & CardSet::of_ranks((deck - distinct - by_twos).ranks());
    let by_rank = (0..13).map(|rank| alike & CardSet::of_ranks(1 << rank));
    let (no_cards, zeros) = ([CardSet::EMPTY; CODES as usize], [0; CODES as usize]);
    let mut kinds = Kinds { count: 0, cards: no_cards, sizes: zeros, suits: zeros };
    for kind in by_rank.clone().filter(|kind| !kind.is_empty()).chain((deck - alike).singles()) {
        let (at, short) = (kinds.count, kind - by_twos);
        kinds.cards[at] = if short.is_empty() { kind } else { short.lowest(1) };
        kinds.sizes[at] = kind.len() as u16;
        kinds.suits[at] = (0..4).map(|suit| (kind & by_twos).suit(suit).min(1) << (4 * suit)).sum();
        kinds.count += 1;
    }
    let writer = &mut BatchWriter::new(1, take);
    match size {
        0 => writer.add(&[CardSet::EMPTY], 1, CardSet::suit),
        1 => writer
            .push(&kinds.cards[..kinds.count], CardSet::suit)
            .copy_from_slice(&kinds.sizes[..kinds.count]),
        _ => {
            kinds.add_pairs(writer);
            for kind in by_rank.filter(|kind| kind.len() > 1) {
                let ways = kind.len() * (kind.len() - 1) / 2;
                writer.push(&[kind.lowest(2)], CardSet::suit)[0] = ways as u16;
            }
            (0..4).for_each(|suit| add_suited_pairs(by_twos & CardSet::of_suit(suit), writer));
        }
    }
    writer.flush();
}

impl Kinds {
    /// Adds the pairs of two kinds, but for those that make a suit long.
    fn add_pairs(&self, writer: &mut BatchWriter) {
        for at in 1..self.count {
            let (card, size, suits) = (self.cards[at], self.sizes[at], self.suits[at]);
            let weights = writer.push(&self.cards[..at], |other, suit| (card | other).suit(suit));
            for ((weight, others), other_suits) in
                weights.iter_mut().zip(&self.sizes).zip(&self.suits)
            {
                // The product adds up the four bits in the top place.
                *weight = size * others - ((suits & other_suits).wrapping_mul(0x1111) >> 12);
            }
        }
    }
}

fn add_suited_pairs(cards: CardSet, writer: &mut BatchWriter) {
    let mut singles = [CardSet::EMPTY; 13];
    for (at, card) in cards.singles().enumerate() {
        singles[at] = card;
        writer.add(&singles[..at], 1, |other, suit| (card | other).suit(suit));
    }
}
