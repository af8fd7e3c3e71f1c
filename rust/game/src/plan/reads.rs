//! What a part of a game looks at. Other code asks this, and need not know the part.

use super::outline::Outline;
use crate::deal::Face;
use serde::Deserialize;

/// What a part looks at, besides the cards that make a hand.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reads {
    pub board: Vec<usize>,
    /// Whether the cards at those places may be swapped.
    pub any_order: bool,
    /// A seat's own down cards, and its own up cards.
    pub down: bool,
    pub up: bool,
    /// When each up card came.
    pub order: bool,
    /// The up cards of other seats.
    pub others: bool,
    /// How many seats are in.
    pub players: bool,
    /// Which of the cards that it looks at the seat chooses.
    #[serde(default)]
    pub choice: bool,
}

impl Reads {
    pub fn is_nothing(&self) -> bool {
        let Self { board, any_order: _, down, up, order, others, players, choice: _ } = self;
        board.is_empty() && !(down | up | order | others | players)
    }

    /// The most cards that a seat can have to choose from.
    pub fn choices(&self, outline: &Outline) -> usize {
        let may_be_up = outline.own.iter().filter(|card| card.face == Face::Up || card.may_buy_up);
        match (self.choice, self.down, self.up) {
            (false, ..) => 0,
            (true, true, true) => outline.own.len() + outline.dropped.len() + outline.extra,
            (true, true, false) => {
                outline.count_own(Face::Down) + outline.dropped.len() + outline.extra
            }
            (true, false, _) => may_be_up.count() + outline.extra,
        }
    }

    /// Whether it may come out otherwise for each seat.
    pub fn is_personal(&self) -> bool {
        self.down || self.up
    }

    /// Whether it reads every seat's up cards in the order of the deal, folded seats' too.
    pub fn follows_the_deal(&self) -> bool {
        self.order && self.others
    }

    /// Whether it matters which cards of a seat that is in are up.
    pub fn tells_faces_apart(&self) -> bool {
        self.down != self.up || (self.others && !self.order)
    }

    /// Whether the cards at the showdown may not tell its rank, so that a caller may give it.
    pub fn accepts_given_rank(&self) -> bool {
        self.follows_the_deal() || self.players
    }
}
