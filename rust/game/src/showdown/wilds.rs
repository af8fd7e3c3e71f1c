//! The cards that each wild rule names in a deal.

use super::batch::DealBatch;
use crate::plan::Plan;
use crate::plan::flow::rank_bits;
use crate::plan::spec::Way;
use crate::plan::wilds::{Ace, Source, WildRule};
use wildpoker_eval::card::{ACE, NO_CARD, rank_bit};
use wildpoker_eval::lanes::{Lanes, Mask};
use wildpoker_eval::pool::{Sets, rank_of};

/// The place of an ace that is lower than the deuce.
const LOW_ACE: u16 = 1 << 13;

/// The wild cards among a seat's own, and among the board's.
#[derive(Clone, Copy)]
pub struct Wild<L> {
    pub own: Sets<L>,
    pub board: Sets<L>,
}

/// The cards that a rule names.
pub struct Named<L> {
    pub cards: Sets<L>,
    /// The cards or the seat that decided it, for an explanation. Those not needed are `NO_CARD`.
    pub causes: [L; 2],
}

impl<L: Lanes> DealBatch<L> {
    /// What is wild for everyone in a way.
    #[inline(always)]
    pub fn wild_for_all(&self, plan: &Plan, way: &Way) -> Wild<L> {
        self.add_wild(plan, way, None, Wild { own: Sets::empty(), board: Sets::empty() })
    }

    /// What is wild among one seat's own cards in a way.
    #[inline(always)]
    pub fn wild_for(&self, plan: &Plan, way: &Way, seat: usize) -> Sets<L> {
        self.add_wild(plan, way, Some(seat), self.wild_for_all(plan, way)).own
    }

    /// Adds the rules that are personal to a seat or, for `None`, the others.
    #[inline(always)]
    pub fn add_wild(
        &self,
        plan: &Plan,
        way: &Way,
        seat: Option<usize>,
        mut wild: Wild<L>,
    ) -> Wild<L> {
        for &index in &way.wilds {
            let rule = &plan.spec.wilds[index];
            if rule.reads.is_personal() == seat.is_some() {
                let cards = self.named_by(plan, rule, seat.unwrap_or(0)).cards;
                wild.own = wild.own.with(cards);
                if !rule.own_only {
                    wild.board = wild.board.with(cards);
                }
            }
        }
        wild
    }

    #[inline(never)]
    pub fn named_by(&self, plan: &Plan, rule: &WildRule, seat: usize) -> Named<L> {
        compiled!(L, {
            let mut causes = [L::splat(NO_CARD.into()); 2];
            if let Some(rank) = self.wild_rank.filter(|_| rule.reads.accepts_given_rank()) {
                return Named { cards: Sets::of_ranks(L::splat(rank)), causes };
            }
            let cards = match &rule.source {
                Source::Fixed { cards } => Sets::splat(cards.0),
                Source::BoardRank { place } => Sets::of_ranks(self.rank_at(*place)),
                Source::BoardCard { place } => Sets::of(self.card_at(*place)),
                Source::BoardExtreme { highest } => {
                    let mut ranks = L::zero();
                    for place in 0..plan.outline.board.len() {
                        ranks = ranks | self.rank_at(place);
                    }
                    Sets::of_ranks(extreme(ranks, *highest, Ace::High))
                }
                Source::OwnRank { among, highest, ace, suits, shown_by_next } => {
                    let suits = Sets::splat(suits.0);
                    let cards = self.held[seat].among(*among);
                    let mut rank = extreme(cards.within(suits).ranks(), *highest, *ace);
                    if *shown_by_next {
                        let shown;
                        (causes[0], shown) = self.next_seat_in(seat);
                        rank = rank & shown;
                    }
                    Sets::of_ranks(rank).within(suits)
                }
                Source::ChosenRank { among, aces } => {
                    let ranks = self.held[seat].among(*among).ranks();
                    Sets::of_ranks(if *aces { ranks } else { ranks.masked(!ACE) })
                }
                Source::UpBetween { first, second } => {
                    Sets::of_ranks(self.held[seat].up.ranks() & self.gap([*first, *second]))
                }
                Source::AfterUp { ranks } => {
                    causes = self.follow_the_deal(plan, rank_bits(ranks));
                    Sets::of_ranks(rank_of(causes[1]))
                }
                Source::LastUp { ranks, default } => {
                    causes[0] = self.follow_the_deal(plan, rank_bits(ranks))[0];
                    let (last, default) = (rank_of(causes[0]), rank_bits(default.as_slice()));
                    Sets::of_ranks(L::select(last.is_zero(), L::splat(default), last))
                }
                Source::ClimbingRank { start } => {
                    let mut next = L::splat(rank_bit(*start));
                    for order in 0..self.count_dealt_up() {
                        let card = self.dealt_up(plan, order);
                        let climbs = !(rank_of(card) & next).is_zero();
                        causes[0] = L::select(climbs, card, causes[0]);
                        // The higher rank has the lower bit, and none follows the ace.
                        next = L::select(climbs, next.shr(1), next);
                    }
                    Sets::of_ranks(rank_of(causes[0]))
                }
                Source::PlayerCount => {
                    let players = self.players_in_the_last_round(plan);
                    let rank = L::splat(14).wrapping_sub(players).bit();
                    Sets::of_ranks(rank.only(players.is_above(1)))
                }
            };
            match self.choice.filter(|_| rule.reads.choice) {
                Some(choice) => Named { cards: cards.within(nth_rank(cards, choice)), causes },
                None => Named { cards, causes },
            }
        })
    }

    /// The next seat to the left that is still in, and the ranks that it has up.
    #[inline(always)]
    fn next_seat_in(&self, seat: usize) -> (L, L) {
        let (mut next, mut shown) = (L::splat(NO_CARD.into()), L::zero());
        for steps in (1..self.held.len()).rev() {
            let other = (seat + steps) % self.held.len();
            let held = &self.held[other];
            next = L::select(held.is_in, L::splat(other as u16), next);
            shown = L::select(held.is_in, held.up.ranks(), shown);
        }
        (next, shown)
    }

    /// The last card of the ranks `signals` to be dealt up, and the card dealt up after it.
    #[inline(always)]
    fn follow_the_deal(&self, plan: &Plan, signals: u16) -> [L; 2] {
        let none = L::splat(NO_CARD.into());
        let (mut last, mut follower, mut is_sought) = (none, none, L::Mask::splat(true));
        for order in (0..self.count_dealt_up()).rev() {
            let card = self.dealt_up(plan, order);
            let is_signal = !rank_of(card).masked(signals).is_zero();
            last = L::select(is_sought & is_signal, card, last);
            is_sought = is_sought & !is_signal;
            follower = L::select(is_sought & !card.eq(none), card, follower);
            if !is_sought.any() {
                break;
            }
        }
        [last, L::select(is_sought, none, follower)]
    }
}

/// One of the ranks of some cards, counted from the highest, or the lowest if they are too few.
#[inline(always)]
fn nth_rank<L: Lanes>(cards: Sets<L>, nth: usize) -> Sets<L> {
    let mut ranks = cards.ranks();
    for _ in 0..nth {
        let lower = ranks ^ ranks.lowest_bit();
        ranks = L::select(lower.is_zero(), ranks, lower);
    }
    Sets::of_ranks(ranks.lowest_bit())
}

/// The bit of the highest or the lowest of some ranks.
#[inline(always)]
pub fn extreme<L: Lanes>(ranks: L, highest: bool, ace: Ace) -> L {
    let ranks = match ace {
        Ace::High => ranks,
        Ace::Low => ranks.masked(!ACE) | ranks.masked(ACE).shl(LOW_ACE.ilog2()),
        Ace::Skipped => ranks.masked(!ACE),
    };
    let rank = if highest { ranks.lowest_bit() } else { ranks.highest_bit() };
    L::select(rank.is(LOW_ACE), L::splat(ACE), rank)
}
