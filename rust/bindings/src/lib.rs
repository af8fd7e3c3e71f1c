//! `wildpoker._core`: converts arguments, releases the GIL and maps errors.
//!
//! python/wildpoker/_core.pyi documents each name.

mod bulk;
mod cards;
mod cells;
mod deal;
mod errors;
mod hand;
mod odds;
mod plan;
mod reading;
mod running;
mod single;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        bulk::{categories, evaluate_rows, random_hands, wilds_used_rows},
        cards::{read_cards, read_rows},
        cells::{first_with_cards, read_cells, respelled},
        deal::Deal,
        hand::Hand,
        odds::{Question, count_hands},
        plan::Plan,
        reading::{Award, BoardReading, Reading},
        running::{kernel, kernels},
        single::{Evaluator, describe, evaluate, score_ranks},
    };

    #[pymodule_export]
    const POT: u16 = wildpoker_core::showdown::POT;
}
