"""The result of `explain_many`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import compared_by_value
from ..display import frames, html
from ..display.report import Column, Report, Table
from ..scores import CATEGORIES, describe
from ..text import counted_in_digits


@compared_by_value
class Hands(NamedTuple):
    """Many ranked hands: a row of each array has what the `Hand` of `evaluate` has.

    Attributes:
        score: `(n,)`, with 0 for a low that does not qualify.
        category: `(n,)`: the number of each `Category`, or 255 for no hand.
        wilds_used: `(n,)`: how many cards are not at face value, which is 0 for no hand.
        cards: `(n, 5)`: the codes of the cards played, in the order in which they are compared,
            and padded with 255.
        plays_as: `(n, 5)`: the code of the card that each of those counts as.
    """

    score: NDArray[np.uint32]
    category: NDArray[np.uint8]
    wilds_used: NDArray[np.uint8]
    cards: NDArray[np.uint8]
    plays_as: NDArray[np.uint8]

    def to_frame(self, library: str = "pandas") -> Any:
        """A `DataFrame` of "pandas" or "polars", with a column for each array.

        Categories are by name and cards are text. No hand is "NONE", with empty texts.
        """
        names = np.array([*(kind.name for kind in CATEGORIES), "NONE"], object)
        columns = self._asdict() | {
            "category": names.take(self.category, mode="clip"),
            "cards": frames.cards_column(self.cards),
            "plays_as": frames.cards_column(self.plays_as),
        }
        return frames.to_frame(columns, library)

    def _repr_html_(self) -> str:
        n = len(self.score)
        columns = [
            Column("row", range(n)),
            Column("hand", map(describe, self.score)),
            Column("cards", map(html.played, self.cards, self.plays_as)),
            Column("wilds used", self.wilds_used, "d"),
            Column("score", self.score, "d"),
        ]
        table = Table(columns, most_in_html=20, n_rows=n)
        return Report(counted_in_digits(n, "hand"), body=[table]).html()
