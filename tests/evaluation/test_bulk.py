"""The forms that `evaluate_many` takes, and what it says of bad ones."""

import collections

import dask.dataframe
import numpy as np
import pandas as pd
import polars as pl
import pytest

import wildpoker as wp
from evaluation.helpers import score, texts

CODES = wp.random_hands(200, 7, jokers="Xx Xr Xs", seed=3)
TEXTS = [texts(map(wp.Card, row)) for row in CODES]
SCORES = [score(text, wild="2") for text in TEXTS]

FORMS = {
    **{f"dtype {kind}": CODES.astype(kind) for kind in ["u1", "i1", "i2", ">u2", ">i4", "u8", "O"]},
    "Fortran order": np.asfortranarray(CODES),
    "reversed columns": CODES[:, ::-1],
    "every other row": np.repeat(CODES, 2, axis=0)[::2],
    "read-only": np.frombuffer(CODES.tobytes(), np.uint8).reshape(CODES.shape),
    "padded in the middle": np.insert(CODES, [0, 3, 3], 255, axis=1),
    "padded past sixteen": np.pad(CODES, [(0, 0), (0, 30)], constant_values=255),
    "masked": np.ma.masked_equal(np.insert(CODES, 2, 99, axis=1), 99),
    "memoryview": memoryview(CODES),
    "lists of codes": CODES.tolist(),
    "lists of texts": [text.split() for text in TEXTS],
    "tuples of cards": tuple(map(wp.parse_cards, TEXTS)),
    "list of rows": list(CODES),
    "texts": TEXTS,
    "deque": collections.deque(TEXTS),
    "array of texts": np.array(TEXTS),
    "array of card texts": np.array([text.split() for text in TEXTS]),
    "pandas": pd.Series(TEXTS, index=range(200, 0, -1)),
    "pandas objects": pd.Series(TEXTS, dtype=object),
    "pandas categories": pd.Series(TEXTS, dtype="category"),
    "pandas frame": pd.DataFrame(CODES),
    "pandas frame of one column": pd.DataFrame({"hand": TEXTS}),
    "polars frame of one column": pl.DataFrame({"hand": TEXTS}),
    "polars": pl.Series(TEXTS),
    "polars frame": pl.DataFrame(CODES),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_scores(form):
    scores = wp.evaluate_many(FORMS[form], wild="2")
    assert scores.dtype == np.uint32
    assert scores.tolist() == SCORES


def test_a_generator_of_hands():
    assert wp.evaluate_many(iter(TEXTS), wild="2").tolist() == SCORES


@pytest.mark.parametrize("hands", [[], np.empty((0, 7), np.uint8), np.array([]), pd.Series([])])
def test_no_hands(hands):
    assert wp.evaluate_many(hands).shape == (0,)


def test_long_input_is_read_in_pieces():
    assert wp.evaluate_many(TEXTS * 400, wild="2").tolist() == SCORES * 400
    wide = np.tile(CODES, (2000, 1)).astype(np.int32)
    assert np.array_equal(wp.evaluate_many(wide, wild="2"), np.tile(SCORES, 2000))


@pytest.mark.parametrize("use", [None, 2])
@pytest.mark.parametrize("hands", [["As Ks 2d", "Xx 3c"], np.array([[51, 47, 1], [52, 4, 255]])])
@pytest.mark.parametrize(
    "board",
    [
        "Qs Js Xx",
        ["Qs", "Js", "Xx"],
        ["Qs Js Xx"],
        ["Qs Js Xx"] * 2,
        pl.Series(["Qs Js Xx"] * 2),
        [43, 39, 53],
        np.array([43, 39, 53, 255]),
        np.array([[43, 39, 53]]),
        np.array([[43, 39, 53]] * 2, np.uint8),
    ],
    ids=ascii,
)
def test_every_form_of_board(hands, board, use):
    expected = [score(own, board="Qs Js Xx", use=use) for own in ("As Ks 2d", "Xx 3c")]
    assert wp.evaluate_many(hands, board=board, use=use).tolist() == expected


def test_each_row_has_its_own_board():
    assert wp.evaluate_many(CODES[:, :2], board=CODES[:, 2:], wild="2").tolist() == SCORES
    omaha = [score(row[:4], board=row[4:], use=2) for row in CODES]
    assert wp.evaluate_many(CODES[:, :4], board=CODES[:, 4:], use=2).tolist() == omaha


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("kind", [np.uint8, np.int16])
@pytest.mark.parametrize(
    ("bad", "error", "message"),
    [
        ([1, 1, 9, 13, 17], wp.DuplicateCardError, "2d appears twice"),
        ([52, 9, 13, 17, 52], wp.DuplicateCardError, "Xx appears twice"),
        ([1, 5, 9, 13, 64], wp.CardError, "64 is not a card's code"),
        ([254, 5, 9, 13, 17], wp.CardError, "254 is not a card's code"),
        ([255] * 5, wp.CardError, "there are no cards"),
    ],
)
def test_the_first_bad_row_is_named(bad, error, message, kind, threads):
    hands = np.tile(CODES[:, :5], (4000, 1)).astype(kind)
    hands[412_345] = bad
    hands[412_346:, 0] = 99
    with pytest.raises(error, match=f"row 412345: {message}"):
        wp.evaluate_many(hands, wild="2", threads=threads)


@pytest.mark.parametrize(
    ("kind", "number"),
    [("i1", -1), ("i2", 256), (">i4", -251), ("i8", 2**32 + 5), ("u8", 2**64 - 1), ("O", 2**40)],
)
def test_a_number_is_checked_before_it_is_narrowed(kind, number):
    hands = CODES.astype(kind)
    hands[150, 3] = number
    with pytest.raises(wp.CardError, match=f"row 150: {number} is not a card's code"):
        wp.evaluate_many(hands)
    hands[20, 0] = hands[20, 1]
    with pytest.raises(wp.DuplicateCardError, match="row 20: "):
        wp.evaluate_many(hands)


@pytest.mark.parametrize("column", [list, pd.Series, pl.Series])
@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("As Kx", "'Kx' is not a card"),
        ("As As", "As appears twice"),
        ("As ??", "not known"),
        ("", "there are no cards"),
        (None, "the cell is empty"),
        (texts(map(wp.Card, range(17))), "too many cards"),
        pytest.param(" " * 2001, "too long", id="long text"),
    ],
)
def test_the_first_bad_text_is_named(bad, message, column):
    with pytest.raises(wp.CardError, match=f"row 40000: .*{message}"):
        wp.evaluate_many(column([*TEXTS * 200, bad, "zz"]))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"cards": "As Kd"}, TypeError, "sequence of hands, not str"),
        ({"cards": None}, TypeError, "sequence of hands"),
        ({"cards": {"As Kd"}}, TypeError, "sequence of hands, not set"),
        ({"cards": ["As", 5]}, TypeError, "row 1: "),
        ({"cards": CODES.astype(float)}, TypeError, "whole numbers, not float64"),
        ({"cards": CODES.astype(bool)}, TypeError, "whole numbers, not bool"),
        ({"cards": CODES[0]}, wp.CardError, r"\(n, k\), not shape \(7,\)"),
        ({"cards": CODES[None]}, wp.CardError, r"\(n, k\)"),
        ({"cards": CODES[:, :0]}, wp.CardError, "row 0: there are no cards"),
        ({"cards": wp.random_hands(1, 17)}, wp.CardError, "row 0: too many cards"),
        ({"board": "Kd"}, wp.DuplicateCardError, "row 1: Kd .* the cards and in the board"),
        ({"board": "3c 3c"}, wp.DuplicateCardError, "3c appears twice in the board"),
        ({"board": ["3c 4c", "3c 4x"]}, wp.CardError, "row 1: the board: '4x'"),
        ({"board": ["3c 4c"] * 3}, wp.CardError, "2 hands but 3 boards"),
        ({"board": "3c 4c", "use": 2}, wp.CardError, "row 0: .*three board cards are needed"),
        ({"threads": 0}, wp.WildPokerError, "threads must be at least 1"),
        ({"threads": 2.0}, TypeError, "threads must be a whole number"),
        ({"out": [0, 0]}, TypeError, "numpy array"),
        ({"out": np.empty(2, np.int32)}, TypeError, "uint32"),
        ({"out": np.empty(3, np.uint32)}, wp.WildPokerError, r"shape \(2,\)"),
        ({"out": np.empty(4, np.uint32)[::2]}, wp.WildPokerError, "C-ordered"),
        ({"out": np.frombuffer(bytes(8), np.uint32)}, wp.WildPokerError, "writable"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        wp.evaluate_many(**{"cards": ["As Ah", "Ks Kd"]} | arguments)


def test_out_is_filled_and_returned():
    room = np.full(202, 7, np.uint32)
    out = room[1:-1]
    assert wp.evaluate_many(CODES, wild="2", out=out) is out
    assert room.tolist() == [7, *SCORES, 7]


def test_out_may_not_be_the_cards():
    hands = CODES[:, :4].copy()
    with pytest.raises(wp.WildPokerError, match="share memory"):
        wp.evaluate_many(hands, out=hands.view(np.uint32).ravel())
    assert np.array_equal(hands, CODES[:, :4])


@pytest.mark.parametrize("form", [pd.DataFrame, pl.DataFrame, np.array])
def test_a_table_of_one_column_may_start_with_an_empty_cell(form):
    boards = [[None], ["Ad Ah"]] * 20_000
    table = form(boards, orient="row") if form is pl.DataFrame else form(boards, dtype=object)
    found = wp.evaluate_many(["As"] * len(boards), board=table)
    assert found.tolist() == [score("As"), score("As Ad Ah")] * 20_000


def test_a_dask_frame():
    frame = dask.dataframe.from_pandas(pd.DataFrame(CODES), npartitions=2)
    assert wp.evaluate_many(frame, wild="2").tolist() == SCORES


@pytest.mark.parametrize("form", [pd.Series, pl.Series, set, iter])
def test_any_flat_collection_of_codes_is_one_board(form):
    hands = ["As Ks", "Qd Qh", "7c 7d"]
    scores = wp.evaluate_many(hands, board=form([0, 1, 2]))
    assert scores.tolist() == [score(f"{hand} 2c 2d 2h") for hand in hands]
