//! A hand's mean share of the pot, from its chance in each contest.

/// Unlike `powi`, this gives the same bits on every platform.
#[inline]
pub fn power(base: f64, exponent: usize) -> f64 {
    std::iter::repeat_n(base, exponent).product()
}

/// A hand's prospects in one contest.
#[derive(Clone, Copy)]
pub enum ContestChance {
    /// The chance that it wins.
    Wins(f64),
    /// It does not qualify, and this is the chance that nobody else does.
    NobodyHas(f64),
}

/// A hand's mean share of the pot, if contests are won independently of each other.
#[inline]
pub fn share_of_the_pot(claims: impl Iterator<Item = ContestChance>) -> f64 {
    let (won, claimed) = claims.fold((0.0, 0.0), |(won, claimed), claim| match claim {
        ContestChance::Wins(chance) => (won + chance, claimed + 1.0),
        ContestChance::NobodyHas(chance) => (won, claimed + (1.0 - chance)),
    });
    won / f64::max(claimed, 1.0)
}
