//! Solved draws, and how the seats of a question draw.

use crate::errors::Outcome;
use crate::plan::Plan;
use crate::running::detached;
use pyo3::prelude::*;
use std::sync::Arc;
use wildpoker_core::card::CardSet;
use wildpoker_core::draw::{self, Strategies};
use wildpoker_core::error::Kind;
use wildpoker_core::odds::{self, Policy};

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Strategy(Arc<draw::Strategy>);

#[pymethods]
impl Strategy {
    #[new]
    fn new(py: Python, plan: &Plan, board: &[u8], opponents: usize, draws: usize) -> Outcome<Self> {
        let solved = detached(py, 1, |workers| {
            draw::Strategy::solve(&plan.0, board, opponents, draws, workers)
        })?;
        Ok(Self(Arc::new(solved)))
    }

    #[getter]
    fn nbytes(&self) -> usize {
        self.0.bytes()
    }
}

fn policy((kind, cards, until): (String, Vec<u8>, Option<u32>)) -> Outcome<Policy> {
    let cards = CardSet::of_codes(&cards);
    Ok(match kind.as_str() {
        "pat" => Policy::Pat,
        "keep" => Policy::Keep { cards, until },
        "best" => Policy::Best,
        "keep-then-best" => Policy::KeepThenBest(cards),
        other => return Err(Kind::Value.error(format!("{other} is no way to draw")).into()),
    })
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Drawing(pub odds::Drawing);

#[pymethods]
impl Drawing {
    #[new]
    fn new(
        plan: &Plan,
        policies: Vec<(String, Vec<u8>, Option<u32>)>,
        draws_left: usize,
        strategies: Vec<PyRef<Strategy>>,
        foreseen: bool,
    ) -> Outcome<Self> {
        let solved: Vec<_> = strategies.iter().map(|it| Arc::clone(&it.0)).collect();
        Ok(Self(odds::Drawing {
            policies: policies.into_iter().map(policy).collect::<Outcome<_>>()?,
            draws_left,
            strategies: Arc::new(Strategies::new(&plan.0, &solved, draws_left)?),
            foreseen,
        }))
    }
}
