"""What wins here? The winning hands of a game, from sampled deals."""

import collections
import dataclasses
import functools
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .._core import score_ranks
from ..cards import RANK_NAMES, RANKS
from ..checks import whole_number
from ..scores import Category, category_words, describe
from ..seeds import read_seed
from ..showdown.bulk import deal, showdown_many
from ..showdown.listing import check_players
from ..spec.contests import Contest, Half
from ..spec.game import GameSpec
from ..text import table
from .counts import CategoryCounts, best_first, by_category, category_of_each, named
from .runs import Runner, read_samples

# Each chunk has a seed of its own, so this size is part of what a seed gives.
_CHUNK_DEALS = 1 << 15

_ScoreCounts = dict[int | None, int]


@dataclasses.dataclass(frozen=True, repr=False)
class WinningHands:
    """How often each hand was the best at the table. `str()` gives a table.

    Counts are of deals, best hand first, with `None` for those in which nobody had such a hand.
    They are empty for a half that the game lacks. Nobody folds or draws.

    Attributes:
        players: The number of players.
        n_deals: The number of deals sampled.
        high: The best high, by category.
        low: The best low, by category. Where two hands are set, it is the two-card hand.
        high_scores: The best high, by score.
        low_scores: The best low, by score.
        median_high: The score of the median best high among the deals with one, or `None`.
        median_low: The same for the low.
    """

    players: int
    n_deals: int
    high: CategoryCounts
    low: CategoryCounts
    high_scores: _ScoreCounts
    low_scores: _ScoreCounts
    median_high: int | None
    median_low: int | None
    _game: GameSpec = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """All but the counts by score, ready for JSON: categories by name, "NONE" for no hand."""
        return {
            "players": self.players,
            "n_deals": self.n_deals,
            "high": named(self.high),
            "low": named(self.low),
            "median_high": self.median_high,
            "median_low": self.median_low,
        }

    def __str__(self) -> str:
        before = ", before the draw" if self._game._draws else ""
        lines = [f"{self._game._heading}, {self.players} players: {self.n_deals:,} deals{before}"]
        for contest in self._game._contests:
            lines += ["", *self._lines(contest)]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<WinningHands of {self._game.id}: {self.players} players, {self.n_deals:,} deals>"

    def _lines(self, contest: Contest) -> Iterator[str]:
        counts = _by_kind(getattr(self, f"{contest.half}_scores"), by_top_card=contest.is_low)
        median = getattr(self, f"median_{contest.half}")
        rows = [(f"best {contest.name}", "deals", "or better")]
        for (kind, n), total in zip(
            counts.items(), itertools.accumulate(counts.values()), strict=True
        ):
            rows.append((kind, f"{n / self.n_deals:.2%}", f"{total / self.n_deals:.2%}"))
        yield from table(rows, 1)
        if median is not None:
            yield f"Median: {describe(median)}"


def winning_hands(
    game: GameSpec, players: int, samples: int | None, seed: int | None, runner: Runner
) -> WinningHands:
    """`Variant.winning_hands`."""
    players, n_deals = whole_number(players, "players"), read_samples(samples)
    check_players(game, players)
    totals: dict[Half, collections.Counter[int]] = collections.defaultdict(collections.Counter)

    def add(counts: dict[Half, dict[int, int]]) -> None:
        for half, scores in counts.items():
            totals[half].update(scores)

    job = functools.partial(_count_winners, game, players, read_seed(seed))
    runner.run(job, add, n_deals, _CHUNK_DEALS)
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
        _game=game,
    )


def _count_winners(
    game: GameSpec, players: int, seed: int, first: int, count: int, threads: int
) -> dict[Half, dict[int, int]]:
    deals = deal(game, count, players, seed + (first << 64), threads)
    results = showdown_many(game, deals.hands, deals.board, threads)
    counts = {}
    for half in (contest.half for contest in game._contests):
        best = functools.reduce(np.maximum, getattr(results, half).T)
        scores, n_deals = np.unique(best, return_counts=True)
        counts[half] = dict(zip(scores.tolist(), n_deals.tolist(), strict=True))
    return counts


def _median(counts: Mapping[int, int]) -> int | None:
    """The best score that at least half of the hands reach."""
    scores = sorted(filter(None, counts), reverse=True)
    reached = list(itertools.accumulate(counts[score] for score in scores))
    return next((s for s, n in zip(scores, reached, strict=True) if 2 * n >= reached[-1]), None)


def _by_kind(counts: _ScoreCounts, by_top_card: bool) -> dict[str, int]:
    """Counts by category in words. Nearly every low is unpaired, so those go by their top card."""
    scores = [score or 0 for score in counts]
    kinds: dict[str, int] = collections.defaultdict(int)
    for score, category, n in zip(scores, category_of_each(scores), counts.values(), strict=True):
        if by_top_card and category is Category.HIGH_CARD:
            kinds[f"{RANK_NAMES[RANKS.index(score_ranks(score)[0])]} low"] += n
        else:
            kinds["none" if category is None else category_words(category)] += n
    return kinds
