//! A deal as it looks to one seat, and as format 1 of stored hands took it to be.

use super::{Deal, Face, Fate, Owner};
use wildpoker_eval::card::{CardSet, FIRST_JOKER, UNKNOWN};

impl Deal {
    /// The deal with nothing in it that is hidden from a seat or, for `None`, from a spectator.
    pub fn seen_by(&self, viewer: Option<usize>) -> Self {
        let mut seen = self.clone();
        for seat in (0..self.seats.len()).filter(|&seat| Some(seat) != viewer) {
            seen.seats[seat].setting = None;
            // Which of its down cards it gave up is hidden too, so those kept are the last ones.
            let mut kept = self.down_as_seen(seat);
            for card in seen.cards.iter_mut().rev() {
                if card.owner == Owner::seat(seat) && !card.face.is_seen() {
                    card.code = UNKNOWN;
                    card.fate = if kept > 0 { Fate::Held } else { Fate::Gone };
                    kept = kept.saturating_sub(1);
                }
            }
        }
        seen.renumber_jokers(viewer.map(Owner::seat));
        seen
    }

    /// The numbers of plain jokers would tell how many were dealt to others before them.
    fn renumber_jokers(&mut self, viewer: Option<Owner>) {
        let mut jokers = self.cards.clone();
        jokers.retain(|card| CardSet::PLAIN_JOKERS.has(card.code));
        jokers.sort_by_key(|card| {
            let is_own = Some(card.owner) == viewer;
            (!card.is_held(), card.owner != Owner::Board, !is_own, card.face.is_seen())
        });
        let mut order = Vec::new();
        for joker in jokers {
            if !order.contains(&joker.code) {
                order.push(joker.code);
            }
        }
        let settings = self.seats.iter_mut().flat_map(|seat| seat.setting.iter_mut().flatten());
        for code in self.cards.iter_mut().map(|card| &mut card.code).chain(settings) {
            if let Some(number) = order.iter().position(|old| old == code) {
                *code = FIRST_JOKER + number as u8;
            }
        }
    }

    /// The deal by which a hand stored in format 1 found who starts a round.
    ///
    /// It took the nth up card that each seat still held for one street, and a seat's last up
    /// cards for those that it had bought.
    pub fn as_in_format_1(&self) -> Self {
        let mut old = self.clone();
        old.cards.retain(|card| card.is_held());
        old.cards.sort_by_key(|card| card.owner);
        for seat in 0..self.seats.len() {
            let owner = Owner::seat(seat);
            let own = self.cards.iter().filter(|card| card.owner == owner && self.is_in(seat));
            let bought = own.filter(|card| card.face == Face::Bought).count();
            let showing = self.codes(owner, true).len().saturating_sub(bought);
            let up = old.cards.iter_mut().filter(|card| card.owner == owner && card.face.is_seen());
            for (street, card) in up.enumerate() {
                card.step = street as u8;
                card.face = Face::Up;
                if street >= showing {
                    (card.code, card.face) = (UNKNOWN, Face::Shown);
                }
            }
        }
        old
    }
}
