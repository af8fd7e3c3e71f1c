//! The bits of a score: putting them together, and taking them apart.

use super::category::Category::{self, *};
use super::category::{high_strength, low_strength};
use crate::card::{ALL_RANKS, rank_bit};
use crate::error::{Kind, Result};
use crate::rules::{Purity, Ranking};

/// The upper half of a score, without its groups.
pub const fn head(ranking: Ranking, strength: u16) -> u16 {
    (ranking as u16) << 13 | strength << 8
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
        Ranking::ALL.get(usize::from(self.halves().0 >> 13)).copied()
    }

    /// What it says, or `None` for no hand and for a number that is no score.
    pub fn value(self) -> Option<Value> {
        let (head, tail) = self.halves();
        let ranking = self.ranking()?;
        let (category, low_length) = category_of(ranking, head >> 8 & 31)?;
        let mut groups = [head >> 4 & 15, head & 15].map(|field| field as u8);
        let mut singles = tail >> 3;
        if ranking.is_low() {
            groups = groups.map(|field| if field == 0 { 0 } else { 15 - field });
            singles ^= ALL_RANKS;
        }
        let value = Value::assemble(ranking, category, groups, singles)?;
        let least_used = u8::from(category == FiveOfAKind);
        let most_used = if category == NaturalSevens { 0 } else { value.length as u8 };
        let purity_fits = match self.wilds_used() {
            Some(used) => (least_used..=most_used).contains(&used),
            None => most_used > 0 || tail & PURITY_BITS == 0,
        };
        // A field of 15 would read as no group at all.
        let fields_fit = head >> 4 & 15 != 15 && head & 15 != 15;
        let length_fits = low_length.is_none_or(|length| length == value.length);
        (purity_fits && fields_fit && length_fits).then_some(value)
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
        let (mut kinds, mut index) = ([[None; 32]; 2], Category::ALL.len() * 5);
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
        if category.is_straight() {
            value.spell_straight()?;
        }
        value.is_possible().then_some(value)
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
