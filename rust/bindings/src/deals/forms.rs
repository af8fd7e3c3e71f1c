//! Putting the cards of a seat's text, or a board's, in the columns of the flow.
//!
//! Texts that differ only in their cards have one *shape*, such as `(__ __ __) __ __ __ __`. Python
//! has the rules for names, brackets and several boards, so it is asked to read the first text of
//! each shape. The cards of the others go where that one's went.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rustc_hash::FxHashMap;
use std::sync::Mutex;
use wildpoker_eval::card::{CODES, FIRST_JOKER, MAX_CARDS, NO_CARD, UNKNOWN};
use wildpoker_eval::rows::tally;
use wildpoker_eval::text::{self, ANY_JOKER, Cards, Piece};
use wildpoker_eval::workers::locked;
use wildpoker_game::Plan;

/// What became of a row. The largest of its texts' is the row's.
pub const READ: u8 = 0;
/// Codes may not hold all that it says, so it must be read as a single deal is.
pub const UNSURE: u8 = 1;
pub const BAD: u8 = 2;

/// The most bytes in a text that is read here.
pub const LONGEST_TEXT: usize = 255;
const MOST_SHAPES: usize = 4096;
const MOST_TEMPLATES: usize = 6;
/// In a shape, it comes before the kind of a card. No UTF-8 has it.
const CARD: u8 = 0xff;

/// How the texts of one shape are read.
#[derive(Clone, Copy)]
struct Form {
    status: u8,
    /// For each card in the text, its column, or `NO_CARD` if it has none.
    columns: [u8; MAX_CARDS],
}

impl Form {
    fn unread(status: u8) -> Self {
        Self { status, columns: [NO_CARD; MAX_CARDS] }
    }
}

type Known = FxHashMap<Vec<u8>, Form>;

fn remember(known: &mut Known, shape: &[u8], form: Form) {
    if known.len() == MOST_SHAPES {
        known.clear();
    }
    known.insert(shape.to_vec(), form);
}

/// The forms that one call has met.
pub struct Forms<'a> {
    plan: &'a Plan,
    /// Gives the codes of one text by column, or else its status.
    read_one: &'a Py<PyAny>,
    width: usize,
    /// Whether separators may say in which order the cards go.
    has_groups: bool,
    /// For each code, what sets it apart from an ordinary card in the reading of a hand.
    kinds: [u8; 256],
    known: Mutex<Known>,
    pub raised: Mutex<Option<PyErr>>,
}

impl<'a> Forms<'a> {
    pub fn new(plan: &'a Plan, read_one: &'a Py<PyAny>, width: usize, has_groups: bool) -> Self {
        let (it, mut kinds) = (&plan.outline, [0; 256]);
        let sets = [it.bring_free_cards, it.bring_bought_cards, it.may_be_exposed, it.washouts];
        for code in 0..CODES {
            let kind = sets.iter().fold(0, |kind, set| 2 * kind + u8::from(set.has(code)));
            kinds[usize::from(code)] = kind;
        }
        kinds[usize::from(ANY_JOKER)] = 16 + kinds[usize::from(FIRST_JOKER)];
        kinds[usize::from(UNKNOWN)] = 32;
        let (known, raised) = Default::default();
        Self { plan, read_one, width, has_groups, kinds, known, raised }
    }

    /// The form of a text that has this shape and these cards. It is `None` if they are bad ones,
    /// which says nothing of the shape.
    fn learn(&self, text: &str, shape: &[u8], mut cards: Cards) -> Option<Form> {
        if let Some(&form) = locked(&self.known).get(shape) {
            return Some(form);
        }
        text::number_jokers(std::slice::from_mut(&mut cards)).ok()?;
        let known = Vec::from_iter(cards.codes().iter().copied().filter(|&it| it != UNKNOWN));
        if (tally(&known).0 & self.plan.deck).len() < known.len() {
            return None;
        }
        let ask = |py: Python| {
            let answer = self.read_one.bind(py).call1((text,))?;
            let Ok(placed) = answer.cast::<PyBytes>().map(|it| it.as_bytes()) else {
                return answer.extract().map(Form::unread);
            };
            let mut form = Form::unread(READ);
            for (column, code) in form.columns.iter_mut().zip(cards.codes()) {
                let place = placed.iter().position(|it| it == code && *it != UNKNOWN);
                *column = place.map_or(NO_CARD, |place| place as u8);
            }
            let is_all_there = tally(placed).0 == tally(&known).0 && placed.len() <= self.width;
            let fits = is_all_there && cards.codes().len() <= MAX_CARDS;
            Ok(if fits { form } else { Form::unread(UNSURE) })
        };
        if locked(&self.raised).is_some() {
            return Some(Form::unread(BAD));
        }
        let form = Python::attach(ask).unwrap_or_else(|error| {
            locked(&self.raised).get_or_insert(error);
            Form::unread(BAD)
        });
        remember(&mut locked(&self.known), shape, form);
        Some(form)
    }
}

/// A shape whose ordinary cards have two letters each, so that all is at a fixed place.
struct Template {
    length: usize,
    /// The place of each byte that is not of such a card, and the byte.
    fixed: Vec<[u8; 2]>,
    /// The place of each card, and its column.
    cards: Vec<[u8; 2]>,
    status: u8,
}

impl Template {
    /// Says whether the text fits. If not, it may still have written to `out`.
    #[inline(always)]
    fn read(&self, text: &[u8], kinds: &[u8; 256], out: &mut [u8]) -> bool {
        let mut differences = 0;
        for &[at, byte] in &self.fixed {
            differences |= text[usize::from(at)] ^ byte;
        }
        for &[at, column] in &self.cards {
            let letters = [text[usize::from(at)], text[usize::from(at) + 1]];
            let code = text::plain_card(letters).unwrap_or(UNKNOWN);
            differences |= kinds[usize::from(code)];
            if let Some(slot) = out.get_mut(usize::from(column)) {
                *slot = code;
            }
        }
        differences == 0
    }
}

/// Reads the texts of one column, on one thread.
pub struct TextReader<'a> {
    forms: &'a Forms<'a>,
    templates: Vec<Template>,
    known: Known,
    shape: Vec<u8>,
}

impl<'a> TextReader<'a> {
    pub fn new(forms: &'a Forms) -> Self {
        Self { forms, templates: Vec::new(), known: Known::default(), shape: Vec::new() }
    }

    /// Puts the cards of a text in `out`, which is all padding, and gives its status.
    #[inline(always)]
    pub fn read(&mut self, text: &[u8], out: &mut [u8]) -> u8 {
        for template in self.templates.iter().filter(|it| it.length == text.len()) {
            if template.read(text, &self.forms.kinds, out) {
                return template.status;
            }
            out.fill(NO_CARD);
        }
        self.read_by_shape(text, out)
    }

    #[inline(never)]
    fn read_by_shape(&mut self, text: &[u8], out: &mut [u8]) -> u8 {
        let text = Some(text).filter(|it| it.len() <= LONGEST_TEXT).map(str::from_utf8);
        let Some(Ok(text)) = text else { return UNSURE };
        let (cards, is_in_place) = self.find_shape(text);
        let form = match self.known.get(&self.shape) {
            Some(&form) => form,
            None => {
                let Some(form) = self.forms.learn(text, &self.shape, cards) else { return BAD };
                remember(&mut self.known, &self.shape, form);
                form
            }
        };
        if is_in_place && self.shape.len() == text.len() && self.templates.len() < MOST_TEMPLATES {
            self.templates.extend(self.template(text.as_bytes(), cards.codes(), form));
        }
        for (&code, &column) in cards.codes().iter().zip(&form.columns) {
            if let Some(slot) = out.get_mut(usize::from(column)) {
                *slot = code;
            }
        }
        form.status
    }

    /// Sets `shape`, and gives the cards that are left out of it and whether the rest is in place.
    fn find_shape(&mut self, text: &str) -> (Cards, bool) {
        let (Forms { kinds, has_groups, .. }, shape) = (self.forms, &mut self.shape);
        let name_ends = text.bytes().rposition(|byte| byte == b':').map_or(0, |colon| colon + 1);
        let ((name, hand), mut cards) = (text.split_at(name_ends), Cards::default());
        shape.clear();
        shape.extend(name.bytes());
        let is_rank_first = text::pieces(hand).all(|(piece, characters)| {
            match piece {
                Piece::Card(code) => {
                    shape.extend([CARD, kinds[usize::from(code)]]);
                    return cards.push(code).is_ok();
                }
                Piece::Gap => shape.extend(characters.bytes()),
                Piece::Other => return false,
            }
            true
        });
        if is_rank_first {
            return (cards, true);
        }
        shape.clear();
        cards = Cards::default();
        let is_one_run = !has_groups && !text.contains(['(', ')', '[', ']']);
        if is_one_run && cards.try_read(text.as_bytes()) {
            shape.extend(cards.codes().iter().flat_map(|&it| [CARD, kinds[usize::from(it)], b' ']));
            return (cards, false);
        }
        // Such as `mucked`, which is its own shape.
        shape.extend(text.bytes());
        (Cards::default(), true)
    }

    /// For the text whose `shape` was just found, and is as long.
    fn template(&self, text: &[u8], codes: &[u8], form: Form) -> Option<Template> {
        if codes.iter().any(|&code| code != UNKNOWN && self.forms.kinds[usize::from(code)] != 0) {
            return None;
        }
        let (mut fixed, mut cards, mut at) = (Vec::new(), Vec::new(), 0);
        let mut columns = form.columns.into_iter();
        while at < text.len() {
            let is_card = self.shape[at] == CARD;
            let column = if is_card { columns.next()? } else { NO_CARD };
            if is_card && text[at] != b'?' {
                text::plain_card([text[at], text[at + 1]])?;
                cards.push([at as u8, column]);
                at += 2;
            } else {
                fixed.push([at as u8, text[at]]);
                at += 1;
            }
        }
        Some(Template { length: text.len(), fixed, cards, status: form.status })
    }
}
