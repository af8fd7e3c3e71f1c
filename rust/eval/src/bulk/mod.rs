//! Checks, ranks and explains many hands at once.

mod any_five;
mod block;
mod categories;
mod columns;
mod each_five;
mod evaluate;
mod explain;
mod planes;

pub use block::{Block, Source};
pub use categories::categories;
pub use evaluate::{evaluate_many, evaluate_rows};
pub use explain::{Explained, explain_rows};
