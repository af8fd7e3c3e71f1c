//! Writing numbers and cards into the fields of an observation.

use pyo3::prelude::*;

/// Where a field lies in the array.
#[derive(FromPyObject)]
pub struct Field {
    start: usize,
    shape: Vec<usize>,
}

pub struct Values<'a> {
    pub values: Vec<f32>,
    pub columns: &'a [Option<usize>],
}

impl Values<'_> {
    /// Changes the number at a place in a field. Places past the end share the last one.
    fn change(&mut self, field: &Field, place: &[usize], change: impl Fn(f32) -> f32) {
        let mut offset = 0;
        for (&length, &index) in field.shape.iter().zip(place) {
            let Some(last) = length.checked_sub(1) else { return };
            offset = offset * length + index.min(last);
        }
        if let Some(value) = self.values.get_mut(field.start + offset) {
            *value = change(*value);
        }
    }

    pub fn set(&mut self, field: &Field, place: &[usize], value: f32) {
        self.change(field, place, |_| value);
    }

    pub fn add(&mut self, field: &Field, place: &[usize], value: f32) {
        self.change(field, place, |old| old + value);
    }

    /// Changes a card's number in a field, or in one `row` of it. A hidden card has none.
    fn change_card(
        &mut self,
        field: &Field,
        row: Option<usize>,
        code: u8,
        to: impl Fn(f32) -> f32,
    ) {
        match (row, self.columns.get(usize::from(code))) {
            (Some(row), Some(&Some(column))) => self.change(field, &[row, column], to),
            (None, Some(&Some(column))) => self.change(field, &[column], to),
            _ => {}
        }
    }

    pub fn mark(&mut self, field: &Field, row: Option<usize>, codes: impl IntoIterator<Item = u8>) {
        codes.into_iter().for_each(|code| self.change_card(field, row, code, |_| 1.0));
    }

    pub fn unmark(&mut self, field: &Field, codes: impl IntoIterator<Item = u8>) {
        codes.into_iter().for_each(|code| self.change_card(field, None, code, |_| 0.0));
    }

    /// Plain jokers share a column, so it may hold more than 1.
    pub fn count(&mut self, field: &Field, row: Option<usize>, code: u8) {
        self.change_card(field, row, code, |count| count + 1.0);
    }

    pub fn number_in_order(&mut self, field: &Field, row: Option<usize>, codes: &[u8]) {
        for (&code, place) in codes.iter().zip(1_u8..=u8::MAX) {
            self.change_card(field, row, code, |_| place.into());
        }
    }
}
