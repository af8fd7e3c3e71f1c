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
    best: Scores<L>,
    hands: Hands<L>,
    order: &Order,
    rules: &Rules,
) -> Scores<L> {
    // Where every suit has the same wild cards, much of the work for them is shared.
    if (!hands.limited_jokers().is_empty()).any() {
        return Suits::of(hands, wilds_by_suit(hands), order, rules).better_than(best);
    }
    let all = Suits::of(hands, [hands.wilds(); 4], order, rules);
    match all.only_long_suit() {
        Some(suit) => Suits { suits: [suit], order, rules }.better_than(best),
        None => all.better_than(best),
    }
}

/// The suits in which a hand may have a flush.
struct Suits<'a, L: Lanes, const SUITS: usize> {
    suits: [Search<L>; SUITS],
    order: &'a Order,
    rules: &'a Rules,
}

impl<'a, L: Lanes> Suits<'a, L, 4> {
    #[inline(always)]
    fn of(hands: Hands<L>, wilds: [Count<L>; 4], order: &'a Order, rules: &'a Rules) -> Self {
        let suits = per_suit!(suit => Search {
            natural: hands.natural_in(suit),
            faces: hands.faces_in(suit),
            wilds: wilds[suit],
            is_flush: (hands.length_of(suit) + wilds[suit]).is_above(order.cards() as u16 - 1),
        });
        Self { suits, order, rules }
    }

    /// Each lane's suit for a flush, unless a lane has two. With five cards, that is rare.
    #[inline(always)]
    fn only_long_suit(&self) -> Option<Search<L>> {
        let (mut long, mut has_two) = (self.suits[0], L::Mask::splat(false));
        for suit in &self.suits[1..] {
            has_two = has_two | (long.is_flush & suit.is_flush);
            long.natural = HighRanks::select(suit.is_flush, suit.natural, long.natural);
            long.faces = HighRanks::select(suit.is_flush, suit.faces, long.faces);
            long.is_flush = long.is_flush | suit.is_flush;
        }
        (!has_two.any()).then_some(long)
    }
}

impl<L: Lanes, const SUITS: usize> Suits<'_, L, SUITS> {
    #[inline(always)]
    fn better_than(&self, mut best: Scores<L>) -> Scores<L> {
        let order = self.order;
        if order.place(StraightFlush) > 0 {
            best = best.better(self.straight_flush());
        }
        if order.place(RoyalFlush) > 0 {
            best = best.better(self.royal_flush());
        }
        let has_double_aces = self.rules.double_ace_flush || order.lists(DoubleAceFlush);
        if order.place(DoubleAceFlush) > 0 && has_double_aces {
            for suit in &self.suits {
                best = best.better(self.double_ace_flush(suit));
            }
        }
        if order.place(Flush) > 0 {
            best = best.better(self.flush(best.head));
        }
        best
    }

    /// The score of some ranks, in the suit that changes the fewest cards.
    #[inline(always)]
    fn score(&self, head: L, ranks: HighRanks<L>) -> Scores<L> {
        let mut bits = L::zero();
        if self.rules.purity != Purity::Off {
            for suit in &self.suits {
                let changed = ranks.without(suit.faces).count();
                bits = bits.max(purity_bits(changed).only(can_make(ranks, suit)));
            }
        }
        Scores { head, tail: ranks.to_tail() | bits }
    }

    #[inline(always)]
    fn straight_flush(&self) -> Scores<L> {
        let mut number = L::zero();
        for shape in &self.order.straights().shapes {
            let made = complete(shape, &self.suits).masked(shape.straight_flushes);
            number = number.max(best_number(shape, made));
        }
        let (head, ranks) = head_and_ranks(number, self.order, true);
        self.score(head, ranks).only(number.is_above(0))
    }

    #[inline(always)]
    fn royal_flush(&self) -> Scores<L> {
        let (head, ranks) = (straight_head(self.order.place(RoyalFlush), true, 1), ROYAL);
        let mut is_made = L::Mask::splat(false);
        for suit in &self.suits {
            is_made = is_made | can_make(HighRanks::splat(ranks), suit);
        }
        self.score(L::splat(head), HighRanks::splat(ranks)).only(is_made)
    }

    /// Two aces or three, since four are four of a kind.
    #[inline(always)]
    fn double_ace_flush(&self, suit: &Search<L>) -> Scores<L> {
        let Search { natural, faces, wilds, is_flush } = *suit;
        let (ace, could_be_aces) = (HighRanks::splat(ACE), natural.count_aces() + wilds);
        let aces = could_be_aces.at_most(3);
        let others = (natural | ace).filled(could_be_aces - aces, 2).without(ace);
        let others = others.keep_best(Count::splat(5) - aces, 3);
        let mut tail = others.to_tail();
        if self.rules.purity != Purity::Off {
            let to_aces = aces.saturating_sub(faces.count_aces());
            tail = tail | purity_bits(others.without(faces).count() + to_aces);
        }
        let head = L::splat(head(self.order.place(DoubleAceFlush), DoubleAceFlush)) | aces.0;
        Scores { head, tail }.only(is_flush & aces.is_above(1))
    }

    /// The best flush, where its category is better than that of the head `to_beat`.
    #[inline(always)]
    fn flush(&self, to_beat: L) -> Scores<L> {
        let (cards, shapes) = (self.order.cards() as u16, &self.order.straights().shapes);
        let head = L::splat(head(self.order.place(Flush), Flush));
        // Each card in turn is the best rank that is left, which a wild card can always be.
        let (mut suits, mut flushes) = (self.suits, [HighRanks::splat(0); SUITS]);
        for card in 0..cards {
            for (suit, flush) in suits.iter_mut().zip(&mut flushes) {
                suit.natural = suit.natural.with_best_missing(suit.wilds.is_above(card));
                *flush = *flush | suit.natural.without(*flush).best();
            }
        }
        let mut tails = [L::zero(); SUITS];
        for ((tail, flush), suit) in tails.iter_mut().zip(flushes).zip(suits) {
            *tail = flush.to_tail().only(suit.is_flush & head.gt(to_beat));
        }
        loop {
            let mut best = L::zero();
            for tail in tails {
                best = best.max(tail);
            }
            let ranks = HighRanks::from_bits(best.reverse_bits());
            // Where a straight flush ranks below a flush, its ranks must be passed over.
            let mut straights = L::zero();
            for shape in shapes.iter().filter(|shape| shape.below_a_flush != 0) {
                let mut are_held = ranks.bits().masked(shape.below_a_flush);
                for &offset in &shape.offsets {
                    are_held = are_held & moved(ranks.bits(), offset);
                }
                straights = straights | are_held;
            }
            if !straights.is_above(0).any() {
                return self.score(head, ranks).only(ranks.has_any());
            }
            self.pass_over(best, straights.is_above(0), &mut tails);
        }
    }

    /// Where it `is_wanted`, gives one suit whose flush has this `tail` its next best.
    #[inline(always)]
    fn pass_over(&self, tail: L, is_wanted: L::Mask, tails: &mut [L; SUITS]) {
        let (mut natural, mut wilds) = (HighRanks::splat(0), Count::splat(0));
        let (mut is_chosen, mut is_open) = ([is_wanted; SUITS], is_wanted);
        for suit in 0..SUITS {
            is_chosen[suit] = is_open & tails[suit].eq(tail);
            natural = natural | self.suits[suit].natural.only(is_chosen[suit]);
            wilds = wilds + self.suits[suit].wilds.only(is_chosen[suit]);
            is_open = is_open & !is_chosen[suit];
        }
        let (ranks, cards) = (HighRanks::from_bits(tail.reverse_bits()), self.order.cards());
        let next = next_flush(ranks, natural, wilds, cards, is_wanted).to_tail();
        for (tail, is_chosen) in tails.iter_mut().zip(is_chosen) {
            *tail = L::select(is_chosen, next, *tail);
        }
    }
}

#[inline(always)]
fn can_make<L: Lanes>(ranks: HighRanks<L>, suit: &Search<L>) -> L::Mask {
    !ranks.without(suit.natural).count().0.gt(suit.wilds.0)
}

/// Where it `is_wanted`, the best flush below `ranks`, or none: it keeps as many of them as it can.
#[inline(always)]
fn next_flush<L: Lanes>(
    ranks: HighRanks<L>,
    natural: HighRanks<L>,
    mut wilds: Count<L>,
    cards: usize,
    is_wanted: L::Mask,
) -> HighRanks<L> {
    // Each of its ranks is given up in turn, and the last to leave enough below it counts.
    let (mut next, mut kept) = (HighRanks::splat(0), HighRanks::splat(0));
    for replaced in (1..=cards).rev() {
        let given_up = ranks.without(kept).best();
        let passed = HighRanks::from_bits(given_up.bits().shl(1).wrapping_sub(L::splat(1)));
        let lower = (natural | passed).filled(wilds, replaced as u16).without(passed).trimmed();
        let from_the_last = lower.without_best(replaced - 1);
        let flush = kept | (lower ^ from_the_last) | from_the_last.best();
        next = HighRanks::select(from_the_last.has_any(), flush, next);
        (kept, wilds) = (kept | given_up, wilds - given_up.without(natural).count_of_one());
    }
    next.only(is_wanted)
}
