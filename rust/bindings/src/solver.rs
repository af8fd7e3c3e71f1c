//! The solver: a spot's cards, its game with the betting, and a solution.

use crate::errors::Outcome;
use crate::game::deal::Deal;
use crate::game::plan::Plan;
use crate::running::detached;
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::sync::Arc;
use wildpoker_eval::{CardSet, Kind};
use wildpoker_solver::{self as solver, Lock, Node, Step, Tree};

type GivenRange<'py> = (PyReadonlyArray2<'py, u8>, PyReadonlyArray1<'py, f64>);

/// The seat to act or `None` for chance, the children, and a leaf's gain and showdown.
type GivenNode = (Option<usize>, Vec<usize>, f32, f32);

fn range((codes, weights): &GivenRange) -> Vec<(CardSet, f64)> {
    let (codes, weights) = (codes.as_array(), weights.as_array());
    let hands =
        codes.outer_iter().map(|row| row.fold(CardSet::EMPTY, |hand, &it| hand | CardSet::of(it)));
    hands.zip(weights.iter().copied()).collect()
}

fn tree(nodes: Vec<GivenNode>, spot: &solver::Spot) -> Outcome<Tree> {
    let node = |(seat, children, gain, showdown): GivenNode| match seat {
        Some(seat) => Node::Decision { seat, children },
        None if children.is_empty() => Node::Leaf { gain, showdown },
        None => Node::Chance { branches: children },
    };
    Ok(Tree::new(nodes.into_iter().map(node).collect(), spot.street_sizes.len())?)
}

fn steps(line: &[Bound<PyAny>]) -> PyResult<Vec<Step>> {
    let step = |step: &Bound<PyAny>| match step.cast::<PyBytes>() {
        Ok(codes) => Ok(Step::Cards(CardSet::of_codes(codes.as_bytes()))),
        Err(_) => step.extract().map(Step::Action),
    };
    line.iter().map(step).collect()
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct SolverSpot(Arc<solver::Spot>);

#[pymethods]
impl SolverSpot {
    #[new]
    fn new(
        py: Python,
        plan: &Plan,
        deal: &Deal,
        dead: &[u8],
        ranges: [GivenRange; 2],
        steps: Vec<usize>,
        fixed: &[u8],
    ) -> Outcome<Self> {
        let [first, second] = ranges.each_ref().map(range);
        let (dead, fixed) = (CardSet::of_codes(dead), CardSet::of_codes(fixed));
        let spot = detached(py, 1, |workers| {
            solver::Spot::new(&plan.0, &deal.0, dead, [&first, &second], &steps, fixed, workers)
        })?;
        Ok(Self(Arc::new(spot)))
    }

    #[getter]
    fn street_sizes(&self) -> Vec<usize> {
        self.0.street_sizes.clone()
    }

    #[getter]
    fn n_hands(&self) -> (usize, usize) {
        self.0.hands.each_ref().map(|hands| hands.cards.len()).into()
    }

    fn boards(&self) -> Vec<Vec<u8>> {
        self.0.list_boards()
    }

    fn bytes_needed(&self, nodes: Vec<GivenNode>, target: f64, threads: usize) -> Outcome<f64> {
        Ok(solver::bytes_needed(&self.0, &tree(nodes, &self.0)?, target, threads))
    }

    fn hands<'py>(&self, py: Python<'py>, seat: usize, turned: &[u8]) -> Bound<'py, PyArray1<u8>> {
        let hands = self.0.hands_left(seat, turned);
        PyArray1::from_iter(py, hands.flat_map(|(_, hand)| hand.codes_from_the_highest()))
    }

    #[expect(clippy::type_complexity)]
    fn made_hands<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
        turned: &[u8],
    ) -> Outcome<(Bound<'py, PyArray1<u32>>, Bound<'py, PyArray1<u8>>)> {
        let made = detached(py, 1, |workers| self.0.made_hands(seat, turned, workers))?;
        Ok((PyArray1::from_vec(py, made.scores), PyArray1::from_vec(py, made.wild)))
    }
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct SolverGame(Arc<solver::Game>);

#[pymethods]
impl SolverGame {
    #[new]
    fn new(
        py: Python,
        spot: &SolverSpot,
        nodes: Vec<GivenNode>,
        branches: Vec<usize>,
        threads: usize,
    ) -> Outcome<Self> {
        let (spot, tree) = (Arc::clone(&spot.0), tree(nodes, &spot.0)?);
        let game = detached(py, threads, |it| solver::Game::new(spot, &tree, &branches, it))?;
        Ok(Self(Arc::new(game)))
    }

    fn node_after(&self, line: Vec<Bound<PyAny>>) -> Outcome<usize> {
        Ok(self.0.node_after(&steps(&line)?)?)
    }

    fn solve(
        &self,
        py: Python,
        locks: Vec<(Vec<Bound<PyAny>>, PyReadonlyArray2<f32>)>,
        target: f64,
        progress: Option<Py<PyAny>>,
        threads: usize,
    ) -> Outcome<(SolverSolution, f64, f64, u32)> {
        let lock = |(line, strategy): &(Vec<_>, PyReadonlyArray2<f32>)| {
            Ok(Lock { line: steps(line)?, strategy: strategy.as_array().iter().copied().collect() })
        };
        let (locks, mut raised) = (locks.iter().map(lock).collect::<PyResult<Vec<_>>>()?, None);
        let mut report = |percent: u32| {
            let Some(progress) = &progress else { return Ok(()) };
            raised = Python::attach(|py| progress.call1(py, (percent, 100)).err());
            if raised.is_some() { Err(Kind::Interrupted.error("interrupted")) } else { Ok(()) }
        };
        let game = Arc::clone(&self.0);
        let solved =
            detached(py, threads, |it| solver::solve(game, &locks, target, &mut report, it));
        let solved = raised.map_or(solved, |error| Err(error.into()))?;
        Ok((
            SolverSolution(solved.solution),
            solved.value,
            solved.exploitability,
            solved.iterations,
        ))
    }

    fn restore(&self, stored: PyReadonlyArray1<f32>) -> Outcome<SolverSolution> {
        Ok(SolverSolution(solver::Solution::from_stored(Arc::clone(&self.0), stored.as_slice()?)?))
    }
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct SolverSolution(solver::Solution);

#[pymethods]
impl SolverSolution {
    fn stored<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_vec(py, py.detach(|| self.0.to_stored()))
    }

    fn strategy<'py>(
        &self,
        py: Python<'py>,
        line: Vec<Bound<PyAny>>,
    ) -> Outcome<Bound<'py, PyArray1<f64>>> {
        Ok(PyArray1::from_vec(py, self.0.strategy(&steps(&line)?)?))
    }

    fn chances_of_hands<'py>(
        &self,
        py: Python<'py>,
        line: Vec<Bound<PyAny>>,
    ) -> Outcome<Bound<'py, PyArray1<f64>>> {
        let line = steps(&line)?;
        Ok(PyArray1::from_vec(
            py,
            detached(py, 1, |workers| self.0.chances_of_hands(&line, workers))?,
        ))
    }

    fn values<'py>(
        &self,
        py: Python<'py>,
        line: Vec<Bound<PyAny>>,
        threads: usize,
    ) -> Outcome<Bound<'py, PyArray1<f64>>> {
        let line = steps(&line)?;
        Ok(PyArray1::from_vec(py, detached(py, threads, |workers| self.0.values(&line, workers))?))
    }
}
