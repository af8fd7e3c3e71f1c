"""Hands or boards in any container, handed to Rust some rows at a time."""

import dataclasses
import functools
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import ArrowRows, ArrowStream, read_cards
from ..arrays import CHUNK_ITEMS, as_bytes, integer_array, is_bytes
from ..arrays.frames import (
    Column,
    is_pandas,
    is_pandas_frame,
    is_pyarrow_column,
    open_arrow,
    pandas_columns,
    without_index,
)
from ..cards import MAX_CARDS, CardsLike, check_one_board
from ..checks import is_whole_number, wrong_type
from ..errors import CardError

OBJECT_ROWS = 1 << 15
# The rows of a stream that has no length may exist only while they are held.
_STREAM_ROWS = 1 << 19
_ARROW_ROWS = 1 << 24


class ArrowStreamExportable(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


RowsLike: TypeAlias = ArrayLike | Iterable[CardsLike] | ArrowStreamExportable


class ListChunk:
    """Some items of a list. A slice would touch each of them twice more, at half the speed."""

    def __init__(self, items: list[object], start: int, length: int) -> None:
        self.items, self.start = items, start
        self.length = max(0, min(length, len(items) - start))

    def __len__(self) -> int:
        return self.length


Readable: TypeAlias = NDArray[np.uint8] | ArrowRows | list[object] | ListChunk | NDArray[np.object_]
"""Rows as Rust takes them."""


@dataclasses.dataclass
class Reader:
    """Rows that are taken once, in order."""

    read: Callable[[int, int], Readable]
    """Gives the rows from a start, up to a count."""
    n_rows: int | None
    """`None` for a stream that does not say."""
    most: int
    """How many to take at a time, so that memory does not grow with their number."""
    n_taken: int = 0

    def take(self, n_rows: int) -> Readable:
        """The next rows, which are fewer only at the end."""
        rows = self.read(self.n_taken, n_rows)
        self.n_taken += len(rows)
        return rows

    def count(self) -> int:
        """Reads on to the end, to learn how many rows there are."""
        while len(self.take(self.most)):
            pass
        return self.n_taken


def _slice_reader(values: Any, name: str, coerces: bool) -> Reader:
    """For an array, a tuple, a Series or a data frame."""
    rows = _by_index(values)

    def part(start: int, count: int) -> Any:
        some = sliced(rows, start, count)
        return _as_array(some, name) if is_pandas_frame(some) else some

    if _is_column_of_hands(first := part(0, 1)):
        rows = _by_index(rows[:, 0])
    most = OBJECT_ROWS
    if _is_codes(first):
        most = sys.maxsize if is_read_in_place(values) else CHUNK_ITEMS // max(1, first.size)
    return Reader(
        lambda start, count: _readable(part(start, count), coerces), len(values), max(1, most)
    )


def sliced(rows: Any, start: int, count: int) -> Any:
    return rows[start : start + count]


def listed(rows: Any, start: int = 0, stop: int = sys.maxsize) -> list[Any]:
    """Some of the rows that a `Reader` gave, as Python's objects."""
    if isinstance(rows, ArrowRows):
        return rows.to_list(start, stop)
    if isinstance(rows, ListChunk):
        return rows.items[rows.start + start : rows.start + min(stop, rows.length)]
    return _as_list(rows[start:stop])


def _readable(rows: Any, coerces: bool) -> Readable:
    if is_read_in_place(rows):
        return np.asarray(rows)
    # As a list, a number that is no byte is refused in its turn, after the rows before it.
    if _is_codes(rows) and ((fits := is_bytes(rows)) or coerces):
        return np.asarray(rows).astype(np.uint8) if fits else as_bytes(np.asarray(rows))
    if _is_pandas_series(rows):
        return np.asarray(rows, dtype=object)
    if type(rows) is np.ndarray and rows.dtype == object and rows.ndim == 1:
        return rows
    return _as_list(rows)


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
    return stream_reader(stream)


def stream_reader(stream: ArrowStream) -> Reader:
    most = _STREAM_ROWS if stream.n_rows is None else _ARROW_ROWS
    return Reader(lambda start, count: stream.take(count), stream.n_rows, most)


def reader(values: Any, name: str, coerces: bool) -> Reader:
    """For anything that holds a hand, or a board, in each row, once it has been `opened`.

    If it `coerces`, a number that is no byte becomes one that is no card.
    """
    if isinstance(values, Reader):
        return values
    if isinstance(values, str | bytes | bytearray | Mapping | Set):
        raise wrong_type(name, "an array or a sequence of hands", values)
    if _is_pandas_series(values) and _holds_objects(values):
        return _slice_reader(np.asarray(values), name, coerces)
    if isinstance(values, tuple) or _is_series(values) or is_pandas_frame(values):
        return _slice_reader(values, name, coerces)
    if hasattr(values, "__array__") or isinstance(values, memoryview):
        return _slice_reader(_as_array(values, name), name, coerces)
    if not isinstance(values, Iterable):
        raise wrong_type(name, "an array or a sequence of hands", values)
    items = values if type(values) is list else list(values)
    return Reader(functools.partial(ListChunk, items), len(items), OBJECT_ROWS)


def is_one_board(board: Any) -> bool:
    """Text is one board, and so is a flat sequence of single cards, unless a column of texts."""
    if isinstance(board, str | Set):
        return True
    if isinstance(board, Column) or _is_series(board):
        first = _as_list(_by_index(board)[: MAX_CARDS + 1])
        return len(first) > 0 and all(map(is_whole_number, first))
    if isinstance(board, np.ndarray | memoryview) and board.ndim != 1:
        return False
    if not isinstance(board, Sequence | np.ndarray):
        return False
    return all(map(is_one_card, board[: MAX_CARDS + 1]))


def one_board(board: Any) -> Readable:
    """A board for which `is_one_board` holds, as one row that serves every hand."""
    cards: Any = _as_list(board) if _is_series(board) else board
    check_one_board(cards)
    read_cards([cards], ["the board"], False)
    return [cards]


def is_one_card(item: object) -> bool:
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
