"""Percentage ranges in games with choices."""

import itertools
import math

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from wildpoker.odds import cache
from wildpoker.odds.hand_classes import starting_hand_classes
from wildpoker.odds.ranges import percentages
from wildpoker.odds.runner import Runner

PINEAPPLE, ANACONDA = wp.variant("crazy-pineapple"), wp.variant("anaconda")


def forget_ranges():
    for key in [it for it in cache._CACHE if it[0].__name__ in ("hands_of", "top_classes")]:
        del cache._CACHE[key]


@pytest.fixture(autouse=True)
def fewer_deals(monkeypatch):
    """The quick version ranks the hands from fewer deals, and leaves no such range in the cache."""
    usual = percentages._FOR_PLAYED_DEALS
    smaller = usual._replace(rounds=2, deals=100_000, least=1)
    monkeypatch.setattr(percentages, "_FOR_PLAYED_DEALS", effort(smaller, usual))
    yield
    forget_ranges()


def test_a_percentage_is_of_the_cards_as_dealt_on_any_threads_and_shows_progress():
    found, seen = [], []
    for threads in (1, 2):
        forget_ranges()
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
    hands = (1 << wp.Range("15%").hands(game)[0].astype(np.int64)).sum(axis=1)
    both = map(wp.parse_cards, ("7c5d3h2s2c", "KcQdJh9s8c"))
    draw, pat = (sum(1 << int(card) for card in hand) for hand in both)
    assert (draw in hands, pat in hands) == (True, False)


@pytest.mark.parametrize(("name", "least"), [("omaha5", 0.578), *effort([], [("omaha6", 0.567)])])
def test_the_best_of_very_many_starts_are_not_just_the_luckiest(name, least):
    """Ranked by their own few samples alone, they win 0.575 and 0.561."""
    assert wp.variant(name).equity(["15%", ""], samples=10**6, seed=1).equity[0] > least


@pytest.mark.parametrize("options", [{}, {"jokers": 2}], ids=repr)
def test_a_percentage_has_every_hand_of_its_classes_and_no_other(options):
    game = wp.variant("crazy-pineapple", deck="2 7 8 Q K A", **options)
    best = percentages.top_classes(game, 0.3, runner=Runner.read(1, None, None))

    def kind(hand):
        natural = [divmod(code, 4) for code in hand if code < 52]
        orders = itertools.permutations(range(4))
        return min(sorted((rank, order[suit]) for rank, suit in natural) for order in orders)

    kinds = [*map(kind, best.tolist())]
    expected = [it for it in itertools.combinations(game.compiled.deck, 3) if kind(it) in kinds]
    found = np.sort(wp.Range("30%").hands(game)[0]).tolist()
    assert sorted(map(tuple, found)) == sorted(expected)


def test_a_range_of_too_many_hands_to_list_is_sampled():
    odds = ANACONDA.equity(["15%", "", "Ac Ad ?? ?? ?? ?? ??"], samples=20_000, seed=1)
    assert odds.equity[0] > odds.equity[1] + 0.05
    assert starting_hand_classes(ANACONDA, True)[1].sum() == math.comb(52, 7)
    with pytest.raises(wp.WildPokerError, match="too large to list"):
        wp.Range("15%").hands(ANACONDA)
    with pytest.raises(wp.DealError, match="samples="):
        ANACONDA.equity(["15%", ""], exact=True)
