//! The options of a query: how its seats draw, and where its deal came from.

use wildpoker_eval::{CardSet, Kind, Result};
use wildpoker_game::Plan;

#[derive(Clone, Copy)]
pub enum DrawPolicy {
    /// As `Best`, but a seat that is entered short of cards has discarded for the next draw.
    AsEntered,
    Pat,
    /// Throws all but `cards`: at every draw until it reaches the score `until`, or with no such
    /// score, at the first draw only.
    Keep {
        cards: CardSet,
        until: Option<u32>,
    },
    Best,
    /// Throws all but these at the first draw, and then draws as `Best`.
    KeepThenBest(CardSet),
}

#[derive(Clone)]
pub struct DrawOptions {
    /// One for each seat.
    pub policies: Vec<DrawPolicy>,
    /// With `None`, each seat's remaining draws are inferred from its cards and the board.
    pub draws_left: Option<usize>,
    /// Whether seats see the given board cards before those are turned.
    pub foreseen: bool,
}

/// A seat throws its other down cards, up to `most`, unless it has the score `until`.
#[derive(Clone, Copy)]
pub struct FixedHold {
    pub cards: CardSet,
    pub until: Option<u32>,
    pub most: usize,
}

impl DrawPolicy {
    /// Whether the seat draws nothing at a draw, which may be the first that it has left.
    pub(super) fn stands_pat(self, is_first: bool) -> bool {
        matches!(self, Self::Pat) || (matches!(self, Self::Keep { until: None, .. }) && !is_first)
    }

    /// What a seat that does not stand pat keeps, or `None` if it draws as well as it can.
    pub(super) fn fixed_hold(self, is_first: bool, most: usize) -> Option<FixedHold> {
        match self {
            Self::Keep { cards, until } => Some(FixedHold { cards, until, most }),
            Self::KeepThenBest(cards) if is_first => Some(FixedHold { cards, until: None, most }),
            Self::AsEntered | Self::Pat | Self::Best | Self::KeepThenBest(_) => None,
        }
    }
}

/// How the rest of a deal is played.
#[derive(Clone)]
pub struct PlayOptions {
    pub drawing: DrawOptions,
    pub origin: DealOrigin,
}

#[derive(Clone)]
pub enum DealOrigin {
    /// A user entered it. Only the first `turned` board cards show how far the hand has gone; any
    /// others are hypothetical.
    Entered { turned: usize },
    /// Its cards are as they were dealt, before any was passed or discarded.
    Dealt,
    /// It is one seat's view of a hand that is being played.
    InPlay(PlayerView),
}

#[derive(Clone)]
pub struct PlayerView {
    /// The cards on the table, for a seat to take.
    pub offered: CardSet,
    /// For each pass: the seat that the viewer passed to, the cards, and which of the viewer's
    /// cards came back, if that seat passes to the viewer.
    pub gifts: Vec<(usize, CardSet, Option<CardSet>)>,
    pub may_wash_out: bool,
    /// For each seat, the chance that it has made its choices well, and not at random.
    pub skill: Vec<f64>,
}

impl PlayOptions {
    pub(super) fn view(&self) -> Option<&PlayerView> {
        match &self.origin {
            DealOrigin::InPlay(view) => Some(view),
            DealOrigin::Entered { .. } | DealOrigin::Dealt => None,
        }
    }

    pub(super) fn check(&self, plan: &Plan, players: usize) -> Result<()> {
        let fits = self.drawing.policies.len() == players
            && self.drawing.draws_left.is_none_or(|left| left <= plan.outline.draws.len())
            && self.view().is_none_or(|view| view.skill.len() == players);
        if fits { Ok(()) } else { Err(Kind::Value.error("the ways to play do not fit the deal")) }
    }
}
