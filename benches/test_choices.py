"""Odds with choices: what a deal and a percentage cost, and how good the rules for choices are."""

import time

import pytest

import wildpoker as wp
from bots.sampling import by_sampling, gain_over
from wildpoker.odds import cache

DEAREST = ["anaconda", "drawmaha", "u-pick-stud5", "shifting-sands"]
OTHERS = ["bummer-draw", "crazy-pineapple", "triple-draw-27", "baseball"]


@pytest.mark.parametrize("name", [*DEAREST, *OTHERS])
def test_a_deal(cost, brief, name):
    game, samples = wp.variant(name), 40_000 if brief else 200_000

    def sample():
        return game.equity([""] * 4, samples=samples, seed=1, threads=1)

    sample()
    result = cost(f"choices, a deal of {name}, 4 players", sample, samples, 600)
    # The seat that takes its card first has an edge.
    assert result.ours.equity == pytest.approx([0.25] * 4, abs=0.07 if "pick" in name else 0.01)


@pytest.mark.parametrize("name", ["drawmaha", "anaconda", "one-eyed-jacks", "big-o"])
def test_the_first_use_of_a_percentage(report, brief, name):
    if brief and name != "drawmaha":
        pytest.skip("the dearest game stands for the others")
    cache._CACHE.clear()
    start = time.perf_counter()
    odds = wp.variant(name).equity(["15%", ""], samples=20_000, seed=1, threads=1)
    report(f"choices, the first 15% of {name}", time.perf_counter() - start, "seconds", at_most=10)
    assert odds.equity[0] > 0.55


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("name", [*DEAREST, "bummer-draw", "crazy-pineapple"])
def test_a_rule_against_sampling_each_choice(report, brief, name, players):
    hands = 40 if brief else 20_000
    gain, error = gain_over(by_sampling, wp.variant(name), players, hands)
    detail = f"standard error {100 * error:.2f}, {hands:,} hands"
    title = f"choices, the rule over sampling in {name}, {players} players"
    report(title, 100 * gain, "points of the pot", detail=detail)
    assert gain >= -4 * error
