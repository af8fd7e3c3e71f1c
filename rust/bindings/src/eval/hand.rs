//! `wildpoker.Hand`.

use crate::cards::card_tuple;
use crate::errors::Outcome;
use crate::forks::Imported;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::types::{PyTuple, PyType};
use wildpoker_eval::hand;
use wildpoker_eval::{CardSet, Category, Holding, Kind, Purity, Ranking, Rules};

/// A ranked hand, as `evaluate` and `showdown` give it.
///
/// Hands compare by score, and the better hand is the greater, in a low too. Hands of different
/// `ranking` or `purity` are never equal, and ordering them is a `TypeError`.
#[pyclass(frozen, module = "wildpoker")]
pub struct Hand(pub hand::Hand);

/// The masks of a hand's cards and of its wild cards, its rules, and whether it is natural sevens.
type Pickled = (u64, u64, String, bool);

impl Hand {
    fn scale(&self) -> (Ranking, Purity) {
        (self.0.rules().ranking, self.0.rules().purity)
    }
}

#[pymethods]
impl Hand {
    /// The hand's worth: under the same rules the larger score wins, and equal scores tie.
    #[getter]
    fn score(&self) -> u32 {
        self.0.score().0
    }

    /// The hand's `Category`.
    #[getter]
    fn category<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static CATEGORIES: Imported = Imported::new("wildpoker.scores", "CATEGORIES");
        CATEGORIES.get(py)?.get_item(self.0.value().category as usize)
    }

    /// The ranks in the order in which they are compared, such as "KKK66"; a wheel is "5432A".
    #[getter]
    fn ranks(&self) -> String {
        self.0.value().ranks()
    }

    /// The cards played, in the order of `ranks`.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.roles().into_iter().map(|role| role.card))
    }

    /// The card that each of `cards` counts as.
    #[getter]
    fn plays_as<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.roles().into_iter().map(|role| role.plays_as))
    }

    /// The fewest cards not at face value with which this hand can be made.
    #[getter]
    fn wilds_used(&self) -> u8 {
        self.0.wilds_used()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Hand {}>", self.0)
    }

    fn __hash__(&self) -> u32 {
        self.score()
    }

    fn __richcmp__(&self, other: &Self, operator: CompareOp) -> PyResult<bool> {
        match operator {
            _ if self.scale() == other.scale() => {
                Ok(operator.matches(self.score().cmp(&other.score())))
            }
            CompareOp::Eq => Ok(false),
            CompareOp::Ne => Ok(true),
            _ => {
                Err(PyTypeError::new_err("hands of different ranking or purity cannot be ordered"))
            }
        }
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let hand = this.get().0;
        let rules = serde_json::json!(hand.rules()).to_string();
        let (holding, sevens) = (hand.holding(), hand.value().category == Category::NaturalSevens);
        let state = (holding.cards.code_mask(), holding.wild().code_mask(), rules, sevens);
        Ok((this.get_type().getattr("_restore")?, state))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<PyType>,
        cards: u64,
        wild: u64,
        rules: &str,
        sevens: bool,
    ) -> Outcome<Self> {
        let broken = || Kind::Value.error("this is not a pickled Hand");
        let rules = serde_json::from_str::<Rules>(rules).map_err(|_| broken())?.checked()?;
        let holding = Holding::new(CardSet::from_code_mask(cards), CardSet::from_code_mask(wild));
        let rank = if sevens { hand::Hand::natural_sevens } else { hand::Hand::best_of };
        Ok(Self(rank(holding, rules).ok_or_else(broken)?))
    }
}
