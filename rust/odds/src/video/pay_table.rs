//! A pay table, and the line that pays a hand.
//!
//! A hand may be paid for less than its best category, so each line is tested against every
//! category that the hand can make, which `CanMake` reads from the evaluator's tables.

use crate::draws::outcomes::MAX_OUTCOMES;
use num_bigint::BigInt;
use serde::Deserialize;
use std::cmp::Reverse;
use wildpoker_eval::card::{self, ALL_RANKS, CardSet, Holding};
use wildpoker_eval::lookup::CanMake;
use wildpoker_eval::score::Category::{self, *};
use wildpoker_eval::{Kind, Result};
use wildpoker_game::symmetry::Symmetry;

/// The cards in a hand.
pub const SIZE: usize = 5;
/// One outcome is reserved for hands that no line pays.
const MAX_LINES: usize = MAX_OUTCOMES - 1;
const ROYAL_CARDS: CardSet = CardSet::of_ranks(0b11111);

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum PaidHand {
    NaturalRoyal,
    WildRoyal,
    FiveOfAKind,
    StraightFlush,
    FourOfAKind,
    FullHouse,
    Flush,
    Straight,
    ThreeOfAKind,
    TwoPair,
    Pair,
}

/// What a hand needs to make a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub hand: Option<PaidHand>,
    /// The ranks allowed for the pair, or the three or more of a kind.
    pub ranks: u16,
    /// The ranks that the fifth card may have.
    pub kicker: u16,
    /// Specific cards that the hand must hold. A joker here is any joker.
    pub holds: CardSet,
}

#[derive(Clone, Debug, Default)]
pub struct Pay {
    /// In a unit that makes every pay of the table an integer.
    pub exact: BigInt,
    pub rounded: f64,
}

/// Which line pays each hand, whatever the amounts.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct LineOrder {
    pub deck: CardSet,
    wild: CardSet,
    /// Each line and its place in the table, in the order in which they are tried.
    lines: Vec<(Line, usize)>,
}

#[derive(Clone)]
pub struct PayTable {
    pub(super) line_order: LineOrder,
    /// The pay of each line, and then 0 for no line.
    pub(super) pays: Vec<f64>,
    /// Each different exact pay from the highest, and the outcomes that have it.
    pub(super) levels: Vec<(BigInt, Vec<usize>)>,
}

impl PaidHand {
    fn category(self) -> Category {
        match self {
            Self::NaturalRoyal | Self::WildRoyal => RoyalFlush,
            Self::FiveOfAKind => FiveOfAKind,
            Self::StraightFlush => StraightFlush,
            Self::FourOfAKind => FourOfAKind,
            Self::FullHouse => FullHouse,
            Self::Flush => Flush,
            Self::Straight => Straight,
            Self::ThreeOfAKind => ThreeOfAKind,
            Self::TwoPair => TwoPair,
            Self::Pair => OnePair,
        }
    }
}

impl Line {
    #[inline]
    fn is_made_by(&self, hand: Holding, can_make: &CanMake) -> bool {
        self.hand.is_none_or(|paid| can_make.has(paid.category()))
            && self.has_its_cards(hand, can_make)
            && (self.kicker == ALL_RANKS || self.has_kicker(hand))
    }

    /// Whether a hand that can make the line's category has the ranks, or the specific cards, that
    /// it requires.
    #[inline]
    fn has_its_cards(&self, hand: Holding, can_make: &CanMake) -> bool {
        let jokers = |cards: CardSet| (cards & CardSet::JOKERS).len();
        match self.hand {
            Some(PaidHand::NaturalRoyal) => {
                (0..4).any(|suit| hand.cards == ROYAL_CARDS & CardSet::of_suit(suit))
            }
            Some(PaidHand::WildRoyal) => !hand.wild().is_empty(),
            Some(paid) => can_make.of_a_kind(paid.category().groups()[0]) & self.ranks != 0,
            None => {
                !(self.holds - hand.cards).meets(CardSet::STANDARD)
                    && jokers(self.holds) <= jokers(hand.cards)
            }
        }
    }

    /// Whether four cards make the line, and the other can be its kicker.
    fn has_kicker(&self, hand: Holding) -> bool {
        let kickers = hand.wild() | (hand.natural & CardSet::of_ranks(self.kicker));
        kickers.codes_by_suit().any(|kicker| {
            let four = hand.without(kicker);
            self.has_its_cards(four, &CanMake::new(four))
        })
    }
}

impl PayTable {
    pub fn new(jokers: CardSet, wild: CardSet, lines: Vec<(Line, Pay)>) -> Result<Self> {
        if lines.len() > MAX_LINES || !(jokers - CardSet::PLAIN_JOKERS).is_empty() {
            return Err(Kind::Rules.error("the table has too many lines, or the wrong jokers"));
        }
        let (lines, mut pays): (Vec<Line>, Vec<Pay>) = lines.into_iter().unzip();
        pays.push(Pay::default());
        // The sort is stable, so of lines that pay the same the first stays first.
        let mut outcomes: Vec<usize> = (0..pays.len()).collect();
        outcomes.sort_by_key(|&outcome| Reverse(&pays[outcome].exact));
        let lines =
            outcomes.iter().filter_map(|&place| Some((*lines.get(place)?, place))).collect();
        let levels = outcomes.chunk_by(|&one, &next| pays[one].exact == pays[next].exact);
        Ok(Self {
            line_order: LineOrder { deck: CardSet::STANDARD | jokers, wild: wild | jokers, lines },
            pays: pays.iter().map(|pay| pay.rounded).collect(),
            levels: levels.map(|level| (pays[level[0]].exact.clone(), level.to_vec())).collect(),
        })
    }

    /// The cards of five codes, if they are a hand from this deck.
    #[inline]
    pub fn checked(&self, codes: &[u8]) -> Result<CardSet> {
        let hand = card::distinct(&[codes], |_| "the hand")?;
        if hand.len() != SIZE {
            let message = format!("a hand of video poker has five cards, not {}", hand.len());
            return Err(Kind::Card.error(message));
        }
        card::check_deck(hand, self.line_order.deck).map(|()| hand)
    }

    /// The place of the line that pays a hand, or the number of lines if none does.
    #[inline]
    pub fn outcome(&self, hand: CardSet) -> usize {
        let LineOrder { wild, lines, .. } = &self.line_order;
        let hand = Holding::new(hand, *wild);
        let can_make = CanMake::new(hand);
        let made = lines.iter().find(|(line, _)| line.is_made_by(hand, &can_make));
        made.map_or(lines.len(), |&(_, place)| place)
    }

    pub(super) fn pays_most(&self, outcome: usize) -> bool {
        self.levels[0].1.contains(&outcome)
    }

    /// The suits and wild cards that no line tells apart, which give the classes of hands.
    pub(super) fn symmetry(&self) -> Symmetry {
        let LineOrder { deck, wild, lines } = &self.line_order;
        let holds_a_joker = lines.iter().any(|(line, _)| line.holds.meets(CardSet::JOKERS));
        let jokers = holds_a_joker.then_some(*deck & CardSet::JOKERS);
        let named = || lines.iter().map(|(line, _)| line.holds & CardSet::STANDARD).chain(jokers);
        // A wild card's own face counts only in a natural royal, or where a line names it.
        let like = |card: CardSet| {
            named().fold(*wild - ROYAL_CARDS, |like, named| match named.meets(card) {
                true => like & named,
                false => like - named,
            })
        };
        let alike = (*wild - ROYAL_CARDS).singles().map(like).max_by_key(|cards| cards.len());
        let distinct = [*deck, *wild].into_iter().chain(named());
        distinct.fold(Symmetry::new(alike.unwrap_or_default()), Symmetry::preserving)
    }
}
