"""`errors="coerce"` and `parse_many`, held to `evaluate` and `parse_cards` of each row."""

import random
import tracemalloc

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import wildpoker as wp
from evaluation.test_arrow import CODES, FORMS, Stream, as_cells, as_texts, table

BAD_TEXTS = [None, "mucked", "As As", "?? ??", "XX XX", "As Kx", "Xx " * 7, "2c " * 70, "é" * 2001]
BAD_TEXTS += ["", as_texts([range(17)])[0], "ace of spades", '["A\\u2660"]']
TEXT_COLUMNS = {
    "list": list,
    "array": lambda it: np.array(it, object),
    "pandas": pd.Series,
    "pandas objects": lambda it: pd.Series(it, dtype=object),
    "pandas nullable": lambda it: pd.Series(it, dtype="string[python]"),
    "pandas categories": lambda it: pd.Series(it, dtype="category"),
    "polars": pl.Series,
    "polars categories": lambda it: pl.Series(it, dtype=pl.Categorical),
    "stream": lambda it: Stream(pa.chunked_array([it])),
    "DuckDB": lambda it: duckdb.connect().from_arrow(pa.table({"only": it})),
}
each_column = pytest.mark.parametrize("column", TEXT_COLUMNS.values(), ids=TEXT_COLUMNS)


def score_or_0(cards, **arguments):
    try:
        hand = wp.evaluate(cards, **arguments)
    except (wp.WildPokerError, TypeError):
        return 0
    return hand.score if hand else 0


def spoiled(rows, bad, share, seed=1):
    chance = random.Random(seed)
    return [chance.choice(bad) if chance.random() < share else row for row in rows]


@each_column
@pytest.mark.parametrize("share", [0.01, 0.9])
def test_bad_texts_score_0(column, share):
    hands = spoiled(as_texts(CODES[:, :2]), BAD_TEXTS, share)
    boards = spoiled(as_texts(CODES[:, 2:]), BAD_TEXTS, share / 3, seed=2)
    expected = [score_or_0(it, board=board) for it, board in zip(hands, boards, strict=True)]
    found = wp.evaluate_many(column(hands), board=column(boards), errors="coerce")
    assert found.tolist() == expected


@pytest.mark.parametrize("form", [np.uint8, np.int16, np.asfortranarray, pl.DataFrame, pl.Series])
@pytest.mark.parametrize(
    "rules",
    [{"wild": "2"}, {"use": 2}, {"ranking": "ace-to-five"}, {"runs": "leaners"}, {"deck": "short"}],
    ids=str,
)
def test_bad_codes_score_0_and_have_no_cards(form, rules):
    chance = np.random.default_rng(1)
    codes = wp.random_hands(6000, 7, jokers=1, deck=rules.get("deck"), seed=1).astype(np.int16)
    is_spoiled = chance.random(codes.shape) < 0.1
    is_spoiled[300:3000] = False
    odd = [0, 20, 52, 64, 253, 254, 255, 255, 255] + [-1, 256] * (form is not np.uint8)
    codes[is_spoiled] = chance.choice(odd, is_spoiled.sum())
    expected = [score_or_0(row[:3], board=row[3:], **rules) for row in codes.tolist()]
    given = {"cards": form(codes[:, :3]), "board": form(codes[:, 3:]), "errors": "coerce", **rules}
    assert wp.evaluate_many(**given).tolist() == expected
    found, is_good = wp.explain_many(**given), np.array(expected) > 0
    good = wp.explain_many(codes[is_good, :3], board=codes[is_good, 3:], **rules)
    assert wp.Hands(*(it[is_good] for it in found)) == good
    for array, nothing in zip(found, (0, 255, 0, 255, 255), strict=True):
        assert (array[~is_good] == nothing).all()


@pytest.mark.parametrize("form", [list, table, pa.array, lambda it: pd.DataFrame(it, dtype=object)])
@pytest.mark.parametrize(
    ("rows", "bad"),
    [(CODES.tolist(), [None, 99, -1, 4]), (as_cells(CODES), [None, "zz", "As Kd", "??", "Xx"])],
    ids=["codes", "texts"],
)
def test_a_null_or_bad_card_spoils_its_row(form, rows, bad):
    rows = [spoiled(row, bad, 0.1, seed) for seed, row in enumerate(rows)] + [[None] * 7]
    assert wp.evaluate_many(form(rows), errors="coerce").tolist() == list(map(score_or_0, rows))


@pytest.mark.parametrize("share", [0.01, 0.1, 0.5, 1])
@pytest.mark.parametrize("width", [1, 5, 7, 12])
@pytest.mark.parametrize(
    "rules",
    [
        {"wild": "2"},
        {"bug": True},
        {"wild": "2 3", "purity": True},
        {"ranking": "deuce-to-seven"},
        {"ranking": "badugi"},
        {"ranking": "short-deck"},
        {"ranking": wp.Ranking(["three of a kind", "one pair"], cards=3)},
    ],
    ids=range(7),
)
def test_bad_rows_scattered_among_codes(rules, width, share):
    chance = np.random.default_rng(width)
    codes = wp.random_hands(1500, width, jokers=1, seed=1)
    for row in np.flatnonzero(chance.random(len(codes)) < share):
        spoil = chance.choice([codes[row, 0], 64, 127, 128, 129, 254, 255])
        codes[row, chance.integers(width) :: chance.choice([1, 99])] = spoil
    expected = [score_or_0(row, **rules) for row in codes]
    assert wp.evaluate_many(codes, errors="coerce", **rules).tolist() == expected


def test_a_list_that_is_too_long_is_a_bad_row():
    rows = [[1, 2], [255] * 1001 + [1], None, [3]]
    for given in (rows, pa.array(rows)):
        assert wp.evaluate_many(given, errors="coerce").tolist() == list(map(score_or_0, rows))


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"cards": ["As", 5]}, TypeError),
        ({"cards": np.zeros((2, 2))}, TypeError),
        ({"cards": CODES[0]}, wp.CardError),
        ({"board": "zz"}, wp.CardError),
        ({"board": ["3c 4c"] * 3}, wp.CardError),
        ({"wild": "zz"}, wp.RulesError),
        ({"use": 9}, wp.RulesError),
        ({"wild_ranks": [1.5, 2]}, TypeError),
        ({"wild_ranks": ["2"]}, wp.RulesError),
        ({"wild_ranks": "23"}, TypeError),
        ({"errors": "ignore"}, wp.WildPokerError),
        ({"errors": True}, TypeError),
    ],
    ids=str,
)
@pytest.mark.parametrize("call", [wp.evaluate_many, wp.explain_many])
def test_wrong_types_shapes_and_rules_are_not_coerced(call, arguments, error):
    with pytest.raises(error):
        call(**{"cards": ["As Ah", "Ks Kd"], "errors": "coerce"} | arguments)


@each_column
def test_wild_ranks_as_text(column):
    ranks = spoiled(["7"] * len(CODES), [*"23456789TJQKAk", "10", "queens", None], 0.9)
    expected = [score_or_0(row, wild=rank or "") for row, rank in zip(CODES, ranks, strict=True)]
    assert wp.evaluate_many(CODES, wild_ranks=column(ranks)).tolist() == expected
    ranks[900], ranks[1000], expected[900], expected[1000] = "1", "2 3", 0, 0
    with pytest.raises(wp.RulesError, match="row 900: '1' is not a rank"):
        wp.evaluate_many(CODES, wild_ranks=column(ranks))
    assert wp.evaluate_many(CODES, wild_ranks=column(ranks), errors="coerce").tolist() == expected


@pytest.mark.parametrize("column", [list, pl.Series, lambda it: pd.Series(it, dtype="Int64")])
@pytest.mark.parametrize("bad", [13, 254, -1, 261])
def test_a_bad_number_for_a_wild_rank(column, bad):
    hands, ranks = ["7c 7d Kh"] * 3, column([5, None, bad])
    with pytest.raises(wp.RulesError, match=f"row 2: .*not {bad}"):
        wp.evaluate_many(hands, wild_ranks=ranks)
    found = wp.explain_many(hands, wild_ranks=ranks, errors="coerce")
    assert found.category.tolist() == [wp.Category.THREE_OF_A_KIND, wp.Category.ONE_PAIR, 255]


@pytest.mark.parametrize("column", [pl.Series, lambda it: pd.Series(it, dtype="category")])
def test_wild_ranks_take_little_memory(column):
    hands = np.tile(CODES[:1000], (1000, 1))
    ranks, out = column(["7", None] * 500_000), np.empty(len(hands), np.uint32)
    tracemalloc.start()
    wp.evaluate_many(hands, wild_ranks=ranks, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000_000
    assert np.array_equal(out[-1000:], wp.evaluate_many(CODES[:1000], wild_ranks=[5, 255] * 500))


def padded(texts):
    rows = [list(map(int, wp.parse_cards(text))) if score_or_0(text) else [] for text in texts]
    width = max(map(len, rows))
    return [row + [255] * (width - len(row)) for row in rows]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_parsed(form):
    codes = wp.parse_many(FORMS[form](CODES))
    assert codes.dtype == np.uint8
    assert [[str(wp.Card(it)) for it in row if it != 255] for row in codes] == as_cells(CODES)
    assert np.array_equal(wp.evaluate_many(codes), wp.evaluate_many(CODES))


@each_column
def test_a_bad_row_is_parsed_as_padding(column):
    texts = spoiled(as_texts(row[: 1 + row[0] % 7] for row in CODES), BAD_TEXTS, 0.3)
    assert wp.parse_many(column(texts), errors="coerce").tolist() == padded(texts)


@pytest.mark.parametrize("bad", BAD_TEXTS[:-2], ids=lambda it: ascii(it)[:12])
def test_parsing_refuses_what_ranking_does(bad):
    texts, faults = ["As Kd", bad, "zz"], []
    for call in (wp.parse_many, wp.evaluate_many):
        with pytest.raises(wp.CardError, match="row 1: ") as caught:
            call(texts)
        faults.append((caught.type, str(caught.value)))
    assert faults[0] == faults[1]


@pytest.mark.parametrize("column", [list, pl.Series, lambda it: Stream(pl.Series(it))])
def test_a_late_long_hand_widens_the_earlier_ones(column):
    texts, counts = ["As", "2c 3c", "Kd", "4h Xx 5h", "Qs"], [300_000, 1, 300_000, 1, 300_000]
    found = wp.parse_many(column(np.array(texts, object).repeat(counts).tolist()), threads=2)
    assert np.array_equal(found, np.repeat(padded(texts), counts, axis=0))


def test_no_hands_are_parsed():
    assert wp.parse_many([]).shape == (0, 0)
    assert wp.parse_many([None], errors="coerce").shape == (1, 0)
