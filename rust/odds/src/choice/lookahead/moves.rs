//! What can happen to the piles of one seat's cards.

use std::ops::RangeInclusive;

pub const DOWN: usize = 0;
pub const UP: usize = 1;

/// The size of each pile. The first pile's multiset changes the fastest in the number of a state.
pub type Sizes = Vec<usize>;

#[derive(Clone)]
pub enum Move {
    /// A pile gets the best of so many random cards.
    Deal { pile: usize, best_of: usize },
    /// The seat throws some down cards, and may get as many.
    Throw { count: RangeInclusive<usize>, refill: Refill },
    /// It turns a down card up.
    Roll,
}

/// Where the cards come from that replace those thrown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refill {
    None,
    Drawn,
    Passed,
}

impl Move {
    pub fn is_refilled(&self) -> bool {
        matches!(self, Self::Throw { refill, .. } if *refill != Refill::None)
    }

    pub fn is_a_choice(&self) -> bool {
        !matches!(self, Self::Deal { best_of: 1, .. })
    }

    pub fn after(&self, sizes: &Sizes) -> Sizes {
        let mut after = sizes.clone();
        match self {
            Self::Deal { pile, .. } => after[*pile] += 1,
            Self::Throw { refill: Refill::Drawn | Refill::Passed, .. } => {}
            Self::Throw { count, .. } => after[DOWN] -= count.start(),
            Self::Roll => (after[DOWN], after[UP]) = (after[DOWN] - 1, after[UP] + 1),
        }
        after
    }

    /// Each choice of down cards, as a bit for each from the lowest symbol, the fewest first.
    pub fn masks(&self, down: usize) -> Vec<u8> {
        let count = match self {
            Self::Deal { .. } => return Vec::new(),
            Self::Throw { count, .. } => count.clone(),
            Self::Roll => 1..=1,
        };
        let every = (0..1usize << down).map(|mask| mask as u8);
        let mut masks: Vec<u8> =
            every.filter(|it| count.contains(&(it.count_ones() as _))).collect();
        masks.sort_by_key(|mask| mask.count_ones());
        masks
    }
}

/// The places of the bits of a mask, from the lowest.
#[inline(always)]
pub fn places(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZero::new(mask)?.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(place)
    })
}
