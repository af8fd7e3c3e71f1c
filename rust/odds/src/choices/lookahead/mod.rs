//! Choosing by what a hand will be worth at the showdown.
//!
//! Without suits, a seat's cards and the board have few enough states to solve all the choices of a
//! hand together (`induction`). The chance of a flush is added when the choice is made (`flushes`).
//! Contests that are played with the same cards are solved together, and the others separately
//! (`contest_group`). `holds` and `up_cards` make choices from the solved `tables`.

mod contest_group;
mod flushes;
mod holds;
mod induction;
mod moves;
mod multisets;
mod showdown_values;
mod solve;
mod sorted_hand;
mod states;
mod tables;
mod up_cards;

pub use solve::Lookahead;
