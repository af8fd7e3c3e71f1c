//! What is added up over many showdowns.

use super::classes::Class;
use rustc_hash::FxHashMap;
use wildpoker_eval::lanes::{MAX_WIDTH, Mask};
use wildpoker_eval::pool::Scores;
use wildpoker_eval::search::Ranker;
use wildpoker_game::plan::REPORTED_CONTESTS;
use wildpoker_game::showdown::{POT_UNITS, Showdown};

const LANE_NUMBERS: [u16; MAX_WIDTH] = {
    let (mut numbers, mut lane) = ([0; MAX_WIDTH], 0);
    while lane < MAX_WIDTH {
        numbers[lane] = lane as u16;
        lane += 1;
    }
    numbers
};

/// Sums over deals. They are whole numbers, so the order in which they are added cannot matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatTally {
    /// Its shares, in parts of `POT_UNITS`.
    pub parts: u128,
    pub squared_parts: u128,
    pub scoops: u64,
    /// How often it wins or ties each contest.
    pub wins: [u64; REPORTED_CONTESTS],
}

impl SeatTally {
    pub(super) fn add(&mut self, more: &Self) {
        self.parts += more.parts;
        self.squared_parts += more.squared_parts;
        self.scoops += more.scoops;
        self.wins = std::array::from_fn(|contest| self.wins[contest] + more.wins[contest]);
    }
}

/// How many deals have each score. As `Totals`, it is that of seat 0 in the first contest.
pub type ScoreCounts = FxHashMap<u32, u64>;

/// For each contest, how many deals have each score as the best.
#[derive(Clone)]
pub struct Winners(pub Vec<ScoreCounts>);

/// Something that adds up showdowns.
pub trait Totals: Clone + Send + Sync {
    /// Does what else it needs to hands that have been ranked.
    fn prepare<L: Ranker>(showdown: &mut Showdown<L>);
    /// Adds the first `lanes` of a showdown that has been prepared.
    fn add<L: Ranker>(&mut self, showdown: &Showdown<L>, lanes: usize);
    /// The same, where each lane stands for a class of deals.
    fn add_classes<L: Ranker>(&mut self, showdown: &Showdown<L>, classes: &[Class]);
    fn merge(&mut self, other: Self);
}

impl Totals for Vec<SeatTally> {
    fn prepare<L: Ranker>(showdown: &mut Showdown<L>) {
        showdown.settle();
    }

    #[inline(always)]
    fn add<L: Ranker>(&mut self, showdown: &Showdown<L>, lanes: usize) {
        let counted = u32::MAX >> (u32::BITS as usize - lanes);
        let contests = showdown.plan.contests();
        let is_counted = L::load(&LANE_NUMBERS).is_below(lanes as u16);
        for (tally, share) in self.iter_mut().zip(&showdown.shares) {
            let parts = share.units.only(is_counted);
            tally.parts += u128::from(parts.dot(L::splat(1)));
            tally.squared_parts += u128::from(parts.dot(parts));
            tally.scoops += u64::from((share.units.is(POT_UNITS).bits() & counted).count_ones());
            for (wins, mask) in tally.wins.iter_mut().zip(share.wins).take(contests) {
                *wins += u64::from((mask.bits() & counted).count_ones());
            }
        }
    }

    #[inline(always)]
    fn add_classes<L: Ranker>(&mut self, showdown: &Showdown<L>, classes: &[Class]) {
        for (tally, share) in self.iter_mut().zip(&showdown.shares) {
            let (parts, wins) = (share.units.to_array(), &mut [0; REPORTED_CONTESTS]);
            for (bits, mask) in wins.iter_mut().zip(share.wins) {
                *bits = mask.bits();
            }
            // No class has as many as 2³² deals, so these cannot overflow.
            let (mut sum, mut squares, mut scoops, mut won) = (0, 0, 0, tally.wins);
            for (lane, (&part, Class { weight, .. })) in parts.iter().zip(classes).enumerate() {
                sum += weight * u64::from(part);
                squares += weight * u64::from(part).pow(2);
                scoops += weight * u64::from(part == POT_UNITS);
                won = std::array::from_fn(|at| won[at] + weight * u64::from(wins[at] >> lane & 1));
            }
            tally.parts += u128::from(sum);
            tally.squared_parts += u128::from(squares);
            (tally.scoops, tally.wins) = (tally.scoops + scoops, won);
        }
    }

    fn merge(&mut self, other: Self) {
        self.iter_mut().zip(&other).for_each(|(total, more)| total.add(more));
    }
}

impl Totals for ScoreCounts {
    fn prepare<L: Ranker>(_: &mut Showdown<L>) {}

    #[inline(always)]
    fn add<L: Ranker>(&mut self, showdown: &Showdown<L>, lanes: usize) {
        let scores = showdown.score(0, 0).to_array();
        for run in scores[..lanes].chunk_by(|one, other| one == other) {
            *self.entry(run[0]).or_default() += run.len() as u64;
        }
    }

    #[inline(always)]
    fn add_classes<L: Ranker>(&mut self, showdown: &Showdown<L>, classes: &[Class]) {
        let scores = showdown.score(0, 0).to_array();
        for (&score, class) in scores.iter().zip(classes) {
            *self.entry(score).or_default() += class.weight;
        }
    }

    fn merge(&mut self, other: Self) {
        other.into_iter().for_each(|(score, count)| *self.entry(score).or_default() += count);
    }
}

impl Winners {
    #[inline(always)]
    fn add_weights<L: Ranker>(
        &mut self,
        showdown: &Showdown<L>,
        weights: impl Iterator<Item = u64> + Clone,
    ) {
        for (contest, counts) in self.0.iter_mut().enumerate() {
            let mut best = Scores::none();
            for seat in 0..showdown.batch.seats.len() {
                best = best.better(showdown.score(contest, seat));
            }
            for (score, weight) in best.to_array().into_iter().zip(weights.clone()) {
                *counts.entry(score).or_default() += weight;
            }
        }
    }
}

impl Totals for Winners {
    fn prepare<L: Ranker>(_: &mut Showdown<L>) {}

    #[inline(always)]
    fn add<L: Ranker>(&mut self, showdown: &Showdown<L>, lanes: usize) {
        self.add_weights(showdown, std::iter::repeat_n(1, lanes));
    }

    #[inline(always)]
    fn add_classes<L: Ranker>(&mut self, showdown: &Showdown<L>, classes: &[Class]) {
        self.add_weights(showdown, classes.iter().map(|class| class.weight));
    }

    fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(counts, more)| counts.merge(more));
    }
}
