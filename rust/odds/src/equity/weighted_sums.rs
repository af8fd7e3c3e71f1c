//! Sums over deals that are not equally likely.

use super::accumulators::EquitySums;
use wildpoker_game::plan::REPORTED_CONTESTS;
use wildpoker_game::showdown::{POT_UNITS, Share};

/// The work of one chunk of a weighted count, in plain hands ranked.
pub const CHUNK_WORK: f64 = (1 << 20) as f64;

/// These are floats, so they must always be added in the same order.
#[derive(Clone, Debug)]
pub struct WeightedSums {
    pub deals: u64,
    pub weight: f64,
    pub seats: Vec<WeightedResults>,
    /// For the standard error: each seat's sums of weight², weight² × share and weight² × share².
    pub squares: Vec<[f64; 3]>,
}

type Wins = [bool; REPORTED_CONTESTS];

/// One seat's mean share, its scoops and its wins in each contest, times the weight of the deals.
pub type WeightedResults = [f64; 2 + REPORTED_CONTESTS];

impl WeightedSums {
    pub fn new(players: usize) -> Self {
        let (seats, squares) = (vec![WeightedResults::default(); players], vec![[0.0; 3]; players]);
        Self { deals: 0, weight: 0.0, seats, squares }
    }

    /// Adds one seat's result in deals of some weight.
    #[inline(always)]
    pub(crate) fn add_result(&mut self, seat: usize, units: u16, wins: Wins, weight: f64) {
        let [share, scoops, won @ ..] = &mut self.seats[seat];
        *share += weight * (f64::from(units) / f64::from(POT_UNITS));
        *scoops += weight * f64::from(units == POT_UNITS);
        won.iter_mut().zip(wins).for_each(|(won, wins)| *won += weight * f64::from(wins));
    }

    pub(crate) fn add_squares(&mut self, seat: usize, units: u16, weight: f64) {
        let won = weight * (f64::from(units) / f64::from(POT_UNITS));
        let more = [weight * weight, weight * won, won * won];
        self.squares[seat].iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    }

    /// Adds deals of some weight that all end in the same shares for some `seats`.
    pub(crate) fn add_shares(&mut self, seats: &[usize], shares: &[Share<u16>], weight: f64) {
        self.weight += weight;
        for (&seat, share) in seats.iter().zip(shares) {
            self.add_result(seat, share.units, [share.wins[0], share.wins[1]], weight);
        }
    }

    /// Adds some deals that have one weight, given each seat's sums.
    pub(crate) fn add_sums(&mut self, sums: &[EquitySums], deals: u64, weight: f64) {
        self.weight += weight * deals as f64;
        for (seat, &EquitySums { units, scoops, wins: [high, low], .. }) in
            self.seats.iter_mut().zip(sums)
        {
            let more =
                [units as f64 / f64::from(POT_UNITS), scoops as f64, high as f64, low as f64];
            seat.iter_mut().zip(more).for_each(|(sum, more)| *sum += weight * more);
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        (self.deals, self.weight) = (self.deals + other.deals, self.weight + other.weight);
        let sums = self.seats.iter_mut().flatten().chain(self.squares.iter_mut().flatten());
        let more = other.seats.iter().flatten().chain(other.squares.iter().flatten());
        sums.zip(more).for_each(|(sum, more)| *sum += more);
    }
}
