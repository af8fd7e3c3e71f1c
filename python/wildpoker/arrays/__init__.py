"""Bringing any integer array to Rust: checked before it is narrowed, and a chunk at a time."""

import math
import operator
import os
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core import read_rows
from ..cards import NO_CARD
from ..checks import is_whole_number, whole_number, wrong_type
from ..errors import CardError, DealError, WildPokerError
from ..text import quote
from .frames import read_whole

MAX_THREADS = 256

CHUNK_ITEMS = 1 << 20

_Arrays = TypeVar("_Arrays", bound=tuple[NDArray[Any], ...])
_Scalar = TypeVar("_Scalar", bound=np.generic)


def thread_count(threads: int | None) -> int:
    """How many threads to use: `None` is every core that the process may run on."""
    if threads is not None:
        wanted = whole_number(threads, "threads", 1)
    elif hasattr(os, "sched_getaffinity"):
        wanted = len(os.sched_getaffinity(0))
    else:
        wanted = os.cpu_count() or 1
    return min(wanted, MAX_THREADS)


def allocate(
    shape: tuple[int, ...], dtype: type[_Scalar], zeroed: bool = False
) -> NDArray[_Scalar]:
    """A new array, or a clear error if there is no room for it."""
    try:
        return (np.zeros if zeroed else np.empty)(shape, dtype)
    except (MemoryError, ValueError):
        size = quote(math.prod(shape) * np.dtype(dtype).itemsize)
        raise WildPokerError(f"the result would take {size} bytes: ask for fewer rows") from None


def compared_by_value(kind: type[_Arrays]) -> type[_Arrays]:
    """For a tuple of arrays, whose own `==` would ask for the truth of an array and fail."""

    def equals(self: _Arrays, other: object) -> bool:
        return isinstance(other, kind) and all(map(np.array_equal, self, other))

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
    codes = read_rows(list(hands)) if holds_text(hands) else integer_array(hands, "hands")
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


def first_outside(array: NDArray[Any], most: int) -> tuple[int, int] | None:
    """The first row that has a number outside 0 to `most`, and that number."""
    if array.size == 0 or is_within(array, most):
        return None
    place = tuple(np.argwhere((array < 0) | (array.astype(object) > most))[0])
    return int(place[0]), int(array[place])


def code_chunks(*arrays: NDArray[Any]) -> Iterator[tuple[slice, list[NDArray[np.uint8]]]]:
    """Chunks of the rows of equally long `integer_array`s, each as C-ordered `uint8`.

    Arrays that need no copy come in one chunk. A number that is no byte is a `CardError`, raised
    after the rows before it have been yielded, so that an earlier fault is found first.
    """
    n_rows = len(arrays[0])
    if all(array.dtype == np.uint8 and array.flags.c_contiguous for array in arrays):
        yield slice(0, n_rows), list(arrays)
        return
    step = max(1, CHUNK_ITEMS // max(1, sum(math.prod(array.shape[1:]) for array in arrays)))
    for start in range(0, n_rows, step):
        parts = [array[start : start + step] for array in arrays]
        fault = min(filter(None, (first_outside(part, NO_CARD) for part in parts)), default=None)
        n_good = fault[0] if fault else len(parts[0])
        narrowed = [np.ascontiguousarray(part[:n_good], np.uint8) for part in parts]
        yield slice(start, start + n_good), narrowed
        if fault:
            raise CardError(
                f"row {start + n_good}: {quote(fault[1])} is not a card's code "
                f"(0 to 63, or {NO_CARD} for no card); "
                "convert another library's numbers to text such as 'As'",
                row=start + n_good,
            )
