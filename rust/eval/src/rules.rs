//! How a hand is ranked. Which cards are wild is not here: it changes from deal to deal.

use crate::error::{Kind, Result};
use crate::order::Order;
use serde::{Deserialize, Serialize};

/// The order of hands: high, a kind of lowball or of Badugi, or a high order given as data.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Ranking {
    #[default]
    High,
    AceToFive,
    AceToSix,
    DeuceToSeven,
    Badugi,
    BadugiAceHigh,
    #[serde(untagged)]
    Custom(&'static Order),
}

impl Ranking {
    /// Those that the lookup tables rank, by the top bits of their scores.
    pub const USUAL: [Self; 4] = [Self::High, Self::AceToFive, Self::AceToSix, Self::DeuceToSeven];

    pub const fn is_badugi(self) -> bool {
        matches!(self, Self::Badugi | Self::BadugiAceHigh)
    }

    /// Whether it is one of the three lows of five cards.
    pub const fn is_lowball(self) -> bool {
        matches!(self, Self::AceToFive | Self::AceToSix | Self::DeuceToSeven)
    }

    /// The most cards that a hand plays.
    #[inline]
    pub fn cards(self) -> usize {
        match self {
            Self::Custom(order) => order.cards(),
            Self::Badugi | Self::BadugiAceHigh => 4,
            _ => 5,
        }
    }

    /// The fewest cards of a suit, wild ones included, at which their suit can change a score.
    pub fn fewest_suited(self) -> Option<usize> {
        match self {
            Self::Badugi | Self::BadugiAceHigh => Some(1),
            Self::AceToFive => None,
            Self::Custom(order) if !order.has_suited_hands() => None,
            _ => Some(self.cards()),
        }
    }

    pub const fn is_low(self) -> bool {
        self.is_lowball() || self.is_badugi()
    }

    pub const fn ace_is_low(self) -> bool {
        matches!(self, Self::AceToFive | Self::AceToSix | Self::Badugi)
    }

    /// The height of the lowest rank: 1 for an ace, or 2 for a deuce.
    pub const fn lowest_height(self) -> u8 {
        if self.ace_is_low() { 1 } else { 2 }
    }

    pub const fn has_straights_and_flushes(self) -> bool {
        !(matches!(self, Self::AceToFive) || self.is_badugi())
    }
}

/// How the wild cards used break a tie.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Purity {
    #[default]
    Off,
    /// Fewer beat more.
    Fewest,
    /// None beats any.
    Natural,
}

/// Cards of one suit whose ranks are one or two apart make a wild chain.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Runs {
    Leaners,
    Jumpers,
}

impl Runs {
    /// How many ranks apart the cards of a chain are.
    pub const fn step(self) -> u32 {
        match self {
            Self::Leaners => 1,
            Self::Jumpers => 2,
        }
    }
}

/// A ranking with its house rules. The default is high, with five of a kind as the best hand.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub ranking: Ranking,
    /// In a high hand, a plain joker is only an ace, or completes a straight or a flush.
    pub bug: bool,
    pub purity: Purity,
    /// A wild card in a flush may be a second ace.
    pub double_ace_flush: bool,
    /// Whether five of a kind is a hand.
    pub five_of_a_kind: bool,
    /// The highest top card of a low that qualifies, from 5 to 14.
    pub qualifier: Option<u8>,
    pub runs: Option<Runs>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Rules {
    pub const USUAL: Self = Self {
        ranking: Ranking::High,
        bug: false,
        purity: Purity::Off,
        double_ace_flush: false,
        five_of_a_kind: true,
        qualifier: None,
        runs: None,
    };

    /// These rules with the exact count of wild cards used in the score.
    pub const fn counting_wilds(self) -> Self {
        Self { purity: Purity::Fewest, ..self }
    }

    /// Whether a pool of cards is ranked as under `USUAL`.
    #[inline]
    pub fn are_usual(&self) -> bool {
        let Self { ranking, bug, double_ace_flush, five_of_a_kind, purity, .. } = *self;
        let is_high = matches!(ranking, Ranking::High);
        is_high & five_of_a_kind & !bug & !double_ace_flush & (purity == Purity::Off)
    }

    /// Whether a wild card that can be any card is never worse to play than a natural one, and no
    /// option for high is on.
    #[inline]
    fn prefer_wild_cards(&self) -> bool {
        self.are_usual() || (self.ranking == Ranking::AceToFive && self.purity == Purity::Off)
    }

    /// Whether the best hand of two pools can be found without trying each five. Purity is then
    /// counted afterwards, and the bug is tried as an ace and as a wild card. Neither is done for
    /// chains, all of whose cards must be played.
    #[inline]
    pub fn have_a_short_cut(&self) -> bool {
        let is_pure = self.purity != Purity::Off;
        match self.ranking {
            _ if self.runs.is_some() => self.prefer_wild_cards(),
            Ranking::High => !(self.double_ace_flush || self.bug && is_pure),
            Ranking::AceToFive => true,
            ranking => ranking.is_lowball() && !is_pure,
        }
    }

    /// The ranks that a qualifying low may hold, with the lowest rank in bit 0.
    pub fn qualifying_ranks(&self) -> Option<u16> {
        self.qualifier.map(|top| (1 << (top + 1 - self.ranking.lowest_height())) - 1)
    }

    pub fn checked(self) -> Result<Self> {
        match self.qualifier {
            Some(top) if !(self.ranking.is_low() && (5..=14).contains(&top)) => {
                Err(Kind::Rules.error("a qualifier is 5 to 14, and needs a low ranking"))
            }
            _ => Ok(self),
        }
    }
}
