//! A game's plan.

use super::deal::Deal;
use super::showdown::{BoardEffects, ShowdownDetails};
use crate::errors::Outcome;
use crate::eval::hand::Hand;
use crate::running::detached;
use numpy::{PyArray2, PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use wildpoker_eval::{Kind, Rows};
use wildpoker_game::input::{DealInput, HandInput, SeatInput};
use wildpoker_game::plan;
use wildpoker_game::showdown::{Deals, Results};
use wildpoker_game::{Face, Owner};
use wildpoker_odds::draws::boards_to_solve;
use wildpoker_odds::ranges::samples_ranges;
use wildpoker_odds::starting_hands::{groups_starting_hands, starting_faces};

/// Bytes are a sequence, and a list of them is the groups of a text.
fn hand_input(hand: &Bound<PyAny>) -> PyResult<HandInput> {
    Ok(match hand.cast::<PyBytes>() {
        Ok(codes) => HandInput::Sequence(codes.as_bytes().to_vec()),
        Err(_) => HandInput::Text(hand.extract()?),
    })
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Plan(pub plan::Plan);

#[pymethods]
impl Plan {
    #[new]
    fn new(json: &str) -> Outcome<Self> {
        Ok(Self(plan::Plan::from_json(json)?))
    }

    fn deal_from(
        &self,
        hands: Vec<Bound<PyAny>>,
        folded: Vec<usize>,
        board: &[u8],
        dead: &[u8],
        wild_rank: Option<u8>,
        is_complete: bool,
    ) -> Outcome<Deal> {
        let seats = hands.iter().enumerate().map(|(seat, hand)| {
            Ok(SeatInput { hand: hand_input(hand)?, folded: folded.contains(&seat) })
        });
        let seats = seats.collect::<PyResult<_>>()?;
        Ok(Deal(self.0.deal_from(&DealInput { seats, board, dead, wild_rank, is_complete })?))
    }

    fn showdown(&self, deal: &Deal, mucked: Vec<usize>) -> Outcome<ShowdownDetails> {
        Ok(ShowdownDetails(self.0.showdown(&deal.0, &mucked)?))
    }

    fn board_effects(&self, deal: &Deal) -> BoardEffects {
        self.0.board_effects(&deal.0).into()
    }

    fn wild_now(&self, deal: &Deal, viewer: Option<usize>) -> (Vec<u64>, u64) {
        let wild = self.0.wild_now(&deal.0, viewer);
        (wild.own.iter().map(|cards| cards.code_mask()).collect(), wild.board.code_mask())
    }

    fn counted_rank(&self, deal: &Deal) -> Option<u8> {
        self.0.counted_rank(&deal.0)
    }

    fn best_so_far(&self, deal: &Deal, seat: usize) -> Outcome<Vec<Option<Hand>>> {
        Ok(self.0.best_so_far(&deal.0, seat)?.into_iter().map(|hand| hand.map(Hand)).collect())
    }

    fn best_showing(&self, deal: &Deal) -> Outcome<Option<usize>> {
        Ok(self.0.best_showing(&deal.0)?)
    }

    fn scores_showing(&self, deal: &Deal) -> Outcome<Vec<u32>> {
        Ok(self.0.scores_showing(&deal.0)?)
    }

    fn triggered_by(&self, code: u8) -> Vec<usize> {
        self.0.triggered_by(code)
    }

    fn cards_to_deal(&self, deal: &Deal, seat: Option<u8>) -> usize {
        self.0.cards_to_deal(&deal.0, seat.map_or(Owner::Board, Owner::Seat))
    }

    fn can_spare_card(&self, deal: &Deal, deck: usize) -> bool {
        self.0.can_spare_card(&deal.0, deck)
    }

    fn boards_to_solve(&self, board: &[u8], draws: usize, foreseen: bool) -> Vec<Vec<u8>> {
        boards_to_solve(&self.0, board, draws, foreseen)
    }

    #[getter]
    fn starting_faces(&self) -> String {
        starting_faces(&self.0).map(|face| if face == Face::Down { 'd' } else { 'u' }).collect()
    }

    #[getter]
    fn groups_starting_hands(&self) -> bool {
        groups_starting_hands(&self.0)
    }

    #[getter]
    fn samples_ranges(&self) -> bool {
        samples_ranges(&self.0)
    }

    #[getter]
    fn may_take_cards(&self) -> bool {
        self.0.outline.board_affects_seats() || !self.0.outline.forfeits.is_empty()
    }

    fn may_turn_common_card(&self, players: u8) -> bool {
        self.0.may_turn_common_card(players.into())
    }

    fn shape(&self, players: u8) -> (usize, usize) {
        self.0.shape(players.into())
    }

    fn deal(
        &self,
        hands: &Bound<PyArray3<u8>>,
        board: &Bound<PyArray2<u8>>,
        seed: u64,
        threads: usize,
    ) -> Outcome<()> {
        let (py, players) = (hands.py(), hands.shape()[1]);
        let (mut hands, mut board) = (hands.try_readwrite()?, board.try_readwrite()?);
        let (hands, board) = (hands.as_slice_mut()?, board.as_slice_mut()?);
        detached(py, threads, |workers| self.0.deal(hands, board, players, seed, workers))
    }

    fn showdown_rows(
        &self,
        hands: &Bound<PyArray3<u8>>,
        board: &Bound<PyArray2<u8>>,
        scores: Vec<Bound<PyArray2<u32>>>,
        shares: &Bound<PyArray2<f64>>,
        threads: usize,
        first_row: Option<usize>,
    ) -> Outcome<()> {
        let (py, shape) = (hands.py(), hands.shape());
        let (rows, players) = (shape[0], shape[1]);
        if shares.shape() != [rows, players] {
            return Err(Kind::Value.error("the results must have the shape (n, players)").into());
        }
        let (hands, board) = (hands.try_readonly()?, board.try_readonly()?);
        let deals = Deals {
            hands: Rows::new(hands.as_slice()?, players * shape[2], rows)?,
            boards: Rows::new(board.as_slice()?, board.shape()[1], rows)?,
            players,
        };
        let scores = scores.iter().map(PyArrayMethods::try_readwrite);
        let (mut scores, mut shares) =
            (scores.collect::<Result<Vec<_>, _>>()?, shares.try_readwrite()?);
        let out = Results {
            scores: scores
                .iter_mut()
                .map(|array| array.as_slice_mut())
                .collect::<Result<_, _>>()?,
            shares: shares.as_slice_mut()?,
        };
        detached(py, threads, |workers| self.0.settle_rows(deals, out, first_row, workers))
    }
}
