//! The entries of the engine's log that an observation records.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// By its column in the field `betting`.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Check,
    Call,
    BetOrRaise,
    Fold,
}

/// The cards are as the observing seat saw them.
pub enum Event {
    Betting {
        seat: usize,
        round: usize,
        action: Action,
        chips: f64,
    },
    TurnedUp(Vec<u8>),
    Taken(Vec<u8>),
    /// Thrown away, passed on, or offered. A card on offer is gone unless it is taken.
    Gone(Vec<u8>),
    Discarded {
        seat: usize,
        cards: Vec<u8>,
    },
    Arranged {
        seat: usize,
        cards: Vec<u8>,
    },
    Shown {
        seat: usize,
        cards: Vec<u8>,
    },
    Paid {
        seat: usize,
        chips: f64,
    },
    Declared {
        seat: usize,
        /// High and low, or in and out.
        columns: [bool; 2],
    },
}

impl Event {
    /// Reads only the attributes that the entry's kind needs, since each is a call into Python.
    #[inline]
    pub fn from_entry(entry: &Bound<PyAny>) -> PyResult<Option<Self>> {
        let py = entry.py();
        let seat = || entry.getattr(intern!(py, "seat"))?.extract();
        let cards = || entry.getattr(intern!(py, "cards"))?.extract();
        let chips = || entry.getattr(intern!(py, "amount"))?.extract();
        let betting = |action| match entry.getattr(intern!(py, "round"))?.extract()? {
            Some(round) => {
                Ok(Some(Self::Betting { seat: seat()?, round, action, chips: chips()? }))
            }
            None => Ok(None),
        };
        Ok(Some(match entry.getattr(intern!(py, "kind"))?.cast::<PyString>()?.to_str()? {
            "check" => return betting(Action::Check),
            "call" => return betting(Action::Call),
            "bet" | "raise" | "freeze" => return betting(Action::BetOrRaise),
            "fold" => return betting(Action::Fold),
            "expose" if entry.getattr(intern!(py, "secret"))?.is_truthy()? => return Ok(None),
            "up" | "show" | "expose" => Self::TurnedUp(cards()?),
            "take" => Self::Taken(cards()?),
            "throw" | "give" | "offer" => Self::Gone(cards()?),
            "discard" => Self::Discarded { seat: seat()?, cards: cards()? },
            "arrange" => Self::Arranged { seat: seat()?, cards: cards()? },
            "showdown" => Self::Shown { seat: seat()?, cards: cards()? },
            "pay" => Self::Paid { seat: seat()?, chips: chips()? },
            "declare" | "declared" => {
                let half: String = entry.getattr(intern!(py, "half"))?.extract()?;
                let columns = [["high", "both", "in"], ["low", "both", "out"]]
                    .map(|words| words.contains(&half.as_str()));
                Self::Declared { seat: seat()?, columns }
            }
            _ => return Ok(None),
        }))
    }
}
