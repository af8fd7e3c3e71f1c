"""`equity_many`, against `equity` row by row."""

import itertools
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pytest

import wildpoker as wp
from effort import effort

HOLDEM = wp.variant("holdem")
HANDS = [["As Ks", "Qd Qh"], ["7c 7d", "?? ??"], ["Ah", "Kd Qd"], ["", ""], ["2c 3c", "Ad Kc"]]
BOARDS = ["", "Js 9s 2d 3h 4h", "Td ?? 5s 6s", "2c 2d 2h", "4c 5c 9h"]


def texts(codes):
    return [" ".join("??" if it == 255 else str(wp.Card(int(it))) for it in row) for row in codes]


def padded(rows, width):
    cards = [[255 if it == "??" else int(wp.Card(it)) for it in row.split()] for row in rows]
    return np.uint8([row + [255] * (width - len(row)) for row in cards])


def streets(n):
    """Hold'em deals at every street, of which some have cards that are not known."""
    hands, boards = HOLDEM.deal(n, 2, seed=3)
    rng = np.random.default_rng(3)
    boards[np.arange(5) >= rng.choice([0, 3, 4, 5], (n, 1))] = 255
    hands[rng.random(hands.shape) < 0.1] = 255
    return hands, boards


def assert_agrees(game, many, row, hands, board):
    """A sampled row has the samples that follow those of the rows before it."""
    odds = game.equity(hands, board, samples=1000, seed=1)
    if not many.stderr[row].any() and many.equity[row].tolist() != list(odds.equity):
        odds = game.equity(hands, board, exact=True)
        assert odds.n_deals <= 2000 or row
    if odds.exact or row == 0:
        assert many.equity[row] == pytest.approx(odds.equity, abs=1e-12)
        assert many.stderr[row] == pytest.approx(odds.stderr, abs=1e-12)
    else:
        spread = np.hypot(many.stderr[row], odds.stderr)
        assert np.all(abs(many.equity[row] - odds.equity) <= 5 * spread)


def test_rows_at_every_street():
    hands, boards = streets(300)
    many = HOLDEM.equity_many(hands, boards, seed=1)
    assert many.equity.dtype == many.stderr.dtype == np.float64
    assert many.equity.shape == many.stderr.shape == (300, 2)
    for row, board in enumerate(texts(boards)):
        odds = HOLDEM.equity(texts(hands[row]), board, samples=1000 * (row + 1), seed=1)
        unknown = [np.count_nonzero(it == 255) for it in (*hands[row], boards[row])]
        if sum(unknown) <= 2 and (exact := HOLDEM.equity(texts(hands[row]), board)).n_deals <= 2000:
            assert (tuple(many.equity[row]), tuple(many.stderr[row])) == (exact.equity, (0, 0))
        elif row:
            before = HOLDEM.equity(texts(hands[row]), board, samples=1000 * row, seed=1)
            last = (row + 1) * np.array(odds.equity) - row * np.array(before.equity)
            assert many.equity[row] == pytest.approx(last, abs=1e-10)


def test_the_most_deals_that_are_counted():
    hands, boards = [["As Ks", "Qd ??"]] * 2, ["2c 7h 9s Jd", "2c 7h 9s ?? ??"]
    sizes = [HOLDEM.equity(*it).n_deals for it in zip(hands, boards, strict=True)]
    assert sizes[0] == 1980 < 2000 < sizes[1]
    assert HOLDEM.equity_many(hands, boards).stderr.any(axis=1).tolist() == [False, True]
    assert HOLDEM.equity_many(hands, boards, samples=500).stderr.all()
    assert HOLDEM.equity_many(hands, boards, samples=1).stderr.tolist() == [[0.5, 0.5]] * 2


@pytest.mark.parametrize("name", effort(list(wp.variants())[::3], list(wp.variants())), ids=str)
def test_every_game(name):
    game = wp.variant(getattr(name, "id", name))
    (hands,), (board,) = game.deal(1, 2, seed=5)
    own, start = len(game.compiled.outline.own), len(game.compiled.plan.starting_faces)
    for n_own, n_board in ((own + 9, 16), (start, 0), (0, 0)):
        seats, known = hands.copy(), board.copy()
        seats[:, n_own:], known[n_board:] = 255, 255
        many = game.equity_many(seats[None], known[None], seed=1)
        assert_agrees(game, many, 0, [it[:n_own] for it in hands], board[:n_board])


@pytest.mark.parametrize(
    ("name", "hands", "board"),
    [
        ("lowball-27", ["7c 4d 3h 2s", "9c 8d 6h 5s 3c"], None),
        ("lowball-27", ["7c 4d 3h 2s ??", "9c 8d 6h 5s 3c"], None),
        ("deuces-wild", ["Ac Ad Ks 7h 4c", ""], None),
        ("baseball", ["(4c 4d) Kh", "(?? ??) 9s"], None),
        ("follow-the-queen", ["(As Ks) Qd 7c", "(?? ??) 7h 2d"], None),
        ("crazy-pineapple", ["As Ad 7c", "Kh Qh Jh"], "2c 3d 9h"),
        ("crazy-pineapple", ["As Ad", "Kh Qh"], "2c 3d 9h 4s"),
        ("anaconda", ["As Ad Ah 9c 7d 4s 2c", ""], None),
        ("double-board-omaha", ["As Ad 7c 8c", "Kh Qh Jh Td"], "2c 3d 9h 4s / 2d 5h 6h Kc"),
    ],
)
def test_text_is_read_as_equity_reads_it(name, hands, board):
    game = wp.variant(name)
    many = game.equity_many([hands] * 3, board and [board] * 3, seed=1, errors="coerce")
    for row in range(3):
        assert_agrees(game, many, row, hands, board)


@pytest.mark.parametrize(
    ("name", "hands"),
    [
        ("lowball-27", ["7c 4d 3h 2s ??", "9c 8d 6h 5s 3c"]),
        ("u-pick-stud5", ["6s Ks ??", "Jh 2h 6d"]),
    ],
)
def test_255_is_a_card_not_known_up_to_the_latest_street(name, hands):
    game = wp.variant(name)
    many = game.equity_many(padded(hands, 5)[None], seed=1)
    assert_agrees(game, many, 0, [it.split() for it in hands], None)


@pytest.mark.parametrize("table", [pl.DataFrame, lambda it: pd.DataFrame(it, dtype=object)])
@pytest.mark.parametrize("errors", ["raise", "coerce"])
@pytest.mark.parametrize("empty", [None, ""])
def test_empty_cells_at_the_end_of_a_board_are_cards_to_come(table, errors, empty):
    hands, cards = [["As Ks", "Qd Qh"]] * 4, ["2s", "7s", "Jd", "3c", "4d"]
    boards = [cards[:size] for size in (3, 0, 4, 5)]
    expected = HOLDEM.equity_many(hands, list(map(" ".join, boards)), seed=1)
    for cuts in ([0, 3, 4, 5], range(6)):
        columns = {
            f"c{start}": [" ".join(board[start:stop]) or empty for board in boards]
            for start, stop in itertools.pairwise(cuts)
        }
        assert HOLDEM.equity_many(hands, table(columns), seed=1, errors=errors) == expected


def test_every_container():
    codes = np.stack([padded(it, 2) for it in HANDS]), padded(BOARDS, 5)
    expected = HOLDEM.equity_many(*codes, seed=1)
    columns = dict(zip(("ann", "bob"), map(list, zip(*HANDS, strict=True)), strict=True))
    for given in [
        (HANDS, BOARDS),
        (HANDS, codes[1]),
        (codes[0].astype(np.int64), [None, *BOARDS[1:]]),
        (pd.DataFrame(columns), pd.Series(BOARDS)),
        (pl.DataFrame(columns), pl.Series(BOARDS)),
    ]:
        assert HOLDEM.equity_many(*given, seed=1) == expected
    frame = expected.to_frame("polars")
    assert frame.columns == ["equity_0", "equity_1", "stderr_0", "stderr_1"]
    assert np.array_equal(frame.to_numpy(), np.hstack(expected))
    assert HOLDEM.equity_many(codes[0][:0]).equity.shape == (0, 2)


def test_a_row_depends_only_on_the_seed_its_cards_and_its_position(processes):
    hands, boards = streets(3000)
    expected, seen = HOLDEM.equity_many(hands, boards, seed=7, threads=1), []
    with ThreadPoolExecutor(2) as pool:
        for run in ({"threads": 3}, {"executor": pool}, {"executor": processes}):
            assert HOLDEM.equity_many(hands, boards, seed=7, **run) == expected
    assert (
        HOLDEM.equity_many(hands, boards, seed=7, progress=lambda *it: seen.append(it)) == expected
    )
    assert (seen[0], seen[-1], sorted(seen)) == ((0, 3000), (3000, 3000), seen)
    assert len(seen) > 10
    assert HOLDEM.equity_many(hands, boards, seed=8) != expected
    hands[::2], boards[::2] = 0, 255
    others = HOLDEM.equity_many(hands, boards, seed=7, errors="coerce")
    assert np.array_equal(others.equity[1::2], expected.equity[1::2])


def test_rows_with_choices_on_other_processes(processes):
    game, hands = wp.variant("deuces-wild"), [["Ac Ad Ks 7h", "2c 3d 4h 5s 9c"], ["", ""]] * 20
    assert game.equity_many(hands, seed=1, executor=processes) == game.equity_many(hands, seed=1)


def test_a_long_row_is_shared_by_the_threads():
    many = HOLDEM.equity_many(HANDS[:1], samples=4_000_000, seed=1, threads=2)
    assert tuple(many.equity[0]) == HOLDEM.equity(HANDS[0], samples=4_000_000, seed=1).equity


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (["As Ks", "As Qh"], wp.DuplicateCardError),
        (["As Ks Qs", "Qd Qh"], wp.DealError),
        (["As Zz", "Qd Qh"], wp.CardError),
        (["As Xx", "Qd Qh"], wp.DealError),
        (["As Ks", None], wp.CardError),
    ],
)
def test_a_bad_row_of_text(bad, error):
    hands = [HANDS[0], bad, HANDS[1], bad]
    with pytest.raises(error, match=r"^row 1: "):
        HOLDEM.equity_many(hands)
    for array in HOLDEM.equity_many(hands, errors="coerce"):
        assert np.isnan(array).tolist() == [[False] * 2, [True] * 2] * 2


@pytest.mark.parametrize("code", [0, 52, 64, 254, 256, -1])
def test_a_bad_code_after_rows_like_it(code):
    hands = np.tile([[0, 1], [2, 3]], (900, 1, 1))
    hands[700, 1, 1] = hands[800, 1, 1] = code
    with pytest.raises(wp.WildPokerError, match=r"^row 700: ") as caught:
        HOLDEM.equity_many(hands, "As Kd 7h")
    assert caught.value.row == 700
    many = HOLDEM.equity_many(hands, "As Kd 7h", errors="coerce")
    assert np.flatnonzero(np.isnan(many.equity[:, 0])).tolist() == [700, 800]


@pytest.mark.parametrize(
    "arguments", [{"samples": 0}, {"errors": "ignore"}, {"threads": 0}, {"board": BOARDS[:2]}]
)
def test_bad_arguments(arguments):
    with pytest.raises(wp.WildPokerError):
        HOLDEM.equity_many(HANDS, **arguments)


def test_memory_is_the_output_and_a_constant():
    hands, boards = HOLDEM.deal(200_000, 2, seed=1)
    tracemalloc.start()
    many = HOLDEM.equity_many(hands, boards, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < many.equity.nbytes + many.stderr.nbytes + 1_000_000
    assert np.array_equal(many.equity, HOLDEM.showdown_many(hands, boards).shares)
