//! The results that are accumulated over equally likely showdowns.

use rustc_hash::FxHashMap;
use wildpoker_eval::lanes::{MAX_WIDTH, Mask};
use wildpoker_eval::pool::Scores;
use wildpoker_eval::search::Ranker;
use wildpoker_game::plan::REPORTED_CONTESTS;
use wildpoker_game::{POT_UNITS, Showdown};

/// One seat's sums over deals.
///
/// The pot has 10,080 units, so a quarter of it divides exactly among up to ten seats, and a third
/// among up to eight. The sums are therefore integers, and are the same in any order, on any
/// threads or machines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EquitySums {
    /// Its shares of the pot, in units.
    pub units: u128,
    /// Only samples need these, so a count by classes leaves them out.
    pub squared_units: u128,
    pub scoops: u64,
    /// How often it wins or ties each contest.
    pub wins: [u64; REPORTED_CONTESTS],
}

impl EquitySums {
    pub(crate) fn add(&mut self, more: &Self) {
        self.units += more.units;
        self.squared_units += more.squared_units;
        self.scoops += more.scoops;
        self.wins = std::array::from_fn(|contest| self.wins[contest] + more.wins[contest]);
    }

    /// The standard error of its mean share. One sample shows no spread, so it has the largest.
    pub(crate) fn standard_error(&self, samples: u64) -> f64 {
        if samples == 1 {
            return 0.5;
        }
        let spread = u128::from(samples) * self.squared_units - self.units * self.units;
        (spread as f64 / (samples - 1) as f64).sqrt() / (f64::from(POT_UNITS) * samples as f64)
    }
}

/// How many deals have each score.
pub type ScoreCounts = FxHashMap<u32, u64>;

/// Something that adds up showdowns.
pub trait Accumulator: Clone + Send + Sync {
    /// Does any work that is needed between ranking the hands and adding them.
    fn prepare<L: Ranker>(showdown: &mut Showdown<L>);
    /// Adds the first `lanes` of a showdown that has been prepared.
    fn add<L: Ranker>(&mut self, showdown: &Showdown<L>, lanes: usize);
    /// The same, where each lane stands for its weight times `factor` deals.
    fn add_classes<L: Ranker>(&mut self, showdown: &Showdown<L>, weights: L, factor: u64);
    fn merge(&mut self, other: Self);
}

impl Accumulator for Vec<EquitySums> {
    fn prepare<L: Ranker>(showdown: &mut Showdown<L>) {
        showdown.settle();
    }

    #[inline(always)]
    fn add<L: Ranker>(&mut self, showdown: &Showdown<L>, lanes: usize) {
        let counted = u32::MAX >> (u32::BITS as usize - lanes);
        let contests = showdown.plan.contests();
        let lane_numbers: [u16; MAX_WIDTH] = std::array::from_fn(|lane| lane as u16);
        let is_counted = L::load(&lane_numbers).is_below(lanes as u16);
        for (sums, share) in self.iter_mut().zip(&showdown.shares) {
            let units = share.units.only(is_counted);
            sums.units += u128::from(units.dot(L::splat(1)));
            sums.squared_units += u128::from(units.dot(units));
            sums.scoops += u64::from((share.units.is(POT_UNITS).bits() & counted).count_ones());
            for (wins, mask) in sums.wins.iter_mut().zip(share.wins).take(contests) {
                *wins += u64::from((mask.bits() & counted).count_ones());
            }
        }
    }

    #[inline(always)]
    fn add_classes<L: Ranker>(&mut self, showdown: &Showdown<L>, weights: L, factor: u64) {
        let (contests, ones) = (showdown.plan.contests(), L::splat(1));
        for (sums, share) in self.iter_mut().zip(&showdown.shares) {
            sums.units += u128::from(factor * u64::from(weights.dot(share.units)));
            sums.scoops += factor * u64::from(weights.only(share.units.is(POT_UNITS)).dot(ones));
            for (wins, mask) in sums.wins.iter_mut().zip(share.wins).take(contests) {
                *wins += factor * u64::from(weights.only(mask).dot(ones));
            }
        }
    }

    fn merge(&mut self, other: Self) {
        self.iter_mut().zip(&other).for_each(|(total, more)| total.add(more));
    }
}

/// For each of the first contests, how many deals have each score as the best of the first `seats`.
#[derive(Clone)]
pub struct BestScores {
    pub seats: usize,
    pub counts: Vec<ScoreCounts>,
}

#[inline(always)]
fn best_scores<L: Ranker>(showdown: &Showdown<L>, contest: usize, seats: usize) -> Scores<L> {
    let mut best = showdown.score(contest, 0);
    for seat in 1..seats {
        best = best.better(showdown.score(contest, seat));
    }
    best
}

impl Accumulator for BestScores {
    fn prepare<L: Ranker>(_: &mut Showdown<L>) {}

    #[inline(always)]
    fn add<L: Ranker>(&mut self, showdown: &Showdown<L>, lanes: usize) {
        for (contest, counts) in self.counts.iter_mut().enumerate() {
            let scores = best_scores(showdown, contest, self.seats).to_array();
            for equal in scores[..lanes].chunk_by(|one, other| one == other) {
                *counts.entry(equal[0]).or_default() += equal.len() as u64;
            }
        }
    }

    #[inline(always)]
    fn add_classes<L: Ranker>(&mut self, showdown: &Showdown<L>, weights: L, factor: u64) {
        for (contest, counts) in self.counts.iter_mut().enumerate() {
            let scores = best_scores(showdown, contest, self.seats).to_array();
            for (&score, &weight) in scores[..L::WIDTH].iter().zip(&weights.to_array()) {
                *counts.entry(score).or_default() += factor * u64::from(weight);
            }
        }
    }

    fn merge(&mut self, other: Self) {
        for (counts, more) in self.counts.iter_mut().zip(other.counts) {
            more.into_iter().for_each(|(score, count)| *counts.entry(score).or_default() += count);
        }
    }
}
