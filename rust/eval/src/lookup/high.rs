//! The best high hand. Only a flush takes a branch that depends on the cards.

use super::rank_tables::Tables;
use super::wilds::Wilds;
use crate::card::{ACE, ALL_RANKS, CardSet};
use crate::lanes::Lanes;
use crate::pool::held_at_least;
use crate::rules::{Ranking, Rules};
use crate::score::Category::*;
use crate::score::shapes::{SINGLES, STRENGTHS, WITH_PAIR};
use crate::score::{Score, head};

#[inline(always)]
pub fn best(tables: &Tables, natural: CardSet, wilds: &Wilds, rules: &Rules) -> Score {
    let best = unsuited(tables, natural, wilds, rules);
    let longest = per_suit!(suit => tables.count(natural.suit(suit)) + wilds.by_suit[suit]);
    if longest.into_iter().fold(0, usize::max) < 5 {
        return best;
    }
    let suits = (0..4).filter(|&suit| longest[suit] >= 5);
    suits
        .map(|suit| flush(tables, natural.suit(suit), wilds.by_suit[suit], rules))
        .fold(best, Score::max)
}

/// The best hand that is no flush of any kind.
#[inline(always)]
fn unsuited(tables: &Tables, natural: CardSet, wilds: &Wilds, rules: &Rules) -> Score {
    let top = tables.straight(natural.ranks(), wilds.free + wilds.bugs);
    let straight = Score::high(Straight, [0, 0], tables.singles(top, 1));
    groups(tables, natural, wilds, rules).max(Score(straight.0 * u32::from(top != 0)))
}

/// The best hand of a suit that has five cards, with its wild ones.
#[inline]
pub fn flush(tables: &Tables, ranks: u16, wilds: usize, rules: &Rules) -> Score {
    let aces = usize::from(ranks & ACE) + wilds;
    let (category, groups, singles) = match tables.straight(ranks, wilds) {
        // With four aces it would be four of a kind, which is better.
        0 if rules.double_ace_flush && (2..=3).contains(&aces) => {
            (DoubleAceFlush, [aces as u16, 0], tables.singles(ranks & !ACE, 5 - aces))
        }
        0 => (Flush, [0, 0], tables.singles(tables.best_five(ranks, wilds), 5)),
        top => (StraightFlush, [0, 0], tables.singles(top, 1)),
    };
    Score::high(category, groups, singles)
}

/// 0 for no rank.
#[inline(always)]
fn height(rank: u16) -> u16 {
    14 - (rank | 1 << 14).trailing_zeros() as u16
}

/// The best hand that is no straight or flush. Every wild card joins the one largest group.
#[inline(always)]
fn groups(tables: &Tables, natural: CardSet, wilds: &Wilds, rules: &Rules) -> Score {
    let [one, two, three, four] = held_at_least(natural.suits());
    let mut at_least = [ALL_RANKS, one, two, three, four, 0, 0];
    for _ in 0..wilds.bugs {
        for count in (1..=5).rev() {
            at_least[count] |= at_least[count - 1] & ACE;
        }
    }
    let most_held: usize = at_least[1..=5].iter().map(|&ranks| usize::from(ranks != 0)).sum();
    let size = (most_held + wilds.free).min(if rules.five_of_a_kind { 5 } else { 4 });
    let needed = size.saturating_sub(wilds.free);
    let rank = at_least[needed].lowest_bit();
    let (group, pair) = (rank.only(size > 1), (at_least[2] & !rank).lowest_bit().only(size < 4));
    // What would have been a fifth of the kind is the best kicker that there can be.
    let has_spare = !rules.five_of_a_kind && (wilds.free > 4 || at_least[needed + 1] & rank != 0);
    let kickers = (if has_spare { ALL_RANKS } else { at_least[1] | rank }) & !(group | pair);
    let shape = size + usize::from(WITH_PAIR.only(pair != 0));
    let head = head(Ranking::High, STRENGTHS[shape].into()) | height(group) << 4 | height(pair);
    Score::of_halves(head, tables.singles(kickers, SINGLES[shape].into()))
}
