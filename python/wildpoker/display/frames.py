"""Columns as a data frame of pandas or polars."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cards import DECK, NO_CARD, UNKNOWN, card_text
from ..checks import one_of
from ..errors import WildPokerError
from .optional import require

_LIBRARIES = ("pandas", "polars")


def to_frame(columns: Mapping[str, Sequence[Any] | NDArray[Any]], library: str) -> Any:
    """A `DataFrame` of the library. An array of objects must hold only text and `None`."""
    name = one_of(library, "library", _LIBRARIES, WildPokerError)
    module = require(name, "to_frame")
    if name == "pandas":
        return module.DataFrame(dict(columns))
    # By itself, polars keeps an array that is empty, or starts with None, as opaque objects.
    return module.DataFrame(
        {
            heading: module.Series(values.tolist(), dtype=module.String)
            if isinstance(values, np.ndarray) and values.dtype.kind in "OU"
            else values
            for heading, values in columns.items()
        }
    )


def seat_columns(arrays: Mapping[str, Any]) -> dict[str, NDArray[Any]]:
    """A column for each seat of each of some `(n, players)` arrays, such as `share_0`."""
    return {
        f"{name}_{seat}": column
        for name, array in arrays.items()
        for seat, column in enumerate(array.T)
    }


def cards_column(codes: NDArray[np.uint8]) -> NDArray[np.str_]:
    """The text of each row of an `(n, k)` array of codes, which may end in padding."""
    texts = np.zeros(NO_CARD + 1, "U3")
    for code in (*range(len(DECK)), UNKNOWN):
        texts[code] = f" {card_text(code)}"
    # Padding becomes NULs, which numpy drops from the end of a text.
    letters = texts.take(codes).view("U1")[:, 1:]
    return np.ascontiguousarray(letters).view(f"U{letters.shape[1]}")[:, 0]
