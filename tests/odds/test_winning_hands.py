"""What wins here?"""

import collections
import json
import math
import runpy
import statistics
from pathlib import Path

import numpy as np
import pytest

import wildpoker as wp
from games.support import each_game_without_a_choice

ROOT = Path(__file__).parents[2]


@each_game_without_a_choice
def test_the_winners_are_those_of_the_seeds_deals(game):
    wins = game.winning_hands(3, draw="pat", samples=401, seed=5)
    results = game.showdown_many(*game.deal(401, 3, seed=5))
    for half in ("high", "low"):
        has_the_half = game.pot in (half, "split") or game.contests
        best = getattr(results, half).max(axis=1).tolist() if has_the_half else []
        made = [score for score in best if score]
        assert getattr(wins, f"{half}_scores") == collections.Counter(s or None for s in best)
        assert getattr(wins, f"median_{half}") == (statistics.median_high(made) if made else None)
        kinds = (wp.Category(n) if n != 255 else None for n in wp.categories(best))
        assert getattr(wins, half) == collections.Counter(kinds)
    assert ("Nobody draws." in wins.assumptions) == ("max_draw" in game.options)


def test_each_chunk_has_deals_of_its_own():
    game, n = wp.variant("draw"), 2**15
    one, two = (game.winning_hands(2, samples=size, seed=1) for size in (n, 2 * n))
    assert sum(two.high.values()) == two.n_deals == 2 * n
    assert two.high != {category: 2 * count for category, count in one.high.items()}


def test_a_result_prints_and_can_be_kept():
    wins = wp.variant("leaners").winning_hands(4, samples=5000, seed=1)
    lines = str(wins).splitlines()
    assert lines[0] == "Leaners, 4 players: 5,000 deals"
    assert lines[-1] == "Median: Low, 5-4-3-2-A"
    assert lines[-2].split() == ["none", f"{wins.low[None] / 5000:.2%}", "100.00%"]
    assert json.loads(json.dumps(wins.to_dict()))["low"]["NONE"] == wins.low[None]


def test_the_usual_winner_of_deuces_wild_is_a_straight_after_the_draw():
    game = wp.variant("deuces-wild")
    before, after = (game.winning_hands(4, draw=it, samples=50_000, seed=1) for it in ("pat", None))
    assert wp.describe(before.median_high).startswith("Three of a kind, sixes")
    assert wp.describe(after.median_high).startswith("Straight, ")
    assert str(after).startswith("Deuces Wild, 4 players: 50,000 deals\nOne draw is to come.\n")
    assert game.winning_hands(4, draw="best", samples=50_000, seed=1) == after


@pytest.mark.parametrize("name", ["deuces-wild", "lowball-27", "k2-draw"])
def test_the_winners_after_the_draw_are_those_of_decks_dealt_out(name):
    game, n = wp.variant(name), 40_000
    decks = np.random.default_rng(1).permuted(
        np.tile(np.arange(52, dtype=np.uint8), (n, 1)), axis=1
    )
    hands, stubs = decks[:, :10].reshape(-1, 5), decks[:, 10:20].reshape(-1, 5)
    drawn = np.where(game.discards_many(hands), stubs, hands).reshape(n, 2, 5)
    results, wins = game.showdown_many(drawn), game.winning_hands(2, draw="best", samples=n, seed=1)
    for half in ("high", "low") if game.pot == "split" else [game.pot]:
        dealt = np.sort(getattr(results, half).max(axis=1))
        sampled = sorted(collections.Counter(getattr(wins, f"{half}_scores")).elements())
        assert len(sampled) == n
        gaps = dealt.searchsorted(dealt, "right") - np.searchsorted(sampled, dealt, "right")
        # Kolmogorov and Smirnov's bound, which one pair of fair samples in 1,000 exceeds.
        assert abs(gaps).max() < 1.95 * math.sqrt(2 * n)


def test_seats_that_draw_in_different_ways_are_listed():
    wins = wp.variant("draw").winning_hands(2, draw=["best", "pat"], samples=9, seed=1)
    assert str(wins).splitlines()[3] == "Draws: seat 0 best; seat 1 pat"


def test_a_table_that_the_game_does_not_seat_is_refused():
    with pytest.raises(wp.DealError, match="seats 2 to 7, not 8"):
        wp.variant("baseball").winning_hands(8)


def test_the_page_has_every_wild_game_and_its_figures_are_current():
    page = (ROOT / "docs/reference/what-wins.md").read_text(encoding="utf-8")
    assert [name for name in wp.variants(wild=True) if f"[`{name}`]" not in page] == []
    row = runpy.run_path(str(ROOT / "scripts" / "write_docs.py"))["what_wins_row"]("deuces-wild")
    assert " | ".join(row) in page, "run: python scripts/write_docs.py what-wins"
