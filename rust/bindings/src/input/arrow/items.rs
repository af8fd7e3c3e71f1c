//! Arrow values that are each one card: the items of lists, and the cells of a table.

use super::texts::{Texts, is_text, keys_of};
use crate::input::read::{Role, UNREAD};
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrowNativeTypeOp, downcast_integer_array};
use arrow_schema::DataType;
use std::ops::BitOr;
use wildpoker_eval::card::{self, CODES, NO_CARD};
use wildpoker_eval::text::{self, Cards, Notation};
use wildpoker_eval::{Error, Kind, Result};

pub fn is_code(kind: &DataType) -> bool {
    match kind {
        DataType::Dictionary(_, values) => values.is_integer(),
        _ => kind.is_integer(),
    }
}

pub fn is_one_card(kind: &DataType) -> bool {
    is_code(kind) || is_text(kind)
}

/// The items of an array for which `is_one_card` holds.
pub enum Items<'a> {
    Codes(&'a dyn Array),
    Texts(Texts<'a>),
    /// The keys of a dictionary, and its codes.
    Keys(Vec<usize>, &'a dyn Array),
}

impl<'a> Items<'a> {
    pub fn new(array: &'a dyn Array) -> Self {
        match array.as_any_dictionary_opt() {
            _ if is_text(array.data_type()) => Self::Texts(Texts::new(array)),
            Some(dictionary) => Self::Keys(keys_of(array), &**dictionary.values()),
            None => Self::Codes(array),
        }
    }

    /// Fills a code for each item that is plainly a card or padding, and `UNREAD` for the others.
    /// It says whether there are any of those.
    pub fn read_plain(&self, codes: &mut [u8]) -> bool {
        match self {
            &Self::Codes(array) => {
                let are_cards =
                    downcast_integer_array!(array => narrow(array.values(), codes), _ => false);
                let Some(nulls) = array.nulls().filter(|nulls| nulls.null_count() > 0) else {
                    return !are_cards && codes.contains(&UNREAD);
                };
                let missing = codes.iter_mut().zip(nulls).filter(|(_, is_valid)| !is_valid);
                missing.for_each(|(code, _)| *code = UNREAD);
                true
            }
            Self::Texts(texts) => {
                for (index, code) in codes.iter_mut().enumerate() {
                    let letters = texts.get(index).and_then(|text| text.try_into().ok());
                    *code = letters.and_then(text::plain_card).unwrap_or(UNREAD);
                }
                codes.contains(&UNREAD)
            }
            &Self::Keys(ref keys, values) => {
                let mut of_key = vec![UNREAD; values.len()];
                Self::Codes(values).read_plain(&mut of_key);
                for (code, &key) in codes.iter_mut().zip(keys) {
                    *code = of_key.get(key).copied().unwrap_or(UNREAD);
                }
                codes.contains(&UNREAD)
            }
        }
    }

    /// The code of an item that was `UNREAD`, or what is wrong with it.
    pub fn read_one(&self, index: usize, role: Role) -> Result<u8> {
        match self {
            Self::Texts(texts) if role.coerces => {
                let mut cards = Cards::default();
                let is_cards = texts.get(index).is_some_and(|text| cards.try_read(text));
                Ok(if let (true, &[code]) = (is_cards, cards.codes()) { code } else { UNREAD })
            }
            _ if role.coerces => Ok(UNREAD),
            Self::Codes(array) if array.is_null(index) => Err(null_card()),
            &Self::Codes(array) => Err(downcast_integer_array!(
                array => card::bad_code(array.value(index)),
                _ => null_card()
            )),
            Self::Texts(texts) => {
                let mut cards = Cards::default();
                cards.read_one(&texts.text(index).ok_or_else(null_card)?, &Notation::default())?;
                Ok(cards.codes()[0])
            }
            Self::Keys(keys, values) if keys[index] < values.len() => {
                Self::Codes(*values).read_one(keys[index], role)
            }
            Self::Keys(..) => Err(null_card()),
        }
    }
}

/// Gives `true` if each is a card, which the bits that any of them has can tell.
fn narrow<T>(numbers: &[T], codes: &mut [u8]) -> bool
where
    T: ArrowNativeTypeOp + BitOr<Output = T> + TryInto<u8>,
{
    let mut all_bits = T::ZERO;
    for (code, &number) in codes.iter_mut().zip(numbers) {
        (*code, all_bits) = (number.as_usize() as u8, all_bits | number);
    }
    let is_code = |byte: u8| byte < CODES || byte == NO_CARD;
    match all_bits.try_into() {
        Ok(..CODES) => return true,
        Ok(_) => {
            codes.iter_mut().for_each(|code| *code = if is_code(*code) { *code } else { UNREAD })
        }
        Err(_) => {
            for (code, &number) in codes.iter_mut().zip(numbers) {
                *code = number.try_into().ok().filter(|&byte| is_code(byte)).unwrap_or(UNREAD);
            }
        }
    }
    false
}

/// It may be a card that was lost as well as one that was never dealt.
#[cold]
fn null_card() -> Error {
    Kind::Type.error(format!(
        "a card must be a text or a code, not null; where a hand is shorter, fill its codes with \
         {NO_CARD} or join its texts into one"
    ))
}

/// The bytes of an array of `uint8` with no null.
pub fn bytes_of(array: &dyn Array) -> Option<&[u8]> {
    let bytes = array.as_primitive_opt::<arrow_array::types::UInt8Type>()?;
    (bytes.null_count() == 0).then(|| &bytes.values()[..])
}
