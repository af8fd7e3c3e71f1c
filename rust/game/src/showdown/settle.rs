//! Settling the pot of each lane, with cards speaking.

use super::hands::Showdown;
use super::shares::{Share, share_claimed, share_unclaimed};
use wildpoker_eval::lanes::{Lanes, Mask};

impl<L: Lanes> Showdown<'_, L> {
    /// Fills `shares` with cards speaking, from hands that have been ranked.
    pub fn settle(&mut self) {
        compiled!(L, {
            self.shares.resize(self.batch.held.len(), Share::none());
            // With the number of contests a constant, their loops unroll.
            let is_unclaimed = match self.plan.contests() {
                1 => self.share_among_claims(1),
                2 => self.share_among_claims(2),
                contests => self.share_among_many_claims(contests),
            };
            // One lane is read for its contenders too.
            if L::WIDTH == 1 || is_unclaimed.any() {
                self.find_contenders();
                share_unclaimed(is_unclaimed, &mut self.shares);
            }
        })
    }

    #[inline(never)]
    fn share_among_many_claims(&mut self, contests: usize) -> L::Mask {
        compiled!(L, self.share_among_claims(contests))
    }

    #[inline(always)]
    fn share_among_claims(&mut self, contests: usize) -> L::Mask {
        for (number, contest) in self.plan.spec.contests[..contests].iter().enumerate() {
            for (share, best_hand) in self.shares.iter_mut().zip(&self.best_hands[number]) {
                share.claims[number] = best_hand.best.with_purity(contest.rules.purity);
            }
        }
        share_claimed(&mut self.shares, contests, self.plan.spec.is_split)
    }

    #[inline(always)]
    fn find_contenders(&mut self) {
        let mut any_is_in = L::Mask::splat(false);
        for held in &self.batch.held {
            any_is_in = any_is_in | held.is_in;
        }
        for (share, held) in self.shares.iter_mut().zip(&self.batch.held) {
            // Those who were put out together, and left nobody in, share the pot. A washout
            // comes before that.
            share.contends = held.is_in | (held.is_put_out & (self.is_washed_out | !any_is_in));
        }
    }
}
