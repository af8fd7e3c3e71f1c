//! A number of cards in each lane.

use crate::lanes::Lanes;
use std::ops::{Add, Sub};

/// A number of cards in each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count<L>(pub L);

impl<L: Lanes> Count<L> {
    #[inline(always)]
    pub fn splat(count: u16) -> Self {
        Self(L::splat(count))
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self(L::select(mask, yes.0, no.0))
    }

    #[inline(always)]
    pub fn sum([clubs, diamonds, hearts, spades]: [Self; 4]) -> Self {
        (clubs + diamonds) + (hearts + spades)
    }

    #[inline(always)]
    pub fn only(self, mask: L::Mask) -> Self {
        Self(self.0.only(mask))
    }

    #[inline(always)]
    pub fn plus_one_if(self, mask: L::Mask) -> Self {
        Self(self.0.plus_one_if(mask))
    }

    #[inline(always)]
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    pub fn at_most(self, most: u16) -> Self {
        Self(self.0.min(L::splat(most)))
    }

    #[inline(always)]
    pub fn is_zero(self) -> L::Mask {
        self.0.is_zero()
    }

    #[inline(always)]
    pub fn is_above(self, count: u16) -> L::Mask {
        self.0.is_above(count)
    }

    #[inline(always)]
    pub fn is_below(self, count: u16) -> L::Mask {
        self.0.is_below(count)
    }
}

impl<L: Lanes> Add for Count<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl<L: Lanes> Sub for Count<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}
