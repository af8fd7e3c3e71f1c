"""Hands or boards in any container, handed to Rust some rows at a time."""

import abc
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import ArrowRows, ArrowStream, read_cards
from ..arrays import CHUNK_ITEMS, first_outside, integer_array
from ..arrays.frames import (
    Column,
    is_pandas,
    is_pandas_frame,
    is_pyarrow_column,
    open_arrow,
    pandas_columns,
    without_index,
)
from ..cards import MAX_CARDS, NO_CARD, CardsLike, check_one_board
from ..checks import is_whole_number, wrong_type
from ..errors import CardError

_OBJECT_ROWS = 1 << 15
# The rows of a stream that has no length may exist only while they are held.
_STREAM_ROWS = 1 << 19
_ARROW_ROWS = 1 << 24


class ArrowStreamExportable(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


RowsLike: TypeAlias = ArrayLike | Iterable[CardsLike] | ArrowStreamExportable


class ListChunk:
    """Some items of a list. A slice would touch each of them twice more, at half the speed."""

    def __init__(self, items: list[object], start: int, length: int) -> None:
        self.items, self.start, self.length = items, start, length

    def __len__(self) -> int:
        return self.length


Readable: TypeAlias = NDArray[np.uint8] | ArrowRows | list[object] | ListChunk | NDArray[np.object_]
"""Rows as Rust takes them."""


class Reader(abc.ABC):
    """Rows that are taken once, in order."""

    n_rows: int | None
    """`None` for a stream that does not say."""
    most: int
    """How many to take at a time, so that memory does not grow with their number."""

    @abc.abstractmethod
    def take(self, n_rows: int) -> Readable:
        """The next rows, which are fewer only at the end."""


class _ArrowReader(Reader):
    def __init__(self, stream: ArrowStream) -> None:
        self._stream, self.n_rows = stream, stream.n_rows
        self.most = _STREAM_ROWS if self.n_rows is None else _ARROW_ROWS

    def take(self, n_rows: int) -> Readable:
        return self._stream.take(n_rows)


class _ListReader(Reader):
    def __init__(self, items: list[object]) -> None:
        self._items, self._taken = items, 0
        self.n_rows, self.most = len(items), _OBJECT_ROWS

    def take(self, n_rows: int) -> Readable:
        n_left = max(0, len(self._items) - self._taken)
        part = ListChunk(self._items, self._taken, min(n_rows, n_left))
        self._taken += len(part)
        return part


class _SliceReader(Reader):
    """An array, a tuple, a Series or a data frame."""

    def __init__(self, values: Any, name: str) -> None:
        self._rows, self._name, self._taken = _by_index(values), name, 0
        if _is_column_of_hands(self._part(slice(1))):
            self._rows = _by_index(self._rows[:, 0])
        self.n_rows = len(values)
        first = self._part(slice(1))
        if not _is_codes(first):
            self.most = _OBJECT_ROWS
        elif is_read_in_place(values):
            self.most = sys.maxsize
        else:
            self.most = max(1, CHUNK_ITEMS // max(1, first.size))

    def _part(self, rows: slice) -> Any:
        part = self._rows[rows]
        return _as_array(part, self._name) if is_pandas_frame(part) else part

    def take(self, n_rows: int) -> Readable:
        part = self._part(slice(self._taken, self._taken + n_rows))
        self._taken += len(part)
        if is_read_in_place(part):
            return np.asarray(part)
        # As a list, a number that is no byte is refused in its turn, after the rows before it.
        if _is_codes(part) and (part.dtype == np.uint8 or not first_outside(part, NO_CARD)):
            return np.asarray(part).astype(np.uint8)
        if _is_pandas_series(part):
            return np.asarray(part, dtype=object)
        if type(part) is np.ndarray and part.dtype == object and part.ndim == 1:
            return part
        return _as_list(part)


def opened(values: Any, whole: bool = False) -> Any:
    """Arrow data as a `Reader`, or as a `Column` if it is not rows of cards. Others are as given.

    With `whole`, a stream is read to its end at once.
    """
    if values is None or type(values) in (np.ndarray, list, str):
        return values  # Asking each library would add half to the time of a small call.
    values = without_index(values)
    if not (stream := open_arrow(values)):
        return values
    if not stream.holds_rows:
        # pyarrow lists layouts that Rust does not, such as views of lists.
        return Column(values.to_pylist() if is_pyarrow_column(values) else stream.to_list())
    if whole:
        stream.read_ahead()
    return _ArrowReader(stream)


def reader(values: Any, name: str) -> Reader:
    """For anything that holds a hand, or a board, in each row, once it has been `opened`."""
    if isinstance(values, Reader):
        return values
    if isinstance(values, str | bytes | bytearray | Mapping | Set):
        raise wrong_type(name, "an array or a sequence of hands", values)
    if _is_pandas_series(values) and _holds_objects(values):
        return _SliceReader(np.asarray(values), name)
    if isinstance(values, tuple) or _is_series(values) or is_pandas_frame(values):
        return _SliceReader(values, name)
    if hasattr(values, "__array__") or isinstance(values, memoryview):
        return _SliceReader(_as_array(values, name), name)
    if not isinstance(values, Iterable):
        raise wrong_type(name, "an array or a sequence of hands", values)
    return _ListReader(values if type(values) is list else list(values))


def is_one_board(board: Any) -> bool:
    """Text is one board, and so is a flat sequence of single cards, unless a column of texts."""
    if isinstance(board, str | Set):
        return True
    if isinstance(board, Column) or _is_series(board):
        first = _as_list(_by_index(board)[: MAX_CARDS + 1])
        return len(first) > 0 and all(map(is_whole_number, first))
    if isinstance(board, np.ndarray) and board.ndim != 1:
        return False
    if not isinstance(board, Sequence | np.ndarray):
        return False
    return all(map(_is_one_card, board[: MAX_CARDS + 1]))


def one_board(board: Any) -> Readable:
    """A board for which `is_one_board` holds, as one row that serves every hand."""
    cards: Any = _as_list(board) if _is_series(board) else board
    check_one_board(cards)
    read_cards([cards], ["the board"], False)
    return [cards]


def _is_one_card(item: object) -> bool:
    if not isinstance(item, str):
        return is_whole_number(item)
    try:
        return len(read_cards([item], ["the board"], False)[0]) == 1
    except CardError:
        return len(item) <= len("10s")


def _holds_objects(series: Any) -> bool:
    """Whether pandas keeps a column as an array of Python objects, which is quicker to slice."""
    return series.dtype == object or getattr(series.dtype, "storage", None) == "python"


def shares_memory(out: NDArray[Any], values: object) -> bool:
    """Whether an array, or a pandas object over arrays, may be in the memory of `out`."""
    if is_pandas(values):
        arrays = [it.to_numpy() for it in pandas_columns(values) if isinstance(it.dtype, np.dtype)]
    else:
        arrays = [values] if isinstance(values, np.ndarray | memoryview) else []
    return any(np.may_share_memory(out, array) for array in arrays)


def _is_series(values: object) -> bool:
    """Whether it is a column of pandas or polars."""
    return hasattr(type(values), "to_list")


def _is_pandas_series(values: object) -> bool:
    return is_pandas(values) and not is_pandas_frame(values)


def _by_index(values: Any) -> Any:
    """A pandas object may be labelled by numbers that are not its row numbers."""
    return values.iloc if is_pandas(values) else values


def _is_column_of_hands(first_row: object) -> bool:
    """Whether a table has one column, which is not of codes."""
    if not (isinstance(first_row, np.ndarray) and first_row.shape == (1, 1)):
        return False
    return not (_is_codes(first_row) or is_whole_number(first_row[0, 0]))


def _is_codes(rows: object) -> bool:
    return isinstance(rows, np.ndarray) and rows.dtype.kind in "iu"


def is_read_in_place(rows: object) -> bool:
    """Whether it is an array of bytes that are all side by side, by rows or by columns."""
    return isinstance(rows, np.ndarray) and rows.dtype == np.uint8 and rows.flags.forc


def _as_array(values: Any, name: str) -> NDArray[Any]:
    """Rows of codes, or else texts and other objects with one or two dimensions."""
    array = values if isinstance(values, np.ndarray) else np.asarray(values)
    if array.dtype.kind == "f" and array.size and is_pandas(values) and np.isnan(array).all():
        array = array.astype(object)  # pandas gives floats to a column with nothing in it.
    if array.dtype.kind in "OUT" and array.ndim in (1, 2):
        return array
    array = integer_array(array, name)
    if array.shape == (0,):
        return array.reshape(0, 0)
    if array.ndim != 2:
        raise CardError(f"{name} must have a row for each hand, (n, k), not shape {array.shape}")
    return array


def _as_list(rows: Any) -> list[object]:
    for method in ("to_list", "tolist"):
        if hasattr(rows, method):
            rows = getattr(rows, method)()
            break
    return rows if isinstance(rows, list) else list(rows)
