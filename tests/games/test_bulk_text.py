"""`showdown_many` from text, held to `showdown` of each row."""

import random
import re
import tracemalloc

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import wildpoker as wp
from effort import effort
from games.random_games import games
from games.support import each_game, with_house_rules
from wildpoker.showdown.many import deals as deal_reading

HOLDEM = wp.variant("holdem")
BOARD = "2c 7d 9h Js 3s"
NAN = float("nan")


def text_of(codes, gap=" "):
    return gap.join(str(wp.Card(code)) for code in codes if code != 255)


def by_face(game, codes):
    faces = game.compiled.outline.own.ljust(len(codes), "d")
    return [[c for c, it in zip(codes, faces, strict=True) if it == face] for face in "du"]


def usual_seat(game, codes):
    down, up = by_face(game, codes)
    return f"({text_of(down)}) {text_of(up)}" if up else text_of(down)


def usual_board(game, codes):
    return " / ".join(text_of(codes[list(it)]) for it in game.compiled.boards) or text_of(codes)


def any_seat(game, codes, chance):
    """Mostly a right way to write a hand, in some game at least."""
    (down, up), usual = by_face(game, codes), usual_seat(game, codes)
    cards = text_of(codes).split()
    faces = game.compiled.outline.own.ljust(len(cards), "d")
    good = [
        usual,
        usual.replace(" ", ""),
        usual.replace("T", "10").replace("s", "♠"),
        f"{chance.choice(['Ann', 'Jo', 'Ks'])}: {usual}",
        f"[{text_of(down)}] [{text_of(up)}]",
        " ".join(f"({it})" if face == "d" else it for it, face in zip(cards, faces, strict=False)),
        str(cards),
    ]
    doubtful = [
        text_of(codes, ","),
        " ".join(it[::-1].upper() for it in cards),
        f"({text_of(down[1:])}) {text_of(up + down[:1])}",
        f"({text_of(down + up[:1])}) {text_of(up[1:])}",
        f"{text_of(down)} [{text_of(up)}]",
        usual.replace(cards[0], ""),
        usual.replace(cards[-1], "??"),
        usual.replace(cards[0], text_of([chance.randrange(54)])),
        f"({text_of([chance.randrange(52), *down])}) {text_of(up)}",
        f"AhKh: {usual}",
        f"({usual}",
        *("mucked", "", None),
    ]
    return chance.choice(good if chance.random() < 0.8 else doubtful)


def any_board(game, codes, chance):
    usual = usual_board(game, codes)
    good = [usual, usual.replace("T", "10"), f"[{usual.replace('/', '] [')}]", usual or None]
    doubtful = [text_of(codes), text_of(codes[1:]), f"{usual} 2c", "?? " + text_of(codes[1:]), None]
    doubtful += [f"{text_of(codes[:3])} / {text_of(codes[3:])}", str(text_of(codes).split())]
    return chance.choice(good if chance.random() < 0.85 else doubtful)


def one_by_one(game, deals, boards):
    """The `Showdowns` of `errors="coerce"`, and the error of each bad row."""
    shape, faults = (len(deals), len(deals[0])), {}
    result = wp.Showdowns(*np.zeros((2, *shape), np.uint32), np.full(shape, NAN))
    for row, (seats, board) in enumerate(zip(deals, boards, strict=True)):
        try:
            one = game.showdown(seats, board)
        except (wp.WildPokerError, TypeError) as fault:
            faults[row] = fault
            continue
        result.high[row] = [hand.score if hand else 0 for hand in one.high]
        result.low[row] = [hand.score if hand else 0 for hand in one.low]
        result.shares[row] = one.shares
    return result, faults


def assert_text_agrees(game, n, players, seed):
    chance, (hands, codes) = random.Random(seed), game.deal(n, players, seed=seed)
    deals = [[any_seat(game, seat.tolist(), chance) for seat in deal] for deal in hands]
    boards = [any_board(game, row, chance) for row in codes]
    expected, faults = one_by_one(game, deals, boards)
    table = pl.DataFrame(deals, [f"seat {n}" for n in range(players)], orient="row")
    for arguments in [(deals, boards), (table, pl.Series(boards, dtype=pl.String))]:
        found = game.showdown_many(*arguments, errors="coerce")
        for row in range(n):
            assert wp.Showdowns(*(it[row] for it in found)) == wp.Showdowns(
                *(it[row] for it in expected)
            ), (game, deals[row], boards[row])
    good = [row for row in range(n) if row not in faults]
    for bad in list(faults)[:3]:
        rows, fault = [*good[:5], bad], faults[bad]
        words = "" if None in deals[bad] else re.escape(str(fault))
        with pytest.raises(type(fault), match=f"row {len(rows) - 1}: {words}"):
            game.showdown_many([deals[row] for row in rows], pd.Series(boards, dtype=object)[rows])


@each_game
def test_any_text_is_settled_or_refused_as_by_showdown(game):
    assert_text_agrees(game, effort(40, 1500), 2, seed=0)
    for seed, each in enumerate(with_house_rules(game)):
        players = each.max_players if seed % 3 == 0 else 2
        assert_text_agrees(each, effort(6, 200), players, seed)


@settings(max_examples=effort(40, 600), suppress_health_check=list(HealthCheck))
@given(games(), st.integers(0, 2**32))
def test_any_text_in_any_game(game, seed):
    assert_text_agrees(game, effort(20, 150), 2, seed)


@each_game
def test_usual_text_is_not_read_row_by_row(game, monkeypatch):
    hands, boards = game.deal(50, 3, seed=1)
    if game.compiled.plan.may_take_cards:
        hands, boards = (it[(hands != 255).all(axis=(1, 2))] for it in (hands, boards))
    deals = [[usual_seat(game, seat) for seat in deal] for deal in hands]
    monkeypatch.delattr(deal_reading, "read_deal")
    found = game.showdown_many(deals, pl.Series([usual_board(game, row) for row in boards]))
    assert found == game.showdown_many(hands, boards)


ROWS = [["As Ks", "Qd Qh"], [None, "Qd Qh"], ["Ah Ad", "mucked"], ["As Ks", "As Qh"]]
ROWS += [["?? ??", "Qd Qh"], ["", "Qd Qh"], [None, None], ["Bo: 7c 7h", "Q♦ Q♥"]]
SHARES = [[0, 1], *[[NAN, NAN]] * 6, [1, 0]]
TABLES = {
    "lists": list,
    "tuples": lambda it: tuple(map(tuple, it)),
    "array": lambda it: np.array(it, object),
    "pandas": pd.DataFrame,
    "pandas objects": lambda it: pd.DataFrame(it, dtype=object),
    "pandas categories": lambda it: pd.DataFrame(it, dtype="category"),
    "polars": lambda it: pl.DataFrame(it, orient="row"),
    "polars categories": lambda it: pl.DataFrame(it, orient="row").cast(pl.Categorical),
    "polars lists": pl.Series,
    "pyarrow": lambda it: pl.DataFrame(it, orient="row").to_arrow(),
    "DuckDB": lambda it: duckdb.connect().from_arrow(pl.DataFrame(it, orient="row").to_arrow()),
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_mucked_hands_in_any_table(table, monkeypatch):
    with pytest.raises(wp.DealError, match="row 1: seat 0 .*the cell is empty") as caught:
        HOLDEM.showdown_many(table(ROWS), BOARD)
    assert (caught.value.row, caught.value.seat) == (1, 0)
    monkeypatch.delattr(deal_reading, "read_deal")
    for first in (0, 1, 6):
        found = HOLDEM.showdown_many(table(ROWS[first:]), BOARD, errors="coerce")
        np.testing.assert_array_equal(found.shares, SHARES[first:])
        assert np.array_equal(found.high == 0, np.isnan(found.shares))


@pytest.mark.parametrize("form", [np.asarray, np.int16, np.ndarray.tolist])
@pytest.mark.parametrize("name", ["holdem", "omaha-8", "good-bad-ugly", "baseball", "king-tut"])
def test_bad_rows_of_codes_are_coerced(name, form):
    game, chance = wp.variant(name), np.random.default_rng(1)
    hands, boards = game.deal(500, 3, seed=1)
    hands[::7, 1] = 255
    expected = game.showdown_many(hands, boards)
    bad = chance.random(500) < 0.4
    hands = hands.astype(np.int16) if form is not np.asarray else hands
    codes = [52, 64, 253, 254] + [-1, 300] * (form is not np.asarray)
    hands[bad, 0, 0] = np.where(
        chance.random(500) < 0.5, hands[:, 2, 0], chance.choice(codes, 500)
    )[bad]
    expected.high[bad], expected.low[bad], expected.shares[bad] = 0, 0, NAN
    assert game.showdown_many(form(hands), boards, errors="coerce") == expected


@pytest.mark.parametrize("form", [list, pa.array])
def test_a_null_among_codes_is_a_bad_row_and_padding_is_an_empty_seat(form):
    aces, kings, empty = [48, 49], [44, 45], [255, 255]
    deals = form([None, [aces, None], [aces, [44, None]], [aces, kings], [empty, kings]])
    found = HOLDEM.showdown_many(deals, BOARD, errors="coerce")
    np.testing.assert_array_equal(found.shares, [*[[NAN, NAN]] * 3, [1, 0], [0, 1]])


@pytest.mark.parametrize("hands", [["As Ks", "Qd Qh"], [[51, 47], [41, 42]]], ids=["text", "codes"])
@pytest.mark.parametrize("column", [list, pl.Series])
@pytest.mark.parametrize("split", [False, True])
@pytest.mark.parametrize(
    "bad", [None, "2c 7d", "2c zz", BOARD + " 4s", "As 7d 9h Js 3s", "2c " * 20]
)
def test_a_bad_board(hands, column, split, bad):
    boards = [it and (it.split() if split else it) for it in (BOARD, bad, BOARD, "zz")]
    with pytest.raises(wp.WildPokerError, match="row 1: "):
        HOLDEM.showdown_many([hands] * 4, column(boards))
    found = HOLDEM.showdown_many([hands] * 4, column(boards), errors="coerce")
    np.testing.assert_array_equal(found.shares, [[0, 1], [NAN, NAN]] * 2)


@pytest.mark.parametrize(
    ("hands", "board", "error"),
    [
        ([["As Ks", "Qd Qh"], ["As Ks", "Qd Qh", "4c 4d"]], BOARD, wp.DealError),
        ([["As Ks", "Qd Qh"], ["As Ks", 1.5]], BOARD, TypeError),
        ([["As Ks", "Qd Qh"]], [BOARD] * 2, wp.DealError),
        ([["As Ks", "Qd Qh"]], "2c zz", wp.CardError),
        (pl.DataFrame({"ann": ["As Ks"]}), BOARD, TypeError),
        (np.zeros((1, 2, 2)), BOARD, TypeError),
        ([], BOARD, wp.DealError),
    ],
)
def test_a_wrong_type_or_shape_is_not_coerced(hands, board, error):
    with pytest.raises(error):
        HOLDEM.showdown_many(hands, board, errors="coerce")


@pytest.mark.parametrize("hands", [["Xx Ks", "Qd Qh"], [[52, 47], [41, 42]]], ids=["text", "codes"])
def test_a_joker_on_the_board_is_not_the_one_in_a_hand(hands):
    game, board = wp.variant("holdem", jokers=2), "Xx 7d 9h Js 3s"
    expected = [hand.score for hand in game.showdown(hands, board).high]
    for boards in (board, [board] * 2, [board.split()] * 2, pl.Series([board] * 2)):
        assert game.showdown_many([hands] * 2, boards).high.tolist() == [expected] * 2


def test_other_containers_of_boards():
    hands, boards = HOLDEM.deal(3, 2, seed=1)
    assert HOLDEM.showdown_many(hands, memoryview(boards)) == HOLDEM.showdown_many(hands, boards)
    assert HOLDEM.showdown_many(ROWS[:1], set(BOARD.split())).shares.tolist() == SHARES[:1]


def test_a_list_of_single_cards_is_a_board_for_each_deal_where_a_board_is_one_card():
    game = wp.variant("spit-in-the-ocean")
    hands, boards = game.deal(20, 2, seed=1)
    assert game.showdown_many(hands, list(map(text_of, boards))) == game.showdown_many(
        hands, boards
    )


def test_a_board_may_be_given_street_by_street_or_board_by_board():
    streets = pl.DataFrame({"flop": ["2c 7d 9h"] * 2, "turn": ["Js"] * 2, "river": ["3s", None]})
    found = HOLDEM.showdown_many([["As Ks", "Qd Qh"]] * 2, streets, errors="coerce")
    np.testing.assert_array_equal(found.shares, [[0, 1], [NAN, NAN]])
    game, seats = wp.variant("double-board-omaha"), ["Qh Qd 9c 2d", "Jh Th 8c 3d"]
    two = ["Qs 6c 2c 5h 4h", "Kh Qc 7s 7c Js"]
    for hands in (seats, wp.parse_many(seats)):
        for board in (two, [it.split() for it in two]):
            assert game.showdown_many([hands] * 2, [board] * 2).shares.tolist() == [[1, 0]] * 2


@pytest.mark.parametrize(
    ("name", "cuts"),
    [
        ("holdem", [[0, 1, 2], [3], [4]]),
        ("holdem", [[0], [1], [2], [3], [4]]),
        ("wild-twist", [[0, 1, 2], [3], [4]]),
        ("double-board-omaha", None),
        ("double-board-omaha", [[it] for it in range(10)]),
        ("iron-cross", [[0], [1, 2, 3], [4]]),
    ],
)
def test_a_board_in_several_columns_is_read_as_the_list_of_its_cells(name, cuts, monkeypatch):
    game, chance = wp.variant(name), random.Random(1)
    hands, codes = game.deal(300, 2, seed=1)
    deals = [[usual_seat(game, seat) for seat in deal] for deal in hands]
    boards = [[text_of(row[list(it)]) for it in cuts or game.compiled.boards] for row in codes]
    usual = pl.DataFrame(boards, orient="row"), one_by_one(game, deals, boards)[0]
    for cells in boards:
        at = chance.randrange(len(cells))
        ways = [cells[at].replace(" ", it) for it in (";", "", ",")] + [f"[{cells[at]}]"]
        ways += [cells[at].replace("T", "10"), cells[at][::-1].upper(), cells[at - 1]]
        cells[at] = chance.choice([*ways, None, "", "??", "K", "mucked"])
    found = game.showdown_many(deals, pl.DataFrame(boards, orient="row"), errors="coerce")
    assert found == one_by_one(game, deals, boards)[0]
    monkeypatch.delattr(deal_reading, "read_deal")
    assert game.showdown_many(deals, usual[0], errors="coerce") == usual[1]


@pytest.mark.parametrize("hands", [["As Ks", "Qd Qh"], [[51, 47], [41, 42]]])
def test_a_street_that_was_not_dealt_makes_the_board_short(hands):
    streets = pl.DataFrame({"flop": ["2c 7d 9h"], "turn": ["Js"], "river": [None]})
    with pytest.raises(wp.DealError, match="row 0: .*board"):
        HOLDEM.showdown_many([hands], streets)
    with pytest.raises(TypeError, match="row 0: .*NoneType"):
        HOLDEM.showdown_many([hands], pl.DataFrame([[*BOARD.split()[:4], None]], orient="row"))


def test_a_column_of_codes_for_each_seat():
    hands, boards = HOLDEM.deal(40_000, 2, seed=1)
    frame = pl.DataFrame({"ann": hands[:, 0], "bob": hands[:, 1]})
    expected = HOLDEM.showdown_many(hands, boards)
    assert HOLDEM.showdown_many(frame, boards) == expected
    mucked = frame.with_columns(pl.when(pl.int_range(pl.len()) != 39_000).then("bob"))
    expected.high[39_000], expected.shares[39_000] = 0, NAN
    assert HOLDEM.showdown_many(mucked, boards, errors="coerce") == expected


@pytest.fixture(scope="module")
def long_table():
    hands, boards = HOLDEM.deal(1000, 2, seed=1)
    columns = {"ann": hands[:, 0], "bob": hands[:, 1], "board": boards}
    frame = pl.DataFrame({name: list(map(text_of, codes)) for name, codes in columns.items()})
    return pl.concat([frame] * 600, rechunk=False), HOLDEM.showdown_many(hands, boards)


def test_a_long_table_takes_its_output_and_a_constant(long_table):
    frame, expected = long_table
    tracemalloc.start()
    found = HOLDEM.showdown_many(frame.select("ann", "bob"), frame["board"], threads=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - sum(array.nbytes for array in found) < 8_000_000
    assert found == wp.Showdowns(*(np.tile(it, (600, 1)) for it in expected))


def test_a_long_stream_and_its_late_faults(long_table):
    frame, expected = long_table

    def stream():
        return frame.select("ann", "bob").to_arrow().to_reader()

    found = HOLDEM.showdown_many(stream(), frame["board"])
    assert np.array_equal(found.high, np.tile(expected.high, (600, 1)))
    with pytest.raises(wp.DealError, match="600,000 deals but 599,999 boards"):
        HOLDEM.showdown_many(stream(), frame["board"][:-1])
    with pytest.raises(wp.CardError, match="row 500000: the board: 'zz'"):
        HOLDEM.showdown_many(stream(), frame["board"].clone().scatter(500_000, "zz"))


@pytest.mark.parametrize("library", [pd, pl])
def test_a_table_with_no_rows(library):
    frame = library.DataFrame({"ann": ["As Ks"], "bob": ["Qd Qh"]})[:0]
    assert HOLDEM.showdown_many(frame, BOARD).shares.shape == (0, 2)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_has_a_row_for_each_deal(library):
    found = HOLDEM.showdown_many(ROWS, BOARD, errors="coerce")
    frame = found.to_frame(library)
    assert list(frame.columns) == ["high_0", "high_1", "low_0", "low_1", "share_0", "share_1"]
    np.testing.assert_array_equal(frame.to_numpy(), np.hstack(found))


@pytest.mark.parametrize(
    ("name", "seats", "board", "columns"),
    [
        ("holdem", ["?? Ks", ""], "2c 7d 9h", ["?? Ks", "?? ??"]),
        ("stud7", ["(As Ks) Qh", "(?? ??) 2d"], None, ["As Ks Qh", "?? ?? 2d"]),
    ],
)
def test_deals_that_are_not_complete_have_255_for_a_card_not_known(name, seats, board, columns):
    reader = deal_reading.DealReader(wp.variant(name), [seats], [board], threads=1, complete=False)
    (chunk,) = reader
    for codes, text in zip(
        [*chunk.hands[0], chunk.boards[0]], [*columns, board or ""], strict=True
    ):
        known = [255 if it == "??" else int(wp.Card(it)) for it in text.split()]
        assert codes.tolist() == known + [255] * (len(codes) - len(known))
    assert chunk.unread is None
