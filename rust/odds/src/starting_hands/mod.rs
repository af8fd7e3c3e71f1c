//! Starting hands: the cards that a seat has at the first betting round.

mod classes;
mod groups;

pub(crate) use classes::{ignores_suits, starting_hand_symmetry};
pub use classes::{list_starting_hands, starting_faces};
pub use groups::{HandGrouping, groups_starting_hands, list_starting_groups};
