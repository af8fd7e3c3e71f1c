"""Equity: each seat's mean share of the pot, counted or sampled."""

import dataclasses
import re
from collections.abc import Iterator
from typing import Any

from ..cards import cards_text
from ..display import charts
from ..display.json_values import json_fields
from ..display.report import Cards, Column, Report, Table, Tabular, Text, joined, plain
from ..prose.phrases import unshown_words
from ..prose.titles import title_with_options
from ..showdown.boards import named_boards
from ..showdown.deal_input import entered_text
from ..showdown.frozen import with_fields
from ..showdown.labels import seat_names
from ..spec.contests import HALVES
from ..text import counted_in_digits, shortened
from .assumptions import assumptions
from .equity_sums import measure
from .odds_input import OddsInput
from .ranges import range_size
from .runner import Runner

_LONGEST_RANGE = 60


@dataclasses.dataclass(frozen=True, repr=False)
class Equity(Tabular):
    """The odds of a deal, with a float for each seat. `str()` and `to_frame()` give a table.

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
    _given: OddsInput = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return json_fields(self)

    def plot(self, ax: "charts.Axes | None" = None) -> "charts.Axes":
        """Bars for each seat, on matplotlib axes. A sampled equity shows its 95% interval."""
        series, game = {"Equity": self.equity, "Whole pot": self.p_scoop}, self._given.game.compiled
        for half, contest in game.reported.items() if len(game.contests) > 1 else ():
            series[f"Part of the {contest.name}"] = getattr(self, f"p_{half}")
        margins = None if self.exact else [charts.STANDARD_ERRORS_FOR_95 * it for it in self.stderr]
        seats = list(map(plain, self._seat_lines("{}")))
        return charts.equity_bars(ax, self._report().caption(), seats, series, margins)

    def __repr__(self) -> str:
        shares = ", ".join(f"{share:.4f}" for share in self.equity)
        return f"<Equity in {self._given.game.id}: {shares}; {self._method()}>"

    def _report(self) -> Report:
        game, seats, names = self._given.game, range(len(self.equity)), self._names("{}")
        is_named = any(label.name for label in self._given.cards.labels)
        hands = ("".join(self._around_range(seat)) for seat in seats)
        columns = [
            Column(None, seats, key="seat"),
            Column("seat", names, key="name" if is_named else None),
            Column(None, hands, key="cards"),
            *self._seat_columns(),
            Column("equity", self.equity, ".2%", key="equity"),
            Column(None if self.exact else "std err", self.stderr, ".2%", key="stderr"),
            Column("scoop", self.p_scoop, ".2%", key="p_scoop"),
        ]
        for half in HALVES:
            contest = game.compiled.reported.get(half)
            name = contest and (contest.name if len(game.compiled.contests) > 1 else "win or tie")
            columns.append(Column(name, getattr(self, f"p_{half}"), ".2%", key=f"p_{half}"))
        title = f"{title_with_options(game)}: {self._method()}{unshown_words(game)}"
        notes = [*self.assumptions, *self._board_and_dead(self._given.cards.deal.board)]
        return Report(title, notes, [Table(columns)])

    def _method(self) -> str:
        deals = counted_in_digits(self.n_deals, "deal")
        return f"{'exact' if self.exact else 'sampled'}, {deals}"

    def _board_and_dead(self, board: bytes) -> list[Text]:
        named = *named_boards(self._given.game, board), ("Dead", self._given.cards.dead)
        return [[f"{name}: ", self._cards(cards_text(codes))] for name, codes in named if codes]

    def _seat_lines(self, unnamed: str) -> list[Text]:
        """A line for each seat: its name, its cards and any way that it draws."""
        columns = (column.values for column in self._seat_columns())
        seats = zip(self._names(unnamed), *columns, strict=True)
        return [[f"{name}: ", joined(cells, ", ")] for name, *cells in seats]

    def _seat_columns(self) -> Iterator[Column]:
        yield Column("cards", map(self._held, range(len(self.equity))))
        if self._given.draws.has_other_ways:
            # A narrow table breaks a way to draw between its two hands, and not within one.
            halves = (re.split(" (?=until )", way) for way in self._given.draws.ways)
            yield Column("draw", (joined(map(self._cards, way), " ") for way in halves))

    def _held(self, seat: int) -> Text:
        """A range stays text in HTML, since its `As*` is not a wild ace."""
        before, held, after = self._around_range(seat)
        after += "" if self._given.cards.deal.is_in(seat) else " folded"
        if held:
            return [self._cards(before), shortened(held, _LONGEST_RANGE), self._cards(after)]
        return self._cards((before + after).strip() or "any")

    def _cards(self, text: str) -> Cards:
        return Cards(text, self._given.game.compiled.always_wild)

    def _around_range(self, seat: int) -> tuple[str, str, str]:
        """A seat's text as `equity` takes it: up to its range, any range, and the rest."""
        game, (deal, _, labels), ranges, *_ = self._given
        cards = entered_text(game, deal, labels, seat)
        if seat not in ranges:
            return cards, "", ""
        held = str(ranges[seat])
        up, later = cards_text(deal.up(seat)), cards_text(deal.down(seat)[range_size(game) :])
        if not (up or later or cards.startswith("(")):
            return "", held, ""
        return "(", held, " ".join(filter(None, [")", up, later and f"({later})"]))

    def _names(self, unnamed: str) -> list[str]:
        return seat_names(self._given.cards.labels, len(self.equity), unnamed)


def equity(
    given: OddsInput, exact: bool | None, samples: int | None, seed: int | None, runner: Runner
) -> Equity:
    """`Variant.equity`."""
    query = given.unsolved_query(runner.threads)
    seats, is_exact, n_deals = measure(given, query, exact, samples, seed, runner)
    share, stderr, p_scoop, first, second = zip(*seats, strict=True)
    # A game with one contest has no wins in a second.
    p_high, p_low = (first, second) if "high" in given.game.compiled.reported else (second, first)
    fields = {
        "equity": share,
        "stderr": stderr,
        "p_scoop": p_scoop,
        "p_high": p_high,
        "p_low": p_low,
        "exact": is_exact,
        "n_deals": n_deals,
        "assumptions": assumptions(given, query),
        "_given": given,
    }
    return with_fields(Equity, fields)
