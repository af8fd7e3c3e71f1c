//! Which cards a wild rule names.

use super::Plan;
use super::position::Position;
use super::spec::{Ace, Among, Half, Source, WildRule};
use crate::card::{ACE, CardSet, NO_CARD, rank_bit};
use crate::lanes::{Lanes, Mask};
use crate::pool::{Sets, rank_of};

/// The place of an ace that is lower than the deuce.
const LOW_ACE: u16 = 1 << 13;

impl WildRule {
    pub fn holds_in(&self, half: Half, way: usize) -> bool {
        self.half.is_none_or(|only| only == half) && self.way.is_none_or(|only| only == way)
    }

    /// Whether it may name other cards for each seat.
    pub fn is_personal(&self) -> bool {
        matches!(self.source, Source::OwnExtreme { .. } | Source::UpBetween { .. })
    }
}

/// The wild cards among a seat's own, and among the board's.
#[derive(Clone, Copy)]
pub struct Wild<L> {
    pub own: Sets<L>,
    pub board: Sets<L>,
}

fn bits_of(ranks: &[u8]) -> u16 {
    ranks.iter().fold(0, |bits, &rank| bits | rank_bit(rank))
}

impl<L: Lanes> Position<L> {
    /// What is wild for everyone in one half and way.
    #[inline(always)]
    pub fn wild_for_all(&self, plan: &Plan, half: Half, way: usize) -> Wild<L> {
        self.add_wild(plan, half, way, None, Wild { own: Sets::empty(), board: Sets::empty() })
    }

    /// Adds the rules that are personal to a seat or, for `None`, the others.
    #[inline(always)]
    pub fn add_wild(
        &self,
        plan: &Plan,
        half: Half,
        way: usize,
        seat: Option<usize>,
        mut wild: Wild<L>,
    ) -> Wild<L> {
        for rule in &plan.spec.wilds {
            if rule.holds_in(half, way) && rule.is_personal() == seat.is_some() {
                let cards = self.named_by(plan, &rule.source, seat.unwrap_or(0));
                wild.own = wild.own.with(cards);
                if !rule.own_only {
                    wild.board = wild.board.with(cards);
                }
            }
        }
        wild
    }

    pub fn named_by(&self, plan: &Plan, source: &Source, seat: usize) -> Sets<L> {
        compiled!(L, {
            let ranks = match (source, self.wild_rank) {
                (Source::Fixed { cards }, _) => return Sets::splat(CardSet::of_codes(cards)),
                (Source::BoardCard { place }, _) => return Sets::of(self.card_at(*place)),
                (Source::OwnExtreme { among, highest, ace, suits, shown_by_next }, _) => {
                    let suits = Sets(
                        per_suit!(suit => L::splat(u16::MAX.only(suits.contains(&(suit as u8))))),
                    );
                    let held = &self.held[seat];
                    let cards = match among {
                        Among::Down => held.down,
                        Among::Up => held.up,
                        Among::All => held.cards(),
                    };
                    let mut rank = extreme(cards.within(suits).ranks(), *highest, *ace);
                    if *shown_by_next {
                        rank = rank & self.shown_by_next(seat);
                    }
                    return Sets::of_ranks(rank).within(suits);
                }
                (Source::BoardRank { place }, _) => self.rank_at(*place),
                (Source::BoardExtreme { places, highest }, _) => {
                    let mut ranks = L::zero();
                    for &place in places {
                        ranks = ranks | self.rank_at(place);
                    }
                    extreme(ranks, *highest, Ace::High)
                }
                (Source::UpBetween { places: [one, other] }, _) => {
                    self.held[seat].up.ranks() & between(self.rank_at(*one), self.rank_at(*other))
                }
                (_, Some(remembered)) => L::splat(remembered),
                (Source::AfterUp { ranks }, None) => self.follow_the_deal(bits_of(ranks), 0).1,
                (Source::LastUp { ranks, default }, None) => {
                    self.follow_the_deal(bits_of(ranks), bits_of(default.as_slice())).0
                }
                (Source::PlayerCount { with_full_folded }, None) => {
                    self.rank_of_the_count(plan, *with_full_folded)
                }
            };
            Sets::of_ranks(ranks)
        })
    }

    /// The ranks that the next seat to the left that is still in has up.
    #[inline(always)]
    fn shown_by_next(&self, seat: usize) -> L {
        let mut shown = L::zero();
        for steps in (1..self.held.len()).rev() {
            let next = &self.held[(seat + steps) % self.held.len()];
            shown = L::select(next.is_in, next.up.ranks(), shown);
        }
        shown
    }

    /// The last of `signals` to be dealt up, or else `default`; and the rank dealt up after it.
    #[inline(always)]
    fn follow_the_deal(&self, signals: u16, default: u16) -> (L, L) {
        let (mut last, mut follower) = (L::splat(default), L::zero());
        let mut is_waiting = L::Mask::splat(false);
        for street in 0..self.seats.iter().map(|seat| seat.up.len()).max().unwrap_or(0) {
            for seat in &self.seats {
                let Some(&card) = seat.up.get(street) else { continue };
                let (rank, is_missing) = (rank_of(card), card.is(NO_CARD.into()));
                let is_signal = !rank.masked(signals).is_zero();
                last = L::select(is_signal, rank, last);
                follower = L::select(is_waiting, rank, follower).unless(is_signal);
                is_waiting = is_signal | (is_waiting & is_missing);
            }
        }
        (last, follower)
    }

    #[inline(always)]
    fn rank_of_the_count(&self, plan: &Plan, with_full_folded: bool) -> L {
        let mut players = L::zero();
        for (seat, held) in self.seats.iter().zip(&self.held) {
            let mut counts = held.is_in;
            if with_full_folded {
                let mut cards = L::zero();
                for card in seat.down.iter().chain(&seat.up) {
                    cards = cards.plus_one_if(!card.is(NO_CARD.into()));
                }
                counts = counts | (seat.folded & !cards.is_below(plan.spec.own.len() as u16));
            }
            players = players.plus_one_if(counts);
        }
        L::splat(14).wrapping_sub(players).bit().only(players.is_above(1))
    }
}

#[inline(always)]
fn extreme<L: Lanes>(ranks: L, highest: bool, ace: Ace) -> L {
    let ranks = match ace {
        Ace::High => ranks,
        Ace::Low => ranks.masked(!ACE) | ranks.masked(ACE).shl(LOW_ACE.ilog2()),
        Ace::Skipped => ranks.masked(!ACE),
    };
    let rank = if highest { ranks.lowest_bit() } else { ranks.highest_bit() };
    L::select(rank.is(LOW_ACE), L::splat(ACE), rank)
}

/// The ranks strictly between two, if there are two.
#[inline(always)]
fn between<L: Lanes>(one: L, other: L) -> L {
    let (small, large) = (one.min(other), one.max(other));
    (large.wrapping_sub(small) & !small).unless(small.is_zero())
}
