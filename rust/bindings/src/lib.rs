//! `wildpoker._core`: converts arguments, releases the GIL and maps errors.
//!
//! python/wildpoker/_core.pyi documents each name.

mod bulk;
mod cards;
mod cells;
mod choices;
mod deal;
mod encoding;
mod errors;
mod forks;
mod hand;
mod input;
mod observation;
mod odds;
mod plan;
mod ranges;
mod reading;
mod running;
mod scores;
mod single;
mod starts;
mod video;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        bulk::{evaluate_rows, explain_rows, random_hands, wilds_used_rows},
        cards::read_cards,
        cells::{first_with_cards, read_cells, respelled},
        choices::{Lookahead, Playing, SolvedDraw, Strategies},
        deal::{Deal, shuffled_by},
        encoding::detect_encoding,
        hand::Hand,
        input::{ArrowRows, ArrowStream, columns_without_index, read_rows},
        observation::Observer,
        odds::{Question, WeighedCount, count_hands},
        plan::Plan,
        ranges::RangeHands,
        reading::{Award, BoardReading, Reading},
        running::{kernel, kernels},
        scores::{categories, describe, describe_scores, score_ranks},
        single::{Evaluator, evaluate},
        starts::{list_starts, tally_starts},
        video::{Machine, PayTable},
    };

    #[pymodule_export]
    const POT: u16 = wildpoker_game::showdown::POT_UNITS;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        // Without numpy, the first array would be a panic.
        module.py().import("numpy")?;
        crate::forks::fill_once_locks(module.py());
        Ok(())
    }
}
