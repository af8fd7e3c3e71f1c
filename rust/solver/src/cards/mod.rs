//! The cards of a spot: the hands that each seat may hold, and the boards to come.

pub mod boards;
pub mod hands;
pub mod spot;
