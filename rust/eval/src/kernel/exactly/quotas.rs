//! Two pools, and how many natural and wild cards each plays.

use crate::card::ACE;
use crate::kernel::count::Count;
use crate::kernel::hands::{Hands, Held};
use crate::kernel::ranks::HighRanks;
use crate::lanes::Lanes;
use crate::pool::{Pool, Sets};

/// The most cards from the pool that gives fewer.
pub const FEW: u16 = 2;

#[derive(Clone, Copy)]
pub struct Quotas<'a, L> {
    pub few: Side<'a, L>,
    pub many: Side<'a, L>,
    pub wilds: Count<L>,
    /// Five, unless a pool is short.
    pub cards: Count<L>,
}

#[derive(Clone, Copy)]
pub struct Side<'a, L> {
    pub hands: Hands<'a, L>,
    /// How many natural cards it plays, and how many wild ones.
    pub quota: Count<L>,
    wilds: Count<L>,
    /// No rank is held more times than the quota.
    pub held: Held<L>,
}

/// The ranks of a hand: a group of some size, a pair and singles. Any may be empty.
pub struct Shape<L> {
    pub group: (HighRanks<L>, Count<L>),
    pub pair: HighRanks<L>,
    pub singles: HighRanks<L>,
}

impl<'a, L: Lanes> Side<'a, L> {
    /// A pool that plays up to `cards`. Its `bugs`, of which there are at most two, are aces.
    #[inline(always)]
    fn new(hands: Hands<'a, L>, cards: u16, bugs: Option<Count<L>>) -> Self {
        let (mut wilds, mut all) = (hands.wilds(), hands.held());
        if let Some(bugs) = bugs {
            let ace = HighRanks::splat(ACE);
            all = all.with(ace.only(bugs.is_above(0))).with(ace.only(bugs.is_above(1)));
            wilds = wilds - bugs;
        }
        let wilds = wilds.at_most(cards);
        let quota = hands.count().at_most(cards) - wilds;
        let held = Held {
            once: all.once.only(quota.is_above(0)),
            twice: all.twice.only(quota.is_above(1)),
            three_times: all.three_times.only(quota.is_above(2)),
            four_times: all.four_times.only(quota.is_above(3)),
        };
        Self { hands, quota, wilds, held }
    }

    #[inline(always)]
    pub fn fills_its_quota_in(&self, suit: usize) -> L::Mask {
        !self.quota.0.gt(self.hands.length_of(suit).0)
    }

    /// What none, the natural ones and all of its cards in some suits show of a hand, each with the
    /// most that it could play besides.
    #[inline(always)]
    fn cuts(&self, shape: &Shape<L>, suits: Sets<L>) -> [(Shown<L>, Count<L>); 3] {
        let pool = self.hands.0;
        [
            (Shown::by(Sets::empty(), shape), self.quota + self.wilds),
            (Shown::by(pool.natural.within(suits), shape), self.wilds),
            (Shown::by(pool.cards.within(suits), shape), Count::splat(0)),
        ]
    }
}

/// The cards that have the ranks of a `Shape`.
#[derive(Clone, Copy)]
struct Shown<L> {
    in_group: Count<L>,
    in_pair: Count<L>,
    singles: HighRanks<L>,
}

impl<L: Lanes> Shown<L> {
    #[inline(always)]
    fn by(cards: Sets<L>, shape: &Shape<L>) -> Self {
        let suits = per_suit!(suit => HighRanks::from_bits(cards.0[suit]));
        Self {
            in_group: Count::sum(per_suit!(suit => (suits[suit] & shape.group.0).count_of_one())),
            in_pair: Count::sum(per_suit!(suit => (suits[suit] & shape.pair).count_of_one())),
            singles: HighRanks::from_bits(cards.any_suit()) & shape.singles,
        }
    }
}

impl<'a, L: Lanes> Quotas<'a, L> {
    #[inline(always)]
    pub fn new(few: &'a Pool<L>, many: &'a Pool<L>, of_few: u16) -> Self {
        Self::with_aces(few, many, of_few, [None; 2])
    }

    /// As `new`, where so many of each pool's wild cards are bugs that play as aces.
    #[inline(always)]
    pub fn with_aces(
        few: &'a Pool<L>,
        many: &'a Pool<L>,
        of_few: u16,
        bugs: [Option<Count<L>>; 2],
    ) -> Self {
        let few = Side::new(Hands(few), of_few, bugs[0]);
        let many = Side::new(Hands(many), 5 - of_few, bugs[1]);
        let wilds = few.wilds + many.wilds;
        Self { cards: few.quota + many.quota + wilds, few, many, wilds }
    }

    /// The fewest cards that must change, to make a hand that can be made in some `suits`.
    ///
    /// The cards that stay themselves are a flow from the pools to the places of the hand. A pool's
    /// quota flows through its natural cards, and the rest of its share through any of its cards.
    /// The largest flow is the smallest cut, and each pool can be cut in only three ways.
    #[inline(always)]
    pub fn wilds_used(&self, shape: &Shape<L>, suits: Sets<L>) -> Count<L> {
        let (mut unchanged, of_many) = (self.cards.0, self.many.cuts(shape, suits));
        for (one, besides) in self.few.cuts(shape, suits) {
            for (other, more) in of_many {
                let cut = Count((one.in_group + other.in_group).0.min(shape.group.1.0))
                    + (one.in_pair + other.in_pair).at_most(2)
                    + (one.singles | other.singles).count();
                unchanged = unchanged.min((cut + besides + more).0);
            }
        }
        self.cards - Count(unchanged)
    }
}
