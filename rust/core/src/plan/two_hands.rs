//! Seven cards set as a five-card hand and a two-card hand.

use super::hands::Showdown;
use super::spec::Half;
use crate::judge::Judge;
use crate::lanes::{Lanes, Mask};
use crate::pool::{Pool, Scores, Sets};
use crate::rules::Purity;

const CARDS: usize = 7;

impl<L: Lanes> Showdown<'_, L> {
    /// Sets each seat's two hands, if the game has them and a seat has all its cards.
    pub(super) fn set_two_hands(&mut self) -> bool {
        compiled!(L, {
            let (plan, players) = (self.plan, self.position.seats.len());
            let is_complete =
                |seat: &super::position::Seat<L>| seat.down.len() + seat.up.len() == CARDS;
            let has_both =
                plan.spec.two_hands && plan.spec.high.is_some() && plan.spec.low.is_some();
            if !(has_both && self.position.seats.iter().any(is_complete)) {
                return false;
            }
            for seat in 0..players {
                if self.position.held[seat].is_in.any() {
                    self.set_seat(seat);
                }
            }
            true
        })
    }

    #[inline(always)]
    fn set_seat(&mut self, seat: usize) {
        let (plan, position) = (self.plan, &self.position);
        let for_five = position.add_wild(
            plan,
            Half::High,
            0,
            Some(seat),
            position.wild_for_all(plan, Half::High, 0),
        );
        let for_two = position.add_wild(
            plan,
            Half::Low,
            0,
            Some(seat),
            position.wild_for_all(plan, Half::Low, 0),
        );
        let (all, downs) = (position.held[seat].cards(), position.seats[seat].down.len());
        let count = all.len();
        self.pool_each_own_card(seat, &for_two.own);
        let unset = [self.judges[0][seat], self.judges[1][seat]];
        let mut best = unset;
        // Neither hand may be all up cards, so the two has a down card, and leaves one.
        for first in 0..downs {
            for second in first + 1..self.singles.len() {
                let two = self.singles[first].join(&self.singles[second]);
                let is_legal = 1 + usize::from(second < downs) < downs;
                let is_chosen = match self.settings[seat] {
                    Some(setting) => two.cards.without(Sets::splat(setting)).is_empty(),
                    None => Mask::splat(is_legal),
                };
                if is_chosen.any() {
                    let mut tried = unset;
                    tried[0].offer(&Pool::new(
                        all.without(two.cards),
                        count.wrapping_sub(two.count()),
                        for_five.own,
                    ));
                    tried[1].offer(&two);
                    let is_better = is_chosen & is_better_setting(&tried, &best);
                    for (best, tried) in best.iter_mut().zip(&tried) {
                        best.best = Scores::select(is_better, tried.best, best.best);
                        if L::WIDTH == 1 && is_better.any() {
                            best.witness = tried.witness;
                        }
                    }
                }
            }
        }
        let stands = best[0].best.told_as(Purity::Off).beats(best[1].best.told_as(Purity::Off));
        self.fouled[seat] = !stands & !best[1].best.is_none();
        for (judges, mut judge) in self.judges.iter_mut().zip(best) {
            judge.best = judge.best.only(stands);
            judges[seat] = judge;
        }
    }
}

/// The best five, then the best two, then the fewest wild cards in the five, then in the two.
#[inline(always)]
fn is_better_setting<L: Lanes>(new: &[Judge<L>; 2], old: &[Judge<L>; 2]) -> L::Mask {
    let mut is_better = L::Mask::splat(false);
    for (half, purity) in
        [(1, Purity::Fewest), (0, Purity::Fewest), (1, Purity::Off), (0, Purity::Off)]
    {
        let (new, old) = (new[half].best.told_as(purity), old[half].best.told_as(purity));
        is_better = new.beats(old) | (new.ties(old) & is_better);
    }
    is_better
}
