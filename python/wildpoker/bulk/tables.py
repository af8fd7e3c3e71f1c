"""The arrays of a `Hands` as a data frame and as HTML."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..display import frames, html
from ..scores import CATEGORIES, describe
from ..text import counted_in_digits

_Bytes = NDArray[np.uint8]


def hands_frame(
    score: NDArray[np.uint32],
    category: _Bytes,
    wilds_used: _Bytes,
    cards: _Bytes,
    plays_as: _Bytes,
    library: str,
) -> Any:
    """`Hands.to_frame`."""
    names = np.array([*(kind.name for kind in CATEGORIES), "NONE"], object)
    columns: dict[str, NDArray[Any]] = {
        "score": score,
        "category": names.take(category, mode="clip"),
        "wilds_used": wilds_used,
        "cards": frames.cards_column(cards),
        "plays_as": frames.cards_column(plays_as),
    }
    return frames.to_frame(columns, library)


def hands_html(
    score: NDArray[np.uint32], wilds_used: _Bytes, cards: _Bytes, plays_as: _Bytes
) -> str:
    """The first rows, for a notebook."""
    n = len(score)
    rows = (
        [
            str(row),
            describe(score[row]),
            html.played(cards[row], plays_as[row]),
            str(wilds_used[row]),
            str(score[row]),
        ]
        for row in range(n)
    )
    head = ["row", "hand", "cards", "wilds used", "score"]
    return html.table(counted_in_digits(n, "hand"), [], head, rows, n_left=3, n_rows=n)
