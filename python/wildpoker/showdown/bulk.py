"""Dealing and settling many hands of a game at once."""

import functools
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Errors, allocate, coerces, compared_by_value, thread_count
from ..checks import whole_number
from ..display import frames
from ..seeds import read_seed
from ..spec.game import GameSpec
from .deal_input import check_players
from .many.deals import DealChunk, DealReader, as_one_chunk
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
        shares: Each seat's part of the pot, or NaN in a bad row under `errors="coerce"`.
    """

    high: NDArray[np.uint32]
    low: NDArray[np.uint32]
    shares: NDArray[np.float64]

    def to_frame(self, library: str = "pandas") -> Any:
        """A `DataFrame` of "pandas" or "polars", with a row for each deal.

        Its columns are `high_0`, `high_1` and so on for the seats, then `low_0` and `share_0`.
        """
        arrays = {"high": self.high, "low": self.low, "share": self.shares}
        return frames.to_frame(frames.seat_columns(arrays), library)


def deal(
    game: GameSpec, n: int, players: int, seed: int | None, threads: int | None = None
) -> Deals:
    """`Variant.deal`."""
    n, players = whole_number(n, "n", 0), whole_number(players, "players")
    check_players(game, players)
    start = read_seed(seed)
    n_own, n_board = game.compiled.plan.shape(players)
    deals = Deals(allocate((n, players, n_own), np.uint8), allocate((n, n_board), np.uint8))
    game.compiled.plan.deal(deals.hands, deals.board, start, thread_count(threads, n))
    return deals


def showdown_many(
    game: GameSpec, hands: object, board: object, threads: int | None, errors: Errors = "raise"
) -> Showdowns:
    """`Variant.showdown_many`."""
    coerce, compiled = coerces(errors), game.compiled
    deals: Iterable[DealChunk]
    if whole := as_one_chunk(game, hands, board):
        n_threads, deals = thread_count(threads, len(whole.hands)), [whole]
        new: Callable[..., NDArray[Any]] = functools.partial(allocate, whole.hands.shape[:2])
    else:
        n_threads = thread_count(threads)
        deals = DealReader(game, hands, board, threads=n_threads, coerces=coerce)
        new = deals.allocate
    high, low = (new(np.uint32, half not in compiled.reported) for half in ("high", "low"))
    result = Showdowns(high, low, new(np.float64))
    for rows, seats, boards, unread, others in deals:
        out = [getattr(result, half)[rows] for half in compiled.reported], result.shares[rows]
        first_row = None if coerce or unread is not None else rows.start
        compiled.plan.showdown_rows(seats, boards, *out, n_threads, first_row)
        for row, other in others:
            settled = settle(game, other)
            high[row] = [hand.score if hand else 0 for hand in settled.high]
            low[row] = [hand.score if hand else 0 for hand in settled.low]
            result.shares[row] = settled.shares
    return result
