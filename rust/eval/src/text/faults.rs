//! Why a word is not a card.

use super::notation::{self, after};
use crate::card::SUIT_LETTERS;
use crate::error::{Error, Kind, quote};

const HOW: &str = "give a rank (23456789TJQKA) and a suit (cdhs), as in Ks";

#[cold]
pub(super) fn not_a_card(word: &str) -> Error {
    let whole = quote(word);
    let message = if is_range(word) {
        format!("{whole} is not a card but a range, and here each card is needed: {HOW}")
    } else if after_ranks(word).is_some_and(str::is_empty) || is_rank_in_words(word) {
        format!("{whole} is not a card: suits are needed, so {HOW}")
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("{whole} is not a card: numbers are not read, and suits are needed, so {HOW}")
    } else if word.ends_with(':') {
        format!("{whole} is not a card, and a name is taken only before the cards of a seat")
    } else {
        let mut unread = word;
        while let Some((_, rest)) = notation::rank_first(unread) {
            unread = rest;
        }
        let is_whole = unread.len() == word.len() || unread.is_empty();
        let place = if is_whole { whole } else { format!("{} in {whole}", quote(unread)) };
        let fault = two_readings(unread)
            .unwrap_or_else(|| format!("is not a card: {HOW}, or Xx for a joker"));
        let message = format!("{place} {fault}");
        return Error { may_be_joker: true, ..Kind::Card.error(message) };
    };
    Error { may_be_joker: word.len() <= 2, ..Kind::Card.error(message) }
}

/// What to say of a text that starts with a joker as we write it, but for the letter case.
fn two_readings(text: &str) -> Option<String> {
    if after("xx", text).is_some() {
        return Some("may be a card not known, or a joker: write ?? or Xx".to_owned());
    }
    let (suit, _) = notation::suit(after("x", text)?)?;
    let suit = char::from(SUIT_LETTERS[usize::from(suit)]);
    Some(format!("may be a ten, or the joker of its suit: write T{suit} or X{suit}"))
}

/// What follows one rank or more.
fn after_ranks(word: &str) -> Option<&str> {
    let (_, rest) = notation::rank(word)?;
    Some(after_ranks(rest).unwrap_or(rest))
}

fn is_rank_in_words(word: &str) -> bool {
    notation::rank_in_words(word).is_some_and(|(_, rest)| ["", "s", "es"].contains(&rest))
}

/// `AKs`, `QQ+`, `22-66`, `AKo:0.5`, `15%` or `random`.
fn is_range(word: &str) -> bool {
    let two_ranks = notation::rank(word).and_then(|(_, rest)| notation::rank(rest));
    let is_term = two_ranks.is_some_and(|(_, rest)| {
        let suitedness = after("s", rest).or_else(|| after("o", rest));
        suitedness == Some("") || suitedness.unwrap_or(rest).starts_with(['+', '-', ':', '$', '!'])
    });
    let is_share = word.strip_suffix('%').is_some_and(|number| number.parse::<f32>().is_ok());
    is_term || is_share || after("random", word) == Some("")
}
