//! The categories of hands, and how strong each is for high and for low.

/// The kind of a hand, from the weakest for high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

use Category::*;

impl Category {
    /// By their numbers.
    pub const ALL: [Self; 13] = [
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
    ];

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

/// The odd numbers are left for categories that may come to rank between these.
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
