//! The hands of a range.

use super::choices::Strategies;
use crate::errors::Outcome;
use crate::game::plan::Plan;
use crate::running::detached;
use numpy::PyArray1;
use pyo3::prelude::*;
use std::sync::Arc;
use wildpoker_eval::{CardSet, Kind};
use wildpoker_odds::ranges::{self, Exclusion, HandSet, Suits, Term};
use wildpoker_odds::starting_hands::HandGrouping;

/// A kind, and the codes of each of its places or starts.
type NamedHands = (String, Vec<Vec<u8>>);
/// The hands that a term leaves out, and the exceptions.
type NamedExclusion = (Vec<NamedHands>, Vec<NamedHands>);

fn hands((kind, sets): NamedHands, grouping: Option<&Arc<HandGrouping>>) -> Outcome<HandSet> {
    let sets = sets.iter().map(|codes| CardSet::of_codes(codes)).collect();
    let suits = match kind.as_str() {
        "like" => {
            return Ok(match grouping {
                Some(grouping) => HandSet::SameGroupAs(sets, Arc::clone(grouping)),
                None => HandSet::SameClassAs(sets),
            });
        }
        "any" => Suits::Any,
        "s" => Suits::Suited,
        "o" => Suits::Offsuit,
        "ds" => Suits::DoubleSuited,
        "ss" => Suits::SingleSuited,
        "r" => Suits::Rainbow,
        other => return Err(Kind::Value.error(format!("{other} is no kind of hands")).into()),
    };
    Ok(HandSet::Pattern { places: sets, suits })
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct RangeHands(pub ranges::Range);

#[pymethods]
impl RangeHands {
    #[new]
    fn new(
        py: Python,
        plan: &Plan,
        terms: Vec<(Vec<NamedHands>, Vec<NamedExclusion>, f64)>,
        out: Option<&[u8]>,
        grouped_by: Option<&Strategies>,
    ) -> Outcome<Self> {
        let grouping =
            grouped_by.map(|it| HandGrouping::new(&plan.0, Arc::clone(&it.0))).transpose()?;
        let (grouping, out) = (grouping.map(Arc::new), out.map(CardSet::of_codes));
        let each = |named: Vec<NamedHands>| {
            named.into_iter().map(|it| hands(it, grouping.as_ref())).collect::<Outcome<_>>()
        };
        let exclusion =
            |(any_of, except)| Ok(Exclusion { any_of: each(any_of)?, except: each(except)? });
        let terms = terms.into_iter().map(|(any_of, exclusions, weight)| {
            let exclusions = exclusions.into_iter().map(exclusion).collect::<Outcome<_>>()?;
            Ok(Term { any_of: each(any_of)?, exclusions, weight })
        });
        let terms = terms.collect::<Outcome<Vec<_>>>()?;
        Ok(Self(detached(py, 1, |workers| ranges::Range::new(&plan.0, &terms, out, workers))?))
    }

    fn __len__(&self) -> usize {
        self.0.hands.len()
    }

    #[getter]
    fn nbytes(&self) -> usize {
        size_of_val(&self.0.hands[..]) + size_of_val(&self.0.weights[..])
    }

    fn codes<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        PyArray1::from_vec(py, py.detach(|| self.0.codes()))
    }

    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, &self.0.weights)
    }
}
