//! The quick way to read the hands of a deal: text with no names, and any down cards first and in
//! round brackets. It gives up at anything else, and at any fault, which Python then reads in full.

use crate::cards::read_group;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use wildpoker_eval::text::{self, Cards, MAX_TEXT, Notation};
use wildpoker_eval::{CardSet, UNKNOWN};

/// The pieces of each hand, alternately up and down; the board; and the dead cards.
pub type Entered<'py> = (Vec<Bound<'py, PyList>>, Bound<'py, PyBytes>, Bound<'py, PyBytes>);

pub fn read<'py>(hands: &Bound<'py, PyList>, rest: [&Bound<PyAny>; 2]) -> Option<Entered<'py>> {
    let (py, notation) = (hands.py(), &Notation { unknown: true, ..Notation::default() });
    let (mut groups, mut sizes) = (Vec::with_capacity(12), Vec::new());
    for hand in hands {
        let before = groups.len();
        split_faces(hand.cast::<PyString>().ok()?.to_str().ok()?, |piece| {
            groups.push(Cards::default());
            groups.last_mut()?.read(piece, notation).ok()
        })?;
        sizes.push(groups.len() - before);
    }
    for given in rest {
        // An iterator could not be read a second time.
        (given.is_instance_of::<PyString>() || given.is_instance_of::<PyList>()).then_some(())?;
        groups.push(Cards::default());
        read_group(groups.last_mut()?, given, notation).ok()?;
    }
    text::number_jokers(&mut groups).ok()?;
    let known = || groups.iter().flat_map(Cards::codes).filter(|&&code| code != UNKNOWN);
    let distinct = known().fold(CardSet::EMPTY, |set, &code| set | CardSet::of(code));
    (distinct.len() == known().count()).then_some(())?;
    let mut codes = groups.iter().map(|cards| PyBytes::new(py, cards.codes()));
    let hands = sizes.into_iter().map(|size| PyList::new(py, codes.by_ref().take(size)).ok());
    Some((hands.collect::<Option<_>>()?, codes.next()?, codes.next()?))
}

fn split_faces(text: &str, mut take: impl FnMut(&str) -> Option<()>) -> Option<()> {
    (text.len() <= MAX_TEXT).then_some(())?;
    let (mut start, mut is_down) = (0, false);
    for (at, sign) in text.char_indices() {
        let end = match sign {
            '(' if !is_down && text.starts_with('(') => at,
            ')' if is_down => at + 1,
            // Colons follow names, and quotes may make the brackets those of a list.
            '(' | ')' | '[' | ']' | ':' | '：' | '\'' | '"' | '‘' | '“' => return None,
            _ => continue,
        };
        take(&text[start..end])?;
        (start, is_down) = (end, !is_down);
    }
    if is_down { None } else { take(&text[start..]) }
}
