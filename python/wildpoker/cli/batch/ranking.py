"""Turns rows of a table into lines of output, a block at a time."""

from itertools import count, repeat
from operator import add

import numpy as np
from numpy.typing import NDArray

from ..._core import evaluate, evaluate_rows, read_rows, score_ranks, wilds_used_rows
from ...errors import WildPokerError
from ...rules import Rules
from ...scores import Category, categories
from .blocks import Block, read_block
from .cells import csv_column, csv_line
from .layout import Layout
from .rows import Rows, Unquoted

RESULT_COLUMNS = ("category", "ranks", "wilds_used", "score")
# A result is one number, whose bytes are the category, the wild cards used and then the score.
_WILDS_AT, _SCORE_AT = 8, 16
_NO_RESULT = "," * (len(RESULT_COLUMNS) + 1)


class BadRowError(WildPokerError):
    """A row cannot be ranked."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class _Endings(dict[int, str]):
    """The end of an output line, by result. There are only thousands of them."""

    def __init__(self, after: str) -> None:
        self._after = after

    def of(self, scores: NDArray[np.uint32], wilds_used: NDArray[np.uint8]) -> list[str]:
        results = scores.astype(np.int64) << _SCORE_AT | wilds_used.astype(np.int64) << _WILDS_AT
        return list(map(self.__getitem__, (results | categories(scores)).tolist()))

    def __missing__(self, result: int) -> str:
        cells = ",,,0"
        if score := result >> _SCORE_AT:
            category, wilds_used = Category(result & 0xFF), result >> _WILDS_AT & 0xFF
            cells = f"{category.name},{score_ranks(score)},{wilds_used},{score}"
        self[result] = ending = f",{cells}{self._after}"
        return ending


class Ranker:
    """Ranks the rows of one file. With `keep_going`, bad rows are marked in one more column."""

    def __init__(
        self, layout: Layout, rules: Rules, board: str | None, use: int | None, keep_going: bool
    ) -> None:
        self._layout = layout
        self._rules = rules
        self._board = board
        self._use = use
        self._keep_going = keep_going
        self._endings = _Endings(",\n" if keep_going else "\n")
        self.marked = 0
        self.first_marked_line = 0

    def header(self) -> str:
        added = [*RESULT_COLUMNS, "error"] if self._keep_going else RESULT_COLUMNS
        return csv_line([*self._layout.header, *added])

    def rank(self, rows: Rows | Unquoted) -> str:
        """The output for these rows."""
        block = read_block(rows, self._layout)
        if self._board is not None:
            block = block._replace(boards=[self._board] * len(block.hands))
        endings = self._rank_together(block) or self._rank_in_turn(block)
        return "".join(map(add, block.texts, endings))

    def _rank_together(self, block: Block) -> list[str] | None:
        """The endings of all the rows, or `None` if there are none or any is bad."""
        if block.faults or not block.hands:
            return None
        evaluator = self._rules._evaluator
        scores = np.empty(len(block.hands), np.uint32)
        boards: list[object] | None = list(block.boards) if block.boards else None
        cards, board, unread = read_rows(list(block.hands), boards, 0)
        if unread:
            return None
        try:
            evaluate_rows(cards, evaluator, board, self._use, scores, 1, 0)
        except WildPokerError:
            return None
        return self._endings.of(scores, wilds_used_rows(cards, evaluator, board, self._use))

    def _rank_in_turn(self, block: Block) -> list[str]:
        """Ranks one row at a time, to learn which are bad and why."""
        evaluator, use, faults = self._rules._evaluator, self._use, block.faults
        scores, wilds_used = [0] * len(block.hands), bytearray(len(block.hands))
        for at, cards, board in zip(count(), block.hands, block.boards or repeat(None)):
            try:
                if (hand := evaluate(cards, evaluator, board, use)) is not None:
                    scores[at], wilds_used[at] = hand.score, hand.wilds_used
            except WildPokerError as error:
                faults.setdefault(at, str(error))
        endings = self._endings.of(np.array(scores, np.uint32), np.asarray(wilds_used))
        if faults:
            self._mark(block, endings)
        return endings

    def _mark(self, block: Block, endings: list[str]) -> None:
        bad = sorted(block.faults)
        messages = [f"line {block.lines[at]}: {block.faults[at]}" for at in bad]
        if not self._keep_going:
            raise BadRowError(block.lines[bad[0]], messages[0])
        self.marked += len(bad)
        self.first_marked_line = self.first_marked_line or block.lines[bad[0]]
        for at, cell in zip(bad, csv_column(messages), strict=True):
            endings[at] = f"{_NO_RESULT}{cell}\n"
