//! Reading the cards of one call from text.

use super::faults;
use super::notation::{self, ANY_JOKER, is_separator};
use super::words::Notation;
use crate::card::{self, CODES, CardSet, FIRST_JOKER, RED_JOKER, UNKNOWN};
use crate::error::{Kind, Result, quote};
use std::fmt::Display;

/// The most characters in one text of cards. A whole deck in words has under 1,200.
pub const MAX_TEXT: usize = 2000;

/// The cards of one group as they were given. There is room for a whole deck.
#[derive(Clone, Copy)]
pub struct Cards {
    codes: [u8; CODES as usize],
    len: usize,
}

impl Default for Cards {
    fn default() -> Self {
        Self { codes: [card::NO_CARD; CODES as usize], len: 0 }
    }
}

impl Cards {
    #[inline]
    pub fn codes(&self) -> &[u8] {
        &self.codes[..self.len]
    }

    #[inline]
    pub fn push(&mut self, code: u8) -> Result<()> {
        let Some(slot) = self.codes.get_mut(self.len) else {
            return Err(Kind::Card.error(format!("too many cards: a deck has at most {CODES}")));
        };
        *slot = code;
        self.len += 1;
        Ok(())
    }

    /// Adds the cards of a text.
    #[inline]
    pub fn read(&mut self, text: &str, notation: &Notation) -> Result<()> {
        if text.len() > MAX_TEXT {
            check_length(text.chars().take(MAX_TEXT + 1).count())?;
        }
        let before = self.len;
        if self.read_rank_first(text, notation).is_some() {
            return Ok(());
        }
        self.len = before;
        self.read_word_by_word(text, notation)
    }

    /// As `read`, but it only says whether the text was cards, which is quicker if it is not.
    pub fn try_read(&mut self, text: &[u8]) -> bool {
        let Ok(text) = str::from_utf8(text) else { return false };
        let (before, notation) = (self.len, &Notation { unknown: true, ..Notation::default() });
        if text.len() > MAX_TEXT || text.contains('\\') {
            return self.read(text, notation).is_ok();
        }
        self.read_rank_first(text, notation).is_some() || {
            self.len = before;
            notation::may_start_card(text.as_bytes())
                && notation.cards(text).all(|card| card.is_ok_and(|code| self.push(code).is_ok()))
        }
    }

    /// As `read`, for bytes that should be UTF-8.
    #[inline]
    pub fn read_bytes(&mut self, text: &[u8], notation: &Notation) -> Result<()> {
        // No character has more than four bytes, so this much of a longer text is too long too.
        let text = &text[..text.len().min(4 * (MAX_TEXT + 1))];
        match str::from_utf8(text) {
            Ok(text) => self.read(text, notation),
            Err(_) => self.read(&String::from_utf8_lossy(text), notation),
        }
    }

    /// Adds the card of a text that is one item of a sequence.
    pub fn read_one(&mut self, text: &str, notation: &Notation) -> Result<()> {
        let before = self.len;
        self.read(text, notation)?;
        match self.len - before {
            1 => Ok(()),
            count => Err(Kind::Card
                .error(format!("{} is {count} cards: each item must be one", quote(text)))),
        }
    }

    /// The quick way, which needs no look ahead. It gives up at any other notation, or any fault.
    #[inline]
    fn read_rank_first(&mut self, text: &str, notation: &Notation) -> Option<()> {
        let (bytes, mut at) = (text.as_bytes(), 0);
        while at < bytes.len() {
            if let Some((code, length)) = notation::usual(&bytes[at..]) {
                self.push(code).ok()?;
                at += length;
                at += usize::from(bytes.get(at) == Some(&b' '));
            } else if matches!(bytes[at], b',' | b' ') {
                at += 1;
            } else {
                at = text.len() - self.read_unusual(&text[at..], notation)?.len();
            }
        }
        Some(())
    }

    /// Reads one separator, or a card that is not one letter and a suit, and gives what is left.
    fn read_unusual<'a>(&mut self, text: &'a str, notation: &Notation) -> Option<&'a str> {
        if let Some(rest) = text.strip_prefix(is_separator) {
            return Some(rest);
        }
        let (code, rest) = notation.rank_first(text)?;
        (code != UNKNOWN || notation.unknown).then_some(())?;
        self.push(code).ok().map(|()| rest)
    }

    #[inline(never)]
    fn read_word_by_word(&mut self, text: &str, notation: &Notation) -> Result<()> {
        // JSON may write a suit's symbol as an escape.
        let items = text.contains('\\').then(|| serde_json::from_str::<Vec<String>>(text).ok());
        let unescaped = items.flatten().map(|items| items.join(" "));
        for card in notation.cards(unescaped.as_deref().unwrap_or(text)) {
            let code = card.map_err(faults::not_a_card)?;
            if code == UNKNOWN && !notation.unknown {
                let fault = "'??' is a card not known, and here each must be known";
                return Err(Kind::Card.error(fault));
            }
            self.push(code)?;
        }
        Ok(())
    }
}

pub fn check_length(characters: usize) -> Result<()> {
    if characters > MAX_TEXT {
        let message = format!("the text is too long: cards take at most {MAX_TEXT} characters");
        return Err(Kind::Card.error(message));
    }
    Ok(())
}

/// Gives each plain joker that was text a code that no card of the call has.
#[inline]
pub fn number_jokers(groups: &mut [Cards]) -> Result<()> {
    if !groups.iter().any(|group| group.codes().contains(&ANY_JOKER)) {
        return Ok(());
    }
    let taken = groups.iter().fold(CardSet::EMPTY, |set, it| set | CardSet::of_codes(it.codes()));
    number_jokers_among(groups.iter_mut().flat_map(|group| &mut group.codes[..group.len]), taken)
}

/// As `number_jokers`, for some codes of a call whose cards are `taken`.
pub fn number_jokers_among<'a>(
    codes: impl Iterator<Item = &'a mut u8>,
    taken: CardSet,
) -> Result<()> {
    let mut free = (FIRST_JOKER..RED_JOKER).filter(|&code| !taken.has(code));
    for code in codes.filter(|code| **code == ANY_JOKER) {
        let too_many = || Kind::Card.error("too many jokers: a deck has at most six Xx");
        *code = free.next().ok_or_else(too_many)?;
    }
    Ok(())
}

/// Numbers the jokers of one call's groups, and refuses a card that is there twice.
pub fn finish<Place: Display>(groups: &mut [Cards], place: impl Fn(usize) -> Place) -> Result<()> {
    number_jokers(groups)?;
    let is_known = |code: &&u8| **code != UNKNOWN;
    let known: Vec<Vec<u8>> =
        groups.iter().map(|it| it.codes().iter().filter(is_known).copied().collect()).collect();
    card::distinct(&known.iter().map(Vec::as_slice).collect::<Vec<_>>(), place).map(drop)
}

/// The codes of the distinct, known cards in a text.
pub fn parse(text: &str) -> Result<Vec<u8>> {
    let mut groups = [Cards::default()];
    groups[0].read(text, &Notation::default())?;
    finish(&mut groups, |_| "the cards")?;
    Ok(groups[0].codes().to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::notation::{plain_length, read_plain};

    #[test]
    fn the_quick_way_reads_what_word_by_word_does() {
        let pieces = [
            "A", "2", "10", "0", "T", "h", "S", "♠", "\u{fe0f}", " ", "X", "x", "Jo", "joker", "🂮",
            "??", "*", "'", "ce", " of ", "pades",
        ];
        let jokers = ["*".to_owned()];
        let notation = Notation { unknown: true, jokers: &jokers, is_cautious: false };
        let mut read = 0;
        for number in 0..pieces.len().pow(4) {
            let piece = |place| pieces[number / pieces.len().pow(place) % pieces.len()];
            let text: String = (0..4).map(piece).collect();
            let (mut quick, mut slow) = (Cards::default(), Cards::default());
            if quick.read_rank_first(&text, &notation).is_some() {
                assert_eq!(slow.read_word_by_word(&text, &notation), Ok(()), "{text}");
                assert_eq!(quick.codes(), slow.codes(), "{text}");
                read += 1;
            }
        }
        assert!(read > 5000, "{read}");
    }

    #[test]
    fn only_trying_to_read_gives_what_reading_does() {
        let pieces = [
            "A",
            "10",
            "s",
            "S",
            "♠",
            " ",
            "Xx",
            "??",
            "mucked",
            "the ",
            "Card(",
            "ace of ",
            "red ",
            "joker",
            "[\"",
            "\"]",
            "\\u2660",
            "and ",
            "five of clubs",
            "é",
        ];
        let (notation, mut read) = (Notation { unknown: true, ..Notation::default() }, 0);
        for number in 0..pieces.len().pow(4) {
            let piece = |place| pieces[number / pieces.len().pow(place) % pieces.len()];
            let text: String = (0..4).map(piece).collect();
            let (mut tried, mut cards) = (Cards::default(), Cards::default());
            let is_read = cards.read(&text, &notation).is_ok();
            assert_eq!(tried.try_read(text.as_bytes()), is_read, "{text}");
            assert!(!is_read || tried.codes() == cards.codes(), "{text}");
            read += usize::from(is_read);
        }
        assert!(read > 1000, "{read}");
    }

    #[test]
    fn plain_text_is_read_as_any_text_is() {
        let pieces = ["As", "td", "2C", " ", ",", "Xx", "K", "1", "é", "Qh"];
        let mut read = 0;
        for number in 0..pieces.len().pow(5) {
            let piece = |place| pieces[number / pieces.len().pow(place) % pieces.len()];
            let text: String = (0..1 + number as u32 % 7).map(piece).collect();
            let Some(length) = plain_length(text.as_bytes()) else { continue };
            let (mut codes, mut cards) = (vec![0; length], Cards::default());
            if read_plain(text.as_bytes(), &mut codes) {
                assert_eq!(cards.read_word_by_word(&text, &Notation::default()), Ok(()), "{text}");
                assert_eq!(codes, cards.codes(), "{text}");
                read += 1;
            }
        }
        assert!(read > 5000, "{read}");
    }
}
