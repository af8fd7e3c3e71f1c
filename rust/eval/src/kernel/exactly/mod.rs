//! The best five with exactly so many cards from each of two pools, without trying each five.
//!
//! A wild card is never worse than a natural one, so each pool plays as many as it may. What is
//! left is a quota of natural cards from each, and every category is a question about the two sets
//! of ranks. A straight, for one, needs each pool's quota among its ranks and both quotas among
//! those of the two together, which is Hall's condition for a matching.

mod high;
mod low;
mod quotas;

use super::attempt::has_limited_jokers;
use crate::lanes::Vector;
use crate::pool::{Pool, Scores};
use crate::rules::{Ranking, Rules};
use quotas::{FEW, Quotas};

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
    match rules.ranking {
        Ranking::AceToFive => compiled!(V, low::rank(&Quotas::new(few, many, of_few), rules)),
        _ if has_limited_jokers(held) || has_limited_jokers(line) => None,
        // These are worth their own copy.
        _ if rules.are_usual() => compiled!(V, high::rank(few, many, of_few, &Rules::USUAL)),
        _ => under_other_rules(few, many, of_few, rules),
    }
}

#[inline(never)]
fn under_other_rules<V: Vector>(
    few: &Pool<V>,
    many: &Pool<V>,
    of_few: u16,
    rules: &Rules,
) -> Option<Scores<V>> {
    match rules.ranking {
        Ranking::High => compiled!(V, high::rank(few, many, of_few, rules)),
        _ => compiled!(V, low::rank(&Quotas::new(few, many, of_few), rules)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::CardSet;
    use crate::pool::Sets;
    use crate::random::Deck;
    use crate::search::{BestHands, Subsets};

    /// A vector gives up if any lane is hard, so one lane at a time shows far more.
    fn assert_agrees(cards: [&[u8]; 2], own: u16, wild: CardSet, rules: &Rules) -> bool {
        let single = |&code: &u8| Pool::<u16>::of_one(Sets::of(code.into()), Sets::splat(wild));
        let [few, many] = cards.map(|codes| Vec::from_iter(codes.iter().map(single)));
        let pools = [&few, &many].map(|it| it.iter().fold(Pool::empty(), |a, b| a.join(b)));
        let found = match rules.ranking {
            Ranking::High => high::rank(&pools[0], &pools[1], own, rules),
            _ => low::rank(&Quotas::new(&pools[0], &pools[1], own), rules),
        };
        let Some(found) = found else { return false };
        let (mut best_hand, subsets) =
            (BestHands::new(*rules), &mut [Subsets::new(), Subsets::new()]);
        best_hand.offer_fives_of(&few, &many, Some(own.into()), subsets);
        assert!(found.ties(best_hand.best), "{own} of {cards:?} with {wild:?} under {rules:?}");
        true
    }

    #[test]
    fn under_each_of_the_rules_that_it_serves() {
        let mut all_rules = Vec::new();
        for flags in 0..8 {
            let [bug, is_pure, five_of_a_kind] = [1, 2, 4].map(|flag| flags & flag != 0);
            let rules = Rules { bug, five_of_a_kind, ..Rules::USUAL };
            for (ranking, qualifier) in
                Ranking::USUAL.map(|it| (it, (bug && it.is_low()).then_some(8)))
            {
                let rules = Rules { ranking, qualifier, ..rules };
                all_rules.push(if is_pure { rules.counting_wilds() } else { rules });
            }
        }
        all_rules.retain(Rules::have_a_short_cut);
        // Small decks make flushes, straights and groups common.
        let decks = [
            CardSet::STANDARD,
            CardSet::of_suits([0, 0x1fff, 0x1fff, 0]),
            CardSet::of_suits([0x1f81, 0x1f81, 0x1001, 0]),
            CardSet::of_ranks(0b1_1111_1000_0001),
            CardSet::of_ranks(0b1_1000_0000_0011),
        ];
        let wilds = [0, 1 << 12, 1 << 12 | 1 << 9 | 1].map(CardSet::of_ranks);
        let wilds = [wilds[0], wilds[1], wilds[2], CardSet::of_suits([0, 0x1202, 0x0801, 0])];
        for (seed, rules) in (0..).zip(&all_rules) {
            let mut compared = 0;
            for row in 0..6000 {
                let jokers = CardSet::PLAIN_JOKERS.lowest(row / 20 % 3);
                let deck = Deck::new(decks[row % 5] | jokers, seed);
                let mut shuffle = deck.shuffled(row as u64);
                let [few, many, own] = [[4, 5, 2], [4, 5, 2], [5, 6, 1], [3, 7, 0]][row / 60 % 4];
                let [few, many] =
                    [few, many].map(|cards| Vec::from_iter((0..cards).map(|_| shuffle.draw())));
                compared +=
                    usize::from(assert_agrees([&few, &many], own, wilds[row / 5 % 4], rules));
            }
            assert!(compared > 4000, "{compared} under {rules:?}");
        }
    }

    /// `evaluate_many` refuses a pool that is short of its share, but a seat in a game may be.
    #[test]
    fn a_short_pool_plays_all_that_it_has() {
        let deck = Deck::new(CardSet::of_ranks(0b1_1110_0000_0111) | CardSet::of(52), 1);
        let wild = CardSet::of_ranks(1 << 12);
        let low = Rules { ranking: Ranking::AceToFive, qualifier: Some(13), ..Rules::USUAL };
        let high =
            [Rules::USUAL, Rules::USUAL.counting_wilds(), Rules { bug: true, ..Rules::USUAL }];
        let low = [low, low.counting_wilds(), Rules { ranking: Ranking::DeuceToSeven, ..low }];
        let mut compared = 0;
        for row in 0..60_000 {
            let mut shuffle = deck.shuffled(row);
            let [few, many] = [row % 4, row / 4 % 7]
                .map(|cards| Vec::from_iter((0..cards).map(|_| shuffle.draw())));
            let rules = [high, low][row as usize / 84 % 2][row as usize / 168 % 3];
            compared +=
                usize::from(assert_agrees([&few, &many], (row / 28 % 3) as u16, wild, &rules));
        }
        assert!(compared > 55_000, "{compared}");
    }
}
