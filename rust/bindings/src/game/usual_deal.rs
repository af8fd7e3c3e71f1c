//! The quick way to read the hands of a deal: lists of cards, or text with no names and any down
//! cards first and in round brackets. Python reads anything else in full, and anything with a fault.

use super::deal::Deal;
use super::plan::Plan;
use crate::cards::read_group;
use crate::errors::Outcome;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};
use wildpoker_eval::text::{self, Cards, MAX_TEXT, Notation};
use wildpoker_eval::{CardSet, UNKNOWN};
use wildpoker_game::input::{DealInput, HandInput, SeatInput};

/// The deal, the pieces of each hand and the dead cards.
type Entered<'py> = (Deal, Vec<Bound<'py, PyAny>>, Bound<'py, PyBytes>);

#[pyfunction]
pub fn read_usual_deal<'py>(
    plan: &Plan,
    hands: &Bound<'py, PyList>,
    folded: &Bound<PyList>,
    board: &Bound<PyAny>,
    dead: &Bound<PyAny>,
    wild_rank: Option<u8>,
    is_complete: bool,
) -> Outcome<Option<Entered<'py>>> {
    let Some((groups, sizes)) = read(hands, [board, dead]) else { return Ok(None) };
    let (py, mut rest) = (hands.py(), groups.as_slice());
    let (mut seats, mut entered) = (Vec::new(), Vec::new());
    for (seat, size) in sizes.into_iter().enumerate() {
        let pieces;
        (pieces, rest) = rest.split_at(size.unwrap_or(1));
        let mut bytes = pieces.iter().map(|it| PyBytes::new(py, it.codes()).into_any());
        let hand = if size.is_some() {
            entered.push(PyList::new(py, bytes)?.into_any());
            HandInput::Text(pieces.iter().map(|it| it.codes().to_vec()).collect())
        } else {
            entered.extend(bytes.next());
            HandInput::Sequence(pieces[0].codes().to_vec())
        };
        seats.push(SeatInput { hand, folded: !folded.is_empty() && folded.contains(seat)? });
    }
    let (board, dead) = (rest[0].codes(), rest[1].codes());
    let input = DealInput { seats, board, dead, wild_rank, is_complete };
    let deal = plan.0.plain_deal_from(&input).map_or_else(|| plan.0.deal_from(&input), Ok)?;
    Ok(Some((Deal(deal), entered, PyBytes::new(py, dead))))
}

/// The pieces of all the hands and then the `rest`, and how many pieces each text has.
fn read(
    hands: &Bound<PyList>,
    rest: [&Bound<PyAny>; 2],
) -> Option<(Vec<Cards>, Vec<Option<usize>>)> {
    let notation = &Notation { unknown: true, ..Notation::default() };
    let (mut groups, mut sizes) = (Vec::with_capacity(12), Vec::new());
    for hand in hands {
        let Ok(text) = hand.cast::<PyString>() else {
            groups.push(read_sequence(&hand, notation)?);
            sizes.push(None);
            continue;
        };
        let before = groups.len();
        split_faces(text.to_str().ok()?, |piece| {
            groups.push(Cards::default());
            groups.last_mut()?.read(piece, notation).ok()
        })?;
        sizes.push(Some(groups.len() - before));
    }
    for given in rest {
        (given.is_instance_of::<PyString>() || can_be_read_twice(given)).then_some(())?;
        groups.push(Cards::default());
        read_group(groups.last_mut()?, given, notation).ok()?;
    }
    text::number_jokers(&mut groups).ok()?;
    let known = || groups.iter().flat_map(Cards::codes).filter(|&&code| code != UNKNOWN);
    let distinct = known().fold(CardSet::EMPTY, |set, &code| set | CardSet::of(code));
    (distinct.len() == known().count()).then_some((groups, sizes))
}

fn can_be_read_twice(given: &Bound<PyAny>) -> bool {
    given.is_exact_instance_of::<PyList>()
        || given.is_exact_instance_of::<PyTuple>()
        || given.cast_exact::<PyArray1<u8>>().is_ok()
}

/// A hand with a card in each item. Padding and brackets would say which cards are down.
fn read_sequence(hand: &Bound<PyAny>, notation: &Notation) -> Option<Cards> {
    let mut cards = Cards::default();
    can_be_read_twice(hand).then_some(())?;
    read_group(&mut cards, hand, notation).ok()?;
    (cards.codes().len() == hand.len().ok()?).then_some(())?;
    for item in hand.try_iter().ok()? {
        if let Ok(text) = item.ok()?.cast::<PyString>() {
            (!text.to_str().ok()?.contains(['(', ')', '[', ']'])).then_some(())?;
        }
    }
    Some(cards)
}

/// Gives `take` the pieces of a hand, alternately up and down.
fn split_faces(text: &str, mut take: impl FnMut(&str) -> Option<()>) -> Option<()> {
    (text.len() <= MAX_TEXT).then_some(())?;
    let (mut start, mut is_down) = (0, false);
    for (at, sign) in text.char_indices() {
        let end = match sign {
            '(' if !is_down && text.starts_with('(') => at,
            ')' if is_down => at + 1,
            // Colons follow names, and quotes may make the brackets those of a list.
            '(' | ')' | '[' | ']' | ':' | '：' | '\'' | '"' | '‘' | '“' => return None,
            _ => continue,
        };
        take(&text[start..end])?;
        (start, is_down) = (end, !is_down);
    }
    if is_down { None } else { take(&text[start..]) }
}
