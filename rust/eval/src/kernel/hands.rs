//! The way into the kernel: a pool's bare lanes, read as counts and sets of ranks.

use super::count::Count;
use super::ranks::HighRanks;
use crate::card::{CardSet, rank_bit};
use crate::lanes::Lanes;
use crate::pool::{Pool, Sets, held_at_least};

/// The cards of one hand in each lane.
#[derive(Clone, Copy)]
pub struct Hands<'a, L>(pub &'a Pool<L>);

/// The ranks of which a hand has at least so many natural cards.
#[derive(Clone, Copy)]
pub struct Held<L> {
    pub once: HighRanks<L>,
    pub twice: HighRanks<L>,
    pub three_times: HighRanks<L>,
    pub four_times: HighRanks<L>,
}

impl<L: Lanes> Hands<'_, L> {
    #[inline(always)]
    pub fn count(self) -> Count<L> {
        Count(self.0.count())
    }

    /// How many cards are wild, of any kind.
    #[inline(always)]
    pub fn wilds(self) -> Count<L> {
        Count(self.0.wilds)
    }

    #[inline(always)]
    pub fn natural_in(self, suit: usize) -> HighRanks<L> {
        HighRanks::from_bits(self.0.natural.0[suit])
    }

    /// How many natural cards a suit has.
    #[inline(always)]
    pub fn length_of(self, suit: usize) -> Count<L> {
        Count(self.0.lengths[suit])
    }

    /// The ranks that the cards show, wild ones included.
    #[inline(always)]
    pub fn faces(self) -> HighRanks<L> {
        HighRanks::from_bits(self.0.cards.ranks())
    }

    /// As `faces` for one suit, but untrimmed.
    #[inline(always)]
    pub fn faces_in(self, suit: usize) -> HighRanks<L> {
        HighRanks::from_bits(self.0.cards.0[suit])
    }

    /// The cards, wild ones included, that show some ranks.
    #[inline(always)]
    pub fn showing(self, ranks: HighRanks<L>) -> Sets<L> {
        self.0.cards.within(Sets::of_ranks(ranks.bits()))
    }

    /// 1 in the lanes that hold a card, and 0 in the others.
    #[inline(always)]
    pub fn count_of(self, code: u8) -> Count<L> {
        Count(self.0.cards.0[usize::from(code % 4)].shr(rank_bit(code / 4).ilog2()).masked(1))
    }

    /// The jokers that cannot take every suit.
    #[inline(always)]
    pub fn limited_jokers(self) -> Sets<L> {
        self.0.cards.within(Sets::splat(CardSet::LIMITED_JOKERS))
    }

    #[inline(always)]
    pub fn lacks_suit_jokers(self) -> L::Mask {
        // Each has the same bit, in the word of its own suit.
        self.0.cards.any_suit().masked(CardSet::SUIT_JOKERS.suit(0)).is_zero()
    }

    #[inline(always)]
    pub fn held(self) -> Held<L> {
        let at_least = held_at_least(self.0.natural.0);
        Held {
            once: HighRanks::from_bits(at_least[0]),
            twice: HighRanks::from_bits(at_least[1]),
            three_times: HighRanks::from_bits(at_least[2]),
            four_times: HighRanks::from_bits(at_least[3]),
        }
    }
}

impl<L: Lanes> Held<L> {
    /// With one more card of each of `ranks`. A fifth of a kind is lost.
    #[inline(always)]
    pub fn with(self, ranks: HighRanks<L>) -> Self {
        Self {
            once: self.once | ranks,
            twice: self.twice | (self.once & ranks),
            three_times: self.three_times | (self.twice & ranks),
            four_times: self.four_times | (self.three_times & ranks),
        }
    }
}
