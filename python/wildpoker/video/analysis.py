"""What a pay table returns, and where that comes from."""

import dataclasses
from fractions import Fraction
from typing import Any

from ..arrays import thread_count
from ..display import charts
from ..display.json_values import json_fields, json_value
from ..display.report import Cards, Column, Report, Table, Tabular, cards_or_nothing
from .lines import NO_PAY
from .machines import machine_of
from .pays import pay_text
from .spec import TableSpec
from .strategy import Mistake, Strategy, play_every_deal

_MISTAKES_SHOWN = 10


@dataclasses.dataclass(frozen=True, repr=False)
class Analysis(Tabular):
    """A pay table played over every deal and every draw, for a stake of one.

    `str()` gives a table, and `to_frame()` a row for each line and one for no pay.

    Attributes:
        expected_return: The mean pay. At 1 the game is fair.
        variance: The variance of the pay of one hand.
        probabilities: The chance of being paid by each line, by its name, with `None` for no pay.
        contributions: Each line's part of the return: its chance times its pay.
        cost: The return of the best play, less this one.
        mistakes: Up to 100 hands on which the strategy loses most, from the worst.
    """

    expected_return: Fraction
    variance: float
    probabilities: dict[str | None, Fraction] = dataclasses.field(hash=False)
    contributions: dict[str | None, Fraction] = dataclasses.field(hash=False)
    cost: Fraction
    mistakes: tuple[Mistake, ...]
    _table: TableSpec = dataclasses.field(compare=False)
    _has_strategy: bool = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Its fields and the pays, ready for JSON: fractions as text, and "no pay" for `None`."""
        return {
            **json_fields(self._table, "title", "wild", "jokers"),
            **json_fields(self, "expected_return", "variance"),
            "pays": json_value(self._table._pays, NO_PAY),
            **json_fields(
                self, "probabilities", "contributions", "cost", "mistakes", no_key=NO_PAY
            ),
        }

    def plot(self, ax: "charts.Axes | None" = None) -> "charts.Axes":
        """A bar for each line's part of the return, on matplotlib axes."""
        parts = {name: float(part) for name, part in self.contributions.items() if name}
        return charts.return_bars(ax, "\n".join([self._table._title, *self._summary()]), parts)

    def __repr__(self) -> str:
        return f"<Analysis of {self._table._title}: returns {float(self.expected_return):.4%}>"

    def _report(self) -> Report:
        pays, chances = self._table._pays.values(), self.probabilities.values()
        columns = [
            Column("line", (name or NO_PAY for name in self.probabilities), key="line"),
            Column("pays", map(pay_text, pays), ">"),
            Column(None, map(float, pays), key="pays"),
            Column("chance", map(float, chances), ".6%", key="probability"),
            Column("one in", (f"{float(1 / it):,.1f}" if it else "never" for it in chances), ">"),
            Column("return", map(float, self.contributions.values()), ".4%", key="contribution"),
        ]
        body: list[Table | str] = [Table(columns), *self._summary()]
        if mistakes := self.mistakes:

            def cards(field: str) -> list[Cards]:
                texts = (cards_or_nothing(getattr(it, field)) for it in mistakes)
                return [Cards(text, self._table._wild_mask) for text in texts]

            columns = [
                Column("loses most on", cards("hand")),
                Column("keeps", cards("keep")),
                Column("best", cards("best")),
                Column("loss", (float(it.loss) for it in mistakes), ".4f"),
                Column("deals", (it.deals for it in mistakes), ","),
            ]
            body += "", Table(columns, _MISTAKES_SHOWN, _MISTAKES_SHOWN)
        return Report(self._table._title, body=body)

    def _summary(self) -> list[str]:
        play = "this strategy" if self._has_strategy else "the best play"
        found = f"Return with {play}: {float(self.expected_return):.4%} of the stake"
        best = self.expected_return + self.cost
        cost = f"It costs {float(self.cost):.4%}: the best play returns {float(best):.4%}"
        return [f"{found}, with a variance of {self.variance:,.2f}", *[cost] * self._has_strategy]


def analyze(table: TableSpec, strategy: Strategy | None, threads: int | None) -> Analysis:
    """`PayTable.analyze`."""
    n_threads = thread_count(threads)
    best = weights = machine_of(table).analyze(n_threads)
    mistakes: tuple[Mistake, ...] = ()
    if strategy is not None:
        weights, mistakes = play_every_deal(table, strategy, n_threads)
    mean, variance = table._mean_and_variance(weights)
    chances = dict(zip(table._pays, (Fraction(n, sum(weights)) for n in weights), strict=True))
    return Analysis(
        expected_return=mean,
        variance=variance,
        probabilities=chances,
        contributions={name: chances[name] * pay for name, pay in table._pays.items()},
        cost=table._mean_and_variance(best)[0] - mean,
        mistakes=mistakes,
        _table=table,
        _has_strategy=strategy is not None,
    )
