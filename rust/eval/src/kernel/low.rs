//! The best low hand in each lane: its lowest five different ranks, or else its lowest pairs.

use super::attempt::{Attempt, purity_bits};
use super::count::Count;
use super::hands::Hands;
use super::ranks::{LowRanks, Numbering};
use crate::lanes::{Lanes, Mask};
use crate::pool::{Scores, Sets};
use crate::rules::{Purity, Ranking, Rules};
use crate::score::Category::*;
use crate::score::{Category, head, low_strength};

/// Stands for five ranks that cannot be had. It loses to any that can.
const IMPOSSIBLE: u16 = u16::MAX;

/// The different ranks that a hand can show.
struct Distinct<L> {
    /// Each wild card is the lowest rank that is missing.
    all: LowRanks<L>,
    /// All but the lowest four.
    above_four: LowRanks<L>,
    /// As `all`, with the last wild card not yet played.
    sparing_a_wild: LowRanks<L>,
}

/// The lowest five different ranks, which may be fewer.
struct Five<L: Lanes> {
    ranks: LowRanks<L>,
    is_whole: L::Mask,
}

/// The best hand with one pair, two pair or three of a kind.
struct Paired<L: Lanes> {
    head: L,
    singles: LowRanks<L>,
    /// Whether the hand is none of those.
    is_hard: L::Mask,
}

#[inline(always)]
pub fn attempt<L: Lanes>(hands: Hands<L>, rules: &Rules) -> Attempt<L> {
    let (ranking, held) = (rules.ranking, hands.held());
    let distinct = Distinct::new(held.once.to_low(ranking), hands.wilds());
    let mut five = distinct.lowest_five();
    let mut is_hard = L::Mask::splat(false);
    if ranking.has_straights_and_flushes() {
        five = distinct.break_straight(five, hands.wilds());
        is_hard = may_be_flush(five.ranks, hands, rules) & five.is_whole;
    }

    let (mut head, mut singles) = (head_of::<L>(ranking, HighCard), five.ranks);
    let mut qualifies = Mask::splat(true);
    if let Some(allowed) = rules.qualifying_ranks() {
        qualifies = five.is_whole & !five.ranks.goes_above(allowed);
        is_hard = is_hard & qualifies;
    } else {
        // Too many blocks have a paired low for a branch to be worth its wrong guesses.
        let paired = Paired::best(distinct.all, held.twice.to_low(ranking), ranking);
        is_hard = is_hard | (!five.is_whole & (paired.is_hard | hands.count().is_below(5)));
        head = L::select(five.is_whole, head, paired.head);
        singles = LowRanks::select(five.is_whole, singles, paired.singles);
    }
    let mut tail = singles.to_tail();
    if rules.purity != Purity::Off {
        let shown_by_no_card = singles.without(hands.faces().to_low(ranking));
        tail = tail | purity_bits(shown_by_no_card.count());
    }
    Attempt { scores: Scores { head, tail }.only(qualifies), is_hard }
}

#[inline(always)]
pub fn head_of<L: Lanes>(ranking: Ranking, category: Category) -> L {
    L::splat(head(ranking, low_strength(category, 5)))
}

impl<L: Lanes> Distinct<L> {
    #[inline(always)]
    fn new(natural: LowRanks<L>, wilds: Count<L>) -> Self {
        let sparing_a_wild = natural.filled(wilds.saturating_sub(Count::splat(1)), 4);
        let all = sparing_a_wild.filled(wilds, 1).trimmed();
        Self { all, above_four: all.without_best(4), sparing_a_wild }
    }

    #[inline(always)]
    fn lowest_five(&self) -> Five<L> {
        let above_five = self.above_four.without_best(1);
        Five { ranks: self.all ^ above_five, is_whole: self.above_four.has_any() }
    }

    /// Where the five are in sequence, swaps the top card for a higher one: the next that is held
    /// or, with the last wild card, the lowest that leaves a gap.
    #[inline(always)]
    fn break_straight(&self, five: Five<L>, wilds: Count<L>) -> Five<L> {
        let impossible = LowRanks::splat(IMPOSSIBLE);
        let is_straight = five.ranks.is(five.ranks.best().five_in_a_row()) & five.is_whole;
        let sixth = self.above_four.without_best(1).best();
        let with_sixth = (self.all ^ self.above_four) | sixth | impossible.only(sixth.is_empty());

        // A wild card fills the lowest gap, so its straight is bits 0 to 4. Bit 5 breaks that,
        // unless the other four are bits 1 to 4, with which it would make the next straight.
        let four = self.sparing_a_wild ^ self.sparing_a_wild.without_best(4);
        let is_open_ended = four.is(LowRanks::splat(0b11110));
        let wild =
            LowRanks::select(is_open_ended, LowRanks::splat(1 << 6), LowRanks::splat(1 << 5));
        let with_wild = four | wild | impossible.only(wilds.is_zero());

        let ranks = LowRanks::select(is_straight, with_sixth.min(with_wild), five.ranks);
        Five { ranks, is_whole: five.is_whole & !ranks.is(impossible) }
    }
}

/// Whether the cards that show these ranks are of one suit, and it may cost something to break it.
#[inline(always)]
fn may_be_flush<L: Lanes>(five: LowRanks<L>, hands: Hands<L>, rules: &Rules) -> L::Mask {
    let is_suited = is_one_suit(hands.showing(five.to_high(rules.ranking)));
    if rules.purity != Purity::Off {
        return is_suited;
    }
    let wild_takes_another_suit = hands.wilds().is_above(0) & hands.lacks_suit_jokers();
    is_suited & !wild_takes_another_suit
}

/// Halve the suits in two different ways: cards of one suit leave a half empty both times.
#[inline(always)]
pub fn is_one_suit<L: Lanes>(Sets([clubs, diamonds, hearts, spades]): Sets<L>) -> L::Mask {
    let emptier_half = (clubs | diamonds).min(hearts | spades);
    let emptier_other_half = (clubs | hearts).min(diamonds | spades);
    (emptier_half | emptier_other_half).is_zero()
}

impl<L: Lanes> Paired<L> {
    /// Four different ranks need one pair. Three need two, or else three of a kind.
    #[inline(always)]
    fn best(distinct: LowRanks<L>, twice: LowRanks<L>, ranking: Ranking) -> Self {
        let (lowest_pair, above_two) = (twice.best(), distinct.without_best(2));
        let has_four_ranks = above_two.without_best(1).has_any();
        let second_pair = (twice ^ lowest_pair).best().unless(has_four_ranks);
        let category = L::select(
            has_four_ranks,
            head_of(ranking, OnePair),
            L::select(
                second_pair.is_empty(),
                head_of(ranking, ThreeOfAKind),
                head_of(ranking, TwoPair),
            ),
        );
        // In a low's score a group is 15 less its height.
        let fields = if ranking.ace_is_low() {
            const { Numbering::down_from(14) }
        } else {
            const { Numbering::down_from(13) }
        };
        let groups = lowest_pair.max(second_pair).number(fields).shl(4)
            | lowest_pair.min(second_pair).number(fields);
        let others = distinct.without(lowest_pair | second_pair);
        Self {
            head: category | groups,
            singles: others ^ others.without_best(3),
            is_hard: lowest_pair.is_empty() | above_two.is_empty(),
        }
    }
}
