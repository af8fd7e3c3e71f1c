//! What a plan finds in one deal.

use crate::errors::Outcome;
use crate::eval::hand::Hand;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use wildpoker_eval::Kind;
use wildpoker_game::showdown::{self, SeatDetails};

#[pyclass(frozen, get_all, module = "wildpoker._core")]
pub struct BoardEffects {
    places: Vec<usize>,
    banned: u64,
    put_out: Vec<usize>,
    in_the_gap: Vec<usize>,
}

impl From<showdown::BoardEffects> for BoardEffects {
    fn from(board: showdown::BoardEffects) -> Self {
        let showdown::BoardEffects { places, banned, put_out, in_the_gap } = board;
        Self { places, banned: banned.code_mask(), put_out, in_the_gap }
    }
}

#[pyclass(frozen, get_all, module = "wildpoker._core")]
pub struct Award {
    claimants: Vec<Vec<usize>>,
    winners: Vec<Vec<usize>>,
    failed: Vec<usize>,
    units: Vec<u16>,
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct ShowdownDetails(pub showdown::ShowdownDetails);

impl ShowdownDetails {
    fn seat(&self, seat: usize) -> Outcome<&SeatDetails> {
        Ok(self.0.seats.get(seat).ok_or_else(|| Kind::Value.error("there is no such seat"))?)
    }

    fn seats_that(&self, test: impl Fn(&SeatDetails) -> bool) -> Vec<usize> {
        (0..self.0.seats.len()).filter(|&seat| test(&self.0.seats[seat])).collect()
    }
}

#[pymethods]
impl ShowdownDetails {
    #[getter]
    fn board(&self) -> BoardEffects {
        self.0.board.clone().into()
    }

    #[getter]
    fn contenders(&self) -> Vec<usize> {
        self.0.contenders.clone()
    }

    #[getter]
    fn mucked(&self) -> Vec<usize> {
        self.seats_that(|seat| seat.mucked)
    }

    #[getter]
    fn dead(&self) -> Vec<usize> {
        self.seats_that(|seat| seat.dead)
    }

    #[getter]
    fn fouled(&self) -> Vec<usize> {
        self.seats_that(|seat| seat.fouled)
    }

    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let of_contest = |contest: usize| {
            let hand = |seat: &SeatDetails| Some(Hand(seat.hands[contest]?.hand));
            PyTuple::new(py, self.0.seats.iter().map(hand))
        };
        (0..self.0.seats[0].hands.len()).map(of_contest).collect()
    }

    fn origin(&self, contest: usize, seat: usize) -> Outcome<(usize, usize)> {
        let played = self.seat(seat)?.hands.get(contest).copied().flatten();
        Ok(played.map_or((0, 0), |played| (played.way, played.line)))
    }

    fn wild(&self, seat: usize, contest: usize) -> Outcome<Vec<(u64, Vec<u8>)>> {
        let by_contest = &self.seat(seat)?.wild;
        let found = by_contest.get(contest).or(by_contest.first()).into_iter().flatten();
        Ok(found.map(|found| (found.cards.code_mask(), found.causes.to_vec())).collect())
    }

    fn award(&self, contenders: Option<Vec<usize>>, declared: Option<Vec<Option<usize>>>) -> Award {
        let contenders = contenders.as_ref().unwrap_or(&self.0.contenders);
        let showdown::Award { claimants, winners, failed, units } =
            self.0.award(contenders, &declared.unwrap_or_default());
        Award { claimants, winners, failed, units }
    }
}
