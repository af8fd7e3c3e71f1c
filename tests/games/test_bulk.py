"""`deal` and `showdown_many`, held to `showdown`."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import wildpoker as wp
from games.support import assert_agrees, each_game, with_house_rules

NONE = 255


@each_game
def test_bulk_equals_single_and_shares_sum_to_one(game):
    for seed, each in enumerate(with_house_rules(game)):
        for players, n in ((2, 5), (4, 34 if seed == 0 else 8), (each.max_players, 5)):
            assert_agrees(each, *each.deal(n, min(players, each.max_players), seed=seed))


@each_game
def test_an_empty_seat_is_as_if_it_were_not_there(game):
    hands, board = game.deal(200, 4, seed=1)
    three = game.showdown_many(hands[:, [0, 2, 3]], board)
    hands[:, 1] = NONE
    for with_gap, without in zip(game.showdown_many(hands, board), three, strict=True):
        assert np.array_equal(with_gap[:, [0, 2, 3]], without)
        assert not with_gap[:, 1].any()


@each_game
def test_a_deal_has_each_card_of_the_deck_once_at_most(game):
    hands, board = game.deal(300, game.max_players, seed=2)
    assert (hands.dtype, board.dtype) == ("uint8", "uint8")
    cards = np.sort(np.hstack([hands.reshape(300, -1), board]))
    assert ((np.diff(cards) > 0) | (cards[:, 1:] == NONE)).all()
    n_jokers = game.jokers if isinstance(game.jokers, int) else len(game.jokers.split())
    assert (
        len(set(cards.ravel().tolist()) - {NONE}) == (36 if game.deck == "short" else 52) + n_jokers
    )
    assert np.allclose(game.showdown_many(hands, board).shares.sum(axis=1), 1)


@pytest.mark.parametrize(
    ("name", "players", "k", "b"),
    [
        ("holdem", 4, 2, 5),
        ("baseball", 4, 11, 0),
        ("u-pick-stud5", 8, 5, 0),
        ("good-bad-ugly", 3, 7, 3),
        ("king-tuts-revenge", 2, 4, 7),
        ("stud7", 7, 7, 0),
        ("stud7", 8, 7, 1),
    ],
)
def test_the_shapes_of_deals(name, players, k, b):
    for n in (0, 3):
        deals = wp.variant(name).deal(n, players=players)
        assert (deals.hands.shape, deals.board.shape) == ((n, players, k), (n, b))
        assert wp.variant(name).showdown_many(*deals).shares.shape == (n, players)


def test_an_up_four_brings_a_card_while_the_deck_lasts():
    for players in (3, 7):
        hands, _ = wp.variant("baseball").deal(5000, players, seed=1)
        fours, extras = (hands[:, :, 2:6] // 4 == 2).sum(2), (hands[:, :, 7:] != NONE).sum(2)
        assert (extras <= fours).all()
        assert np.array_equal(extras.sum(1), np.minimum(fours.sum(1), 52 - 7 * players))
        assert fours.sum(1).max() >= 3


def test_a_seed_gives_the_same_deals_for_ever():
    game = wp.variant("holdem")
    hands, board = game.deal(1, 2, seed=1)
    assert [*hands.ravel().tolist(), *board[0].tolist()] == [38, 16, 50, 30, 10, 17, 23, 5, 6]
    assert np.array_equal(game.deal(70_000, 2, seed=1).hands[:1], hands)
    assert not np.array_equal(game.deal(9, 2).hands, game.deal(9, 2).hands)


def test_threads_and_array_types_change_nothing():
    game = wp.variant("king-tut", pot="split")
    hands, board = game.deal(60_001, 3, seed=1)
    expected = game.showdown_many(hands, board, threads=1)
    for arrays, threads in [
        ((hands, board), 3),
        ((hands.astype(np.int64), board.astype(">i2")), None),
        ((np.asfortranarray(hands), np.asfortranarray(board)), 2),
    ]:
        assert all(map(np.array_equal, game.showdown_many(*arrays, threads=threads), expected))
    as_lists = game.showdown_many(hands[:5].tolist(), board[:5].tolist())
    assert np.array_equal(as_lists.high, expected.high[:5])


def test_one_board_serves_every_deal():
    board = [int(card) for card in wp.parse_cards("2c 7d 9h Js Kd")]
    hands = [[[48, 49], [44, 47]], [[44, 47], [48, 49]]]
    assert wp.variant("holdem").showdown_many(hands, board).shares.tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize("dtype", [np.uint8, np.int32])
def test_memory_is_the_outputs_and_a_constant(dtype):
    game = wp.variant("holdem")
    hands, board = (array.astype(dtype) for array in game.deal(1_000_000, 2, seed=1))
    tracemalloc.start()
    result = game.showdown_many(hands, board)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - sum(array.nbytes for array in result) < 4_000_000


def repeat_in_seats(hands, board, row):
    hands[row, 2, 1] = hands[row, 0, 0]


def repeat_on_board(hands, board, row):
    board[row, 3] = hands[row, 1, 0]


def setter(array_index, place, code):
    def spoil(hands, board, row):
        (hands, board)[array_index][row][place] = code

    return spoil


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (repeat_in_seats, wp.DuplicateCardError, "seat 0.*seat 2"),
        (repeat_on_board, wp.DuplicateCardError, "seat 1.*board"),
        (setter(0, (1, 0), 64), wp.CardError, "64"),
        (setter(0, (1, 0), 254), wp.CardError, ""),
        (setter(1, 0, 200), wp.CardError, "200"),
        (setter(0, (1, 0), 52), wp.DealError, "joker"),
        (setter(0, (1, 1), NONE), wp.DealError, "seat 1"),
        (setter(1, 4, NONE), wp.DealError, "board"),
        (setter(0, ..., NONE), wp.DealError, "every seat is empty"),
    ],
)
@pytest.mark.parametrize("dtype", [np.uint8, np.int16])
def test_the_first_bad_row_is_named(spoil, error, message, dtype):
    game = wp.variant("holdem")
    for row, n in [*((row, 70) for row in (0, 1, 15, 16, 31, 32, 63, 69)), (123_456, 150_000)]:
        hands, board = (array.astype(dtype) for array in game.deal(n, 3, seed=row))
        spoil(hands, board, row)
        if row < n - 1:
            hands[-1, 0, 0] = 99
        with pytest.raises(error, match=rf"row {row}\b.*{message}"):
            game.showdown_many(hands, board, threads=2)


@pytest.mark.parametrize("code", [256, -1, 2**40])
def test_a_code_is_checked_before_it_is_narrowed(code):
    hands, board = (array.astype(np.int64) for array in wp.variant("holdem").deal(9, 2, seed=1))
    hands[7, 1, 1] = code
    with pytest.raises(wp.CardError, match=f"row 7: {code}"):
        wp.variant("holdem").showdown_many(hands, board)


def test_arrays_of_the_wrong_shape_are_refused():
    game = wp.variant("holdem")
    hands, board = game.deal(6, 3, seed=1)
    for arrays in [
        (hands[0], board),
        (hands, None),
        (hands, board[:5]),
        (hands, board[:, :4]),
        (hands[:, :1], board),
        (hands[:, :, :1], board),
        (hands[:, :, :0], board),
        (np.full((6, 11, 2), NONE), board),
        (np.full((6, 3, 17), NONE), board),
    ]:
        with pytest.raises(wp.DealError):
            game.showdown_many(*arrays)
    with pytest.raises(TypeError, match="whole numbers"):
        game.showdown_many(hands.astype(float), board)


@pytest.mark.parametrize(
    ("n", "players", "error"),
    [(1, 1, wp.DealError), (1, 11, wp.DealError), (-1, 2, wp.WildPokerError), (1.0, 2, TypeError)],
)
def test_a_bad_request_for_deals_is_refused(n, players, error):
    with pytest.raises(error):
        wp.variant("holdem").deal(n, players)


def test_more_deals_than_memory_holds_are_refused():
    with pytest.raises(wp.WildPokerError, match="bytes"):
        wp.variant("holdem").deal(10**17, 2)


def test_deals_and_their_results_compare_by_value():
    game = wp.variant("holdem")
    deals, others = game.deal(9, 3, seed=1), game.deal(9, 3, seed=2)
    assert deals == pickle.loads(pickle.dumps(deals)) != others
    assert game.showdown_many(*deals) == game.showdown_many(*deals) != game.showdown_many(*others)
    assert deals != game.deal(8, 3, seed=1)


def text_of(codes):
    return " ".join(str(wp.Card(code)) for code in codes)


@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame])
def test_hands_and_boards_may_be_text(form):
    game = wp.variant("leaners", jokers=1)
    hands, board = game.deal(40, 3, seed=1)
    seats, boards = form([list(map(text_of, deal)) for deal in hands]), list(map(text_of, board))
    for given in [(seats, board), (seats, boards), (hands, boards), (hands, pd.Series(boards))]:
        assert game.showdown_many(*given) == game.showdown_many(hands, board)


@pytest.mark.parametrize("hands", [[["As Ks", "Qd Qh"]] * 2, [[[51, 47], [41, 42]]] * 2])
@pytest.mark.parametrize("board", ["2c 7d 9h Js 3s", ["2c", "7d", "9h", "Js", "3s"]])
def test_one_board_of_text_serves_every_deal(hands, board):
    assert wp.variant("holdem").showdown_many(hands, board).shares.tolist() == [[0, 1]] * 2


@pytest.mark.parametrize(
    ("second", "error", "message"),
    [
        (["As Ks", "Qd As"], wp.DuplicateCardError, "row 1: As"),
        (["As Ks", "Qd"], wp.DealError, "row 1: seat 1"),
        (["As Ks", "Qd Qh", "4c 4d"], wp.DealError, "row 1 has 3 seats"),
        ("As Ks", TypeError, "row 1: hands"),
    ],
)
def test_a_bad_deal_of_text_is_named(second, error, message):
    with pytest.raises(error, match=message):
        wp.variant("holdem").showdown_many([["As Ks", "Qd Qh"], second], "2c 7d 9h Js 3s")
