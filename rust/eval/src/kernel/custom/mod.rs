//! The best hand in each lane under an [`Order`]: the best of its groups, straights and flushes.
//!
//! Nothing here takes one category to beat another, except that high card is last. So a wild card
//! may have to keep a pair from becoming three of a kind, or a straight from being of one suit.

mod groups;
mod straights;
mod suited;

use super::hands::Hands;
use crate::category::Category::Straight;
use crate::lanes::Lanes;
use crate::order::Order;
use crate::pool::Scores;
use crate::rules::Rules;

#[inline(always)]
pub fn rank<L: Lanes>(hands: Hands<L>, order: &Order, rules: &Rules) -> Scores<L> {
    let mut best = groups::best(hands, order, rules);
    if order.place(Straight) > 0 {
        best = best.better(straights::best(hands, order, rules));
    }
    if order.has_suited_hands() {
        best = suited::better_than(best, hands, order, rules);
    }
    best.only(hands.count().is_above(0))
}
