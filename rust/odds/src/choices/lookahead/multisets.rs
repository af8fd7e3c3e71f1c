//! Cards without their suits: each is a symbol, and some cards are a multiset of symbols.

use wildpoker_eval::card::{CODES, CardSet, FIRST_JOKER};
use wildpoker_eval::combinations::combinations;

/// The thirteen ranks, and one more for the cards that are wild whatever their rank.
pub const SYMBOLS: usize = 14;
/// The most cards of a multiset.
pub const MAX_SIZE: usize = 8;

/// Four bits for the count of each symbol, so that the union of multisets is their sum.
pub type Multiset = u64;

/// The symbols from the lowest, with repeats.
pub fn symbols_of(mut counts: Multiset) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let symbol = std::num::NonZero::new(counts)?.trailing_zeros() as usize / 4;
        counts -= 1 << (4 * symbol);
        Some(symbol)
    })
}

/// What a symbol adds to the index of a multiset in which `earlier` symbols come before it.
#[inline(always)]
pub fn number_term(earlier: usize, symbol: usize) -> usize {
    static TERMS: [[u32; 16]; MAX_SIZE] = {
        // This is `earlier + symbol` choose `earlier + 1`.
        let (mut terms, mut index) = ([[0; 16]; MAX_SIZE], 0);
        while index < 16 * MAX_SIZE {
            let (earlier, symbol) = (index / 16, index % 16);
            terms[earlier][symbol] = match (earlier, symbol) {
                (_, 0) | (0, _) => symbol as u32,
                _ => terms[earlier - 1][symbol] + terms[earlier][symbol - 1],
            };
            index += 1;
        }
        terms
    };
    TERMS[earlier % MAX_SIZE][symbol % 16] as usize
}

/// A multiset's index among those of its size, from its symbols in rising order.
#[inline(always)]
pub fn number(symbols: impl Iterator<Item = usize>) -> usize {
    symbols.enumerate().map(|(earlier, symbol)| number_term(earlier, symbol)).sum()
}

/// A game's cards as symbols.
pub struct Alphabet {
    /// The codes of each symbol that the deck has.
    pub cards: Vec<Vec<u8>>,
    pub deck_size: usize,
    /// The cards that are always wild, and so count towards a flush in any suit.
    pub wild: CardSet,
    /// For each bit of a `CardSet`, a bit that is higher for a higher symbol.
    sorted_bit: [u64; CODES as usize],
    by_sorted_bit: [SortedCard; CODES as usize],
}

#[derive(Clone, Copy, Default)]
pub struct SortedCard {
    pub code: u8,
    pub symbol: u8,
    /// A byte for each suit, which is 1 if the card is of it or is wild.
    pub suits: u32,
}

impl Alphabet {
    pub fn new(deck: CardSet, wild: CardSet) -> Self {
        let symbol_of = |code: u8| {
            let rank = CardSet::of_ranks(CardSet::of(code).ranks());
            let stands_apart = code >= FIRST_JOKER || (wild.has(code) && !(rank - wild).is_empty());
            if stands_apart { SYMBOLS - 1 } else { usize::from(code / 4) }
        };
        let mut cards = vec![Vec::new(); SYMBOLS];
        deck.codes().for_each(|code| cards[symbol_of(code)].push(code));
        cards.pop_if(|cards| cards.is_empty());
        let (mut sorted_bit, mut by_sorted_bit) = ([0; _], [SortedCard::default(); _]);
        for (place, &code) in cards.iter().flatten().enumerate() {
            sorted_bit[CardSet::of(code).0.trailing_zeros() as usize] = 1 << place;
            let suits = if wild.has(code) { 0x0101_0101 } else { 1 << (code % 4 * 8) };
            by_sorted_bit[place] = SortedCard { code, symbol: symbol_of(code) as u8, suits };
        }
        Self { cards, deck_size: deck.len(), wild, sorted_bit, by_sorted_bit }
    }

    /// How many multisets there are of a size.
    pub fn multisets(&self, size: usize) -> usize {
        combinations(self.cards.len() + size - 1, size) as usize
    }

    /// Each card, from the lowest symbol.
    #[inline(always)]
    pub fn sorted(&self, cards: CardSet) -> impl Iterator<Item = SortedCard> {
        let bit = |card: CardSet| self.sorted_bit[card.0.trailing_zeros() as usize % 64];
        let sorted_bits = CardSet(cards.singles().map(bit).sum());
        sorted_bits.singles().map(|it| self.by_sorted_bit[it.0.trailing_zeros() as usize % 64])
    }

    #[inline(always)]
    pub fn symbol_of(&self, card: CardSet) -> usize {
        self.sorted(card).next().map_or(0, |it| it.symbol.into())
    }

    /// The index of the multiset of `cards`, or `None` unless there are exactly `size` of them.
    #[inline(always)]
    pub fn number_of(&self, cards: CardSet, size: usize) -> Option<usize> {
        let (mut number, mut count) = (0, 0);
        for card in self.sorted(cards) {
            (number, count) = (number + number_term(count, card.symbol.into()), count + 1);
        }
        (count == size).then_some(number)
    }
}

#[cfg(test)]
mod tests {
    use super::super::states::States;
    use super::*;

    #[test]
    fn multisets_are_numbered_in_the_order_listed() {
        let alphabet = Alphabet::new(CardSet::STANDARD, CardSet::of_codes(&[0, 1, 2, 3, 38, 39]));
        assert_eq!((alphabet.cards[0].len(), &alphabet.cards[13]), (4, &vec![38, 39]));
        for (size, listed) in States::new(&alphabet, 5).counts.iter().enumerate() {
            assert_eq!(listed.len(), alphabet.multisets(size));
            assert!(listed.iter().map(|&it| number(symbols_of(it))).eq(0..listed.len()));
        }
        let hand = CardSet::of_codes(&[38, 51, 4, 7]);
        assert_eq!(alphabet.number_of(hand, 4), Some(number([1, 1, 12, 13].into_iter())));
        assert_eq!(alphabet.number_of(hand, 5), None);
    }
}
