//! The ways to write one card. Each function reads a card from the start of a text, and gives it
//! with what is left.

use crate::card::{
    BLACK_JOKER, FIRST_SUIT_JOKER, MAX_CARDS, RANK_LETTERS, RED_JOKER, SUIT_LETTERS, UNKNOWN,
};

/// Stands for a plain joker in text until all the cards of a call are known.
pub const ANY_JOKER: u8 = 253;
const NEITHER: u8 = 0x80;
const TEN: u8 = 8;

const fn positions(letters: &[u8]) -> [u8; 256] {
    let (mut table, mut index) = ([NEITHER; 256], 0);
    while index < letters.len() {
        table[letters[index].to_ascii_lowercase() as usize] = index as u8;
        table[letters[index].to_ascii_uppercase() as usize] = index as u8;
        index += 1;
    }
    table
}

const RANKS: [u8; 256] = positions(RANK_LETTERS);
const SUITS: [u8; 256] = positions(SUIT_LETTERS);

#[rustfmt::skip]
const RANK_WORDS: [(&str, u8); 15] = [
    ("two", 0), ("deuce", 0), ("three", 1), ("trey", 1), ("four", 2), ("five", 3), ("six", 4),
    ("seven", 5), ("eight", 6), ("nine", 7), ("ten", 8), ("jack", 9), ("queen", 10), ("king", 11),
    ("ace", 12),
];
const SUIT_WORDS: [(&str, u8); 4] = [("club", 0), ("diamond", 1), ("heart", 2), ("spade", 3)];
const COLOUR_WORDS: [(&str, u8); 2] = [("red", RED_JOKER), ("black", BLACK_JOKER)];
const WITHOUT_A_RANK: [(&str, u8); 5] = [
    ("joker", ANY_JOKER),
    ("jkr", ANY_JOKER),
    ("??", UNKNOWN),
    ("xr", RED_JOKER),
    ("xb", BLACK_JOKER),
];
/// These ask for a symbol as text or as an emoji, and are not seen.
const EMOJI_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

pub(super) type Read<'a> = Option<(u8, &'a str)>;

#[inline]
pub(super) fn is_separator(character: char) -> bool {
    match character {
        ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}' => true,
        '\'' | '"' | '‘' | '’' | '“' | '”' => true,
        // A byte-order mark and a zero-width space.
        '\u{feff}' | '\u{200b}' => true,
        _ => character.is_whitespace() || EMOJI_SELECTORS.contains(&character),
    }
}

pub(super) fn is_end_of_word(rest: &str) -> bool {
    rest.chars().next().is_none_or(is_separator)
}

/// What follows `start`, whatever its letter case.
#[inline]
pub(super) fn after<'a>(start: &str, text: &'a str) -> Option<&'a str> {
    let first = text.as_bytes().get(..start.len())?;
    first.eq_ignore_ascii_case(start.as_bytes()).then(|| &text[start.len()..])
}

fn one_of<'a>(words: &[(&str, u8)], text: &'a str) -> Read<'a> {
    words.iter().find_map(|&(word, value)| Some((value, after(word, text)?)))
}

/// Whether the first two bytes of a text could be those of a card in any notation.
pub(super) fn may_start_card(bytes: &[u8]) -> bool {
    // Of the words that do not start with a rank's letter.
    const STARTS_OF_WORDS: [&[u8; 2]; 10] =
        [b"de", b"fo", b"fi", b"si", b"se", b"ei", b"ni", b"re", b"bl", b"10"];
    let &[first, second, ..] = bytes else { return false };
    let is_rank = RANKS[first as usize] != NEITHER || matches!(first, b'0' | b'x' | b'X');
    let is_suit_first = SUITS[first as usize] != NEITHER
        && (RANKS[second as usize] != NEITHER || second == b'1' || !second.is_ascii());
    let is_word = || STARTS_OF_WORDS.contains(&&[first, second].map(|it| it.to_ascii_lowercase()));
    !first.is_ascii_alphanumeric()
        || (is_rank && !second.is_ascii_digit())
        || is_suit_first
        || is_word()
}

/// `Ks`, `10s` or `K♠`, and its length in bytes.
#[inline]
pub(super) fn usual(bytes: &[u8]) -> Option<(u8, usize)> {
    let (rank, letters) = match *bytes {
        [letter, ..] if RANKS[letter as usize] != NEITHER => (RANKS[letter as usize], 1),
        [b'1', b'0', ..] => (TEN, 2),
        _ => return None,
    };
    let (suit, length) = first_suit(&bytes[letters..])?;
    Some((rank * 4 + suit, letters + length))
}

/// For each two bytes, the code of the card that they are, or `NEITHER`.
static PAIRS: [u8; 1 << 16] = {
    let (mut codes, mut pair) = ([NEITHER; 1 << 16], 0);
    while pair < codes.len() {
        let (rank, suit) = (RANKS[pair % 256], SUITS[pair / 256]);
        if rank != NEITHER && suit != NEITHER {
            codes[pair] = rank * 4 + suit;
        }
        pair += 1;
    }
    codes
};

/// The code of two letters such as `Ks`.
#[inline(always)]
pub fn plain_card(letters: [u8; 2]) -> Option<u8> {
    Some(PAIRS[usize::from(u16::from_le_bytes(letters))]).filter(|&code| code != NEITHER)
}

/// How many cards a text has if it is plain: `AsKs`, or `As Ks` or `As,Ks`, as programs write them.
#[inline(always)]
pub fn plain_length(text: &[u8]) -> Option<usize> {
    let length = u8::try_from(text.len()).ok().map(u32::from)?;
    let (cards, rest) = match text.get(2) {
        Some(b' ' | b',') => ((length + 1) / 3, (length + 1) % 3),
        _ => (length / 2, length % 2),
    };
    Some(cards as usize).filter(|cards| rest == 0 && (1..=MAX_CARDS).contains(cards))
}

/// Fills `plain_length` codes, with no branch on a card, and says whether the text was plain.
#[inline(always)]
pub fn read_plain(text: &[u8], codes: &mut [u8]) -> bool {
    // With the commonest lengths as constants, the loop unrolls.
    match (codes.len(), text.len()) {
        (7, 20) => read_at_intervals(&text[..20], &mut codes[..7], 3),
        (5, 14) => read_at_intervals(&text[..14], &mut codes[..5], 3),
        (cards, length) if length == 2 * cards => read_at_intervals(text, codes, 2),
        _ => read_at_intervals(text, codes, 3),
    }
}

#[inline(always)]
fn read_at_intervals(text: &[u8], codes: &mut [u8], interval: usize) -> bool {
    let (mut all_codes, mut other_separators) = (0, 0);
    for (index, code) in codes.iter_mut().enumerate() {
        let at = index * interval;
        *code = PAIRS[usize::from(u16::from_le_bytes([text[at], text[at + 1]]))];
        all_codes |= *code;
        if interval > 2 && index > 0 {
            other_separators |= text[at - 1] ^ text[2];
        }
    }
    all_codes & NEITHER == 0 && other_separators == 0
}

/// The suit that some UTF-8 starts with, and its length in bytes.
#[inline]
fn first_suit(bytes: &[u8]) -> Option<(u8, usize)> {
    match *bytes {
        [letter, ..] if SUITS[letter as usize] != NEITHER => Some((SUITS[letter as usize], 1)),
        // ♠♡♢♣♤♥♦♧ are in sequence, and ❤ is the emoji that people take for hearts.
        [0xe2, 0x99, symbol @ 0xa0..=0xa7, ..] => Some((3 - symbol % 4, 3)),
        [0xe2, 0x9d, 0xa4, ..] => Some((SUITS[b'h' as usize], 3)),
        _ => None,
    }
}

pub(super) fn suit(text: &str) -> Read<'_> {
    first_suit(text.as_bytes()).map(|(suit, length)| (suit, &text[length..]))
}

/// `K`, `7`, `T` or `10`.
pub(super) fn rank(text: &str) -> Read<'_> {
    match *text.as_bytes() {
        [b'1', b'0', ..] => Some((TEN, &text[2..])),
        [letter, ..] if RANKS[letter as usize] != NEITHER => {
            Some((RANKS[letter as usize], &text[1..]))
        }
        _ => None,
    }
}

pub(super) fn rank_in_words(text: &str) -> Read<'_> {
    one_of(&RANK_WORDS, text)
}

/// `Ks`, `10h`, `0h`, `🂮`, a joker or `??`.
pub(super) fn rank_first(text: &str) -> Read<'_> {
    let with_suit = |(in_clubs, rest)| suit(rest).map(|(suit, rest)| (in_clubs + suit, rest));
    let in_clubs = match text.as_bytes() {
        [b'0', ..] => Some((TEN * 4, &text[1..])),
        // Only in just this case: logs mask a card as `XX` or `xx`, and some write a ten as `XC`.
        [b'X', b'x', ..] => return Some((ANY_JOKER, &text[2..])),
        [b'X', b'c' | b'd' | b'h' | b's', ..] => Some((FIRST_SUIT_JOKER, &text[1..])),
        _ => rank(text).map(|(rank, rest)| (rank * 4, rest)),
    };
    in_clubs.and_then(with_suit).or_else(|| one_of(&WITHOUT_A_RANK, text)).or_else(|| picture(text))
}

/// One of Unicode's playing cards, which stand in a row of 16 for each suit, from spades down.
fn picture(text: &str) -> Read<'_> {
    let mut characters = text.chars();
    let place = u32::from(characters.next()?).checked_sub(u32::from('🂠'))?;
    let place = u8::try_from(place).ok().filter(|&place| place < 64)?;
    let (suit, number) = (3 - place / 16, place % 16);
    let code = match number {
        0 if place == 0 => UNKNOWN,
        1 => 12 * 4 + suit,
        2..=11 => (number - 2) * 4 + suit,
        // A knight stands between the jack and the queen.
        13 | 14 => (number - 3) * 4 + suit,
        // Their colours only tell them apart, and do not limit them.
        15 if place > 15 => ANY_JOKER,
        _ => return None,
    };
    Some((code, characters.as_str()))
}

/// `SK`, `S10` or `♠K`.
pub(super) fn suit_first(text: &str) -> Read<'_> {
    let (suit, rest) = suit(text)?;
    let (rank, rest) = rank(rest.trim_start_matches(EMOJI_SELECTORS))?;
    Some((rank * 4 + suit, rest))
}

/// `Jo`.
pub(super) fn short_joker(text: &str) -> Read<'_> {
    Some((ANY_JOKER, after("jo", text)?))
}

/// `king of spades`, `the_10_of_hearts`, `K ♠` or `red joker`.
pub(super) fn in_words(text: &str) -> Read<'_> {
    fn next_word(text: &str) -> &str {
        text.trim_start_matches(|it: char| it.is_whitespace() || it == '_' || it == '-')
    }
    let text = after("the", text).map_or(text, next_word);
    if let Some((joker, rest)) = one_of(&COLOUR_WORDS, text) {
        return Some((joker, after("joker", next_word(rest))?));
    }
    let (rank, rest) = rank_in_words(text).or_else(|| rank(text))?;
    let rest = next_word(rest);
    let rest = after("of", rest).map_or(rest, next_word);
    let (suit, rest) = match one_of(&SUIT_WORDS, rest) {
        Some((suit, rest)) => (suit, after("s", rest).unwrap_or(rest)),
        None => suit(rest).filter(|_| !rest.starts_with(|it: char| it.is_ascii()))?,
    };
    Some((rank * 4 + suit, rest))
}
