"""Bringing any integer array to Rust: checked before it is narrowed, and a chunk at a time."""

import math
import operator
import os
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core import read_rows
from ..cards import NO_CARD, UNKNOWN
from ..checks import is_whole_number, one_of, whole_number, wrong_type
from ..errors import CardError, DealError, WildPokerError
from ..text import quote
from .frames import read_whole

MAX_THREADS = 256
_FEWEST_SHARED_ROWS = 256

CHUNK_ITEMS = 1 << 20

Errors: TypeAlias = Literal["raise", "coerce"]

_Arrays = TypeVar("_Arrays", bound=tuple[NDArray[Any], ...])
_Scalar = TypeVar("_Scalar", bound=np.generic)


def thread_count(threads: int | None, n_rows: int | None = None) -> int:
    """How many threads to use: `None` is every core that the process may run on.

    The system is not asked for the sake of `n_rows` that are too few for Rust to share out.
    """
    if threads is not None:
        wanted = whole_number(threads, "threads", 1)
    elif n_rows is not None and n_rows < _FEWEST_SHARED_ROWS:
        return 1
    elif hasattr(os, "sched_getaffinity"):
        wanted = len(os.sched_getaffinity(0))
    else:
        wanted = os.cpu_count() or 1
    return min(wanted, MAX_THREADS)


def coerces(errors: object) -> bool:
    """Whether `errors` says that a bad row is to be marked, and not raised."""
    return (
        errors != "raise"
        and one_of(errors, "errors", ("raise", "coerce"), WildPokerError) == "coerce"
    )


def allocate(
    shape: tuple[int, ...], dtype: type[_Scalar], zeroed: bool = False
) -> NDArray[_Scalar]:
    """A new array, or a clear error if there is no room for it."""
    try:
        return (np.zeros if zeroed else np.empty)(shape, dtype)
    except (MemoryError, ValueError):
        size = quote(math.prod(shape) * np.dtype(dtype).itemsize)
        raise WildPokerError(f"the result would take {size} bytes: ask for fewer rows") from None


def resize_rows(arrays: Iterable[NDArray[Any]], n_rows: int) -> None:
    """Gives each result so many rows, in place. No view of one may be in use."""
    for array in arrays:
        if len(array) != n_rows:
            array.resize((n_rows, *array.shape[1:]), refcheck=False)


def compared_by_value(kind: type[_Arrays]) -> type[_Arrays]:
    """For a tuple of arrays, whose own `==` would ask for the truth of an array and fail."""

    def same(one: NDArray[Any], other: NDArray[Any]) -> bool:
        return np.array_equal(one, other, equal_nan=one.dtype.kind == "f")

    def equals(self: _Arrays, other: object) -> bool:
        return isinstance(other, kind) and all(map(same, self, other))

    kind.__eq__ = equals  # type: ignore[assignment]
    kind.__ne__ = object.__ne__  # type: ignore[method-assign]
    return kind


def _exact(item: object, name: str) -> int:
    if not is_whole_number(item):
        raise TypeError(f"{name} must hold whole numbers, not {type(item).__name__}")
    return operator.index(item)


def integer_array(
    values: object,
    name: str,
    error: type[WildPokerError] = CardError,
    masked: int = NO_CARD,
) -> NDArray[Any]:
    """`values` as an array of whole numbers, with no copy of one that already is.

    Nothing is narrowed: numbers too large for numpy stay Python's. A masked item becomes `masked`.
    """
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(np.ma.getmaskarray(values), np.uint8(masked), values.data)
    try:
        array = np.asarray(values)
    except ValueError:
        raise error(f"the rows of {name} differ in length; pad them with {masked}") from None
    if array.dtype.kind in "iu":
        return array
    if array.size == 0:
        return np.empty(array.shape, np.uint8)
    if array.dtype.kind != "O":
        if not isinstance(values, list | tuple):
            raise TypeError(f"{name} must hold whole numbers, not {array.dtype}")
        array = np.asarray(values, dtype=object)  # numpy makes floats of some large integers.
    return np.array([_exact(item, name) for item in array.flat], object).reshape(array.shape)


def holds_text(values: Any) -> bool:
    """Whether cards, in seats and in deals, are given as text. The first of them tells."""
    for _ in ("deals", "seats", "cards"):
        if hasattr(values, "__array__"):
            values = np.asarray(values).flat[:1].tolist()
        if not (isinstance(values, list | tuple) and values):
            break
        values = values[0]
    return isinstance(values, str)


def hand_rows(hands: Any, width: int, game: str) -> NDArray[Any]:
    """Hands of `width` cards, given as codes or as texts, as an `integer_array`."""
    if isinstance(hands, str):
        raise wrong_type("hands", "an array of codes, or a list with a text for each hand", hands)
    hands = read_whole(hands)
    if hasattr(hands, "__array__") and (array := np.asarray(hands)).dtype.kind in "OU":
        hands = array.tolist()
    codes = (
        read_rows((list(hands), None, None)) if holds_text(hands) else integer_array(hands, "hands")
    )
    if codes.shape == (0,):
        codes = codes.reshape(0, width)
    if codes.shape[1:] != (width,):
        raise DealError(f"hands must have the shape (n, {width}) in {game}, not {codes.shape}")
    return codes


def is_within(array: NDArray[Any], most: int) -> bool:
    """Whether the numbers of an array that has some are all 0 to `most`."""
    if array.dtype.kind == "O":
        return bool(array.min() >= 0 and array.max() <= most)
    # Read without its sign, a negative number is too large, so one pass finds both faults.
    unsigned = array.view(array.dtype.str.replace("i", "u"))
    return int(unsigned.max()) <= min(most, np.iinfo(array.dtype).max)


def is_bytes(array: NDArray[Any]) -> bool:
    """Whether an `integer_array` can be narrowed to `uint8`."""
    return array.dtype == np.uint8 or array.size == 0 or is_within(array, NO_CARD)


def first_outside(array: NDArray[Any], most: int) -> tuple[int, int] | None:
    """The first row that has a number outside 0 to `most`, and that number."""
    if array.size == 0 or (array.dtype == np.uint8 and most >= NO_CARD) or is_within(array, most):
        return None
    place = tuple(np.argwhere((array < 0) | (array.astype(object) > most))[0])
    return int(place[0]), int(array[place])


def as_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """An `integer_array` as `uint8`, with 254, which is no card, for a number that is no byte."""
    if array.dtype == np.uint8:
        return array
    if not is_bytes(array):
        array = np.where((array < 0) | (array > np.uint8(NO_CARD)), np.uint8(UNKNOWN), array)
    return array.astype(np.uint8)


def is_ready(array: NDArray[Any]) -> bool:
    """Whether it is C-ordered `uint8` already."""
    return array.dtype == np.uint8 and array.flags.c_contiguous


def code_chunks(
    *arrays: NDArray[Any], first_row: int = 0, coerces: bool = False
) -> Iterator[tuple[slice, list[NDArray[np.uint8]]]]:
    """Chunks of the rows of equally long `integer_array`s, each as C-ordered `uint8`.

    Arrays that need no copy come in one chunk. Unless it `coerces`, a number that is no byte is a
    `CardError`, raised after the rows before it have been yielded, so that an earlier fault is
    found first. Rows are counted from `first_row`.
    """
    n_rows = len(arrays[0])
    if all(map(is_ready, arrays)):
        yield slice(first_row, first_row + n_rows), list(arrays)
        return
    step = max(1, CHUNK_ITEMS // max(1, sum(math.prod(array.shape[1:]) for array in arrays)))
    for start in range(0, n_rows, step):
        parts = [array[start : start + step] for array in arrays]
        if coerces:
            parts = list(map(as_bytes, parts))
        fault = min(filter(None, (first_outside(part, NO_CARD) for part in parts)), default=None)
        n_good = fault[0] if fault else len(parts[0])
        narrowed = [np.ascontiguousarray(part[:n_good], np.uint8) for part in parts]
        end = first_row + start + n_good
        yield slice(end - n_good, end), narrowed
        if fault:
            raise CardError(
                f"row {end}: {quote(fault[1])} is not a card's code "
                f"(0 to 63, or {NO_CARD} for no card); "
                "convert another library's numbers to text such as 'As'",
                row=end,
            )
