"""Odds in games with draws and other choices: a deal, solving a draw, and a percentage range."""

import time

import pytest

import wildpoker as wp
from harness import MILLION, clear_caches, sampling

TWO_ACES = "Ac Ad Ks 7h 4c"
SLOWEST = ["anaconda", "drawmaha", "u-pick-stud5", "shifting-sands"]
OTHERS = ["bummer-draw", "crazy-pineapple", "triple-draw-27", "baseball"]


@pytest.mark.parametrize("name", [*SLOWEST, *OTHERS])
def test_a_deal(cost, brief, name):
    """The first round also makes the tables for the choices, so it is never the best."""
    samples = 20_000 if brief else 200_000
    sample = sampling(name, [""] * 4, samples)
    result = cost(f"choices, a deal of {name}, 4 players", sample, samples, 600, rounds=8)
    # The seat that takes its card first has an edge.
    assert result.ours.equity == pytest.approx([0.25] * 4, abs=0.07 if "pick" in name else 0.01)


def test_a_deal_with_the_best_draw(cost, brief):
    samples = 100_000 if brief else MILLION
    sample = sampling("deuces-wild", [TWO_ACES, "", "", ""], samples, draw="best")
    result = cost("draws, a deal of deuces-wild, 4 players", sample, samples, 60)
    assert result.ours.equity[0] == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize(
    ("game", "opponents", "hand", "thrown", "target"),
    [
        (wp.variant("deuces-wild"), 3, TWO_ACES, [0, 0, 1, 1, 1], 150 * MILLION),
        (wp.variant("lowball-27", draws=3), 1, "7c 4d 3h 2s Kc", [0, 0, 0, 0, 1], 600 * MILLION),
    ],
    ids=["deuces-wild", "triple draw"],
)
def test_solving_a_draw(request, cost, game, opponents, hand, thrown, target):
    result = cost(
        f"draws, solving {request.node.callspec.id}",
        lambda: game.discards_many([hand], opponents=opponents, threads=1),
        1,
        target,
        setup=clear_caches,
        rounds=5,
    )
    assert result.ours.tolist() == [thrown]


@pytest.mark.parametrize("name", ["drawmaha", "anaconda", "one-eyed-jacks", "big-o", "omaha6"])
def test_the_first_use_of_a_percentage(report, brief, name):
    if brief and name != "drawmaha":
        pytest.skip("one slow game stands for the others")
    sample = sampling(name, ["15%", ""], 20_000)
    clear_caches()
    start = time.perf_counter()
    odds = sample()
    seconds = time.perf_counter() - start
    report(f"choices, the first 15% of {name}", seconds, "seconds", at_most=10, seconds=seconds)
    assert odds.equity[0] > 0.55


def late_view(game, players):
    """Nobody folds, and cards are chosen at random, which makes the hidden ones hard to fit."""
    play, anyhow = wp.Play(game, [200] * players, seed=1), wp.bots.RandomBot(seed=1)
    for _ in range(41):
        view = play.view(play.to_act)
        play.apply((wp.bots.Caller() if view.to_call else anyhow).choose(view))
    return play.view(play.to_act)


def test_a_hint_in_a_small_deck(cost, brief):
    view = late_view(wp.variant("anaconda", deck="8 9 T J Q K A"), 4)
    samples = 100 if brief else 2000
    result = cost(
        "a hint in Anaconda with 28 cards",
        lambda: wp.bots.equity(view, samples=samples, seed=1),
        1,
        500 * MILLION,
        rounds=3,
    )
    assert result.ours.equity[0] == pytest.approx(0.295, abs=0.15 if brief else 0.001)
