//! The best hand of one suit under an order: a straight flush, or a flush of either kind.

use super::straights::{best_number, complete, head_and_ranks, moved};
use crate::card::ACE;
use crate::category::Category::*;
use crate::kernel::attempt::purity_bits;
use crate::kernel::count::Count;
use crate::kernel::hands::Hands;
use crate::kernel::ranks::HighRanks;
use crate::lanes::{Lanes, Mask};
use crate::order::{Order, ROYAL};
use crate::pool::Scores;
use crate::rules::{Purity, Rules};
use crate::score::custom::{head, straight_head};

/// A hand's suits, each with the wild cards that can take it.
pub struct Suits<'a, L> {
    pub hands: Hands<'a, L>,
    pub wilds: [Count<L>; 4],
    pub order: &'a Order,
    pub rules: &'a Rules,
}

impl<L: Lanes> Suits<'_, L> {
    /// `best`, or a hand of one suit if that is better.
    #[inline(always)]
    pub fn better_than(&self, mut best: Scores<L>) -> Scores<L> {
        let order = self.order;
        if order.place(StraightFlush) > 0 {
            best = best.better(self.straight_flush());
        }
        if order.place(RoyalFlush) > 0 {
            best = best.better(self.royal_flush());
        }
        let has_double_aces = self.rules.double_ace_flush || order.lists(DoubleAceFlush);
        if order.place(DoubleAceFlush) > 0 && has_double_aces {
            for suit in 0..4 {
                best = best.better(self.double_ace_flush(suit));
            }
        }
        if order.place(Flush) > 0 {
            best = best.better(self.flush(best.head));
        }
        best
    }

    #[inline(always)]
    fn can_make(&self, ranks: HighRanks<L>, suit: usize) -> L::Mask {
        !ranks.without(self.hands.natural_in(suit)).count().0.gt(self.wilds[suit].0)
    }

    /// The score of some ranks, in the suit that changes the fewest cards.
    #[inline(always)]
    fn score(&self, head: L, ranks: HighRanks<L>) -> Scores<L> {
        let mut bits = L::zero();
        if self.rules.purity != Purity::Off {
            for suit in 0..4 {
                let changed = ranks.without(self.hands.faces_in(suit)).count();
                bits = bits.max(purity_bits(changed).only(self.can_make(ranks, suit)));
            }
        }
        Scores { head, tail: ranks.to_tail() | bits }
    }

    #[inline(always)]
    fn straight_flush(&self) -> Scores<L> {
        let mut number = L::zero();
        for shape in &self.order.straights().shapes {
            let suits = per_suit!(suit => self.hands.natural_in(suit));
            let made = complete(shape, suits, self.wilds).masked(shape.straight_flushes);
            number = number.max(best_number(shape, made));
        }
        let (head, ranks) = head_and_ranks(number, self.order, true);
        self.score(head, ranks).only(number.is_above(0))
    }

    #[inline(always)]
    fn royal_flush(&self) -> Scores<L> {
        let (head, ranks) = (straight_head(self.order.place(RoyalFlush), true, 1), ROYAL);
        let [a, b, c, d] = per_suit!(suit => self.can_make(HighRanks::splat(ranks), suit));
        self.score(L::splat(head), HighRanks::splat(ranks)).only(a | b | c | d)
    }

    /// Two aces or three, since four are four of a kind.
    #[inline(always)]
    fn double_ace_flush(&self, suit: usize) -> Scores<L> {
        let (natural, faces) = (self.hands.natural_in(suit), self.hands.faces_in(suit));
        let (ace, could_be_aces) = (HighRanks::splat(ACE), natural.count_aces() + self.wilds[suit]);
        let aces = could_be_aces.at_most(3);
        let others = (natural | ace).filled(could_be_aces - aces, 2).without(ace);
        let others = others.keep_best(Count::splat(5) - aces, 3);
        let mut tail = others.to_tail();
        if self.rules.purity != Purity::Off {
            let to_aces = aces.saturating_sub(faces.count_aces());
            tail = tail | purity_bits(others.without(faces).count() + to_aces);
        }
        let head = L::splat(head(self.order.place(DoubleAceFlush), DoubleAceFlush)) | aces.0;
        let is_flush = (self.hands.length_of(suit) + self.wilds[suit]).is_above(4);
        Scores { head, tail }.only(is_flush & aces.is_above(1))
    }

    /// The best flush, where its category is better than that of the head `to_beat`.
    #[inline(always)]
    fn flush(&self, to_beat: L) -> Scores<L> {
        let (cards, shapes) = (self.order.cards() as u16, &self.order.straights().shapes);
        let head = L::splat(head(self.order.place(Flush), Flush));
        // Each card in turn is the best rank that is left, which a wild card can always be.
        let (mut all, mut flushes) = (self.hands.0.natural.0, [HighRanks::splat(0); 4]);
        for card in 0..cards {
            for suit in 0..4 {
                let ranks = HighRanks::from_bits(all[suit]);
                let ranks = ranks.with_best_missing(self.wilds[suit].is_above(card));
                flushes[suit] = flushes[suit] | ranks.without(flushes[suit]).best();
                all[suit] = ranks.bits();
            }
        }
        let mut tails = per_suit!(suit => {
            let length = self.hands.length_of(suit) + self.wilds[suit];
            flushes[suit].to_tail().only(length.is_above(cards - 1))
        });
        loop {
            let best = tails[0].max(tails[1]).max(tails[2].max(tails[3])).only(head.gt(to_beat));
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
    fn pass_over(&self, tail: L, is_wanted: L::Mask, tails: &mut [L; 4]) {
        let (mut natural, mut wilds) = (HighRanks::splat(0), Count::splat(0));
        let (mut is_chosen, mut is_open) = ([is_wanted; 4], is_wanted);
        for suit in 0..4 {
            is_chosen[suit] = is_open & tails[suit].eq(tail);
            natural = natural | self.hands.natural_in(suit).only(is_chosen[suit]);
            wilds = wilds + self.wilds[suit].only(is_chosen[suit]);
            is_open = is_open & !is_chosen[suit];
        }
        let (ranks, cards) = (HighRanks::from_bits(tail.reverse_bits()), self.order.cards());
        let next = next_flush(ranks, natural, wilds, cards, is_wanted).to_tail();
        for (tail, is_chosen) in tails.iter_mut().zip(is_chosen) {
            *tail = L::select(is_chosen, next, *tail);
        }
    }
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
