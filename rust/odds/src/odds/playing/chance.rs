//! What decides the cards of a deal that is made one choice at a time: luck, or a count of all.

use crate::odds::ranged::Ranged;
use wildpoker_eval::card::{CODES, CardSet};
use wildpoker_eval::combinations::{combinations, next_combination, nth_combination};
use wildpoker_eval::random::Stream;

/// Cards to be dealt, in no order.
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
    fn take(&mut self, place: usize) -> u8 {
        self.len -= 1;
        let last = self.cards[self.len % CODES as usize];
        std::mem::replace(&mut self.cards[place % CODES as usize], last)
    }
}

pub trait Chance {
    /// Whether cards come in a random order, so that those for several seats can be dealt at once.
    const SHUFFLES: bool = false;

    /// Gives each range a hand, and says whether they make a deal.
    fn pick(&mut self, ranged: &Ranged, hands: &mut [CardSet]) -> bool;
    /// Takes so many cards, whose order does not matter, from a stub that has them.
    fn deal(&mut self, stub: &mut Stub, count: usize, give: impl FnMut(u8));

    /// Random numbers for what cannot be counted, if it only samples.
    fn stream(&mut self) -> Option<&mut Stream> {
        None
    }
}

impl Chance for Stream {
    const SHUFFLES: bool = true;

    #[inline(always)]
    fn pick(&mut self, ranged: &Ranged, hands: &mut [CardSet]) -> bool {
        ranged.sampler.pick(self, hands);
        true
    }

    #[inline(always)]
    fn deal(&mut self, stub: &mut Stub, count: usize, mut give: impl FnMut(u8)) {
        self.places(stub.len, count, |place| give(stub.take(place)));
    }

    fn stream(&mut self) -> Option<&mut Stream> {
        Some(self)
    }
}

/// A random deal, and the weight that its ranges give it.
pub struct Sample {
    pub stream: Stream,
    pub weight: f64,
}

impl Chance for Sample {
    const SHUFFLES: bool = true;

    fn pick(&mut self, ranged: &Ranged, hands: &mut [CardSet]) -> bool {
        self.weight = ranged.sampler.pick(&mut self.stream, hands);
        true
    }

    #[inline(always)]
    fn deal(&mut self, stub: &mut Stub, count: usize, give: impl FnMut(u8)) {
        self.stream.deal(stub, count, give);
    }
}

/// A random deal, and the product of the ways in which its cards could have come. The mean of that
/// is the number of deals, for given hands of the ranges.
pub struct Probe {
    pub stream: Stream,
    pub ways: f64,
}

impl Chance for Probe {
    fn pick(&mut self, ranged: &Ranged, hands: &mut [CardSet]) -> bool {
        self.stream.pick(ranged, hands)
    }

    fn deal(&mut self, stub: &mut Stub, count: usize, give: impl FnMut(u8)) {
        self.ways *= combinations(stub.len, count) as f64;
        self.stream.deal(stub, count, give);
    }
}

#[derive(Clone, Copy)]
struct Choice {
    index: u64,
    options: u64,
    /// If it is of cards, a bit for the place of each in the stub.
    places: u64,
}

/// Every deal in turn. Each is made from the start, with the choices of the last but for the end.
pub struct Every {
    choices: Vec<Choice>,
    made: usize,
    /// How far through the options the next new choice starts, as a numerator and a denominator.
    start: (u64, u64),
    /// The product of the weights of this deal's hands, and of the ways to deal its other cards.
    pub weight: f64,
    pub ways: f64,
}

impl Every {
    /// From the deal that lies `part` of `parts` of the way through, if all options are as wide.
    pub fn starting_at(part: u64, parts: u64) -> Self {
        Self { choices: Vec::new(), made: 0, start: (part, parts), weight: 1.0, ways: 1.0 }
    }

    pub fn is_at(&self, other: &Self) -> bool {
        let index = |choice: &Choice| choice.index;
        self.choices.iter().map(index).eq(other.choices.iter().map(index))
    }

    /// Goes on to the next deal, if there is one.
    pub fn advance(&mut self) -> bool {
        (self.made, self.start.0, self.weight, self.ways) = (0, 0, 1.0, 1.0);
        while let Some(Choice { index, options, places }) = self.choices.pop() {
            if index + 1 < options {
                let places = next_combination(places);
                self.choices.push(Choice { index: index + 1, options, places });
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn choose(&mut self, options: u64, places: impl FnOnce(u64) -> u64) -> Choice {
        if self.made == self.choices.len() {
            let mut index = 0;
            if let (part @ 1.., parts) = self.start {
                let (scaled, parts) = (u128::from(part) * u128::from(options), u128::from(parts));
                (index, self.start.0) = ((scaled / parts) as u64, (scaled % parts) as u64);
            }
            self.choices.push(Choice { index, options, places: places(index) });
        }
        self.made += 1;
        self.choices[self.made - 1]
    }
}

impl Chance for Every {
    #[inline(always)]
    fn pick(&mut self, ranged: &Ranged, hands: &mut [CardSet]) -> bool {
        let mut taken = CardSet::EMPTY;
        for (hand, range) in hands.iter_mut().zip(&ranged.ranges) {
            let index = self.choose(range.hands.len() as u64, |_| 1).index as usize;
            *hand = range.hands[index];
            if hand.meets(taken) {
                return false;
            }
            taken |= *hand;
            self.weight *= range.weights[index];
        }
        true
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
        let mut places = self.choose(options, first).places;
        self.ways *= options as f64;
        // From the last place, since taking a card moves the last one.
        while let Some(place) = places.checked_ilog2() {
            give(stub.take(place as usize));
            places ^= 1 << place;
        }
    }
}
