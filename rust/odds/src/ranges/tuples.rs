//! The ways to take a hand from each of several ranges, with no card in two of them.

use super::range::Range;
use std::sync::Arc;
use wildpoker_eval::CardSet;
use wildpoker_eval::random::Stream;
use wildpoker_game::MAX_SEATS;

/// Takes a tuple: the index of each hand, their cards and their weight.
type Visit<'a> = &'a mut dyn FnMut(&[usize], CardSet, f64);

/// The tuples are divided into numbered slices, by their hands from the first few ranges.
pub struct Tuples<'a> {
    ranges: &'a [Arc<Range>],
    leading: usize,
}

/// An estimate of how many tuples there are, and of the hands that a walk through them tries.
#[derive(Clone, Copy, Default)]
pub struct SizeEstimate {
    pub tuples: f64,
    pub tried: f64,
}

impl<'a> Tuples<'a> {
    const ENOUGH_SLICES: u64 = 1 << 16;

    pub fn new(ranges: &'a [Arc<Range>]) -> Self {
        let mut tuples = Self { ranges, leading: 0 };
        while tuples.leading < ranges.len() && tuples.slices() < Self::ENOUGH_SLICES {
            tuples.leading += 1;
        }
        tuples
    }

    pub fn slices(&self) -> u64 {
        self.ranges[..self.leading].iter().map(|range| range.hands.len() as u64).product()
    }

    /// The slices of one of some equal parts.
    pub fn part(&self, part: u64, parts: u64) -> std::ops::Range<u64> {
        let start =
            |part| (u128::from(self.slices()) * u128::from(part) / u128::from(parts)) as u64;
        start(part)..start(part + 1)
    }

    #[inline(always)]
    pub fn walk(&self, slices: std::ops::Range<u64>, visit: Visit) {
        let mut indexes = [0; MAX_SEATS];
        'slices: for mut number in slices {
            let (mut taken, mut weight) = (CardSet::EMPTY, 1.0);
            for (index, range) in indexes.iter_mut().zip(&self.ranges[..self.leading]) {
                let hands = range.hands.len() as u64;
                (*index, number) = ((number % hands) as usize, number / hands);
                if range.hands[*index].meets(taken) {
                    continue 'slices;
                }
                (taken, weight) = (taken | range.hands[*index], weight * range.weights[*index]);
            }
            self.extend(self.leading, &mut indexes, taken, weight, visit);
        }
    }

    fn extend(
        &self,
        turn: usize,
        indexes: &mut [usize; MAX_SEATS],
        taken: CardSet,
        weight: f64,
        visit: Visit,
    ) {
        let Some(range) = self.ranges.get(turn) else {
            return visit(&indexes[..turn], taken, weight);
        };
        for (index, (hand, own)) in range.iter().enumerate().filter(|(_, it)| !it.0.meets(taken)) {
            indexes[turn] = index;
            self.extend(turn + 1, indexes, taken | hand, weight * own, visit);
        }
    }

    /// Knuth's estimate of a tree's size: the mean, over random descents, of the product of the
    /// branching factors.
    pub fn estimate_size(&self) -> SizeEstimate {
        const DESCENTS: usize = 64;
        const MOST_LOOKED_AT: usize = 2048;
        let (mut stream, mut size) = (Stream::new(0, 0), SizeEstimate::default());
        for _ in 0..DESCENTS {
            let (mut taken, mut ways) = (CardSet::EMPTY, 1.0 / DESCENTS as f64);
            for hands in self.ranges.iter().map(|range| &range.hands) {
                let looked_at = hands.len().min(MOST_LOOKED_AT);
                let is_all = looked_at == hands.len();
                let some =
                    (0..looked_at).map(|at| if is_all { at } else { stream.below(hands.len()) });
                let fitting: Vec<_> =
                    some.map(|at| hands[at]).filter(|it| !it.meets(taken)).collect();
                size.tried += ways * hands.len() as f64;
                ways *= (hands.len() * fitting.len()) as f64 / looked_at as f64;
                taken |= fitting.get(stream.below(fitting.len())).copied().unwrap_or_default();
            }
            size.tuples += ways;
        }
        size
    }
}
