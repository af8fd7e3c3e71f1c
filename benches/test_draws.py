"""Solving the best draw, and dealing with it, in yardstick hands."""

import pytest

import wildpoker as wp
from wildpoker.odds import cache

TWO_ACES = "Ac Ad Ks 7h 4c"


def test_a_deal_with_the_best_draw(cost, brief):
    game, samples = wp.variant("deuces-wild"), 200_000 if brief else 1_000_000

    def sample():
        return game.equity([TWO_ACES, "", "", ""], draw="best", samples=samples, seed=1, threads=1)

    sample()
    result = cost("draws, a deal of deuces-wild, 4 players", sample, samples, 60)
    assert result.ours.equity[0] == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize(
    ("game", "opponents", "hand", "thrown", "millions"),
    [
        (wp.variant("deuces-wild"), 3, TWO_ACES, [0, 0, 1, 1, 1], 150),
        (wp.variant("lowball-27", draws=3), 1, "7c 4d 3h 2s Kc", [0, 0, 0, 0, 1], 600),
    ],
    ids=["deuces-wild", "triple draw"],
)
def test_solving(request, cost, game, opponents, hand, thrown, millions):
    def solve():
        cache._CACHE.clear()
        return game.discards_many([hand], opponents=opponents, threads=1)

    title = f"draws, solving {request.node.callspec.id}, in millions"
    result = cost(title, solve, 1_000_000, millions, rounds=5)
    assert result.ours.tolist() == [thrown]
