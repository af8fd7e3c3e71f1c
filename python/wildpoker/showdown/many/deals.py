"""Reads the hands and boards of many deals together, a chunk at a time."""

import itertools
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..._core import Deal, check_deals, is_missing
from ...arrays import CHUNK_ITEMS, allocate, as_bytes, code_chunks, is_ready, resize_rows
from ...arrays.frames import is_query
from ...bulk.readers import listed, opened
from ...cards import NO_CARD
from ...errors import DealError, UnknownCardError, WildPokerError
from ...spec.game import GameSpec
from ..deal_input import check_players, read_deal
from .boards import BoardReader
from .hands import as_codes, has_null, open_hands
from .texts import BAD, READ, UNSURE, TextReader, are_texts

_Scalar = TypeVar("_Scalar", bound=np.generic)


class DealChunk(NamedTuple):
    """Some deals as C-ordered codes. Hands that were given as codes have yet to be checked.

    Attributes:
        rows: Their place among all the deals.
        hands: `(m, players, k)`, in the order of the flow.
        boards: `(m, b)`, in the order turned.
        unread: `(m,)`, or `None` for none: the rows that the codes do not hold, whose hands are
            all 255. Such a row is bad unless it is among the `others`. If a bad row is to be an
            error, every other row of such a chunk has been checked.
        others: Each unread row that only a `Deal` can hold, by its number among all the deals.
            Take them before the next chunk: that is what raises the error of a bad row.
    """

    rows: slice
    hands: NDArray[np.uint8]
    boards: NDArray[np.uint8]
    unread: NDArray[np.bool_] | None = None
    others: Iterable[tuple[int, Deal]] = ()


def as_one_chunk(game: GameSpec, hands: object, board: object) -> DealChunk | None:
    """Arrays such as `deal` gives, which need no `DealReader`."""
    if type(hands) is not np.ndarray or hands.ndim != 3:
        return None
    boards = np.empty((len(hands), 0), np.uint8) if board is None else board
    if type(boards) is not np.ndarray or boards.ndim != 2 or len(boards) != len(hands):
        return None
    if not (is_ready(hands) and is_ready(boards)):
        return None
    check_players(game, hands.shape[1])
    return DealChunk(slice(0, len(hands)), hands, boards)


class _EmptyCellError(UnknownCardError, TypeError):
    """A null hand. It can be caught as an unknown card or as a wrong type."""


class DealReader:
    """Iterating gives `DealChunk`s, and keeps the arrays from `allocate` long enough for them.

    If it `coerces`, a bad row is no error. Unless the deals are `complete`, a hand or a board may
    be short, and `??` becomes 255.
    """

    def __init__(
        self,
        game: GameSpec,
        hands: object,
        board: object,
        *,
        threads: int,
        coerces: bool = False,
        complete: bool = True,
    ) -> None:
        self._game, self._coerces, self._complete = game, coerces, complete
        # A connection runs one query at a time, so the hands come last.
        board = opened(board, whole=is_query(hands) or is_query(board))
        self._hands, self.players = open_hands(hands)
        check_players(game, self.players)
        self.n_rows = self._hands.n_rows
        """`None` for a stream that does not say."""
        self._texts = TextReader(game, self.players, complete, threads)
        self._boards = BoardReader(board, self.n_rows, self._texts, coerces)
        self._results: list[NDArray[Any]] = []

    def allocate(self, dtype: type[_Scalar], zeroed: bool = False) -> NDArray[_Scalar]:
        """A result of `(n, players)`. Keep no view of it from one chunk to the next."""
        self._results.append(allocate((self.n_rows or 0, self.players), dtype, zeroed))
        return self._results[-1]

    def __iter__(self) -> Iterator[DealChunk]:
        most, start = min(self._hands.most, self._boards.most), 0
        if most < sys.maxsize:
            held, shared = self._game.compiled.plan.shape(self.players)
            most = min(most, 2 * CHUNK_ITEMS // (self.players * held + shared))
        while len(given := self._hands.take(most)):
            self._boards.take(len(given), self._hands)
            resize_rows(self._results, max(start + len(given), self.n_rows or 0))
            if are_texts(given, self.players, 3):
                yield self._from_texts(start, given)
            else:
                yield from self._from_codes(start, given)
            start += len(given)
        self._boards.check_total(self._hands)

    def _from_texts(self, start: int, given: Any) -> DealChunk:
        hands, statuses = self._texts.hands(given)
        codes, of_boards, has_jokers = self._boards.read(hands)
        if of_boards is not None:
            np.maximum(statuses, of_boards, out=statuses)
        boards = _writable(codes)
        plan = self._game.compiled.plan
        check_deals(plan, hands, boards, statuses, (True, has_jokers), self._complete)
        rows = slice(start, start + len(hands))
        if not statuses.any():
            return DealChunk(rows, hands, boards)
        others = self._read_singly(start, self._rows_to_reread(statuses), given)
        return DealChunk(rows, hands, boards, statuses != READ, others)

    def _from_codes(self, start: int, given: Any) -> Iterator[DealChunk]:
        hands, are_null = as_codes(given, self._coerces)
        _check_seats(start, hands.shape[1], self.players)
        boards, statuses, has_jokers = self._boards.read(hands)
        if has_jokers:
            # This only gives the boards' jokers their codes. The hands are checked later.
            own, boards = _writable(hands), _writable(boards)
            unused = np.zeros(len(hands), np.uint8)
            check_deals(self._game.compiled.plan, own, boards, unused, (False, True), True)
        if are_null is not None:
            statuses = np.where(are_null, np.uint8(BAD), READ if statuses is None else statuses)
        for part in self._parts(len(hands), statuses):
            first_row = start + part.start
            for rows, (own, board) in code_chunks(
                hands[part], boards[part], first_row=first_row, coerces=self._coerces
            ):
                some = (
                    None if statuses is None else statuses[rows.start - start : rows.stop - start]
                )
                if some is None or not some.any():
                    yield DealChunk(rows, own, board)
                    continue
                own = np.where((some == READ)[:, None, None], own, np.uint8(NO_CARD))
                reread = self._rows_to_reread(some) + (rows.start - start)
                others = self._read_singly(start, reread, hands, are_codes=True)
                yield DealChunk(rows, own, board, some != READ, others)

    def _parts(self, n_rows: int, statuses: NDArray[np.uint8] | None) -> Iterator[slice]:
        """Keeps unread rows apart from unchecked ones, so that errors come in the rows' order."""
        cuts = []
        if statuses is not None and not self._coerces:
            cuts = (np.flatnonzero(np.diff(statuses != READ)) + 1).tolist()
        return itertools.starmap(slice, itertools.pairwise([0, *cuts, n_rows]))

    def _rows_to_reread(self, statuses: NDArray[np.uint8]) -> NDArray[np.intp]:
        """The rows to read one by one. For a bad row, that is to learn what is wrong with it."""
        return np.flatnonzero(statuses == UNSURE if self._coerces else statuses != READ)

    def _read_singly(
        self, start: int, rows: NDArray[np.intp], hands: Any, are_codes: bool = False
    ) -> Iterator[tuple[int, Deal]]:
        for index in map(int, rows):
            (seats,) = listed(hands, index, index + 1)
            board, row = self._boards.at(index), start + index
            if self._coerces and (has_null(seats) or (board is not None and has_null(board))):
                continue
            empty: Iterable[int] = ()
            if are_codes and self._complete:
                empty = np.flatnonzero((hands[index] == NO_CARD).all(axis=1)).tolist()
            try:
                _check_no_seat_is_null(seats)
                deal = read_deal(self._game, seats, board, empty, is_complete=self._complete).deal
            except WildPokerError as fault:
                if self._coerces:
                    continue
                raise fault._around(fault, f"row {row}: ", row=row) from None
            except TypeError as fault:
                raise TypeError(f"row {row}: {fault}") from None
            _check_seats(row, deal.players, self.players)
            yield row, deal


def _writable(codes: NDArray[Any]) -> NDArray[np.uint8]:
    """A copy, since they may be the caller's, which another thread may be reading."""
    return np.array(as_bytes(codes), order="C")


def _check_no_seat_is_null(seats: object) -> None:
    for seat, hand in enumerate(seats if isinstance(seats, list | tuple) else [seats]):
        if is_missing(hand):
            raise _EmptyCellError(f"seat {seat} has no cards: the cell is empty", seat=seat)


def _check_seats(row: int, seats: int, players: int) -> None:
    if seats != players:
        raise DealError(f"row {row} has {seats} seats, but row 0 has {players}", row=row)
