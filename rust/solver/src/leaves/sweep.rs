//! A showdown as a sum of sweeps, each of which goes over some hands from the weakest.
//!
//! A hand gains a contest's part of the pot from each weaker hand, and loses it to each stronger
//! one. That part is larger where neither hand has a claim to some other contest. So high-low has
//! three sweeps: the high, the low, and the high again among the hands that have no low.

use crate::cards::spot::{Scores, Spot};
use wildpoker_eval::pool;
use wildpoker_eval::{Result, Score, Workers};
use wildpoker_game::Plan;
use wildpoker_game::showdown::{POT_UNITS, Share, share_out};

/// What a sweep is of.
#[derive(Clone, Copy)]
pub struct Term {
    contest: usize,
    /// A bit for each contest to which its hands have no claim.
    unclaimed: usize,
    /// The share of the pot that the stronger hand gains.
    share: f32,
}

pub struct Sweep {
    pub share: f32,
    /// The indexes of each seat's hands, from the weakest.
    pub hands: [Vec<u32>; 2],
    /// Where each run of hands that tie ends, in both lists.
    pub ends: Vec<[u32; 2]>,
}

/// The terms of a game's showdown. The first is over every hand.
pub fn terms(plan: &Plan) -> Vec<Term> {
    let (mut terms, sets) = (Vec::new(), 0..1usize << plan.contests());
    for unclaimed in sets.clone() {
        for contest in (0..plan.contests()).filter(|contest| unclaimed >> contest & 1 == 0) {
            // Inclusion and exclusion leave what the sweeps over more hands have not counted.
            let subsets = sets.clone().filter(|subset| subset & !unclaimed == 0);
            let sign = |subset: usize| (-1i32).pow((unclaimed ^ subset).count_ones());
            let units: i32 = subsets.map(|it| sign(it) * units_gained(plan, contest, it)).sum();
            if units != 0 {
                terms.push(Term { contest, unclaimed, share: units as f32 / f32::from(POT_UNITS) });
            }
        }
    }
    terms
}

/// What a seat gets over half the pot, if it wins one contest and ties all others that are claimed.
fn units_gained(plan: &Plan, won: usize, unclaimed: usize) -> i32 {
    let mut shares = [Share::<u16> { contends: true, ..Share::none() }; 2];
    for contest in (0..plan.contests()).filter(|contest| unclaimed >> contest & 1 == 0) {
        let claim = |head| pool::Scores::splat(Score::of_halves(head, 0));
        shares[0].claims[contest] = claim(1 + u16::from(contest == won));
        shares[1].claims[contest] = claim(1);
    }
    share_out(&mut shares, plan.contests(), plan.spec.is_split);
    i32::from(shares[0].units) - i32::from(POT_UNITS / 2)
}

/// The sweeps of a whole board.
pub fn sweeps(
    spot: &Spot,
    turned: &[u8],
    terms: &[Term],
    workers: &mut Workers,
) -> Result<Vec<Sweep>> {
    let scores = [spot.scores(0, turned, workers)?, spot.scores(1, turned, workers)?];
    let mut sweeps = terms.iter().map(|&term| Sweep::new(term, &scores));
    let first = sweeps.next();
    Ok(first.into_iter().chain(sweeps.filter(Sweep::has_a_winner)).collect())
}

impl Sweep {
    fn new(term: Term, scores: &[Vec<(usize, Scores)>; 2]) -> Self {
        let takes_part = |scores: &Scores| {
            scores
                .iter()
                .enumerate()
                .all(|(at, &score)| score == 0 || term.unclaimed >> at & 1 == 0)
        };
        let mut sorted = Vec::new();
        for (seat, scores) in scores.iter().enumerate() {
            let hands = scores.iter().filter(|(_, scores)| takes_part(scores));
            sorted.extend(hands.map(|(hand, scores)| {
                u64::from(scores[term.contest]) << 32 | (*hand as u64) << 1 | seat as u64
            }));
        }
        sorted.sort_unstable();
        let mut sweep = Self { share: term.share, hands: Default::default(), ends: Vec::new() };
        let mut last_seats = 0;
        for tied in sorted.chunk_by(|one, next| one >> 32 == next >> 32) {
            tied.iter().for_each(|&key| sweep.hands[key as usize % 2].push(key as u32 >> 1));
            // One seat's hands are as good as tied while none of the other's comes between.
            let seats = tied.iter().fold(0, |seats, key| seats | 1 << (key % 2));
            if seats == last_seats && seats != 0b11 {
                sweep.ends.pop();
            }
            sweep.ends.push(sweep.hands.each_ref().map(|hands| hands.len() as u32));
            last_seats = seats;
        }
        sweep.hands.iter_mut().for_each(Vec::shrink_to_fit);
        sweep.ends.shrink_to_fit();
        sweep
    }

    fn has_a_winner(&self) -> bool {
        self.ends.len() > 1 && self.hands.iter().all(|hands| !hands.is_empty())
    }
}
