//! Sharing the pot when cards speak.

use super::hands::Showdown;
use super::spec::Half;
use crate::lanes::{Lanes, Mask};
use crate::pool::Scores;

/// A pot in parts that a half of it among up to ten seats divides exactly.
pub const POT: u16 = 5040;

#[derive(Clone, Copy)]
pub struct Share<L: Lanes> {
    /// In parts of `POT`.
    pub parts: L,
    /// Whether it has the best high, and the best low.
    pub wins: [L::Mask; 2],
}

impl<L: Lanes> Showdown<'_, L> {
    /// Fills `shares`, from hands that have been ranked.
    pub fn settle(&mut self) {
        let mut shares = std::mem::take(&mut self.shares);
        self.share_out(&mut shares);
        self.shares = shares;
    }

    fn share_out(&self, shares: &mut Vec<Share<L>>) {
        compiled!(L, {
            let players = self.position.seats.len();
            shares.clear();
            shares.resize(players, Share { parts: L::zero(), wins: [Mask::splat(false); 2] });
            let mut winners = [L::zero(); 2];
            for half in Half::BOTH {
                if self.plan.rules(half).is_none() {
                    continue;
                }
                let mut best = Scores::none();
                for seat in 0..players {
                    best = best.better(self.score(half, seat));
                }
                for (seat, share) in shares.iter_mut().enumerate() {
                    let wins = self.score(half, seat).ties(best) & !best.is_none();
                    share.wins[half as usize] = wins;
                    winners[half as usize] = winners[half as usize].plus_one_if(wins);
                }
            }
            let is_split = !(winners[0].is_zero() | winners[1].is_zero());
            for (half, &winners) in winners.iter().enumerate() {
                let of_whole = divide_pot(winners, players);
                let each = L::select(is_split, of_whole.shr(1), of_whole);
                for share in shares.iter_mut() {
                    share.parts = share.parts.wrapping_add(each.only(share.wins[half]));
                }
            }
            let is_unclaimed = (winners[0] | winners[1]).is_zero();
            if is_unclaimed.any() {
                self.share_unclaimed(is_unclaimed, shares);
            }
        })
    }

    /// With no hand at all, the pot goes to those who are in, or else to those knocked out.
    #[inline(always)]
    fn share_unclaimed(&self, is_unclaimed: L::Mask, shares: &mut [Share<L>]) {
        let held = &self.position.held;
        let (mut left, mut knocked_out) = (L::zero(), L::zero());
        for seat in held {
            (left, knocked_out) =
                (left.plus_one_if(seat.is_in), knocked_out.plus_one_if(seat.knocked_out));
        }
        let each =
            divide_pot(L::select(left.is_zero(), knocked_out, left), held.len()).only(is_unclaimed);
        for (share, seat) in shares.iter_mut().zip(held) {
            share.parts = share
                .parts
                .wrapping_add(each.only(seat.is_in | (seat.knocked_out & left.is_zero())));
        }
    }
}

#[inline(always)]
fn divide_pot<L: Lanes>(among: L, players: usize) -> L {
    const EACH: [u16; super::MAX_SEATS] = {
        let (mut each, mut index) = ([0; super::MAX_SEATS], 0);
        while index < each.len() {
            each[index] = POT / (index as u16 + 1);
            index += 1;
        }
        each
    };
    let mut each = L::zero();
    for (count, &parts) in (1..).zip(&EACH[..players]) {
        each = L::select(among.is(count), L::splat(parts), each);
    }
    each
}
