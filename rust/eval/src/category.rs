//! The categories of hands, and how strong each is for high and for low.

use serde::{Deserialize, Serialize};

/// The kind of a hand, from the weakest for high, and then those of Badugi.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[repr(u8)]
pub enum Category {
    HighCard,
    OnePair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    DoubleAceFlush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
    RoyalFlush,
    FiveOfAKind,
    NaturalSevens,
    OneCard,
    TwoCard,
    ThreeCard,
    Badugi,
}

use Category::*;

impl Category {
    /// By their numbers.
    pub const ALL: [Self; 17] = [
        HighCard,
        OnePair,
        TwoPair,
        ThreeOfAKind,
        Straight,
        Flush,
        DoubleAceFlush,
        FullHouse,
        FourOfAKind,
        StraightFlush,
        RoyalFlush,
        FiveOfAKind,
        NaturalSevens,
        OneCard,
        TwoCard,
        ThreeCard,
        Badugi,
    ];
    /// Those that are made of two or more cards of a rank.
    pub const GROUPS: [Self; 6] =
        [OnePair, TwoPair, ThreeOfAKind, FullHouse, FourOfAKind, FiveOfAKind];
    /// Those of Badugi, from one card to four.
    pub const OF_BADUGI: [Self; 4] = [OneCard, TwoCard, ThreeCard, Badugi];

    /// As a sentence has it.
    pub const fn name(self) -> &'static str {
        match self {
            HighCard => "high card",
            OnePair => "one pair",
            TwoPair => "two pair",
            ThreeOfAKind => "three of a kind",
            Straight => "straight",
            Flush => "flush",
            DoubleAceFlush => "double-ace flush",
            FullHouse => "full house",
            FourOfAKind => "four of a kind",
            StraightFlush => "straight flush",
            RoyalFlush => "royal flush",
            FiveOfAKind => "five of a kind",
            NaturalSevens => "natural sevens",
            OneCard => "one-card hand",
            TwoCard => "two-card hand",
            ThreeCard => "three-card hand",
            Badugi => "badugi",
        }
    }

    /// The smallest size of hand in which an order may list it.
    pub const fn fewest_cards(self) -> usize {
        match self {
            RoyalFlush | DoubleAceFlush => 5,
            Straight | Flush | StraightFlush => 2,
            _ => self.groups()[0] + self.groups()[1],
        }
    }

    /// The sizes of its larger and smaller group.
    pub const fn groups(self) -> [usize; 2] {
        match self {
            OnePair | NaturalSevens => [2, 0],
            TwoPair => [2, 2],
            ThreeOfAKind => [3, 0],
            FullHouse => [3, 2],
            FourOfAKind => [4, 0],
            FiveOfAKind => [5, 0],
            _ => [0, 0],
        }
    }

    /// How many single ranks the score of five cards holds. A double-ace flush has fewer.
    pub const fn singles(self) -> usize {
        let [larger, smaller] = self.groups();
        if self.is_straight() { 1 } else { 5 - larger - smaller }
    }

    pub const fn is_straight(self) -> bool {
        matches!(self, Straight | StraightFlush | RoyalFlush)
    }

    pub const fn is_flush(self) -> bool {
        matches!(self, Flush | DoubleAceFlush | StraightFlush | RoyalFlush)
    }
}

/// The odd numbers are those of a custom order.
pub const fn high_strength(category: Category) -> u16 {
    match category {
        RoyalFlush => high_strength(StraightFlush),
        NaturalSevens => 30,
        _ => 2 * category as u16 + 2,
    }
}

/// The strength of a low of some length, or 0 if there is no such low. The longer low wins.
pub const fn low_strength(category: Category, length: usize) -> u16 {
    match (length, category) {
        (5, HighCard | OnePair | TwoPair | ThreeOfAKind | Straight | Flush) => {
            30 - 2 * category as u16
        }
        (5, FullHouse) => 18,
        (5, FourOfAKind) => 16,
        (5, StraightFlush | RoyalFlush) => 14,
        (4, HighCard | OnePair | TwoPair | ThreeOfAKind) => 11 - category as u16,
        (4, FourOfAKind) => 7,
        (3, HighCard | OnePair) => 6 - category as u16,
        (3, ThreeOfAKind) => 4,
        (2, HighCard | OnePair) => 3 - category as u16,
        (1, HighCard) => 1,
        _ => 0,
    }
}
