//! The categories of many scores.
//!
//! Lanes check the usual scores of five cards under one ranking, and `Score::value` checks any
//! other number. To look every score up would be four times slower, for lack of room in the cache.

use crate::card::{ALL_RANKS, NO_CARD};
use crate::error::Result;
use crate::lanes::{InstructionSet, Lanes, MAX_WIDTH, Mask, prefetch};
use crate::rules::Ranking;
use crate::score::Category::{self, *};
use crate::score::{Decoded, NO_WILDS, PURITY_BITS, Score, category_of};
use crate::search::{Ranker, Task};

/// How far ahead of their use the scores are asked for.
const SCORES_AHEAD: usize = 512;

/// Fills `out` with the number of each score's category, and 255 for no hand.
pub fn categories(
    scores: &[u32],
    out: &mut [u8],
    first_index: usize,
    instructions: InstructionSet,
) -> Result<()> {
    Categories { scores, out, first_index }.run_on(instructions)
}

struct Categories<'a> {
    scores: &'a [u32],
    out: &'a mut [u8],
    first_index: usize,
}

impl Task for Categories<'_> {
    type Output = Result<()>;

    fn run<L: Ranker>(self) -> Result<()> {
        let Self { scores, out, first_index } = self;
        let first_hand = scores.iter().copied().find(|&score| score != 0).unwrap_or(0);
        let shapes = Shapes::of(
            Score(first_hand).ranking().filter(|it| it.is_lowball()).unwrap_or_default(),
        );
        compiled!(L, {
            let blocks = scores.chunks(MAX_WIDTH).zip(out.chunks_mut(MAX_WIDTH));
            for (number, (scores, out)) in blocks.enumerate() {
                if let (Ok(scores), Ok(out), 2..) = (scores.try_into(), out.try_into(), L::WIDTH)
                    && shapes.read::<L>(scores, out)
                {
                    continue;
                }
                for (index, (&score, slot)) in
                    (first_index + number * MAX_WIDTH..).zip(scores.iter().zip(out))
                {
                    *slot = Decoded::new(score)
                        .map_err(|it| it.at(format_args!("index {index}")))?
                        .category();
                }
            }
            Ok(())
        })
    }
}

/// What the five-card hands of a ranking are like, by half of their strength.
struct Shapes {
    ranking: Ranking,
    /// `NO_CARD` where there is no usual one.
    categories: [u8; 16],
    groups: [u8; 16],
    singles: [u8; 16],
}

impl Shapes {
    fn of(ranking: Ranking) -> Self {
        let mut shapes =
            Self { ranking, categories: [NO_CARD; 16], groups: [0; 16], singles: [0; 16] };
        for half in 0..16 {
            let Some((category, None | Some(5))) = category_of(ranking, 2 * half as u16) else {
                continue;
            };
            let is_counted = ranking.has_straights_and_flushes()
                || !(category.is_straight() || category.is_flush());
            if is_counted && !matches!(category, DoubleAceFlush | NaturalSevens) {
                shapes.categories[half] = category as u8;
                shapes.groups[half] =
                    category.groups().iter().filter(|&&size| size > 0).count() as u8;
                shapes.singles[half] = category.singles() as u8;
            }
        }
        shapes
    }

    /// Fills the categories, and says whether every score was a usual one, or 0.
    #[inline(always)]
    fn read<L: Lanes>(&self, scores: &[u32; MAX_WIDTH], out: &mut [u8; MAX_WIDTH]) -> bool {
        prefetch(scores.as_ptr().wrapping_add(SCORES_AHEAD), size_of_val(scores));
        // With a constant for the commonest ranking, the work for the others drops out.
        match self.ranking {
            Ranking::High => Self { ranking: Ranking::High, ..*self }.read_each::<L>(scores, out),
            _ => self.read_each::<L>(scores, out),
        }
    }

    #[inline(always)]
    fn read_each<L: Lanes>(&self, scores: &[u32; MAX_WIDTH], out: &mut [u8; MAX_WIDTH]) -> bool {
        let mut is_unusual = L::Mask::splat(false);
        for (scores, out) in scores.chunks_exact(L::WIDTH).zip(out.chunks_exact_mut(L::WIDTH)) {
            let (mut heads, mut tails) = ([0; MAX_WIDTH], [0; MAX_WIDTH]);
            for lane in 0..L::WIDTH {
                (heads[lane], tails[lane]) = Score(scores[lane]).halves();
            }
            let (head, tail) = (L::load(&heads), L::load(&tails));
            let ((category, is_usual), is_none) =
                (self.category(head, tail), (head | tail).is_zero());
            is_unusual = is_unusual | !(is_usual | is_none);
            let categories = L::select(is_none, L::splat(NO_CARD.into()), category).to_array();
            for lane in 0..L::WIDTH {
                out[lane] = categories[lane] as u8;
            }
        }
        !is_unusual.any()
    }

    /// The category, and whether it is that of a usual score.
    #[inline(always)]
    fn category<L: Lanes>(&self, head: L, tail: L) -> (L, L::Mask) {
        const RANKING_AND_ODD_STRENGTH: u16 = 0xe100;
        const WHEEL: u16 = 1 << 12 | 0b1111;
        let ranking = self.ranking;
        // The lane's upper byte is kept from being looked up.
        let half = head.shr(9).masked(15) | L::splat(0x8000);
        let (category, groups) = (half.look_up(self.categories), half.look_up(self.groups));
        let singles = tail.shr(3) ^ L::splat(if ranking.is_low() { ALL_RANKS } else { 0 });
        let fields = [head.shr(4).masked(15), head.masked(15)];
        let [first, second] = [self.rank_of(fields[0]), self.rank_of(fields[1])];

        let is_laid_out = head.masked(RANKING_AND_ODD_STRENGTH).is(crate::score::head(ranking, 0))
            & category.is_below(NO_CARD.into())
            & (fields[0].only(groups.is_zero()) | fields[1].only(groups.is_below(2))).is_zero();
        let expected = half.look_up(self.singles);
        let are_distinct = singles.count_ones().eq(expected)
            & (singles | first | second).count_ones().eq(expected.wrapping_add(groups));

        let is_straight = is(category, Straight) | is(category, StraightFlush);
        let lowest_top = if ranking.is_low() { 1 << 4 } else { 1 << 3 };
        let mut is_impossible = (is_straight & singles.is_below(lowest_top))
            | (is(category, TwoPair) & second.gt(first))
            | (is(category, FiveOfAKind) & tail.masked(PURITY_BITS).is(NO_WILDS));
        if ranking.has_straights_and_flushes() {
            is_impossible = is_impossible
                | singles.eq(singles.lowest_bit().wrapping_mul(0b11111)) & expected.is(5);
        }
        if !ranking.is_low() {
            is_impossible = is_impossible | singles.is(WHEEL);
        }
        let may_be_royal = is(category, StraightFlush) & Mask::splat(!ranking.ace_is_low());
        let category =
            L::select(may_be_royal & singles.is(1 << 12), L::splat(RoyalFlush as u16), category);
        (category, is_laid_out & are_distinct & !is_impossible)
    }

    /// The bit that a group's rank would have among the singles, or none if it has no such field.
    #[inline(always)]
    fn rank_of<L: Lanes>(&self, field: L) -> L {
        let lowest = L::splat(self.ranking.lowest_height().into());
        let height = if self.ranking.is_low() { L::splat(15).wrapping_sub(field) } else { field };
        height.wrapping_sub(lowest).masked(15).bit().masked(ALL_RANKS)
    }
}

#[inline(always)]
fn is<L: Lanes>(numbers: L, category: Category) -> L::Mask {
    numbers.is(category as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_vouch_for_the_usual_scores_and_for_no_other_number() {
        let tails: Vec<u16> =
            (0..=ALL_RANKS).map(|singles| singles << 3 | (singles % 11 % 8)).collect();
        let mut vouched = 0;
        for ranking in Ranking::USUAL {
            let (shapes, first) = (Shapes::of(ranking), crate::score::head(ranking, 0));
            for head in (first..first + (1 << 13)).chain([first ^ 1 << 13 | 0x200, first | 0x8200])
            {
                for &tail in &tails {
                    let (category, is_usual) = shapes.category(head, tail);
                    let value = Score::of_halves(head, tail).value().filter(|it| {
                        it.ranking == ranking
                            && it.heights().len() == 5
                            && it.category != DoubleAceFlush
                            && (ranking.is_low() || head >> 8 & 1 == 0)
                    });
                    assert_eq!(is_usual.then_some(category), value.map(|it| it.category as u16));
                    vouched += usize::from(is_usual);
                }
            }
        }
        assert!(vouched > 20_000, "{vouched}");
    }
}
