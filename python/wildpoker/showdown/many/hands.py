"""The hands of many deals, in any container."""

import functools
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._core import is_missing
from ...arrays import integer_array
from ...arrays.frames import as_numbers, has_array_columns, is_pandas, open_arrow, without_index
from ...bulk.readers import OBJECT_ROWS, Reader, RowsLike, listed, sliced, stream_reader
from ...cards import NO_CARD, CardsLike
from ...checks import is_in_order, wrong_type
from ...errors import DealError
from ..deal_input import per_seat

DealsLike: TypeAlias = RowsLike | Iterable[Sequence[CardsLike | None] | None]


def open_hands(hands: Any) -> tuple[Reader, int]:
    """A reader of a deal in each row, and how many players there are.

    It gives arrays of codes, Arrow tables of text, or objects.
    """
    hands = without_index(hands)
    if has_array_columns(hands):
        return Reader(functools.partial(_stacked, hands), len(hands), OBJECT_ROWS), hands.width
    if type(hands) not in (np.ndarray, list) and (stream := open_arrow(hands)):
        if stream.text_columns > 1:
            return stream_reader(stream), stream.text_columns
        if (array := as_numbers(hands, stream)) is not None:
            return _of_codes(array)
        first = [listed(stream.take(OBJECT_ROWS))]

        def read(start: int, count: int) -> list[object]:
            some, first[0] = first[0][:count], first[0][count:]
            return some or listed(stream.take(count))

        return Reader(read, stream.n_rows, OBJECT_ROWS), _count_seats(first[0])
    if is_pandas(hands):
        hands = hands.iloc[:, 0] if hands.shape[1:] == (1,) else hands
        rows = hands.iloc
    elif hasattr(hands, "__array__") or isinstance(hands, memoryview):
        rows = hands = np.asanyarray(hands)
        if hands.dtype.kind not in "OUT" or hands.ndim == 0:
            return _of_codes(integer_array(hands, "hands"))
    elif is_in_order(hands):
        rows = hands = hands if isinstance(hands, list | tuple) else list(hands)
    else:
        raise wrong_type("hands", "an array or a sequence with a row for each deal", hands)

    def objects(start: int, count: int) -> Any:
        some = sliced(rows, start, count)
        return np.asarray(some, object) if getattr(some, "ndim", 3) < 3 else listed(some)

    is_table = getattr(hands, "ndim", 1) > 1 and hands.shape[1] > 1
    players = hands.shape[1] if is_table else _count_seats(hands)
    return Reader(objects, len(hands), OBJECT_ROWS), players


def _stacked(frame: Any, start: int, count: int) -> Any:
    """Some rows of a polars frame with a column of codes for each seat."""
    some = frame.slice(start, count)
    codes = np.stack([column.to_numpy() for column in some], axis=1)
    # With a null, polars gives floats.
    return codes if codes.dtype.kind in "iu" else some.rows()


def _of_codes(array: NDArray[Any]) -> tuple[Reader, int]:
    _check_shape(array.shape)
    return Reader(functools.partial(sliced, array), len(array), sys.maxsize), array.shape[1]


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 3:
        raise DealError(f"hands must have the shape (n, players, k), not {shape}")


def _count_seats(deals: Any) -> int:
    deal = next((it for it in deals if not is_missing(it)), None)
    if not isinstance(deal, str) and not (is_in_order(deal) and any(map(_is_seat, deal))):
        _check_shape(integer_array(deals, "hands").shape)
    return len(per_seat(deal, "a deal", "a hand"))


def _is_seat(item: object) -> bool:
    return isinstance(item, Iterable) or is_missing(item)


def has_null(item: Any, depth: int = 2) -> bool:
    """Whether a deal or a board is null, or a seat or a card of it is."""
    if depth and isinstance(item, list | tuple | np.ndarray) and np.ndim(item[:0]):
        return any(has_null(it, depth - 1) for it in item)
    return is_missing(item)


def as_codes(deals: Any, coerces: bool) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """Deals as an `integer_array`. If it `coerces`, those with a null are marked and made empty."""
    are_null = None
    if not (isinstance(deals, np.ndarray) and deals.ndim == 3):
        deals = listed(deals)
    if coerces and isinstance(deals, list):
        are_null = np.array(list(map(has_null, deals)), np.bool_)
        whole: Any = next((it for it, null in zip(deals, are_null, strict=True) if not null), [[]])
        empty = np.full(integer_array(whole, "hands").shape, NO_CARD).tolist()
        deals = [empty if null else it for it, null in zip(deals, are_null, strict=True)]
    codes = integer_array(deals, "hands")
    _check_shape(codes.shape)
    return codes, are_null
