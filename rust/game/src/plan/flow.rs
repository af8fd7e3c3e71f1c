//! A game's steps and triggers, and the choices among cards that they give a seat.

use serde::Deserialize;
use wildpoker_eval::card::{CardSet, FIRST_JOKER, rank_bit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Which down cards to exchange, if any.
    Draw { most: usize },
    /// Which down cards to give to the seat on the left.
    Pass { count: usize },
    /// Which down cards to throw away for nothing.
    Discard { count: usize },
    /// Which down card to throw away, for a seat whose up card is in the gap.
    Forfeit,
    /// Which down card to exchange, for a seat that has paid to. In odds nobody pays.
    Exchange,
    /// Which down card to turn up, the one just dealt included.
    Roll,
    /// Which of the cards on the table to take as an up card.
    Take { offered: usize },
    /// At the end of a street, which down cards to expose for extra ones.
    Expose,
    /// At the end of a street, which banned cards to throw away.
    ThrowBanned,
}

impl Choice {
    pub fn is_draw(self) -> bool {
        matches!(self, Self::Draw { .. })
    }

    /// Whether its rule has a use for a `Lookahead`, and none for a solved draw.
    pub fn only_looks_ahead(self) -> bool {
        matches!(self, Self::Pass { .. } | Self::Discard { .. } | Self::Roll | Self::Take { .. })
    }
}

/// As in `wildpoker.parts`. A `gap` is the two places between whose ranks an up card may fall.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Step {
    Down { may_buy_up: bool, or_common: bool },
    Up { rolled: bool },
    Pick { offered: u8 },
    Board { count: u8 },
    Bet { if_promoted: bool },
    Draw { most: u8 },
    Give { count: u8 },
    Drop { count: u8 },
    Promote { place: usize, by: usize },
    Ban { place: usize, automatic: bool },
    KnockOut { place: usize },
    PayForWild { gap: [usize; 2] },
    Forfeit { gap: [usize; 2] },
    Replace,
    Arrange,
    Show { count: u8 },
    SetHands,
    Declare,
    NoPeek,
}

impl Step {
    /// The choice among cards that it gives each seat. Odds and bots have a rule for every one.
    pub fn choice(self) -> Option<Choice> {
        match self {
            Self::Up { rolled: true } => Some(Choice::Roll),
            Self::Pick { offered } => Some(Choice::Take { offered: offered.into() }),
            Self::Draw { most } => Some(Choice::Draw { most: most.into() }),
            Self::Give { count } => Some(Choice::Pass { count: count.into() }),
            Self::Drop { count } => Some(Choice::Discard { count: count.into() }),
            Self::Forfeit { .. } => Some(Choice::Forfeit),
            Self::Replace => Some(Choice::Exchange),
            // The showdown sets the hands, and no order of showing changes a hand.
            Self::SetHands | Self::Arrange => None,
            Self::Down { .. }
            | Self::Up { rolled: false }
            | Self::Board { .. }
            | Self::Bet { .. }
            | Self::Promote { .. }
            | Self::Ban { .. }
            | Self::KnockOut { .. }
            | Self::PayForWild { .. }
            | Self::Show { .. }
            | Self::Declare
            | Self::NoPeek => None,
        }
    }

    pub(super) fn starts_a_street(self) -> bool {
        use Step::*;
        matches!(
            self,
            Down { .. } | Up { .. } | Pick { .. } | Board { .. } | Draw { .. } | Ban { .. }
        )
    }
}

/// What a card sets off when it is dealt up. One that only play acts on is `Idle`.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Trigger {
    PayOrFold { ranks: Vec<u8> },
    ExtraCard { rank: u8, for_fee: bool, when_exposed: bool },
    Washout { card: u8 },
    Idle { card: u8 },
}

impl Trigger {
    /// The cards that set it off.
    pub fn cards(&self) -> CardSet {
        match self {
            Self::PayOrFold { ranks } => CardSet::of_ranks(rank_bits(ranks)),
            Self::ExtraCard { rank, .. } => CardSet::of_ranks(rank_bit(*rank)),
            Self::Washout { card } | Self::Idle { card } => CardSet::of(*card),
        }
    }
}

pub fn rank_bits(ranks: &[u8]) -> u16 {
    ranks.iter().fold(0, |bits, &rank| bits | rank_bit(rank))
}

pub fn is_rank(rank: u8) -> bool {
    rank < FIRST_JOKER / 4
}
