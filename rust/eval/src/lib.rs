//! Ranks poker hands with wild cards.

#[macro_use]
pub mod card;
#[macro_use]
pub mod lanes;

pub mod bulk;
pub mod combinations;
pub mod error;
pub mod evaluator;
pub mod hand;
pub mod kernel;
pub mod lazy;
pub mod lookup;
pub mod pool;
pub mod random;
pub mod rows;
pub mod rules;
pub mod score;
pub mod search;
pub mod text;
pub mod workers;
