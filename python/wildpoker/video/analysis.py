"""What a pay table returns, and where that comes from."""

import dataclasses
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..arrays import thread_count
from ..display import charts, frames, html
from ..text import table as text_table
from .holds import kept_text
from .lines import NO_PAY
from .machines import machine_of
from .moments import mean_and_variance
from .pays import Pay, pay_text
from .spec import TableSpec
from .strategy import Mistake, Strategy, play_every_deal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MISTAKES_SHOWN = 10
_LINES_HEAD = ("line", "pays", "chance", "one in", "return")
_MISTAKES_HEAD = ("loses most on", "keeps", "best", "loss", "deals")


@dataclasses.dataclass(frozen=True, repr=False)
class Analysis:
    """A pay table played over every deal and every draw, for a stake of one. `str()` gives a table.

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

        def named(values: dict[str | None, Any]) -> dict[str, str]:
            return {name or NO_PAY: str(value) for name, value in values.items()}

        return {
            "title": self._table.title,
            "wild": self._table.wild,
            "jokers": self._table.jokers,
            "expected_return": str(self.expected_return),
            "variance": self.variance,
            "pays": named(_pays(self._table)),
            "probabilities": named(self.probabilities),
            "contributions": named(self.contributions),
            "cost": str(self.cost),
            "mistakes": [mistake.to_dict() for mistake in self.mistakes],
        }

    def to_frame(self, library: str = "pandas") -> Any:
        """A row for each line and one for no pay, in a `DataFrame` of `"pandas"` or `"polars"`."""
        columns: dict[str, list[Any]] = {
            "line": [name or NO_PAY for name in self.probabilities],
            "pays": list(map(float, _pays(self._table).values())),
            "probability": list(map(float, self.probabilities.values())),
            "contribution": list(map(float, self.contributions.values())),
        }
        return frames.to_frame(columns, library)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """A bar for each line's part of the return, on matplotlib axes."""
        parts = {name: float(part) for name, part in self.contributions.items() if name}
        return charts.return_bars(ax, "\n".join([self._table._heading, *self._summary()]), parts)

    def __str__(self) -> str:
        lines = [self._table._heading, *text_table([_LINES_HEAD, *self._line_rows()], 1)]
        lines += self._summary()
        if self.mistakes:
            lines += ["", *text_table([_MISTAKES_HEAD, *self._mistake_rows()[:_MISTAKES_SHOWN]], 3)]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Analysis of {self._table._heading}: returns {float(self.expected_return):.4%}>"

    def _repr_html_(self) -> str:
        rows, wild = self._line_rows(), self._table._wild_mask
        parts = [html.table("", [], _LINES_HEAD, rows, most=len(rows)), *self._summary()]
        if self.mistakes:
            drawn = (
                [*(html.listed(cards, wild) for cards in row[:3]), *row[3:]]
                for row in self._mistake_rows()
            )
            parts.append(html.table("", [], _MISTAKES_HEAD, drawn, n_left=3, most=_MISTAKES_SHOWN))
        return html.block(self._table._heading, parts)

    def _summary(self) -> list[str]:
        play = "this strategy" if self._has_strategy else "the best play"
        found = f"Return with {play}: {float(self.expected_return):.4%} of the stake"
        best = self.expected_return + self.cost
        cost = f"It costs {float(self.cost):.4%}: the best play returns {float(best):.4%}"
        return [f"{found}, with a variance of {self.variance:,.2f}", *[cost] * self._has_strategy]

    def _line_rows(self) -> list[tuple[str, ...]]:
        pays = _pays(self._table)
        return [
            (
                name or NO_PAY,
                pay_text(pays[name]),
                f"{float(chance):.6%}",
                f"{float(1 / chance):,.1f}" if chance else "never",
                f"{float(self.contributions[name]):.4%}",
            )
            for name, chance in self.probabilities.items()
        ]

    def _mistake_rows(self) -> list[tuple[str, ...]]:
        return [
            (*map(kept_text, (it.hand, it.keep, it.best)), f"{float(it.loss):.4f}", f"{it.deals:,}")
            for it in self.mistakes
        ]


def _pays(table: TableSpec) -> dict[str | None, Pay]:
    return dict(zip(table._outcomes, [*(line.pays for line in table.lines), 0], strict=True))


def analyze(table: TableSpec, strategy: Strategy | None, threads: int | None) -> Analysis:
    """`PayTable.analyze`."""
    n_threads = thread_count(threads)
    best = machine_of(table).analyze(n_threads)
    parts, mistakes = (
        (best, ()) if strategy is None else play_every_deal(table, strategy, n_threads)
    )
    mean, variance = mean_and_variance(table, parts)
    chances = {
        name: Fraction(part, sum(parts)) for name, part in zip(table._outcomes, parts, strict=True)
    }
    return Analysis(
        expected_return=mean,
        variance=variance,
        probabilities=chances,
        contributions={name: chances[name] * pay for name, pay in _pays(table).items()},
        cost=mean_and_variance(table, best)[0] - mean,
        mistakes=mistakes,
        _table=table,
        _has_strategy=strategy is not None,
    )
