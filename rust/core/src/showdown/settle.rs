//! Sharing the pot among the winners of its contests.

use super::hands::Showdown;
use crate::deal::MAX_SEATS;
use crate::lanes::{Lanes, Mask};
use crate::plan::MAX_CONTESTS;
use crate::pool::Scores;

/// A pot in parts that a half of it among up to ten seats divides exactly.
pub const POT: u16 = 5040;

/// A seat's claims on a pot, and what comes of them.
#[derive(Clone, Copy)]
pub struct Share<L: Lanes> {
    /// Its score in each contest, or none where it does not compete.
    pub claims: [Scores<L>; MAX_CONTESTS],
    /// Whether it has a share of a pot that nobody claims.
    pub contends: L::Mask,
    /// In parts of `POT`.
    pub parts: L,
    /// Whether it wins or ties each contest.
    pub wins: [L::Mask; MAX_CONTESTS],
}

impl<L: Lanes> Share<L> {
    #[inline(always)]
    pub fn none() -> Self {
        let no = Mask::splat(false);
        let claims = [Scores::none(); MAX_CONTESTS];
        Self { claims, contends: no, parts: L::zero(), wins: [no; MAX_CONTESTS] }
    }
}

impl<L: Lanes> Showdown<'_, L> {
    /// Fills `shares` with cards speaking, from hands that have been ranked.
    pub fn settle(&mut self) {
        compiled!(L, {
            self.shares.resize(self.position.held.len(), Share::none());
            // With the number of contests a constant, their loops unroll.
            let is_unclaimed = match self.plan.contests() {
                1 => self.share_among_claims::<1>(),
                _ => self.share_among_claims::<MAX_CONTESTS>(),
            };
            // One lane is read for its contenders too.
            if L::WIDTH == 1 || is_unclaimed.any() {
                self.find_contenders();
                share_unclaimed(is_unclaimed, &mut self.shares);
            }
        })
    }

    #[inline(always)]
    fn share_among_claims<const CONTESTS: usize>(&mut self) -> L::Mask {
        for (number, contest) in self.plan.spec.contests[..CONTESTS].iter().enumerate() {
            for (share, judge) in self.shares.iter_mut().zip(&self.judges[number]) {
                share.claims[number] = judge.best.told_as(contest.rules.purity);
            }
        }
        share_claimed(&mut self.shares, CONTESTS)
    }

    #[inline(always)]
    fn find_contenders(&mut self) {
        let mut any_is_in = L::Mask::splat(false);
        for held in &self.position.held {
            any_is_in = any_is_in | held.is_in;
        }
        for (share, held) in self.shares.iter_mut().zip(&self.position.held) {
            // Those who were knocked out together, and left nobody in, share the pot.
            share.contends = held.is_in | (held.knocked_out & !any_is_in);
        }
    }
}

/// Gives the contests that somebody claims equal parts of the pot, and each to its best claims.
#[inline(always)]
pub fn share_out<L: Lanes>(shares: &mut [Share<L>], contests: usize) {
    let is_unclaimed = share_claimed(shares, contests);
    share_unclaimed(is_unclaimed, shares);
}

/// As `share_out`, but it only says where nobody claims anything.
#[inline(always)]
fn share_claimed<L: Lanes>(shares: &mut [Share<L>], contests: usize) -> L::Mask {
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
        const { assert!(MAX_CONTESTS == 2, "a contest has the whole pot or half") };
        let of_whole = divide_pot(winners[contest]);
        each[contest] = L::select(claimed.is(2), of_whole.shr(1), of_whole);
    }
    for share in shares.iter_mut() {
        share.parts = L::zero();
        for (each, wins) in each.into_iter().zip(share.wins).take(contests) {
            share.parts = share.parts.wrapping_add(each.only(wins));
        }
    }
    claimed.is_zero()
}

#[inline(always)]
fn share_unclaimed<L: Lanes>(is_unclaimed: L::Mask, shares: &mut [Share<L>]) {
    let mut contenders = L::zero();
    for share in shares.iter() {
        contenders = contenders.plus_one_if(share.contends);
    }
    let each = divide_pot(contenders).only(is_unclaimed);
    for share in shares {
        share.parts = share.parts.wrapping_add(each.only(share.contends));
    }
}

#[inline(always)]
fn divide_pot<L: Lanes>(among: L) -> L {
    /// The lower and the upper bytes of a pot over each number of seats, and 0 for no seat.
    const EACH: [[u8; 16]; 2] = {
        let (mut each, mut seats) = ([[0; 16]; 2], 1);
        while seats <= MAX_SEATS {
            [each[0][seats], each[1][seats]] = (POT / seats as u16).to_le_bytes();
            seats += 1;
        }
        each
    };
    among.look_up(EACH[0]) | among.look_up(EACH[1]).shl(8)
}
