//! Which cards make a hand and what each becomes, worked out with no search.
//!
//! It takes every bug to be fully wild, and does not look out for a flush by accident. If what it
//! finds keeps those rules anyway, as it nearly always does, it is what `search` finds first.
//!
//! A set of cards here has bit `code` set for each, so a rank is four bits side by side.

use super::badugi;
use super::role::{Role, is_sound, may_take_rank};
use crate::card::{self, CODES, NO_CARD};
use crate::rules::Rules;
use crate::score::{Value, rank_at};

const CLUBS: u64 = 0x1111_1111_1111_1111;

/// For each suit, the codes that may take it if they are wild.
const MAY_TAKE_SUIT: [u64; 4] = {
    let (mut masks, mut index) = ([0; 4], 0);
    while index < 4 * CODES as usize {
        let (code, suit) = (index / 4, index % 4);
        masks[suit] |= (card::may_take_suit(code as u8, suit as u8) as u64) << code;
        index += 1;
    }
    masks
};

/// The roles of up to five cards, padded with `NO_CARD`.
#[derive(Clone, Copy)]
pub struct Roles {
    pub cards: [u8; 5],
    pub plays_as: [u8; 5],
    /// How many do not play as themselves.
    pub changes: u8,
}

impl Roles {
    pub const NONE: Self = Self { cards: [NO_CARD; 5], plays_as: [NO_CARD; 5], changes: 0 };

    pub fn of(list: &[Role]) -> Self {
        let mut roles = Self::NONE;
        for (place, role) in list.iter().enumerate() {
            (roles.cards[place], roles.plays_as[place]) = (role.card, role.plays_as);
            roles.changes += u8::from(role.card != role.plays_as);
        }
        roles
    }

    pub fn to_vec(self) -> Vec<Role> {
        let roles = self.cards.into_iter().zip(self.plays_as).filter(|&(card, _)| card != NO_CARD);
        roles.map(|(card, plays_as)| Role { card, plays_as }).collect()
    }

    /// The roles in the best hand of some `cards`, or `None` if it takes a search.
    #[inline(always)]
    pub fn find(cards: u64, wild: u64, value: &Value, rules: &Rules) -> Option<Self> {
        if rules.ranking.is_badugi() {
            let [cards, plays_as] = badugi::roles(cards, wild, value)?;
            let changes = cards.iter().zip(plays_as).filter(|&(&card, role)| card != role).count();
            return Some(Self { cards, plays_as, changes: changes as u8 });
        }
        let assignment = Assignment { cards, natural: cards & !wild, value, rules };
        if !value.category.is_flush() {
            let roles = assignment.in_suits(u64::MAX, wild)?;
            return is_sound(roles.plays_as.into_iter(), value, rules).then_some(roles);
        }
        let (mut best, mut is_tied) = (None::<Self>, false);
        for (suit, may_take) in MAY_TAKE_SUIT.iter().enumerate() {
            let (suit, wild) = (CLUBS << suit, wild & may_take);
            if ((assignment.natural & suit) | wild).count_ones() as usize >= value.heights().len()
                && let Some(roles) = assignment.in_suits(suit, wild)
            {
                let fewest = best.map_or(u8::MAX, |best| best.changes);
                if roles.changes <= fewest {
                    (best, is_tied) = (Some(roles), roles.changes == fewest);
                }
            }
        }
        best.filter(|_| !is_tied)
    }
}

struct Assignment<'a> {
    cards: u64,
    natural: u64,
    value: &'a Value,
    rules: &'a Rules,
}

#[inline(always)]
fn lowest(cards: u64) -> u64 {
    cards & cards.wrapping_neg()
}

#[inline(always)]
fn of_rank(rank: u8) -> u64 {
    0xf << (4 * rank)
}

impl Assignment<'_> {
    /// The hand, as cards of some `suits`, if there are enough `wild` ones for it.
    #[inline(always)]
    fn in_suits(&self, suits: u64, wild: u64) -> Option<Roles> {
        // Each place takes the highest natural card of its rank. `open` has a bit for the others.
        let (mut roles, mut natural, mut open) = (Roles::NONE, self.natural & suits, 0u32);
        let heights = self.value.heights();
        for (place, &height) in heights.iter().enumerate() {
            let fitting = natural & of_rank(rank_at(height));
            let code = (fitting | 1).ilog2();
            natural &= !(fitting & 1 << code);
            open |= u32::from(fitting == 0) << place;
            roles.cards[place] = code as u8;
        }
        roles.plays_as = roles.cards;
        if open == 0 {
            return Some(roles);
        }
        let rank_of_first = |places: u32| rank_at(heights[places.trailing_zeros() as usize]);

        // The lowest wild cards that can play as themselves do, and the lowest others change.
        let (mut themselves, mut spare, mut changing) = (0, wild, 0);
        for rank in each_rest(open).map(rank_of_first) {
            let card = lowest(spare & suits & of_rank(rank));
            (themselves, spare) = (themselves | card, spare ^ card);
            roles.changes += u8::from(card == 0);
        }
        for _ in 0..roles.changes {
            changing |= std::num::NonZero::new(lowest(spare & !changing))?.get();
        }

        // Each open place takes the lowest card that leaves the later places theirs.
        let mut taken = self.cards;
        for places in each_rest(open) {
            let (place, rank) = (places.trailing_zeros() as usize, rank_of_first(places));
            let mut allowed = themselves & of_rank(rank);
            let open_of_rank = each_rest(places).filter(|&rest| rank_of_first(rest) == rank);
            if allowed == 0 || open_of_rank.count() > allowed.count_ones() as usize {
                // A card may change if another of its rank can play as itself instead.
                allowed |= changing | (themselves & whole_ranks(changing & suits));
            }
            let (card, code) = (lowest(allowed), allowed.trailing_zeros() as u8);
            roles.cards[place] = code;
            if card & themselves & of_rank(rank) != 0 {
                (roles.plays_as[place], themselves) = (code, themselves ^ card);
                continue;
            }
            let stand_in = if card & changing != 0 {
                card
            } else {
                lowest(changing & suits & of_rank(code / 4))
            };
            (changing, themselves) = (changing ^ stand_in, themselves ^ card ^ stand_in);

            // It becomes the highest card that it may, and one that is not there if it can.
            let its_suits =
                (0..4).map(|suit| (MAY_TAKE_SUIT[suit] >> code & 1) << suit).sum::<u64>();
            let choices = (its_suits << (4 * rank)) & suits;
            let plays_as =
                if choices & !taken != 0 { choices & !taken } else { choices }.checked_ilog2()?;
            (roles.plays_as[place], taken) = (plays_as as u8, taken | 1 << plays_as);
            if !may_take_rank(code, rank, self.value, self.rules) {
                return None;
            }
        }
        Some(roles)
    }
}

/// Some bits, then those without the lowest, and so on while any are left.
#[inline(always)]
fn each_rest(bits: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(bits), |&rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0))
}

/// Every card of the ranks that some cards have.
#[inline(always)]
fn whole_ranks(cards: u64) -> u64 {
    ((cards | cards >> 1 | cards >> 2 | cards >> 3) & CLUBS) * 0xf
}
