//! Seven cards set as a five-card hand and a two-card hand.

use super::hands::Showdown;
use crate::deal::{Deal, Face, Owner};
use crate::plan::spec::HandKind;
use wildpoker_eval::Purity;
use wildpoker_eval::lanes::{Lanes, Mask};
use wildpoker_eval::pool::{Pool, Scores, Sets};
use wildpoker_eval::search::{BestHands, Ranker};

const CARDS: usize = 7;

/// Neither hand may be all up cards, so the two has a down card, and leaves one.
///
/// `two` are places in a hand whose first `downs` cards are down.
#[inline(always)]
fn is_legal(two: [usize; 2], downs: usize) -> bool {
    (1..downs).contains(&(usize::from(two[0] < downs) + usize::from(two[1] < downs)))
}

impl Deal {
    /// The two-card hands that a seat may set apart.
    pub fn legal_settings(&self, seat: usize) -> Vec<[u8; 2]> {
        let mut cards: Vec<_> = self.held(Owner::seat(seat)).collect();
        cards.sort_by_key(|card| (card.face.is_up(), card.face == Face::Shown));
        let downs = cards.iter().filter(|card| !card.face.is_up()).count();
        let twos = (0..downs).flat_map(|one| (one + 1..cards.len()).map(move |other| [one, other]));
        twos.filter(|&two| is_legal(two, downs)).map(|two| two.map(|at| cards[at].code)).collect()
    }
}

impl<L: Ranker> Showdown<'_, L> {
    /// Sets each seat's two hands, if the game has them and a seat has all its cards.
    #[inline(never)]
    pub(super) fn set_hands(&mut self) -> bool {
        compiled!(L, {
            let (plan, seats) = (self.plan, 0..self.batch.seats.len());
            let (Some(five), Some(two)) =
                (plan.contest_for(HandKind::SetFive), plan.contest_for(HandKind::SetTwo))
            else {
                return false;
            };
            let mut is_complete = false;
            for seat in seats.clone() {
                is_complete |= self.is_ranked(seat) && self.batch.seats[seat].cards.len() == CARDS;
            }
            for seat in seats {
                if is_complete && self.is_ranked(seat) {
                    self.set_seat(seat, [five, two]);
                }
            }
            is_complete
        })
    }

    #[inline(always)]
    fn set_seat(&mut self, seat: usize, [five, two]: [usize; 2]) {
        let (plan, batch) = (self.plan, &self.batch);
        let for_five = batch.wild_for(plan, &plan.spec.contests[five].ways[0], seat);
        let for_two = batch.wild_for(plan, &plan.spec.contests[two].ways[0], seat);
        let (all, own) = (batch.held[seat].cards(), &batch.seats[seat]);
        let (downs, setting) = (own.first_up - own.cards.start, own.setting);
        let count = batch.held[seat].count;
        self.pool_each_own_card(seat, &for_two);
        let unset = [self.best_hands[five][seat], self.best_hands[two][seat]];
        let mut best = unset;
        for first in 0..downs {
            for second in first + 1..self.singles.len() {
                let apart = self.singles[first].join(&self.singles[second]);
                let is_chosen = match setting {
                    Some(setting) => apart.cards.without(Sets::splat(setting)).is_empty(),
                    None => Mask::splat(is_legal([first, second], downs)),
                };
                if is_chosen.any() {
                    let mut tried = unset;
                    tried[0].offer(&Pool::new(
                        all.without(apart.cards),
                        count.wrapping_sub(apart.count()),
                        for_five,
                    ));
                    tried[1].offer(&apart);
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
        let stands =
            best[0].best.with_purity(Purity::Off).beats(best[1].best.with_purity(Purity::Off));
        self.fouled[seat] = !stands & self.batch.held[seat].is_in;
        for (contest, mut best_hand) in [five, two].into_iter().zip(best) {
            best_hand.best = best_hand.best.only(stands);
            self.best_hands[contest][seat] = best_hand;
        }
    }
}

/// The best five, then the best two, then the fewest wild cards in the five, then in the two.
#[inline(always)]
fn is_better_setting<L: Lanes>(new: &[BestHands<L>; 2], old: &[BestHands<L>; 2]) -> L::Mask {
    let mut is_better = L::Mask::splat(false);
    for (hand, purity) in
        [(1, Purity::Fewest), (0, Purity::Fewest), (1, Purity::Off), (0, Purity::Off)]
    {
        let (new, old) = (new[hand].best.with_purity(purity), old[hand].best.with_purity(purity));
        is_better = new.beats(old) | (new.ties(old) & is_better);
    }
    is_better
}
