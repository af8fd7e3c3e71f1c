//! The sources of cards for a deal made in the order of play: random, or every possibility.

use crate::query::RangeSeats;
use wildpoker_eval::card::{CODES, CardSet};
use wildpoker_eval::combinations::{combinations, next_combination, nth_combination};
use wildpoker_eval::random::Stream;

/// The cards of the deck that have not been dealt, in no order.
#[derive(Clone, Copy)]
pub struct Stub {
    cards: [u8; CODES as usize],
    pub len: usize,
}

impl Stub {
    pub fn new(cards: CardSet) -> Self {
        let mut stub = Self { cards: [0; CODES as usize], len: 0 };
        stub.add(cards);
        stub
    }

    pub fn add(&mut self, cards: CardSet) {
        for code in cards.codes_by_suit() {
            self.cards[self.len % CODES as usize] = code;
            self.len += 1;
        }
    }

    pub fn remove(&mut self, cards: CardSet) {
        for code in cards.codes_by_suit() {
            if let Some(place) = self.cards[..self.len].iter().position(|&it| it == code) {
                self.take(place);
            }
        }
    }

    #[inline(always)]
    pub fn take(&mut self, place: usize) -> u8 {
        self.len -= 1;
        let last = self.cards[self.len % CODES as usize];
        std::mem::replace(&mut self.cards[place % CODES as usize], last)
    }
}

pub trait CardSource {
    /// Whether cards come in a random order, so that those for several seats can be dealt at once.
    const SHUFFLES: bool = false;

    /// Gives each range a hand and returns the deal's weight, or `None` if two hands share a card.
    fn pick(&mut self, range_seats: &RangeSeats, hands: &mut [CardSet]) -> Option<f64>;
    /// Takes `count` cards, in any order, from a stub that has enough.
    fn deal(&mut self, stub: &mut Stub, count: usize, give: impl FnMut(u8));

    /// Random numbers for what cannot be enumerated, if this source only samples.
    fn stream(&mut self) -> Option<&mut Stream> {
        None
    }
}

impl CardSource for Stream {
    const SHUFFLES: bool = true;

    #[inline(always)]
    fn pick(&mut self, range_seats: &RangeSeats, hands: &mut [CardSet]) -> Option<f64> {
        Some(range_seats.sampler.pick(self, hands))
    }

    #[inline(always)]
    fn deal(&mut self, stub: &mut Stub, count: usize, mut give: impl FnMut(u8)) {
        self.places(stub.len, count, |place| give(stub.take(place)));
    }

    fn stream(&mut self) -> Option<&mut Stream> {
        Some(self)
    }
}

/// A random deal, and the product of the number of options at each of its branches. The mean of
/// that product estimates the number of deals for given hands of the ranges.
pub struct SizeProbe {
    pub stream: Stream,
    pub ways: f64,
}

impl CardSource for SizeProbe {
    fn pick(&mut self, range_seats: &RangeSeats, hands: &mut [CardSet]) -> Option<f64> {
        self.stream.pick(range_seats, hands)
    }

    fn deal(&mut self, stub: &mut Stub, count: usize, give: impl FnMut(u8)) {
        self.ways *= combinations(stub.len, count) as f64;
        self.stream.deal(stub, count, give);
    }
}

#[derive(Clone, Copy)]
struct Branch {
    index: u64,
    options: u64,
    /// If the branch deals cards, a bit for the index of each in the stub.
    places: u64,
}

/// Enumerates every deal, depth first. Each deal is made from the beginning, repeating the branches
/// of the one before until the last that has an option left.
pub struct EveryDeal {
    branches: Vec<Branch>,
    made: usize,
    /// How far through its options the next new branch starts, as a numerator and a denominator.
    start: (u64, u64),
    /// The product of the ways to deal each group of this deal's cards.
    pub ways: f64,
}

impl EveryDeal {
    /// Starts `slice / slices` of the way through, as if all subtrees were equally large.
    pub fn starting_at(slice: u64, slices: u64) -> Self {
        Self { branches: Vec::new(), made: 0, start: (slice, slices), ways: 1.0 }
    }

    pub fn is_at(&self, other: &Self) -> bool {
        let index = |branch: &Branch| branch.index;
        self.branches.iter().map(index).eq(other.branches.iter().map(index))
    }

    /// Goes on to the next deal, if there is one.
    pub fn advance(&mut self) -> bool {
        (self.made, self.start.0, self.ways) = (0, 0, 1.0);
        while let Some(Branch { index, options, places }) = self.branches.pop() {
            if index + 1 < options {
                let places = next_combination(places);
                self.branches.push(Branch { index: index + 1, options, places });
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn branch(&mut self, options: u64, places: impl FnOnce(u64) -> u64) -> Branch {
        if self.made == self.branches.len() {
            let mut index = 0;
            if let (slice @ 1.., slices) = self.start {
                let (scaled, slices) =
                    (u128::from(slice) * u128::from(options), u128::from(slices));
                (index, self.start.0) = ((scaled / slices) as u64, (scaled % slices) as u64);
            }
            self.branches.push(Branch { index, options, places: places(index) });
        }
        self.made += 1;
        self.branches[self.made - 1]
    }
}

impl CardSource for EveryDeal {
    #[inline(always)]
    fn pick(&mut self, range_seats: &RangeSeats, hands: &mut [CardSet]) -> Option<f64> {
        let (mut taken, mut weight) = (CardSet::EMPTY, 1.0);
        for (hand, range) in hands.iter_mut().zip(&range_seats.ranges) {
            let index = self.branch(range.hands.len() as u64, |_| 1).index as usize;
            *hand = range.hands[index];
            if hand.meets(taken) {
                return None;
            }
            taken |= *hand;
            weight *= range.weights[index];
        }
        Some(weight)
    }

    #[inline(always)]
    fn deal(&mut self, stub: &mut Stub, count: usize, mut give: impl FnMut(u8)) {
        if count == 0 {
            return;
        }
        let options = combinations(stub.len, count);
        let first = |index| match index {
            0 => (1 << count) - 1,
            _ => nth_combination(index, stub.len, count),
        };
        let mut places = self.branch(options, first).places;
        self.ways *= options as f64;
        // Highest index first, since taking a card moves the last one.
        while let Some(place) = places.checked_ilog2() {
            give(stub.take(place as usize));
            places ^= 1 << place;
        }
    }
}
