//! Which down cards to keep, at a draw, a pass or a discard.

use super::Lookahead;
use super::flushes::{capped, lengths, with_flush};
use super::induction::{DOWN, UP, places};
use super::multisets::{Alphabet, MAX_SIZE, number, term};
use super::share::{Share, Tables};
use crate::card::CardSet;
use crate::choice::{Turn, cards_in};
use crate::combinations::combinations;

/// The most down cards of which every hold is valued, as it must be for several shares or by pairs.
pub const MOST_VALUED: usize = 6;
/// A hold for a flush is tried from this chance of one: at the last choice, and at an earlier one,
/// which must give up what later choices could have kept.
const WORTH_TRYING: [f32; 2] = [0.02, 0.5];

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
        // With the number of holds a constant, the loops over them unroll.
        match hand.len {
            ..=4 => self.best_of_every_hold::<16>(turn, &hand, up, row),
            5 => self.best_of_every_hold::<32>(turn, &hand, up, row),
            _ => self.best_of_every_hold::<{ 1 << MOST_VALUED }>(turn, &hand, up, row),
        }
    }

    #[inline(never)]
    fn best_of_every_hold<const HOLDS: usize>(
        &self,
        turn: &Turn,
        hand: &Hand,
        up: CardSet,
        row: &[u8],
    ) -> Option<CardSet> {
        let mut values = [0.0; HOLDS];
        for share in &self.shares {
            let holds = self.holds(share, turn, hand, up, row)?;
            if share.is_by_pairs { holds.add_by_pairs(&mut values) } else { holds.add(&mut values) }
        }
        let value = |thrown: u8| values[usize::from(hand.whole() ^ thrown) % HOLDS];
        let masks = self.shares[0].tables(turn)?.masks.iter();
        Some(hand.cards(best(masks.map(|&thrown| (value(thrown), thrown)))))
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
    symbols: [u8; MAX_SIZE],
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
            hand.symbols[hand.len] = symbol as u8;
            hand.len += 1;
        }
        Some(hand)
    }

    #[inline(always)]
    fn whole(&self) -> u8 {
        ((1u16 << self.len) - 1) as u8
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
        number(places(mask).map(|place| self.symbols[place % MAX_SIZE].into()))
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
    up: [u16; 4],
    on_board: [u16; 4],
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

    /// Adds this share to the value of each hold, which has a bit for each card kept.
    #[inline(always)]
    fn add<const HOLDS: usize>(&self, values: &mut [f32; HOLDS]) {
        let (hand, tables, (suit, _)) = (self.hand, self.tables, self.long_suit());
        let (suited, mut numbers) = (hand.mask_of(CardSet::of_suit(suit) | self.wild), [0; HOLDS]);
        for place in 0..HOLDS.ilog2() as usize {
            for lower in 0..1 << place {
                let term = term(count(lower as u8), hand.symbols[place].into());
                numbers[1 << place | lower] = numbers[lower] + term as u32;
            }
        }
        let (up, on_board) = (usize::from(self.up[suit]), capped(self.on_board[suit]));
        let (mut masks, fewest) = (&tables.masks[..], count(tables.masks[0]));
        for thrown in fewest..tables.values.len() {
            let table = &tables.values[thrown][tables.multisets[hand.len - thrown] * self.rest..];
            let (chances, size) =
                (&tables.flushes[thrown], combinations(hand.len, thrown) as usize);
            for &mask in masks.split_off(..size).unwrap_or_default() {
                let kept = hand.whole() ^ mask;
                let chance = chances[on_board][capped(up + count(kept & suited))];
                let hold = usize::from(kept) % HOLDS;
                values[hold] +=
                    self.share.weight * with_flush(table[numbers[hold] as usize], chance);
            }
        }
    }

    /// The same for an Omaha hand, which is taken to win if any two of its cards do.
    #[inline(always)]
    fn add_by_pairs<const HOLDS: usize>(&self, values: &mut [f32; HOLDS]) {
        let (hand, size) = (self.hand, HOLDS.ilog2() as usize);
        let suit_of = |card: CardSet| card.0.trailing_zeros() as usize / 16 % 4;
        let of_a_flush =
            |top: u8| OF_ANY_FLUSH + OF_A_FLUSH_TO_THE_ACE / 144.0 * f32::from(top * top);
        // For each hold, the chance that no two of its cards win; and that none does with a new card.
        let [mut lose, mut lose_with_new, mut lose_with_top] = [[1.0f32; HOLDS]; 3];
        for top in 0..size {
            let (card, symbol) = (hand.cards[top], hand.symbols[top]);
            for other in 0..top {
                let suit = suit_of(if card.meets(self.wild) { hand.cards[other] } else { card });
                let suited = hand.cards[other].meets(CardSet::of_suit(suit) | self.wild);
                let chance = of_a_flush(symbol) * self.chance(2, suit, 1 + usize::from(suited));
                // Past the end of a short hand this is any pair, whose holds are never read.
                let number = usize::from(hand.symbols[other].min(symbol)) + term(1, symbol.into());
                let loses = 1.0 - OF_A_PAIR_HELD * self.value(2, number, chance);
                for lower in 0..1 << other {
                    lose_with_top[1 << other | lower] = lose_with_top[lower] * loses;
                }
            }
            let chance = of_a_flush(symbol.max(8)) * self.chance(1, suit_of(card), 1);
            let loses = 1.0 - OF_A_PAIR_DRAWN * self.value(1, symbol.into(), chance);
            for lower in 0..1 << top {
                lose[1 << top | lower] = lose[lower] * lose_with_top[lower];
                lose_with_new[1 << top | lower] = lose_with_new[lower] * loses;
            }
        }
        let two_new_lose = 1.0 - OF_A_PAIR_DRAWN * self.value(0, 0, 0.0);
        let kept: [i32; HOLDS] = const {
            let (mut kept, mut hold) = ([0; HOLDS], 0);
            while hold < HOLDS {
                (kept[hold], hold) = (hold.count_ones() as i32, hold + 1);
            }
            kept
        };
        for held in (0..hand.len as i32).rev().filter(|_| self.tables.is_refilled) {
            for hold in 0..HOLDS {
                lose[hold] *= if kept[hold] <= held { lose_with_new[hold] } else { 1.0 };
                lose_with_new[hold] *= two_new_lose;
            }
        }
        for (value, loses) in values.iter_mut().zip(lose) {
            *value += OF_THE_PAIRS * self.share.weight * (1.0 - loses);
        }
    }
}

/// The first of the masks with the greatest value.
#[inline(always)]
fn best(valued: impl Iterator<Item = (f32, u8)>) -> u8 {
    let mut best = 0;
    for (at, (value, mask)) in valued.enumerate() {
        // Numbers that are not negative are in the order of their bits.
        let value = (value.to_bits() as i32).max(0);
        best = best.max(i64::from(value) << 32 | i64::from(!(at as u16)) << 8 | i64::from(mask));
    }
    best as u8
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
