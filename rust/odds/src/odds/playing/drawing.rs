//! How the seats of a question draw.

use wildpoker_eval::card::CardSet;

#[derive(Clone, Copy)]
pub enum Policy {
    /// As `Best`, but a seat that is listed short of cards has made its discard for the next draw.
    AsListed,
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
pub struct Drawing {
    /// One for each seat.
    pub policies: Vec<Policy>,
    /// With `None`, each seat has the draws that its cards and the board do not show to be past.
    pub draws_left: Option<usize>,
    /// Whether seats see the board cards that are given before their turn.
    pub foreseen: bool,
}

/// A seat throws all its down cards but these, unless it has the score `until`.
#[derive(Clone, Copy)]
pub struct Keep {
    pub cards: CardSet,
    pub until: Option<u32>,
}

impl Policy {
    /// `None` if the seat stands pat, and `Some(None)` if it draws as well as it can.
    pub fn at_a_draw(self, is_first: bool) -> Option<Option<Keep>> {
        match self {
            Self::Keep { cards, until } if is_first || until.is_some() => {
                Some(Some(Keep { cards, until }))
            }
            Self::KeepThenBest(cards) if is_first => Some(Some(Keep { cards, until: None })),
            Self::AsListed | Self::Best | Self::KeepThenBest(_) => Some(None),
            Self::Pat | Self::Keep { .. } => None,
        }
    }
}
