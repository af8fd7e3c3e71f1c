"""Classes of starting hands that a game cannot tell apart, and sampling the equity of each."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import EquityQuery, Strategies, list_starting_hands, sum_starting_equities
from ..errors import RulesError
from ..showdown.deal_input import empty_deal
from ..spec.game import GameSpec
from .cache import cached
from .choices.draw_policies import DrawPolicies, read_draw_policies
from .choices.strategies import play_settings, strategies
from .runner import Runner


def grouped_by(game: GameSpec) -> Strategies | None:
    """If hands are grouped by the cards that they keep, the heads-up strategy that keeps them."""
    if not game.compiled.plan.groups_starting_hands:
        return None
    return strategies(game, read_draw_policies(game, empty_deal(game, 2)), False, True)


@cached
def starting_hand_classes(game: GameSpec, only_down: bool) -> tuple[NDArray[Any], NDArray[Any]]:
    """One hand of each class, as `(n, k)` codes in the order of the flow, and the class's size.

    A hand is the cards that a seat has at the first bet, or those of them that are down.
    """
    if not game.compiled.plan.starting_faces:
        raise RulesError(
            f"{game.id} shows a player no card to keep before the first bet, so it has no "
            "starting hands"
        )
    codes, counts = list_starting_hands(game.compiled.plan, only_down, grouped_by(game))
    return codes.reshape(len(counts), -1), counts


class ClassSampler(NamedTuple):
    """Deals `samples` for each starting hand in turn: of every class, or of `down` cards alone."""

    game: GameSpec
    draws: DrawPolicies
    samples: int
    seed: int
    down: NDArray[np.uint8] | None = None

    def run(self, runner: Runner, dtype: type) -> NDArray[Any]:
        """For each hand, the units that it won and the sum of their squares."""
        n_deals, cost = len(self._hands()) * self.samples, self.any_hands().cost
        batches = runner.run(self._sum_chunk, n_deals, runner.chunk_size(n_deals, cost))
        return np.concatenate([*batches.values()], dtype=dtype, casting="unsafe")

    def _sum_chunk(self, first: int, count: int, threads: int) -> dict[int, NDArray[Any]]:
        """The sums of each batch of hands in the chunk, by the index of its first."""
        query, plan = self.any_hands(), self.game.compiled.plan
        chosen_by = strategies(self.game, self.draws, query.draws_best, query.looks_ahead)
        table = self.down is not None, play_settings(self.draws), chosen_by
        hands, end, batches = self._hands(), first + count, {}
        while first < end:
            # A batch is some of one hand's samples, or all the samples of several hands.
            hand, done = divmod(first, self.samples)
            each = min(self.samples - done, end - first)
            n_hands = (end - first) // each if each == self.samples else 1
            codes = hands[hand : hand + n_hands].tobytes()
            sums = sum_starting_equities(plan, codes, *table, each, first, self.seed, threads)
            # Added to those of other chunks, a hand's sums may outgrow 64 bits.
            dtype = np.uint64 if each == self.samples else object
            batches[hand] = sums.reshape(-1, 2).astype(dtype)
            first += n_hands * each
        return batches

    def any_hands(self) -> EquityQuery:
        """The query in which the starting hand is not known either."""
        deal = empty_deal(self.game, len(self.draws.policies))
        return EquityQuery(self.game.compiled.plan, deal, b"", None, play_settings(self.draws))

    def _hands(self) -> NDArray[np.uint8]:
        return starting_hand_classes(self.game, False)[0] if self.down is None else self.down
