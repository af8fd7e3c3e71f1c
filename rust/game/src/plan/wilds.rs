//! The wild rules.

use super::flow::is_rank;
use super::reads::Reads;
use serde::Deserialize;
use wildpoker_eval::CardSet;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WildRule {
    pub source: Source,
    pub reads: Reads,
    /// Whether it leaves board cards as they are.
    pub own_only: bool,
}

/// What names the wild cards, as in `wildpoker.parts`.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Source {
    Fixed { cards: Cards },
    BoardRank { place: usize },
    BoardCard { place: usize },
    BoardExtreme { highest: bool },
    OwnRank { among: Among, highest: bool, ace: Ace, suits: Cards, shown_by_next: bool },
    ChosenRank { among: Among, aces: bool },
    UpBetween { first: usize, second: usize },
    AfterUp { ranks: Vec<u8> },
    LastUp { ranks: Vec<u8>, default: Option<u8> },
    ClimbingRank { start: u8 },
    PlayerCount,
}

/// A set that is written as a list of codes.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(from = "Vec<u8>")]
pub struct Cards(pub CardSet);

impl From<Vec<u8>> for Cards {
    fn from(codes: Vec<u8>) -> Self {
        Self(CardSet::of_codes(&codes))
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Among {
    Down,
    Up,
    All,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Ace {
    High,
    Low,
    Skipped,
}

impl Source {
    /// The cards that it singles out, where it may not treat all suits alike.
    pub fn cards_named(&self) -> CardSet {
        match self {
            Self::Fixed { cards } | Self::OwnRank { suits: cards, .. } => cards.0,
            Self::BoardRank { .. }
            | Self::BoardCard { .. }
            | Self::BoardExtreme { .. }
            | Self::ChosenRank { .. }
            | Self::UpBetween { .. }
            | Self::AfterUp { .. }
            | Self::LastUp { .. }
            | Self::ClimbingRank { .. }
            | Self::PlayerCount => CardSet::EMPTY,
        }
    }

    /// The place of a board card that it makes wild, whatever that card is.
    pub fn wild_place(&self) -> Option<usize> {
        match *self {
            Self::BoardRank { place } | Self::BoardCard { place } => Some(place),
            _ => None,
        }
    }

    /// A rule that always names these cards.
    pub fn always(cards: CardSet) -> Self {
        Self::Fixed { cards: Cards(cards) }
    }

    /// Whether the cards that it names in a deal can depend on their suits.
    pub fn varies_by_suit(&self) -> bool {
        let named = self.cards_named();
        !matches!(self, Self::Fixed { .. }) && named != CardSet::of_ranks(named.ranks())
    }

    /// Whether its numbers are those of ranks, and of places on a board of this size.
    pub fn is_real(&self, board: usize) -> bool {
        match self {
            Self::BoardRank { place } | Self::BoardCard { place } => *place < board,
            Self::UpBetween { first, second } => *first.max(second) < board,
            Self::AfterUp { ranks } => ranks.iter().copied().all(is_rank),
            Self::LastUp { ranks, default } => ranks.iter().chain(default).copied().all(is_rank),
            Self::ClimbingRank { start } => is_rank(*start),
            Self::Fixed { .. }
            | Self::BoardExtreme { .. }
            | Self::OwnRank { .. }
            | Self::ChosenRank { .. }
            | Self::PlayerCount => true,
        }
    }
}
