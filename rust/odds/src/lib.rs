//! Equities, ranges, draws and video poker, for any game that `wildpoker_game` can describe.
//!
//! Each module depends only on those listed before it.
//!
//! - `rank_classes`: classes of hands that must have the same score.
//! - [`frequencies`]: how many hands of a size have each score.
//! - [`draws`]: the best cards to keep at a draw.
//! - [`video`]: video poker, which uses the draw solver.
//! - [`choices`]: the rule for every choice among cards, which odds and bots share.
//! - [`starting_hands`]: the classes of a game's starting hands.
//! - [`ranges`]: weighted sets of starting hands, and sampling a hand from each of several.
//! - [`query`]: an equity query, which is a deal with cards and choices still to come.
//! - `dealing`: completing the deal of a query, at random or in every way.
//! - [`equity`]: settling those deals, and adding up the results.
//!
//! Some words are used throughout:
//!
//! - A *row* holds the code of each card of one deal, and a *cell* is an index into it.
//! - *Lanes* are SIMD lanes. Each holds a different deal or hand.
//! - A *chunk* is the work that a thread takes at one time.
//! - Work is estimated in *plain hands*: the cost of ranking one hand with no wild cards.
//! - A share of a pot is a whole number of *units*, of which the pot has `POT_UNITS`.

#[macro_use]
extern crate wildpoker_eval;

pub mod choices;
mod dealing;
pub mod draws;
pub mod equity;
pub mod frequencies;
pub mod query;
pub mod ranges;
mod rank_classes;
pub mod starting_hands;
pub mod video;

/// The quick size of a test, or the full one if `WILDPOKER_LONG_TESTS` is 1.
#[cfg(test)]
fn effort<T>(quick: T, long: T) -> T {
    if std::env::var("WILDPOKER_LONG_TESTS").is_ok_and(|it| it == "1") { long } else { quick }
}
