//! The rank classes of hands in which no suit is long: one for each multiset of ranks.

use rustc_hash::FxHashMap;
use std::rc::Rc;
use wildpoker_eval::CardSet;

/// One hand of a class, and how many hands the class has.
#[derive(Clone, Copy)]
pub struct RankClass {
    pub cards: CardSet,
    pub weight: u64,
}

/// The ways in which some ranks can be spread over the suits to reach certain lengths.
#[derive(Clone, Copy)]
struct Spread {
    lengths: [u8; 4],
    ways: u64,
    /// One of those ways: four suit bits for each rank, with the latest rank lowest.
    example: u64,
}

/// The spreads of a list of ranks, which depend only on each one's suits and number of cards.
struct Spreads {
    each: Vec<Spread>,
    ways: u64,
}

#[derive(Default)]
struct ShortSuits {
    deck: CardSet,
    long: [usize; 4],
    remembered: FxHashMap<u64, Rc<Spreads>>,
    ranks: Vec<u32>,
    classes: Vec<RankClass>,
}

/// The hands of `size` cards of `deck` in which no suit is `long`, by their ranks.
pub fn by_ranks(deck: CardSet, size: usize, long: [usize; 4]) -> Vec<RankClass> {
    let mut search = ShortSuits { deck, long, ..ShortSuits::default() };
    let each = vec![Spread { lengths: [0; 4], ways: 1, example: 0 }];
    search.extend(0, size, 0, &Spreads { each, ways: 1 });
    search.classes
}

/// The cards of one rank, in the suits given by the low four bits of `suits`.
fn in_suits(suits: u64, rank: u32) -> u64 {
    (suits & 1 | (suits & 2) << 15 | (suits & 4) << 30 | (suits & 8) << 45) << rank
}

impl ShortSuits {
    fn extend(&mut self, from: u32, left: usize, key: u64, spreads: &Spreads) {
        if left == 0 {
            let example = spreads.each[0].example;
            let ranks = self.ranks.iter().rev().enumerate();
            let cards = ranks.map(|(age, &rank)| in_suits(example >> (4 * age), rank)).sum();
            return self.classes.push(RankClass { cards: CardSet(cards), weight: spreads.ways });
        }
        for rank in from..13 {
            let suits =
                (0..4).map(|suit| u64::from(self.deck.suit(suit) >> rank & 1) << suit).sum::<u64>();
            for count in 1..=left.min(suits.count_ones() as usize) {
                let key = key << 6 | suits << 2 | (count as u64 - 1);
                let next = self.spreads(key, spreads, suits, count);
                if next.ways > 0 {
                    self.ranks.push(rank);
                    self.extend(rank + 1, left - count, key, &next);
                    self.ranks.pop();
                }
            }
        }
    }

    /// The spreads after one more rank, which has `count` cards among `suits`.
    fn spreads(&mut self, key: u64, before: &Spreads, suits: u64, count: usize) -> Rc<Spreads> {
        // Only a very irregular set of wild cards needs more entries than this.
        const MOST_REMEMBERED: usize = 20_000;
        if let Some(spreads) = self.remembered.get(&key) {
            return Rc::clone(spreads);
        }
        let mut each: Vec<Spread> = Vec::new();
        let is_a_choice = |taken: &u64| taken & !suits == 0 && taken.count_ones() as usize == count;
        for taken in (0..16).filter(is_a_choice) {
            for spread in &before.each {
                let lengths =
                    [0, 1, 2, 3].map(|suit| spread.lengths[suit] + (taken >> suit & 1) as u8);
                let example = spread.example << 4 | taken;
                match each.iter_mut().find(|other| other.lengths == lengths) {
                    Some(same) => same.ways += spread.ways,
                    None if (0..4).any(|suit| usize::from(lengths[suit]) >= self.long[suit]) => {}
                    None => each.push(Spread { lengths, ways: spread.ways, example }),
                }
            }
        }
        if self.remembered.len() == MOST_REMEMBERED {
            self.remembered.clear();
        }
        let spreads = Rc::new(Spreads { ways: each.iter().map(|spread| spread.ways).sum(), each });
        self.remembered.insert(key, Rc::clone(&spreads));
        spreads
    }
}

/// The subsets of each size of a suit's ranks, from the smallest mask.
pub fn subsets_by_size(ranks: u16) -> [Vec<u16>; 14] {
    let mut subsets: [Vec<u16>; 14] = Default::default();
    for subset in (0..=ranks).filter(|subset| subset & !ranks == 0) {
        subsets[subset.count_ones() as usize].push(subset);
    }
    subsets
}
