//! One ranked hand, and its explanation, which is worked out only when it is asked for.

mod direct;
mod search;

pub(crate) use direct::Roles;

use crate::card::{self, CardSet, FIRST_JOKER, Holding};
use crate::lookup;
use crate::rules::{Ranking, Rules};
use crate::score::{Category, Score, Value, rank_at};
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    holding: Holding,
    rules: Rules,
    score: Score,
}

/// A card of a hand, and the card that it counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    pub card: u8,
    pub plays_as: u8,
}

impl Hand {
    /// The best five of a holding whose wild cards are settled.
    #[inline]
    pub fn best_of(holding: Holding, rules: Rules) -> Option<Self> {
        let score = lookup::rank(holding, &rules).told_as(rules.purity);
        (score != Score::NONE).then_some(Self { holding, rules, score })
    }

    /// The hand of natural sevens, if a holding has exactly two.
    pub fn natural_sevens(holding: Holding, rules: Rules) -> Option<Self> {
        let sevens = holding.natural & CardSet::of_ranks(card::rank_bit(rank_at(7)));
        let score = Score::NATURAL_SEVENS.using_wilds(0).told_as(rules.purity);
        (sevens.len() == 2).then(|| Self {
            holding: Holding::new(sevens, CardSet::EMPTY),
            rules,
            score,
        })
    }

    pub fn holding(&self) -> Holding {
        self.holding
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn score(&self) -> Score {
        self.score
    }

    pub fn value(&self) -> Value {
        self.score.value().expect("a hand has a score")
    }

    pub fn wilds_used(&self) -> u8 {
        self.exact(self.holding).wilds_used().unwrap_or(0)
    }

    fn exact(&self, holding: Holding) -> Score {
        lookup::rank(holding, &self.rules.counting_wilds())
    }

    /// The cards played, in the order in which they are compared, with the fewest changed.
    pub fn roles(&self) -> Vec<Role> {
        self.direct_roles().map_or_else(|| self.search_roles(), |roles| roles.to_vec())
    }

    fn direct_roles(&self) -> Option<Roles> {
        let [cards, wild] = [self.holding.cards, self.holding.wild()].map(CardSet::code_mask);
        Roles::find(cards, wild, &self.value(), &self.rules)
    }
}

/// Whether a wild card may take a rank in some hand, which only a bug may not.
#[inline]
fn may_take_rank(card: u8, rank: u8, value: &Value, rules: &Rules) -> bool {
    let is_bug = rules.bug && rules.ranking == Ranking::High && CardSet::PLAIN_JOKERS.has(card);
    let is_fifth_ace = || !rules.five_of_a_kind && value.heights() == [14, 14, 14, 14, 13];
    let category = value.category;
    !is_bug
        || rank == rank_at(14)
        || category.is_straight()
        || category.is_flush()
        || is_fifth_ace()
}

/// Whether the cards that a hand plays as are not a flush by accident.
#[inline]
fn is_sound(plays_as: impl Iterator<Item = u8>, value: &Value) -> bool {
    let would_be_flush = matches!(value.category, Category::HighCard | Category::Straight)
        && value.ranking.has_straights_and_flushes()
        && value.heights().len() == 5;
    !would_be_flush || !plays_as.fold(0u8, |suits, code| suits | 1 << (code % 4)).is_power_of_two()
}

impl Display for Hand {
    /// Such as `Full house, kings over sixes: Ks Kc 2d(K) 6h 6c`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:", self.score.describe().map_err(|_| fmt::Error)?)?;
        let suit_matters = self.value().category.is_flush();
        for Role { card, plays_as } in self.roles() {
            write!(formatter, " {}", card::name(card))?;
            let same_rank = card < FIRST_JOKER && card / 4 == plays_as / 4;
            match card::name(plays_as) {
                _ if card == plays_as => {}
                name if suit_matters || same_rank => write!(formatter, "({name})")?,
                name => write!(formatter, "({})", &name[..1])?,
            }
        }
        Ok(())
    }
}
