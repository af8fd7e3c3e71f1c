//! An equity query: a deal with cards and choices still to come.
//!
//! `setup` builds one from a deal and its `options`. It finds the choices `pending` for each seat,
//! makes a `pattern` with a cell for every card that may come, and lists the `rounds` of choices.
//! `range_seats` and `history` describe hidden cards that are not uniformly random.

mod equity_query;
mod history;
mod next_draw;
mod options;
mod pattern;
mod pending;
mod range_seats;
mod rounds;
mod setup;

pub use equity_query::EquityQuery;
pub(crate) use history::{Event, MOST_ARRIVALS, SeatHistory};
pub(crate) use options::FixedHold;
pub use options::{DealOrigin, DrawOptions, DrawPolicy, PlayOptions, PlayerView};
pub(crate) use range_seats::RangeSeats;
pub(crate) use rounds::{Round, SeatMove};
