"""The hands that win a game, from sampled deals."""

import collections
import dataclasses
import functools
import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np

from .._core import score_ranks
from ..cards import RANK_NAMES, RANKS
from ..display import charts
from ..display.json_values import json_fields
from ..display.report import Column, Report, Table, Tabular, Text, frame_only
from ..parts._contest import Half
from ..prose.phrases import unshown_words
from ..prose.titles import title_with_options
from ..scores import (
    Category,
    CategoryCounts,
    by_category,
    category_of_each,
    category_words,
    describe,
)
from ..seeds import read_seed
from ..showdown.bulk import deal, showdown_many
from ..spec.game import GameSpec
from .assumptions import assumptions
from .odds_input import OddsInput
from .runner import Runner, read_samples

# Each chunk has a seed of its own, so this size is part of what a seed gives.
_CHUNK_DEALS = 1 << 15

_ScoreCounts = dict[int | None, int]


@dataclasses.dataclass(frozen=True, repr=False)
class WinningHands(Tabular):
    """How often each hand was the best at the table.

    `str()` gives a table, and `to_frame()` a row for each half and category.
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
    _given: OddsInput = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """All but the counts by score, ready for JSON: categories by name, "NONE" for no hand."""
        names = "players", "n_deals", "high", "low", "median_high", "median_low", "assumptions"
        return json_fields(self, *names)

    def plot(self, ax: "charts.Axes | None" = None) -> "charts.Axes":
        """A bar for each kind of winning hand, on matplotlib axes."""
        contests = {
            f"Best {it.name}": {kind: n / self.n_deals for kind, n in self._by_kind(half).items()}
            for half, it in self._given.game.compiled.reported.items()
        }
        return charts.share_bars(ax, self._report().caption(), contests)

    def __repr__(self) -> str:
        game = self._given.game
        return f"<WinningHands of {game.id}: {self.players} players, {self.n_deals:,} deals>"

    def _report(self) -> Report:
        game, draws, n_deals = self._given.game, self._given.draws, self.n_deals
        body: list[Table | Text] = []
        rows: list[tuple[str, str, int, float]] = []
        for half, contest in game.compiled.reported.items():
            kinds = self._by_kind(half)
            counts = np.array(list(kinds.values()))
            columns = [
                Column(f"best {contest.name}", kinds),
                Column("deals", counts / n_deals, ".2%"),
                Column("or better", counts.cumsum() / n_deals, ".2%"),
            ]
            body += "", Table(columns)
            if median := getattr(self, f"median_{half}"):
                body.append(f"Median: {(_top_card if contest.is_for_a_card else describe)(median)}")
            rows += ((half, it, n, n / n_deals) for it, n in self.to_dict()[half].items())
        data = zip(("half", "category", "deals", "share"), zip(*rows, strict=True), strict=True)
        body.append(Table(frame_only(dict(data))))
        title = f"{title_with_options(game)}, {self.players} players: {n_deals:,} deals"
        return Report(title + unshown_words(game), [*self.assumptions, *draws.notes], body)

    def _by_kind(self, half: Half) -> dict[str, int]:
        """Counts by category in words. Nearly every low is unpaired, so those go by top card."""
        contest, counts = self._given.game.compiled.reported[half], getattr(self, f"{half}_scores")
        scores = [score or 0 for score in counts]
        kinds: dict[str, int] = collections.defaultdict(int)
        for score, category in zip(scores, category_of_each(scores), strict=True):
            if contest.is_for_a_card and score:
                kind = _top_card(score)
            elif contest.is_low and category is Category.HIGH_CARD:
                kind = f"{_top_card(score)} low"
            elif category is Category.BADUGI:
                kind = f"{_top_card(score)} badugi"
            else:
                kind = "none" if category is None else category_words(category)
            kinds[kind] += counts[score or None]
        return kinds


def winning_hands(
    given: OddsInput, samples: int | None, seed: int | None, runner: Runner
) -> WinningHands:
    """`Variant.winning_hands`."""
    game, players, n_deals = given.game, given.cards.deal.players, read_samples(samples)
    query = given.unsolved_query()
    if query.is_one_shuffle and not any(trigger._ends_the_hand for trigger in game.triggers):
        job = functools.partial(_count_winners, game, players, read_seed(seed))
        counts = runner.run(job, n_deals, _CHUNK_DEALS)
    else:
        job = functools.partial(_count_played_winners, given, read_seed(seed))
        counts = runner.run(job, n_deals, runner.chunk_size(n_deals, query.cost))
    by_half = dict(zip(game.compiled.reported, counts, strict=True))
    high, low = by_half.get("high", {}), by_half.get("low", {})
    return WinningHands(
        players=players,
        n_deals=n_deals,
        high=by_category(high),
        low=by_category(low),
        high_scores=_best_first(high),
        low_scores=_best_first(low),
        median_high=_median(high),
        median_low=_median(low),
        assumptions=assumptions(given, query),
        _given=given,
    )


def _count_winners(
    game: GameSpec, players: int, seed: int, first: int, count: int, threads: int
) -> list[dict[int, int]]:
    deals = deal(game, count, players, seed + (first << 64), threads)
    results = showdown_many(game, deals.hands, deals.board, threads)
    counts = []
    for half in game.compiled.reported:
        best = functools.reduce(np.maximum, getattr(results, half).T)
        scores, n_deals = np.unique(best, return_counts=True)
        counts.append(dict(zip(scores.tolist(), n_deals.tolist(), strict=True)))
    return counts


def _count_played_winners(given: OddsInput, seed: int, first: int, count: int, threads: int) -> Any:
    return given.query().winning_scores(first, count, seed, threads)


def _best_first(counts: Mapping[int, int]) -> _ScoreCounts:
    return {score or None: counts[score] for score in sorted(counts, reverse=True)}


def _median(counts: Mapping[int, int]) -> int | None:
    """The best score that at least half of the hands reach."""
    scores = sorted(filter(None, counts), reverse=True)
    reached = list(itertools.accumulate(counts[score] for score in scores))
    return next((s for s, n in zip(scores, reached, strict=True) if 2 * n >= reached[-1]), None)


def _top_card(score: int) -> str:
    return RANK_NAMES[RANKS.index(score_ranks(score, None)[0])]
