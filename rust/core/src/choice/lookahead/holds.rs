//! Which down cards to keep, at a draw, a pass or a discard.

use super::Lookahead;
use super::flushes::{capped, lengths, with_flush};
use super::induction::{DOWN, UP, places};
use super::multisets::{Alphabet, MAX_SIZE, number, term};
use super::share::{Share, Tables};
use crate::card::CardSet;
use crate::choice::{Turn, cards_in};

/// The most down cards of which every hold is valued, as it must be for several shares or by pairs.
pub const MOST_VALUED: usize = 6;
const HOLDS: usize = 1 << MOST_VALUED;
/// A hold for a flush is tried from this chance of one: at the last choice, and at an earlier one,
/// which must give up what later choices could have kept.
const WORTH_TRYING: [f32; 2] = [0.05, 0.5];

// These were fitted to sampled equities of Drawmaha. Pairs that share a card win together, so each
// counts for less than it would alone; and a flush wins the more, the higher its top card.
const OF_A_PAIR_HELD: f32 = 0.5;
const OF_A_PAIR_DRAWN: f32 = 0.75;
const OF_THE_PAIRS: f32 = 0.8;
const OF_ANY_FLUSH: f32 = 0.25;
const OF_A_FLUSH_TO_THE_ACE: f32 = 0.5;

impl Lookahead {
    /// The cards to throw.
    pub(super) fn throw(&self, turn: &Turn, down: CardSet, row: &[u8]) -> Option<CardSet> {
        let (hand, up) = (Hand::new(&self.alphabet, down)?, cards_in(&turn.up, row));
        if !self.values_every_hold() {
            return Some(hand.cards(self.holds(&self.shares[0], turn, &hand, up, row)?.best()));
        }
        let mut values = [0.0; HOLDS];
        for share in &self.shares {
            let holds = self.holds(share, turn, &hand, up, row)?;
            if share.is_by_pairs { holds.add_by_pairs(&mut values) } else { holds.add(&mut values) }
        }
        let masks = self.shares[0].tables(turn)?.masks.iter();
        Some(hand.cards(best(masks.map(|&thrown| (values[hand.kept(thrown)], thrown)))))
    }

    #[inline(always)]
    fn holds<'a>(
        &self,
        share: &'a Share,
        turn: &Turn,
        hand: &'a Hand,
        up: CardSet,
        row: &[u8],
    ) -> Option<Holds<'a>> {
        let tables = share.tables(turn)?;
        let ((board, on_board), ups) = (tables.board(&self.alphabet, turn, row)?, tables.sizes[UP]);
        let rest = self.alphabet.number_of(up, ups)? + tables.multisets[ups] * board;
        let fits = tables.masks.last().is_some_and(|&last| (last.ilog2() + 1) as usize == hand.len);
        let (wild, up, on_board) =
            (self.wild, lengths(up, self.wild), lengths(on_board, self.wild));
        fits.then_some(Holds { share, tables, hand, wild, rest, up, on_board })
    }
}

/// A seat's down cards, from the lowest symbol. A mask has a bit for each.
struct Hand {
    cards: [CardSet; MAX_SIZE],
    symbols: [usize; MAX_SIZE],
    len: usize,
    all: CardSet,
}

impl Hand {
    #[inline(always)]
    fn new(alphabet: &Alphabet, all: CardSet) -> Option<Self> {
        let mut hand =
            Self { cards: [CardSet::EMPTY; MAX_SIZE], symbols: [0; MAX_SIZE], len: 0, all };
        for (code, symbol) in alphabet.sorted(all) {
            *hand.cards.get_mut(hand.len)? = CardSet::of(code);
            hand.symbols[hand.len] = symbol;
            hand.len += 1;
        }
        Some(hand)
    }

    #[inline(always)]
    fn whole(&self) -> u8 {
        ((1u16 << self.len) - 1) as u8
    }

    /// The place, among the values of every hold, of the one that throws some cards.
    #[inline(always)]
    fn kept(&self, thrown: u8) -> usize {
        usize::from(self.whole() ^ thrown) % HOLDS
    }

    #[inline(always)]
    fn cards(&self, mask: u8) -> CardSet {
        places(mask).fold(CardSet::EMPTY, |cards, place| cards | self.cards[place % MAX_SIZE])
    }

    #[inline(always)]
    fn mask_of(&self, cards: CardSet) -> u8 {
        self.cards.iter().rev().fold(0, |mask, card| mask << 1 | u8::from(card.meets(cards)))
    }

    #[inline(always)]
    fn number_of(&self, mask: u8) -> usize {
        number(places(mask).map(|place| self.symbols[place % MAX_SIZE]))
    }
}

/// What a share makes of the ways to keep some of a hand.
struct Holds<'a> {
    share: &'a Share,
    tables: &'a Tables,
    hand: &'a Hand,
    wild: CardSet,
    /// The number of the state of the up cards and the board, and the lengths of their suits.
    rest: usize,
    up: [u8; 4],
    on_board: [u8; 4],
}

impl Holds<'_> {
    /// The suit that it has the most of, and how many of its down cards are of it or wild.
    #[inline(always)]
    fn long_suit(&self) -> (usize, usize) {
        let down = lengths(self.hand.all, self.wild);
        let total = |suit: usize| usize::from(down[suit] + self.up[suit] + self.on_board[suit]);
        let key = |suit: usize| total(suit) << 8 | usize::from(down[suit]) << 2 | suit;
        let longest = (0..4).map(key).fold(0, usize::max);
        (longest % 4, longest % 256 / 4)
    }

    /// Of a flush in a suit, if it keeps so many cards of which some are `suited`.
    #[inline(always)]
    fn chance(&self, kept: usize, suit: usize, suited: usize) -> f32 {
        let chances = &self.tables.flushes[self.tables.sizes[DOWN] - kept];
        chances[capped(self.on_board[suit])][capped(suited + usize::from(self.up[suit]))]
    }

    /// Of `kept` cards whose multiset has a `number`, given their chance of a flush.
    #[inline(always)]
    fn value(&self, kept: usize, number: usize, chance: f32) -> f32 {
        let values = &self.tables.values[self.tables.sizes[DOWN] - kept];
        with_flush(values[number + self.tables.multisets[kept] * self.rest], chance)
    }

    /// The mask to throw: the best by ranks, unless one that keeps a long suit is better.
    #[inline(always)]
    fn best(&self) -> u8 {
        let (tables, hand) = (self.tables, self.hand);
        let state = hand.number_of(hand.whole()) + tables.multisets[hand.len] * self.rest;
        let by_ranks = tables.masks[usize::from(tables.best[state])];
        let ((suit, length), fewest) = (self.long_suit(), hand.len + 1 - tables.values.len());
        let most = hand.len - count(tables.masks[0]);
        let kept = length.clamp(fewest, most);
        if self.chance(kept, suit, length.min(kept)) < WORTH_TRYING[usize::from(tables.throws_more)]
        {
            return by_ranks;
        }
        let suited = hand.mask_of(CardSet::of_suit(suit) | self.wild);
        // With few choices each is tried; and any card breaks a flush that would spoil a low.
        let tries_all = tables.masks.len() <= hand.len || self.share.shuns_flushes;
        let keeps_the_suit =
            |&thrown: &u8| tries_all || thrown & suited == 0 || thrown | suited == hand.whole();
        let masks =
            [by_ranks].into_iter().chain(tables.masks.iter().copied().filter(keeps_the_suit));
        best(masks.map(|thrown| {
            let kept = hand.whole() ^ thrown;
            let chance = self.chance(count(kept), suit, count(kept & suited));
            (self.value(count(kept), hand.number_of(kept), chance), thrown)
        }))
    }

    /// Adds this share to the value of each hold.
    #[inline(always)]
    fn add(&self, values: &mut [f32; HOLDS]) {
        let (hand, (suit, _), mut numbers) = (self.hand, self.long_suit(), [0u32; HOLDS]);
        let suited = hand.mask_of(CardSet::of_suit(suit) | self.wild);
        for (place, &symbol) in hand.symbols[..hand.len].iter().enumerate().take(MOST_VALUED) {
            for lower in 0..1 << place {
                numbers[1 << place | lower] =
                    numbers[lower] + term(count(lower as u8), symbol) as u32;
            }
        }
        for &thrown in &self.tables.masks {
            let (kept, size) = (hand.kept(thrown), hand.len - count(thrown));
            let chance = self.chance(size, suit, count(kept as u8 & suited));
            values[kept] += self.share.weight * self.value(size, numbers[kept] as usize, chance);
        }
    }

    /// The same for an Omaha hand, which is taken to win if any two of its cards do.
    #[inline(always)]
    fn add_by_pairs(&self, values: &mut [f32; HOLDS]) {
        let hand = self.hand;
        let suit_of = |card: CardSet| card.0.trailing_zeros() as usize / 16 % 4;
        let of_a_flush =
            |top: usize| OF_ANY_FLUSH + OF_A_FLUSH_TO_THE_ACE * (top * top) as f32 / 144.0;
        // For each hold, the chance that no two of its cards win; and that none does with a new card.
        let (mut lose, mut lose_with_new, mut lose_with_top) =
            ([1.0; HOLDS], [1.0; HOLDS], [1.0; HOLDS / 2]);
        for top in 0..hand.len.min(MOST_VALUED) {
            let (card, symbol) = (hand.cards[top], hand.symbols[top]);
            for other in 0..top {
                let suit = suit_of(if card.meets(self.wild) { hand.cards[other] } else { card });
                let suited =
                    1 + usize::from(hand.cards[other].meets(CardSet::of_suit(suit) | self.wild));
                let chance = of_a_flush(symbol) * self.chance(2, suit, suited);
                let wins =
                    OF_A_PAIR_HELD * self.value(2, hand.symbols[other] + term(1, symbol), chance);
                for lower in 0..1 << other {
                    lose_with_top[1 << other | lower] = lose_with_top[lower] * (1.0 - wins);
                }
            }
            let chance = of_a_flush(symbol.max(8)) * self.chance(1, suit_of(card), 1);
            let wins = OF_A_PAIR_DRAWN * self.value(1, symbol, chance);
            for lower in 0..1 << top {
                lose[1 << top | lower] = lose[lower] * lose_with_top[lower];
                lose_with_new[1 << top | lower] = lose_with_new[lower] * (1.0 - wins);
            }
        }
        let two_new_lose = 1.0 - OF_A_PAIR_DRAWN * self.value(0, 0, 0.0);
        for &thrown in &self.tables.masks {
            let kept = hand.kept(thrown);
            let (mut loses, mut with_the_next): (f32, f32) = (lose[kept], lose_with_new[kept]);
            for _ in 0..if self.tables.is_refilled { count(thrown) } else { 0 } {
                (loses, with_the_next) = (loses * with_the_next, with_the_next * two_new_lose);
            }
            values[kept] += OF_THE_PAIRS * self.share.weight * (1.0 - loses);
        }
    }
}

/// The first of the masks with the greatest value.
#[inline(always)]
fn best(valued: impl Iterator<Item = (f32, u8)>) -> u8 {
    // Numbers that are not negative are in the order of their bits.
    let key = |(at, (value, mask)): (usize, (f32, u8))| {
        u64::from(value.max(0.0).to_bits()) << 32 | u64::from(!(at as u16)) << 8 | u64::from(mask)
    };
    valued.enumerate().map(key).fold(0, u64::max) as u8
}

/// As `count_ones`, which is slow where the code is not compiled for a CPU that has it.
#[inline(always)]
fn count(mask: u8) -> usize {
    static COUNTS: [u8; 256] = {
        let (mut counts, mut mask) = ([0; 256], 0);
        while mask < 256 {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS[usize::from(mask)].into()
}
