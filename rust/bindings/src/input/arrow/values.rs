//! Arrow values as Python's, for what is not read as rows of cards: deals, and wild ranks.

use super::texts::{Texts, is_text, keys_of};
use crate::errors::Outcome;
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, downcast_integer_array};
use arrow_schema::DataType;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use wildpoker_eval::Kind;

/// A text, a number or `None` for each row, or a list of those for a list or a table.
pub fn values(py: Python, array: &dyn Array) -> Outcome<Vec<Py<PyAny>>> {
    let lists = |rows: &mut dyn Iterator<Item = Option<ArrayRef>>| {
        let rows = rows.map(|row| row.map(|items| values(py, &*items)).transpose());
        objects(py, rows.collect::<Outcome<Vec<_>>>()?)
    };
    match array.data_type() {
        _ if array.logical_null_count() == array.len() => {
            Ok((0..array.len()).map(|_| py.None()).collect())
        }
        kind if is_text(kind) => {
            let texts = Texts::new(array);
            objects(py, (0..array.len()).map(|row| texts.text(row)))
        }
        DataType::Binary => objects(py, array.as_binary::<i32>()),
        DataType::LargeBinary => objects(py, array.as_binary::<i64>()),
        DataType::BinaryView => objects(py, array.as_binary_view()),
        DataType::List(_) => lists(&mut array.as_list::<i32>().iter()),
        DataType::LargeList(_) => lists(&mut array.as_list::<i64>().iter()),
        DataType::FixedSizeList(..) => lists(&mut array.as_fixed_size_list().iter()),
        DataType::Dictionary(..) => {
            let of_key = values(py, &**array.as_any_dictionary().values())?;
            objects(py, keys_of(array).into_iter().map(|key| of_key.get(key)))
        }
        DataType::Struct(_) => {
            let columns = array.as_struct().columns().iter().map(|it| values(py, &**it));
            let columns = columns.collect::<Outcome<Vec<_>>>()?;
            let cells = |row: usize| columns.iter().map(|it| &it[row]).collect::<Vec<_>>();
            objects(py, (0..array.len()).map(|row| array.is_valid(row).then(|| cells(row))))
        }
        _ => downcast_integer_array!(
            array => objects(py, array),
            kind => {
                let fault = format!("cards and ranks must be texts or whole numbers, not {kind}");
                Err(Kind::Type.error(fault).into())
            }
        ),
    }
}

fn objects<'py>(
    py: Python<'py>,
    items: impl IntoIterator<Item = impl IntoPyObject<'py>>,
) -> Outcome<Vec<Py<PyAny>>> {
    Ok(items.into_iter().map(|item| item.into_py_any(py)).collect::<PyResult<_>>()?)
}
