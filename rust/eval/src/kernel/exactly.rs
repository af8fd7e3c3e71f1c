//! The best five with exactly so many cards from each of two pools, without trying each five.
//!
//! A wild card is never worse than a natural one, so each pool plays as many as it may. What is
//! left is a quota of natural cards from each, and every category is a question about the two sets
//! of ranks. A straight, for one, needs each pool's quota among its ranks and both quotas among
//! those of the two together, which is Hall's condition for a matching.

use super::attempt::has_limited_jokers;
use super::count::Count;
use super::hands::{Hands, Held};
use super::high::{Candidate, Straights, straight_or_flush};
use super::low;
use super::ranks::HighRanks;
use crate::card::ACE;
use crate::lanes::{Lanes, Mask, Vector};
use crate::pool::{Pool, Scores};
use crate::rules::{Ranking, Rules};
use crate::score::Category::HighCard;

/// The most cards from the pool that gives fewer.
const FEW: u16 = 2;

/// Two pools, and what is played of each.
struct Quotas<'a, L> {
    few: Side<'a, L>,
    many: Side<'a, L>,
    wilds: Count<L>,
    /// Five, unless a pool is short.
    cards: Count<L>,
}

struct Side<'a, L> {
    hands: Hands<'a, L>,
    /// How many natural cards it plays.
    quota: Count<L>,
    /// No rank is held more times than the quota.
    held: Held<L>,
}

/// The best hand that is no straight or flush, with its kickers yet to be chosen.
struct Groups<L> {
    head: L,
    /// For `few` and `many`, the ranks that may be kickers, and how many are.
    kickers: [(HighRanks<L>, Count<L>); 2],
}

/// Exactly `own` of `held` and the rest of `line`, or `None` if each five must be tried.
#[inline(always)]
pub fn rank_exactly<V: Vector>(
    held: &Pool<V>,
    line: &Pool<V>,
    own: usize,
    rules: &Rules,
) -> Option<Scores<V>> {
    let own = own as u16;
    let (few, many, of_few) = if own <= FEW { (held, line, own) } else { (line, held, 5 - own) };
    if rules.ranking.is_low() {
        compiled!(V, Quotas::new(few, many, of_few).ace_to_five(rules))
    } else if has_limited_jokers(held) || has_limited_jokers(line) {
        None
    } else {
        compiled!(V, Quotas::new(few, many, of_few).high())
    }
}

impl<'a, L: Lanes> Side<'a, L> {
    /// A pool that plays up to `cards`, and how many of those are wild.
    #[inline(always)]
    fn new(pool: &'a Pool<L>, cards: u16) -> (Self, Count<L>) {
        let hands = Hands(pool);
        let wilds = hands.wilds().at_most(cards);
        let (quota, all) = (hands.count().at_most(cards) - wilds, hands.held());
        let held = Held {
            once: all.once.only(quota.is_above(0)),
            twice: all.twice.only(quota.is_above(1)),
            three_times: all.three_times.only(quota.is_above(2)),
            four_times: all.four_times.only(quota.is_above(3)),
        };
        (Self { hands, quota, held }, wilds)
    }

    #[inline(always)]
    fn fills_its_quota_in(&self, suit: usize) -> L::Mask {
        !self.quota.0.gt(self.hands.length_of(suit).0)
    }
}

impl<'a, L: Lanes> Quotas<'a, L> {
    #[inline(always)]
    fn new(few: &'a Pool<L>, many: &'a Pool<L>, of_few: u16) -> Self {
        let ((few, some), (many, more)) = (Side::new(few, of_few), Side::new(many, 5 - of_few));
        let wilds = some + more;
        Self { cards: few.quota + many.quota + wilds, few, many, wilds }
    }

    /// The lowest ranks in turn, passing over one that only a pool with no quota left has.
    #[inline(always)]
    fn ace_to_five(&self, rules: &Rules) -> Option<Scores<L>> {
        let few = self.few.held.once.to_low(Ranking::AceToFive);
        let many = self.many.held.once.to_low(Ranking::AceToFive);
        let playable = (few & many)
            | few.without(many).keep_best(self.few.quota, FEW)
            | many.without(few).keep_best(self.many.quota, 5);
        let five = playable.keep_best(self.few.quota + self.many.quota, 5).filled(self.wilds, 5);
        let is_whole = five.count().is_above(4);
        let head = low::head_of(Ranking::AceToFive, HighCard);
        let scores = Scores { head, tail: five.to_tail() };
        match rules.qualifying_ranks() {
            Some(allowed) => Some(scores.only(is_whole & !five.goes_above(allowed))),
            None if (!is_whole).any() => None,
            None => Some(scores),
        }
    }

    #[inline(always)]
    fn high(&self) -> Option<Scores<L>> {
        let is_short = self.cards.is_below(5);
        if (is_short & self.cards.0.eq(self.wilds.0)).any() {
            return None;
        }
        let groups = self.groups();
        // Four wild cards make five of a kind.
        let may_be_flush = !is_short & self.wilds.is_below(4);
        let mut flushes = per_suit!(suit => {
            may_be_flush & self.few.fills_its_quota_in(suit) & self.many.fills_its_quota_in(suit)
        });
        let mut best = Scores::none();
        // Each turn looks in a suit that has a flush, or else in all the ranks.
        loop {
            let (mut few, mut many) = (self.few.held.once, self.many.held.once);
            let (mut is_flush, mut has_another) = (L::Mask::splat(false), L::Mask::splat(false));
            for (suit, has_flush) in flushes.iter_mut().enumerate() {
                let is_taken = *has_flush & !is_flush;
                few = HighRanks::select(is_taken, self.few.hands.natural_in(suit), few);
                many = HighRanks::select(is_taken, self.many.hands.natural_in(suit), many);
                (*has_flush, is_flush) = (*has_flush & is_flush, is_flush | is_taken);
                has_another = has_another | *has_flush;
            }
            best = best.better(self.better_of(&groups, [few, many], is_flush, is_short));
            if !has_another.any() {
                return Some(best);
            }
        }
    }

    #[inline(always)]
    fn groups(&self) -> Groups<L> {
        let (few, many) = (self.few.held, self.many.held);
        let in_both = few.once & many.once;
        let five_wild_aces = HighRanks::splat(ACE).only(self.wilds.is_above(4));
        let (mut candidates, mut natural) =
            (few.once | many.once | five_wild_aces, Count::splat(1));
        for ranks in [
            few.twice | many.twice | in_both,
            many.three_times | (few.once & many.twice) | (few.twice & many.once),
            many.four_times | (few.once & many.three_times) | (few.twice & many.twice),
        ] {
            candidates = HighRanks::select(ranks.has_any(), ranks, candidates);
            natural = natural.plus_one_if(ranks.has_any());
        }
        let size = (natural + self.wilds).at_most(5);

        // A lower group wins if it alone leaves room for a pair. That depends only on how many of
        // its cards come from `few`, so the best of each such kind is tried.
        let kinds = [
            candidates.without(few.once),
            candidates & (few.once ^ few.twice),
            candidates & few.twice,
        ];
        let (mut group, mut pairs) = (HighRanks::splat(0), HighRanks::splat(0));
        for (of_few, kind) in (0..).zip(kinds) {
            let few_left = self.few.quota - Count::splat(of_few);
            let many_left = self.many.quota + Count::splat(of_few) - natural;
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
        let kickers = candidate.keep.saturating_sub(Count::splat(5) - self.cards);
        let mut of_few = self.few.quota;
        for rank in [group, pair] {
            let played = (few.once & rank).count_of_one() + (few.twice & rank).count_of_one();
            of_few = of_few.saturating_sub(played);
        }
        Groups {
            head: candidate.head,
            kickers: [
                (candidate.singles, of_few),
                (many.once.without(group | pair), kickers - of_few),
            ],
        }
    }

    /// The score of the groups, or of the straight or flush in some ranks if that is better.
    #[inline(always)]
    fn better_of(
        &self,
        groups: &Groups<L>,
        [few, many]: [HighRanks<L>; 2],
        is_flush: L::Mask,
        is_short: L::Mask,
    ) -> Scores<L> {
        let tops = Straights::among(few | many).completed_by(self.wilds)
            & Straights::among(few).with_at_least(self.few.quota, FEW)
            & Straights::among(many).with_at_least(self.many.quota, 5);
        let top = tops.best().unless(is_short);
        let head = straight_or_flush::<L>(top.is_empty(), is_flush);
        let beats_groups = head.gt(groups.head);

        let [(few_kickers, of_few), (many_kickers, of_many)] = groups.kickers;
        let few = HighRanks::select(beats_groups, few, few_kickers)
            .keep_best(Count::select(beats_groups, self.few.quota, of_few), FEW);
        let many = HighRanks::select(beats_groups, many, many_kickers)
            .keep_best(Count::select(beats_groups, self.many.quota, of_many), 5);
        let singles = (few | many).filled(self.wilds.only(beats_groups), 2);
        let singles = HighRanks::select(beats_groups & top.has_any(), top, singles);
        Scores { head: head.max(groups.head), tail: singles.to_tail() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::CardSet;
    use crate::pool::Sets;
    use crate::random::Deck;
    use crate::search::{BestHands, Subsets};

    /// `evaluate_many` refuses a pool that is short of its share, but a seat in a game may be.
    #[test]
    fn a_short_pool_plays_all_that_it_has() {
        let deck = Deck::new(CardSet::of_ranks(0b1_1110_0000_0111), 1);
        let wild = Sets::splat(CardSet::of_ranks(1 << 12));
        let low = Rules { ranking: Ranking::AceToFive, qualifier: Some(13), ..Rules::USUAL };
        let mut compared = 0;
        for row in 0..30_000 {
            let mut shuffle = deck.shuffled(row);
            let [few, many] = [row % 4, row / 4 % 7].map(|cards| {
                let card = |_| Pool::<u16>::of_one(Sets::of(shuffle.draw().into()), wild);
                Vec::from_iter((0..cards).map(card))
            });
            let pools = [&few, &many].map(|it| it.iter().fold(Pool::empty(), |a, b| a.join(b)));
            let own = (row / 28 % 3) as u16;
            let quotas = Quotas::new(&pools[0], &pools[1], own);
            for (rules, found) in [(Rules::USUAL, quotas.high()), (low, quotas.ace_to_five(&low))] {
                let Some(found) = found else { continue };
                let (mut best_hand, subsets) =
                    (BestHands::new(rules), &mut [Subsets::new(), Subsets::new()]);
                best_hand.offer_fives_of(&few, &many, Some(own.into()), subsets);
                assert!(found.ties(best_hand.best), "row {row} under {rules:?}");
                compared += 1;
            }
        }
        assert!(compared > 55_000, "{compared}");
    }
}
