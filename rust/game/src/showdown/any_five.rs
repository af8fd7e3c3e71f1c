//! Ranking where any five may be played, so that a seat's cards and the board are one pool.

use super::batch::Held;
use super::hands::Showdown;
use super::wilds::Wild;
use crate::plan::spec::Way;
use wildpoker_eval::CardSet;
use wildpoker_eval::lanes::Mask;
use wildpoker_eval::pool::{Pool, Sets};
use wildpoker_eval::search::{BestHands, Origin, Ranker};

impl<L: Ranker> Showdown<'_, L> {
    /// Offers each seat's cards with those of each line, as one pool.
    #[inline(always)]
    pub(super) fn offer_any_five(&mut self, contest: usize, index: usize, way: &Way) {
        let for_all = self.batch.wild_for_all(self.plan, way);
        let is_personal = self.plan.has_personal_wilds(way);
        let may_be_wild = !way.wilds.is_empty() || self.plan.deck.meets(CardSet::JOKERS);
        for (line, places) in way.lines.iter().enumerate() {
            let board = self.batch.cards_in(places);
            if L::WIDTH == 1 {
                for best_hand in &mut self.best_hands[contest] {
                    best_hand.origin = Origin { way: index, line };
                }
            }
            if is_personal || self.only_seat.is_some() {
                self.offer_seat_by_seat(contest, way, &board, may_be_wild.then_some(&for_all));
            } else {
                let wild = may_be_wild.then_some(&for_all);
                offer_with_board(&mut self.best_hands[contest], &self.batch.held, &board, wild);
            }
        }
    }

    #[inline(never)]
    fn offer_seat_by_seat(
        &mut self,
        contest: usize,
        way: &Way,
        board: &(Sets<L>, L),
        for_all: Option<&Wild<L>>,
    ) {
        compiled!(L, {
            for seat in 0..self.batch.held.len() {
                if self.is_ranked(seat) {
                    let mut wild = for_all.copied();
                    if let Some(wild) = &mut wild {
                        *wild = self.batch.add_wild(self.plan, way, Some(seat), *wild);
                    }
                    let (best_hand, held) =
                        (&mut self.best_hands[contest][seat..], &self.batch.held[seat..=seat]);
                    offer_with_board(best_hand, held, board, wild.as_ref());
                }
            }
        })
    }
}

/// `wild` is `None` if no card can be.
#[inline(always)]
fn offer_with_board<L: Ranker>(
    best_hands: &mut [BestHands<L>],
    seats: &[Held<L>],
    board: &(Sets<L>, L),
    wild: Option<&Wild<L>>,
) {
    // With constants for the rules, and for no wild cards, much of the kernel drops out.
    match (best_hands.first().map(|best_hand| best_hand.rules), wild) {
        (Some(rules), _) if !rules.are_usual() => {
            compiled!(L, offer_to_each::<L, false>(best_hands, seats, board, wild))
        }
        (_, Some(wild)) => {
            compiled!(L, offer_to_each::<L, true>(best_hands, seats, board, Some(wild)))
        }
        (_, None) => compiled!(L, offer_to_each::<L, true>(best_hands, seats, board, None)),
    }
}

#[inline(always)]
fn offer_to_each<L: Ranker, const USUAL: bool>(
    best_hands: &mut [BestHands<L>],
    seats: &[Held<L>],
    &(board, on_board): &(Sets<L>, L),
    wild: Option<&Wild<L>>,
) {
    let standard = Sets::splat(CardSet::STANDARD);
    for (best_hand, held) in best_hands.iter_mut().zip(seats) {
        if held.is_in.any() {
            let (own, count) = (held.cards(), held.count.wrapping_add(on_board));
            let pool = match wild {
                Some(wild) => {
                    let natural = own.within(standard.without(wild.own));
                    let natural = natural.with(board.within(standard).without(wild.board));
                    Pool::with_natural(own.with(board), count, natural)
                }
                None => Pool::all_natural(own.with(board).within(standard)),
            };
            let scores = if USUAL {
                L::rank_under_usual_rules(&pool)
            } else {
                L::rank(&pool, &best_hand.rules)
            };
            best_hand.keep(scores, &pool);
        }
    }
}
