//! What a seat knows of a hand as one array of numbers, for `wildpoker.rl`.
//!
//! python/wildpoker/rl/layout.py lays the parts out, and docs/learning.md says what each is.

use super::deal::Deal;
use super::plan::Plan;
use crate::errors::Outcome;
use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use wildpoker_eval::card::CardSet;
use wildpoker_game::deal::{self, MAX_SEATS, Owner};
use wildpoker_game::plan;

const ACE_HEIGHT: f32 = 14.0;
/// The column of `betting` that has the size of a seat's last bet or raise.
const WAGER_SIZE: usize = 4;

/// Where a part lies in the array.
#[derive(FromPyObject)]
struct Part {
    start: usize,
    shape: Vec<usize>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Parts {
    down: Part,
    up: Part,
    shown: Part,
    last_up: Part,
    board: Part,
    offered: Part,
    gone: Part,
    picked: Part,
    arranged: Part,
    wild: Part,
    wild_on_board: Part,
    category: Part,
    ranks: Part,
    step: Part,
    dealer: Part,
    to_act: Part,
    folded: Part,
    all_in: Part,
    n_down: Part,
    stacks: Part,
    bets: Part,
    put_in: Part,
    fees: Part,
    pot: Part,
    to_call: Part,
    fee: Part,
    betting: Part,
    discarded: Part,
    declared: Part,
}

/// As in python/wildpoker/rl/position.py. Chips may be past any integer type.
#[derive(FromPyObject)]
struct Position<'py> {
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
    parts: Parts,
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
        parts: Parts,
        size: usize,
        columns: Vec<Option<usize>>,
        n_actions: usize,
        has_wild_cards: bool,
    ) -> Self {
        Self { plan, parts, size, columns, n_actions, has_wild_cards }
    }

    fn observe<'py>(
        &self,
        position: Position<'py>,
        big_bet: f64,
        picked: &[u8],
        legal: &Bound<'py, PyDict>,
    ) -> Outcome<Bound<'py, PyDict>> {
        let (py, plan) = (legal.py(), &self.plan.get().0);
        let mut observation = Observation {
            values: Values { values: vec![0.0; self.size], columns: &self.columns },
            parts: &self.parts,
            deal: &position.deal.0.seen_by(Some(position.seat)),
            seen: &position,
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

struct Values<'a> {
    values: Vec<f32>,
    columns: &'a [Option<usize>],
}

impl Values<'_> {
    /// Changes the number at a place in a part. Places past the end share the last one.
    fn change(&mut self, part: &Part, place: &[usize], change: impl Fn(f32) -> f32) {
        let mut offset = 0;
        for (&length, &index) in part.shape.iter().zip(place) {
            let Some(last) = length.checked_sub(1) else { return };
            offset = offset * length + index.min(last);
        }
        if let Some(value) = self.values.get_mut(part.start + offset) {
            *value = change(*value);
        }
    }

    fn set(&mut self, part: &Part, place: &[usize], value: f32) {
        self.change(part, place, |_| value);
    }

    fn add(&mut self, part: &Part, place: &[usize], value: f32) {
        self.change(part, place, |old| old + value);
    }

    /// Changes a card's number in a part, or in one `row` of it. A hidden card has none.
    fn change_card(&mut self, part: &Part, row: Option<usize>, code: u8, to: impl Fn(f32) -> f32) {
        match (row, self.columns.get(usize::from(code))) {
            (Some(row), Some(&Some(column))) => self.change(part, &[row, column], to),
            (None, Some(&Some(column))) => self.change(part, &[column], to),
            _ => {}
        }
    }

    fn mark(&mut self, part: &Part, row: Option<usize>, codes: impl IntoIterator<Item = u8>) {
        codes.into_iter().for_each(|code| self.change_card(part, row, code, |_| 1.0));
    }

    fn unmark(&mut self, part: &Part, codes: impl IntoIterator<Item = u8>) {
        codes.into_iter().for_each(|code| self.change_card(part, None, code, |_| 0.0));
    }

    /// Plain jokers share a column, so it may hold more than 1.
    fn count(&mut self, part: &Part, row: Option<usize>, code: u8) {
        self.change_card(part, row, code, |count| count + 1.0);
    }

    fn number_in_order(&mut self, part: &Part, row: Option<usize>, codes: &[u8]) {
        for (&code, place) in codes.iter().zip(1_u8..=u8::MAX) {
            self.change_card(part, row, code, |_| place.into());
        }
    }
}

struct Observation<'a, 'py> {
    values: Values<'a>,
    parts: &'a Parts,
    /// As the seat sees it.
    deal: &'a deal::Deal,
    seen: &'a Position<'py>,
    big_bet: f64,
}

impl Observation<'_, '_> {
    fn seats(&self) -> usize {
        self.deal.seats().len()
    }

    /// The observer's row is first, and the others follow clockwise.
    fn row(&self, seat: usize) -> usize {
        (seat + self.seats() - self.seen.seat) % self.seats()
    }

    fn in_big_bets(&self, chips: f64) -> f32 {
        (chips / self.big_bet) as f32
    }

    fn add_cards(&mut self, picked: &[u8]) -> PyResult<()> {
        let (parts, seen) = (self.parts, self.seen);
        for seat in 0..self.seats() {
            let row = self.row(seat);
            for card in self.deal.held(Owner::seat(seat)) {
                if card.face.is_seen() {
                    self.values.count(&parts.up, Some(row), card.code);
                    continue;
                }
                self.values.add(&parts.n_down, &[row], 1.0);
                if seat == seen.seat {
                    self.values.count(&parts.down, None, card.code);
                }
            }
        }
        for (place, card) in self.deal.held(Owner::Board).enumerate() {
            self.values.mark(&parts.board, Some(place), [card.code]);
        }
        for place in 0..seen.offered_codes.len()? {
            let code = seen.offered_codes.get_item(place)?.extract()?;
            self.values.count(&parts.offered, None, code);
            self.values.unmark(&parts.gone, [code]);
        }
        self.values.number_in_order(&parts.picked, None, picked);
        self.values.set(&parts.step, &[self.deal.step.into()], 1.0);
        Ok(())
    }

    fn add_wild_cards(&mut self, plan: &plan::Plan) {
        let (parts, deal) = (self.parts, self.deal);
        let wild = plan.wild_now(deal, Some(self.seen.seat));
        for (contest, &cards) in wild.own.iter().enumerate() {
            self.values.mark(&parts.wild, Some(contest), (cards | CardSet::JOKERS).codes());
        }
        let board = deal.held(Owner::Board).map(|card| card.code);
        let wild_on_board = board.filter(|&code| (wild.board | CardSet::JOKERS).has(code));
        self.values.mark(&parts.wild_on_board, None, wild_on_board);
    }

    fn add_best_hands(&mut self, plan: &plan::Plan) -> Outcome<()> {
        let parts = self.parts;
        for (contest, hand) in plan.best_so_far(self.deal, self.seen.seat)?.iter().enumerate() {
            let Some(value) = hand.map(|hand| hand.value()) else { continue };
            self.values.set(&parts.category, &[contest, value.category as usize], 1.0);
            for (place, &height) in value.heights().iter().enumerate() {
                self.values.set(&parts.ranks, &[contest, place], f32::from(height) / ACE_HEIGHT);
            }
        }
        Ok(())
    }

    fn add_chips(&mut self) -> PyResult<()> {
        let (parts, seen, bank) = (self.parts, self.seen, &self.seen.bank);
        let (mut pot, mut in_stacks) = (bank.dead, 0.0);
        for seat in 0..self.seats() {
            let row = self.row(seat);
            let [stack, bet, put_in] = [&bank.stacks, &bank.bets, &bank.put_in]
                .map(|amounts| amounts.get_item(seat)?.extract::<f64>());
            let (stack, bet, put_in) = (stack?, bet?, put_in?);
            self.values.set(&parts.stacks, &[row], self.in_big_bets(stack));
            self.values.set(&parts.bets, &[row], self.in_big_bets(bet));
            self.values.set(&parts.put_in, &[row], self.in_big_bets(put_in));
            (pot, in_stacks) = (pot + bet + put_in, in_stacks + stack);
            if !self.deal.is_in(seat) {
                self.values.set(&parts.folded, &[row], 1.0);
            } else if seen.to_act.is_some() && bank.all_in.get_item(seat)?.is_truthy()? {
                self.values.set(&parts.all_in, &[row], 1.0);
            }
        }
        self.values.set(&parts.dealer, &[self.row(self.seats() - 1)], 1.0);
        if let Some(seat) = seen.to_act {
            self.values.set(&parts.to_act, &[self.row(seat)], 1.0);
        }
        self.values.set(&parts.pot, &[0], self.in_big_bets(pot));
        self.values.set(&parts.to_call, &[0], self.in_big_bets(seen.to_call));
        self.values.set(&parts.fee, &[0], self.in_big_bets(seen.fee.min(pot + in_stacks)));
        Ok(())
    }

    /// What each seat has done.
    fn add_past(&mut self) -> PyResult<()> {
        let (parts, seen, py) = (self.parts, self.seen, self.seen.entries.py());
        let (mut discards, mut last_up) = ([0; MAX_SEATS], None);
        for entry in seen.entries.iter() {
            let kind = entry.getattr(intern!(py, "kind"))?;
            let kind = kind.cast::<PyString>()?.to_str()?;
            let seat = || entry.getattr(intern!(py, "seat"))?.extract::<usize>();
            let cards = || entry.getattr(intern!(py, "cards"))?.extract::<Vec<u8>>();
            let amount = || entry.getattr(intern!(py, "amount"))?.extract::<f64>();
            match kind {
                "check" | "call" | "bet" | "raise" | "freeze" | "fold" => {
                    let round: Option<usize> = entry.getattr(intern!(py, "round"))?.extract()?;
                    if let Some(round) = round {
                        self.add_move(kind, round, self.row(seat()?), amount()?);
                    }
                }
                "expose" if entry.getattr(intern!(py, "secret"))?.is_truthy()? => {}
                "up" | "show" | "expose" => last_up = cards()?.last().copied(),
                "take" => {
                    last_up = cards()?.last().copied();
                    self.values.unmark(&parts.gone, last_up);
                }
                "showdown" => self.values.mark(&parts.shown, Some(self.row(seat()?)), cards()?),
                "pay" => {
                    let (row, fee) = (self.row(seat()?), self.in_big_bets(amount()?));
                    self.values.add(&parts.fees, &[row], fee);
                }
                "arrange" => {
                    self.values.number_in_order(&parts.arranged, Some(self.row(seat()?)), &cards()?)
                }
                // A card on offer is thrown away unless it is taken.
                "throw" | "give" | "offer" => self.values.mark(&parts.gone, None, cards()?),
                "discard" => {
                    let (row, cards) = (self.row(seat()?), cards()?);
                    self.values.add(&parts.discarded, &[row, discards[row]], cards.len() as f32);
                    self.values.mark(&parts.gone, None, cards);
                    discards[row] += 1;
                }
                "declare" | "declared" => {
                    let (row, half) = (self.row(seat()?), entry.getattr(intern!(py, "half"))?);
                    let half = half.cast::<PyString>()?.to_str()?;
                    for (column, name) in ["high", "low"].into_iter().enumerate() {
                        if half == name || half == "both" {
                            self.values.set(&parts.declared, &[row, column], 1.0);
                        }
                    }
                }
                _ => {}
            }
        }
        self.values.mark(&parts.last_up, None, last_up);
        Ok(())
    }

    fn add_move(&mut self, kind: &str, round: usize, row: usize, chips: f64) {
        let betting = &self.parts.betting;
        let column = match kind {
            "check" => 0,
            "call" => 1,
            "fold" => 3,
            _ => {
                self.values.set(betting, &[round, row, WAGER_SIZE], self.in_big_bets(chips));
                2
            }
        };
        self.values.add(betting, &[round, row, column], 1.0);
    }
}
