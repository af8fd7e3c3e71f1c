"""Columns of text as codes.

Texts that differ only in their cards are read alike. Python reads the first, and Rust the others.
"""

import contextlib
import dataclasses
import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._core import ArrowRows, is_missing, read_cards, read_texts
from ...cards import NO_CARD, UNKNOWN
from ...errors import WildPokerError
from ...spec.game import GameSpec
from ..boards import in_turned_order
from ..deal_input import read_hands

READ, UNSURE, BAD = range(3)
"""The status of a row. An unsure one may say more than codes can, so it is read by itself."""


@dataclasses.dataclass
class TextReader:
    """Each method gives codes, in which a plain joker has no number yet, and each row's status."""

    game: GameSpec
    players: int
    complete: bool
    threads: int

    def hands(self, texts: Any) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        shape = len(texts), self.players, self.game.compiled.plan.shape(self.players)[0]
        return self._read(texts, shape, self._seat)

    def boards(self, texts: Any) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """`texts` is one column, or an Arrow table of several, such as flop, turn and river."""
        shape = len(texts), 1, self.game.compiled.plan.shape(self.players)[1] or 1
        read_one = functools.partial(self._board, is_split=text_columns(texts) > 1)
        codes, statuses = self._read(texts, shape, read_one, is_board=True)
        if self.complete and (due := self.game.compiled.outline.board):
            statuses[(statuses == READ) & (codes[:, 0, due - 1] == NO_CARD)] = BAD
        return codes[:, 0], statuses

    def _read(
        self,
        texts: Any,
        shape: tuple[int, int, int],
        read_one: Callable[[str], bytes | int],
        is_board: bool = False,
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        compiled = self.game.compiled
        has_groups = is_board and bool(self.game.layout or compiled.boards)
        out = np.empty(shape, np.uint8), np.empty(len(texts), np.uint8)
        cells = texts.ravel() if isinstance(texts, np.ndarray) else texts
        read_texts(compiled.plan, cells, read_one, is_board, has_groups, *out, self.threads)
        return out

    def _board(self, text: str, is_split: bool) -> bytes | int:
        """If it `is_split`, each of its cells ends with a semicolon."""
        with contextlib.suppress(WildPokerError):
            cards = in_turned_order(self.game, text.split(";")[:-1] if is_split else text)
            return read_cards([cards], ["the board"], not self.complete)[0]
        return BAD

    def _seat(self, text: str) -> bytes | int:
        """A hand's codes in the order of the flow, if it has just what the flow deals."""
        compiled = self.game.compiled
        plan, own = compiled.plan, compiled.outline.own
        try:
            (hand,), *_ = read_hands(self.game, {"the hand": text}, None, None)
        except WildPokerError:
            return BAD
        listed = hand if isinstance(hand, bytes) else b"".join(hand)
        board = compiled.deck.translate(None, listed)[: compiled.outline.board]
        try:
            deal = plan.deal_from([hand], [], board, b"", None, self.complete)
        except WildPokerError:
            # With the right board, a hand may be short, or have cards that it has yet to give up.
            may_be_short = plan.may_take_cards or plan.may_turn_common_card(self.players)
            return UNSURE if may_be_short or not self.complete else BAD
        is_whole = len(listed) == len(own) and UNKNOWN not in listed
        if plan.may_take_cards and (compiled.outline.extra or not is_whole):
            return UNSURE
        if compiled.has_assumptions and listed and not (is_whole or self.complete):
            return UNSURE  # How many cards are listed says which choices have been made.
        cards = {"d": list(deal.down(0)), "u": list(deal.up(0))}
        faces = own[: len(listed)].ljust(len(listed), "d")
        if any(faces.count(face) != len(codes) for face, codes in cards.items()):
            return UNSURE
        return bytes(cards[face].pop(0) for face in faces)


def _first_item(rows: Any, depth: int) -> object:
    """The first item, so many lists deep at most, that is not null. Failing that it is `None`."""
    if not (depth and isinstance(rows, list | tuple | np.ndarray)):
        return None if is_missing(rows) else rows
    items = (_first_item(row, depth - 1) for row in rows)
    return next((item for item in items if item is not None), None)


def text_columns(rows: object) -> int:
    """How many columns of text there are in Arrow data. Anything else has none."""
    return rows.text_columns if isinstance(rows, ArrowRows) else 0


def are_texts(rows: Any, columns: int, depth: int) -> bool:
    """Whether rows are so many columns of text, or else objects whose first is not a code."""
    if isinstance(rows, ArrowRows):
        return rows.text_columns == columns
    is_codes = isinstance(rows, np.ndarray) and rows.dtype != object
    return not is_codes and isinstance(_first_item(rows, depth), str | None)
