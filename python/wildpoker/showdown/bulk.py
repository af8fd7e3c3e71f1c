"""Dealing and settling many hands of a game at once."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import read_cards, read_rows
from ..arrays import (
    allocate,
    code_chunks,
    compared_by_value,
    holds_text,
    integer_array,
    thread_count,
)
from ..arrays.frames import Column, read_whole
from ..bulk.readers import is_one_board
from ..checks import whole_number, wrong_type
from ..errors import DealError, WildPokerError
from ..seeds import read_seed
from ..spec.contests import HALVES
from ..spec.game import GameSpec
from .boards import in_turned_order
from .deal_input import check_players, per_seat, read_deal
from .result import settle


@compared_by_value
class Deals(NamedTuple):
    """Many deals, as codes padded with 255.

    Attributes:
        hands: `(n, players, k)`: each seat's cards in the order of the flow, extra cards last.
        board: `(n, b)`: the board cards in the order in which they are turned.
    """

    hands: NDArray[np.uint8]
    board: NDArray[np.uint8]


@compared_by_value
class Showdowns(NamedTuple):
    """The results of many showdowns, each `(n, players)`.

    Attributes:
        high: The score of each seat's high hand, or 0 for none.
        low: The score of each seat's low hand, or 0 for none. Where the pot's shares are something
            else, `high` and `low` are the first two.
        shares: Each seat's part of the pot.
    """

    high: NDArray[np.uint32]
    low: NDArray[np.uint32]
    shares: NDArray[np.float64]


def deal(
    game: GameSpec, n: int, players: int, seed: int | None, threads: int | None = None
) -> Deals:
    """`Variant.deal`."""
    n, players = whole_number(n, "n", 0), whole_number(players, "players")
    check_players(game, players)
    start = read_seed(seed)
    n_own, n_board = game.compiled.plan.shape(players)
    deals = Deals(allocate((n, players, n_own), np.uint8), allocate((n, n_board), np.uint8))
    game.compiled.plan.deal(deals.hands, deals.board, start, thread_count(threads))
    return deals


def showdown_many(
    game: GameSpec, hands: ArrayLike, board: ArrayLike | None, threads: int | None
) -> Showdowns:
    """`Variant.showdown_many`."""
    n_threads = thread_count(threads)
    hands, board = read_whole(hands), read_whole(board)
    if holds_text(hands):
        return _settle_in_turn(game, hands, board)
    seats = integer_array(hands, "hands")
    if seats.ndim != 3:
        raise DealError(f"hands must have the shape (n, players, k), not {seats.shape}")
    shape = seats.shape[:2]
    check_players(game, shape[1])
    boards = _boards(game, board, len(seats))
    result = _allocate_showdowns(game, shape)
    scores = [getattr(result, half) for half in game.compiled.reported]
    for rows, codes in code_chunks(seats, boards):
        out = [array[rows] for array in scores], result.shares[rows]
        game.compiled.plan.showdown_rows(codes[0], codes[1], *out, n_threads, rows.start)
    return result


def _allocate_showdowns(game: GameSpec, shape: tuple[int, ...]) -> Showdowns:
    high, low = (
        allocate(shape, np.uint32, zeroed=half not in game.compiled.reported) for half in HALVES
    )
    return Showdowns(high, low, allocate(shape, np.float64))


def _boards(game: GameSpec, board: Any, n: int) -> NDArray[Any]:
    if board is None:
        return np.empty((n, 0), np.uint8)
    is_text = isinstance(board, Column) or holds_text(board)
    boards = _read_boards(game, board) if is_text else integer_array(board, "board")
    if boards.ndim == 1:
        return np.broadcast_to(boards, (n, len(boards)))
    if boards.ndim != 2 or len(boards) != n:
        raise DealError(f"board must have a row for each deal, ({n}, b), not shape {boards.shape}")
    return boards


def _read_boards(game: GameSpec, board: Any) -> NDArray[np.uint8]:
    if is_one_board(board):
        cards = in_turned_order(game, board)
        return np.frombuffer(read_cards([cards], ["the board"], False)[0], np.uint8)
    rows = _rows(board, "board")
    for row, cards in enumerate(rows if game.layout or game.compiled.boards else ()):
        with _in_row(row):
            rows[row] = in_turned_order(game, cards)
    return read_rows(rows, are_boards=True)


@contextlib.contextmanager
def _in_row(row: int) -> Iterator[None]:
    try:
        yield
    except WildPokerError as fault:
        raise fault._around(fault, f"row {row}: ", row=row) from None
    except TypeError as fault:
        raise TypeError(f"row {row}: {fault}") from None


def _rows(values: Any, name: str) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise wrong_type(name, "an array or a sequence with a row for each deal", values)
    return list(np.asarray(values) if hasattr(values, "__array__") else values)


def _settle_in_turn(game: GameSpec, hands: Any, board: Any) -> Showdowns:
    """Text can say more than an array can, such as which cards are up, so `showdown` reads it."""
    deals = _rows(hands, "hands")
    is_shared = board is None or is_one_board(board)
    boards = [board] * len(deals) if is_shared else _rows(board, "board")
    if len(boards) != len(deals):
        raise DealError(f"there are {len(deals):,} deals but {len(boards):,} boards")
    players = len(per_seat(deals[0], "a deal", "a hand"))
    check_players(game, players)
    result = _allocate_showdowns(game, (len(deals), players))
    for row, (seats, cards) in enumerate(zip(deals, boards, strict=True)):
        if isinstance(cards, list) and all(card is None for card in cards):
            cards = None  # A null row of a table.
        with _in_row(row):
            settled = settle(game, read_deal(game, seats, cards, is_complete=True).deal)
        if len(settled.shares) != players:
            seats = f"{len(settled.shares)} seats, but row 0 has {players}"
            raise DealError(f"row {row} has {seats}", row=row)
        result.high[row] = [hand.score if hand else 0 for hand in settled.high]
        result.low[row] = [hand.score if hand else 0 for hand in settled.low]
        result.shares[row] = settled.shares
    return result
