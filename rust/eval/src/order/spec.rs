//! An order as people write it, and its faults.

use super::straights::MAX_STRAIGHTS;
use crate::card::{RANK_LETTERS, rank_bit};
use crate::category::Category::{self, *};
use crate::error::{Kind, Result, quote};
use serde::{Deserialize, Serialize};

/// The ranks of a royal flush.
pub const ROYAL: u16 = 0b11111;

/// The best category and the best straight come first.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, Hash)]
#[serde(deny_unknown_fields)]
pub struct OrderSpec {
    pub cards: usize,
    /// High card is left out, since it is always last.
    pub order: Vec<Category>,
    /// Each is the letters of its ranks, such as `5432A`.
    pub straights: Vec<String>,
}

impl OrderSpec {
    pub(super) fn check_categories(&self) -> Result<()> {
        let (cards, order) = (self.cards, &self.order);
        let refuse = |fault: String| Err(Kind::Rules.error(fault));
        if !(1..=5).contains(&cards) {
            return refuse(format!("a hand has 1 to 5 cards, not {cards}"));
        }
        for (index, &category) in order.iter().enumerate() {
            let (name, needs) = (category.name(), category.fewest_cards());
            match category {
                _ if order[..index].contains(&category) => {
                    return refuse(format!("the order repeats {name}"));
                }
                HighCard => return refuse("high card is always last in an order".to_owned()),
                _ if category > FiveOfAKind => {
                    return refuse(format!("{name} is not a category that an order can list"));
                }
                _ if needs > cards => {
                    return refuse(format!(
                        "the order lists {name}, which needs {needs} cards, but a hand has {cards}"
                    ));
                }
                _ => {}
            }
        }
        let lacking = Category::GROUPS.into_iter().rev();
        let lacking = lacking.filter(|it| it.fewest_cards() <= cards && !order.contains(it));
        match Vec::from_iter(lacking.map(Category::name)).join(", ") {
            names if names.is_empty() => Ok(()),
            names => refuse(format!("the order lacks what {cards} cards can make: {names}")),
        }
    }

    pub(super) fn straight_ranks(&self) -> Result<Vec<u16>> {
        let refuse = |fault: String| Err(Kind::Rules.error(fault));
        let (count, cards, mut all) = (self.straights.len(), self.cards, Vec::new());
        if count > MAX_STRAIGHTS {
            return refuse(format!("there are {count} straights; the limit is {MAX_STRAIGHTS}"));
        }
        for letters in &self.straights {
            let rank = |letter| RANK_LETTERS.iter().position(|&it| it == letter);
            let bits = letters.bytes().map(|letter| Some(rank_bit(rank(letter)? as u8)));
            let (bits, straight) = (bits.collect::<Option<Vec<_>>>(), quote(letters));
            let ranks = bits.iter().flatten().fold(0, |ranks, bit| ranks | bit);
            let fault = match bits.map(|bits| bits.len()) {
                None => "is not made of the ranks 23456789TJQKA".to_owned(),
                Some(length) if length != cards => {
                    format!("has the wrong length: {length}, where a hand has {cards} cards")
                }
                _ if ranks.count_ones() as usize != cards => "repeats a rank".to_owned(),
                _ if all.contains(&ranks) => "repeats an earlier straight".to_owned(),
                _ => {
                    all.push(ranks);
                    continue;
                }
            };
            return refuse(format!("the straight {straight} {fault}"));
        }
        match self.order.iter().find(|category| category.is_straight()) {
            Some(category) if count == 0 => {
                refuse(format!("the order lists {}, but there are no straights", category.name()))
            }
            _ if self.order.contains(&RoyalFlush) && !all.contains(&ROYAL) => {
                refuse("the order lists royal flush, but AKQJT is not a straight".to_owned())
            }
            _ => Ok(all),
        }
    }
}
