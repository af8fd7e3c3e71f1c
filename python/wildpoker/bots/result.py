"""The result of a match."""

import dataclasses
from typing import Any

from ..display.json_values import json_fields
from ..display.report import Column, Report, Table, Tabular
from ..engine.config import HandConfig
from ..prose.titles import title_with_options
from ..text import counted_in_digits, listing


@dataclasses.dataclass(frozen=True, repr=False)
class Match(Tabular):
    """What each bot of a match won, in the order in which they were given.

    `str()` gives a table, and `to_frame()` a row for each bot.

    Attributes:
        names: A bot's `name` if it has one, or else that of its function or its class.
        mean: The big bets won a hand.
        stderr: The standard error of `mean`, from the spread between deals; `inf` after only one.
        n_hands: How many hands were played.
        n_deals: How many deals that was, each played once in each rotation of the seats.
        seed: The seed that deals the same cards again, which is a random one if none was given.
    """

    names: tuple[str, ...]
    mean: tuple[float, ...]
    stderr: tuple[float, ...]
    n_hands: int
    n_deals: int
    seed: int
    _config: HandConfig = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON, which has `None` for `inf`."""
        return json_fields(self)

    def __repr__(self) -> str:
        means = ", ".join(f"{mean:+.3f}" for mean in self.mean)
        return f"<Match of {self._config.variant.id}: {means}; {self._size()}>"

    def _size(self) -> str:
        return f"{self.n_hands:,} hands from {counted_in_digits(self.n_deals, 'deal')}"

    def _report(self) -> Report:
        stakes, stacks = self._config.stakes, self._config.stacks
        sizes = listing(f"{stack:,}" for stack in (stacks if len(set(stacks)) > 1 else stacks[:1]))
        limit = f"{stakes.limit} limit".capitalize()
        columns = [
            Column("bot", range(len(self.names)), key="bot"),
            Column("name", self.names, key="name"),
            Column("big bets a hand", self.mean, "+.3f", key="mean"),
            Column("std err", self.stderr, ".3f", key="stderr"),
        ]
        title = f"{title_with_options(self._config.variant)}: {self._size()}"
        note = f"{limit}, a big bet of {stakes.big_bet:,}, stacks of {sizes}"
        return Report(title, [note], [Table(columns)])
