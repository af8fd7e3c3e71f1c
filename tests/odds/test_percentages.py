"""Percentage ranges in games with choices."""

import math

import pytest

import wildpoker as wp
from wildpoker.odds import cache

PINEAPPLE, ANACONDA = wp.variant("crazy-pineapple"), wp.variant("anaconda")


def test_a_percentage_is_of_the_cards_as_dealt_on_any_threads_and_shows_progress():
    found, seen = [], []
    for threads in (1, 2):
        cache._CACHE.clear()
        how = {"threads": threads, "progress": lambda *both: seen.append(both)}
        found.append(PINEAPPLE.equity(["15%", ""], samples=5000, seed=1, **how))
    assert found[0] == found[1]
    assert found[0].equity[0] > 0.6
    assert sum(0 < done < total and total > 5000 for done, total in seen) > 2
    hands, _ = wp.Range("15%").hands(PINEAPPLE)
    assert hands.shape == (pytest.approx(0.15 * math.comb(52, 3), rel=0.01), 3)


def test_an_error_in_progress_stops_the_first_use():
    def stop(done, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        wp.variant("drawmaha").equity(["15%", ""], progress=stop)


def test_the_best_starts_of_a_draw_game_have_the_good_draws():
    game = wp.variant("lowball-27")
    hands = {frozenset(hand) for hand in wp.Range("15%").hands(game)[0].tolist()}
    draw, pat = (frozenset(map(int, wp.parse_cards(it))) for it in ("7c5d3h2s2c", "KcQdJh9s8c"))
    assert (draw in hands, pat in hands) == (True, False)


def test_a_range_of_too_many_hands_to_list_is_sampled():
    odds = ANACONDA.equity(["15%", "", "Ac Ad ?? ?? ?? ?? ??"], samples=20_000, seed=1)
    assert odds.equity[0] > odds.equity[1] + 0.05
    with pytest.raises(wp.WildPokerError, match="too large to list"):
        wp.Range("15%").hands(ANACONDA)
    with pytest.raises(wp.DealError, match="samples="):
        ANACONDA.equity(["15%", ""], exact=True)
