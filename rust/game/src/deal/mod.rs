//! A deal: every card of a hand with its owner, its face and the step at which it came.
//!
//! Play builds one card by card, and `input` builds one from hands as people enter them. Bulk
//! showdowns and odds take one as the pattern of all their rows. Cards are only ever added. One
//! that is discarded, or turned over, stays where it was, marked as gone; so a deal also says what
//! each seat held at every earlier step, which a draw needs.

mod seen;

use serde::{Deserialize, Serialize};
use wildpoker_eval::card::{self, CODES, CardSet, MAX_CARDS, UNKNOWN};
use wildpoker_eval::{Kind, Result};

pub const MAX_SEATS: usize = 10;

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Seat(u8),
    Board,
}

impl Owner {
    pub fn seat(seat: usize) -> Self {
        Self::Seat(seat as u8)
    }
}

/// Which way up a card lies, and how it came to.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
pub enum Face {
    Down,
    /// A down card that an up card brought unasked.
    Extra,
    /// A down card that has been shown. All see it, but for every rule it is still down.
    Shown,
    /// The up card of a street, whether it was dealt, rolled or picked.
    Up,
    /// Dealt up for a fee, in place of a down card. It does not count in the hand showing.
    Bought,
    /// A down card that was turned up between streets. It is up, but was not dealt up.
    Exposed,
}

impl Face {
    pub fn is_seen(self) -> bool {
        self.is_up() || self == Self::Shown
    }

    pub fn is_up(self) -> bool {
        self.is_dealt_up() || self == Self::Exposed
    }

    /// Whether it has a place in the order that a wild rank may follow.
    pub fn is_dealt_up(self) -> bool {
        match self {
            Self::Up | Self::Bought => true,
            Self::Down | Self::Extra | Self::Shown | Self::Exposed => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
pub enum Fate {
    Held,
    Gone,
    /// Thrown away without the other seats' knowing.
    GoneUnseen,
}

/// One card of a deal. The order of the deal is by `step`, and then as the cards are listed.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
pub struct Dealt {
    /// It may be `UNKNOWN`.
    pub code: u8,
    pub owner: Owner,
    pub face: Face,
    pub step: u8,
    pub fate: Fate,
}

impl Dealt {
    pub fn new(code: u8, owner: Owner, face: Face, step: u8) -> Self {
        Self { code, owner, face, step, fate: Fate::Held }
    }

    pub fn is_held(&self) -> bool {
        self.fate == Fate::Held
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
pub struct Seat {
    /// The step at which it folded or was put out.
    pub left_at: Option<u8>,
    /// Its two-card hand, once it has chosen one.
    pub setting: Option<[u8; 2]>,
    /// The last step at which all saw it give up cards, or stand pat.
    pub discarded_at: Option<u8>,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq)]
pub struct Deal {
    pub cards: Vec<Dealt>,
    pub seats: Vec<Seat>,
    /// The step that the hand has reached.
    pub step: u8,
    /// A wild rank that the caller gave, in place of what the rules would name; 13 is no rank.
    pub wild_rank: Option<u8>,
}

/// What errors call the group of cards at an index: the seats, and then the board.
pub fn place_name(group: usize, players: usize) -> String {
    if group < players { format!("seat {group}") } else { "the board".to_owned() }
}

impl Deal {
    pub fn new(players: usize) -> Result<Self> {
        if !(1..=MAX_SEATS).contains(&players) {
            return Err(Kind::Deal.error(format!("a deal has 1 to {MAX_SEATS} seats")));
        }
        let seats = vec![Seat::default(); players];
        Ok(Self { cards: Vec::with_capacity(64), seats, step: 0, wild_rank: None })
    }

    pub fn seat_mut(&mut self, seat: usize) -> Result<&mut Seat> {
        self.seats.get_mut(seat).ok_or_else(|| Kind::Deal.error(format!("there is no seat {seat}")))
    }

    pub fn is_in(&self, seat: usize) -> bool {
        self.seats.get(seat).is_some_and(|seat| seat.left_at.is_none())
    }

    /// The seats, and then the board.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        (0..self.seats.len()).map(Owner::seat).chain([Owner::Board])
    }

    pub fn had(&self, owner: Owner) -> impl Iterator<Item = &Dealt> {
        self.cards.iter().filter(move |card| card.owner == owner)
    }

    pub fn held(&self, owner: Owner) -> impl Iterator<Item = &Dealt> {
        self.had(owner).filter(|card| card.is_held())
    }

    /// How many of the steps that deal a card have yet to give a seat one.
    pub fn count_due(&self, seat: u8, steps: impl Iterator<Item = u8>) -> usize {
        let last = self.had(Owner::Seat(seat)).map(|card| card.step).max();
        steps.filter(|&step| self.is_in(seat.into()) && Some(step) > last).count()
    }

    /// The codes of the cards held that all can see, or of the others, in the order they came.
    pub fn codes(&self, owner: Owner, seen: bool) -> Vec<u8> {
        self.held(owner).filter(|card| card.face.is_seen() == seen).map(|card| card.code).collect()
    }

    /// How many down cards the other seats take a seat to hold.
    pub fn down_as_seen(&self, seat: usize) -> usize {
        let own = self.cards.iter().filter(|card| card.owner == Owner::seat(seat));
        own.filter(|card| !card.face.is_seen() && card.fate != Fate::Gone).count()
    }

    /// Gives out a card at the present step.
    pub fn add(&mut self, owner: Owner, code: u8, face: Face) -> Result<()> {
        if let Owner::Seat(seat) = owner {
            self.seat_mut(seat.into())?;
        }
        if code >= CODES && code != UNKNOWN {
            return Err(card::bad_code(code));
        }
        if self.held(owner).count() == MAX_CARDS {
            return Err(Kind::Deal.error(format!("a place has at most {MAX_CARDS} cards")));
        }
        self.cards.push(Dealt::new(code, owner, face, self.step));
        Ok(())
    }

    /// Takes a card from a seat. Of several unknown ones it is a down card.
    pub fn remove(&mut self, seat: usize, code: u8, fate: Fate) -> Result<()> {
        let is_it = |card: &&mut Dealt| {
            card.owner == Owner::seat(seat) && card.is_held() && card.code == code
        };
        let found = self.cards.iter_mut().filter(is_it).min_by_key(|card| card.face.is_seen());
        let lacks = || Kind::Deal.error(format!("seat {seat} does not hold that card"));
        found.map(|card| card.fate = fate).ok_or_else(lacks)
    }

    /// Takes all the cards of a seat, to be shuffled.
    pub fn gather(&mut self, seat: usize) {
        let own = self.cards.iter_mut().filter(|card| card.owner == Owner::seat(seat));
        own.for_each(|card| card.fate = Fate::Gone);
    }

    /// Names the unknown ones among what `codes` lists, from the same list with more known.
    pub fn identify(&mut self, owner: Owner, seen: bool, codes: &[u8]) {
        let is_listed = |card: &&mut Dealt| {
            card.owner == owner && card.is_held() && card.face.is_seen() == seen
        };
        for (card, &code) in self.cards.iter_mut().filter(is_listed).zip(codes) {
            if card.code == UNKNOWN && code < CODES {
                card.code = code;
            }
        }
    }

    /// Refuses a card that is held twice.
    pub fn check(&self) -> Result<()> {
        let known = || self.cards.iter().filter(|card| card.is_held() && card.code != UNKNOWN);
        let cards = known().fold(CardSet::EMPTY, |set, card| set | CardSet::of(card.code));
        if cards.len() == known().count() {
            return Ok(());
        }
        let codes = |owner| known().filter(|it| it.owner == owner).map(|it| it.code).collect();
        let groups: Vec<Vec<u8>> = self.owners().map(codes).collect();
        let groups: Vec<&[u8]> = groups.iter().map(Vec::as_slice).collect();
        card::distinct(&groups, |group| place_name(group, self.seats.len())).map(drop)
    }
}
