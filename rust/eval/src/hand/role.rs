//! What a card of a hand plays as, and the rules on that.

use crate::card::CardSet;
use crate::rules::{Ranking, Rules};
use crate::score::{Category, Value, rank_at};

/// A card of a hand, and the card that it counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    pub card: u8,
    pub plays_as: u8,
}

/// Whether a wild card may take a rank in some hand, which only a bug may not.
#[inline]
pub fn may_take_rank(card: u8, rank: u8, value: &Value, rules: &Rules) -> bool {
    let is_bug = rules.bug && !rules.ranking.is_low() && CardSet::PLAIN_JOKERS.has(card);
    let is_fifth_ace = || !rules.five_of_a_kind && value.heights() == [14, 14, 14, 14, 13];
    let category = value.category;
    !is_bug
        || rank == rank_at(14)
        || category.is_straight()
        || category.is_flush()
        || is_fifth_ace()
}

/// Whether the suits that a hand plays as make that hand, and not a flush by accident.
#[inline(always)]
pub fn is_sound(plays_as: impl Iterator<Item = u8>, value: &Value, rules: &Rules) -> bool {
    let length = value.heights().len();
    let fewest_suits = match (rules.ranking, value.category) {
        (Ranking::Badugi | Ranking::BadugiAceHigh, _) => length,
        (Ranking::Custom(order), Category::Straight)
            if order.suited_place(value.rank_bits()) > 0 =>
        {
            2
        }
        (Ranking::Custom(_) | Ranking::AceToFive, _) => return true,
        (_, Category::HighCard | Category::Straight) if length == 5 => 2,
        _ => return true,
    };
    let suits = plays_as.take(length).fold(0u8, |suits, code| suits | 1 << (code % 4));
    suits.count_ones() as usize >= fewest_suits
}
