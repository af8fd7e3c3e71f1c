//! The best high hand from two pools.

use super::quotas::{FEW, Quotas, Shape};
use crate::card::{ACE, ALL_RANKS};
use crate::kernel::attempt::purity_bits;
use crate::kernel::count::Count;
use crate::kernel::hands::Hands;
use crate::kernel::high::{Candidate, Straights, count_bugs, straight_or_flush};
use crate::kernel::ranks::HighRanks;
use crate::lanes::{Lanes, Mask};
use crate::pool::{Pool, Scores, Sets};
use crate::rules::{Purity, Rules};

/// The best hand that is no straight or flush, with its kickers yet to be chosen.
struct Groups<L> {
    head: L,
    group: (HighRanks<L>, Count<L>),
    pair: HighRanks<L>,
    /// For `few` and `many`, the ranks that may be kickers, and how many are.
    kickers: [(HighRanks<L>, Count<L>); 2],
}

/// Where a straight or flush is looked for: in one suit that has a flush, or else in all.
struct Search<L: Lanes> {
    /// The ranks of `few` and `many`.
    ranks: [HighRanks<L>; 2],
    suits: [L::Mask; 4],
    is_flush: L::Mask,
}

/// `None` if some lane has a rare hand. There is no double-ace flush, no purity with the bug, and
/// no joker that cannot take every suit.
#[inline(always)]
pub fn rank<L: Lanes>(
    few: &Pool<L>,
    many: &Pool<L>,
    of_few: u16,
    rules: &Rules,
) -> Option<Scores<L>> {
    let quotas = Quotas::new(few, many, of_few);
    let is_short = quotas.cards.is_below(5);
    let (mut is_hard, mut in_groups) = (is_short & quotas.cards.0.eq(quotas.wilds.0), quotas);
    if rules.bug {
        let bugs = [count_bugs(Hands(few)), count_bugs(Hands(many))];
        let (all, both) = (bugs[0] + bugs[1], few.join(many));
        let aces = Count::sum(per_suit!(suit => Hands(&both).natural_in(suit).count_aces()));
        let may_need_four_wilds = quotas.wilds.is_above(3) & all.is_above(0);
        is_hard = is_hard | all.is_above(2) | (aces + all).is_above(4) | may_need_four_wilds;
        in_groups = Quotas::with_aces(few, many, of_few, [Some(bugs[0]), Some(bugs[1])]);
    }
    let groups = groups(&in_groups);
    if !rules.five_of_a_kind {
        is_hard = is_hard | groups.group.1.is_above(4);
    }
    if is_hard.any() {
        return None;
    }
    let (few, many) = (&quotas.few, &quotas.many);
    // Four wild cards make five of a kind.
    let may_be_flush = !is_short & quotas.wilds.is_below(4);
    let mut flushes = per_suit!(suit => may_be_flush & few.fills_its_quota_in(suit) & many.fills_its_quota_in(suit));
    let (mut best, no) = (Scores::none(), L::Mask::splat(false));
    loop {
        let mut search =
            Search { ranks: [few.held.once, many.held.once], suits: [no; 4], is_flush: no };
        let mut has_another = no;
        for (suit, has_flush) in flushes.iter_mut().enumerate() {
            let is_taken = *has_flush & !search.is_flush;
            search.ranks = [
                HighRanks::select(is_taken, few.hands.natural_in(suit), search.ranks[0]),
                HighRanks::select(is_taken, many.hands.natural_in(suit), search.ranks[1]),
            ];
            *has_flush = *has_flush & search.is_flush;
            (search.suits[suit], search.is_flush) = (is_taken, search.is_flush | is_taken);
            has_another = has_another | *has_flush;
        }
        best = best.better(better_of(&quotas, &groups, &search, rules));
        if !has_another.any() {
            return Some(best);
        }
    }
}

#[inline(always)]
fn groups<L: Lanes>(quotas: &Quotas<L>) -> Groups<L> {
    let (few, many) = (quotas.few.held, quotas.many.held);
    let in_both = few.once & many.once;
    let five_wild_aces = HighRanks::splat(ACE).only(quotas.wilds.is_above(4));
    let (mut candidates, mut natural) = (few.once | many.once | five_wild_aces, Count::splat(1));
    for ranks in [
        few.twice | many.twice | in_both,
        many.three_times | (few.once & many.twice) | (few.twice & many.once),
        many.four_times | (few.once & many.three_times) | (few.twice & many.twice),
    ] {
        candidates = HighRanks::select(ranks.has_any(), ranks, candidates);
        natural = natural.plus_one_if(ranks.has_any());
    }
    let size = (natural + quotas.wilds).at_most(5);

    // A lower group wins if it alone leaves room for a pair. That depends only on how many of
    // its cards come from `few`, so the best of each such kind is tried.
    let kinds =
        [candidates.without(few.once), candidates & (few.once ^ few.twice), candidates & few.twice];
    let (mut group, mut pairs) = (HighRanks::splat(0), HighRanks::splat(0));
    for (of_few, kind) in (0..).zip(kinds) {
        let few_left = quotas.few.quota - Count::splat(of_few);
        let many_left = quotas.many.quota + Count::splat(of_few) - natural;
        let beside = few.twice.only(few_left.is_above(1))
            | many.twice.only(many_left.is_above(1))
            | in_both.only(few_left.is_above(0) & many_left.is_above(0));
        let (rank, beside) = (kind.best(), beside.without(kind.best()));
        let is_better = beside.has_any() & (rank & (rank | group).best()).has_any();
        group = HighRanks::select(is_better, rank, group);
        pairs = HighRanks::select(is_better, beside, pairs);
    }
    let group = HighRanks::select(group.is_empty(), candidates.best(), group);
    let (group, pair) = (group.only(size.is_above(1)), pairs.best());

    let candidate = Candidate::of_groups(group, size, pair, few.once);
    let kickers = candidate.keep.saturating_sub(Count::splat(5) - quotas.cards);
    let mut of_few = quotas.few.quota;
    for rank in [group, pair] {
        let played = (few.once & rank).count_of_one() + (few.twice & rank).count_of_one();
        of_few = of_few.saturating_sub(played);
    }
    Groups {
        head: candidate.head,
        group: (group, size),
        pair,
        kickers: [(candidate.singles, of_few), (many.once.without(group | pair), kickers - of_few)],
    }
}

/// The score of the groups, or of the straight or flush if that is better.
#[inline(always)]
fn better_of<L: Lanes>(
    quotas: &Quotas<L>,
    groups: &Groups<L>,
    search: &Search<L>,
    rules: &Rules,
) -> Scores<L> {
    let [few, many] = search.ranks;
    let tops = Straights::among(few | many).completed_by(quotas.wilds)
        & Straights::among(few).with_at_least(quotas.few.quota, FEW)
        & Straights::among(many).with_at_least(quotas.many.quota, 5);
    let top = tops.best().unless(quotas.cards.is_below(5));
    let head = straight_or_flush::<L>(top.is_empty(), search.is_flush);
    let beats_groups = head.gt(groups.head);

    let [(few_kickers, of_few), (many_kickers, of_many)] = groups.kickers;
    let few = HighRanks::select(beats_groups, few, few_kickers)
        .keep_best(Count::select(beats_groups, quotas.few.quota, of_few), FEW);
    let many = HighRanks::select(beats_groups, many, many_kickers)
        .keep_best(Count::select(beats_groups, quotas.many.quota, of_many), 5);
    // Three wild cards make four of a kind, which beats a flush, unless one is a bug.
    let singles =
        (few | many).filled(quotas.wilds.only(beats_groups), if rules.bug { 3 } else { 2 });
    let is_straight = beats_groups & top.has_any();
    let mut tail = HighRanks::select(is_straight, top, singles).to_tail();
    if rules.purity != Purity::Off {
        let shape = Shape {
            group: (groups.group.0.unless(beats_groups), groups.group.1),
            pair: groups.pair.unless(beats_groups),
            singles: HighRanks::select(is_straight, top.straight_down(), singles),
        };
        let any_suit = !(beats_groups & search.is_flush);
        let suits = per_suit!(suit => L::splat(ALL_RANKS).only(any_suit | search.suits[suit]));
        tail = tail | purity_bits(quotas.wilds_used(&shape, Sets(suits)));
    }
    Scores { head: head.max(groups.head), tail }
}
