//! What is added up over many showdowns.

use super::classes::Class;
use crate::lanes::{Lanes, MAX_WIDTH, Mask};
use crate::plan::MAX_CONTESTS;
use crate::showdown::POT;
use crate::showdown::hands::Showdown;
use rustc_hash::FxHashMap;

/// Sums over deals. They are whole numbers, so the order in which they are added cannot matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatTally {
    /// Its shares, in 5,040ths of a pot.
    pub parts: u128,
    pub squared_parts: u128,
    pub scoops: u64,
    /// How often it wins or ties each contest.
    pub wins: [u64; MAX_CONTESTS],
}

/// How many deals give seat 0 each score, in the first contest.
pub type ScoreCounts = FxHashMap<u32, u64>;

/// Something that adds up showdowns.
pub trait Totals: Clone + Send + Sync {
    /// Adds the first `lanes` of hands that have been ranked.
    fn add<L: Lanes>(&mut self, showdown: &mut Showdown<L>, lanes: usize);
    /// The same, where each lane stands for a class of deals.
    fn add_classes<L: Lanes>(&mut self, showdown: &mut Showdown<L>, classes: &[Class]);
    fn merge(&mut self, other: Self);
}

impl Totals for Vec<SeatTally> {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, showdown: &mut Showdown<L>, lanes: usize) {
        showdown.settle();
        let counted = u32::MAX >> (u32::BITS as usize - lanes);
        for (tally, share) in self.iter_mut().zip(&showdown.shares) {
            let mut parts = share.parts.to_array();
            if lanes < L::WIDTH {
                parts[lanes..].fill(0);
            }
            let (mut sum, mut squares) = (0u32, 0u32);
            for &part in &parts[..L::WIDTH] {
                sum += u32::from(part);
                squares += u32::from(part) * u32::from(part);
            }
            tally.parts += u128::from(sum);
            tally.squared_parts += u128::from(squares);
            tally.scoops += u64::from((share.parts.is(POT).bits() & counted).count_ones());
            for (wins, mask) in tally.wins.iter_mut().zip(share.wins) {
                *wins += u64::from((mask.bits() & counted).count_ones());
            }
        }
    }

    #[inline(always)]
    fn add_classes<L: Lanes>(&mut self, showdown: &mut Showdown<L>, classes: &[Class]) {
        showdown.settle();
        for (tally, share) in self.iter_mut().zip(&showdown.shares) {
            let (parts, wins) = (share.parts.to_array(), &mut [0; MAX_CONTESTS]);
            for (bits, mask) in wins.iter_mut().zip(share.wins) {
                *bits = mask.bits();
            }
            // No class has as many as 2³² deals, so these cannot overflow.
            let (mut sum, mut squares, mut scoops, mut won) = (0, 0, 0, tally.wins);
            for (lane, (&part, Class { weight, .. })) in parts.iter().zip(classes).enumerate() {
                sum += weight * u64::from(part);
                squares += weight * u64::from(part).pow(2);
                scoops += weight * u64::from(part == POT);
                won = std::array::from_fn(|at| won[at] + weight * u64::from(wins[at] >> lane & 1));
            }
            tally.parts += u128::from(sum);
            tally.squared_parts += u128::from(squares);
            (tally.scoops, tally.wins) = (tally.scoops + scoops, won);
        }
    }

    fn merge(&mut self, other: Self) {
        for (total, more) in self.iter_mut().zip(other) {
            total.parts += more.parts;
            total.squared_parts += more.squared_parts;
            total.scoops += more.scoops;
            total.wins = std::array::from_fn(|contest| total.wins[contest] + more.wins[contest]);
        }
    }
}

impl Totals for ScoreCounts {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, showdown: &mut Showdown<L>, lanes: usize) {
        let mut scores = [0; MAX_WIDTH];
        showdown.score(0, 0).write(scores.iter_mut());
        for run in scores[..lanes].chunk_by(|one, other| one == other) {
            *self.entry(run[0]).or_default() += run.len() as u64;
        }
    }

    #[inline(always)]
    fn add_classes<L: Lanes>(&mut self, showdown: &mut Showdown<L>, classes: &[Class]) {
        let mut scores = [0; MAX_WIDTH];
        showdown.score(0, 0).write(scores.iter_mut());
        for (&score, class) in scores.iter().zip(classes) {
            *self.entry(score).or_default() += class.weight;
        }
    }

    fn merge(&mut self, other: Self) {
        other.into_iter().for_each(|(score, count)| *self.entry(score).or_default() += count);
    }
}
