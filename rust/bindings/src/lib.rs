//! `wildpoker._core`: converts arguments, releases the GIL and maps errors.
//!
//! python/wildpoker/_core.pyi documents each name.

mod cards;
mod deals;
mod encoding;
mod errors;
mod eval;
mod forks;
mod game;
mod input;
mod odds;
mod running;
mod solver;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cards::read_cards,
        deals::{check_deals, read_texts},
        encoding::detect_encoding,
        eval::bulk::evaluate_few,
        eval::bulk::{
            evaluate_rows, explain_rows, parse_rows, random_hands, read_rows, wilds_used_rows,
        },
        eval::cells::{first_with_cards, read_cells, respelled},
        eval::evaluator::{Evaluator, Evaluators, check_order},
        eval::hand::Hand,
        eval::scores::{categories, category_name, describe, describe_scores, score_ranks},
        game::deal::{Deal, shuffled_by},
        game::observation::Observer,
        game::plan::Plan,
        game::showdown::{Award, BoardEffects, ShowdownDetails},
        game::usual_deal::read_usual_deal,
        input::{ArrowRows, ArrowStream, columns_without_index, is_missing, read_ranks},
        odds::choices::{Lookahead, PlayOptions, SolvedDraw, Strategies},
        odds::equity::{EquityQuery, WeightedCount, count_hands},
        odds::ranges::RangeHands,
        odds::rows::equity_rows,
        odds::starting_hands::{list_starting_hands, sum_starting_equities},
        odds::video::{Machine, PayTable},
        running::{kernel, kernels},
        solver::{SolverGame, SolverSolution, SolverSpot},
    };

    #[pymodule_export]
    const POT_UNITS: u16 = wildpoker_game::showdown::POT_UNITS;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        // Without numpy, the first array would be a panic.
        module.py().import("numpy")?;
        crate::forks::fill_once_locks(module.py());
        Ok(())
    }
}
