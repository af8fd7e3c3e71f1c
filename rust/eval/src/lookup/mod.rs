//! Ranks one hand at a time, under any of `Ranking::USUAL`, from small lookup tables.
//!
//! No wild card is ever tried out. The best hand depends only on the natural cards of each suit
//! and on how many wild cards of each kind there are. The tables are indexed by a set of ranks, and
//! not by a perfect hash of the whole hand, so the same few serve 1 to 16 cards and every option.

mod can_make;
mod high;
mod low;
mod rank_tables;
mod wilds;
mod wilds_used;

pub use can_make::CanMake;

use crate::card::Holding;
use crate::rules::{Purity, Ranking, Rules};
use crate::score::{Decoded, Score};
use rank_tables::TABLES;
use wilds::Wilds;

/// The best five of a holding. If `purity` is on at all, the score counts wild cards exactly.
#[inline]
pub fn rank(holding: Holding, rules: &Rules) -> Score {
    if holding.cards.is_empty() {
        return Score::NONE;
    }
    let (tables, wilds) = (&*TABLES, Wilds::of(holding, rules));
    let score = match rules.ranking {
        Ranking::High => high::best(tables, holding.natural, &wilds, rules),
        _ => low::best(tables, holding, wilds.free, rules),
    };
    if rules.purity == Purity::Off {
        return score;
    }
    match Decoded::new(score.0).ok().and_then(Decoded::value) {
        _ if holding.cards == holding.natural && score != Score::NONE => score.using_wilds(0),
        Some(value) => {
            score.using_wilds(wilds_used::fewest(tables, &value, holding, &wilds, rules))
        }
        None => score,
    }
}
