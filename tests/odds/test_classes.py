"""Exact equity that is counted by classes of deals, against a showdown of every deal."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wildpoker as wp
from effort import effort

OPTIONS = [
    {},
    {"wild": "2"},
    {"wild": "2 Js Jh Kd", "purity": True},
    {"jokers": "Xx Xx Xr Xs", "bug": True, "double_ace_flush": True},
    {"wild": "A", "pot": "split", "low": "deuce-to-seven", "purity": "natural"},
    {"jokers": "Xh", "pot": "low", "low": "ace-to-six"},
]
# The cards to come are the rest of the board or, without one, the rest of the last hand.
DEALS = [
    ("holdem", ["As Ks", "Qd Qh", "7h 5h"], "4h"),
    ("holdem", ["2s 3s", "Ah 2d"], "5s"),
    ("omaha", ["As Ks Qs 2s", "Jd Td 3h 4h"], "9d"),
    ("draw", ["3h 4h 5h 7h Qh", "Ah"], ""),
    ("draw", ["Ks Kd 9c 9h 4s", "6d"], ""),
]
CASES = list(itertools.product(OPTIONS, DEALS))


def every_showdown(game, hands, board, jokers):
    seats, board = [wp.parse_cards(hand) for hand in hands], wp.parse_cards(board)
    known = np.array([*itertools.chain(*seats), *board], np.uint8)
    deck = np.array([*range(52), *wp.parse_cards(jokers)], np.uint8)
    later = np.array(list(itertools.combinations(np.setdiff1d(deck, known), 4)), np.uint8)
    rows = np.hstack([np.tile(known, (len(later), 1)), later])
    held = len(seats) * len(seats[0])
    return game.showdown_many(rows[:, :held].reshape(len(rows), len(seats), -1), rows[:, held:])


# Every third case has every option and every deal.
@pytest.mark.parametrize(("options", "deal"), effort(CASES[::3], CASES), ids=str)
def test_four_cards_to_come(options, deal):
    name, hands, board = deal
    game = wp.variant(name, **options)
    odds = game.equity(hands, board, draw="pat", exact=True)
    every = every_showdown(game, hands, board, options.get("jokers", ""))
    assert odds.n_deals == len(every.shares)
    assert odds.equity == pytest.approx(every.shares.mean(axis=0), abs=1e-10)
    assert odds.p_scoop == pytest.approx((every.shares == 1).mean(axis=0), abs=1e-10)
    for chances, scores in ((odds.p_high, every.high), (odds.p_low, every.low)):
        wins = (scores == scores.max(axis=1, keepdims=True)) & (scores > 0)
        assert chances == pytest.approx(wins.mean(axis=0), abs=1e-10)


def test_chunks_count_each_class_once():
    game, hands = wp.variant("holdem", wild="2"), ["As Ks", "Qd Qh"]
    with ThreadPoolExecutor(2) as pool:
        assert game.equity(hands, exact=True, executor=pool) == game.equity(hands, exact=True)
