//! Sampling narrow ranges, whose deals are few enough to list, with one lookup in an alias table.

use super::range::Range;
use super::tuples::Tuples;
use std::sync::Arc;
use wildpoker_eval::CardSet;
use wildpoker_eval::random::Stream;

/// Listing this many takes about a millisecond.
const MOST_TUPLES: u64 = 1 << 16;

pub struct AliasSampler {
    /// For each deal in turn, a hand of each range, and the codes of those hands.
    hands: Vec<CardSet>,
    codes: Vec<u8>,
    seats: usize,
    cards: usize,
    /// Walker's alias table: a deal is kept if a random fraction is below its threshold, and is
    /// otherwise replaced by its alias.
    aliases: Vec<(f64, usize)>,
}

impl AliasSampler {
    /// `None` if there may be too many deals. The ranges must be scaled as by `Range::within`.
    pub fn new(ranges: &[Arc<Range>]) -> Option<Self> {
        let sizes = ranges.iter().map(|range| range.hands.len() as u64);
        if sizes.fold(1, u64::saturating_mul) > MOST_TUPLES {
            return None;
        }
        let (tuples, mut hands, mut weights) = (Tuples::new(ranges), Vec::new(), Vec::new());
        tuples.walk(0..tuples.slices(), &mut |indexes, _, weight| {
            hands.extend(ranges.iter().zip(indexes).map(|(range, &at)| range.hands[at]));
            weights.push(weight.max(f64::MIN_POSITIVE));
        });
        Some(Self {
            codes: hands.iter().flat_map(|hand| hand.codes_by_suit()).collect(),
            hands,
            seats: ranges.len(),
            cards: ranges.iter().map(|range| range.size).sum(),
            aliases: aliases(&weights),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.aliases.is_empty()
    }

    #[inline(always)]
    fn pick(&self, stream: &mut Stream) -> usize {
        let (deal, fraction) = stream.below_and_fraction(self.aliases.len());
        let (own, alias) = self.aliases[deal];
        std::hint::select_unpredictable(fraction < own, deal, alias)
    }

    #[inline(always)]
    pub fn pick_hands(&self, stream: &mut Stream) -> &[CardSet] {
        &self.hands[self.pick(stream) * self.seats..][..self.seats]
    }

    #[inline(always)]
    pub fn pick_codes(&self, stream: &mut Stream) -> &[u8] {
        &self.codes[self.pick(stream) * self.cards..][..self.cards]
    }
}

/// Each deal that is lighter than the mean is topped up from one that is heavier.
fn aliases(weights: &[f64]) -> Vec<(f64, usize)> {
    let whole: f64 = weights.iter().sum();
    let against_the_mean = weights.iter().map(|weight| weight / whole * weights.len() as f64);
    let mut table: Vec<(f64, usize)> = against_the_mean.zip(0..).collect();
    let (mut light, mut heavy): (Vec<usize>, Vec<usize>) =
        (0..table.len()).partition(|&deal| table[deal].0 < 1.0);
    while let (Some(lacking), Some(&giving)) = (light.pop(), heavy.last()) {
        table[lacking].1 = giving;
        table[giving].0 -= 1.0 - table[lacking].0;
        if table[giving].0 < 1.0 {
            light.extend(heavy.pop());
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_aliases_give_each_deal_its_weight() {
        for weights in [&[1.0; 7][..], &[0.1, 1.0, 1e-9, 0.5, 0.5, 0.25, 1.0], &[0.3]] {
            let mut chances = vec![0.0; weights.len()];
            for (deal, (own, alias)) in aliases(weights).into_iter().enumerate() {
                chances[deal] += own.min(1.0);
                chances[alias] += 1.0 - own.min(1.0);
            }
            let mean = weights.iter().sum::<f64>() / weights.len() as f64;
            assert!(chances.iter().zip(weights).all(|(it, due)| (it * mean - due).abs() < 1e-12));
        }
    }
}
