//! The best of an order's straights, in any suits or in one.

use crate::card::CardSet;
use crate::category::Category::*;
use crate::kernel::attempt::purity_bits;
use crate::kernel::hands::Hands;
use crate::kernel::high::{Search, Straights};
use crate::kernel::low::is_one_suit;
use crate::kernel::ranks::HighRanks;
use crate::lanes::{Lanes, Mask};
use crate::order::{Order, ROYAL, Shape};
use crate::pool::{Scores, Sets};
use crate::rules::{Purity, Rules};
use crate::score::custom::straight_head;

/// The best straight that is not a straight flush.
#[inline(always)]
pub fn best<L: Lanes>(hands: Hands<L>, order: &Order, rules: &Rules) -> Scores<L> {
    let (natural, mut number) = (hands.0.natural, L::zero());
    let wild = hands.0.cards.without(natural);
    for shape in &order.straights().shapes {
        let mut made = complete(shape, &[Search::in_any_suit(hands)]);
        if shape.below_a_straight != 0 {
            made = made & !forced_into_a_suit(shape, natural, wild).masked(shape.below_a_straight);
        }
        number = number.max(best_number(shape, made));
    }
    let (head, ranks) = head_and_ranks(number, order, false);
    let mut tail = ranks.to_tail();
    if rules.purity != Purity::Off {
        // If the fewest changes would leave it of one suit, one more card must change.
        let (showing, changed) = (hands.showing(ranks), ranks.without(hands.faces()).count());
        let suit_matters = L::Mask::splat(order.place(StraightFlush) > 0)
            | (ranks.is(HighRanks::splat(ROYAL)) & Mask::splat(order.place(RoyalFlush) > 0));
        let (suit_jokers, may_break) = split(wild.without(showing).unless(changed.is_zero()));
        let stays_suited = is_one_suit(showing.with(suit_jokers)) & !may_break;
        tail = tail | purity_bits(changed.plus_one_if(suit_matters & stays_suited));
    }
    Scores { head, tail }.only(number.is_above(0))
}

/// Some ranks moved round the corner, so that those at an `offset` come to their straight's bit.
#[inline(always)]
pub fn moved<L: Lanes>(ranks: L, offset: u32) -> L {
    ranks.shr(offset) | ranks.shl(13 - offset)
}

/// The straights of a shape that any of some sets of ranks makes, each with its wild cards. The
/// bits above them are stray.
#[inline(always)]
pub fn complete<L: Lanes, const SETS: usize>(shape: &Shape, sets: &[Search<L>; SETS]) -> L {
    let mut made = L::zero();
    macro_rules! each_set {
        ($ranks:ident => $others:expr) => {
            for set in sets {
                let $ranks = set.natural.bits();
                made = made | Straights::of_cards($ranks, $others).completed_by_any(set.wilds);
            }
        };
    }
    // A hand of fewer than five cards has the others for nothing, and their arithmetic drops out.
    let all = !L::zero();
    match shape.offsets[..] {
        [a] => each_set!(it => [moved(it, a), all, all, all]),
        [a, b] => each_set!(it => [moved(it, a), moved(it, b), all, all]),
        [a, b, c] => each_set!(it => [moved(it, a), moved(it, b), moved(it, c), all]),
        [a, b, c, d] => each_set!(it => [moved(it, a), moved(it, b), moved(it, c), moved(it, d)]),
        _ => {}
    }
    made
}

/// The number of the best of some straights of a shape, or 0 for none.
#[inline(always)]
pub fn best_number<L: Lanes>(shape: &Shape, straights: L) -> L {
    let [a, b, c, d] = shape.best;
    let lower = straights.masked(15).look_up(a).max(straights.shr(4).masked(15).look_up(b));
    lower.max(straights.shr(8).masked(15).look_up(c).max(straights.shr(12).look_up(d)))
}

/// The upper half of the score of the straight with a number, and its ranks.
#[inline(always)]
pub fn head_and_ranks<L: Lanes>(number: L, order: &Order, is_suited: bool) -> (L, HighRanks<L>) {
    let place = order.place(if is_suited { StraightFlush } else { Straight });
    let ([lower, upper], index) = (&order.straights().ranks, number.wrapping_sub(L::splat(1)));
    let (lower, upper) = (lower.as_chunks().0, upper.as_chunks().0);
    // The lane's upper byte is kept from being looked up.
    let at = index.masked(15) | L::splat(0x8000);
    let mut ranks = at.look_up(lower[1]) | at.look_up(upper[1]).shl(8);
    if order.count_straights() > 16 {
        let worse = at.look_up(lower[0]) | at.look_up(upper[0]).shl(8);
        ranks = L::select(index.is_below(16), worse, ranks);
    }
    (L::splat(straight_head(place, is_suited, 1)).wrapping_add(index), HighRanks::from_bits(ranks))
}

/// The straights of a shape in which no card, and no `wild` one, could be of a second suit.
#[inline(always)]
fn forced_into_a_suit<L: Lanes>(shape: &Shape, natural: Sets<L>, wild: Sets<L>) -> L {
    let ((suit_jokers, may_break), mut forced) = (split(wild), L::zero());
    for suit in 0..4 {
        let its_cards = Sets::splat(CardSet(u64::from(u16::MAX) << (16 * suit)));
        let elsewhere = natural.without(its_cards).any_suit();
        let mut are_broken = elsewhere;
        for &offset in &shape.offsets {
            are_broken = are_broken | moved(elsewhere, offset);
        }
        forced = forced | (!are_broken).only(suit_jokers.without(its_cards).is_empty());
    }
    forced.unless(may_break)
}

/// The suit jokers among some wild cards, each of which is kept with the cards of its suit, and
/// whether there is any other.
#[inline(always)]
fn split<L: Lanes>(wild: Sets<L>) -> (Sets<L>, L::Mask) {
    let suit_jokers = wild.within(Sets::splat(CardSet::SUIT_JOKERS));
    (suit_jokers, !wild.without(suit_jokers).is_empty())
}
