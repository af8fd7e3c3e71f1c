//! What is worked out for a game's choices, and how the seats of a query play on.

use crate::errors::Outcome;
use crate::game::deal::Deal;
use crate::game::plan::Plan;
use crate::running::detached;
use pyo3::prelude::*;
use std::sync::Arc;
use wildpoker_eval::{CardSet, Kind};
use wildpoker_odds::choices;
use wildpoker_odds::draws::{DrawStrategy, SolvedDraws};
use wildpoker_odds::query::{self, DealOrigin, DrawOptions, DrawPolicy, PlayerView};

#[pyclass(frozen, module = "wildpoker._core")]
pub struct SolvedDraw(Arc<DrawStrategy>);

#[pymethods]
impl SolvedDraw {
    #[new]
    fn new(py: Python, plan: &Plan, board: &[u8], opponents: usize, draws: usize) -> Outcome<Self> {
        let solved = detached(py, 1, |workers| {
            DrawStrategy::solve(&plan.0, board, opponents, draws, workers)
        })?;
        Ok(Self(Arc::new(solved)))
    }

    #[getter]
    fn nbytes(&self) -> usize {
        self.0.bytes()
    }
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Lookahead(Option<Arc<choices::Lookahead>>);

#[pymethods]
impl Lookahead {
    #[new]
    fn new(py: Python, plan: &Plan, opponents: usize) -> Outcome<Self> {
        let solved =
            detached(py, 1, |workers| choices::Lookahead::solve(&plan.0, opponents, workers))?;
        Ok(Self(solved.map(Arc::new)))
    }

    #[getter]
    fn nbytes(&self) -> usize {
        self.0.as_ref().map_or(0, |it| it.bytes())
    }
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Strategies(pub Arc<choices::Strategies>);

#[pymethods]
impl Strategies {
    #[new]
    fn new(plan: &Plan, draws: Vec<PyRef<SolvedDraw>>, lookahead: Option<&Lookahead>) -> Self {
        let solved: Vec<_> = draws.iter().map(|it| Arc::clone(&it.0)).collect();
        let lookahead = lookahead.and_then(|it| it.0.clone());
        Self(Arc::new(choices::Strategies { draws: SolvedDraws::new(&plan.0, &solved), lookahead }))
    }

    fn choose(
        &self,
        plan: &Plan,
        deal: &Deal,
        seat: usize,
        offered: &[u8],
        may_decline: bool,
    ) -> Outcome<Vec<u8>> {
        let offered = CardSet::of_codes(offered);
        Ok(choices::choose(&plan.0, &deal.0, seat, offered, may_decline, &self.0)?
            .codes()
            .collect())
    }
}

fn policy((kind, cards, until): (String, Vec<u8>, Option<u32>)) -> Outcome<DrawPolicy> {
    let cards = CardSet::of_codes(&cards);
    Ok(match kind.as_str() {
        "as-entered" => DrawPolicy::AsEntered,
        "pat" => DrawPolicy::Pat,
        "keep" => DrawPolicy::Keep { cards, until },
        "best" => DrawPolicy::Best,
        "keep-then-best" => DrawPolicy::KeepThenBest(cards),
        other => return Err(Kind::Value.error(format!("{other} is no way to draw")).into()),
    })
}

#[derive(FromPyObject)]
struct View {
    offered: Vec<u8>,
    gifts: Vec<(usize, Vec<u8>, Option<Vec<u8>>)>,
    may_wash_out: bool,
    skill: Vec<f64>,
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct PlayOptions(pub query::PlayOptions);

#[pymethods]
impl PlayOptions {
    #[new]
    fn new(
        policies: Vec<(String, Vec<u8>, Option<u32>)>,
        draws_left: Option<usize>,
        foreseen: bool,
        turned: usize,
        view: Option<View>,
    ) -> Outcome<Self> {
        let policies = policies.into_iter().map(policy).collect::<Outcome<_>>()?;
        let origin = view.map_or(DealOrigin::Entered { turned }, |view| {
            let View { offered, gifts, may_wash_out, skill } = view;
            let gifts = gifts.into_iter().map(|(to, cards, back)| {
                (to, CardSet::of_codes(&cards), back.map(|it| CardSet::of_codes(&it)))
            });
            DealOrigin::InPlay(PlayerView {
                offered: CardSet::of_codes(&offered),
                gifts: gifts.collect(),
                may_wash_out,
                skill,
            })
        });
        Ok(Self(query::PlayOptions {
            drawing: DrawOptions { policies, draws_left, foreseen },
            origin,
        }))
    }
}
