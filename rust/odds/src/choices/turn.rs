//! One seat's turn to choose, and what it may see by then.

use wildpoker_eval::{CardSet, NO_CARD, UNKNOWN};
use wildpoker_game::{Choice, Deal, Dealt, Face, Owner, Plan};

/// The lists hold cells: indexes into the cards of a deal, and so into a row of their codes.
#[derive(Clone)]
pub struct Turn {
    pub seat: usize,
    pub step: u8,
    pub choice: Choice,
    /// How many draws the game has from this step on.
    pub draws_left: usize,
    pub down: Vec<usize>,
    pub up: Vec<usize>,
    pub board: Vec<usize>,
    /// The up cards of the next seat to take a card, which is offered what this one leaves.
    pub(super) next_up: Option<Vec<usize>>,
    /// Every card that is face up by then, the seat's own and the board's too.
    pub(super) face_up: Vec<usize>,
    /// A deal of those cards alone.
    pub(super) seen: Deal,
}

impl Turn {
    /// If the board is `foreseen`, the seat sees its known cards before they are turned.
    pub fn new(
        plan: &Plan,
        deal: &Deal,
        seat: usize,
        step: u8,
        choice: Choice,
        foreseen: bool,
    ) -> Self {
        let owner = Owner::seat(seat);
        // Seats take cards in turn, but roll theirs all at once.
        let takes = matches!(choice, Choice::Take { .. });
        let is_face_up = |card: &Dealt| match card.owner {
            Owner::Board => card.step < step || (foreseen && card.code != UNKNOWN),
            // Such a cell is empty until its card is exposed.
            _ if card.face == Face::Exposed && card.code == NO_CARD => true,
            other => card.face.is_seen() && card.step < step + u8::from(takes && other < owner),
        };
        let has_come = |card: &Dealt| card.face == Face::Extra || card.step <= step;
        let next = (seat + 1..deal.seats.len()).find(|&next| takes && deal.is_in(next));
        let up_of = |seat| cells_held(deal, Owner::seat(seat), is_face_up);
        let face_up = cells_where(deal, is_face_up);
        let cards = face_up.iter().map(|&cell| deal.cards[cell]).collect();
        Self {
            seat,
            step,
            choice,
            draws_left: plan.outline.draws.iter().filter(|draw| draw.step >= step).count(),
            down: cells_held(deal, owner, |card| !card.face.is_seen() && has_come(card)),
            up: up_of(seat),
            next_up: next.map(up_of),
            board: cells_where(deal, |card| card.owner == Owner::Board && is_face_up(card)),
            face_up,
            seen: Deal { cards, seats: deal.seats.clone(), step, wild_rank: deal.wild_rank },
        }
    }
}

pub fn cells_where(deal: &Deal, is_wanted: impl Fn(&Dealt) -> bool) -> Vec<usize> {
    (0..deal.cards.len()).filter(|&cell| is_wanted(&deal.cards[cell])).collect()
}

pub fn cells_held(deal: &Deal, owner: Owner, is_wanted: impl Fn(&Dealt) -> bool) -> Vec<usize> {
    cells_where(deal, |card| card.owner == owner && card.is_held() && is_wanted(card))
}

#[inline(always)]
pub fn cards_in(cells: &[usize], row: &[u8]) -> CardSet {
    cells.iter().fold(CardSet::EMPTY, |cards, &cell| cards | CardSet::of(row[cell]))
}
