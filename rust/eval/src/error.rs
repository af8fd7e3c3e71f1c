//! What a caller can get wrong, and how messages write text and numbers.

use std::fmt::{self, Display};

/// In Python, each is a class of exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Card,
    DuplicateCard,
    Rules,
    Deal,
    /// `??` where a card must be known, or one outside the deck: both a bad card and a bad deal.
    UnknownCard,
    Value,
    /// Something that is no card at all.
    Type,
    Interrupted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: Kind,
    pub message: String,
    pub row: Option<usize>,
    pub seat: Option<usize>,
    /// The argument that would mend it, whose name belongs at the end of the message.
    pub argument: Option<&'static str>,
    /// Whether it is about a word that might be somebody's spelling of a joker.
    pub may_be_joker: bool,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Kind {
    #[cold]
    pub fn error(self, message: impl Into<String>) -> Error {
        let message = message.into();
        Error { kind: self, message, row: None, seat: None, argument: None, may_be_joker: false }
    }
}

impl Error {
    #[cold]
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    #[cold]
    pub fn in_row(self, row: usize) -> Self {
        Self { row: Some(row), ..self.at(format_args!("row {row}")) }
    }

    /// Notes the seat that the message is about.
    #[cold]
    pub fn of_seat(self, seat: usize) -> Self {
        Self { seat: Some(seat), ..self }
    }

    /// Ends the message with some words and the name of an argument.
    #[cold]
    pub fn advising(self, words: &str, argument: &'static str) -> Self {
        Self { message: self.message + words, argument: Some(argument), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.message, self.argument.unwrap_or_default())
    }
}

impl std::error::Error for Error {}

/// Short, and with nothing that a terminal would obey.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 40;
    let start: String = text.chars().take(SHOWN).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.escape_debug())
}

/// A number as people read it, such as `2,598,960`.
pub fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
