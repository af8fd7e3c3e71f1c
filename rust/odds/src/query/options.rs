//! How the seats of a query draw.

use wildpoker_eval::card::CardSet;
use wildpoker_eval::error::{Kind, Result};
use wildpoker_game::plan::Plan;

#[derive(Clone, Copy)]
pub enum DrawPolicy {
    /// As `Best`, but a seat that is listed short of cards has made its discard for the next draw.
    AsEntered,
    Pat,
    /// Throws all but `cards`, at each draw until it has the score `until`, or else at the first.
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
    /// With `None`, each seat has the draws that its cards and the board do not show to be past.
    pub draws_left: Option<usize>,
    /// Whether seats see the board cards that are given before their turn.
    pub foreseen: bool,
}

/// A seat throws all its down cards but these, unless it has the score `until`.
#[derive(Clone, Copy)]
pub struct FixedHold {
    pub cards: CardSet,
    pub until: Option<u32>,
}

impl DrawPolicy {
    /// Whether the seat draws nothing at a draw, which may be the first that it has left.
    pub(super) fn stands_pat(self, is_first: bool) -> bool {
        matches!(self, Self::Pat) || (matches!(self, Self::Keep { until: None, .. }) && !is_first)
    }

    /// What a seat that does not stand pat keeps, or `None` if it draws as well as it can.
    pub(super) fn fixed_hold(self, is_first: bool) -> Option<FixedHold> {
        match self {
            Self::Keep { cards, until } => Some(FixedHold { cards, until }),
            Self::KeepThenBest(cards) if is_first => Some(FixedHold { cards, until: None }),
            Self::AsEntered | Self::Pat | Self::Best | Self::KeepThenBest(_) => None,
        }
    }
}

/// How a deal is played on.
#[derive(Clone)]
pub struct PlayOptions {
    pub drawing: DrawOptions,
    pub origin: DealOrigin,
}

#[derive(Clone)]
pub enum DealOrigin {
    /// Someone listed it. Board cards beyond those `turned` are supposed, and do not date it.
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
    /// For each pass: whom the viewer gave to, what, and what came back if that seat gave to them.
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
