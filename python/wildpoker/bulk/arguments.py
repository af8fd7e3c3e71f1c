"""The hands, boards and wild ranks of one call, kept in step with the arrays that it fills."""

from collections.abc import Iterator
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..arrays import CHUNK_ITEMS, allocate, is_bytes, resize_rows
from ..arrays.frames import few_texts, is_query
from ..errors import CardError, RulesError, WildPokerError
from .readers import OBJECT_ROWS, Readable, Reader, is_one_board, one_board, opened, reader
from .wild_ranks import rank_reader

_BYTE = np.dtype(np.uint8)

_Scalar = TypeVar("_Scalar", bound=np.generic)
Given: TypeAlias = tuple[Readable, Readable | None, NDArray[np.uint8] | None]


def at_once(cards: object, board: object) -> Given | None:
    """A few rows in the commonest forms, for which `Arguments` would take longer than Rust does."""
    hands = cards if type(cards) is list else _few_rows(cards)
    if hands is None or len(hands) > OBJECT_ROWS:
        return None
    if board is None:
        return hands, None, None
    if type(board) is str:
        return hands, one_board(board), None
    boards = _few_rows(board)
    return None if boards is None or len(boards) != len(hands) else (hands, boards, None)


def _few_rows(rows: object) -> Readable | None:
    if type(rows) is not np.ndarray:
        return few_texts(rows)
    if rows.ndim != 2 or rows.size > CHUNK_ITEMS:
        return None
    if rows.dtype is _BYTE:
        return rows if rows.flags.forc else rows.copy()
    return rows.astype(np.uint8) if rows.dtype.kind in "iu" and is_bytes(rows) else None


class Arguments:
    """Iterating gives some rows at a time, with their place in the results.

    A stream may not know its length. The results then grow as it is read, and whatever else must
    be as long is refused when that shows.
    """

    def __init__(self, cards: object, board: object, wild_ranks: object, coerces: bool) -> None:
        # A connection runs one query at a time, so the hands come last, when the others are over.
        self._ranks = None
        if wild_ranks is not None:
            has_query = any(map(is_query, (cards, board, wild_ranks)))
            self._ranks = rank_reader(wild_ranks, coerces, whole=has_query)
        board = opened(board, whole=is_query(cards) or is_query(board))
        self._boards, self._one_board = _read_board(board, coerces)
        self._hands = reader(opened(cards), "cards", coerces)
        self._others = [rows for rows in (self._boards, self._ranks) if rows]
        self.n_rows = self._hands.n_rows
        self._out: NDArray[Any] | None = None
        self._results: list[NDArray[Any]] = []
        if self.n_rows is not None:
            self._check_lengths(self.n_rows)

    def allocate(self, dtype: type[_Scalar], *columns: int) -> NDArray[_Scalar]:
        """A result with a row for each hand."""
        self._results.append(allocate((self.n_rows or 0, *columns), dtype))
        return self._results[-1]

    def fill(self, out: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """Takes the caller's own array for a result."""
        self._out = out
        if self.n_rows is not None or out.ndim != 1:
            self._check_lengths(self.n_rows or out.size)
        return out

    def __iter__(self) -> Iterator[tuple[slice, Given]]:
        return self.chunks(self._hands.most)

    def chunks(self, most: int) -> Iterator[tuple[slice, Given]]:
        """As iterating does, with at `most` so many rows at a time."""
        most, start = min(most, self._hands.most, *(rows.most for rows in self._others)), 0
        while len(hands := self._hands.take(most)):
            rows = slice(start, start + len(hands))
            boards = self._boards.take(len(hands)) if self._boards else self._one_board
            ranks: Any = self._ranks.take(len(hands)) if self._ranks else None
            lacks_room = self._out is not None and len(self._out) < rows.stop
            if lacks_room or any(other.n_taken < rows.stop for other in self._others):
                self._check_totals()
            resize_rows(self._results, max(rows.stop, self.n_rows or 0))
            yield rows, (hands, boards, ranks)
            start = rows.stop
        self._check_totals()
        resize_rows(self._results, start)

    def _check_totals(self) -> None:
        for rows in self._others:
            rows.n_rows = rows.count()
        self._check_lengths(self._hands.count())

    def _check_lengths(self, n_hands: int) -> None:
        if self._boards and self._boards.n_rows not in (None, n_hands):
            raise CardError(f"there are {n_hands:,} hands but {self._boards.n_rows:,} boards")
        if self._out is not None and self._out.shape != (n_hands,):
            raise WildPokerError(f"out must have the shape ({n_hands},), not {self._out.shape}")
        if self._ranks and self._ranks.n_rows not in (None, n_hands):
            shape = (self._ranks.n_rows,)
            raise RulesError(f"wild_ranks must have the shape ({n_hands},), not {shape}")


def _read_board(board: object, coerces: bool) -> tuple[Reader | None, Readable | None]:
    """A reader of a board for each hand, or else one board for them all."""
    if board is None:
        return None, None
    if isinstance(board, Iterator):
        board = list(board)
    if is_one_board(board):
        return None, one_board(board)
    boards = reader(board, "board", coerces)
    # Asking for a second row shows a stream that is longer than it said.
    return (None, boards.take(2)) if boards.n_rows == 1 else (boards, None)
