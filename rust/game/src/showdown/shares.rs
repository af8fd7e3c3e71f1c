//! Sharing the pot among the winners of its contests.

use crate::deal::MAX_SEATS;
use crate::plan::MAX_CONTESTS;
use wildpoker_eval::lanes::{Lanes, Mask};
use wildpoker_eval::pool::Scores;

/// The units in a pot. A quarter of it among up to ten seats, or a third among eight, is a whole
/// number of them, so sums of shares are the same in any order and on any threads.
pub const POT_UNITS: u16 = 10_080;

/// A seat's claims on a pot, and what comes of them.
#[derive(Clone, Copy)]
pub struct Share<L: Lanes> {
    /// Its score in each contest, or none where it does not compete.
    pub claims: [Scores<L>; MAX_CONTESTS],
    /// Whether it has a share of a pot that nobody claims.
    pub contends: L::Mask,
    /// In units, of `POT_UNITS`.
    pub units: L,
    /// Whether it wins or ties each contest.
    pub wins: [L::Mask; MAX_CONTESTS],
}

impl<L: Lanes> Share<L> {
    #[inline(always)]
    pub fn none() -> Self {
        let no = Mask::splat(false);
        let claims = [Scores::none(); MAX_CONTESTS];
        Self { claims, contends: no, units: L::zero(), wins: [no; MAX_CONTESTS] }
    }
}

/// Gives the contests that somebody claims equal parts of the pot, and each to its best claims.
/// If the pot `is_split`, each pair of contests has one such part, and shares it in the same way.
#[inline(always)]
pub fn share_out<L: Lanes>(shares: &mut [Share<L>], contests: usize, is_split: bool) {
    let is_unclaimed = share_claimed(shares, contests, is_split);
    share_unclaimed(is_unclaimed, shares);
}

/// As `share_out`, but it only says where nobody claims anything.
#[inline(always)]
pub fn share_claimed<L: Lanes>(
    shares: &mut [Share<L>],
    contests: usize,
    is_split: bool,
) -> L::Mask {
    let mut winners = [L::zero(); MAX_CONTESTS];
    let mut claimed = L::zero();
    for (contest, winners) in winners.iter_mut().enumerate().take(contests) {
        let mut best = Scores::none();
        for share in shares.iter() {
            best = best.better(share.claims[contest]);
        }
        for share in shares.iter_mut() {
            share.wins[contest] = share.claims[contest].ties(best) & !best.is_none();
            *winners = winners.plus_one_if(share.wins[contest]);
        }
        claimed = claimed.plus_one_if(!best.is_none());
    }
    let mut each = [L::zero(); MAX_CONTESTS];
    for contest in 0..contests {
        let divisor = if is_split && contests > 2 { in_pairs(winners, contest) } else { claimed };
        let of_whole = divide::<L, POT_UNITS>(winners[contest]);
        each[contest] = L::select(divisor.is(2), of_whole.shr(1), of_whole);
        if contests > 2 {
            let of_a_third = divide::<L, { POT_UNITS / 3 }>(winners[contest]);
            each[contest] = L::select(divisor.is(3), of_a_third, each[contest]);
            each[contest] = L::select(divisor.is(4), of_whole.shr(2), each[contest]);
        }
    }
    for share in shares.iter_mut() {
        share.units = L::zero();
        for (each, wins) in each.into_iter().zip(share.wins).take(contests) {
            share.units = share.units.wrapping_add(each.only(wins));
        }
    }
    claimed.is_zero()
}

/// What the pot is divided by for a contest of two pairs, from how many seats win each.
#[inline(always)]
fn in_pairs<L: Lanes>(winners: [L; 4], contest: usize) -> L {
    let other_half_is_claimed = !winners[contest ^ 1].is_zero();
    let other_pair_is_claimed = !(winners[contest ^ 2] | winners[contest ^ 3]).is_zero();
    let halves = L::splat(1).plus_one_if(other_half_is_claimed);
    L::select(other_pair_is_claimed, halves.shl(1), halves)
}

#[inline(always)]
pub fn share_unclaimed<L: Lanes>(is_unclaimed: L::Mask, shares: &mut [Share<L>]) {
    let mut contenders = L::zero();
    for share in shares.iter() {
        contenders = contenders.plus_one_if(share.contends);
    }
    let each = divide::<L, POT_UNITS>(contenders).only(is_unclaimed);
    for share in shares {
        share.units = share.units.wrapping_add(each.only(share.contends));
    }
}

#[inline(always)]
fn divide<L: Lanes, const UNITS: u16>(among: L) -> L {
    // The lower and the upper bytes of the parts over each number of seats, and 0 for no seat.
    let each = const {
        let (mut each, mut seats) = ([[0; 16]; 2], 1);
        while seats <= MAX_SEATS {
            [each[0][seats], each[1][seats]] = (UNITS / seats as u16).to_le_bytes();
            seats += 1;
        }
        each
    };
    among.look_up(each[0]) | among.look_up(each[1]).shl(8)
}
