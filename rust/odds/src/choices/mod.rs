//! The rule for each choice among cards. Odds and bots both ask here, so they cannot disagree.
//!
//! A rule is given a `Turn`, which has only the cards that its seat may see. A draw is solved
//! exactly where it can be. Any other choice uses the tables of [`Lookahead`] if the game fits
//! them, and otherwise the greedy rule, which leaves the best hand so far.

mod greedy;
mod lookahead;
mod rule;
mod turn;

pub use lookahead::Lookahead;
pub(crate) use rule::{ChoiceRule, has_use_for_down_cards};
pub use rule::{Strategies, choose};
pub(crate) use turn::{Turn, cards_in, cells_held, cells_where};
