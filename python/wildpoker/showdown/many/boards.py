"""The boards of many deals: one for each, or one for them all."""

import sys
from collections.abc import Iterator, Set
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core import is_missing, read_cards, read_rows
from ...arrays import as_bytes, holds_text, integer_array
from ...bulk.readers import (
    OBJECT_ROWS,
    ListChunk,
    Reader,
    is_one_board,
    is_one_card,
    listed,
    reader,
)
from ...cards import MAX_CARDS, NO_CARD, PLAIN_JOKERS, UNKNOWN
from ...errors import DealError
from ..boards import in_turned_order
from .texts import READ, UNSURE, TextReader, are_texts, text_columns

_TEXT_JOKER = 253
"""A plain joker that was text, until it gets a code that the rest of its deal lacks."""
_AS_TEXT_JOKERS = bytes.maketrans(bytes(PLAIN_JOKERS), bytes([_TEXT_JOKER] * len(PLAIN_JOKERS)))


class Boards(NamedTuple):
    """Some boards as codes, with the status of each unless all are read."""

    codes: NDArray[Any]
    statuses: NDArray[np.uint8] | None = None
    may_have_text_jokers: bool = False


class BoardReader:
    """Takes the boards in step with the hands."""

    def __init__(self, board: Any, n_deals: int | None, texts: TextReader, coerces: bool) -> None:
        self._texts = texts
        self._given: Any = list(board) if isinstance(board, Iterator | Set) else board
        self._rows: Reader | None = None
        if board is None or (is_one_board(self._given) and not self._has_a_card_for_each()):
            self._shared = self._read_shared()
            return
        is_array = isinstance(board, np.ndarray) and board.dtype.kind in "iu"
        if is_array and (board.ndim != 2 or n_deals not in (None, len(board))):
            wanted = f"a row for each deal, ({'n' if n_deals is None else n_deals}, b)"
            raise DealError(f"board must have {wanted}, not shape {board.shape}")
        self._rows = reader(self._given, "board", coerces)
        if n_deals is not None and self._rows.n_rows is not None:
            _check_lengths(n_deals, self._rows.n_rows)

    def _has_a_card_for_each(self) -> bool:
        """Where a board is one card, a list of several cards can only be several boards."""
        is_list = not isinstance(self._given, str) and holds_text(self._given)
        _, size = self._texts.game.compiled.plan.shape(self._texts.players)
        return is_list and size == 1 and len(self._given) > 1

    def _read_shared(self) -> Boards:
        if self._given is None:
            return Boards(np.empty(0, np.uint8))
        if not holds_text(self._given):
            return Boards(integer_array(self._given, "board"))
        cards = in_turned_order(self._texts.game, self._given)
        (codes,) = read_cards([cards], ["the board"], not self._texts.complete)
        codes = codes.translate(_AS_TEXT_JOKERS).replace(bytes([UNKNOWN]), b"\xff")
        return Boards(np.frombuffer(codes, np.uint8), None, _TEXT_JOKER in codes)

    @property
    def most(self) -> int:
        """How many to take at a time, which is any number if they need no copy."""
        if self._rows is not None:
            return self._rows.most
        return OBJECT_ROWS if self._shared.may_have_text_jokers else sys.maxsize

    def take(self, n_rows: int, hands: Reader) -> None:
        """Moves on to the boards of the hands that were just taken."""
        if self._rows is not None:
            self._given = self._rows.take(n_rows)
            if len(self._given) < n_rows:
                self.check_total(hands)

    def check_total(self, hands: Reader) -> None:
        """Reads on to the end, and refuses boards that are not as many as the hands."""
        if self._rows is not None:
            _check_lengths(hands.count(), self._rows.count())

    def read(self, hands: NDArray[Any]) -> Boards:
        """Those that were taken last, with no joker that these hands have."""
        given, n_rows = self._given, len(hands)
        if self._rows is None:
            row = self._shared.codes
            return self._shared._replace(codes=np.broadcast_to(row, (n_rows, len(row))))
        if isinstance(given, np.ndarray) and given.dtype == np.uint8:
            return Boards(given)
        objects = listed(given) if isinstance(given, ListChunk) else given
        if text_columns(given) or are_texts(objects, 1, 1):
            return Boards(*self._texts.boards(given), True)
        beside = np.ascontiguousarray(as_bytes(hands)).reshape(n_rows, -1)
        try:
            codes = read_rows((beside, given, None), coerces=True)
        except TypeError:
            codes = np.full((n_rows, 1), UNKNOWN, np.uint8)
        # What cannot be read as one run of cards may be a list of boards.
        are_odd = (codes == UNKNOWN).any(axis=1) | (codes[:, MAX_CARDS:] != NO_CARD).any(axis=1)
        return Boards(codes[:, :MAX_CARDS], np.where(are_odd, UNSURE, READ).astype(np.uint8))

    def at(self, row: int) -> Any:
        """One of those that were taken last, without the empty cells of streets not yet dealt."""
        if self._rows is None:
            return self._given
        (board,) = listed(self._given, row, row + 1)
        if not isinstance(board, list | tuple):
            return None if is_missing(board) else board
        cells = list(board)
        while cells and (is_missing(cells[-1]) or (isinstance(cells[-1], str) and not cells[-1])):
            cells.pop()
        # Among the single cards of a complete board, a null is missing data.
        if cells and self._texts.complete and is_one_card(cells[0]):
            return board
        return cells or None


def _check_lengths(n_deals: int, n_boards: int) -> None:
    if n_deals != n_boards:
        raise DealError(f"there are {n_deals:,} deals but {n_boards:,} boards")
