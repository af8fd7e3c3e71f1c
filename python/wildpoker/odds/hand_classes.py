"""Classes of starting hands that a game cannot tell apart, and sampling the equity of each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import EquityQuery, Strategies, list_starting_hands, sum_starting_equities
from ..errors import RulesError
from ..showdown.deal_input import empty_deal
from ..spec.game import GameSpec
from .cache import cached
from .choices.draw_policies import DrawPolicies, read_draw_policies
from .choices.strategies import play_settings, strategies
from .runner import Runner, mean_share, standard_error

# Setting up a starting hand costs about as much as this many deals.
_DEALS_TO_SET_UP = 200

_Sums = tuple[int, list[tuple[int, int]]]


class HandClasses(NamedTuple):
    """One hand of each class, as `(n, k)` codes in the order of the flow, and the class's size."""

    codes: NDArray[np.uint8]
    counts: NDArray[np.uint32]

    @property
    def nbytes(self) -> int:
        return self.codes.nbytes + self.counts.nbytes


def grouped_by(game: GameSpec) -> Strategies | None:
    """If hands are grouped by the cards that they keep, the heads-up strategy that keeps them."""
    if not game.compiled.plan.groups_starting_hands:
        return None
    return strategies(game, read_draw_policies(game, empty_deal(game, 2)), False, True)


@cached
def starting_hand_classes(game: GameSpec, only_down: bool) -> HandClasses:
    """The classes of the cards that a seat has at the first bet, or of those that are down."""
    if not game.compiled.plan.starting_faces:
        raise RulesError(
            f"{game.id} shows a player no card to keep before the first bet, so it has no "
            "starting hands"
        )
    codes, counts = list_starting_hands(game.compiled.plan, only_down, grouped_by(game))
    return HandClasses(codes.reshape(len(counts), -1), counts)


class ClassSampler(NamedTuple):
    """Deals `samples` for each starting hand in turn: of every class, or of `down` cards alone."""

    game: GameSpec
    draws: DrawPolicies
    samples: int
    seed: int
    down: NDArray[np.uint8] | None = None

    def run(self, runner: Runner) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each hand's equity, and its standard error."""
        n_hands, samples = len(self._hands()), self.samples
        # Whole numbers of any size, which add up alike however the job is cut.
        totals = np.zeros((n_hands, 2), object)

        def add(batches: list[_Sums]) -> None:
            for hand, sums in batches:
                totals[hand : hand + len(sums)] += np.array(sums, object)

        cost = self.any_hands().cost
        cost += cost * _DEALS_TO_SET_UP // samples
        n_deals = n_hands * samples
        runner.run(self._sum_chunk, add, n_deals, runner.chunk_size(n_deals, cost))
        equity = [mean_share(units, samples) for units in totals[:, 0]]
        stderr = [standard_error(units, squares, samples) for units, squares in totals.tolist()]
        # Among many hands some win every sample by luck, which does not make them certain.
        return np.array(equity), np.maximum(stderr, 1 / max(samples, 2))

    def _sum_chunk(self, first: int, count: int, threads: int) -> list[_Sums]:
        """The sums for consecutive hands, in batches that each give the index of their first."""
        query, plan = self.any_hands(), self.game.compiled.plan
        chosen_by = strategies(self.game, self.draws, query.draws_best, query.looks_ahead)
        table = self.down is not None, play_settings(self.draws), chosen_by
        hands, batches, end = self._hands(), [], first + count
        while first < end:
            # A batch is some of one hand's samples, or all the samples of several hands.
            hand, done = divmod(first, self.samples)
            each = min(self.samples - done, end - first)
            n_hands = (end - first) // each if each == self.samples else 1
            codes = hands[hand : hand + n_hands].tobytes()
            sums = sum_starting_equities(plan, codes, *table, each, first, self.seed, threads)
            batches.append((hand, sums))
            first += n_hands * each
        return batches

    def any_hands(self) -> EquityQuery:
        """The query in which the starting hand is not known either."""
        deal = empty_deal(self.game, len(self.draws.policies))
        return EquityQuery(self.game.compiled.plan, deal, b"", None, play_settings(self.draws))

    def _hands(self) -> NDArray[np.uint8]:
        return starting_hand_classes(self.game, False).codes if self.down is None else self.down
