"""A wild rank for each row, from any container."""

import functools
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core import read_ranks
from ..arrays import CHUNK_ITEMS, as_bytes, integer_array
from ..arrays.frames import is_pandas, open_arrow, without_index
from ..cards import NO_CARD, RANKS, UNKNOWN, Card
from ..checks import is_whole_number, wrong_type
from ..errors import RulesError
from ..text import quote
from ..wilds.parsing import read_rank
from .readers import OBJECT_ROWS, Reader, is_read_in_place, listed, sliced, stream_reader

_NARROWED_ROWS = CHUNK_ITEMS // 8


def rank_reader(given: Any, coerces: bool, whole: bool) -> Reader:
    """Gives `(m, 1)` bytes. If it `coerces`, a bad rank is 254 and no error.

    With `whole`, a stream is read to its end at once.
    """
    rows = _open(given, whole)

    def read(start: int, count: int) -> NDArray[np.uint8]:
        some = rows.take(count)
        ranks = _numbers(some)
        # With one added, a byte of 255 becomes 0.
        if len(ranks) and (ranks + np.uint8(1)).max() > len(RANKS):
            are_bad = ranks + np.uint8(1) > len(RANKS)
            if not coerces:
                row = int(are_bad.argmax())
                raise _fault(_only(listed(some, row, row + 1)[0]), start + row)
            ranks = np.where(are_bad, np.uint8(UNKNOWN), ranks)
        return np.ascontiguousarray(ranks[:, None])

    return Reader(read, rows.n_rows, min(rows.most, CHUNK_ITEMS * 2))


def _open(given: Any, whole: bool) -> Reader:
    if isinstance(given, str):
        raise wrong_type("wild_ranks", "a rank for each hand (wild= is for them all)", given)
    values = without_index(given)
    if stream := open_arrow(values):
        if whole:
            stream.read_ahead()
        return stream_reader(stream)
    if is_pandas(values):
        # A table of one column, as a query gives.
        column = values.iloc[:, 0] if values.shape[1:] == (1,) else values
        _check_shape(column.shape)
        if column.dtype == "category":
            return Reader(functools.partial(sliced, column.array), len(column), _NARROWED_ROWS)
        dtype = None if isinstance(column.dtype, np.dtype) else object
        if dtype is None and column.dtype.kind not in "iuO" and not column.isna().all():
            integer_array(column, "wild_ranks")
        rows = column.iloc
        return Reader(lambda at, n: np.asarray(rows[at : at + n], dtype), len(column), OBJECT_ROWS)
    if isinstance(values, list | tuple):
        if values and isinstance(values[0], list | tuple | np.ndarray):
            _check_shape(integer_array(values, "wild_ranks", RulesError).shape)
        return Reader(functools.partial(sliced, values), len(values), OBJECT_ROWS)
    if not (isinstance(values, np.ndarray) and values.dtype.kind in "OUT"):
        values = integer_array(values, "wild_ranks", RulesError)
    _check_shape(values.shape)
    most = sys.maxsize if is_read_in_place(values) else _NARROWED_ROWS
    return Reader(functools.partial(sliced, values), len(values), most)


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 1:
        raise RulesError(f"wild_ranks must have one rank for each hand, not the shape {shape}")


def _numbers(rows: Any) -> NDArray[np.uint8]:
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "iu":
        return as_bytes(rows)
    if hasattr(rows, "categories"):
        # The code of a null is -1.
        numbers = _numbers(np.asarray(rows.categories, object))
        return np.append(numbers, np.uint8(NO_CARD)).take(np.asarray(rows.codes))
    if isinstance(rows, tuple) or (isinstance(rows, np.ndarray) and rows.dtype != object):
        rows = listed(rows)
    ranks = read_ranks(rows, _number)
    if ranks is None:
        return _numbers(list(map(_only, listed(rows))))
    return ranks


def _only(row: object) -> object:
    """The cell of a table that has one column."""
    if isinstance(row, list) and len(row) != 1:
        raise RulesError(f"wild_ranks must have one rank for each hand, not {len(row)}")
    return row[0] if isinstance(row, list) else row


def _number(rank: Any) -> int:
    """The byte for one rank, which is 254 for a bad one."""
    if isinstance(rank, str):
        try:
            return RANKS.index(read_rank(rank))
        except RulesError:
            return UNKNOWN
    if isinstance(rank, Card):
        raise TypeError("wild_ranks must hold ranks, not cards: a card's rank is int(card) // 4")
    if not is_whole_number(rank):
        raise TypeError(f"wild_ranks must hold whole numbers, not {type(rank).__name__}")
    return int(rank) if 0 <= int(rank) <= NO_CARD else UNKNOWN


def _fault(rank: object, row: int) -> RulesError:
    fault = f"a wild rank is 0 (deuce) to 12, or {NO_CARD} for none, not {quote(rank)}"
    if isinstance(rank, str):
        try:
            read_rank(rank)
        except RulesError as error:
            fault = str(error)
    return RulesError(f"row {row}: {fault}", row=row)
