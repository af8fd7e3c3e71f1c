//! The cards of a deal in each lane, and what the board does to them before hands are made.

use super::Plan;
use crate::card::{MAX_CARDS, NO_CARD};
use crate::lanes::{Lanes, Mask};
use crate::pool::{Sets, rank_of};

/// A seat's cards, as codes. Any may be not known, or no card.
#[derive(Clone)]
pub struct Seat<L: Lanes> {
    pub down: Vec<L>,
    /// In the order dealt.
    pub up: Vec<L>,
    pub folded: L::Mask,
}

/// What a seat has once the board has taken its toll.
#[derive(Clone, Copy)]
pub struct Held<L: Lanes> {
    pub down: Sets<L>,
    pub up: Sets<L>,
    pub knocked_out: L::Mask,
    /// Neither folded nor knocked out.
    pub is_in: L::Mask,
    /// It holds a card that it had to throw away.
    pub dead: L::Mask,
}

pub struct Position<L: Lanes> {
    pub seats: Vec<Seat<L>>,
    /// By place, with room for a common card after the flow's.
    pub board: [L; MAX_CARDS],
    pub has_common_card: bool,
    /// The rank's bit, or 0 for none, in place of the rules that follow the deal or count players.
    pub wild_rank: Option<u16>,
    /// These three are filled by `resolve`.
    pub held: Vec<Held<L>>,
    pub thrown: Sets<L>,
    promoted: Option<(usize, L)>,
}

impl<L: Lanes> Held<L> {
    #[inline(always)]
    pub fn cards(&self) -> Sets<L> {
        self.down.with(self.up)
    }
}

impl<L: Lanes> Position<L> {
    #[inline(always)]
    pub fn new(players: usize) -> Self {
        let seat = Seat { down: Vec::new(), up: Vec::new(), folded: Mask::splat(false) };
        Self {
            seats: vec![seat; players],
            board: [L::splat(NO_CARD.into()); MAX_CARDS],
            has_common_card: false,
            wild_rank: None,
            held: Vec::with_capacity(players),
            thrown: Sets::empty(),
            promoted: None,
        }
    }

    /// Gives a seat its cards in the order of the flow, with any extra cards last.
    #[inline(always)]
    pub fn give(&mut self, seat: usize, cards: &[L], is_up: impl Fn(usize) -> bool) {
        let Seat { down, up, .. } = &mut self.seats[seat];
        down.clear();
        up.clear();
        for (column, &card) in cards.iter().enumerate() {
            if is_up(column) { up.push(card) } else { down.push(card) }
        }
    }

    /// The card that counts as being at a place.
    #[inline(always)]
    pub fn card_at(&self, place: usize) -> L {
        match self.promoted {
            Some((promoted, card)) if promoted == place => card,
            _ => self.board[place],
        }
    }

    #[inline(always)]
    pub fn rank_at(&self, place: usize) -> L {
        rank_of(self.card_at(place))
    }

    pub fn resolve(&mut self, plan: &Plan) {
        compiled!(L, {
            let spec = &plan.spec;
            if let Some(promotion) = spec.promotion {
                let (old, new) = (self.board[promotion.place], self.board[promotion.by]);
                let is_higher = rank_of(old).gt(rank_of(new)) & !rank_of(new).is_zero();
                self.promoted = Some((promotion.place, L::select(is_higher, new, old)));
            }
            let mut deadly = Sets::empty();
            if let Some(banned) = spec.banned {
                let cards = Sets::of_ranks(self.rank_at(banned.place));
                if banned.kills { deadly = cards } else { self.thrown = cards }
            }
            self.held.clear();
            for seat in &self.seats {
                let down = Sets::of_codes(&seat.down).without(self.thrown);
                let up = Sets::of_codes(&seat.up).without(self.thrown);
                let knocked_out = self.shows_the_knockout(plan, seat) & !seat.folded;
                let dead = !down.with(up).within(deadly).is_empty();
                let is_in = !(seat.folded | knocked_out);
                self.held.push(Held { down, up, knocked_out, is_in, dead });
            }
        })
    }

    #[inline(always)]
    fn shows_the_knockout(&self, plan: &Plan, seat: &Seat<L>) -> L::Mask {
        let Some(knockout) = plan.spec.knockout else { return Mask::splat(false) };
        let then_up = (0..knockout.after).filter(|&column| plan.is_up(column)).count();
        let shown = Sets::of_codes(&seat.up[..then_up.min(seat.up.len())]).without(self.thrown);
        !(shown.ranks() & self.rank_at(knockout.place)).is_zero()
    }
}
