//! Which down cards to keep, at a draw, a pass or a discard.

use super::contest_group::ContestGroup;
use super::flushes::{capped, lengths, with_flush};
use super::moves::{DOWN, UP};
use super::multisets::number_term;
use super::solve::{Lookahead, MOST_VALUED};
use super::sorted_hand::SortedHand;
use super::tables::{StepTables, ValuePair};
use crate::choices::turn::{Turn, cards_in};
use wildpoker_eval::CardSet;
use wildpoker_eval::combinations::combinations;

/// The least chance of a flush for which a hold is tried: at the last choice, and at an earlier
/// one, where it gives up what later choices could have kept.
const WORTH_TRYING: [f32; 2] = [0.02, 0.3];

// These were fitted to sampled equities of Drawmaha. They give extra weight to a strong pair of
// cards, and to a flush with a high top card.
const OF_A_PAIR_HELD: [f32; 2] = [0.9, 1.4];
const OF_A_PAIR_DRAWN: f32 = 1.4;
const OF_THE_PAIRS: f32 = 0.52;
const OF_ANY_FLUSH: f32 = 0.17;
const OF_A_FLUSH_TO_THE_ACE: f32 = 0.95;
const OF_A_FLUSH_DRAWN: f32 = 1.7;
/// The fraction of its value that a hand weaker than a flush keeps, once the board allows a flush.
const UNDER_A_FLUSH: f32 = 0.43;

impl Lookahead {
    /// The cards to throw, or `None` if the seat has other cards than the flow deals.
    pub(crate) fn throw(&self, turn: &Turn, down: CardSet, row: &[u8]) -> Option<CardSet> {
        let (hand, up) = (SortedHand::new(&self.alphabet, down)?, cards_in(&turn.up, row));
        if !self.values_every_hold() {
            return Some(hand.cards(self.holds(&self.groups[0], turn, &hand, up, row)?.best()));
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
        hand: &SortedHand,
        up: CardSet,
        row: &[u8],
    ) -> Option<CardSet> {
        let mut values = [0.0; HOLDS];
        for group in &self.groups {
            let holds = self.holds(group, turn, hand, up, row)?;
            if group.is_by_pairs { holds.add_by_pairs(&mut values) } else { holds.add(&mut values) }
        }
        let value = |thrown: u8| values[usize::from(hand.whole() ^ thrown) % HOLDS];
        let masks = self.groups[0].tables(turn)?.masks.iter();
        Some(hand.cards(best(masks.map(|&thrown| (value(thrown), thrown)))))
    }

    #[inline(always)]
    fn holds<'a>(
        &self,
        group: &'a ContestGroup,
        turn: &Turn,
        hand: &'a SortedHand,
        up: CardSet,
        row: &[u8],
    ) -> Option<Holds<'a>> {
        let tables = group.tables(turn)?;
        let ((board, on_board), ups) = (tables.board(&self.alphabet, turn, row)?, tables.sizes[UP]);
        let rest = self.alphabet.number_of(up, ups)? + tables.multisets[ups] * board;
        let fits = tables.masks.last().is_some_and(|&last| (last.ilog2() + 1) as usize == hand.len);
        let (face_up, wild) = (up | on_board, self.alphabet.wild);
        let lengths = |cards: CardSet| if cards.is_empty() { [0; 4] } else { lengths(cards, wild) };
        let (up, on_board) = (lengths(up), lengths(on_board));
        fits.then_some(Holds { group, tables, hand, rest, up, on_board, face_up, wild })
    }
}

/// Values the ways to keep some of a hand, for one group of contests.
struct Holds<'a> {
    group: &'a ContestGroup,
    tables: &'a StepTables,
    hand: &'a SortedHand,
    /// The index of the state of the up cards and the board, and the lengths of their suits.
    rest: usize,
    up: [u16; 4],
    on_board: [u16; 4],
    /// The up cards and the board, and the cards that count as any suit.
    face_up: CardSet,
    wild: CardSet,
}

impl Holds<'_> {
    /// The longest suit, and how many of the down cards are of that suit or wild.
    #[inline(always)]
    fn long_suit(&self) -> (usize, usize) {
        let key = |suit: usize| {
            let down = count(self.hand.suited(suit));
            (down + usize::from(self.up[suit] + self.on_board[suit])) << 8 | down << 2 | suit
        };
        let longest = (0..4).map(key).fold(0, usize::max);
        (longest % 4, longest % 256 / 4)
    }

    /// The chance of a flush in a suit after keeping `kept` cards, of which `suited` are of it.
    #[inline(always)]
    fn chance(&self, kept: usize, suit: usize, suited: usize) -> f32 {
        let chances = &self.tables.flushes[self.tables.sizes[DOWN] - kept];
        chances[capped(self.on_board[suit])][capped(suited + usize::from(self.up[suit]))]
    }

    /// The value of keeping `kept` cards whose multiset has the index `number`.
    #[inline(always)]
    fn value(&self, kept: usize, number: usize) -> ValuePair {
        let values = &self.tables.values[self.tables.sizes[DOWN] - kept];
        values[number + self.tables.multisets[kept] * self.rest]
    }

    /// The mask to throw: the best by ranks, unless one that keeps a long suit is better.
    #[inline(always)]
    fn best(&self) -> u8 {
        let (tables, hand) = (self.tables, self.hand);
        let state = hand.number + tables.multisets[hand.len] * self.rest;
        let by_ranks = tables.masks[usize::from(tables.best[state])];
        let ((suit, length), fewest) = (self.long_suit(), hand.len + 1 - tables.values.len());
        let most = hand.len - count(tables.masks[0]);
        let kept = length.clamp(fewest, most);
        if self.chance(kept, suit, length.min(kept)) < WORTH_TRYING[usize::from(tables.throws_more)]
        {
            return by_ranks;
        }
        let suited = hand.suited(suit);
        let masks =
            [by_ranks].into_iter().chain(tables.for_a_flush[usize::from(suited)].iter().copied());
        best(masks.map(|thrown| {
            let kept = hand.whole() ^ thrown;
            let chance = self.chance(count(kept), suit, count(kept & suited));
            let value = self.value(count(kept), hand.number_of(kept));
            let of_a_straight_flush =
                tables.straight_flushes.get(count(thrown)).map_or(0.0, |it| {
                    let cards = (hand.cards(kept & suited) | self.face_up) - self.wild;
                    let face_up = usize::from(self.up[suit] + self.on_board[suit]);
                    it.gain(value, cards.suit(suit), count(kept & suited) + face_up)
                });
            (with_flush(value, chance) + of_a_straight_flush, thrown)
        }))
    }

    /// Adds this group's value to each hold. A hold has a bit for each card kept.
    #[inline(always)]
    fn add<const HOLDS: usize>(&self, values: &mut [f32; HOLDS]) {
        let (hand, tables, (suit, _)) = (self.hand, self.tables, self.long_suit());
        let (suited, mut numbers) = (hand.suited(suit), [0; HOLDS]);
        for place in 0..HOLDS.ilog2() as usize {
            for lower in 0..1 << place {
                let number_term = number_term(count(lower as u8), hand.symbol(place));
                numbers[1 << place | lower] = numbers[lower] + number_term as u32;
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
                    self.group.weight * with_flush(table[numbers[hold] as usize], chance);
            }
        }
    }

    /// The same for an Omaha hand, which is taken to win if any two of its cards do.
    #[inline(always)]
    fn add_by_pairs<const HOLDS: usize>(&self, values: &mut [f32; HOLDS]) {
        let (hand, size) = (self.hand, HOLDS.ilog2() as usize);
        let of_a_flush =
            |top: usize| OF_ANY_FLUSH + OF_A_FLUSH_TO_THE_ACE / 1728.0 * top.pow(3) as u16 as f32;
        let left = if self.on_board.iter().any(|&it| it >= 3) { UNDER_A_FLUSH } else { 1.0 };
        let value = |kept: usize, number: usize, chance: f32| {
            let [plain, flush] = self.value(kept, number);
            with_flush([if plain < flush { left * plain } else { plain }, flush], chance)
        };
        // For each hold, the chance that no two of its cards win; and that none does with a new card.
        let [mut lose, mut lose_with_new, mut lose_with_top] = [[1.0f32; HOLDS]; 3];
        for top in 0..size {
            let symbol = hand.symbol(top);
            for other in 0..top {
                let suit = hand.suit_of(top, other);
                let suited = 1 + usize::from(hand.suited(suit) >> other & 1);
                let chance = of_a_flush(symbol) * self.chance(2, suit, suited);
                // A short hand's extra places give arbitrary pairs, whose holds are never read.
                let number = hand.symbol(other).min(symbol) + number_term(1, symbol);
                let wins = value(2, number, chance);
                let loses = (1.0 - wins * (OF_A_PAIR_HELD[0] + OF_A_PAIR_HELD[1] * wins)).max(0.0);
                for lower in 0..1 << other {
                    lose_with_top[1 << other | lower] = lose_with_top[lower] * loses;
                }
            }
            let chance = OF_A_FLUSH_DRAWN
                * of_a_flush(symbol.max(6))
                * self.chance(1, hand.suit_of(top, top), 1);
            let loses = (1.0 - OF_A_PAIR_DRAWN * value(1, symbol, chance)).max(0.0);
            for lower in 0..1 << top {
                lose[1 << top | lower] = lose[lower] * lose_with_top[lower];
                lose_with_new[1 << top | lower] = lose_with_new[lower] * loses;
            }
        }
        let two_new_lose = 1.0 - OF_A_PAIR_DRAWN * value(0, 0, 0.0);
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
            *value += OF_THE_PAIRS * self.group.weight * (1.0 - loses);
        }
    }
}

/// The first of the masks with the greatest value.
#[inline(always)]
fn best(valued: impl Iterator<Item = (f32, u8)>) -> u8 {
    let mut best = 0;
    for (at, (value, mask)) in valued.enumerate() {
        // Non-negative floats sort in the same order as their bits.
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
