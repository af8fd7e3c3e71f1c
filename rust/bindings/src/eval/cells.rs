//! Cards in the cells of a table, for `wildpoker batch`.

use super::evaluator::Evaluator;
use crate::cards::{Codes, read_group};
use crate::errors::{Fault, Outcome};
use crate::input::Padded;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use std::collections::BTreeMap;
use wildpoker_eval::card::{self, MAX_CARDS};
use wildpoker_eval::evaluator::{self, PLACES};
use wildpoker_eval::text::{self, Cards, Notation};
use wildpoker_eval::{Error, Kind, Result};

type Faults = BTreeMap<usize, String>;

/// A stud hand, or a hold'em hand with its board.
const MOST_IN_ONE_HAND: usize = 7;

#[pyfunction]
pub fn read_cells<'py>(
    py: Python<'py>,
    hands: Vec<Bound<'py, PyList>>,
    boards: Option<&Bound<'py, PyList>>,
    players: Option<usize>,
    jokers: Vec<String>,
    evaluator: &Evaluator,
    r#use: Option<usize>,
) -> Outcome<(Codes<'py>, Codes<'py>, Faults)> {
    let (is_stated, players) = (players.is_some(), players.unwrap_or(1));
    assert!(players > 0 && [1, players].contains(&hands.len()));
    let notation = &Notation { jokers: &jokers, ..Notation::default() };
    let (evaluator, rows) = (evaluator.0.using(r#use)?, hands[0].len());
    // The hands, and then the board.
    let mut groups = vec![Cards::default(); hands.len() + 1];
    let read_row = |row: usize, groups: &mut [Cards]| -> Outcome<()> {
        groups.fill(Cards::default());
        for (cards, column) in groups.iter_mut().zip(&hands) {
            read_group(cards, &column.get_item(row)?, notation)?;
        }
        if let Some(boards) = boards {
            let outcome = read_group(&mut groups[hands.len()], &boards.get_item(row)?, notation);
            outcome.map_err(|fault| fault.at(PLACES[1]))?;
        }
        text::number_jokers(groups)?;
        if !is_stated {
            check_is_one_hand(groups[0].codes().len())?;
        }
        Ok(check(groups, players, &evaluator)?)
    };
    let (mut own, mut shared) = (Padded::new(rows * players), Padded::new(rows * players));
    let (mut good, mut faults) = (0, Faults::new());
    for row in 0..rows {
        match read_row(row, &mut groups) {
            Ok(()) => {
                for hand in each_hand(&groups[..hands.len()], players) {
                    own.set(good, hand);
                    shared.set(good, groups[hands.len()].codes());
                    good += 1;
                }
            }
            Err(Fault::Core(error)) => drop(faults.insert(row, with_advice(error))),
            Err(fault) => return Err(fault),
        }
    }
    Ok((own.into_array(py, good), shared.into_array(py, good), faults))
}

fn with_advice(error: Error) -> String {
    let advice = if error.may_be_joker { "; if it is a joker, name it with --joker" } else { "" };
    error.message + advice
}

fn each_hand(groups: &[Cards], players: usize) -> impl Iterator<Item = &[u8]> {
    let parts = if groups.len() == players { 1 } else { players };
    groups.iter().flat_map(move |it| it.codes().chunks(it.codes().len().div_ceil(parts)))
}

fn check_is_one_hand(count: usize) -> Result<()> {
    if count <= MOST_IN_ONE_HAND {
        return Ok(());
    }
    let mut readings: Vec<String> = (2..count)
        .filter(|&players| count.is_multiple_of(players))
        .map(|players| format!("--players {players} for hands of {}", count / players))
        .collect();
    if count <= MAX_CARDS {
        readings.insert(0, "--players 1 for one hand".to_owned());
    }
    Err(Kind::Card.error(format!(
        "{count} cards may be several hands: give {}; a board needs its own column",
        if readings.is_empty() { "--players N".to_owned() } else { readings.join(", or ") }
    )))
}

/// Refuses a row whose hands, with the board that follows them, cannot all be ranked.
fn check(groups: &[Cards], players: usize, evaluator: &evaluator::Evaluator) -> Result<()> {
    let (own, board) = (&groups[..groups.len() - 1], groups[groups.len() - 1].codes());
    let count = own[0].codes().len();
    // A board would play by itself, and hide that a hand is missing.
    if own.iter().any(|hand| hand.codes().is_empty()) {
        return Err(Kind::Card.error(if players > 1 {
            "a hand is empty"
        } else {
            "the hand is empty"
        }));
    }
    if players == 1 {
        return evaluator.check(own[0].codes(), board).map(drop);
    }
    if own.len() == 1 && !count.is_multiple_of(players) {
        let fault = format!("{count} cards cannot be cut into {players} hands of one size");
        return Err(Kind::Card.error(fault));
    }
    let all: Vec<&[u8]> = each_hand(own, players).chain([board]).collect();
    let place = |at| if at < players { format!("hand {}", at + 1) } else { PLACES[1].to_owned() };
    card::distinct(&all, place)?;
    all[..players].iter().try_for_each(|hand| evaluator.check(hand, board).map(drop))
}

#[pyfunction]
pub fn respelled(text: &Bound<PyString>, jokers: Vec<String>, is_cautious: bool) -> Option<String> {
    Notation { unknown: false, jokers: &jokers, is_cautious }.respelled(&text.to_string_lossy())
}

#[pyfunction]
pub fn first_with_cards(
    cells: &Bound<PyList>,
    jokers: Vec<String>,
    fewest: usize,
) -> Option<usize> {
    let notation = Notation { unknown: true, jokers: &jokers, is_cautious: false };
    let is_cards = |text: &str| {
        let mut cards = Cards::default();
        cards.read(&text.replace(['-', '/', '|', '+'], " "), &notation).is_ok()
            && cards.codes().len() >= fewest
    };
    let has_cards = |cell: &Bound<PyString>| {
        cell.to_str().is_ok_and(|text| notation.finds_cards_in(text) && is_cards(text))
    };
    cells.iter().position(|cell| cell.cast::<PyString>().is_ok_and(has_cards))
}
