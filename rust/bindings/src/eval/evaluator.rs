//! Ranking one hand.

use super::hand::Hand;
use crate::cards::read_group;
use crate::errors::{Fault, Outcome};
use numpy::{Element, PyArray1, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyString};
use std::sync::Mutex;
use wildpoker_eval::card::{CODES, MAX_CARDS, NO_CARD};
use wildpoker_eval::evaluator::{self, PLACES};
use wildpoker_eval::text::{self, Cards, Notation};
use wildpoker_eval::workers::locked;
use wildpoker_eval::{CardSet, Error, Kind, Order};

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Evaluator(pub evaluator::Evaluator);

#[pymethods]
impl Evaluator {
    #[new]
    fn new(rules: &str, wild: u64, deck: u64) -> Outcome<Self> {
        let [wild, deck] = [wild, deck].map(CardSet::from_code_mask);
        Ok(Self(
            evaluator::Evaluator::new(serde_json::from_str(rules).map_err(refuse)?, wild)?
                .with_deck(deck),
        ))
    }
}

#[pyfunction]
pub fn check_order(order: &str) -> Outcome<()> {
    Ok(Order::new(serde_json::from_str(order).map_err(refuse)?).map(drop)?)
}

fn refuse(error: serde_json::Error) -> Error {
    Kind::Rules.error(error.to_string())
}

fn read_use(given: &Bound<PyAny>) -> Outcome<usize> {
    match given.extract::<usize>() {
        Ok(own) if !given.is_instance_of::<PyBool>() => Ok(own),
        Err(error) if error.is_instance_of::<PyOverflowError>(given.py()) => {
            Err(Kind::Rules.error("use must be 0 to 5").into())
        }
        _ => Err(Fault::wrong_type("use must be a whole number", given)),
    }
}

/// The cards of a flat array of good codes, which is slow to read an item at a time.
#[inline]
fn array_of<T: Element + Copy + TryInto<u8>>(given: &Bound<PyAny>) -> Option<Cards> {
    let (array, mut cards) = (given.cast_exact::<PyArray1<T>>().ok()?, Cards::default());
    if array.len() > MAX_CARDS || !array.is_aligned() {
        return None;
    }
    for index in 0..array.len() {
        match array.get_owned(index)?.try_into().ok()? {
            NO_CARD => {}
            code @ ..CODES => cards.push(code).ok()?,
            _ => return None,
        }
    }
    Some(cards)
}

#[inline]
fn read(cards: &mut Cards, given: &Bound<PyAny>) -> Outcome<()> {
    if !given.is_exact_instance_of::<PyString>()
        && let Some(codes) = array_of::<u8>(given).or_else(|| array_of::<i64>(given))
    {
        *cards = codes;
        return Ok(());
    }
    read_group(cards, given, &Notation::default())
}

/// The arguments of a call that takes `rules`, `wild` and `**fields`, and what they came to.
struct Resolved {
    rules: Py<PyAny>,
    wild: Py<PyAny>,
    fields: Vec<[Py<PyAny>; 2]>,
    evaluator: Py<Evaluator>,
}

/// Knows a call's rules again by the identity of its arguments, which a loop passes each time.
/// Python takes longer to look them up by value than a hand takes to rank.
#[pyclass(frozen, module = "wildpoker._core")]
pub struct Evaluators {
    resolve: Py<PyAny>,
    /// The newest first. No Python code runs while it is locked.
    recent: Mutex<Vec<Resolved>>,
}

impl Evaluators {
    const KEPT: usize = 16;

    #[inline]
    fn with<T>(
        &self,
        [rules, wild]: [&Bound<PyAny>; 2],
        fields: &Bound<PyDict>,
        take: impl FnOnce(&Py<Evaluator>) -> T,
    ) -> PyResult<T> {
        let count = fields.len();
        let are_given = |known: &&Resolved| {
            rules.is(&known.rules)
                && wild.is(&known.wild)
                && known.fields.len() == count
                && (count == 0
                    || (known.fields.iter().zip(fields))
                        .all(|([name, value], given)| given.0.is(name) && given.1.is(value)))
        };
        if let Some(known) = locked(&self.recent).iter().find(are_given) {
            return Ok(take(&known.evaluator));
        }
        self.resolve([rules, wild], fields).map(|evaluator| take(&evaluator))
    }

    #[inline]
    pub fn find(
        &self,
        rules: &Bound<PyAny>,
        fields: &Bound<PyDict>,
    ) -> PyResult<evaluator::Evaluator> {
        let py = rules.py();
        self.with([rules, py.Ellipsis().bind(py)], fields, |evaluator| evaluator.get().0)
    }

    #[cold]
    fn resolve(
        &self,
        [rules, wild]: [&Bound<PyAny>; 2],
        fields: &Bound<PyDict>,
    ) -> PyResult<Py<Evaluator>> {
        let py = rules.py();
        let evaluator: Py<Evaluator> =
            self.resolve.bind(py).call1((rules, wild, fields))?.extract()?;
        // A list of wild cards may have other items by the next call.
        let cannot_change = |it: &Bound<PyAny>| {
            it.is_exact_instance_of::<PyString>()
                || it.is_exact_instance_of::<PyInt>()
                || it.is_exact_instance_of::<PyBool>()
                || it.is_none()
                || it.is(py.Ellipsis())
        };
        if cannot_change(wild) && fields.iter().all(|(_, value)| cannot_change(&value)) {
            let resolved = Resolved {
                rules: rules.clone().unbind(),
                wild: wild.clone().unbind(),
                fields: fields
                    .iter()
                    .map(|(name, value)| [name.unbind(), value.unbind()])
                    .collect(),
                evaluator: evaluator.clone_ref(py),
            };
            let mut recent = locked(&self.recent);
            recent.insert(0, resolved);
            let oldest = (recent.len() > Self::KEPT).then(|| recent.pop());
            drop(recent);
            drop(oldest);
        }
        Ok(evaluator)
    }
}

#[pymethods]
impl Evaluators {
    #[new]
    fn new(resolve: Py<PyAny>) -> Self {
        Self { resolve, recent: Mutex::default() }
    }

    fn get(&self, rules: &Bound<PyAny>, fields: &Bound<PyDict>) -> PyResult<Py<Evaluator>> {
        let py = rules.py();
        self.with([rules, py.Ellipsis().bind(py)], fields, |evaluator| evaluator.clone_ref(py))
    }

    fn evaluate(
        &self,
        cards: &Bound<PyAny>,
        rules: &Bound<PyAny>,
        wild: &Bound<PyAny>,
        fields: &Bound<PyDict>,
        board: Option<&Bound<PyAny>>,
        r#use: Option<&Bound<PyAny>>,
    ) -> Outcome<Option<Hand>> {
        let evaluator = self.with([rules, wild], fields, |evaluator| evaluator.get().0)?;
        let evaluator = evaluator.using(r#use.map(read_use).transpose()?)?;
        let mut groups = [Cards::default(); 2];
        read(&mut groups[0], cards)?;
        if let Some(board) = board {
            read(&mut groups[1], board).map_err(|fault| fault.at(PLACES[1]))?;
        }
        text::number_jokers(&mut groups)?;
        Ok(evaluator.evaluate(groups[0].codes(), groups[1].codes())?.map(Hand))
    }
}
