"""`equity` with ranges beside pokerfast, on one thread."""

import math

import pytest

import wildpoker as wp
from wildpoker.odds import cache

TIGHT, LOOSE, TIGHT_EQUITY = "QQ+,AKs", "22+,A2s+,KTs+,AJo+", 0.712831
STANDARD_ERROR = 0.0002

pokerfast = pytest.importorskip("pokerfast.equity")


def asking(hands, board="", **how):
    """Each time from the text of the ranges, as the peer does."""
    game = wp.variant("holdem")

    def ask():
        cache._CACHE.clear()
        return game.equity(hands, board, threads=1, **how)

    return ask


def test_exact_before_the_flop(race):
    result = race(
        "ranges, exact, before the flop",
        asking([TIGHT, LOOSE], exact=True),
        lambda: pokerfast.equity([TIGHT, LOOSE], exact=True, threads=1),
        "pokerfast",
        rounds=5,
        at_least=3,
    )
    assert round(result.ours.equity[0], 6) == round(result.peer[0], 6) == TIGHT_EQUITY


def test_any_two_cards_on_a_flop(race, brief):
    hands, flop = ["random", "random"], "2h7hJc"
    result = race(
        "ranges, exact, any two on a flop",
        asking(hands, flop, exact=True),
        lambda: pokerfast.equity(hands, flop, exact=True, threads=1),
        "pokerfast",
        rounds=2 if brief else 5,
        at_least=20,
    )
    assert result.ours.equity == pytest.approx(result.peer)
    assert result.ours.n_deals == math.comb(49, 2) * math.comb(47, 2) * math.comb(45, 2)


def test_sampled_to_a_standard_error(race):
    def ask():
        """A short run says how long the whole must be."""
        short = asking([TIGHT, LOOSE], samples=20_000, seed=0)()
        samples = 1.02 * short.n_deals * (short.stderr[0] / STANDARD_ERROR) ** 2
        return asking([TIGHT, LOOSE], samples=int(samples), seed=1)()

    result = race(
        f"ranges, sampled to {STANDARD_ERROR}",
        ask,
        lambda: pokerfast.equity([TIGHT, LOOSE], exact=False, stdev=STANDARD_ERROR, threads=1),
        "pokerfast",
        at_least=1.5,
    )
    assert result.ours.stderr[0] <= STANDARD_ERROR
    for found in (result.ours.equity[0], result.peer[0]):
        assert found == pytest.approx(TIGHT_EQUITY, abs=6 * STANDARD_ERROR)
