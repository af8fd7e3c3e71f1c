"""The classes of a game's starts, and sampling the equity of each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import Question, Strategies, list_starts, tally_starts
from ..errors import RulesError
from ..showdown.deal_input import empty_deal
from ..spec.game import GameSpec
from .cache import cached
from .choices.draw_policies import DrawPolicies, read_draw_policies
from .choices.strategies import play_settings, strategies
from .runner import Runner, mean_share, standard_error

# Setting up a start costs about as much as so many deals.
_DEALS_TO_SET_UP = 200

_Sums = tuple[int, list[tuple[int, int]]]


class HandClasses(NamedTuple):
    """One start of each class, as `(n, k)` codes in the order of the flow, and the class's size."""

    codes: NDArray[np.uint8]
    counts: NDArray[np.uint32]

    @property
    def nbytes(self) -> int:
        return self.codes.nbytes + self.counts.nbytes


def grouped_by(game: GameSpec) -> Strategies | None:
    """Where starts are grouped by the cards that they keep, how those are chosen: as heads-up."""
    if not game.compiled.plan.groups_starts:
        return None
    return strategies(game, read_draw_policies(game, empty_deal(game, 2)), False, True)


@cached
def starting_hand_classes(game: GameSpec, only_down: bool) -> HandClasses:
    """The classes of the cards that a seat has at the first bet, or of those that are down."""
    if not game.compiled.plan.start:
        raise RulesError(
            f"{game.id} shows a player no card to keep before the first bet, so it has no starts"
        )
    codes, counts = list_starts(game.compiled.plan, only_down, grouped_by(game))
    return HandClasses(codes.reshape(len(counts), -1), counts)


class ClassSampler(NamedTuple):
    """`samples` for each start in turn: for every class, or for some `down` cards alone."""

    game: GameSpec
    draws: DrawPolicies
    samples: int
    seed: int
    down: NDArray[np.uint8] | None = None

    def run(self, runner: Runner) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each start's equity, and its standard error."""
        n_starts, samples = len(self._starts()), self.samples
        # Whole numbers of any size, which add up alike however the run is cut.
        totals = np.zeros((n_starts, 2), object)

        def add(runs: list[_Sums]) -> None:
            for start, sums in runs:
                totals[start : start + len(sums)] += np.array(sums, object)

        cost = self.any_hands().cost
        cost += cost * _DEALS_TO_SET_UP // samples
        runner.run(self.tally, add, n_starts * samples, runner.chunk_size(n_starts * samples, cost))
        equity = [mean_share(parts, samples) for parts in totals[:, 0]]
        stderr = [standard_error(parts, squares, samples) for parts, squares in totals.tolist()]
        # Among many starts some win every sample by luck, which does not make them certain.
        return np.array(equity), np.maximum(stderr, 1 / max(samples, 2))

    def tally(self, first: int, count: int, threads: int) -> list[_Sums]:
        """The sums of some of the samples, each run of them with the number of its first start."""
        query = self.any_hands()
        chosen_by = strategies(self.game, self.draws, query.draws_best, query.looks_ahead)
        table = self.down is not None, play_settings(self.draws), chosen_by
        starts, runs = self._starts(), []
        for row, n_starts, each in self._runs(first, first + count):
            start = row // self.samples
            codes = starts[start : start + n_starts].tobytes()
            sums = tally_starts(
                self.game.compiled.plan, codes, *table, each, row, self.seed, threads
            )
            runs.append((start, sums))
        return runs

    def any_hands(self) -> Question:
        """The question in which the start is not known either."""
        deal = empty_deal(self.game, len(self.draws.policies))
        return Question(self.game.compiled.plan, deal, b"", None, play_settings(self.draws))

    def _starts(self) -> NDArray[np.uint8]:
        return starting_hand_classes(self.game, False).codes if self.down is None else self.down

    def _runs(self, row: int, end: int) -> Iterator[tuple[int, int, int]]:
        """Runs of whole starts, or of part of one: the first sample, the starts, their samples."""
        while row < end:
            each = min(self.samples - row % self.samples, end - row)
            n_starts = (end - row) // each if each == self.samples else 1
            yield row, n_starts, each
            row += n_starts * each
