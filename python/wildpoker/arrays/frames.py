"""The columns and tables of other libraries, told apart without importing any of them."""

import sys
from collections.abc import Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core import ArrowStream, columns_without_index

_FEW_TEXTS = 64


class Column(list[Any]):
    """The rows of a column or a table. Unlike a plain list, it is never the cards of one board."""


def _is_a(values: object, library: str, *classes: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(values, tuple(getattr(module, it) for it in classes))


def is_pandas(values: object) -> bool:
    return _is_a(values, "pandas", "Series", "DataFrame")


def is_pandas_frame(values: object) -> bool:
    return _is_a(values, "pandas", "DataFrame")


def is_pyarrow_column(values: object) -> bool:
    return _is_a(values, "pyarrow", "Array", "ChunkedArray")


def few_texts(values: Any) -> list[object] | None:
    """A short polars column of strings as a list, which is quicker than exporting it."""
    is_short = _is_a(values, "polars", "Series") and len(values) <= _FEW_TEXTS
    return values.to_list() if is_short and values.dtype == sys.modules["polars"].String else None


def as_rows(frame: Any) -> Any:
    """A polars frame, or its one column unless that is codes, which would be taken for one row."""
    return frame if frame.width > 1 or frame.dtypes[0].is_integer() else frame.to_series()


def has_array_columns(values: Any) -> bool:
    """Whether it is a polars frame of several columns with one `Array` type of integers."""
    if not (_is_a(values, "polars", "DataFrame") and values.width > 1):
        return False
    kind, *others = values.dtypes
    is_array = _is_a(kind, "polars", "Array") and kind.inner.is_integer()
    return is_array and all(other == kind for other in others)


def pandas_columns(values: Any) -> list[Any]:
    return [column for _, column in values.items()] if is_pandas_frame(values) else [values]


def is_query(values: object) -> bool:
    """Whether it is DuckDB's. Asking its length runs it, and running it ends any other query."""
    return _is_a(values, "duckdb", "DuckDBPyRelation", "DuckDBPyConnection")


def offers_arrow(values: object) -> bool:
    """Whether it has the Arrow C interface, for a stream or for one array."""
    return hasattr(values, "__arrow_c_stream__") or hasattr(values, "__arrow_c_array__")


def without_index(values: Any) -> Any:
    """A pandas or polars frame without a column that was an index. Rust does it for the others."""
    if is_pandas_frame(values) or _is_a(values, "polars", "DataFrame"):
        kept = columns_without_index(list(map(str, values.columns)))
        if len(kept) < len(values.columns):
            return values.iloc[:, kept] if is_pandas(values) else values[:, kept]
    return values


def open_arrow(values: Any) -> ArrowStream | None:
    """`None` unless the values are in Arrow's memory, or come in it. A stream opens only once."""
    if is_query(values):
        # What `execute` gives is the connection itself, which offers no stream.
        return ArrowStream.open(values if offers_arrow(values) else values.to_arrow_reader(), None)
    if is_pandas(values):
        # pandas would convert any other column whole, and before version 3 it offers no stream.
        arrays = [column.array for column in pandas_columns(values)]
        if not all(_is_a(it, "pandas.arrays", "ArrowExtensionArray") for it in arrays):
            return None
        columns = [array.__arrow_array__() for array in arrays]
    elif _is_a(values, "polars", "Series", "DataFrame"):
        # Handed over whole, a frame would join its chunks.
        columns = values.get_columns() if values.shape[1:] else [values]
        if any(column.dtype.is_object() for column in columns):
            return None
    elif offers_arrow(values):
        return ArrowStream.open(values, len(values) if isinstance(values, Sized) else None)
    else:
        return None
    if len(values.shape) == 1:
        return ArrowStream.open(columns[0], len(values))
    return ArrowStream.of_columns(columns, len(values)) if columns else None


def as_numbers(values: Any, stream: ArrowStream) -> NDArray[Any] | None:
    """What was opened as `stream`, as an array of integers, if its library can give one."""
    is_array = _is_a(values, "polars", "Series", "DataFrame") or _is_a(
        values, "pyarrow", "Array", "ChunkedArray", "Table", "RecordBatch"
    )
    array = np.asarray(values) if is_array and stream.holds_only_numbers else None
    return array if array is not None and array.dtype.kind in "iu" else None


def read_whole(values: Any) -> Any:
    """A column or a table as an array of integers, or else a `Column`. Anything else is as it was.

    A null is `None`, and a table of one column that is not of codes is that column.
    """
    values = without_index(values)
    if stream := open_arrow(values):
        array = as_numbers(values, stream)
        return Column(stream.to_list()) if array is None else array
    if not is_pandas(values):
        return values
    array = np.asarray(values)
    if array.dtype.kind in "iu":
        return array
    cells = np.where(values.isna(), np.array(None), values.astype(object))
    is_one_column = cells.shape[1:] == (1,) and values.dtypes.iloc[0].kind not in "iu"
    return Column((cells[:, 0] if is_one_column else cells).tolist())
