"""The hands, boards and wild ranks of one call, kept in step with the arrays that it fills."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import CHUNK_ITEMS, allocate, integer_array, is_within
from ..arrays.frames import Column, is_query, read_whole
from ..cards import NO_CARD, RANKS, Card
from ..errors import CardError, RulesError, WildPokerError
from ..text import quote
from ..wilds.parsing import read_rank
from .readers import Readable, Reader, is_one_board, is_read_in_place, one_board, opened, reader

_Scalar = TypeVar("_Scalar", bound=np.generic)
_Given: TypeAlias = tuple[Readable, Readable | None, NDArray[np.uint8] | None]


class Arguments:
    """Iterating gives some rows at a time, with their place in the results.

    A stream may not know its length. The results then grow as it is read, and whatever else must
    be as long is refused when that shows.
    """

    def __init__(self, cards: object, board: object, wild_ranks: ArrayLike | None) -> None:
        # A connection runs one query at a time, so the hands come last, when the others are over.
        self._wild_ranks = None if wild_ranks is None else _wild_ranks(wild_ranks)
        board = opened(board, whole=is_query(cards) or is_query(board))
        self._boards, self._one_board = _read_board(board)
        self._hands = reader(opened(cards), "cards")
        self._out: NDArray[Any] | None = None
        self._results: list[NDArray[Any]] = []
        if self._hands.n_rows is not None:
            self._check_lengths(self._hands.n_rows, self._boards.n_rows if self._boards else None)

    def allocate(self, dtype: type[_Scalar], *columns: int) -> NDArray[_Scalar]:
        """A result with a row for each hand."""
        self._results.append(allocate((self._hands.n_rows or 0, *columns), dtype))
        return self._results[-1]

    def fill(self, out: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """Takes the caller's own array for a result."""
        self._out = out
        if self._hands.n_rows is not None or out.ndim != 1:
            self._check_lengths(self._hands.n_rows or out.size, None)
        return out

    def __iter__(self) -> Iterator[tuple[slice, _Given]]:
        most, start = self._most_at_a_time(), 0
        while len(hands := self._hands.take(most)):
            rows = slice(start, start + len(hands))
            boards = self._boards.take(len(hands)) if self._boards else self._one_board
            lengths = [len(it) for it in (self._wild_ranks, self._out) if it is not None]
            lengths += [self._boards.n_taken] if self._boards else []
            if any(length < rows.stop for length in lengths):
                self._check_totals()
            self._resize(max(rows.stop, self._hands.n_rows or 0))
            yield rows, (hands, boards, self._narrowed_ranks(rows))
            start = rows.stop
        self._check_totals()
        self._resize(start)

    def _most_at_a_time(self) -> int:
        limits = [rows.most for rows in (self._hands, self._boards) if rows]
        if self._wild_ranks is not None and not is_read_in_place(self._wild_ranks):
            limits.append(CHUNK_ITEMS)
        return min(limits)

    def _narrowed_ranks(self, rows: slice) -> NDArray[np.uint8] | None:
        if self._wild_ranks is None:
            return None
        return np.ascontiguousarray(self._wild_ranks[rows, None], np.uint8)

    def _check_totals(self) -> None:
        n_boards = self._boards.count() if self._boards else None
        self._check_lengths(self._hands.count(), n_boards)

    def _resize(self, n_rows: int) -> None:
        for array in self._results:
            if len(array) != n_rows:
                # No view of it is in use between one part of the rows and the next.
                array.resize((n_rows, *array.shape[1:]), refcheck=False)

    def _check_lengths(self, n_hands: int, n_boards: int | None) -> None:
        if n_boards not in (None, n_hands):
            raise CardError(f"there are {n_hands:,} hands but {n_boards:,} boards")
        for name, array, error in (
            ("out", self._out, WildPokerError),
            ("wild_ranks", self._wild_ranks, RulesError),
        ):
            if array is not None and array.shape != (n_hands,):
                raise error(f"{name} must have the shape ({n_hands},), not {array.shape}")


def _read_board(board: object) -> tuple[Reader | None, Readable | None]:
    """A reader of a board for each hand, or else one board for them all."""
    if board is None:
        return None, None
    if isinstance(board, Iterator):
        board = list(board)
    if is_one_board(board):
        return None, one_board(board)
    boards = reader(board, "board")
    # Asking for a second row shows a stream that is longer than it said.
    return (None, boards.take(2)) if boards.n_rows == 1 else (boards, None)


def _has_text_or_nulls(ranks: object) -> bool:
    if isinstance(ranks, np.ndarray):
        return ranks.ndim == 1 and ranks.dtype.kind in "OUT"
    kinds = set(map(type, ranks)) if isinstance(ranks, list | tuple) else ()
    return any(issubclass(kind, str | None) for kind in kinds)


def _rank_numbers(ranks: Iterable[object]) -> Iterator[object]:
    """With a number for each rank that is text, and for each null."""
    numbers: dict[str | None, int] = {None: NO_CARD}
    for row, rank in enumerate(ranks):
        if isinstance(rank, str) and rank not in numbers:
            try:
                numbers[rank] = RANKS.index(read_rank(rank))
            except RulesError as fault:
                raise RulesError(f"row {row}: {fault}", row=row) from None
        yield numbers[rank] if isinstance(rank, str | None) else rank


def _wild_ranks(given: ArrayLike) -> NDArray[Any]:
    values = read_whole(given)
    # A table of one column, as a query gives.
    if isinstance(values, Column):
        values = [row[0] if isinstance(row, list) and len(row) == 1 else row for row in values]
    elif values is not given and values.shape[1:] == (1,):
        values = values[:, 0]
    if _has_text_or_nulls(values):
        values = list(_rank_numbers(values))
    ranks = integer_array(values, "wild_ranks", RulesError)
    if ranks.ndim != 1:
        raise RulesError(
            f"wild_ranks must have one rank for each hand, not the shape {ranks.shape}"
        )
    if ranks.dtype == object and any(isinstance(it, Card) for it in np.asarray(values)):
        raise TypeError("wild_ranks must hold ranks, not cards: a card's rank is int(card) // 4")
    for start in range(0, len(ranks), CHUNK_ITEMS):
        part = ranks[start : start + CHUNK_ITEMS]
        if is_within(part, len(RANKS) - 1):
            continue
        # With one added, a byte of 255 becomes 0.
        if not is_within(part, NO_CARD) or (part.astype(np.uint8) + np.uint8(1)).max() > len(RANKS):
            row = start + int(np.argmin(np.isin(part, [*range(len(RANKS)), NO_CARD])))
            wanted = f"a wild rank is 0 (deuce) to 12, or {NO_CARD} for none"
            raise RulesError(f"row {row}: {wanted}, not {quote(ranks[row])}", row=row)
    return ranks
