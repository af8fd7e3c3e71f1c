"""What a score says by itself."""

import collections
import enum
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import categories as core_categories
from ._core import category_name, describe_scores
from ._core import describe as core_describe
from .arrays import allocate, first_outside, integer_array
from .checks import is_in_order, is_whole_number, whole_number
from .errors import WildPokerError
from .text import quote

_MAX_SCORE = 2**31 - 1
_CHUNK_SCORES = 1 << 18

_Scalar = TypeVar("_Scalar", bound=np.generic)


class Category(enum.IntEnum):
    """A kind of hand. The numbers are names, not an order: compare scores to find a winner."""

    HIGH_CARD = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    DOUBLE_ACE_FLUSH = 6
    FULL_HOUSE = 7
    FOUR_OF_A_KIND = 8
    STRAIGHT_FLUSH = 9
    ROYAL_FLUSH = 10
    FIVE_OF_A_KIND = 11
    NATURAL_SEVENS = 12
    ONE_CARD = 13
    TWO_CARD = 14
    THREE_CARD = 15
    BADUGI = 16


CATEGORIES = tuple(Category)
"""By number, for Rust to look up."""
CategoryCounts = dict[Category | None, int]


def category_words(category: Category) -> str:
    """A category as a sentence has it: "full house"."""
    return category_name(category)


@overload
def describe(score: int | np.integer) -> str: ...
@overload
def describe(score: ArrayLike) -> NDArray[np.object_]: ...
def describe(score: ArrayLike) -> str | NDArray[np.object_]:
    """The hand of a score in words, such as "Full house, kings over sixes".

    An array, list or Series of scores gives an array of `str` objects, of the same shape.
    A number that is no score is a `WildPokerError`.
    """
    if is_whole_number(score) or not is_in_order(score):
        return core_describe(whole_number(score, "a score", 0, _MAX_SCORE))
    # Equal scores share one text, so the words take eight bytes a row.
    return _read_each(score, np.object_, functools.partial(describe_scores, {}))


def categories(scores: ArrayLike) -> NDArray[np.uint8]:
    """The `Category` number of each score, in an array of the same shape; 255 for no hand.

    A number that is no score is a `WildPokerError` that names its place.
    """
    return _read_each(scores, np.uint8, core_categories)


def category_of_each(scores: Sequence[int]) -> list[Category | None]:
    """The category of each score, or `None` for no hand."""
    numbers = categories(np.array(scores, np.uint32)).tolist()
    return [CATEGORIES[n] if score else None for score, n in zip(scores, numbers, strict=True)]


def by_category(counts: Mapping[int, int]) -> CategoryCounts:
    """Counts by score as counts by category, best first."""
    scores = sorted(counts, reverse=True)
    totals: CategoryCounts = collections.defaultdict(int)
    for score, category in zip(scores, category_of_each(scores), strict=True):
        totals[category] += counts[score]
    return dict(totals)


def _read_each(
    scores: Any,
    dtype: type[_Scalar],
    read: Callable[[NDArray[np.uint32], NDArray[_Scalar], int], None],
) -> NDArray[_Scalar]:
    """An array of the same shape, which `read(scores, out, first_index)` fills in chunks."""
    is_flat = type(scores) is np.ndarray and scores.ndim == 1 and len(scores) <= _CHUNK_SCORES
    if is_flat and scores.dtype == np.uint32 and scores.flags.c_contiguous and scores.flags.aligned:
        out = np.empty(len(scores), dtype)
        read(scores, out, 0)
        return out
    array = integer_array(scores, "scores", WildPokerError, masked=0)
    out = allocate((array.size,), dtype)
    flat = array.reshape(-1) if array.ndim < 2 or array.flags.c_contiguous else array.flat
    for start in range(0, array.size, _CHUNK_SCORES):
        chunk = flat[start : start + _CHUNK_SCORES]
        fault = None if chunk.dtype == np.uint32 else first_outside(chunk, _MAX_SCORE)
        good = np.require(chunk[: fault[0]] if fault else chunk, np.uint32, ["C", "A"])
        read(good, out[start : start + len(good)], start)
        if fault:
            raise WildPokerError(f"index {start + fault[0]}: {quote(fault[1])} is not a score")
    return out.reshape(array.shape)
