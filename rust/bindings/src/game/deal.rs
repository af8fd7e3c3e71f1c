//! A deal, which play changes card by card.

use crate::errors::Outcome;
use pyo3::prelude::*;
use wildpoker_eval::Kind;
use wildpoker_eval::random;
use wildpoker_game::deal::{self, Face, Fate, Owner};

#[pyfunction]
pub fn shuffled_by(cards: &[u8], entropy: &[u8]) -> PyResult<Vec<u8>> {
    let mut order = cards.to_vec();
    random::shuffle_by(&mut order, entropy.try_into()?);
    Ok(order)
}

#[pyclass(module = "wildpoker._core")]
pub struct Deal(pub deal::Deal);

fn face_named(name: &str) -> Outcome<Face> {
    Ok(match name {
        "down" => Face::Down,
        "extra" => Face::Extra,
        "shown" => Face::Shown,
        "up" => Face::Up,
        "bought" => Face::Bought,
        "exposed" => Face::Exposed,
        other => return Err(Kind::Value.error(format!("{other} is not a card's face")).into()),
    })
}

#[pymethods]
impl Deal {
    #[new]
    fn new(players: usize) -> Outcome<Self> {
        Ok(Self(deal::Deal::new(players)?))
    }

    #[getter]
    fn players(&self) -> usize {
        self.0.seats.len()
    }

    #[getter]
    fn step(&self) -> u8 {
        self.0.step
    }

    #[setter]
    fn set_step(&mut self, step: u8) {
        self.0.step = step;
    }

    #[getter]
    fn wild_rank(&self) -> Option<u8> {
        self.0.wild_rank
    }

    #[getter]
    fn board(&self) -> Vec<u8> {
        self.0.codes(Owner::Board, true)
    }

    fn down(&self, seat: u8) -> Vec<u8> {
        self.0.codes(Owner::Seat(seat), false)
    }

    fn up(&self, seat: u8) -> Vec<u8> {
        self.0.codes(Owner::Seat(seat), true)
    }

    fn cards(&self, seat: u8) -> Vec<u8> {
        [self.down(seat), self.up(seat)].concat()
    }

    fn is_in(&self, seat: usize) -> bool {
        self.0.is_in(seat)
    }

    fn down_as_seen(&self, seat: usize) -> usize {
        self.0.down_as_seen(seat)
    }

    fn setting(&self, seat: usize) -> Option<Vec<u8>> {
        self.0.seats.get(seat)?.setting.map(Vec::from)
    }

    fn legal_settings(&self, seat: usize) -> Vec<Vec<u8>> {
        self.0.legal_settings(seat).into_iter().map(Vec::from).collect()
    }

    fn seen_by(&self, viewer: Option<usize>) -> Self {
        Self(self.0.seen_by(viewer))
    }

    fn as_in_format_1(&self) -> Self {
        Self(self.0.as_in_format_1())
    }

    fn add(&mut self, seat: u8, code: u8, face: &str) -> Outcome<()> {
        Ok(self.0.add(Owner::Seat(seat), code, face_named(face)?)?)
    }

    fn turn_board(&mut self, codes: &[u8]) -> Outcome<()> {
        Ok(codes.iter().try_for_each(|&code| self.0.add(Owner::Board, code, Face::Up))?)
    }

    #[pyo3(signature = (seat, codes, unseen=false))]
    fn remove(&mut self, seat: usize, codes: &[u8], unseen: bool) -> Outcome<()> {
        let fate = if unseen { Fate::GoneUnseen } else { Fate::Gone };
        if !unseen {
            self.0.seat_mut(seat)?.discarded_at = Some(self.0.step);
        }
        Ok(codes.iter().try_for_each(|&code| self.0.remove(seat, code, fate))?)
    }

    fn gather(&mut self, seat: usize) {
        self.0.gather(seat);
    }

    fn identify(&mut self, seat: u8, down: &[u8], up: &[u8]) {
        self.0.identify(Owner::Seat(seat), false, down);
        self.0.identify(Owner::Seat(seat), true, up);
    }

    fn leave(&mut self, seat: usize) -> Outcome<()> {
        self.0.seat_mut(seat)?.left_at = Some(self.0.step);
        Ok(())
    }

    fn set_apart(&mut self, seat: usize, two: [u8; 2]) -> Outcome<()> {
        self.0.seat_mut(seat)?.setting = Some(two);
        Ok(())
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    fn __getnewargs__(&self) -> (usize,) {
        (self.players(),)
    }

    fn __getstate__(&self) -> String {
        serde_json::to_string(&self.0).expect("a deal is plain data")
    }

    fn __setstate__(&mut self, state: &str) -> Outcome<()> {
        self.0 =
            serde_json::from_str(state).map_err(|error| Kind::Value.error(error.to_string()))?;
        Ok(())
    }
}
