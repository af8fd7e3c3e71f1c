"""Equity: each seat's mean share of the pot, counted or sampled."""

import dataclasses
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..cards import cards_text
from ..display import charts, frames, html
from ..prose.phrases import unshown_words
from ..prose.titles import title_with_options
from ..seeds import read_seed
from ..showdown.boards import named_boards
from ..showdown.deal_input import DealInput, entered_text
from ..showdown.labels import seat_names
from ..spec.contests import HALVES
from ..spec.game import GameSpec
from ..text import counted_in_digits, shortened, table
from .choices.draw_policies import DrawPolicies
from .equity_sums import tally
from .odds_input import OddsInput
from .ranges import Range, range_size
from .runner import Runner

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LONGEST_RANGE = 60
_OF_EACH_SEAT = "equity", "stderr", "p_scoop", "p_high", "p_low"


@dataclasses.dataclass(frozen=True, repr=False)
class Equity:
    """The odds of a deal, with a float for each seat. `str()` gives a table.

    Attributes:
        equity: The mean share of the pot.
        stderr: The standard error of `equity`, which is 0 if it is exact.
        p_scoop: The chance of the whole pot.
        p_high: The chance of the best high, alone or tied.
        p_low: The chance of the best low, alone or tied. Where the pot's shares are something
            else, `p_high` and `p_low` are for the first two.
        exact: Whether every deal was counted, rather than a sample.
        n_deals: How many deals were counted.
        assumptions: What the players are taken to do, in short sentences.
    """

    equity: tuple[float, ...]
    stderr: tuple[float, ...]
    p_scoop: tuple[float, ...]
    p_high: tuple[float, ...]
    p_low: tuple[float, ...]
    exact: bool
    n_deals: int
    assumptions: tuple[str, ...] = dataclasses.field(compare=False)
    _game: GameSpec = dataclasses.field(compare=False)
    _input: DealInput = dataclasses.field(compare=False)
    _ranges: Mapping[int, Range] = dataclasses.field(compare=False)
    _draws: DrawPolicies = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        public = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in public.items()}

    def to_frame(self, library: str = "pandas") -> Any:
        """A row for each seat, in a `DataFrame` of `"pandas"` or `"polars"`."""
        seats = range(len(self.equity))
        columns: dict[str, Any] = {"seat": list(seats)}
        if any(label.name for label in self._input.labels):
            columns["name"] = self._names()
        columns["cards"] = ["".join(self._around_range(seat, whole=True)) for seat in seats]
        columns |= {name: list(getattr(self, name)) for name in _OF_EACH_SEAT}
        return frames.to_frame(columns, library)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Bars for each seat, on matplotlib axes. A sampled equity shows its 95% interval."""
        series = {"Equity": self.equity, "Whole pot": self.p_scoop}
        for half, contest in (
            self._game.compiled.reported.items() if len(self._game.compiled.contests) > 1 else ()
        ):
            series[f"Part of the {contest.name}"] = getattr(self, f"p_{half}")
        margins = [charts.STANDARD_ERRORS_FOR_95 * error for error in self.stderr]
        seats = [f"{name}: {', '.join(rest)}" for name, *rest in self._seats()[1:]]
        title = "\n".join([self._heading(), *self._notes()])
        return charts.equity_bars(ax, title, seats, series, None if self.exact else margins)

    def __str__(self) -> str:
        seats = self._seats()
        rows = [(*seat, *figures) for seat, figures in zip(seats, self._figures(), strict=True)]
        return "\n".join([self._heading(), *self._notes(), *table(rows, len(seats[0]))])

    def __repr__(self) -> str:
        shares = ", ".join(f"{share:.4f}" for share in self.equity)
        return f"<Equity in {self._game.id}: {shares}; {self._method()}>"

    def _repr_html_(self) -> str:
        seats = self._seats_html()
        head, *rows = ([*seat, *rest] for seat, rest in zip(seats, self._figures(), strict=True))
        return html.table(self._heading(), self._notes_html(), head, rows, n_left=len(seats[0]))

    def _seats_html(self) -> list[list[str]]:
        """`_seats` with the cards drawn. A range stays text, since its `As*` is no wild ace."""
        (head, *rows), wild = self._seats(), self._game.compiled.always_wild
        for seat, row in enumerate(rows):
            # A narrow table breaks a way to draw between its two hands, and not within one.
            halves = (re.split(" (?=until )", text) for text in row[1:])
            row[1:] = (html.join((html.listed(it, wild) for it in each), " ") for each in halves)
            before, held, after = self._around_range(seat)
            if held:
                after += self._folded(seat)
                row[1] = html.join([html.listed(before, wild), held, html.listed(after, wild)])
        return [head, *rows]

    def _notes(self) -> list[str]:
        return [*self.assumptions, *map(": ".join, self._other_cards())]

    def _notes_html(self) -> list[str]:
        wild = self._game.compiled.always_wild
        named = ([name, html.listed(cards, wild)] for name, cards in self._other_cards())
        return [*self.assumptions, *(html.join(note, ": ") for note in named)]

    def _heading(self) -> str:
        return f"{title_with_options(self._game)}: {self._method()}{unshown_words(self._game)}"

    def _method(self) -> str:
        deals = counted_in_digits(self.n_deals, "deal")
        return f"{'exact' if self.exact else 'sampled'}, {deals}"

    def _other_cards(self) -> list[tuple[str, str]]:
        deal, dead, _ = self._input
        named = *named_boards(self._game, deal.board), ("Dead", dead)
        return [(name, cards_text(codes)) for name, codes in named if codes]

    def _seats(self) -> list[list[str]]:
        """A row of headings, and then each seat's name, its cards and any way that it draws."""
        rows = [["seat", "cards"]]
        for seat, name in enumerate(self._names()):
            cards = "".join(self._around_range(seat)) + self._folded(seat)
            rows.append([name, cards.strip() or "any"])
        if self._draws.has_other_ways:
            for row, way in zip(rows, ["draw", *self._draws.ways], strict=True):
                row.append(way)
        return rows

    def _figures(self) -> list[list[str]]:
        """A row of headings, and then each seat's figures."""
        columns = {"equity": self.equity, "std err": self.stderr, "scoop": self.p_scoop}
        if self.exact:
            del columns["std err"]
        for half, contest in self._game.compiled.reported.items():
            name = contest.name if len(self._game.compiled.contests) > 1 else "win or tie"
            columns[name] = getattr(self, f"p_{half}")
        seats = zip(*columns.values(), strict=True)
        return [list(columns), *([f"{figure:.2%}" for figure in seat] for seat in seats)]

    def _folded(self, seat: int) -> str:
        return "" if self._input.deal.is_in(seat) else " folded"

    def _around_range(self, seat: int, whole: bool = False) -> tuple[str, str, str]:
        """A seat's text as `equity` takes it: up to its range, any range, and the rest."""
        game, (deal, _, labels) = self._game, self._input
        cards = entered_text(game, deal, labels, seat)
        if seat not in self._ranges:
            return cards, "", ""
        held = str(self._ranges[seat])
        held = held if whole else shortened(held, _LONGEST_RANGE)
        up, later = cards_text(deal.up(seat)), cards_text(deal.down(seat)[range_size(game) :])
        if not (up or later or cards.startswith("(")):
            return "", held, ""
        return "(", held, " ".join(filter(None, [")", up, later and f"({later})"]))

    def _names(self, unnamed: str = "{}") -> list[str]:
        return seat_names(self._input.labels, len(self.equity), unnamed)


def equity(
    given: OddsInput, exact: bool | None, samples: int | None, seed: int | None, runner: Runner
) -> Equity:
    """`Variant.equity`."""
    query = given.unsolved_query(runner.threads)
    seats, is_exact, n_deals = tally(given, query, exact, samples, read_seed(seed), runner)
    share, stderr, p_scoop, *wins = zip(*seats, strict=True)
    won = dict(zip(given.game.compiled.reported, wins, strict=False))
    p_high, p_low = (won.get(half, (0.0,) * len(seats)) for half in HALVES)
    figures = share, stderr, p_scoop, p_high, p_low, is_exact, n_deals
    return Equity(*figures, given.assumptions(query), *given[:4])
