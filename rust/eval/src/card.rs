//! Cards, as codes and as sets.

use crate::error::{Error, Kind, Result};
use std::fmt::Display;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

pub const FIRST_JOKER: u8 = 52;
pub const RED_JOKER: u8 = 58;
pub const BLACK_JOKER: u8 = 59;
pub const FIRST_SUIT_JOKER: u8 = 60;
pub const CODES: u8 = 64;
pub const UNKNOWN: u8 = 254;
pub const NO_CARD: u8 = 255;
/// The most cards that one hand is chosen from.
pub const MAX_CARDS: usize = 16;

pub const RANK_LETTERS: &[u8; 13] = b"23456789TJQKA";
pub const SUIT_LETTERS: &[u8; 4] = b"cdhs";

/// A set of ranks has the ace in bit 0 and the deuce in bit 12. The best rank is then the lowest
/// bit, which one subtraction finds.
pub const ALL_RANKS: u16 = 0x1fff;
pub const ACE: u16 = 1;

/// The bit of a rank counted from the deuce. The jokers' three "ranks" take the bits left over.
pub const fn rank_bit(rank: u8) -> u16 {
    1 << (12u8.wrapping_sub(rank) % 16)
}

/// A card's text, such as `Ks`.
pub fn name(code: u8) -> String {
    let letters = match code {
        ..FIRST_JOKER => [RANK_LETTERS[code as usize / 4], SUIT_LETTERS[code as usize % 4]],
        FIRST_JOKER..RED_JOKER => *b"Xx",
        RED_JOKER => *b"Xr",
        BLACK_JOKER => *b"Xb",
        FIRST_SUIT_JOKER..CODES => [b'X', SUIT_LETTERS[code as usize % 4]],
        _ => *b"??",
    };
    letters.map(char::from).iter().collect()
}

/// Whether a wild card may take a suit.
pub const fn may_take_suit(code: u8, suit: u8) -> bool {
    let is_red = matches!(suit, 1 | 2);
    match code {
        RED_JOKER => is_red,
        BLACK_JOKER => !is_red,
        FIRST_SUIT_JOKER.. => code % 4 == suit,
        _ => true,
    }
}

pub fn bad_code(code: impl Display) -> Error {
    Kind::Card.error(format!(
        "{code} is not a card's code (0 to 63, or {NO_CARD} for no card); \
         convert another library's numbers to text such as 'As'"
    ))
}

/// The cards of some groups, none of which may be there twice. `place` names a group.
pub fn distinct<Place: Display>(
    groups: &[&[u8]],
    place: impl Fn(usize) -> Place,
) -> Result<CardSet> {
    let mut seen = CardSet::EMPTY;
    for (group, codes) in groups.iter().enumerate() {
        for &code in codes.iter().filter(|&&code| code != NO_CARD) {
            if code >= CODES {
                return Err(bad_code(code));
            }
            if seen.has(code) {
                let first = groups.iter().position(|codes| codes.contains(&code)).unwrap_or(group);
                return Err(repeated(code, place(first), (first != group).then(|| place(group))));
            }
            seen |= CardSet::of(code);
        }
    }
    Ok(seen)
}

/// Refuses a card that a deck lacks.
#[inline]
pub fn check_deck(cards: CardSet, deck: CardSet) -> Result<()> {
    (cards - deck).codes_by_suit().min().map_or(Ok(()), |code| Err(not_in_the_deck(code, deck)))
}

#[cold]
pub fn not_in_the_deck(code: u8, deck: CardSet) -> Error {
    let (card, size) = (name(code), (deck & CardSet::STANDARD).len());
    if code < FIRST_JOKER {
        return Kind::UnknownCard.error(format!("{card} is not in the deck of {size} cards"));
    }
    Kind::Deal.error(format!("the joker {card} (code {code}) is not in this game's deck"))
}

#[cold]
fn repeated(code: u8, first: impl Display, second: Option<impl Display>) -> Error {
    let card = name(code);
    let is_plain_joker = CardSet::PLAIN_JOKERS.has(code);
    let hint =
        if is_plain_joker { " (different plain jokers have the codes 52 to 57)" } else { "" };
    Kind::DuplicateCard.error(match second {
        Some(second) => format!("{card} appears twice: in {first} and in {second}{hint}"),
        None => format!("{card} appears twice in {first}{hint}"),
    })
}

/// Cards as four 16-bit words, one for each suit: its ranks, and three of the jokers above them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CardSet(pub u64);

const BITS: [u64; 256] = {
    let (mut bits, mut code) = ([0; 256], 0);
    while code < CODES {
        bits[code as usize] = (rank_bit(code / 4) as u64) << (code % 4 * 16);
        code += 1;
    }
    bits
};

impl CardSet {
    pub const EMPTY: Self = Self(0);
    pub const STANDARD: Self = Self::of_ranks(ALL_RANKS);
    pub const JOKERS: Self = Self(!Self::STANDARD.0);
    pub const PLAIN_JOKERS: Self = Self::of_range(FIRST_JOKER, RED_JOKER);
    pub const SUIT_JOKERS: Self = Self::of_range(FIRST_SUIT_JOKER, CODES);
    /// The jokers that cannot take every suit.
    pub const LIMITED_JOKERS: Self = Self::of_range(RED_JOKER, CODES);

    /// One card, or none for a byte that is no card's code.
    #[inline]
    pub const fn of(code: u8) -> Self {
        Self(BITS[code as usize])
    }

    pub fn of_codes(codes: &[u8]) -> Self {
        codes.iter().fold(Self::EMPTY, |set, &code| set | Self::of(code))
    }

    pub const fn of_ranks(ranks: u16) -> Self {
        Self(ranks as u64 * 0x0001_0001_0001_0001)
    }

    /// The thirteen cards of a suit.
    pub const fn of_suit(suit: usize) -> Self {
        Self((ALL_RANKS as u64) << (16 * suit))
    }

    const fn of_range(from: u8, to: u8) -> Self {
        if from == to {
            Self::EMPTY
        } else {
            Self(Self::of(from).0 | Self::of_range(from + 1, to).0)
        }
    }

    #[inline]
    pub fn of_suits(suits: [u16; 4]) -> Self {
        Self(suits.iter().rev().fold(0, |bits, &suit| bits << 16 | u64::from(suit)))
    }

    /// From a mask with bit `code` set for each card.
    #[inline]
    pub fn from_code_mask(mut mask: u64) -> Self {
        let mut cards = Self::EMPTY;
        while mask != 0 {
            cards |= Self::of(mask.trailing_zeros() as u8);
            mask &= mask - 1;
        }
        cards
    }

    pub fn code_mask(self) -> u64 {
        self.codes_by_suit().map(|code| 1 << code).sum()
    }

    #[inline]
    pub const fn suit(self, suit: usize) -> u16 {
        (self.0 >> (16 * suit)) as u16
    }

    #[inline]
    pub const fn suits(self) -> [u16; 4] {
        [self.suit(0), self.suit(1), self.suit(2), self.suit(3)]
    }

    /// The ranks that it holds in any suit.
    #[inline]
    pub const fn ranks(self) -> u16 {
        (self.suit(0) | self.suit(1) | self.suit(2) | self.suit(3)) & ALL_RANKS
    }

    #[inline]
    pub const fn has(self, code: u8) -> bool {
        self.0 & Self::of(code).0 != 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The codes in the order of their bits, which is quicker than `codes`.
    #[inline]
    pub fn codes_by_suit(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let place = std::num::NonZero::new(self.0)?.trailing_zeros() as u8;
            self.0 &= self.0 - 1;
            Some(12u8.wrapping_sub(place) % 16 * 4 + place / 16)
        })
    }

    /// Each card by itself, in the order of their bits.
    #[inline(always)]
    pub fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let card = Self(std::num::NonZero::new(self.0 & self.0.wrapping_neg())?.get());
            self.0 &= self.0 - 1;
            Some(card)
        })
    }

    /// So many of the first `singles`.
    #[inline(always)]
    pub fn lowest(self, count: usize) -> Self {
        Self(self.0 ^ (0..count).fold(self.0, |rest, _| rest & rest.wrapping_sub(1)))
    }

    /// The cards of a choice, which has a bit for each of the `singles`.
    #[inline(always)]
    pub fn chosen_by(self, choice: u32) -> Self {
        let chosen = |(index, card): (usize, Self)| card.0 * u64::from(choice >> index & 1);
        Self(self.singles().enumerate().map(chosen).sum())
    }

    /// The choice that gives some of its cards.
    #[inline(always)]
    pub fn choice_of(self, chosen: Self) -> u32 {
        let bit = |(index, card): (usize, Self)| u32::from(card.0 & chosen.0 != 0) << index;
        self.singles().enumerate().map(bit).sum()
    }

    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The codes, from the lowest.
    pub fn codes(self) -> impl DoubleEndedIterator<Item = u8> {
        (0..CODES).filter(move |&code| self.has(code))
    }

    /// Jokers first, and then by rank; a rank's suits in their usual order.
    pub fn codes_from_the_highest(self) -> impl Iterator<Item = u8> {
        let mut left = self;
        std::iter::from_fn(move || {
            let code = left.codes_by_suit().max_by_key(|&code| code ^ 3)?;
            left = left - Self::of(code);
            Some(code)
        })
    }
}

impl BitAnd for CardSet {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CardSet {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CardSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for CardSet {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Some cards, and those of them that are not wild.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holding {
    pub cards: CardSet,
    pub natural: CardSet,
}

impl Holding {
    /// Jokers are wild whether `wild` has them or not.
    #[inline]
    pub fn new(cards: CardSet, wild: CardSet) -> Self {
        Self { cards, natural: (cards & CardSet::STANDARD) - wild }
    }

    #[inline]
    pub fn wild(self) -> CardSet {
        self.cards - self.natural
    }

    pub fn without(self, code: u8) -> Self {
        Self::new(self.cards - CardSet::of(code), self.wild())
    }
}

/// An array of an expression's value for each suit.
#[macro_export]
macro_rules! per_suit {
    ($suit:ident => $value:expr) => {
        [
            {
                let $suit: usize = 0;
                $value
            },
            {
                let $suit: usize = 1;
                $value
            },
            {
                let $suit: usize = 2;
                $value
            },
            {
                let $suit: usize = 3;
                $value
            },
        ]
    };
}
