//! Pay tables of video poker, and playing them.

use crate::cards::Codes;
use crate::errors::Outcome;
use crate::running::detached;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use wildpoker_eval::{CardSet, Error, Kind};
use wildpoker_odds::video::{self, Line, Mistake, Pay, SIZE};

/// A line's hand; the masks of its ranks, its kicker and its cards; its exact and its rounded pay.
type GivenLine = (Option<String>, u64, u64, u64, String, f64);
/// The fields of a `Mistake`, with cards as masks.
type MistakeFields = (f64, u64, u64, u64, u32);

#[pyclass(frozen, module = "wildpoker._core")]
pub struct PayTable(video::PayTable);

fn bad_line(fault: impl ToString) -> Error {
    Kind::Rules.error(fault.to_string())
}

fn line((hand, ranks, kicker, holds, exact, rounded): GivenLine) -> Outcome<(Line, Pay)> {
    let [ranks, kicker, holds] = [ranks, kicker, holds].map(CardSet::from_code_mask);
    let hand = serde_json::from_value(hand.into()).map_err(bad_line)?;
    let line = Line { hand, ranks: ranks.ranks(), kicker: kicker.ranks(), holds };
    Ok((line, Pay { exact: exact.parse().map_err(bad_line)?, rounded }))
}

#[pymethods]
impl PayTable {
    #[new]
    fn new(jokers: &[u8], wild: u64, lines: Vec<GivenLine>) -> Outcome<Self> {
        let lines = lines.into_iter().map(line).collect::<Outcome<_>>()?;
        let (jokers, wild) = (CardSet::of_codes(jokers), CardSet::from_code_mask(wild));
        Ok(Self(video::PayTable::new(jokers, wild, lines)?))
    }

    fn outcome(&self, hand: &[u8]) -> Outcome<usize> {
        Ok(self.0.outcome(self.0.checked(hand)?))
    }
}

#[pyclass(frozen, module = "wildpoker._core")]
pub struct Machine(video::Machine);

#[pymethods]
impl Machine {
    #[new]
    fn new(py: Python, table: &PayTable, earlier: Vec<PyRef<Self>>) -> Self {
        let earlier: Vec<_> = earlier.iter().map(|it| &it.0).collect();
        Self(py.detach(|| video::Machine::new(table.0.clone(), &earlier)))
    }

    #[getter]
    fn nbytes(&self) -> usize {
        self.0.bytes()
    }

    #[getter]
    fn deals(&self) -> u64 {
        self.0.deals()
    }

    fn has_the_counts_of(&self, table: &PayTable) -> bool {
        self.0.has_the_counts_of(&table.0)
    }

    fn holds(&self, hand: &[u8]) -> Outcome<Vec<(u64, Vec<i32>)>> {
        let holds = self.0.holds(hand)?.into_iter();
        Ok(holds.map(|(kept, counts)| (kept.code_mask(), counts)).collect())
    }

    fn hold_rows(
        &self,
        hands: &Codes,
        kept: &Bound<PyArray2<bool>>,
        means: &Bound<PyArray1<f64>>,
        first_row: usize,
        threads: usize,
    ) -> Outcome<()> {
        let (py, hands) = (hands.py(), hands.try_readonly()?);
        let (mut kept, mut means) = (kept.try_readwrite()?, means.try_readwrite()?);
        let (hands, kept) = (hands.as_slice()?.as_chunks().0, kept.as_slice_mut()?.as_chunks_mut());
        let means = means.as_slice_mut()?;
        detached(py, threads, |workers| self.0.hold_rows(hands, kept.0, means, first_row, workers))
    }

    fn analyze(&self, py: Python, threads: usize) -> Outcome<Vec<i64>> {
        detached(py, threads, |workers| self.0.analyze(workers))
    }

    fn list_deals<'py>(&self, py: Python<'py>, first: u64, count: usize) -> PyResult<Codes<'py>> {
        let deals = self.0.list_deals(first, count);
        let shape = [deals.len(), SIZE];
        PyArray1::from_vec(py, deals.into_flattened()).reshape(shape)
    }

    fn price(
        &self,
        hands: &Codes,
        kept: &Bound<PyArray2<bool>>,
        earlier: Vec<MistakeFields>,
        threads: usize,
    ) -> Outcome<(Vec<i64>, Vec<MistakeFields>)> {
        let (py, hands, kept) = (hands.py(), hands.try_readonly()?, kept.try_readonly()?);
        let (hands, kept) = (hands.as_slice()?.as_chunks().0, kept.as_slice()?.as_chunks().0);
        let earlier = earlier.into_iter().map(mistake).collect();
        let (chances, worst) =
            detached(py, threads, |workers| self.0.price(hands, kept, earlier, workers))?;
        Ok((chances, worst.into_iter().map(fields).collect()))
    }
}

fn mistake((loss, class, hand, kept, deals): MistakeFields) -> Mistake {
    let [class, hand, kept] = [class, hand, kept].map(CardSet::from_code_mask);
    Mistake { loss, class, hand, kept, deals }
}

fn fields(Mistake { loss, class, hand, kept, deals }: Mistake) -> MistakeFields {
    (loss, class.code_mask(), hand.code_mask(), kept.code_mask(), deals)
}
