"""Seven cards with deuces wild from each container, and the rest of the answer, on one thread."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import wildpoker as wp
from harness import hand_texts, some_rows

RANKS = "23456789TJQKA"
ROWS_CHECKED = 500

# How to make each, whether from text or else from codes, and its highest cost.
CONTAINERS = {
    "a polars Array": (pl.Series, False, 1),
    "seven polars columns": (pl.DataFrame, False, 1),
    "seven polars columns of Int64": (lambda it: pl.DataFrame(it.astype(np.int64)), False, None),
    "polars text": (pl.Series, True, 5),
    "polars text with 10 for T": (lambda it: pl.Series(it).str.replace_all("T", "10"), True, None),
    "pandas text": (pd.Series, True, 5),
    "pandas text as objects": (lambda it: pd.Series(it, dtype=object), True, 5),
    "a list of text": (list, True, 9),
}


@pytest.fixture(scope="module")
def scores(yardstick):
    return wp.evaluate_many(yardstick.hands, wild="2")


@pytest.fixture(scope="module")
def texts(yardstick):
    return hand_texts(yardstick.hands[: yardstick.rows // 4])


@pytest.mark.parametrize("name", CONTAINERS)
def test_container(cost, yardstick, texts, scores, name):
    make, is_text, target = CONTAINERS[name]
    hands = texts if is_text else yardstick.hands
    rows = len(hands)
    cards, out = make(hands), np.empty(rows, np.uint32)
    result = cost(
        f"evaluate_many, from {name}",
        lambda: wp.evaluate_many(cards, wild="2", threads=1, out=out),
        rows,
        target,
    )
    assert np.array_equal(result.ours, scores[:rows])


def test_wild_ranks(cost, yardstick):
    hands, out = yardstick.hands, np.empty(yardstick.rows, np.uint32)
    ranks = np.random.default_rng(1).integers(0, len(RANKS), len(hands), np.uint8)
    result = cost(
        "evaluate_many, with wild_ranks",
        lambda: wp.evaluate_many(hands, wild="2", wild_ranks=ranks, threads=1, out=out),
        len(hands),
        1,
    )
    for row in some_rows(hands, ROWS_CHECKED):
        assert result.ours[row] == wp.evaluate(hands[row], wild={"2", RANKS[ranks[row]]}).score


@pytest.mark.parametrize(("size", "use", "target"), [(7, None, 25), (9, 2, 50)])
def test_explain_many(cost, yardstick, size, use, target):
    cards = wp.random_hands(yardstick.rows // (4 if use is None else 40), size, seed=1)
    hands, boards = (cards, None) if use is None else (cards[:, :4].copy(), cards[:, 4:].copy())
    result = cost(
        "explain_many" if use is None else "explain_many, Omaha hands",
        lambda: wp.explain_many(hands, board=boards, use=use, wild="2", threads=1),
        len(hands),
        target,
    )
    for row in some_rows(hands, ROWS_CHECKED):
        hand = wp.evaluate(
            hands[row], board=None if use is None else boards[row], use=use, wild="2"
        )
        assert result.ours.cards[row].tolist() == list(map(int, hand.cards))
        assert result.ours.plays_as[row].tolist() == list(map(int, hand.plays_as))


def test_categories(cost, yardstick, scores):
    result = cost("categories", lambda: wp.categories(scores), len(scores), 0.4)
    for row in some_rows(scores, ROWS_CHECKED):
        assert result.ours[row] == wp.evaluate(yardstick.hands[row], wild="2").category


def test_describe(cost, scores):
    result = cost("describe, of an array", lambda: wp.describe(scores), len(scores), None)
    for row in some_rows(scores, ROWS_CHECKED):
        assert result.ours[row] == wp.describe(scores[row])
