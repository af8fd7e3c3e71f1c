//! Cards from Python objects, and back.

use crate::errors::{Fault, Outcome, type_name};
use crate::forks::Imported;
use numpy::PyArray2;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyBytes, PyList, PyMapping, PyString, PyTuple};
use wildpoker_eval::card::{self, CODES, NO_CARD, UNKNOWN};
use wildpoker_eval::evaluator::PLACES;
use wildpoker_eval::text::{self, Cards, MAX_TEXT, Notation};
use wildpoker_eval::{Error, Kind};

/// The most items in a sequence of cards, padding included.
pub const MAX_ITEMS: usize = 1000;

#[cold]
pub fn too_many_items() -> Error {
    Kind::Card.error(format!("too many cards: over {MAX_ITEMS} items"))
}

/// Adds the cards of a text, or of a sequence of cards, card texts and codes.
#[inline]
pub fn read_group(cards: &mut Cards, given: &Bound<PyAny>, notation: &Notation) -> Outcome<()> {
    match given.cast::<PyString>() {
        Ok(text) => read_text(cards, text, notation),
        Err(_) => read_sequence(cards, given, notation),
    }
}

#[inline]
fn read_text(cards: &mut Cards, text: &Bound<PyString>, notation: &Notation) -> Outcome<()> {
    // The length is known at once, and encoding the text would take time.
    let length = text.len()?;
    if length > MAX_TEXT {
        text::check_length(length)?;
    }
    match text.to_str() {
        Ok(text) => Ok(cards.read(text, notation)?),
        Err(_) => Ok(cards.read(&text.to_string_lossy(), notation)?),
    }
}

fn read_sequence(cards: &mut Cards, given: &Bound<PyAny>, notation: &Notation) -> Outcome<()> {
    // Every text of cards has a suit's letter, which is no card's code.
    let has_letters = |bytes: &Bound<PyBytes>| bytes.as_bytes().iter().any(u8::is_ascii_alphabetic);
    if given.cast::<PyBytes>().is_ok_and(has_letters) {
        return Err(Fault::wrong_type("a text of cards must be a str", given));
    }
    let is_usual = given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>();
    let items = given.try_iter().ok().filter(|_| is_usual || given.cast::<PyMapping>().is_err());
    let items = items.ok_or_else(|| not_cards("cards must be a text or a sequence", given))?;
    for (index, item) in items.enumerate() {
        if index == MAX_ITEMS {
            return Err(too_many_items().into());
        }
        read_item(cards, &item?, notation)?;
    }
    Ok(())
}

fn read_item(cards: &mut Cards, item: &Bound<PyAny>, notation: &Notation) -> Outcome<()> {
    if let Ok(text) = item.cast::<PyString>() {
        text::check_length(text.len()?)?;
        return Ok(cards.read_one(&text.to_string_lossy(), notation)?);
    }
    let wrong_type = || not_cards("a card must be a wildpoker.Card, a text or a code", item);
    if item.is_instance_of::<PyBool>() {
        return Err(wrong_type());
    }
    match item.extract::<i64>() {
        Ok(code) if code == i64::from(NO_CARD) => Ok(()),
        Ok(code) if (0..i64::from(CODES)).contains(&code) => Ok(cards.push(code as u8)?),
        Ok(code) if notation.unknown && code == i64::from(UNKNOWN) => Ok(cards.push(UNKNOWN)?),
        Ok(code) => Err(card::bad_code(code).into()),
        Err(error) if error.is_instance_of::<PyOverflowError>(item.py()) => {
            // Any integer of numpy's is shown, but Python's may have a million digits.
            let number = item.extract::<u64>().map(|number| number.to_string());
            Err(card::bad_code(number.as_deref().unwrap_or("a number of 19 digits or more")).into())
        }
        Err(error) if error.is_instance_of::<PyTypeError>(item.py()) => Err(wrong_type()),
        Err(error) => Err(error.into()),
    }
}

/// The error for a wrong type, which says how to convert the cards of another library.
#[cold]
fn not_cards(expected: &str, found: &Bound<PyAny>) -> Fault {
    let is_cards = |text: PyResult<Bound<PyString>>| {
        let cards = text.ok().and_then(|text| text::parse(text.to_str().ok()?).ok());
        cards.is_some_and(|cards| !cards.is_empty())
    };
    let name = type_name(found);
    let is_foreign = name.split_once('.').is_some_and(|(it, _)| it != "numpy" && it != "wildpoker");
    let advice = if !is_foreign {
        ""
    } else if is_cards(found.str()) {
        "; convert it with str(card)"
    } else if is_cards(found.repr()) {
        "; convert it with repr(card)"
    } else {
        "; convert another library's card to text such as 'As'"
    };
    Kind::Type.error(format!("{expected}, not {name}{advice}")).into()
}

#[pyfunction]
pub fn read_cards<'py>(
    py: Python<'py>,
    groups: Vec<Bound<'py, PyAny>>,
    places: Vec<PyBackedStr>,
    unknown: bool,
) -> Outcome<Vec<Bound<'py, PyBytes>>> {
    let place = |group: usize| places.get(group).map_or(PLACES[0], |place| &**place);
    let notation = &Notation { unknown, ..Notation::default() };
    let mut read = vec![Cards::default(); groups.len()];
    for (index, (cards, given)) in read.iter_mut().zip(&groups).enumerate() {
        let outcome = read_group(cards, given, notation);
        let is_obvious = place(index) == PLACES[0];
        outcome.map_err(|fault| if is_obvious { fault } else { fault.at(place(index)) })?;
    }
    text::finish(&mut read, place)?;
    Ok(read.iter().map(|cards| PyBytes::new(py, cards.codes())).collect())
}

pub type Codes<'py> = Bound<'py, PyArray2<u8>>;

/// The package's `Card`s for some codes.
pub fn card_tuple<'py>(
    py: Python<'py>,
    codes: impl Iterator<Item = u8>,
) -> PyResult<Bound<'py, PyTuple>> {
    static DECK: Imported = Imported::new("wildpoker.cards", "DECK");
    let deck = DECK.get(py)?;
    PyTuple::new(py, codes.map(|code| deck.get_item(code.into())).collect::<PyResult<Vec<_>>>()?)
}
