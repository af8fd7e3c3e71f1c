//! The best hold of every hand, given only what each hand is worth after the draw.
//!
//! The values of all hands are first summed for each smaller set of cards that they contain. The
//! draws to a hold are the hands that contain it and no thrown card, so their total follows from
//! those sums by inclusion and exclusion, and no draw is dealt. Only one hand of each suit class is
//! worked on.
//!
//! A hold has a bit for each card kept, in the order of `CardSet::singles`.

use num_traits::NumAssign;
use wildpoker_eval::CardSet;
use wildpoker_eval::combinations::{Numbering, combinations, hands_of};
use wildpoker_game::symmetry::{SuitClass, Symmetry};

pub const MAX_HAND: usize = 5;
pub const HOLDS: usize = 1 << MAX_HAND;
/// Values up to this cannot overflow.
pub const MAX_VALUE: i64 = 1 << 32;
/// The most classes whose subsets are cached, in 64 MB.
const MOST_CACHED: usize = 1 << 19;

pub struct DrawSolver {
    pub deck: CardSet,
    pub size: usize,
    pub numbering: Numbering,
    pub classes: Vec<SuitClass>,
    pub symmetry: Symmetry,
    /// The classes of the sets that are smaller than a hand, from the smallest.
    subset_classes: Vec<SuitClass>,
    /// The class of each set, by its index. The sets of each size follow the smaller ones.
    pub(super) class_of_subset: Vec<u32>,
    subsets_of_size: [u32; MAX_HAND],
    /// The `subsets` of each class, cached during `solving_often`.
    cached_subsets: Vec<ByHold<u32, 1>>,
}

/// A value for each hold of each of `N` hands. Loops over the hands are vectorised.
pub type ByHold<T, const N: usize> = [[T; N]; HOLDS];

/// What hands are worth: each class's value, and the sum over the hands that have each subset.
pub struct Values {
    of_classes: Vec<i64>,
    of_subsets: Vec<i64>,
}

impl DrawSolver {
    /// For hands of 1 to `MAX_HAND` cards, from a deck with enough to replace them all.
    pub fn new(deck: CardSet, size: usize, symmetry: Symmetry) -> Self {
        let numbering = Numbering::new(deck);
        let (mut class_of_subset, mut subset_classes) = (Vec::new(), Vec::new());
        let subsets_of_size = std::array::from_fn(|size| combinations(deck.len(), size) as u32);
        for (smaller, &count) in subsets_of_size.iter().enumerate().take(size) {
            let first = class_of_subset.len();
            class_of_subset.resize(first + count as usize, 0);
            for class in symmetry.classes(deck, smaller) {
                symmetry.for_each_in_class(class.hand, deck, |like, _| {
                    class_of_subset[first + numbering.number(like)] = subset_classes.len() as u32;
                });
                subset_classes.push(class);
            }
        }
        Self {
            deck,
            size,
            numbering,
            classes: symmetry.classes(deck, size),
            symmetry,
            subset_classes,
            class_of_subset,
            subsets_of_size,
            cached_subsets: Vec::new(),
        }
    }

    /// Runs work that solves many times, with each class's subsets cached.
    pub fn solving_often<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T {
        if self.classes.len() <= MOST_CACHED {
            self.cached_subsets =
                self.classes.iter().map(|class| self.find_subsets(class.hand)).collect();
        }
        let done = work(self);
        self.cached_subsets = Vec::new();
        done
    }

    pub fn bytes(&self) -> usize {
        let classes = size_of_val(&self.classes[..]) + size_of_val(&self.subset_classes[..]);
        classes + size_of_val(&self.class_of_subset[..])
    }

    pub fn pat(&self) -> usize {
        (1 << self.size) - 1
    }

    /// How many draws there are to a hold.
    pub fn draws_to(&self, hold: usize) -> u64 {
        combinations(self.deck.len() - self.size, self.size - hold.count_ones() as usize)
    }

    /// The inclusion-exclusion terms of a hold. Its draws are the hands that contain it, less those
    /// that also have one thrown card, plus those that have two, and so on. Returns the sign of the
    /// whole hand, and each smaller subset with its sign.
    #[inline(always)]
    pub fn terms_of(&self, hold: usize) -> (i32, impl Iterator<Item = (usize, i32)>) {
        let sign = |more: usize| 1 - 2 * (more.count_ones() % 2) as i32;
        let thrown = self.pat() ^ hold;
        let fewer = move |&more: &usize| Some(more.checked_sub(1)? & thrown);
        let some_thrown = std::iter::successors(fewer(&thrown), fewer);
        (sign(thrown), some_thrown.map(move |more| (hold | more, sign(more))))
    }

    /// The least common multiple of the numbers of draws to some holds.
    pub fn common_draws(&self, holds: impl Iterator<Item = usize>) -> u64 {
        holds.map(|hold| self.draws_to(hold)).fold(1, num_integer::lcm)
    }

    #[inline(always)]
    fn subsets(&self, class: usize) -> ByHold<u32, 1> {
        let cached_subsets = self.cached_subsets.get(class).copied();
        cached_subsets.unwrap_or_else(|| self.find_subsets(self.classes[class].hand))
    }

    /// The class of the cards of each hold but `pat`.
    fn find_subsets(&self, hand: CardSet) -> ByHold<u32, 1> {
        let mut subsets = self.subset_indexes([hand]);
        for [subset] in &mut subsets[..self.pat()] {
            *subset = self.class_of_subset[*subset as usize];
        }
        subsets
    }

    /// The index of the cards of each hold but `pat`.
    #[inline(always)]
    pub fn subset_indexes<const N: usize>(&self, mut hands: [CardSet; N]) -> ByHold<u32, N> {
        let mut indexes = [[0; N]; HOLDS];
        for card in 0..MAX_HAND {
            // What this card adds to a subset's index, by how many of the earlier ones it has.
            let mut terms = [[0; N]; MAX_HAND];
            for (earlier, terms) in terms.iter_mut().enumerate().take(card + 1) {
                let of_its_size = self.subsets_of_size[earlier];
                for (term, &rest) in terms.iter_mut().zip(&hands) {
                    *term = of_its_size + self.numbering.term(earlier, rest) as u32;
                }
            }
            for hold in 0..1usize << card {
                let (without, terms) = (indexes[hold], terms[hold.count_ones() as usize]);
                for hand in 0..N {
                    indexes[hold | 1 << card][hand] = without[hand] + terms[hand];
                }
            }
            for rest in &mut hands {
                *rest = *rest - rest.lowest(1);
            }
        }
        indexes
    }

    /// The class of each set of some size, by its number.
    #[inline(always)]
    fn classes_of_size(&self, size: usize) -> &[u32] {
        &self.class_of_subset[self.subsets_of_size[..size].iter().sum::<u32>() as usize..]
    }

    /// For each class of subsets, `width` sums over the hands that contain one such subset. Given a
    /// class of hands, `term` returns which sum it adds to, and how much.
    pub fn sum_for_subsets<T>(&self, width: usize, term: impl Fn(usize) -> (usize, T)) -> Vec<T>
    where
        T: NumAssign + Copy + From<i32>,
    {
        let mut sums = vec![T::zero(); self.subset_classes.len() * width];
        let smaller_classes = self.classes_of_size(self.size - 1);
        for (index, class) in self.classes.iter().enumerate() {
            let (place, value) = term(index);
            for number in self.numbering.numbers_with_one_fewer(class.hand) {
                let subset = smaller_classes[number] as usize;
                sums[subset * width + place] += value * T::from(class.size as i32);
            }
        }
        for (index, class) in self.subset_classes.iter().enumerate().rev() {
            let (of_smaller, own) = sums.split_at_mut(index * width);
            let own = &mut own[..width];
            // Each hand was added once for each of its other cards and each subset of the class.
            let (other_cards, members) = (self.size - class.hand.len(), T::from(class.size as i32));
            own.iter_mut().for_each(|sum| *sum /= T::from(other_cards as i32) * members);
            let smaller_classes = self.classes_of_size(class.hand.len().saturating_sub(1));
            for number in self.numbering.numbers_with_one_fewer(class.hand) {
                let subset = smaller_classes[number] as usize;
                let sums = of_smaller[subset * width..].iter_mut().zip(&*own);
                sums.for_each(|(sum, &more)| *sum += more * members);
            }
        }
        sums
    }

    /// From each class's value, which is 0 to `MAX_VALUE`.
    pub fn values(&self, of_classes: Vec<i64>) -> Values {
        let of_subsets = self.sum_for_subsets(1, |class| (0, of_classes[class]));
        Values { of_classes, of_subsets }
    }

    /// The total value of the draws to each hold, for hands whose own values are `as_dealt`.
    /// `subsets` gives each hold's index in `of_subsets`.
    #[inline(always)]
    pub fn totals<T: NumAssign + Copy, const N: usize>(
        &self,
        of_subsets: &[T],
        subsets: &ByHold<u32, N>,
        as_dealt: [T; N],
    ) -> ByHold<T, N> {
        let mut totals = [[T::zero(); N]; HOLDS];
        for hold in 0..self.pat() % HOLDS {
            for hand in 0..N {
                totals[hold][hand] = of_subsets[subsets[hold][hand] as usize];
            }
        }
        totals[self.pat()] = as_dealt;
        exclude_the_thrown(&mut totals);
        totals
    }

    /// Each class's best hold that throws at most `most` cards, and its mean value. Ties go to the
    /// hold that throws the fewest.
    pub fn solve(&self, values: &Values, most: usize) -> (Vec<u8>, Vec<i64>) {
        let thrown = |hold: usize| self.size - hold.count_ones() as usize;
        let mut legal: Vec<usize> = (0..=self.pat()).filter(|&hold| thrown(hold) <= most).collect();
        legal.sort_by_key(|&hold| thrown(hold));
        // Means are compared as whole numbers, over a common multiple of the numbers of draws.
        let common = self.common_draws(legal.iter().copied());
        let scaled = legal.iter().map(|&hold| (hold, (common / self.draws_to(hold)) as i64));
        let scaled: Vec<(usize, i64)> = scaled.collect();
        let best_of = |class| {
            let as_dealt = [values.of_classes[class]];
            let totals = self.totals(&values.of_subsets, &self.subsets(class), as_dealt);
            let mut best = (0, -1);
            for &(hold, scale) in &scaled {
                let mean = totals[hold % HOLDS][0] * scale;
                best = std::hint::select_unpredictable(mean > best.1, (hold, mean), best);
            }
            (best.0 as u8, best.1 / common as i64)
        };
        (0..self.classes.len()).map(best_of).unzip()
    }

    /// The chance of one hand of each class after the draw, from the chances before it.
    pub fn after_the_draw(&self, chances: &[f64], holds: &[u8]) -> Vec<f64> {
        let mut of_subsets = vec![0.0; self.subset_classes.len()];
        let mut after = vec![0.0; chances.len()];
        for (index, class) in self.classes.iter().enumerate() {
            let (hold, subsets) = (usize::from(holds[index]), self.subsets(index));
            let each = chances[index] / self.draws_to(hold) as f64;
            let (sign_of_pat, terms) = self.terms_of(hold);
            after[index] = f64::from(sign_of_pat) * each;
            for (subset, sign) in terms {
                let [subset] = subsets[subset];
                of_subsets[subset as usize] += f64::from(sign) * each * f64::from(class.size);
            }
        }
        for (chance, class) in of_subsets.iter_mut().zip(&self.subset_classes) {
            *chance /= f64::from(class.size);
        }
        for (class, chance) in after.iter_mut().enumerate() {
            let subsets = &self.subsets(class)[..self.pat()];
            *chance += subsets.iter().map(|&[subset]| of_subsets[subset as usize]).sum::<f64>();
        }
        after
    }

    /// The mean value of the draws to `kept` that have none of the cards that are `out`.
    pub fn mean(&self, values: &Values, kept: CardSet, out: CardSet) -> f64 {
        let (wanted, mut total) = (self.size - kept.len(), 0);
        for count in 0..=wanted {
            let sums = hands_of(out, count).map(|more| self.sum_with(values, kept | more));
            total += sums.map(i128::from).sum::<i128>() * if count % 2 == 0 { 1 } else { -1 };
        }
        total as f64 / combinations((self.deck - kept - out).len(), wanted) as f64
    }

    fn sum_with(&self, values: &Values, cards: CardSet) -> i64 {
        if cards.len() < self.size {
            let class = self.classes_of_size(cards.len())[self.numbering.number(cards)];
            return values.of_subsets[class as usize];
        }
        let first = self.symmetry.canonical(cards, self.deck);
        values.of_classes[self.classes.partition_point(|class| class.hand.0 < first.0)]
    }

    /// Expands the holds of the classes to those of every hand, indexed by its number.
    pub fn for_every_hand(&self, holds: &[u8]) -> Vec<u8> {
        let mut every = vec![0; combinations(self.deck.len(), self.size) as usize];
        let alike = self.symmetry.alike;
        for (class, &hold) in self.classes.iter().zip(holds) {
            let kept = class.hand.chosen_by(hold.into());
            self.symmetry.for_each_in_class(class.hand, self.deck, |like, order| {
                let kept = order.apply(kept - alike) | (like & alike).lowest((kept & alike).len());
                every[self.numbering.number(like)] = like.choice_of(kept) as u8;
            });
        }
        every
    }
}

impl Values {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.of_classes[..]) + size_of_val(&self.of_subsets[..])
    }
}

/// Turns sums over the hands that contain each hold into sums over those that lack what it throws.
#[inline(always)]
fn exclude_the_thrown<T: NumAssign + Copy, const N: usize>(sums: &mut ByHold<T, N>) {
    for card in 0..MAX_HAND {
        for both in sums.chunks_exact_mut(2 << card) {
            let (without, with) = both.as_flattened_mut().split_at_mut(N << card);
            without.iter_mut().zip(with).for_each(|(sum, with_the_card)| *sum -= *with_the_card);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effort;

    /// A small deck, and values that depend on suits and on two cards that are alike.
    fn example(size: usize) -> (DrawSolver, impl Fn(CardSet) -> i64) {
        let alike = CardSet::of_codes(&[52, 53]);
        let deck = CardSet::of_ranks(0b111) | alike;
        let symmetry = Symmetry::new(alike);
        let solver = DrawSolver::new(deck, size, symmetry.clone());
        (solver, move |hand| (symmetry.canonical(hand, deck).0 % 1009) as i64 * 1000)
    }

    fn draws(solver: &DrawSolver, hand: CardSet, hold: usize) -> Vec<CardSet> {
        let kept = hand.chosen_by(hold as u32);
        hands_of(solver.deck - hand, solver.size - kept.len()).map(|new| kept | new).collect()
    }

    #[test]
    fn every_hand_has_the_hold_that_trying_each_draw_finds() {
        for (size, most) in [(5, 5), (5, 2), (4, 3), (1, 1)] {
            let (mut solver, value) = example(size);
            let values = solver.values(solver.classes.iter().map(|it| value(it.hand)).collect());
            let solved = solver.solve(&values, most);
            assert_eq!(solver.solving_often(|solver| solver.solve(&values, most)), solved);
            let holds = solver.for_every_hand(&solved.0);
            for (hand, &hold) in hands_of(solver.deck, size).zip(&holds).step_by(effort(11, 1)) {
                let mean = |hold| {
                    let draws = draws(&solver, hand, hold);
                    draws.iter().map(|&it| value(it)).sum::<i64>() as f64 / draws.len() as f64
                };
                let legal =
                    (0..1usize << size).filter(|it| size - it.count_ones() as usize <= most);
                assert!(size - hold.count_ones() as usize <= most);
                assert_eq!(mean(hold.into()), legal.map(mean).fold(0.0, f64::max));
                let kept = hand.chosen_by(hold.into());
                assert_eq!(solver.mean(&values, kept, hand - kept), mean(hold.into()));
            }
        }
    }

    #[test]
    fn the_chances_after_a_draw_are_those_of_making_each_draw() {
        let (solver, value) = example(5);
        let values = solver.values(solver.classes.iter().map(|it| value(it.hand)).collect());
        let holds = solver.solve(&values, 4).0;
        let mut expected = vec![0.0; solver.classes.len()];
        for (class, &hold) in solver.classes.iter().zip(&holds) {
            let draws = draws(&solver, class.hand, hold.into());
            for &drawn in &draws {
                let first = solver.symmetry.canonical(drawn, solver.deck);
                let index = solver.classes.iter().position(|it| it.hand == first).unwrap();
                let size = f64::from(solver.classes[index].size);
                expected[index] += f64::from(class.size) / draws.len() as f64 / size;
            }
        }
        let found = solver.after_the_draw(&vec![1.0; expected.len()], &holds);
        assert!(found.iter().zip(expected).all(|(one, other)| (one - other).abs() < 1e-9));
    }
}
