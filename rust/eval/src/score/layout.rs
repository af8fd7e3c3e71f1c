//! The bits of a score: putting them together, and taking them apart.

use super::custom;
use crate::card::{ALL_RANKS, RANK_LETTERS, rank_bit};
use crate::category::Category::{self, *};
use crate::category::{high_strength, low_strength};
use crate::error::{Kind, Result};
use crate::rules::{Purity, Ranking};

/// The upper half of a score, without its groups.
pub const fn head(ranking: Ranking, strength: u16) -> u16 {
    let number = match ranking {
        Ranking::High | Ranking::Custom(_) => 0,
        Ranking::AceToFive | Ranking::Badugi => 1,
        Ranking::AceToSix => 2,
        Ranking::DeuceToSeven | Ranking::BadugiAceHigh => 3,
    };
    number << 13 | strength << 8
}

pub const PURITY_BITS: u16 = 7;
pub const NO_WILDS: u16 = 7;
pub const SOME_WILDS: u16 = 1;

/// A hand's worth. Under one set of rules the larger score wins, and 0 is no hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub u32);

/// A score taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// `High` for a custom order too, since a score does not say which.
    pub ranking: Ranking,
    pub category: Category,
    pub(super) heights: [u8; 5],
    pub(super) length: usize,
}

impl Score {
    pub const NONE: Self = Self(0);
    pub const NATURAL_SEVENS: Self = Self::high(NaturalSevens, [7, 0], 0);

    #[inline]
    pub const fn of_halves(head: u16, tail: u16) -> Self {
        Self((head as u32) << 16 | tail as u32)
    }

    #[inline]
    pub const fn halves(self) -> (u16, u16) {
        ((self.0 >> 16) as u16, self.0 as u16)
    }

    #[inline]
    pub const fn high(category: Category, groups: [u16; 2], tail: u16) -> Self {
        let head = head(Ranking::High, high_strength(category)) | groups[0] << 4 | groups[1];
        Self::of_halves(head, tail)
    }

    /// `singles` has the lowest rank in bit 0.
    #[inline]
    pub fn low(ranking: Ranking, strength: u16, groups: [u16; 2], singles: u16) -> Self {
        let [first, second] = groups.map(|height| if height == 0 { 0 } else { 15 - height });
        Self::of_halves(head(ranking, strength) | first << 4 | second, !singles << 3)
    }

    #[inline]
    pub const fn using_wilds(self, used: usize) -> Self {
        Self(self.0 | (NO_WILDS as u32 - used as u32))
    }

    /// The wild cards used, if the score counts them exactly.
    #[inline]
    pub const fn wilds_used(self) -> Option<u8> {
        let bits = self.halves().1 & PURITY_BITS;
        if bits > SOME_WILDS { Some((NO_WILDS - bits) as u8) } else { None }
    }

    /// A score that counts wild cards exactly, saying only as much as `purity` asks.
    #[inline]
    pub const fn with_purity(self, purity: Purity) -> Self {
        let value = self.0 & !(PURITY_BITS as u32);
        match (purity, self.wilds_used()) {
            (Purity::Off, _) => Self(value),
            (Purity::Natural, Some(1..)) => Self(value | SOME_WILDS as u32),
            _ => self,
        }
    }

    /// The ranking that its top bits name, whether or not the rest is a score.
    #[inline]
    pub fn ranking(self) -> Option<Ranking> {
        match (*Ranking::USUAL.get(usize::from(self.halves().0 >> 13))?, self.strength()) {
            (Ranking::AceToFive, 0) => Some(Ranking::Badugi),
            (Ranking::DeuceToSeven, 0) => Some(Ranking::BadugiAceHigh),
            (ranking, _) => Some(ranking),
        }
    }

    /// Under one high ranking or one lowball, a better category has a greater strength.
    #[inline]
    pub const fn strength(self) -> u16 {
        self.halves().0 >> 8 & 31
    }

    /// What it says, or `None` for no hand and for a number that is no score.
    pub fn value(self) -> Option<Value> {
        let (head, tail) = self.halves();
        let ranking = self.ranking()?;
        let value = match ranking {
            Ranking::High if self.strength() % 2 == 1 => Value::of_an_order(head, tail >> 3),
            _ if ranking.is_badugi() => Value::of_badugi(ranking, head, !tail >> 3),
            _ => Value::of_the_usual(ranking, head, tail >> 3),
        }?;
        let least_used = u8::from(value.category == FiveOfAKind);
        let most_used = if value.category == NaturalSevens { 0 } else { value.length as u8 };
        let purity_fits = match self.wilds_used() {
            Some(used) => (least_used..=most_used).contains(&used),
            None => most_used > 0 || tail & PURITY_BITS == 0,
        };
        purity_fits.then_some(value)
    }

    /// What it says, or `None` for no hand; a number that is no score is an error.
    pub fn checked_value(self) -> Result<Option<Value>> {
        match self.value() {
            None if self != Self::NONE => {
                Err(Kind::Value.error(format!("{} is not a score", self.0)))
            }
            value => Ok(value),
        }
    }
}

/// A category and, in a low, its length.
type CategoryAndLength = (Category, Option<usize>);

pub fn category_of(ranking: Ranking, strength: u16) -> Option<CategoryAndLength> {
    const KINDS: [[Option<CategoryAndLength>; 32]; 2] = {
        // From the top down, so that a royal flush leaves its strength to the straight flush.
        let (mut kinds, mut index) = ([[None; 32]; 2], (NaturalSevens as usize + 1) * 5);
        while index > 0 {
            index -= 1;
            let (category, length) = (Category::ALL[index / 5], index % 5 + 1);
            kinds[0][high_strength(category) as usize] = Some((category, None));
            kinds[1][low_strength(category, length) as usize] = Some((category, Some(length)));
        }
        kinds[1][0] = None;
        kinds
    };
    KINDS[usize::from(ranking.is_low())][usize::from(strength)]
}

impl Value {
    /// The heights of its cards, in the order in which they are compared.
    pub fn heights(&self) -> &[u8] {
        &self.heights[..self.length]
    }

    /// The ranks of its cards, as a set.
    pub fn rank_bits(&self) -> u16 {
        self.heights().iter().fold(0, |ranks, &height| ranks | rank_bit(rank_at(height)))
    }

    /// With a straight's ranks in the order in which the ranking spells them.
    #[inline]
    pub fn spelled_by(mut self, ranking: Ranking) -> Self {
        if let (Ranking::Custom(order), true) = (ranking, self.category.is_straight())
            && let Some(letters) = order.spelling(self.rank_bits())
        {
            let letter = |height| char::from(RANK_LETTERS[usize::from(rank_at(height))]);
            self.heights[..self.length].sort_by_key(|&height| letters.find(letter(height)));
        }
        self
    }

    fn of_the_usual(ranking: Ranking, head: u16, mut singles: u16) -> Option<Self> {
        let (category, low_length) = category_of(ranking, head >> 8 & 31)?;
        let mut groups = [head >> 4 & 15, head & 15].map(|field| field as u8);
        // A field of 15 would read as no group at all.
        let fields_fit = !groups.contains(&15);
        if ranking.is_low() {
            groups = groups.map(|field| if field == 0 { 0 } else { 15 - field });
            singles ^= ALL_RANKS;
        }
        let mut value = Self::assemble(ranking, category, groups, singles)?;
        if category.is_straight() {
            value.spell_straight()?;
        }
        let length_fits = low_length.is_none_or(|length| length == value.length);
        (fields_fit && length_fits && value.is_possible()).then_some(value)
    }

    fn of_badugi(ranking: Ranking, head: u16, singles: u16) -> Option<Self> {
        let length = usize::from(head as u8);
        let category = *Category::OF_BADUGI.get(length.checked_sub(1)?)?;
        Self::assemble(ranking, category, [0, 0], singles).filter(|it| it.length == length)
    }

    fn of_an_order(head: u16, singles: u16) -> Option<Self> {
        let (category, groups, singles) = custom::fields(head, singles)?;
        let mut value = Self::assemble(Ranking::High, category, groups, singles)?;
        if category.is_straight() {
            value.turn_the_corner();
        }
        let is_in_order = category != TwoPair || groups[0] > groups[1];
        (is_in_order && value.length >= category.fewest_cards().max(1)).then_some(value)
    }

    /// Starts a straight after its widest gap, so that it reads 5432A, 9876A or 32AKQ.
    fn turn_the_corner(&mut self) {
        let (heights, length) = (&mut self.heights[..self.length], self.length);
        let gap = |at: usize| (heights[(at + length - 1) % length] + 13 - heights[at]) % 13;
        let top = (0..length).max_by_key(|&at| gap(at)).unwrap_or(0);
        heights.rotate_left(top);
        if top == 1 {
            heights[length - 1] = 1 + (heights[length - 1] - 1) % 13;
        }
        if self.category == StraightFlush && self.heights == [14, 13, 12, 11, 10] {
            self.category = RoyalFlush;
        }
    }

    fn push(&mut self, height: u8, times: usize) -> Option<()> {
        let is_new = !self.heights().contains(&height);
        self.heights.get_mut(self.length..self.length + times).filter(|_| is_new)?.fill(height);
        self.length += times;
        Some(())
    }

    fn assemble(
        ranking: Ranking,
        category: Category,
        groups: [u8; 2],
        singles: u16,
    ) -> Option<Self> {
        let mut value = Self { ranking, category, heights: [0; 5], length: 0 };
        let lowest = ranking.lowest_height();
        let (groups, sizes) = match (category, groups) {
            (DoubleAceFlush, [aces @ 2..=3, 0]) => ([14, 0], [aces as usize, 0]),
            (DoubleAceFlush, _) => return None,
            _ => (groups, category.groups()),
        };
        for (height, size) in groups.into_iter().zip(sizes) {
            match size {
                0 if height == 0 => {}
                1.. if (lowest..lowest + 13).contains(&height) => value.push(height, size)?,
                _ => return None,
            }
        }
        let mut left = singles;
        while left != 0 {
            value.push(left.ilog2() as u8 + lowest, 1)?;
            left ^= 1 << left.ilog2();
        }
        Some(value)
    }

    fn spell_straight(&mut self) -> Option<()> {
        let lowest_top = if self.ranking == Ranking::DeuceToSeven { 6 } else { 5 };
        let top = self.heights[0];
        (self.length == 1 && top >= lowest_top).then_some(())?;
        (self.heights, self.length) = ([0, 1, 2, 3, 4].map(|below| top - below), 5);
        if self.category == StraightFlush && top == 14 {
            self.category = RoyalFlush;
        }
        Some(())
    }

    fn is_possible(&self) -> bool {
        let [first, second, third, _, last] = self.heights;
        let counts_runs = self.ranking.has_straights_and_flushes();
        let is_wheel = self.ranking == Ranking::High && (first, second) == (14, 5);
        let in_sequence = self.length == 5 && (first == last + 4 || is_wheel);
        match self.category {
            HighCard => self.length > 0 && !(counts_runs && in_sequence),
            TwoPair => first > third,
            Flush => counts_runs && self.length == 5 && !in_sequence,
            DoubleAceFlush => self.length == 5,
            Straight | StraightFlush | RoyalFlush => counts_runs,
            NaturalSevens => self.heights() == [7, 7],
            _ => true,
        }
    }
}

/// The rank, counted from the deuce, that has a height.
pub const fn rank_at(height: u8) -> u8 {
    (height + 11) % 13
}
