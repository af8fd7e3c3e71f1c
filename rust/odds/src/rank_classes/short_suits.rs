//! The rank classes of hands in which no suit is long: one for each multiset of ranks.
//!
//! Ranks that the deck has in the same suits are of one *kind*. How many hands a class has depends
//! only on the kind of each of its ranks and on how often it holds each, so that is worked out once
//! for all the classes of such a *shape*.

use std::ops::Range;
use wildpoker_eval::CardSet;
use wildpoker_eval::card::{ACE, ALL_RANKS};

/// The lowest bit of each suit's byte in `Assignment::room`, and the highest.
const ONE_EACH: u32 = 0x0101_0101;
const SIGNS: u32 = ONE_EACH << 7;

/// One hand of each class, shape by shape.
#[derive(Default)]
pub struct ShortHands {
    hands: Vec<CardSet>,
    /// Where each shape's hands are, and how many hands each of them stands for.
    shapes: Vec<(Range<usize>, u64)>,
}

impl ShortHands {
    /// The hands of `size` cards of `deck` in which no suit is `long`.
    pub fn new(deck: CardSet, size: usize, long: [u8; 4]) -> Self {
        let mut kinds: Vec<Kind> = (1..16).map(|suits| Kind::new(deck, suits)).collect();
        kinds.retain(|kind| kind.ranks != 0);
        // The most ranks make the innermost loop.
        kinds.sort_by_key(|kind| kind.ranks.count_ones());
        let room = u32::from_le_bytes(long) - ONE_EACH;
        let assignments = vec![Assignment { room, ways: 1, example: 0 }];
        let mut search =
            Search { kinds: &kinds, shape: Vec::new(), assignments, found: Self::default() };
        search.extend(0, size);
        search.found
    }

    /// Lists of hands, each with the size of its classes.
    pub fn by_weight(&self) -> impl Iterator<Item = (&[CardSet], u64)> {
        self.shapes.iter().map(|(hands, weight)| (&self.hands[hands.clone()], *weight))
    }
}

struct Kind {
    /// A bit for each suit.
    suits: u32,
    ranks: u16,
}

impl Kind {
    fn new(deck: CardSet, suits: u32) -> Self {
        let fitting = per_suit!(suit => if suits >> suit & 1 == 1 { deck.suit(suit) } else { !deck.suit(suit) });
        Self { suits, ranks: fitting.iter().fold(ALL_RANKS, |all, ranks| all & ranks) }
    }
}

/// One rank of a shape. They are in the order of their kinds, and then from the most cards.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    kind: usize,
    cards: usize,
}

/// The ways to give suits to the cards of a shape that leave the same room for those still to come.
#[derive(Clone, Copy)]
struct Assignment {
    /// A byte for each suit: how many more cards it can take and stay short.
    room: u32,
    ways: u32,
    /// One of those ways: four suit bits for each slot, with the last slot lowest.
    example: u64,
}

/// The sets of one suit, of two, of three and of four.
const SETS_OF_SUITS: [&[u32]; 4] = [&[1, 2, 4, 8], &[3, 5, 6, 9, 10, 12], &[7, 11, 13, 14], &[15]];

struct Search<'a> {
    kinds: &'a [Kind],
    shape: Vec<Slot>,
    /// Those of the shape come last, after those of each of its beginnings.
    assignments: Vec<Assignment>,
    found: ShortHands,
}

impl Search<'_> {
    /// Finishes the shape, whose assignments start at `first`, in every way with `left` more cards.
    fn extend(&mut self, first: usize, left: usize) {
        if left == 0 {
            let (Assignment { ways, example, .. }, start) =
                (self.assignments[first], self.found.hands.len());
            self.give_ranks(0, example, CardSet::EMPTY, ALL_RANKS);
            return self.found.shapes.push((start..self.found.hands.len(), ways.into()));
        }
        let (last, end) = (self.shape.last().copied(), self.assignments.len());
        for (kind, it) in self.kinds.iter().enumerate().skip(last.map_or(0, |last| last.kind)) {
            let used = self.shape.iter().filter(|slot| slot.kind == kind).count();
            let most = match last {
                _ if used == it.ranks.count_ones() as usize => 0,
                Some(last) if used > 0 => last.cards,
                _ => it.suits.count_ones() as usize,
            };
            for (cards, sets) in (1..=most.min(left)).zip(SETS_OF_SUITS) {
                for &suits in sets.iter().filter(|&suits| suits & !it.suits == 0) {
                    self.add_rank(first..end, suits, left - cards);
                }
                if self.assignments.len() > end {
                    self.shape.push(Slot { kind, cards });
                    self.extend(end, left - cards);
                    self.shape.pop();
                    self.assignments.truncate(end);
                }
            }
        }
    }

    /// Extends some assignments by one more rank in these suits, with `left` cards to come.
    #[inline(always)]
    fn add_rank(&mut self, before: Range<usize>, suits: u32, left: usize) {
        let (taken, end) = ((suits * 0x0020_4081) & ONE_EACH, before.end);
        for index in before {
            let Assignment { room, ways, example } = self.assignments[index];
            let room = ((room | SIGNS) - taken) ^ SIGNS;
            if room & SIGNS != 0 {
                continue;
            }
            // Room that cannot be used makes no difference, so most assignments fall together.
            let room = u32::from_le_bytes(room.to_le_bytes().map(|room| room.min(left as u8)));
            match self.assignments[end..].iter_mut().find(|other| other.room == room) {
                Some(same) => same.ways += ways,
                None => self.assignments.push(Assignment {
                    room,
                    ways,
                    example: example << 4 | u64::from(suits),
                }),
            }
        }
    }

    /// Adds a hand for each way to give ranks to the slots from `slot`, whose own is among `allowed`.
    fn give_ranks(&mut self, slot: usize, example: u64, hand: CardSet, allowed: u16) {
        let Self { kinds, shape, found, .. } = self;
        // Times a rank's bit, these are its cards in the suits of a slot.
        let aces = |slot: usize| {
            let suits = example >> (4 * (shape.len() - 1 - slot)) & 15;
            (suits * 0x2000_4000_8001) & CardSet::of_ranks(ACE).0
        };
        let unused = !hand.ranks();
        let ranks = |slot: usize, allowed| {
            CardSet(u64::from(kinds[shape[slot].kind].ranks & unused & allowed)).singles()
        };
        // Equal slots take their ranks in one order only.
        let are_equal = shape.get(slot) == shape.get(slot + 1);
        let after = |rank: CardSet| if are_equal { rank.0 as u16 - 1 } else { !rank.0 as u16 };
        match shape.len() - slot {
            0 => found.hands.push(hand),
            // Most of the time would go on the calls for the last slot.
            2 => {
                let (own, last) = (aces(slot), aces(slot + 1));
                for rank in ranks(slot, allowed) {
                    let with = |other: CardSet| hand | CardSet((own * rank.0) | (last * other.0));
                    found.hands.extend(ranks(slot + 1, after(rank)).map(with));
                }
            }
            _ => {
                let own = aces(slot);
                for rank in ranks(slot, allowed) {
                    self.give_ranks(slot + 1, example, hand | CardSet(own * rank.0), after(rank));
                }
            }
        }
    }
}
