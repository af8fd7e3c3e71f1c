"""Calls on one hand or on ten, where the fixed cost is nearly all, in yardstick hands a call."""

import numpy as np
import pytest

import wildpoker as wp
from harness import check_against_reference, hand_texts

CALLS, ROWS = 2000, 10


@pytest.fixture(scope="module")
def batches(yardstick):
    return list(yardstick.hands[: CALLS * ROWS].reshape(CALLS, ROWS, -1))


@pytest.fixture(scope="module")
def scores(batches):
    return wp.evaluate_many(np.vstack(batches), wild="2").reshape(CALLS, ROWS)


@pytest.mark.parametrize(
    ("name", "form", "target"), [("text", hand_texts, 130), ("an array's row", list, 200)]
)
def test_evaluate(cost, yardstick, name, form, target):
    hands = yardstick.hands[:CALLS]
    given = form(hands)
    result = cost(
        f"one evaluate, from {name}",
        lambda: [wp.evaluate(hand, wild="2") for hand in given],
        CALLS,
        target,
    )
    check_against_reference(hands, [hand.score for hand in result.ours], wild="2")


@pytest.mark.parametrize(("name", "form"), [("codes", np.asarray), ("text", hand_texts)])
def test_evaluate_many(cost, batches, scores, name, form):
    given = list(map(form, batches))
    result = cost(
        f"one evaluate_many of ten rows, from {name}",
        lambda: [wp.evaluate_many(hands, wild="2") for hands in given],
        CALLS,
        800,
    )
    assert np.array_equal(result.ours, scores)


def test_explain_many(cost, batches, scores):
    result = cost(
        "one explain_many of ten rows",
        lambda: [wp.explain_many(hands, wild="2") for hands in batches],
        CALLS,
        None,
    )
    assert np.array_equal([hands.score for hands in result.ours], scores)


def test_parse_many(cost, batches):
    given = list(map(hand_texts, batches))
    result = cost(
        "one parse_many of ten rows", lambda: list(map(wp.parse_many, given)), CALLS, None
    )
    assert np.array_equal(result.ours, batches)


def test_showdown_many(cost):
    game = wp.variant("holdem")
    hands, boards = game.deal(CALLS * ROWS, seed=1)
    given = list(zip(np.split(hands, CALLS), np.split(boards, CALLS), strict=True))
    result = cost(
        "one showdown_many of ten rows",
        lambda: [game.showdown_many(*deals) for deals in given],
        CALLS,
        None,
    )
    assert wp.Showdowns(*map(np.vstack, zip(*result.ours, strict=True))) == game.showdown_many(
        hands, boards
    )
