"""Tables of text as analysts have them, clean and full of mucked hands, on one thread."""

import numpy as np
import polars as pl
import pytest

import wildpoker as wp
from harness import hand_texts

RANKS = "23456789TJQKA"


@pytest.fixture(scope="module")
def rows(yardstick):
    return yardstick.rows // 8


def seat_texts(name, codes):
    if name != "stud7":
        return hand_texts(codes)
    down, up = hand_texts(codes[:, [0, 1, 6]]), hand_texts(codes[:, 2:6])
    return list(map("({}) {}".format, down, up))


def mucked(texts, rows):
    """The column with a null or a word in half of its rows, and which those are."""
    kinds = np.random.default_rng(1).integers(0, 4, rows)
    column = pl.Series(texts).scatter(np.flatnonzero(kinds == 0), None)
    return column.scatter(np.flatnonzero(kinds == 1), "mucked"), kinds < 2


@pytest.mark.parametrize(
    ("name", "errors", "words", "target"),
    [
        ("holdem", "raise", "", 25),
        ("stud7", "raise", " of stud", None),
        ("holdem", "coerce", ", half mucked", None),
    ],
)
def test_showdown_many(cost, rows, name, errors, words, target):
    game = wp.variant(name)
    hands, boards = game.deal(rows, 2, seed=1)
    expected = game.showdown_many(hands, boards)
    frame = pl.DataFrame(
        {"ann": seat_texts(name, hands[:, 0]), "bob": seat_texts(name, hands[:, 1])}
    )
    board = pl.Series(hand_texts(boards)) if boards.size else None
    if errors == "coerce":
        column, bad = mucked(frame["bob"], rows)
        frame = frame.with_columns(bob=column)
        expected.high[bad], expected.shares[bad] = 0, np.nan
    result = cost(
        f"showdown_many, a heads-up row of polars text{words}",
        lambda: game.showdown_many(frame, board, errors=errors, threads=1),
        rows,
        target,
    )
    assert result.ours == expected


def test_parse_many(cost, yardstick, rows):
    texts = pl.Series(hand_texts(yardstick.hands[:rows]))
    result = cost(
        "parse_many, from polars text", lambda: wp.parse_many(texts, threads=1), rows, None
    )
    assert np.array_equal(result.ours, yardstick.hands[:rows])


def test_mucked_hands(cost, yardstick, rows):
    hands = yardstick.hands[:rows]
    texts, bad = mucked(hand_texts(hands), rows)
    result = cost(
        "evaluate_many, from polars text, half mucked",
        lambda: wp.evaluate_many(texts, wild="2", errors="coerce", threads=1),
        rows,
        None,
    )
    assert np.array_equal(result.ours, np.where(bad, 0, wp.evaluate_many(hands, wild="2")))


def test_wild_ranks(cost, yardstick, rows):
    hands, ranks = yardstick.hands[:rows], np.random.default_rng(1).integers(0, len(RANKS), rows)
    texts = pl.Series(list(RANKS)).gather(ranks)
    result = cost(
        "evaluate_many, with wild_ranks of polars text",
        lambda: wp.evaluate_many(hands, wild_ranks=texts, threads=1),
        rows,
        None,
    )
    assert np.array_equal(result.ours, wp.evaluate_many(hands, wild_ranks=ranks))
