//! Taking arrays over from the capsules of the Arrow C interface.

use crate::errors::Outcome;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, make_array};
use arrow_schema::{DataType, Field};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::ffi::{CStr, c_int, c_void};
use wildpoker_eval::{Error, Kind, Result};

pub type Arrays = Box<dyn Iterator<Item = Result<ArrayRef>> + Send>;

pub fn unreadable(cause: impl ToString) -> Error {
    // Only words cross the interface, so they alone tell that the producer was interrupted.
    let words = cause.to_string();
    let kind = if words.contains("KeyboardInterrupt") { Kind::Interrupted } else { Kind::Value };
    kind.error(format!("the Arrow data cannot be read: {words}"))
}

/// The type and the chunks of what offers a stream or an array.
pub fn open(values: &Bound<PyAny>) -> Outcome<(Field, Arrays)> {
    match values.getattr_opt("__arrow_c_stream__")? {
        Some(export) => open_stream(&export.call0()?.cast_into().map_err(PyErr::from)?),
        None => open_array(values.call_method0("__arrow_c_array__")?.extract()?),
    }
}

/// arrow-rs has a reader of streams, but that gives no chance to `prepare` an array.
fn open_stream(capsule: &Bound<PyCapsule>) -> Outcome<(Field, Arrays)> {
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
    // SAFETY: a capsule of this name holds a stream, which its consumer may move out of it.
    // That spares a copy of the column as Python objects, which takes hundreds of times as long.
    let mut stream = unsafe { FFI_ArrowArrayStream::from_raw(stream.as_ptr().cast()) };
    let (Some(_), Some(get_schema), Some(get_next)) =
        (stream.release(), stream.get_schema(), stream.get_next())
    else {
        return Err(unreadable("the stream has been read already").into());
    };
    let field = Field::try_from(&ask(&mut stream, get_schema, FFI_ArrowSchema::empty())?);
    let field = field.map_err(unreadable)?;
    let kind = field.data_type().clone();
    let next = move || match ask(&mut stream, get_next, FFI_ArrowArray::empty()) {
        Ok(array) if array.is_released() => None,
        // SAFETY: every array of a stream has the type of its schema.
        asked => Some(asked.and_then(|array| unsafe { import(array, &kind) })),
    };
    Ok((field, Box::new(std::iter::from_fn(next).fuse())))
}

/// Has one of a stream's own callbacks fill `out`.
fn ask<T>(
    stream: &mut FFI_ArrowArrayStream,
    callback: unsafe extern "C" fn(*mut FFI_ArrowArrayStream, *mut T) -> c_int,
    mut out: T,
) -> Result<T> {
    // SAFETY: the stream has not been released. Its last error is null, or a C string that lasts
    // until the next call.
    unsafe {
        let code = callback(stream, &mut out);
        if code == 0 {
            return Ok(out);
        }
        Err(match stream.get_last_error().map(|get| get(stream)).filter(|it| !it.is_null()) {
            Some(words) => unreadable(CStr::from_ptr(words).to_string_lossy()),
            None => unreadable(format!("error {code}")),
        })
    }
}

fn open_array((schema, array): (Bound<PyCapsule>, Bound<PyCapsule>)) -> Outcome<(Field, Arrays)> {
    let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = array.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
    // SAFETY: capsules of these names hold a schema and an array of it. Both are alive until this
    // function returns, and a consumer may move the array out of its own.
    unsafe {
        let field = Field::try_from(schema.as_ref()).map_err(unreadable)?;
        let array = import(FFI_ArrowArray::from_raw(array.as_ptr()), field.data_type());
        Ok((field, Box::new(std::iter::once(array))))
    }
}

/// # Safety
///
/// The array is of that type, and keeps the interface's rules.
unsafe fn import(mut array: FFI_ArrowArray, kind: &DataType) -> Result<ArrayRef> {
    if array.is_released() {
        return Err(unreadable("the array has been read already"));
    }
    // SAFETY: the caller vouches for the array, which starts as a `Header` does.
    unsafe {
        prepare((&raw mut array).cast(), kind)?;
        from_ffi_and_data_type(array, kind.clone()).map(make_array).map_err(unreadable)
    }
}

/// The first fields of the interface's `ArrowArray`, which arrow-rs keeps private.
#[repr(C)]
struct Header {
    length: i64,
    null_count: i64,
    offset: i64,
    n_buffers: i64,
    n_children: i64,
    buffers: *const c_void,
    children: *const *mut Header,
}

/// Deals with two ways in which polars breaks the interface's rules. It gives a column of nothing
/// but nulls a buffer, for which arrow-rs would refuse it. And older versions apply the offset of a
/// slice with nulls twice, so that its children are too short and arrow-rs would panic.
///
/// # Safety
///
/// As for `import`, and nothing else is using the array.
unsafe fn prepare(array: *mut Header, kind: &DataType) -> Result<()> {
    let (children, least_per_row) = match kind {
        DataType::Struct(columns) => (&columns[..], 1),
        DataType::FixedSizeList(item, size) => (std::slice::from_ref(item), i64::from(*size)),
        DataType::List(item) | DataType::LargeList(item) => (std::slice::from_ref(item), 0),
        _ => (&[][..], 0),
    };
    // SAFETY: an array points to `n_children` others, which have the types of its type's children.
    unsafe {
        if kind.is_null() {
            (*array).n_buffers = 0;
        }
        for (at, field) in children.iter().enumerate().take((*array).n_children as usize) {
            let child = *(*array).children.add(at);
            if (*child).length < ((*array).offset + (*array).length) * least_per_row {
                let fault =
                    "it has fewer items than its rows need; if it is from polars, upgrade that";
                return Err(unreadable(fault));
            }
            prepare(child, field.data_type())?;
        }
    }
    Ok(())
}
