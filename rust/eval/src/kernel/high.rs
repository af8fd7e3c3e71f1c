//! The best high hand in each lane: the better of its groups and its straight or flush.
//!
//! Four wild cards make five of a kind, so a straight or flush need only be right for up to three.

use super::attempt::{Attempt, Scope, purity_bits};
use super::count::Count;
use super::hands::{Hands, Held};
use super::ranks::HighRanks;
use crate::card::{self, ACE};
use crate::lanes::{Lanes, Mask};
use crate::pool::Scores;
use crate::rules::{Purity, Ranking, Rules};
use crate::score::Category::*;
use crate::score::shapes::{SINGLES, STRENGTHS, WITH_PAIR};
use crate::score::{Category, head, high_strength};

/// A hand before its single ranks are cut to their number, which is worth doing only for the best.
#[derive(Clone, Copy)]
pub struct Candidate<L> {
    /// The upper half of the score: the category and the heights of the groups.
    pub head: L,
    pub singles: HighRanks<L>,
    /// How many of the singles play.
    pub keep: Count<L>,
}

/// The best hand that is no straight or flush.
pub struct Groups<L> {
    pub candidate: Candidate<L>,
    /// The rank of the largest group, which every wild card joins.
    pub rank: HighRanks<L>,
    pub size: Count<L>,
}

/// The cards among which a straight or flush is looked for: one suit, or the ranks of all.
#[derive(Clone, Copy)]
pub struct Search<L: Lanes> {
    pub natural: HighRanks<L>,
    /// The natural cards with the wild ones at face value.
    pub faces: HighRanks<L>,
    pub wilds: Count<L>,
    /// Whether a whole hand of them can be of one suit.
    pub is_flush: L::Mask,
}

#[inline(always)]
pub fn attempt<L: Lanes>(hands: Hands<L>, rules: &Rules, scope: Scope) -> Attempt<L> {
    let mut held = hands.held();
    let mut search = Search::in_any_suit(hands);
    let (mut free_wilds, mut is_hard) = (hands.wilds(), L::Mask::splat(false));
    if rules.bug {
        // In a group a bug is one more natural ace. The lanes with several bugs are hard.
        let bugs = count_bugs(hands);
        let bug_as_ace = HighRanks::ace_if_one(bugs);
        let has_too_many_bugs = bugs.is_above(if rules.purity == Purity::Off { 1 } else { 0 });
        let is_fifth_ace = (held.four_times & bug_as_ace).has_any();
        let may_need_four_wilds = hands.wilds().is_above(3);
        is_hard = has_too_many_bugs | is_fifth_ace | may_need_four_wilds;
        (held, free_wilds) = (held.with(bug_as_ace), free_wilds - bugs);
    }
    let groups = Groups::best(held, free_wilds);
    let is_short_and_all_wild = groups.rank.is_empty();
    is_hard = is_hard | is_short_and_all_wild;
    if !rules.five_of_a_kind {
        is_hard = is_hard | groups.size.is_above(4);
    }

    let has_limited = scope.has_limited_jokers;
    let by_suit = if has_limited { Some(wilds_by_suit(hands)) } else { None };
    let by_suit = by_suit.as_ref();
    if !scope.has_over_five && !has_limited && rules.purity == Purity::Off {
        // A flush takes all five cards, so its ranks are those of all the suits.
        let [clubs, diamonds, hearts, spades] = per_suit!(suit => hands.length_of(suit));
        let longest = clubs.max(diamonds).max(hearts.max(spades));
        search.is_flush = (longest + hands.wilds()).is_above(4);
        return Attempt { scores: better_of(&groups, &search, hands, rules, scope), is_hard };
    }
    // A flush beats a straight, so one search serves for both: in the first suit that has a flush,
    // or else in all the ranks.
    let mut has_two_flushes = L::Mask::splat(false);
    for suit in per_suit!(suit => Search::in_suit(hands, 3 - suit, by_suit)) {
        has_two_flushes = has_two_flushes | (search.is_flush & suit.is_flush);
        search = Search {
            natural: HighRanks::select(suit.is_flush, suit.natural, search.natural),
            faces: HighRanks::select(suit.is_flush, suit.faces, search.faces),
            wilds: if has_limited {
                Count::select(suit.is_flush, suit.wilds, search.wilds)
            } else {
                search.wilds
            },
            is_flush: search.is_flush | suit.is_flush,
        };
    }
    let mut scores = better_of(&groups, &search, hands, rules, scope);

    // A second flush is rare enough to be worth a branch.
    let later_flush_may_win = has_two_flushes & groups.size.is_below(5);
    if later_flush_may_win.any() {
        let mut has_earlier = Search::in_suit(hands, 0, by_suit).is_flush;
        for suit in 1..4 {
            let suit = Search::in_suit(hands, suit, by_suit);
            if (later_flush_may_win & has_earlier & suit.is_flush).any() {
                let in_suit = better_of(&groups, &suit, hands, rules, scope);
                scores = scores.better(in_suit.only(suit.is_flush));
            }
            has_earlier = has_earlier | suit.is_flush;
        }
    }
    Attempt { scores, is_hard }
}

/// Under the rule of the bug, every plain joker is one.
#[inline(always)]
pub fn count_bugs<L: Lanes>(hands: Hands<L>) -> Count<L> {
    let mut bugs = Count::splat(0);
    for code in card::FIRST_JOKER..card::RED_JOKER {
        bugs = bugs + hands.count_of(code);
    }
    bugs
}

/// How many wild cards can take each suit.
#[inline(always)]
pub fn wilds_by_suit<L: Lanes>(hands: Hands<L>) -> [Count<L>; 4] {
    let own = per_suit!(suit => hands.count_of(card::FIRST_SUIT_JOKER + suit as u8));
    let (red, black) = (hands.count_of(card::RED_JOKER), hands.count_of(card::BLACK_JOKER));
    let of_no_one_suit = hands.wilds() - Count::sum(own);
    per_suit!(suit => {
        let is_red = card::may_take_suit(card::RED_JOKER, suit as u8);
        of_no_one_suit + own[suit] - if is_red { black } else { red }
    })
}

impl<L: Lanes> Candidate<L> {
    /// A group of some size and a pair, either of which may be no rank, among some `ranks`.
    #[inline(always)]
    pub fn of_groups(
        group: HighRanks<L>,
        size: Count<L>,
        pair: HighRanks<L>,
        ranks: HighRanks<L>,
    ) -> Self {
        let shape = size.0 | L::splat(WITH_PAIR).only(pair.has_any());
        Self {
            head: shape.look_up(STRENGTHS).shl(8) | group.height().shl(4) | pair.height(),
            singles: ranks.without(group | pair),
            keep: Count(shape.look_up(SINGLES)),
        }
    }
}

impl<L: Lanes> Groups<L> {
    /// `wilds` are those that can take any rank.
    #[inline(always)]
    pub fn best(held: Held<L>, wilds: Count<L>) -> Self {
        let five_wild_aces = HighRanks::splat(ACE).only(wilds.is_above(4));
        let (mut candidates, mut size) = (held.once | five_wild_aces, wilds + Count::splat(1));
        for (times, ranks) in [(2, held.twice), (3, held.three_times), (4, held.four_times)] {
            // No group is larger than five, so past that a higher rank of fewer cards wins.
            let fits_in_five = wilds.is_below(6 - times);
            let is_larger = ranks.has_any() & fits_in_five;
            candidates = HighRanks::select(is_larger, ranks, candidates);
            size = size.plus_one_if(is_larger);
        }
        let (rank, size) = (candidates.best(), size.at_most(5));
        let group = rank.only(size.is_above(1));
        let pair = held.twice.without(rank).best().only(size.is_below(4));
        Self { candidate: Candidate::of_groups(group, size, pair, held.once), rank, size }
    }

    /// A wild card of the group's own rank plays as itself, and so is not used.
    #[inline(always)]
    fn wilds_used(&self, hands: Hands<L>) -> Count<L> {
        let showing = per_suit!(suit => (hands.faces_in(suit) & self.rank).count_of_one());
        self.size.saturating_sub(Count::sum(showing))
    }
}

impl<L: Lanes> Search<L> {
    #[inline(always)]
    pub fn in_any_suit(hands: Hands<L>) -> Self {
        let (natural, faces) = (hands.held().once, hands.faces());
        Self { natural, faces, wilds: hands.wilds(), is_flush: Mask::splat(false) }
    }

    /// `wilds_by_suit` is needed only if some wild card cannot take every suit.
    #[inline(always)]
    pub fn in_suit(hands: Hands<L>, suit: usize, wilds_by_suit: Option<&[Count<L>; 4]>) -> Self {
        let wilds = wilds_by_suit.map_or(hands.wilds(), |wilds| wilds[suit]);
        let is_flush = (hands.length_of(suit) + wilds).is_above(4);
        Self { natural: hands.natural_in(suit), faces: hands.faces_in(suit), wilds, is_flush }
    }

    /// The straight, flush or straight flush, or a head of 0. `top` is from `highest_straight`.
    #[inline(always)]
    pub fn candidate(&self, top: HighRanks<L>, rules: &Rules) -> Candidate<L> {
        let lacks_straight = top.is_empty();
        // Three wild cards make four of a kind, which beats a flush, unless one is a bug.
        let mut flush = self.natural.filled(self.wilds, 2);
        if rules.bug {
            flush = flush.with_best_missing(self.wilds.is_above(2));
        }
        let candidate = Candidate {
            head: straight_or_flush(lacks_straight, self.is_flush),
            singles: HighRanks::select(lacks_straight, flush, top),
            keep: Count::splat(5),
        };
        if !rules.double_ace_flush {
            return candidate;
        }
        // Every wild card becomes an ace. Four aces would be four of a kind, which is better.
        let aces = self.natural.count_aces() + self.wilds;
        let is_double = self.is_flush & lacks_straight & aces.is_above(1) & aces.is_below(4);
        let below_the_aces = self.natural.without(HighRanks::splat(ACE));
        Candidate {
            head: L::select(
                is_double,
                head_of::<L>(DoubleAceFlush) | aces.0.shl(4),
                candidate.head,
            ),
            singles: HighRanks::select(is_double, below_the_aces, candidate.singles),
            keep: candidate.keep - aces.only(is_double),
        }
    }

    /// Of the five cards of `candidate`, those that no card can play as itself. `singles` are cut.
    #[inline(always)]
    fn wilds_used(
        &self,
        candidate: &Candidate<L>,
        singles: HighRanks<L>,
        top: HighRanks<L>,
    ) -> Count<L> {
        let is_double_ace = candidate.keep.is_below(5);
        let ace = HighRanks::splat(ACE).only(is_double_ace);
        let needed = (singles | top.straight_down() | ace).trimmed();
        Count::splat(5) - (needed & self.faces).count()
    }
}

/// The head of a straight, a flush or a straight flush, or else 0.
#[inline(always)]
pub fn straight_or_flush<L: Lanes>(lacks_straight: L::Mask, is_flush: L::Mask) -> L {
    L::select(
        lacks_straight,
        head_of::<L>(Flush).only(is_flush),
        L::select(is_flush, head_of(StraightFlush), head_of(Straight)),
    )
}

#[inline(always)]
fn head_of<L: Lanes>(category: Category) -> L {
    L::splat(head(Ranking::High, high_strength(category)))
}

/// The top card of the highest straight that up to three wild cards complete, if there is one.
#[inline(always)]
pub fn highest_straight<L: Lanes>(ranks: HighRanks<L>, wilds: Count<L>) -> HighRanks<L> {
    Straights::among(ranks).completed_by(wilds).best()
}

/// How many of the cards of each of the ten straights are among some ranks.
///
/// A carry-save adder counts them all at once, each in the bit of its top card. It adds five
/// shifted copies of the ranks, and leaves each sum as three bits, worth one, two and two.
pub struct Straights<L> {
    odd: L,
    has_two: L,
    has_four: L,
}

impl<L: Lanes> Straights<L> {
    #[inline(always)]
    pub fn among(ranks: HighRanks<L>) -> Self {
        // For the wheel, the ace is also the rank after the deuce.
        let ranks = ranks.bits() | ranks.bits().shl(13);
        Self::of_cards(ranks, [ranks.shr(1), ranks.shr(2), ranks.shr(3), ranks.shr(4)])
    }

    /// From the straights whose first card is held, and those whose second is, and so on.
    #[inline(always)]
    pub fn of_cards(first: L, [second, third, fourth, fifth]: [L; 4]) -> Self {
        let (partial, carry) = full_adder(first, second, third);
        let (odd, other_carry) = full_adder(partial, fourth, fifth);
        Self { odd, has_two: carry | other_carry, has_four: carry & other_carry }
    }

    /// The top cards of those that up to three wild cards complete.
    #[inline(always)]
    pub fn completed_by(&self, wilds: Count<L>) -> HighRanks<L> {
        const ACE_TO_FIVE_HIGH: u16 = (1 << 10) - 1;
        let [has_five, has_three, _] = self.with_an_odd_wild(wilds);
        let complete = L::select(wilds.is_above(1), has_three, has_five);
        HighRanks::from_bits(complete.masked(ACE_TO_FIVE_HIGH))
    }

    /// As `completed_by` for any number of wild cards, and untrimmed.
    #[inline(always)]
    pub fn completed_by_any(&self, wilds: Count<L>) -> L {
        let [has_five, has_three, has_one] = self.with_an_odd_wild(wilds.at_most(5));
        has_five | has_three.only(wilds.is_above(1)) | has_one.only(wilds.is_above(3))
    }

    /// Those with five cards, three and one, if one of an odd number of `wilds` is counted.
    #[inline(always)]
    fn with_an_odd_wild(&self, wilds: Count<L>) -> [L; 3] {
        // Five is odd, and an odd wild card gives that bit to every straight: -1 is all ones.
        let odd = self.odd | L::zero().wrapping_sub(wilds.0.masked(1));
        [self.has_four & odd, self.has_four | (self.has_two & odd), self.has_two | odd]
    }

    /// The top cards, untrimmed, of those with at least `cards`, which are at most `most`.
    #[inline(always)]
    pub fn with_at_least(&self, cards: Count<L>, most: u16) -> HighRanks<L> {
        let Self { odd, has_two, has_four } = *self;
        let at_least =
            [odd | has_two, has_two, has_four | (has_two & odd), has_four, has_four & odd];
        let mut too_few = L::zero();
        for fewer in 0..most {
            too_few = too_few | (!at_least[usize::from(fewer)]).only(cards.is_above(fewer));
        }
        HighRanks::from_bits(!too_few)
    }
}

/// The sum and the carry of three bits, in each place.
#[inline(always)]
pub fn full_adder<L: Lanes>(a: L, b: L, c: L) -> (L, L) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

/// The score of the groups, or of the straight or flush if that is better.
#[inline(always)]
fn better_of<L: Lanes>(
    groups: &Groups<L>,
    search: &Search<L>,
    hands: Hands<L>,
    rules: &Rules,
    scope: Scope,
) -> Scores<L> {
    let top = highest_straight(search.natural, search.wilds);
    let found = search.candidate(top, rules);
    // The two never have the same category, so their heads decide.
    let beats_groups = found.head.gt(groups.candidate.head);
    let mut singles = HighRanks::select(beats_groups, found.singles, groups.candidate.singles);
    if scope.has_over_five {
        singles =
            singles.keep_best(Count::select(beats_groups, found.keep, groups.candidate.keep), 5);
    }
    let mut tail = singles.to_tail();
    if rules.purity != Purity::Off {
        let (in_groups, in_found) =
            (groups.wilds_used(hands), search.wilds_used(&found, singles, top));
        tail = tail | purity_bits(Count::select(beats_groups, in_found, in_groups));
    }
    Scores { head: found.head.max(groups.candidate.head), tail }
}
