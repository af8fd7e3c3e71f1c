//! Which cards of a deal can change places without changing its outcome.

use super::Plan;
use crate::deal::{Deal, Face, Owner};

/// Cards of a deal with equal roles are interchangeable.
#[derive(Clone, PartialEq, Eq)]
pub enum Role {
    Own {
        seat: u8,
        is_up: bool,
    },
    /// Whether the card is in each of the game's lists of board places.
    Board(Vec<bool>),
    Unique(usize),
}

impl Plan {
    /// The role of one card of a deal, or `None` if it cannot matter.
    pub fn role(&self, deal: &Deal, cell: usize) -> Option<Role> {
        let card = &deal.cards[cell];
        let Owner::Seat(seat) = card.owner else {
            let earlier = deal.cards[..cell].iter().filter(|card| card.owner == Owner::Board);
            return Some(self.role_on_the_board(earlier.count(), cell));
        };
        if card.face.is_dealt_up() && self.follows_the_deal() {
            return Some(Role::Unique(cell));
        }
        if !card.is_held() || !deal.is_in(seat.into()) {
            return None;
        }
        // When the deck runs short, the order says who gets an extra card. Where down cards are
        // turned one by one, it says whether a washout ever is.
        let order_matters = !self.outline.bring_free_cards.is_empty()
            || (self.outline.may_trigger(Face::Down) && !self.outline.washouts.is_empty())
            || self.reads().any(|reads| reads.order);
        if self.outline.may_trigger(card.face) && order_matters {
            return Some(Role::Unique(cell));
        }
        let may_wash_out = card.face.is_dealt_up() && !self.outline.washouts.is_empty();
        let is_up = may_wash_out || (card.face.is_up() && self.tells_faces_apart());
        Some(Role::Own { seat, is_up })
    }

    pub fn role_on_the_board(&self, place: usize, cell: usize) -> Role {
        let is_singled_out = self.reads().any(|it| !it.any_order && it.board.contains(&place));
        if is_singled_out || place == self.outline.board.len() {
            return Role::Unique(cell);
        }
        let lines = self.ways().flat_map(|way| &way.lines);
        let lists = lines.chain(self.reads().map(|reads| &reads.board));
        Role::Board(lists.map(|places| places.contains(&place)).collect())
    }
}
