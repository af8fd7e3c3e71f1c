//! The best low hand. Here a set of ranks has the lowest rank in bit 0.

use super::rank_tables::{Tables, is_run, lowest_bits};
use crate::card::{ALL_RANKS, CardSet, Holding};
use crate::lanes::Lanes;
use crate::pool::{held_at_least, lowest_first};
use crate::rules::{Ranking, Rules};
use crate::score::Category::*;
use crate::score::{Category, Score, low_strength};

struct Low<'a> {
    tables: &'a Tables,
    ranking: Ranking,
    suits: [u16; 4],
    at_least: [u16; 4],
    wild: CardSet,
    wilds: usize,
    length: usize,
}

#[inline]
pub fn best(tables: &Tables, holding: Holding, wilds: usize, rules: &Rules) -> Score {
    let suits = holding.natural.suits().map(|ranks| lowest_first(ranks, rules.ranking));
    let low = Low {
        tables,
        ranking: rules.ranking,
        suits,
        at_least: held_at_least(suits),
        wild: holding.wild(),
        wilds,
        length: holding.cards.len().min(5),
    };
    match (low.unpaired(), rules.qualifying_ranks()) {
        (Some(ranks), None) => low.score(HighCard, [0, 0], ranks),
        (Some(ranks), Some(allowed)) if low.length == 5 && ranks <= allowed => {
            low.score(HighCard, [0, 0], ranks)
        }
        (_, Some(_)) => Score::NONE,
        (None, None) => low.least_bad(),
    }
}

impl Low<'_> {
    #[inline]
    fn score(&self, category: Category, groups: [u16; 2], singles: u16) -> Score {
        let lowest = u16::from(self.ranking.lowest_height());
        let heights = groups.map(|rank| rank.checked_ilog2().map_or(0, |at| at as u16 + lowest));
        Score::low(self.ranking, low_strength(category, self.length), heights, singles)
    }

    /// The best ranks that make no pair, straight or flush.
    #[inline]
    fn unpaired(&self) -> Option<u16> {
        let held = self.at_least[0];
        if self.length < 5 || !self.ranking.has_straights_and_flushes() {
            let ranks = self.tables.best_five(held, self.wilds);
            return (self.tables.count(ranks) == self.length).then_some(ranks);
        }
        let five = self.tables.broken_five(held, self.wilds)?;
        if !self.must_be_flush(five) {
            return Some(five);
        }
        let is_good = |five: u16| {
            self.tables.missing(five, held) <= self.wilds
                && !is_run(five)
                && !self.must_be_flush(five)
        };
        first_set(if self.wilds == 0 { held } else { ALL_RANKS }, 5, 0, &is_good)
    }

    /// Any wild card breaks a flush, but for the joker of that suit.
    #[inline]
    fn must_be_flush(&self, five: u16) -> bool {
        self.wilds < 2
            && self.at_least[1] & five == 0
            && (0..4).any(|suit| {
                let own_joker = CardSet::of(crate::card::FIRST_SUIT_JOKER + suit as u8);
                self.suits[suit] & five == self.at_least[0] & five
                    && (self.wild - own_joker).is_empty()
            })
    }

    /// The best hand of a holding that cannot avoid a pair, a straight or a flush.
    fn least_bad(&self) -> Score {
        let [held, twice, thrice, _] = self.at_least;
        let distinct = self.tables.best_five(held, self.wilds);
        let (lowest, second) = (twice.lowest_bit(), (twice & twice.wrapping_sub(1)).lowest_bit());
        match self.length - self.tables.count(distinct) {
            0 if twice == 0 && self.wilds == 0 => self.straight_or_flush(),
            // A suit joker caught in a flush does better to pair.
            0 if twice == 0 => self.pair(held.lowest_bit(), held),
            0 | 1 => self.pair(lowest, distinct),
            2 if second != 0 => self.score(TwoPair, [second, lowest], distinct & !lowest & !second),
            2 => self.score(ThreeOfAKind, [lowest, 0], distinct & !lowest),
            _ if second != 0 => {
                self.score(FullHouse, [thrice.lowest_bit(), twice & !thrice.lowest_bit()], 0)
            }
            _ => self.score(FourOfAKind, [lowest, 0], distinct & !lowest),
        }
    }

    fn pair(&self, rank: u16, others: u16) -> Score {
        self.score(OnePair, [rank, 0], lowest_bits(others & !rank, 3))
    }

    /// For natural cards of different ranks: five in sequence, or any number of one suit.
    fn straight_or_flush(&self) -> Score {
        let held = self.at_least[0];
        let top = 1 << held.ilog2();
        match self.tables.broken_five(held, 0) {
            Some(five) => self.score(Flush, [0, 0], five),
            None if self.suits.contains(&held) => self.score(StraightFlush, [0, 0], top),
            None => self.score(Straight, [0, 0], top),
        }
    }
}

/// The lowest set that `is_good`, of `chosen` and `count` more of `ranks`.
fn first_set(ranks: u16, count: usize, chosen: u16, is_good: &impl Fn(u16) -> bool) -> Option<u16> {
    if count == 0 {
        return is_good(chosen).then_some(chosen);
    }
    let mut tops = ranks ^ lowest_bits(ranks, count - 1);
    while tops != 0 {
        let top = tops.lowest_bit();
        if let Some(found) = first_set(ranks & (top - 1), count - 1, chosen | top, is_good) {
            return Some(found);
        }
        tops ^= top;
    }
    None
}
