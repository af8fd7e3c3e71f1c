//! The best hand of one suit under an order: a straight flush, or a flush of either kind.

use super::straights::{best_number, complete, head_and_ranks, moved};
use crate::card::ACE;
use crate::category::Category::*;
use crate::kernel::attempt::purity_bits;
use crate::kernel::count::Count;
use crate::kernel::hands::Hands;
use crate::kernel::high::{Search, wilds_by_suit};
use crate::kernel::ranks::HighRanks;
use crate::lanes::{Lanes, Mask};
use crate::order::{Order, ROYAL};
use crate::pool::Scores;
use crate::rules::{Purity, Rules};
use crate::score::custom::{head, straight_head};

/// `best`, or a hand of one suit if that is better.
#[inline(always)]
pub fn better_than<L: Lanes>(
    mut best: Scores<L>,
    hands: Hands<L>,
    order: &Order,
    rules: &Rules,
) -> Scores<L> {
    let (cards, wilds) = (order.cards() as u16, wilds_by_suit(hands));
    let mut left = per_suit!(suit => (hands.length_of(suit) + wilds[suit]).is_above(cards - 1));
    // Each turn takes every lane's next suit that is long enough.
    while (left[0] | left[1] | left[2] | left[3]).any() {
        let mut suit = Search { is_flush: left[0], ..Search::in_suit(hands, 0, Some(&wilds)) };
        left[0] = Mask::splat(false);
        for later in 1..4 {
            let is_taken = left[later] & !suit.is_flush;
            suit.natural = HighRanks::select(is_taken, hands.natural_in(later), suit.natural);
            suit.faces = HighRanks::select(is_taken, hands.faces_in(later), suit.faces);
            suit.wilds = Count::select(is_taken, wilds[later], suit.wilds);
            (left[later], suit.is_flush) = (left[later] & !is_taken, suit.is_flush | is_taken);
        }
        if order.place(StraightFlush) > 0 {
            best = best.better(straight_flush(&suit, order, rules));
        }
        if order.place(RoyalFlush) > 0 {
            best = best.better(royal_flush(&suit, order, rules));
        }
        if order.place(Flush) > 0 {
            best = best.better(flush(&suit, best, order, rules));
        }
        if order.place(DoubleAceFlush) > 0
            && (rules.double_ace_flush || order.lists(DoubleAceFlush))
        {
            best = best.better(double_ace_flush(&suit, order, rules));
        }
    }
    best
}

/// The tail of a hand of `singles`, in which the cards of a suit play as themselves if they can.
#[inline(always)]
fn tail<L: Lanes>(singles: HighRanks<L>, suit: &Search<L>, more: Count<L>, rules: &Rules) -> L {
    match rules.purity {
        Purity::Off => singles.to_tail(),
        _ => singles.to_tail() | purity_bits(singles.without(suit.faces).count() + more),
    }
}

#[inline(always)]
fn straight_flush<L: Lanes>(suit: &Search<L>, order: &Order, rules: &Rules) -> Scores<L> {
    let mut number = L::zero();
    for shape in &order.straights().shapes {
        let made = complete(shape, suit.natural, suit.wilds).masked(shape.straight_flushes);
        number = number.max(best_number(shape, made));
    }
    let (head, ranks) = head_and_ranks(number, order, true);
    Scores { head, tail: tail(ranks, suit, Count::splat(0), rules) }.only(number.is_above(0))
}

#[inline(always)]
fn royal_flush<L: Lanes>(suit: &Search<L>, order: &Order, rules: &Rules) -> Scores<L> {
    let (head, ranks) = (straight_head(order.place(RoyalFlush), true, 1), HighRanks::splat(ROYAL));
    let scores = Scores { head: L::splat(head), tail: tail(ranks, suit, Count::splat(0), rules) };
    scores.only(!ranks.without(suit.natural).count().0.gt(suit.wilds.0))
}

/// The best flush, or any hand that does not beat the `best` so far.
#[inline(always)]
fn flush<L: Lanes>(suit: &Search<L>, best: Scores<L>, order: &Order, rules: &Rules) -> Scores<L> {
    let (cards, place) = (order.cards() as u16, order.place(Flush));
    let head = L::splat(head(place, Flush));
    let all = suit.natural.filled(suit.wilds, cards);
    let mut ranks = (all ^ all.without_best(cards.into())).only(suit.is_flush);
    loop {
        let scores = Scores { head, tail: tail(ranks, suit, Count::splat(0), rules) };
        let scores = scores.only(ranks.has_any());
        // Where a straight flush ranks below a flush, its ranks must be passed over.
        let mut straights = L::zero();
        for shape in order.straights().shapes.iter().filter(|shape| shape.below_a_flush != 0) {
            let mut are_held = ranks.bits().masked(shape.below_a_flush);
            for &offset in &shape.offsets {
                are_held = are_held & moved(ranks.bits(), offset);
            }
            straights = straights | are_held;
        }
        let is_in_the_way = straights.is_above(0) & scores.beats(best);
        if !is_in_the_way.any() {
            return scores;
        }
        let next = next_flush(ranks, suit, cards, is_in_the_way);
        ranks = HighRanks::select(is_in_the_way, next, ranks);
    }
}

/// Where it `is_wanted`, the best flush below `ranks`, or none: it keeps as many of them as it can.
#[inline(always)]
fn next_flush<L: Lanes>(
    ranks: HighRanks<L>,
    suit: &Search<L>,
    cards: u16,
    mut is_wanted: L::Mask,
) -> HighRanks<L> {
    let mut next = HighRanks::splat(0);
    for replaced in 1..=cards {
        let given_up = ranks.without_best((cards - replaced).into());
        let (kept, first) = (ranks ^ given_up, given_up.best().bits());
        let passed = HighRanks::from_bits(first.shl(1).wrapping_sub(L::splat(1)));
        let wilds = suit.wilds - kept.without(suit.natural).count();
        let lower = (suit.natural | passed).filled(wilds, replaced).without(passed).trimmed();
        let is_found = is_wanted & lower.without_best(usize::from(replaced) - 1).has_any();
        next = next | (kept | (lower ^ lower.without_best(replaced.into()))).only(is_found);
        is_wanted = is_wanted & !is_found;
        if !is_wanted.any() {
            break;
        }
    }
    next
}

/// Two aces or three, since four are four of a kind.
#[inline(always)]
fn double_ace_flush<L: Lanes>(suit: &Search<L>, order: &Order, rules: &Rules) -> Scores<L> {
    let (ace, could_be_aces) = (HighRanks::splat(ACE), suit.natural.count_aces() + suit.wilds);
    let aces = could_be_aces.at_most(3);
    let others = (suit.natural | ace).filled(could_be_aces - aces, 2).without(ace);
    let others = others.keep_best(Count::splat(5) - aces, 3);
    let head = L::splat(head(order.place(DoubleAceFlush), DoubleAceFlush)) | aces.0;
    let changed_to_aces = aces.saturating_sub(suit.faces.count_aces());
    let scores = Scores { head, tail: tail(others, suit, changed_to_aces, rules) };
    scores.only(suit.is_flush & aces.is_above(1))
}
