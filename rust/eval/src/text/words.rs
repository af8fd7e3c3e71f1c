//! Reading a text a word at a time, in any notation.

use super::notation::{self, ANY_JOKER, Read, after, is_end_of_word, is_separator};
use crate::card::{self, UNKNOWN};

/// How the cards of a text may be written.
#[derive(Clone, Copy, Default)]
pub struct Notation<'a> {
    /// Whether `??` is a card.
    pub unknown: bool,
    /// More spellings of a plain joker.
    pub jokers: &'a [String],
    /// Whether to leave out what may as well be a name or a code: words, `SK` and `Jo`.
    pub is_cautious: bool,
}

type Reader = for<'t> fn(&Notation, &'t str) -> Read<'t>;

impl Notation<'_> {
    pub(super) fn rank_first<'t>(&self, text: &'t str) -> Read<'t> {
        let short_joker = || notation::short_joker(text).filter(|_| !self.is_cautious);
        self.or_joker(notation::rank_first(text).or_else(short_joker), text)
    }

    fn suit_first<'t>(&self, text: &'t str) -> Read<'t> {
        let card = notation::suit_first(text).filter(|_| !self.is_cautious);
        self.or_joker(card, text)
    }

    /// The longest reading, so that a joker spelled `X` does not hide `Xs`. It wins a tie.
    fn or_joker<'t>(&self, card: Read<'t>, text: &'t str) -> Read<'t> {
        let spellings = self.jokers.iter().filter(|spelling| !spelling.is_empty());
        let jokers = spellings.filter_map(|spelling| Some((ANY_JOKER, after(spelling, text)?)));
        jokers.chain(card).min_by_key(|(_, rest)| rest.len())
    }

    /// Whether the first word is all cards. Its cards are written alike, or `AsK` `h2` would pass.
    fn reads_word(&self, reader: Reader, mut text: &str) -> bool {
        while let Some((_, rest)) = reader(self, text) {
            if is_end_of_word(rest) {
                return true;
            }
            text = rest;
        }
        false
    }

    /// Each card of a text, and as an error each word that is not cards.
    pub(super) fn cards<'t>(&self, mut text: &'t str) -> impl Iterator<Item = Result<u8, &'t str>> {
        const READERS: [Reader; 2] =
            [|it, text| it.rank_first(text), |it, text| it.suit_first(text)];
        let mut within_word: Option<Reader> = None;
        let mut is_first = true;
        std::iter::from_fn(move || {
            if within_word.is_none() || is_end_of_word(text) {
                text = next_word(text, !std::mem::take(&mut is_first) && !self.is_cautious);
                let in_words = notation::in_words(text).filter(|(_, rest)| is_end_of_word(rest));
                if let Some((code, rest)) = in_words.filter(|_| !self.is_cautious) {
                    text = rest;
                    return Some(Ok(code));
                }
                within_word = READERS.into_iter().find(|&reader| self.reads_word(reader, text));
            }
            if let Some((code, rest)) = within_word.and_then(|reader| reader(self, text)) {
                text = rest;
                return Some(Ok(code));
            }
            let word = text.split(is_separator).next().filter(|word| !word.is_empty())?;
            text = &text[word.len()..];
            Some(Err(word))
        })
    }

    /// The text with its cards in the usual notation, if it has any.
    pub fn respelled(&self, text: &str) -> Option<String> {
        let name = |code| card::name(if code == ANY_JOKER { card::FIRST_JOKER } else { code });
        let words = self.cards(text).map(|word| word.map_or_else(str::to_owned, name));
        self.cards(text).any(is_known_card).then(|| words.collect::<Vec<_>>().join(" "))
    }

    /// Whether a text is cards, or at least half of it is, as in `Qh-Jh-Th` or `won with As Kd`.
    pub fn finds_cards_in(&self, text: &str) -> bool {
        // Nearly every text that is asked about has no card, so each way has a quick refusal.
        let bytes = text.as_bytes();
        if !self.jokers.is_empty() || notation::may_start_card(bytes) {
            let mut words = self.cards(text);
            if words.next().is_some_and(is_known_card) && words.all(|word| word.is_ok()) {
                return true;
            }
        }
        let usual = (0..bytes.len()).filter(|&at| notation::usual(&bytes[at..]).is_some());
        let mut starts = usual.filter(|&at| at == 0 || !bytes[at - 1].is_ascii_alphabetic());
        let ends_word = |at: usize| !bytes.get(at + 2).is_some_and(u8::is_ascii_lowercase);
        if !starts.any(ends_word) {
            return false;
        }
        let cautious = Self { is_cautious: true, ..*self };
        let words =
            text.split(['-', '/', '|', '+', '_', '.', ':']).flat_map(|it| cautious.cards(it));
        let (mut cards, mut others) = (0, 0);
        words.for_each(|word| if is_known_card(word) { cards += 1 } else { others += 1 });
        cards >= others.max(2)
    }
}

fn is_known_card(word: Result<u8, &str>) -> bool {
    word.is_ok_and(|code| code != UNKNOWN)
}

/// Passes over separators, an `and` between cards, and the `Card(` of a list that Python printed.
fn next_word(text: &str, may_follow_and: bool) -> &str {
    let text = text.trim_start_matches(is_separator);
    let and = after("and ", text).filter(|_| may_follow_and);
    and.or_else(|| after("card(", text)).map_or(text, |rest| rest.trim_start_matches(is_separator))
}
