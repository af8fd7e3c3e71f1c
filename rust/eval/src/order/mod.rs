//! A high ranking given as data: the size of a hand, the order of its categories, and its straights.

mod spec;
mod straights;

pub use spec::{OrderSpec, ROYAL};
pub use straights::MAX_STRAIGHTS;
pub(crate) use straights::{Shape, Straights};

use crate::category::Category::{self, *};
use crate::error::Result;
use once_cell::race::OnceBox;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::hash::{DefaultHasher, Hash, Hasher};

/// An `OrderSpec` that has been checked.
///
/// ```
/// use wildpoker_eval::{Category::*, Evaluator, Order, OrderSpec, Ranking, Rules, parse};
///
/// let order = vec![ThreeOfAKind, Flush, OnePair];
/// let order = Order::new(OrderSpec { cards: 3, order, straights: Vec::new() })?;
/// let rules = Rules { ranking: Ranking::Custom(order), ..Rules::default() };
/// let hand = Evaluator::new(rules, Default::default())?.evaluate(&parse("Kh Kd 9h 4h")?, &[])?;
/// assert_eq!(hand.unwrap().to_string(), "Flush, K-9-4: Kh 9h 4h");
/// # Ok::<(), wildpoker_eval::Error>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Order {
    spec: OrderSpec,
    /// By the number of a category: 1 for high card, more for a better one, and 0 if not listed.
    places: [u8; FiveOfAKind as usize + 1],
    /// Of each straight, from the best.
    ranks: Vec<u16>,
    straights: Straights,
}

impl Order {
    /// Equal orders are kept once, and for good, so that rules stay small and can be copied.
    pub fn new(spec: OrderSpec) -> Result<&'static Self> {
        /// A list that grows with no lock for a forked child to inherit.
        struct Kept(Order, OnceBox<Kept>);
        static LISTS: [OnceBox<Kept>; 1024] = [const { OnceBox::new() }; _];

        spec.check_categories()?;
        let ranks = spec.straight_ranks()?;
        let mut hasher = DefaultHasher::new();
        spec.hash(&mut hasher);
        let mut link = &LISTS[hasher.finish() as usize % LISTS.len()];
        loop {
            let keep = || Box::new(Kept(Self::of(spec.clone(), ranks.clone()), OnceBox::new()));
            match link.get_or_init(keep) {
                Kept(order, _) if order.spec == spec => return Ok(order),
                Kept(_, next) => link = next,
            }
        }
    }

    fn of(spec: OrderSpec, ranks: Vec<u16>) -> Self {
        let mut best_first = spec.order.clone();
        // Unless it is listed, the option of a double-ace flush puts it just above the flush.
        if let Some(flush) = best_first.iter().position(|&it| it == Flush)
            && spec.cards == 5
            && !best_first.contains(&DoubleAceFlush)
        {
            best_first.insert(flush, DoubleAceFlush);
        }
        let mut places = [0; _];
        for (category, place) in best_first.into_iter().chain([HighCard]).rev().zip(1..) {
            places[category as usize] = place;
        }
        let mut order = Self { spec, places, ranks, straights: Straights::default() };
        for (index, &ranks) in order.ranks.iter().enumerate() {
            let (place, royal) = (order.suited_place(ranks), order.place(RoyalFlush));
            let (shape, bit) = order.straights.add(index, ranks);
            let is_below = |category: Category| (1..places[category as usize]).contains(&place);
            shape.straight_flushes |= bit * u16::from(place > 0 && place != royal);
            shape.below_a_straight |= bit * u16::from(is_below(Straight));
            shape.below_a_flush |= bit * u16::from(is_below(Flush));
        }
        order
    }

    /// How many cards a hand has.
    #[inline]
    pub fn cards(&self) -> usize {
        self.spec.cards
    }

    /// 1 for high card, more for a better category, and 0 for one that is no hand.
    #[inline]
    pub fn place(&self, category: Category) -> u8 {
        self.places[category as usize]
    }

    #[inline]
    pub fn lists(&self, category: Category) -> bool {
        self.spec.order.contains(&category)
    }

    /// Whether it can matter that a hand is of one suit.
    #[inline]
    pub fn has_suited_hands(&self) -> bool {
        self.spec.order.iter().any(|category| category.is_flush())
    }

    /// The place of a straight in one suit, or 0 if it is then just a straight or a flush.
    pub fn suited_place(&self, ranks: u16) -> u8 {
        let is_royal = ranks == ROYAL && self.place(RoyalFlush) > 0;
        self.place(if is_royal { RoyalFlush } else { StraightFlush })
    }

    #[inline]
    pub(crate) fn straights(&self) -> &Straights {
        &self.straights
    }

    #[inline]
    pub(crate) fn count_straights(&self) -> usize {
        self.ranks.len()
    }

    /// The letters of the straight with these ranks, as they were given.
    pub fn spelling(&self, ranks: u16) -> Option<&str> {
        Some(&self.spec.straights[self.ranks.iter().position(|&it| it == ranks)?])
    }
}

impl Serialize for Order {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.spec.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for &'static Order {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Order::new(OrderSpec::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
