//! Every high hand that five cards can make, and not only the best.

use super::high;
use super::rank_tables::TABLES;
use crate::card::{ALL_RANKS, Holding};
use crate::pool::held_at_least;
use crate::rules::Rules;
use crate::score::Category::{self, *};

/// A hand also counts as any that it has in it: a full house is two pair, and a straight flush is
/// a straight and a flush. The wild cards can be any card.
#[derive(Clone, Copy)]
pub struct CanMake {
    /// The natural ranks that are held at least so many times.
    at_least: [u16; 6],
    wilds: usize,
    /// A bit for each category.
    categories: u16,
}

impl CanMake {
    /// For five cards. Of fewer, only the ranks `of_a_kind` can be asked.
    #[inline]
    pub fn new(holding: Holding) -> Self {
        let (tables, natural, wilds) = (&*TABLES, holding.natural, holding.wild().len());
        let [one, two, three, four] = held_at_least(natural.suits());
        let at_least = [ALL_RANKS, one, two, three, four, 0];
        let mut made = Self { at_least, wilds, categories: 0 };
        let suited = (two == 0 && natural.suits().contains(&one)).then(|| {
            high::flush(tables, one, wilds, &Rules::USUAL).value().map_or(Flush, |it| it.category)
        });
        let n_ranks = tables.count(one);
        let categories = [
            (OnePair, made.of_a_kind(2) != 0),
            (TwoPair, n_ranks <= 3 && four == 0 && (three == 0 || n_ranks <= 2)),
            (ThreeOfAKind, made.of_a_kind(3) != 0),
            (Straight, tables.straight(one, wilds) != 0),
            (Flush, suited.is_some()),
            (FullHouse, n_ranks <= 2 && four == 0),
            (FourOfAKind, made.of_a_kind(4) != 0),
            (StraightFlush, suited.is_some_and(Category::is_straight)),
            (RoyalFlush, suited == Some(RoyalFlush)),
            (FiveOfAKind, made.of_a_kind(5) != 0),
        ];
        made.categories = categories.map(|(it, can)| u16::from(can) << it as u8).iter().sum();
        made
    }

    #[inline]
    pub fn has(&self, category: Category) -> bool {
        self.categories >> category as u8 & 1 == 1
    }

    /// The ranks of which it can have so many, up to five.
    #[inline]
    pub fn of_a_kind(&self, count: usize) -> u16 {
        self.at_least[count.saturating_sub(self.wilds)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::CardSet;
    use crate::combinations::hands_of;

    #[test]
    fn the_best_that_it_can_make_is_what_it_ranks_as() {
        let wild = CardSet::of_codes(&[0, 1, 2, 3, 52]);
        let deck = CardSet::STANDARD | wild;
        let best_first = [FiveOfAKind, RoyalFlush, StraightFlush, FourOfAKind, FullHouse, Flush];
        let best_first = [&best_first[..], &[Straight, ThreeOfAKind, TwoPair, OnePair]].concat();
        for hand in hands_of(deck, 5) {
            let holding = Holding::new(hand, wild);
            let best = best_first.iter().find(|&&it| CanMake::new(holding).has(it));
            let ranked = crate::lookup::rank(holding, &Rules::USUAL).value().unwrap().category;
            assert_eq!(*best.unwrap_or(&HighCard), ranked);
        }
    }
}
