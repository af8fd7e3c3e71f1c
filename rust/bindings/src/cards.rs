//! Cards from Python objects, and back.

use crate::errors::{Fault, Outcome, type_name};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyList, PyMapping, PyString, PyTuple};
use wildpoker_core::card::{self, CODES, NO_CARD, UNKNOWN};
use wildpoker_core::error::Kind;
use wildpoker_core::evaluator::PLACES;
use wildpoker_core::text::{self, Cards, MAX_TEXT, Notation};

/// The most items in a sequence of cards, padding included.
const MAX_ITEMS: usize = 1000;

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
            return Err(Kind::Card.error(format!("too many cards: over {MAX_ITEMS} items")).into());
        }
        read_item(cards, &item?, notation)?;
    }
    Ok(())
}

fn read_item(cards: &mut Cards, item: &Bound<PyAny>, notation: &Notation) -> Outcome<()> {
    if let Ok(text) = item.cast::<PyString>() {
        let before = cards.codes().len();
        read_text(cards, text, notation)?;
        return match cards.codes().len() - before {
            1 => Ok(()),
            count => {
                let text = text::quote(&text.to_string_lossy());
                Err(Kind::Card
                    .error(format!("{text} is {count} cards: each item must be one"))
                    .into())
            }
        };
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
            Err(card::bad_code("a number of 19 digits or more").into())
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
    let advice = if !name.contains('.') || name.starts_with("numpy.") {
        ""
    } else if is_cards(found.str()) {
        "; convert it with str(card)"
    } else if is_cards(found.repr()) {
        "; convert it with repr(card)"
    } else {
        "; convert another library's card to text such as 'As'"
    };
    Fault::WrongType(format!("{expected}, not {name}{advice}"))
}

#[pyfunction]
pub fn read_cards<'py>(
    py: Python<'py>,
    groups: Vec<Bound<'py, PyAny>>,
    places: Vec<String>,
    unknown: bool,
) -> Outcome<Vec<Bound<'py, PyBytes>>> {
    let place = |group: usize| places.get(group).map_or(PLACES[0], String::as_str);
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

/// Rows of codes, padded to the length of the longest.
pub struct Padded {
    codes: Vec<u8>,
    width: usize,
    rows: usize,
}

impl Padded {
    pub fn new(rows: usize) -> Self {
        Self { codes: Vec::new(), width: 0, rows }
    }

    #[inline]
    pub fn set(&mut self, row: usize, cards: &[u8]) {
        if cards.len() > self.width {
            let mut wider = vec![NO_CARD; self.rows * cards.len()];
            for (new, old) in
                wider.chunks_mut(cards.len()).zip(self.codes.chunks(self.width.max(1)))
            {
                new[..old.len()].copy_from_slice(old);
            }
            (self.codes, self.width) = (wider, cards.len());
        }
        self.codes[row * self.width..][..cards.len()].copy_from_slice(cards);
    }

    pub fn into_array(mut self, py: Python, rows: usize) -> Bound<PyArray2<u8>> {
        self.codes.truncate(rows * self.width);
        let array = Array2::from_shape_vec((rows, self.width), self.codes);
        array.expect("the codes fill their rows").into_pyarray(py)
    }
}

/// What pandas, polars and spreadsheets leave in an empty cell.
fn is_missing(item: &Bound<PyAny>) -> bool {
    let is_nan = || item.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
    item.is_none() || is_nan() || item.get_type().name().is_ok_and(|name| name == "NAType")
}

pub type Codes<'py> = Bound<'py, PyArray2<u8>>;

#[pyfunction]
pub fn read_rows<'py>(
    hands: &Bound<'py, PyList>,
    boards: Option<&Bound<'py, PyList>>,
    first_row: usize,
) -> Outcome<(Codes<'py>, Option<Codes<'py>>, Option<Py<PyAny>>)> {
    let (py, rows) = (hands.py(), hands.len());
    let mut tables = [Padded::new(rows), Padded::new(rows)];
    let mut read_row = |row: usize| -> Outcome<()> {
        let mut groups = [Cards::default(); 2];
        let hand = hands.get_item(row)?;
        read_group(&mut groups[0], &hand, &Notation::default()).map_err(|fault| {
            if is_missing(&hand) {
                Kind::Card.error("there are no cards: the cell is empty").into()
            } else {
                fault
            }
        })?;
        if let Some(boards) = boards {
            let board = boards.get_item(row)?;
            let outcome = read_group(&mut groups[1], &board, &Notation::default());
            outcome.or_else(
                |fault| if is_missing(&board) { Ok(()) } else { Err(fault.at(PLACES[1])) },
            )?;
        }
        text::number_jokers(&mut groups)?;
        tables.iter_mut().zip(&groups).for_each(|(table, cards)| table.set(row, cards.codes()));
        Ok(())
    };
    let failure = (0..rows).find_map(|row| read_row(row).err().map(|fault| (row, fault)));
    let good = failure.as_ref().map_or(rows, |(row, _)| *row);
    let error = match failure {
        Some((_, Fault::Python(error))) => return Err(error.into()),
        Some((row, fault)) => Some(PyErr::from(fault.at(format_args!("row {}", first_row + row)))),
        None => None,
    };
    let [hand_codes, board_codes] = tables.map(|table| table.into_array(py, good));
    Ok((
        hand_codes,
        boards.map(|_| board_codes),
        error.map(|error| error.into_value(py).into_any()),
    ))
}

/// The package's `Card`s for some codes.
pub fn card_tuple<'py>(
    py: Python<'py>,
    codes: impl Iterator<Item = u8>,
) -> PyResult<Bound<'py, PyTuple>> {
    static DECK: PyOnceLock<Py<PyTuple>> = PyOnceLock::new();
    let deck = DECK.import(py, "wildpoker.cards", "DECK")?;
    PyTuple::new(py, codes.map(|code| deck.get_item(code.into())).collect::<PyResult<Vec<_>>>()?)
}
