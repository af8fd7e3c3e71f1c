//! Which cards make a hand and what each becomes, by trying them in order. This defines the answer
//! that `direct` reaches sooner.

use super::role::{Role, is_sound, may_take_rank};
use crate::card::{self, Holding};
use crate::kernel::rank_one;
use crate::rules::Rules;
use crate::score::{Value, rank_at};

/// The roles in the best hand of a holding, which has this `value`.
pub fn roles(holding: Holding, value: &Value, rules: &Rules) -> Vec<Role> {
    let exact = |holding| rank_one(holding, &rules.counting_wilds());
    // No card makes a hand worse, so those whose loss changes nothing are the ones not played.
    let (best, mut kept) = (exact(holding), holding);
    for code in holding.wild().codes().rev().chain(holding.natural.codes()) {
        if exact(kept.without(code)) == best {
            kept = kept.without(code);
        }
    }
    let mut cards = kept.natural.codes().rev().chain(kept.wild().codes()).collect();
    let search = Search { holding, value, rules, changes: best.wilds_used().unwrap_or(0).into() };
    let suits = if value.category.is_flush() { &[3, 2, 1, 0].map(Some)[..] } else { &[None] };
    let roles = suits.iter().find_map(|&suit| search.fill(&mut cards, &mut Vec::new(), suit));
    roles.expect("the cards that make a hand can be put in its order")
}

/// The search for the place of each of five cards.
struct Search<'a> {
    holding: Holding,
    value: &'a Value,
    rules: &'a Rules,
    changes: usize,
}

impl Search<'_> {
    fn fill(
        &self,
        cards: &mut Vec<u8>,
        roles: &mut Vec<Role>,
        flush: Option<u8>,
    ) -> Option<Vec<Role>> {
        let Some(&height) = self.value.heights().get(roles.len()) else {
            return is_sound(roles.iter().map(|role| role.plays_as), self.value, self.rules)
                .then(|| roles.clone());
        };
        for index in 0..cards.len() {
            let card = cards.remove(index);
            for plays_as in self.choices(card, rank_at(height), flush, roles) {
                roles.push(Role { card, plays_as });
                let in_budget = changes(roles) <= self.changes;
                let found = if in_budget { self.fill(cards, roles, flush) } else { None };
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
        let holding = self.holding;
        let may_change =
            !holding.natural.has(card) && may_take_rank(card, rank, self.value, self.rules);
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
}

fn changes(roles: &[Role]) -> usize {
    roles.iter().filter(|role| role.card != role.plays_as).count()
}
