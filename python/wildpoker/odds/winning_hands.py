"""What wins here? The winning hands of a game, from sampled deals."""

import collections
import dataclasses
import functools
import itertools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import score_ranks
from ..cards import RANK_NAMES, RANKS
from ..checks import whole_number
from ..display import charts, frames, html
from ..parts._contest import Contest, Half
from ..prose.phrases import unshown_words
from ..prose.titles import title_with_options
from ..scores import Category, category_words, describe
from ..seeds import read_seed
from ..showdown.bulk import deal, showdown_many
from ..spec.game import GameSpec
from ..text import table
from .choices.draw_policies import DrawLike, DrawPolicies, ways_words
from .odds_input import OddsInput, before_the_deal
from .runner import Runner, read_samples
from .score_counts import CategoryCounts, best_first, by_category, category_of_each, named

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Each chunk has a seed of its own, so this size is part of what a seed gives.
_CHUNK_DEALS = 1 << 15

_ScoreCounts = dict[int | None, int]


@dataclasses.dataclass(frozen=True, repr=False)
class WinningHands:
    """How often each hand was the best at the table. `str()` gives a table.

    Counts are of deals, best hand first, with `None` for those in which nobody had such a hand
    or that were washed out. They are empty for a half that the game lacks. Nobody folds.

    Attributes:
        players: The number of players.
        n_deals: The number of deals sampled.
        high: The best high, by category.
        low: The best low, by category. Where the pot's shares are something else, `high` and
            `low` are the first two.
        high_scores: The best high, by score.
        low_scores: The best low, by score.
        median_high: The score of the median best high among the deals with one, or `None`.
        median_low: The same for the low.
        assumptions: What the players are taken to do, in short sentences.
    """

    players: int
    n_deals: int
    high: CategoryCounts
    low: CategoryCounts
    high_scores: _ScoreCounts
    low_scores: _ScoreCounts
    median_high: int | None
    median_low: int | None
    assumptions: tuple[str, ...] = dataclasses.field(compare=False)
    _game: GameSpec = dataclasses.field(compare=False)
    _draws: DrawPolicies = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """All but the counts by score, ready for JSON: categories by name, "NONE" for no hand."""
        return {
            "players": self.players,
            "n_deals": self.n_deals,
            "high": named(self.high),
            "low": named(self.low),
            "median_high": self.median_high,
            "median_low": self.median_low,
            "assumptions": list(self.assumptions),
        }

    def to_frame(self, library: str = "pandas") -> Any:
        """A row for each half and category, in a `DataFrame` of `"pandas"` or `"polars"`."""
        rows = [
            (half, category, n, n / self.n_deals)
            for half in self._game.compiled.reported
            for category, n in named(getattr(self, half)).items()
        ]
        columns = map(list, zip(*rows, strict=True))
        headings = "half", "category", "deals", "share"
        return frames.to_frame(dict(zip(headings, columns, strict=True)), library)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """A bar for each kind of winning hand, on matplotlib axes."""
        contests = {
            f"Best {it.name}": {kind: n / self.n_deals for kind, n in self._counts(half).items()}
            for half, it in self._game.compiled.reported.items()
        }
        return charts.share_bars(ax, "\n".join(self._heading()), contests)

    def __str__(self) -> str:
        lines = self._heading()
        for half in self._game.compiled.reported:
            lines += ["", *table(self._rows(half), 1), *self._median(half)]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<WinningHands of {self._game.id}: {self.players} players, {self.n_deals:,} deals>"

    def _repr_html_(self) -> str:
        heading, *parts = self._heading()
        for half in self._game.compiled.reported:
            head, *rows = self._rows(half)
            parts.append(html.table("", [], head, rows, most=len(rows), after=self._median(half)))
        return html.block(heading, parts)

    def _heading(self) -> list[str]:
        game, draws = self._game, self._draws
        heading = f"{title_with_options(game)}, {self.players} players: {self.n_deals:,} deals"
        return [heading + unshown_words(game), *self.assumptions, *ways_words(draws)]

    def _counts(self, half: Half) -> dict[str, int]:
        return _by_kind(getattr(self, f"{half}_scores"), self._game.compiled.reported[half])

    def _rows(self, half: Half) -> list[tuple[str, str, str]]:
        counts = self._counts(half)
        rows = [(f"best {self._game.compiled.reported[half].name}", "deals", "or better")]
        totals = itertools.accumulate(counts.values())
        for (kind, n), total in zip(counts.items(), totals, strict=True):
            rows.append((kind, f"{n / self.n_deals:.2%}", f"{total / self.n_deals:.2%}"))
        return rows

    def _median(self, half: Half) -> list[str]:
        median = getattr(self, f"median_{half}")
        words = _top_card if self._game.compiled.reported[half].is_for_a_card else describe
        return [] if median is None else [f"Median: {words(median)}"]


def winning_hands(
    game: GameSpec,
    players: int,
    draw: DrawLike,
    draws_left: int | None,
    samples: int | None,
    seed: int | None,
    runner: Runner,
) -> WinningHands:
    """`Variant.winning_hands`."""
    players, n_deals = whole_number(players, "players"), read_samples(samples)
    given = before_the_deal(game, players, draw, draws_left)
    query = given.unsolved_query()
    totals: dict[Half, collections.Counter[int]] = collections.defaultdict(collections.Counter)

    def add(counts: dict[Half, dict[int, int]]) -> None:
        for half, scores in counts.items():
            totals[half].update(scores)

    if query.is_plain and not any(trigger._ends_the_hand for trigger in game.triggers):
        job = functools.partial(_count_winners, game, players, read_seed(seed))
        runner.run(job, add, n_deals, _CHUNK_DEALS)
    else:
        job = functools.partial(_count_played_winners, given, read_seed(seed))
        runner.run(job, add, n_deals, runner.chunk_size(n_deals, query.cost))
    high, low = totals["high"], totals["low"]
    return WinningHands(
        players=players,
        n_deals=n_deals,
        high=by_category(high),
        low=by_category(low),
        high_scores=best_first(high),
        low_scores=best_first(low),
        median_high=_median(high),
        median_low=_median(low),
        assumptions=given.assumptions(query),
        _game=game,
        _draws=given.draws,
    )


def _count_winners(
    game: GameSpec, players: int, seed: int, first: int, count: int, threads: int
) -> dict[Half, dict[int, int]]:
    deals = deal(game, count, players, seed + (first << 64), threads)
    results = showdown_many(game, deals.hands, deals.board, threads)
    counts = {}
    for half in game.compiled.reported:
        best = functools.reduce(np.maximum, getattr(results, half).T)
        scores, n_deals = np.unique(best, return_counts=True)
        counts[half] = dict(zip(scores.tolist(), n_deals.tolist(), strict=True))
    return counts


def _count_played_winners(
    given: OddsInput, seed: int, first: int, count: int, threads: int
) -> dict[Half, dict[int, int]]:
    counts = given.query().winners(first, count, seed, threads)
    return dict(zip(given.game.compiled.reported, counts, strict=True))


def _median(counts: Mapping[int, int]) -> int | None:
    """The best score that at least half of the hands reach."""
    scores = sorted(filter(None, counts), reverse=True)
    reached = list(itertools.accumulate(counts[score] for score in scores))
    return next((s for s, n in zip(scores, reached, strict=True) if 2 * n >= reached[-1]), None)


def _top_card(score: int) -> str:
    return RANK_NAMES[RANKS.index(score_ranks(score)[0])]


def _by_kind(counts: _ScoreCounts, contest: Contest) -> dict[str, int]:
    """Counts by category in words. Nearly every low is unpaired, so those go by their top card."""
    scores = [score or 0 for score in counts]
    kinds: dict[str, int] = collections.defaultdict(int)
    for score, category, n in zip(scores, category_of_each(scores), counts.values(), strict=True):
        if contest.is_for_a_card and score:
            kinds[_top_card(score)] += n
        elif contest.is_low and category is Category.HIGH_CARD:
            kinds[f"{_top_card(score)} low"] += n
        else:
            kinds["none" if category is None else category_words(category)] += n
    return kinds
