//! What a seat knows of a hand as one array of numbers, for `wildpoker.rl`. In Python, filling it
//! took a third of each step.
//!
//! Python gives the layout of the array, and the manual's page on learning says what each field is.

mod events;
mod values;

use super::deal::Deal;
use super::plan::Plan;
use crate::errors::Outcome;
use events::{Action, Event};
use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use values::{Field, Values};
use wildpoker_eval::CardSet;
use wildpoker_game::deal::{self, MAX_SEATS, Owner};
use wildpoker_game::plan;

const ACE_HEIGHT: f32 = 14.0;
/// The column of `betting` that has the size of a seat's last bet or raise.
const WAGER_SIZE: usize = 4;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Layout {
    down: Field,
    up: Field,
    shown: Field,
    last_up: Field,
    board: Field,
    offered: Field,
    gone: Field,
    picked: Field,
    arranged: Field,
    wild: Field,
    wild_on_board: Field,
    category: Field,
    ranks: Field,
    step: Field,
    dealer: Field,
    to_act: Field,
    folded: Field,
    all_in: Field,
    n_down: Field,
    stacks: Field,
    bets: Field,
    put_in: Field,
    fees: Field,
    pot: Field,
    to_call: Field,
    fee: Field,
    betting: Field,
    discarded: Field,
    declared: Field,
}

/// What Python knows of one seat's hand. Chips may be past any integer type.
#[derive(FromPyObject)]
struct SeatState<'py> {
    seat: usize,
    /// It may have hidden cards, so only `observe` reads it, to mask them.
    deal: PyRef<'py, Deal>,
    entries: Bound<'py, PyList>,
    bank: Bank<'py>,
    offered_codes: Bound<'py, PyAny>,
    to_act: Option<usize>,
    to_call: f64,
    fee: f64,
}

#[derive(FromPyObject)]
struct Bank<'py> {
    stacks: Bound<'py, PyAny>,
    bets: Bound<'py, PyAny>,
    put_in: Bound<'py, PyAny>,
    dead: f64,
    all_in: Bound<'py, PyAny>,
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Observer {
    plan: Py<Plan>,
    layout: Layout,
    size: usize,
    /// By code, which is `None` for a card that the deck lacks.
    columns: Vec<Option<usize>>,
    n_actions: usize,
    has_wild_cards: bool,
}

#[pymethods]
impl Observer {
    #[new]
    fn new(
        plan: Py<Plan>,
        layout: Layout,
        size: usize,
        columns: Vec<Option<usize>>,
        n_actions: usize,
        has_wild_cards: bool,
    ) -> Self {
        Self { plan, layout, size, columns, n_actions, has_wild_cards }
    }

    fn observe<'py>(
        &self,
        state: SeatState<'py>,
        big_bet: f64,
        picked: &[u8],
        legal: &Bound<'py, PyDict>,
    ) -> Outcome<Bound<'py, PyDict>> {
        let (py, plan) = (legal.py(), &self.plan.get().0);
        let mut observation = Observation {
            values: Values { values: vec![0.0; self.size], columns: &self.columns },
            layout: &self.layout,
            deal: &state.deal.0.seen_by(Some(state.seat)),
            seen: &state,
            big_bet,
        };
        observation.add_past()?;
        observation.add_cards(picked)?;
        if self.has_wild_cards {
            observation.add_wild_cards(plan);
        }
        observation.add_best_hands(plan)?;
        observation.add_chips()?;
        let mut mask = vec![0_i8; self.n_actions];
        for (number, _) in legal {
            mask.get_mut(number.extract::<usize>()?).into_iter().for_each(|flag| *flag = 1);
        }
        let arrays = PyDict::new(py);
        let values = PyArray1::from_slice(py, &observation.values.values);
        arrays.set_item(intern!(py, "observation"), values)?;
        arrays.set_item(intern!(py, "action_mask"), PyArray1::from_slice(py, &mask))?;
        Ok(arrays)
    }
}

struct Observation<'a, 'py> {
    values: Values<'a>,
    layout: &'a Layout,
    /// As the seat sees it.
    deal: &'a deal::Deal,
    seen: &'a SeatState<'py>,
    big_bet: f64,
}

impl Observation<'_, '_> {
    fn seats(&self) -> usize {
        self.deal.seats.len()
    }

    /// The observer's row is first, and the others follow clockwise.
    fn row(&self, seat: usize) -> usize {
        (seat + self.seats() - self.seen.seat) % self.seats()
    }

    fn in_big_bets(&self, chips: f64) -> f32 {
        (chips / self.big_bet) as f32
    }

    fn add_cards(&mut self, picked: &[u8]) -> PyResult<()> {
        let (layout, seen) = (self.layout, self.seen);
        for seat in 0..self.seats() {
            let row = self.row(seat);
            for card in self.deal.held(Owner::seat(seat)) {
                if card.face.is_seen() {
                    self.values.count(&layout.up, Some(row), card.code);
                    continue;
                }
                self.values.add(&layout.n_down, &[row], 1.0);
                if seat == seen.seat {
                    self.values.count(&layout.down, None, card.code);
                }
            }
        }
        for (place, card) in self.deal.held(Owner::Board).enumerate() {
            self.values.mark(&layout.board, Some(place), [card.code]);
        }
        for place in 0..seen.offered_codes.len()? {
            let code = seen.offered_codes.get_item(place)?.extract()?;
            self.values.count(&layout.offered, None, code);
            self.values.unmark(&layout.gone, [code]);
        }
        self.values.number_in_order(&layout.picked, None, picked);
        self.values.set(&layout.step, &[self.deal.step.into()], 1.0);
        Ok(())
    }

    fn add_wild_cards(&mut self, plan: &plan::Plan) {
        let (layout, deal) = (self.layout, self.deal);
        let wild = plan.wild_now(deal, Some(self.seen.seat));
        for (contest, &cards) in wild.own.iter().enumerate() {
            self.values.mark(&layout.wild, Some(contest), (cards | CardSet::JOKERS).codes());
        }
        let board = deal.held(Owner::Board).map(|card| card.code);
        let wild_on_board = board.filter(|&code| (wild.board | CardSet::JOKERS).has(code));
        self.values.mark(&layout.wild_on_board, None, wild_on_board);
    }

    fn add_best_hands(&mut self, plan: &plan::Plan) -> Outcome<()> {
        let layout = self.layout;
        for (contest, hand) in plan.best_so_far(self.deal, self.seen.seat)?.iter().enumerate() {
            let Some(value) = hand.map(|hand| hand.value()) else { continue };
            self.values.set(&layout.category, &[contest, value.category as usize], 1.0);
            for (place, &height) in value.heights().iter().enumerate() {
                self.values.set(&layout.ranks, &[contest, place], f32::from(height) / ACE_HEIGHT);
            }
        }
        Ok(())
    }

    fn add_chips(&mut self) -> PyResult<()> {
        let (layout, seen, bank) = (self.layout, self.seen, &self.seen.bank);
        let (mut pot, mut in_stacks) = (bank.dead, 0.0);
        for seat in 0..self.seats() {
            let row = self.row(seat);
            let [stack, bet, put_in] = [&bank.stacks, &bank.bets, &bank.put_in]
                .map(|amounts| amounts.get_item(seat)?.extract::<f64>());
            let (stack, bet, put_in) = (stack?, bet?, put_in?);
            self.values.set(&layout.stacks, &[row], self.in_big_bets(stack));
            self.values.set(&layout.bets, &[row], self.in_big_bets(bet));
            self.values.set(&layout.put_in, &[row], self.in_big_bets(put_in));
            (pot, in_stacks) = (pot + bet + put_in, in_stacks + stack);
            if !self.deal.is_in(seat) {
                self.values.set(&layout.folded, &[row], 1.0);
            } else if seen.to_act.is_some() && bank.all_in.get_item(seat)?.is_truthy()? {
                self.values.set(&layout.all_in, &[row], 1.0);
            }
        }
        self.values.set(&layout.dealer, &[self.row(self.seats() - 1)], 1.0);
        if let Some(seat) = seen.to_act {
            self.values.set(&layout.to_act, &[self.row(seat)], 1.0);
        }
        self.values.set(&layout.pot, &[0], self.in_big_bets(pot));
        self.values.set(&layout.to_call, &[0], self.in_big_bets(seen.to_call));
        self.values.set(&layout.fee, &[0], self.in_big_bets(seen.fee.min(pot + in_stacks)));
        Ok(())
    }

    /// What each seat has done.
    fn add_past(&mut self) -> PyResult<()> {
        let (layout, mut discards, mut last_up) = (self.layout, [0; MAX_SEATS], None);
        for entry in self.seen.entries.iter() {
            let Some(event) = Event::from_entry(&entry)? else { continue };
            match event {
                Event::Betting { seat, round, action, chips } => {
                    let (row, size) = (self.row(seat), self.in_big_bets(chips));
                    self.values.add(&layout.betting, &[round, row, action as usize], 1.0);
                    if action == Action::BetOrRaise {
                        self.values.set(&layout.betting, &[round, row, WAGER_SIZE], size);
                    }
                }
                Event::TurnedUp(cards) => last_up = cards.last().copied(),
                Event::Taken(cards) => {
                    last_up = cards.last().copied();
                    self.values.unmark(&layout.gone, last_up);
                }
                Event::Gone(cards) => self.values.mark(&layout.gone, None, cards),
                Event::Discarded { seat, cards } => {
                    let row = self.row(seat);
                    self.values.add(&layout.discarded, &[row, discards[row]], cards.len() as f32);
                    self.values.mark(&layout.gone, None, cards);
                    discards[row] += 1;
                }
                Event::Arranged { seat, cards } => {
                    self.values.number_in_order(&layout.arranged, Some(self.row(seat)), &cards);
                }
                Event::Shown { seat, cards } => {
                    self.values.mark(&layout.shown, Some(self.row(seat)), cards);
                }
                Event::Paid { seat, chips } => {
                    self.values.add(&layout.fees, &[self.row(seat)], self.in_big_bets(chips));
                }
                Event::Declared { seat, columns } => {
                    for column in (0..2).filter(|&column| columns[column]) {
                        self.values.set(&layout.declared, &[self.row(seat), column], 1.0);
                    }
                }
            }
        }
        self.values.mark(&layout.last_up, None, last_up);
        Ok(())
    }
}
