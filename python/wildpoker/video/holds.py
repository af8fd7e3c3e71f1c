"""What to hold: the value of every hold of one hand."""

import dataclasses
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from .._core import read_cards
from ..cards import DECK, Card, CardsLike
from ..display.json_values import json_fields
from ..display.report import Cards, Column, Report, Table, Tabular, cards_or_nothing, frame_only
from .lines import NO_PAY
from .machines import machine_of
from .spec import TableSpec

_LINES_SHOWN = 3
_HOLDS_IN_HTML = 10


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
        return json_fields(self, no_key=NO_PAY)

    def __repr__(self) -> str:
        return f"<Hold {cards_or_nothing(self.keep)}: {float(self.value):.4f}>"


class Holds(Tabular, list[Hold]):
    """All 32 holds of a hand, from the best. `str()` and `to_frame()` give a table."""

    _table: TableSpec
    _hand: tuple[Card, ...]

    def _report(self) -> Report:
        table, wild = self._table, self._table._wild_mask
        data: dict[str, Iterable[Any]] = {
            "keep": (" ".join(map(str, hold.keep)) for hold in self),
            "discard": (" ".join(map(str, hold.discard)) for hold in self),
            "value": (float(hold.value) for hold in self),
            "variance": (hold.variance for hold in self),
            "draws": (sum(hold.counts.values()) for hold in self),
        }
        data |= {f"n_{it or NO_PAY}": [hold.counts[it] for hold in self] for it in table._pays}
        columns = [
            Column("keep", (Cards(cards_or_nothing(hold.keep), wild) for hold in self)),
            Column("most of its value is from", map(self._main_lines, self)),
            Column("mean pay", (float(hold.value) for hold in self), ".4f"),
            *frame_only(data),
        ]
        dealt = Cards(cards_or_nothing(self._hand), wild)
        return Report(table._title, [["Dealt: ", dealt]], [Table(columns, None, _HOLDS_IN_HTML)])

    def _main_lines(self, hold: Hold) -> str:
        paid = [(it.pays * hold.counts[it.name], it.name) for it in self._table.lines]
        largest = sorted(paid, key=lambda item: -item[0])[:_LINES_SHOWN]
        return ", ".join(name for total, name in largest if total)


def read_hand(hand: CardsLike) -> bytes:
    return read_cards([hand], ["the hand"], False)[0]


def every_hold(table: TableSpec, hand: CardsLike) -> Holds:
    """`PayTable.holds`."""
    codes, found = read_hand(hand), Holds()
    found._table, found._hand = table, tuple(DECK[code] for code in codes)
    for kept, counts in machine_of(table).holds(codes):
        keep = tuple(DECK[code] for code in codes if kept >> code & 1)
        discard = tuple(DECK[code] for code in codes if not kept >> code & 1)
        by_name = dict(zip(table._pays, counts, strict=True))
        found.append(Hold(keep, discard, *table._mean_and_variance(counts), by_name))
    return found
