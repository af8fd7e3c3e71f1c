//! Enumerating the rank classes of all the hands of a size, in chunks.

use super::short_suits::{RankClass, by_ranks, subsets_by_size};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock};
use wildpoker_eval::CardSet;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::workers::locked;

pub const MAX_SIZE: usize = 9;
/// With more wild cards than this, trying each set of them is slower than trying every hand.
pub const MOST_DISTINCT_WILDS: usize = 14;
/// A length of suit that no hand reaches, whatever wild cards it has.
pub const NEVER: usize = 2 * MAX_SIZE;
/// About how many plain hands a chunk of work may stand for.
const CHUNK_HANDS: u64 = 1 << 23;
const BATCH: usize = 1024;

/// The classes of the cards in short suits, by the set of long suits and the number of cards.
type ShortHands = [[OnceLock<Vec<RankClass>>; MAX_SIZE + 1]; 16];

pub struct ClassEnumerator {
    size: usize,
    deck: CardSet,
    /// How many cards of each suit, wild ones included, can make a flush.
    for_a_flush: [usize; 4],
    subsets: [[Vec<u16>; 14]; 4],
    /// Keyed by `Naturals::long`.
    short_hands: Mutex<FxHashMap<[u8; 4], Arc<ShortHands>>>,
}

/// How the natural cards of a hand fall into classes, given its wild cards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Naturals {
    count: u8,
    /// The length at which each suit becomes long.
    long: [u8; 4],
    /// Each suit's twin: the nearest earlier suit that it can be swapped with. Only one order of
    /// twins is enumerated.
    twins: [Option<u8>; 4],
}

/// One slice of the hands that have the same wild cards.
#[derive(Clone, Copy)]
pub struct ClassChunk {
    wild: RankClass,
    naturals: Naturals,
    slice: usize,
    slices: usize,
}

impl ClassEnumerator {
    /// `deck` has the natural cards.
    pub fn new(deck: CardSet, size: usize, for_a_flush: [usize; 4]) -> Self {
        let subsets = deck.suits().map(subsets_by_size);
        Self { size, deck, for_a_flush, subsets, short_hands: Mutex::default() }
    }

    /// The wild cards that a hand can hold, where those of each of `kinds` are interchangeable.
    pub fn wild_holdings(&self, kinds: impl Iterator<Item = CardSet>) -> Vec<RankClass> {
        let mut classes = vec![RankClass { cards: CardSet::EMPTY, weight: 1 }];
        for kind in kinds {
            for RankClass { cards, weight } in std::mem::take(&mut classes) {
                for more in 0..=kind.len().min(self.size - cards.len()) {
                    let weight = weight * combinations(kind.len(), more);
                    classes.push(RankClass { cards: cards | kind.lowest(more), weight });
                }
            }
        }
        classes
    }

    /// Describes the natural cards of a hand with `wilds` wild cards, of which `in_flush` count
    /// towards each suit.
    pub fn naturals(
        &self,
        wilds: usize,
        in_flush: [usize; 4],
        are_twins: impl Fn(usize, usize) -> bool,
    ) -> Naturals {
        let count = self.size - wilds;
        let needed = |suit: usize| self.for_a_flush[suit].saturating_sub(in_flush[suit]);
        let twin = |suit| (0..suit).rfind(|&earlier| are_twins(earlier, suit));
        Naturals {
            count: count as u8,
            long: per_suit!(suit => needed(suit).clamp(1, count + 1) as u8),
            twins: per_suit!(suit => twin(suit).map(|twin| twin as u8)),
        }
    }

    /// The chunks of the hands that hold `wild`, where a hand costs as much as `cost` plain ones.
    pub fn cut(
        &self,
        wild: RankClass,
        naturals: Naturals,
        cost: usize,
    ) -> impl Iterator<Item = ClassChunk> + use<> {
        let hands = combinations(self.deck.len(), naturals.count.into());
        let slices = (hands * cost as u64 / CHUNK_HANDS).clamp(1, 2048) as usize;
        (0..slices).map(move |slice| ClassChunk { wild, naturals, slice, slices })
    }

    /// About how many classes `walk` gives for one holding of wild cards, without walking them.
    pub fn estimate_classes(&self, naturals: Naturals) -> u64 {
        let count = usize::from(naturals.count);
        let with_long_suits = |long_suits: usize| {
            let no_cards = WaysBySize(std::array::from_fn(|size| u64::from(size == 0)));
            let [mut long, mut short, mut rank_lists] = [no_cards; 3];
            for suit in 0..4 {
                let (cards, least) = (self.subsets[suit][1].len(), naturals.long[suit].into());
                match has_suit(long_suits, suit) {
                    true => long = long.and(least..=count, |length| combinations(cards, length)),
                    false => short = short.and(0..=least - 1, |length| combinations(cards, length)),
                }
            }
            let short_deck = self.short_deck(long_suits);
            for rank in 0..13 {
                let cards = (short_deck & CardSet::of_ranks(1 << rank)).len();
                rank_lists = rank_lists.and(0..=cards, |_| 1);
            }
            // Short suits have a class for each list of ranks, if they have that many hands.
            let short_classes = |cards: usize| short.0[cards].min(rank_lists.0[cards]);
            let classes = long.and(0..=count, short_classes).0[count];
            let orders = naturals.orders_of_twins(|_, suit| has_suit(long_suits, suit));
            classes.div_ceil(orders.into())
        };
        naturals.sets_of_long_suits().map(with_long_suits).sum()
    }

    /// Gives `take` the classes of a chunk, in batches.
    pub fn walk(&self, chunk: ClassChunk, take: &mut dyn FnMut(&[RankClass])) {
        let naturals = chunk.naturals;
        let short_hands = &Arc::clone(locked(&self.short_hands).entry(naturals.long).or_default());
        let (long, batch) = (naturals.long.map(usize::from), Vec::new());
        let all_orders = naturals.orders_of_twins(|_, _| true);
        let mut walk = Walk { enumerator: self, chunk, long, all_orders, short_hands, batch, take };
        for long_suits in naturals.sets_of_long_suits() {
            if long_suits != 0 || chunk.slice == 0 {
                walk.fill(long_suits, long_suits, [0; 4], naturals.count.into());
            }
        }
        (walk.take)(&walk.batch);
    }

    fn short_deck(&self, long_suits: usize) -> CardSet {
        let long = (0..4).filter(|&suit| has_suit(long_suits, suit));
        long.fold(self.deck, |deck, suit| deck - CardSet::of_suit(suit))
    }
}

/// Whether a set of suits, which has a bit for each, holds one.
fn has_suit(suits: usize, suit: usize) -> bool {
    suits >> suit & 1 == 1
}

impl Naturals {
    /// The sets of long suits, up to swapping twins: among twins, the long ones come first.
    fn sets_of_long_suits(self) -> impl Iterator<Item = usize> {
        (0..16).filter(move |&suits| {
            let follows_its_twin =
                |suit: usize| self.twins[suit].is_none_or(|twin| has_suit(suits, twin.into()));
            (0..4).filter(|&suit| has_suit(suits, suit)).all(follows_its_twin)
        })
    }

    /// In how many orders the suits can be put by swapping only twins that `are_linked`.
    #[inline]
    fn orders_of_twins(self, are_linked: impl Fn(usize, usize) -> bool) -> u32 {
        // Numbering each run of twins from 1 makes the product its factorial.
        let mut places = [1; 4];
        for suit in 1..4 {
            if let Some(twin) = self.twins[suit].map(usize::from)
                && are_linked(twin, suit)
            {
                places[suit] = places[twin] + 1;
            }
        }
        places.iter().product()
    }
}

/// A number of ways for each number of cards.
#[derive(Clone, Copy)]
struct WaysBySize([u64; MAX_SIZE + 1]);

impl WaysBySize {
    /// With a further choice of some `more` cards, which can be made in `ways(more)` ways.
    fn and(self, more: RangeInclusive<usize>, ways: impl Fn(usize) -> u64) -> Self {
        Self(std::array::from_fn(|total| {
            let fitting = more.clone().take_while(|&more| more <= total);
            fitting.map(|more| self.0[total - more] * ways(more)).sum()
        }))
    }
}

struct Walk<'a> {
    enumerator: &'a ClassEnumerator,
    chunk: ClassChunk,
    long: [usize; 4],
    /// The number of orders of the twins, if no two of them hold the same ranks.
    all_orders: u32,
    short_hands: &'a ShortHands,
    batch: Vec<RankClass>,
    take: &'a mut dyn FnMut(&[RankClass]),
}

impl Walk<'_> {
    /// Gives cards to each long suit that is still `open`, and then to the short ones.
    fn fill(&mut self, long_suits: usize, open: usize, mut suits: [u16; 4], left: usize) {
        if open == 0 {
            return self.add_short_suits(long_suits, suits, left);
        }
        let (enumerator, chunk) = (self.enumerator, self.chunk);
        let (suit, later) = (open.trailing_zeros() as usize, open & (open - 1));
        let (slice, slices) = if open == long_suits { (chunk.slice, chunk.slices) } else { (0, 1) };
        let largest = chunk.naturals.twins[suit].map_or(u16::MAX, |twin| suits[usize::from(twin)]);
        let short_suits = (0..4).filter(|&suit| !has_suit(long_suits, suit));
        let room =
            if later == 0 { short_suits.map(|suit| self.long[suit] - 1).sum() } else { left };
        let least = self.long[suit].max(left.saturating_sub(room));
        let for_later = (0..4).filter(|&suit| has_suit(later, suit)).map(|suit| self.long[suit]);
        for length in least..=left.saturating_sub(for_later.sum()) {
            let subsets = enumerator.subsets[suit][length].iter();
            let subsets = subsets.skip((slice + 7 * length) % slices).step_by(slices);
            for &ranks in subsets.take_while(|&&ranks| ranks <= largest) {
                suits[suit] = ranks;
                self.fill(long_suits, later, suits, left - length);
            }
        }
    }

    fn add_short_suits(&mut self, long_suits: usize, suits: [u16; 4], left: usize) {
        let ClassChunk { wild, naturals, .. } = &self.chunk;
        let orders = match self.all_orders {
            1 => 1,
            all => all / naturals.orders_of_twins(|twin, suit| suits[twin] == suits[suit]),
        };
        let (cards, weight) =
            (wild.cards | CardSet::of_suits(suits), wild.weight * u64::from(orders));
        let short_hands = self.short_hands[long_suits][left]
            .get_or_init(|| by_ranks(self.enumerator.short_deck(long_suits), left, self.long));
        for short in short_hands {
            self.batch
                .push(RankClass { cards: cards | short.cards, weight: weight * short.weight });
            if self.batch.len() == BATCH {
                (self.take)(&self.batch);
                self.batch.clear();
            }
        }
    }
}
