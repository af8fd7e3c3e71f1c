//! One ranked hand, and its explanation, which is worked out only when it is asked for.

mod badugi;
mod direct;
mod role;
mod search;

pub(crate) use direct::Roles;
pub use role::Role;

use crate::card::{self, CardSet, FIRST_JOKER, Holding};
use crate::kernel::rank_one;
use crate::rules::Rules;
use crate::score::{Score, Value, rank_at};
use std::fmt::{self, Display};

/// The best five of some cards. It displays as its name and its cards.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    holding: Holding,
    rules: Rules,
    score: Score,
}

impl Hand {
    /// The best five of a holding whose wild cards are settled.
    #[inline]
    pub fn best_of(holding: Holding, rules: Rules) -> Option<Self> {
        let score = rank_one(holding, &rules).with_purity(rules.purity);
        (score != Score::NONE).then_some(Self { holding, rules, score })
    }

    /// The hand of natural sevens, if a holding has exactly two.
    pub fn natural_sevens(holding: Holding, rules: Rules) -> Option<Self> {
        let sevens = holding.natural & CardSet::of_ranks(card::rank_bit(rank_at(7)));
        let score = Score::NATURAL_SEVENS.using_wilds(0).with_purity(rules.purity);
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
        self.score.value().expect("a hand has a score").spelled_by(self.rules.ranking)
    }

    /// How many of its cards do not play as themselves.
    pub fn wilds_used(&self) -> u8 {
        rank_one(self.holding, &self.rules.counting_wilds()).wilds_used().unwrap_or(0)
    }

    /// The cards played, in the order in which they are compared, with the fewest changed.
    pub fn roles(&self) -> Vec<Role> {
        self.direct_roles().map_or_else(|| self.search_roles(), |roles| roles.to_vec())
    }

    fn search_roles(&self) -> Vec<Role> {
        search::roles(self.holding, &self.value(), &self.rules)
    }

    fn direct_roles(&self) -> Option<Roles> {
        let [cards, wild] = [self.holding.cards, self.holding.wild()].map(CardSet::code_mask);
        Roles::find(cards, wild, &self.value(), &self.rules)
    }
}

impl Display for Hand {
    /// Such as `Full house, kings over sixes: Ks Kc 2d(K) 6h 6c`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:", self.score.describe().map_err(|_| fmt::Error)?)?;
        let suit_matters = self.value().category.is_flush() || self.rules.ranking.is_badugi();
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Deck;
    use crate::rules::Ranking;

    #[test]
    fn the_direct_way_finds_what_the_search_does() {
        let high = (0..8).map(|flags| {
            let [bug, double_ace_flush, no_five] = [1, 2, 4].map(|flag| flags & flag != 0);
            Rules { bug, double_ace_flush, five_of_a_kind: !no_five, ..Rules::USUAL }
        });
        let lows = Ranking::USUAL[1..].iter().map(|&ranking| Rules { ranking, ..Rules::USUAL });
        let jokers = CardSet::of_codes(&[52, 53, 58, 63]);
        let decks = [
            CardSet::STANDARD | CardSet::JOKERS,
            CardSet::of_suits([0, 0x1fff, 0x1fff, 0]) | jokers,
            CardSet::of_ranks(0b1_1110_0000_0011) | jokers,
            CardSet::of_ranks(0b1_0000_0000_0011) | jokers,
        ];
        let wilds = [0, 1 << 12, 1 << 12 | 1 << 10 | 1].map(CardSet::of_ranks);
        let wilds = [wilds[0], wilds[1], wilds[2], CardSet::of_suits([0, 0x1555, 3, 0])];
        let (mut hands, mut found) = (0, 0);
        for rules in high.chain(lows) {
            for (seed, deck) in (0..).zip(decks) {
                let deck = Deck::new(deck, seed);
                for row in 0..6000 {
                    let mut shuffle = deck.shuffled(row);
                    let codes = Vec::from_iter(
                        (0..[3, 5, 7, 7, 11][row as usize % 5]).map(|_| shuffle.draw()),
                    );
                    let holding = Holding::new(CardSet::of_codes(&codes), wilds[row as usize % 4]);
                    let hand = Hand::best_of(holding, rules).unwrap();
                    hands += 1;
                    if let Some(roles) = hand.direct_roles() {
                        assert_eq!(roles.to_vec(), hand.search_roles(), "{codes:?} in {hand:?}");
                        assert_eq!(roles.changes, hand.wilds_used(), "{hand}");
                        found += 1;
                    }
                }
            }
        }
        assert!(found * 10 > hands * 9, "{found} of {hands}");
    }
}
