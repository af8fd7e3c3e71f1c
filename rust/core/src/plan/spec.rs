//! A game as data. Python's parts write it as JSON; it is not a stored format.
//!
//! Cards are codes, ranks count from 0 (deuce), suits from 0 (clubs), and a place is the number
//! of a board card.

use super::flow::{Flow, Step, Trigger};
use super::wilds::{Among, Cards, WildRule};
use crate::card::CardSet;
use crate::deal::Face;
use crate::judge::binomial;
use crate::rules::Rules;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// What messages call the game.
    pub id: String,
    /// The jokers added to the 52 cards.
    pub jokers: Vec<u8>,
    pub steps: Vec<Step>,
    pub triggers: Vec<Trigger>,
    /// What each step, and each rule that makes contests, looks at.
    pub reads: Vec<Reads>,
    pub wilds: Vec<WildRule>,
    /// The pot is shared equally by those contests that somebody wins.
    pub contests: Vec<Contest>,
    /// Whether they come in pairs, high and low, each of which is one such share.
    #[serde(default)]
    pub is_split: bool,
}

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
    pub fn choices(&self, flow: &Flow) -> usize {
        let may_be_up = flow.own.iter().filter(|card| card.face == Face::Up || card.may_buy_up);
        match (self.choice, self.down, self.up) {
            (false, ..) => 0,
            (true, true, true) => flow.own.len() + flow.dropped.len() + flow.extra,
            (true, true, false) => flow.count_own(Face::Down) + flow.dropped.len() + flow.extra,
            (true, false, _) => may_be_up.count() + flow.extra,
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

    /// Whether it names the rank that a table remembers, which a caller may then give instead.
    pub fn is_remembered(&self) -> bool {
        self.follows_the_deal() || self.players
    }
}

/// One part of the pot, and the hand that wins it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contest {
    pub rules: Rules,
    pub hand: HandKind,
    pub ways: Vec<Way>,
    /// Exactly two own sevens that are not wild beat every other hand.
    pub natural_sevens: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum HandKind {
    /// The best five that any way allows.
    BestFive,
    /// The five cards and the two cards into which a seat sets its seven.
    SetFive,
    SetTwo,
    /// The best one of these cards that a seat has, at face value.
    BestCard {
        cards: Cards,
        among: Among,
    },
}

impl HandKind {
    /// In how many ways it sets some cards apart.
    pub fn settings(self, held: usize) -> usize {
        match self {
            Self::BestFive | Self::BestCard { .. } => 0,
            Self::SetFive | Self::SetTwo => binomial(held, 2),
        }
    }

    /// The cards that can win, if the contest is for one card.
    pub fn cards_named(self) -> Option<CardSet> {
        match self {
            Self::BestFive | Self::SetFive | Self::SetTwo => None,
            Self::BestCard { cards, .. } => Some(cards.0),
        }
    }
}

/// One way to make a hand: own cards with the board cards of any one of `lines`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Way {
    /// Exactly this many own cards and the rest of the five from the line; `None` is any five.
    pub own: Option<usize>,
    /// Lists of places. A way without board cards has one empty line.
    pub lines: Vec<Vec<usize>>,
    /// The indexes of the wild rules that hold in it.
    pub wilds: Vec<usize>,
}
