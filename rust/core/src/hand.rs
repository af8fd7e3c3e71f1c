//! One ranked hand, and its explanation, which is worked out only when it is asked for.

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
        let value = self.value();
        let cast = Cast { hand: self, value, changes: usize::from(self.wilds_used()) };
        let mut cards = self.played();
        let suits = if value.category.is_flush() { &[3, 2, 1, 0].map(Some)[..] } else { &[None] };
        let roles = suits.iter().find_map(|&suit| cast.search(&mut cards, &mut Vec::new(), suit));
        roles.expect("the cards that make a hand can be put in its order")
    }

    /// No card makes a hand worse, so those whose loss changes nothing are the ones not played.
    /// The natural cards come first, from the highest.
    fn played(&self) -> Vec<u8> {
        let (best, mut kept) = (self.exact(self.holding), self.holding);
        for code in self.holding.wild().codes().rev().chain(self.holding.natural.codes()) {
            if self.exact(kept.without(code)) == best {
                kept = kept.without(code);
            }
        }
        kept.natural.codes().rev().chain(kept.wild().codes()).collect()
    }
}

/// The search for the place of each of five cards.
struct Cast<'a> {
    hand: &'a Hand,
    value: Value,
    changes: usize,
}

impl Cast<'_> {
    fn search(
        &self,
        cards: &mut Vec<u8>,
        roles: &mut Vec<Role>,
        flush: Option<u8>,
    ) -> Option<Vec<Role>> {
        let Some(&height) = self.value.heights().get(roles.len()) else {
            return self.is_sound(roles).then(|| roles.clone());
        };
        for index in 0..cards.len() {
            let card = cards.remove(index);
            for plays_as in self.choices(card, rank_at(height), flush, roles) {
                roles.push(Role { card, plays_as });
                let in_budget = changes(roles) <= self.changes;
                let found = if in_budget { self.search(cards, roles, flush) } else { None };
                roles.pop();
                if found.is_some() {
                    return found;
                }
            }
            cards.insert(index, card);
        }
        None
    }

    /// What a card may be in a place: first itself, then a card that the hand does not hold.
    fn choices(&self, card: u8, rank: u8, flush: Option<u8>, roles: &[Role]) -> Vec<u8> {
        let holding = self.hand.holding;
        let may_change = !holding.natural.has(card) && self.may_take_rank(card, rank);
        let is_allowed = |&code: &u8| {
            let suit = code % 4;
            let fits_the_card = code == card || (may_change && card::may_take_suit(card, suit));
            fits_the_card && flush.is_none_or(|flush| flush == suit)
        };
        let mut codes: Vec<u8> = (rank * 4..rank * 4 + 4).rev().filter(is_allowed).collect();
        let is_taken = |code| holding.cards.has(code) || roles.iter().any(|it| it.plays_as == code);
        codes.sort_by_key(|&code| (code != card, is_taken(code)));
        codes
    }

    fn may_take_rank(&self, card: u8, rank: u8) -> bool {
        let (rules, category) = (&self.hand.rules, self.value.category);
        let is_bug = rules.bug && rules.ranking == Ranking::High && CardSet::PLAIN_JOKERS.has(card);
        let fifth_ace = !rules.five_of_a_kind && self.value.heights() == [14, 14, 14, 14, 13];
        !is_bug || rank == rank_at(14) || category.is_straight() || category.is_flush() || fifth_ace
    }

    /// Whether the cards are not a flush by accident.
    fn is_sound(&self, roles: &[Role]) -> bool {
        let suited =
            roles.len() == 5 && roles.iter().all(|it| it.plays_as % 4 == roles[0].plays_as % 4);
        let would_be_flush = matches!(self.value.category, Category::HighCard | Category::Straight);
        !(suited && would_be_flush && self.value.ranking.has_straights_and_flushes())
    }
}

fn changes(roles: &[Role]) -> usize {
    roles.iter().filter(|role| role.card != role.plays_as).count()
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
