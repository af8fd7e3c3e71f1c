"""What to hold: every hold of one hand, and the best of many."""

import dataclasses
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core import read_cards
from ..arrays import allocate, code_chunks, hand_rows, thread_count
from ..cards import DECK, Card, CardsLike
from ..display import frames, html
from ..text import table as text_table
from .lines import NO_PAY, SIZE
from .machines import machine_of
from .moments import mean_and_variance
from .spec import TableSpec

_LINES_SHOWN = 3
_HEAD = ("keep", "most of its value is from", "mean pay")


@dataclasses.dataclass(frozen=True, repr=False)
class Hold:
    """One way to play a hand.

    Attributes:
        keep: The cards kept, in the order of the hand.
        discard: The cards thrown away.
        value: The mean pay.
        variance: The variance of the pay.
        counts: How many of all the draws each line pays, by its name, with `None` for no pay.
    """

    keep: tuple[Card, ...]
    discard: tuple[Card, ...]
    value: Fraction
    variance: float
    counts: dict[str | None, int] = dataclasses.field(hash=False)

    def to_dict(self) -> dict[str, Any]:
        """Its fields, ready for JSON: cards and the value as text, and "no pay" for `None`."""
        return {
            "keep": list(map(str, self.keep)),
            "discard": list(map(str, self.discard)),
            "value": str(self.value),
            "variance": self.variance,
            "counts": {name or NO_PAY: count for name, count in self.counts.items()},
        }

    def __repr__(self) -> str:
        return f"<Hold {kept_text(self.keep)}: {float(self.value):.4f}>"


class Holds(list[Hold]):
    """All 32 holds of a hand, from the best. `str()` gives a table."""

    _table: TableSpec
    _hand: tuple[Card, ...]

    def to_frame(self, library: str = "pandas") -> Any:
        """A row for each hold, in a `DataFrame` of `"pandas"` or `"polars"`."""
        columns: dict[str, list[Any]] = {
            "keep": [" ".join(map(str, hold.keep)) for hold in self],
            "discard": [" ".join(map(str, hold.discard)) for hold in self],
            "value": [float(hold.value) for hold in self],
            "variance": [hold.variance for hold in self],
            "draws": [sum(hold.counts.values()) for hold in self],
        }
        for name in self._table._outcomes:
            columns[f"n_{name or NO_PAY}"] = [hold.counts[name] for hold in self]
        return frames.to_frame(columns, library)

    def __str__(self) -> str:
        return self._text(len(self))

    def _text(self, most: int) -> str:
        rows = text_table([_HEAD, *map(self._row, self[:most])], 2)
        return "\n".join([self._table._heading, f"Dealt: {kept_text(self._hand)}", *rows])

    def _repr_html_(self) -> str:
        wild = self._table._wild_mask
        dealt = html.join(["Dealt: ", html.cards(map(int, self._hand), wild)])
        rows = ((html.listed(keep, wild), *rest) for keep, *rest in map(self._row, self))
        return html.table(self._table._heading, [dealt], _HEAD, rows, n_left=2, most=10)

    def _row(self, hold: Hold) -> tuple[str, str, str]:
        paid = [(it.pays * hold.counts[it.name], it.name) for it in self._table.lines]
        largest = sorted(paid, key=lambda item: -item[0])[:_LINES_SHOWN]
        names = ", ".join(name for part, name in largest if part)
        return kept_text(hold.keep), names, f"{float(hold.value):.4f}"


def kept_text(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards)) or "nothing"


def read_hand(hand: CardsLike) -> bytes:
    return read_cards([hand], ["the hand"], False)[0]


def every_hold(table: TableSpec, hand: CardsLike) -> Holds:
    """`PayTable.holds`."""
    codes, found = read_hand(hand), Holds()
    found._table, found._hand = table, tuple(DECK[code] for code in codes)
    for kept, counts in machine_of(table).holds(codes):
        keep = tuple(DECK[code] for code in codes if kept >> code & 1)
        discard = tuple(DECK[code] for code in codes if not kept >> code & 1)
        by_name = dict(zip(table._outcomes, counts, strict=True))
        found.append(Hold(keep, discard, *mean_and_variance(table, counts), by_name))
    return found


def best_holds(
    table: TableSpec, hands: Any, threads: int | None
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """`PayTable.holds_many`."""
    codes, n_threads = hand_rows(hands, SIZE, "video poker"), thread_count(threads)
    kept, values = allocate(codes.shape, np.bool_), allocate((len(codes),), np.float64)
    machine = machine_of(table)
    for rows, (some,) in code_chunks(codes):
        machine.hold_rows(some, kept[rows], values[rows], rows.start, n_threads)
    return kept, values
