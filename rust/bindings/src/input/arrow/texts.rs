//! An Arrow column of text, in any of its layouts.

use arrow_array::cast::AsArray;
use arrow_array::{
    Array, LargeStringArray, StringArray, StringViewArray, downcast_dictionary_array,
};
use arrow_schema::DataType;
use std::borrow::Cow;

pub fn is_text(kind: &DataType) -> bool {
    match kind {
        DataType::Dictionary(_, values) => values.is_string(),
        _ => kind.is_string() || kind.is_null(),
    }
}

#[derive(Clone, Copy)]
enum Values<'a> {
    Small(&'a StringArray),
    Large(&'a LargeStringArray),
    Views(&'a StringViewArray),
    /// A column with nothing in it has no other type.
    Nulls,
}

/// The texts of an array for which `is_text` holds.
pub struct Texts<'a> {
    values: Values<'a>,
    /// For a dictionary.
    keys: Option<Vec<usize>>,
}

impl<'a> Texts<'a> {
    pub fn new(array: &'a dyn Array) -> Self {
        let (keys, values) = match array.as_any_dictionary_opt() {
            Some(dictionary) => (Some(keys_of(array)), &**dictionary.values()),
            None => (None, array),
        };
        let values = match values.data_type() {
            DataType::Utf8 => Values::Small(values.as_string()),
            DataType::LargeUtf8 => Values::Large(values.as_string()),
            DataType::Utf8View => Values::Views(values.as_string_view()),
            _ => Values::Nulls,
        };
        Self { values, keys }
    }

    /// As bytes, since nobody need have checked that they are UTF-8.
    #[inline(always)]
    pub fn get(&self, row: usize) -> Option<&'a [u8]> {
        let index = self.keys.as_ref().map_or(row, |keys| keys[row]);
        let is_there = |array: &dyn Array| index < array.len() && array.is_valid(index);
        match self.values {
            Values::Small(array) => is_there(array).then(|| array.value(index).as_bytes()),
            Values::Large(array) => is_there(array).then(|| array.value(index).as_bytes()),
            Values::Views(array) => is_there(array).then(|| array.value(index).as_bytes()),
            Values::Nulls => None,
        }
    }

    pub fn text(&self, row: usize) -> Option<Cow<'a, str>> {
        self.get(row).map(String::from_utf8_lossy)
    }
}

/// Each row's place among the values of a dictionary, or `usize::MAX` for a null.
pub fn keys_of(array: &dyn Array) -> Vec<usize> {
    downcast_dictionary_array!(
        array => array.keys_iter().map(|key| key.unwrap_or(usize::MAX)).collect(),
        _ => Vec::new()
    )
}
