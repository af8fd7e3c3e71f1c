//! The best hand that is no straight or flush, whatever the order of such hands.
//!
//! A category needs so many ranks once, so many twice, and so on: two pair needs three once and two
//! twice. Each time that the natural cards have fewer such ranks, it costs a wild card.

use crate::card::{ACE, ALL_RANKS, CardSet};
use crate::category::Category::{self, *};
use crate::kernel::attempt::purity_bits;
use crate::kernel::count::Count;
use crate::kernel::hands::Hands;
use crate::kernel::high::count_bugs;
use crate::kernel::ranks::HighRanks;
use crate::lanes::{Lanes, Mask};
use crate::order::Order;
use crate::pool::{Scores, Sets, held_at_least};
use crate::rules::{Purity, Rules};
use crate::score::custom::head;

/// By the number of a category, the size of its larger group and of its smaller.
const SIZES: [[u8; 16]; 2] = {
    let (mut sizes, mut index) = ([[0; 16]; 2], 0);
    while index < Category::GROUPS.len() {
        let (category, [larger, smaller]) =
            (Category::GROUPS[index] as usize, Category::GROUPS[index].groups());
        (sizes[0][category], sizes[1][category], index) = (larger as u8, smaller as u8, index + 1);
    }
    sizes
};

/// Something for the ranks that are there at least once, twice, and so on up to five times.
type ByTimes<T> = [T; 5];

/// The cards that are yet to be played.
struct Supply<L> {
    ranks: ByTimes<HighRanks<L>>,
    counts: ByTimes<Count<L>>,
    wilds: Count<L>,
    /// The ranks of the groups that have been made.
    used: HighRanks<L>,
}

#[inline(always)]
pub fn best<L: Lanes>(hands: Hands<L>, order: &Order, rules: &Rules) -> Scores<L> {
    let bugs = if rules.bug { Some(count_bugs(hands)) } else { None };
    let (mut supply, length) =
        (Supply::new(hands, bugs), hands.count().at_most(order.cards() as _));
    let mut best_head = L::splat(head(order.place(HighCard), HighCard));
    // With each category a constant, most of its arithmetic drops out.
    macro_rules! offer {
        ($($category:expr),+) => {$(
            if order.place($category) > 0 && (rules.five_of_a_kind || $category != FiveOfAKind) {
                let head = L::splat(head(order.place($category), $category));
                best_head = best_head.max(head.only(supply.can_make($category, length)));
            }
        )+};
    }
    offer!(OnePair, TwoPair, ThreeOfAKind, FullHouse, FourOfAKind, FiveOfAKind);

    // The lane's upper byte is looked up too, as high card, which has no group.
    let category = best_head.shr(4).masked(15);
    let sizes = [Count(category.look_up(SIZES[0])), Count(category.look_up(SIZES[1]))];
    let n_singles = length - sizes[0] - sizes[1];
    let mut needs = [n_singles, Count::splat(0), Count::splat(0), Count::splat(0), Count::splat(0)];
    for (need, fewer) in needs.iter_mut().zip(0..) {
        *need = need.plus_one_if(sizes[0].is_above(fewer)).plus_one_if(sizes[1].is_above(fewer));
    }
    let larger = supply.take_group::<5>(sizes[0], &mut needs);
    let smaller = match order.cards() {
        4.. => supply.take_group::<2>(sizes[1], &mut needs),
        _ => HighRanks::splat(0),
    };
    // A wild card makes a group if it can, so no more than three are kickers.
    let singles = (supply.ranks[0] | supply.used).filled(supply.wilds, 3);
    let singles = singles.without(supply.used).keep_best(n_singles, 5);

    let of_two_groups = (smaller.height().shl(4) | singles.height()).shl(3);
    let mut tail = L::select(smaller.is_empty(), singles.to_tail(), of_two_groups);
    if rules.purity != Purity::Off {
        let mut played = [singles; 5];
        for (ranks, fewer) in played.iter_mut().zip(0..) {
            *ranks = singles.only(Mask::splat(fewer == 0))
                | larger.only(sizes[0].is_above(fewer))
                | smaller.only(sizes[1].is_above(fewer));
        }
        tail = tail | purity_bits(wilds_used(played, hands, bugs));
    }
    let scores = Scores { head: best_head | larger.height(), tail };
    match bugs {
        Some(bugs) if !rules.five_of_a_kind && order.cards() == 5 => {
            scores.better(with_a_bug_as_king(hands, bugs, order, rules))
        }
        _ => scores,
    }
}

#[inline(always)]
fn by_times<L: Lanes>(cards: Sets<L>) -> ByTimes<HighRanks<L>> {
    let [once, twice, three_times, four_times] = held_at_least(cards.0);
    let [once, twice] = [HighRanks::from_bits(once), HighRanks::from_bits(twice)];
    let none = HighRanks::splat(0);
    [once, twice, HighRanks::from_bits(three_times), HighRanks::from_bits(four_times), none]
}

#[inline(always)]
fn count_aces<L: Lanes>(cards: Sets<L>) -> Count<L> {
    Count::sum(per_suit!(suit => HighRanks::from_bits(cards.0[suit]).count_aces()))
}

impl<L: Lanes> Supply<L> {
    #[inline(always)]
    fn new(hands: Hands<L>, bugs: Option<Count<L>>) -> Self {
        let (mut ranks, mut wilds) = (by_times(hands.0.natural), hands.wilds());
        if let Some(bugs) = bugs {
            // In a group a bug is one more natural ace.
            let aces = count_aces(hands.0.natural) + bugs;
            for (ranks, fewer) in ranks.iter_mut().zip(0..) {
                *ranks = *ranks | HighRanks::splat(ACE).only(aces.is_above(fewer));
            }
            wilds = wilds - bugs;
        }
        // No category needs more than one rank three times, so it is enough to count those to one.
        let [once, twice, thrice, four, five] = ranks;
        let counts = [
            once.count(),
            twice.count(),
            thrice.count_of_one(),
            four.count_of_one(),
            five.count_of_one(),
        ];
        Self { ranks, counts, wilds, used: HighRanks::splat(0) }
    }

    #[inline(always)]
    fn can_make(&self, category: Category, length: Count<L>) -> L::Mask {
        let [larger, smaller] = category.groups().map(|size| size as u16);
        let mut cost = Count::splat(0);
        for (&count, fewer) in self.counts.iter().zip(0..larger) {
            let mut need = Count::splat(1 + u16::from(smaller > fewer));
            if fewer == 0 {
                need = need + length.saturating_sub(Count::splat(larger + smaller));
            }
            cost = cost + need.saturating_sub(count);
        }
        length.is_above(larger + smaller - 1) & !cost.0.gt(self.wilds.0)
    }

    /// Plays the highest rank that leaves enough for the rest of the `needs`. A `size` is at most
    /// `MOST`, and no later group is larger.
    #[inline(always)]
    fn take_group<const MOST: usize>(
        &mut self,
        size: Count<L>,
        needs: &mut ByTimes<Count<L>>,
    ) -> HighRanks<L> {
        let mut cost = Count::splat(0);
        for (times, need) in needs[..MOST].iter().enumerate() {
            cost = cost + need.saturating_sub(self.counts[times]);
        }
        // A rank that is held too few times costs one more wherever others would have sufficed.
        let mut ranks = HighRanks::splat(ALL_RANKS).without(self.used);
        for times in (0..MOST).rev() {
            let suffices = !needs[times].0.gt(self.counts[times].0);
            cost = cost.plus_one_if(size.is_above(times as u16) & suffices);
            ranks = HighRanks::select(cost.0.gt(self.wilds.0), ranks & self.ranks[times], ranks);
        }
        let rank = ranks.best().only(size.is_above(0));
        for (times, need) in needs[..MOST].iter_mut().enumerate() {
            let played = Count::splat(1).only(size.is_above(times as u16));
            let held = (self.ranks[times] & rank).count_of_one();
            self.wilds = self.wilds - played.saturating_sub(held);
            (*need, self.counts[times]) = (*need - played, self.counts[times] - held);
        }
        self.used = self.used | rank;
        rank
    }
}

/// How many of the cards `played` no card can play as itself.
#[inline(always)]
fn wilds_used<L: Lanes>(
    played: ByTimes<HighRanks<L>>,
    hands: Hands<L>,
    bugs: Option<Count<L>>,
) -> Count<L> {
    let faces = by_times(hands.0.cards.within(Sets::splat(CardSet::STANDARD)));
    let mut changed = Count::splat(0);
    for times in 0..5 {
        changed = changed + played[times].without(faces[times]).count();
    }
    let Some(bugs) = bugs else { return changed };
    // A bug can fill only an ace's place, so a wild ace may have to leave it that place.
    let (natural, mut for_free_wilds) = (by_times(hands.0.natural), Count::splat(0));
    for times in 0..5 {
        let for_bugs = HighRanks::splat(ACE).without(faces[times]);
        for_free_wilds = for_free_wilds + played[times].without(natural[times] | for_bugs).count();
    }
    changed + for_free_wilds.saturating_sub(hands.wilds() - bugs)
}

/// Four aces with a king, where a bug would have been a forbidden fifth ace.
#[inline(always)]
fn with_a_bug_as_king<L: Lanes>(
    hands: Hands<L>,
    bugs: Count<L>,
    order: &Order,
    rules: &Rules,
) -> Scores<L> {
    let [ace, king] = [HighRanks::<L>::splat(ACE), HighRanks::splat(ACE << 1)];
    let mut tail = king.to_tail();
    if rules.purity != Purity::Off {
        tail = tail | purity_bits(Count::splat(5) - count_aces(hands.0.cards));
    }
    let head = L::splat(head(order.place(FourOfAKind), FourOfAKind)) | ace.height();
    let has_five = (count_aces(hands.0.natural) + hands.wilds()).is_above(4);
    Scores { head, tail }.only(has_five & bugs.is_above(0))
}
