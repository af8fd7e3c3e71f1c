//! A game as data. Python's parts write it as JSON; it is not a stored format.
//!
//! Cards are codes, ranks count from 0 (deuce), suits from 0 (clubs), and a place is the number
//! of a board card.

use super::flow::{Step, Trigger};
use super::reads::Reads;
use super::wilds::{Among, Cards, WildRule};
use serde::Deserialize;
use wildpoker_eval::combinations::combinations;
use wildpoker_eval::{CardSet, Rules};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// What messages call the game.
    pub id: String,
    /// With its jokers.
    pub deck: Cards,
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

/// One share of the pot, and the hand that wins it.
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
            Self::SetFive | Self::SetTwo => combinations(held, 2) as usize,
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
