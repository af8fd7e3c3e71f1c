//! A text as its cards and what stands between them.

use super::notation::{is_separator, usual};
use super::words::Notation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A card that is written rank first, or `??`.
    Card(u8),
    /// A separator, or a stroke between boards.
    Gap,
    /// All the rest, from the first thing that is neither.
    Other,
}

/// The pieces of a text, each with its characters.
pub fn pieces(mut text: &str) -> impl Iterator<Item = (Piece, &str)> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let (piece, length) = if let Some((code, length)) = usual(text.as_bytes()) {
            (Piece::Card(code), length)
        } else if is_separator(first) || matches!(first, '/' | '|') {
            (Piece::Gap, first.len_utf8())
        } else if let Some((code, rest)) = Notation::default().rank_first(text) {
            (Piece::Card(code), text.len() - rest.len())
        } else {
            (Piece::Other, text.len())
        };
        let characters;
        (characters, text) = text.split_at(length);
        Some((piece, characters))
    })
}
