//! Enumerating the rank classes of all the hands of a size, in chunks.

use super::batch::{BatchWriter, TakeBatch};
use super::short_suits::ShortHands;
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

/// The classes of the cards in short suits, by the set of long suits and the number of cards.
type ShortHandsBySuits = [[OnceLock<ShortHands>; MAX_SIZE + 1]; 16];

/// Some wild cards, and how many sets of wild cards are like them.
#[derive(Clone, Copy)]
pub struct WildHolding {
    pub cards: CardSet,
    pub weight: u64,
}

pub struct ClassEnumerator {
    size: usize,
    deck: CardSet,
    /// How many cards of each suit, wild ones included, can make a flush.
    for_a_flush: [usize; 4],
    /// The sets of each suit's ranks, by their size and then from the smallest mask.
    subsets: [OnceLock<Vec<Vec<u16>>>; 4],
    /// Keyed by `Naturals::long`.
    short_hands: Mutex<FxHashMap<[u8; 4], Arc<ShortHandsBySuits>>>,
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
    wild: WildHolding,
    naturals: Naturals,
    slice: usize,
    slices: usize,
}

impl ClassEnumerator {
    /// `deck` has the natural cards.
    pub fn new(deck: CardSet, size: usize, for_a_flush: [usize; 4]) -> Self {
        Self { size, deck, for_a_flush, subsets: Default::default(), short_hands: Mutex::default() }
    }

    /// The wild cards that a hand can hold, where those of each of `kinds` are interchangeable.
    pub fn wild_holdings(&self, kinds: impl Iterator<Item = CardSet>) -> Vec<WildHolding> {
        let mut classes = vec![WildHolding { cards: CardSet::EMPTY, weight: 1 }];
        for kind in kinds {
            for WildHolding { cards, weight } in std::mem::take(&mut classes) {
                for more in 0..=kind.len().min(self.size - cards.len()) {
                    let weight = weight * combinations(kind.len(), more);
                    classes.push(WildHolding { cards: cards | kind.lowest(more), weight });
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
        wild: WildHolding,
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
                let (cards, least) =
                    (self.deck.suit(suit).count_ones() as usize, naturals.long[suit].into());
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

    /// The same for some chunks.
    pub fn estimate_chunks(&self, chunks: &[ClassChunk]) -> u64 {
        let mut estimates = FxHashMap::default();
        let classes = |&ClassChunk { naturals, slices, .. }: &ClassChunk| {
            *estimates.entry(naturals).or_insert_with(|| self.estimate_classes(naturals))
                / slices as u64
        };
        chunks.iter().map(classes).sum()
    }

    /// Gives `take` the classes of a chunk, in batches.
    pub fn walk(&self, chunk: ClassChunk, take: TakeBatch) {
        let naturals = chunk.naturals;
        let short_hands = &Arc::clone(locked(&self.short_hands).entry(naturals.long).or_default());
        let (long, writer) =
            (naturals.long.map(usize::from), &mut BatchWriter::new(chunk.wild.weight, take));
        let all_orders = naturals.orders_of_twins(|_, _| true);
        let mut walk = Walk { enumerator: self, chunk, long, all_orders, short_hands, writer };
        if chunk.slice == 0 {
            for (hands, weight) in walk.short_hands(0, naturals.count.into()).by_weight() {
                walk.writer.add(hands, weight, |hand, suit| (chunk.wild.cards | hand).suit(suit));
            }
        }
        for long_suits in naturals.sets_of_long_suits().skip(1) {
            walk.fill(long_suits, long_suits, [0; 4], naturals.count.into());
        }
        writer.flush();
    }

    fn subsets(&self, suit: usize, length: usize) -> &[u16] {
        let by_size = self.subsets[suit].get_or_init(|| {
            let ranks = CardSet(self.deck.suit(suit).into());
            let mut by_size = vec![vec![0]];
            for size in 1..=self.size {
                let mut subsets = Vec::with_capacity(combinations(ranks.len(), size) as usize);
                for (lower, rank) in ranks.singles().enumerate() {
                    let of_lower_ranks =
                        &by_size[size - 1][..combinations(lower, size - 1) as usize];
                    subsets.extend(of_lower_ranks.iter().map(|&subset| subset | rank.0 as u16));
                }
                by_size.push(subsets);
            }
            by_size
        });
        &by_size[length]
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

struct Walk<'a, 'b> {
    enumerator: &'a ClassEnumerator,
    chunk: ClassChunk,
    long: [usize; 4],
    /// The number of orders of the twins, if no two of them hold the same ranks.
    all_orders: u32,
    short_hands: &'a ShortHandsBySuits,
    writer: &'a mut BatchWriter<'b>,
}

impl<'a> Walk<'a, '_> {
    /// Gives cards to each long suit that is still `open`, and then to the short ones.
    fn fill(&mut self, long_suits: usize, open: usize, mut suits: [u16; 4], left: usize) {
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
            let all = enumerator.subsets(suit, length);
            // Where there are more slices than subsets, each length falls to different ones.
            let slice = (slice + 7 * length) % slices;
            let subsets = &all[all.len() * slice / slices..all.len() * (slice + 1) / slices];
            let subsets = &subsets[..subsets.partition_point(|&ranks| ranks <= largest)];
            if later == 0 {
                // The same ranks as its twin's have fewer orders.
                let unlike = subsets.len() - usize::from(subsets.last() == Some(&largest));
                for subsets in [&subsets[..unlike], &subsets[unlike..]] {
                    self.add_short_suits(long_suits, suits, subsets, left - length);
                }
                continue;
            }
            for &ranks in subsets {
                suits[suit] = ranks;
                self.fill(long_suits, later, suits, left - length);
            }
        }
    }

    /// Adds each of some `subsets` of the last long suit, with `left` cards of the short suits.
    fn add_short_suits(
        &mut self,
        long_suits: usize,
        suits: [u16; 4],
        subsets: &[u16],
        left: usize,
    ) {
        let Some(&ranks) = subsets.first() else { return };
        let (ClassChunk { wild, naturals, .. }, last) = (self.chunk, long_suits.ilog2() as usize);
        let is_last = per_suit!(suit => if suit == last { u16::MAX } else { 0 });
        let of_suit = |suit: usize| suits[suit] | (ranks & is_last[suit]);
        let orders =
            self.all_orders / naturals.orders_of_twins(|twin, suit| of_suit(twin) == of_suit(suit));
        for (hands, weight) in self.short_hands(long_suits, left).by_weight() {
            for &short in hands {
                let others = (wild.cards | CardSet::of_suits(suits) | short).suits();
                let in_suit = |ranks: u16, suit: usize| others[suit] | (ranks & is_last[suit]);
                self.writer.add(subsets, weight * u64::from(orders), in_suit);
            }
        }
    }

    fn short_hands(&self, long_suits: usize, size: usize) -> &'a ShortHands {
        let (enumerator, long) = (self.enumerator, self.chunk.naturals.long);
        self.short_hands[long_suits][size]
            .get_or_init(|| ShortHands::new(enumerator.short_deck(long_suits), size, long))
    }
}
