"""Turns rows of a table into lines of output, a block at a time."""

import dataclasses
import functools
from collections import defaultdict
from collections.abc import Iterator
from operator import add

import numpy as np
from numpy.typing import NDArray

from ..._core import evaluate_rows, first_with_cards, read_cells, score_ranks, wilds_used_rows
from ...cards import FLOP, RANKS, count_groups
from ...errors import RulesError, WildPokerError
from ...rules import Rules
from ...scores import Category, categories
from ...text import quote
from ...wilds.masks import card_words, has_single_cards, wild_text
from ...wilds.parsing import read_wild
from .blocks import Block, read_block
from .cells import csv_column
from .columns import HOW_TO_CHOOSE, Job
from .layout import Layout
from .rows import Rows, Unquoted

RESULT_COLUMNS = ("category", "ranks", "wilds_used", "score")
# A result is one number, whose bytes are the category, the wild cards used and then the score.
_WILDS_AT, _SCORE_AT = 8, 16
_EMPTY_CELLS = ("-", "NA", "N/A", "#N/A")


class BadRowError(WildPokerError):
    """A row cannot be ranked."""


class _Results(dict[int, str]):
    """The cells of one hand, by result. There are only thousands of them."""

    def __init__(self, rules: Rules, after: str) -> None:
        self._evaluator, self._after = rules._evaluator, after

    def of(self, scores: NDArray[np.uint32], wilds_used: NDArray[np.uint8]) -> list[str]:
        results = scores.astype(np.int64) << _SCORE_AT | wilds_used.astype(np.int64) << _WILDS_AT
        return list(map(self.__getitem__, (results | categories(scores)).tolist()))

    def __missing__(self, result: int) -> str:
        cells = ",,,0"
        if score := result >> _SCORE_AT:
            category, wilds_used = Category(result & 0xFF), result >> _WILDS_AT & 0xFF
            cells = f"{category.name},{score_ranks(score, self._evaluator)},{wilds_used},{score}"
        self[result] = text = f",{cells}{self._after}"
        return text


@functools.lru_cache(maxsize=256)
def _with_wild(rules: Rules, names: tuple[str, ...], cells: tuple[str, ...]) -> Rules:
    mask = read_wild(rules.wild)
    for name, cell in zip(names, map(str.strip, cells), strict=True):
        # pandas writes the numbers of a column that has gaps as 2.0.
        more = read_wild("" if cell in _EMPTY_CELLS else cell.removesuffix(".0"))
        if "rank" in name.lower() and has_single_cards(more):
            raise RulesError(
                f"{quote(cell)} is no rank: write one such as K, or name the column wild"
            )
        if len(cell) <= len("10h") and more.bit_count() == 1:
            card = more.bit_length() - 1
            raise RulesError(
                f"{quote(cell)} may make its rank wild, or only itself: write "
                f"{RANKS[card // 4]!r} or {card_words(card)!r}"
            )
        mask |= more
    return dataclasses.replace(rules, wild=wild_text(mask))


class Ranker:
    """Ranks the rows of one file."""

    def __init__(self, layout: Layout, job: Job) -> None:
        self._layout, self._job, self._players = layout, job, job.players or 1
        self._added = list(RESULT_COLUMNS)
        if self._players > 1:
            numbers = range(1, self._players + 1)
            self._added = [*(f"{it}{n}" for n in numbers for it in RESULT_COLUMNS), "winner"]
        self._line_end = ",\n" if job.keep_going else "\n"
        self._results = _Results(job.rules, self._line_end if self._players == 1 else "")
        self.marked = 0
        self.first_marked_line = 0

    def header(self) -> str:
        names = [*self._layout.header, *self._added, *["error"] * self._job.keep_going]
        return ",".join(csv_column(names)) + "\n"

    def rank(self, rows: Rows | Unquoted) -> str:
        """The output for these rows."""
        block, job = read_block(rows, self._layout), self._job
        if not block.texts:
            return ""
        self._check_unused(block)
        boards = block.boards if job.board is None else [job.board] * len(block.texts)
        hands, board, unread = read_cells(
            block.hands, boards, job.players, job.jokers, job.rules._evaluator, job.use
        )
        for at, message in unread.items():
            block.faults.setdefault(at, message)
        for at, text in enumerate(boards if boards and board.shape[1] >= 2 * FLOP else ()):
            if count_groups(text, FLOP) > 1:
                block.faults.setdefault(at, "there are several boards: give each its own row")
        scores, wilds_used = np.zeros(len(hands), np.uint32), np.zeros(len(hands), np.uint8)
        for rules, places in self._by_rules(block, unread) if len(hands) else ():
            given, found = (hands[places], board[places], None), scores[places]
            evaluate_rows(given, rules._evaluator, job.use, found, 1, 0)
            scores[places] = found
            wilds_used[places] = wilds_used_rows(given, rules._evaluator, job.use)
        endings = self._endings(scores, wilds_used)
        for at in unread:
            endings.insert(at, "")
        if block.faults:
            self._mark(block, endings)
        return "".join(map(add, block.texts, endings))

    def _check_unused(self, block: Block) -> None:
        """Refuses cards in a column that showed none at the top, and so was not chosen."""
        for column, fewest in self._layout.columns.unused.items():
            cells = list(block.columns[column])
            if (at := first_with_cards(cells, self._job.jokers, fewest)) is not None:
                raise WildPokerError(
                    f"line {block.lines[at]}: column {column + 1}"
                    f" ({quote(self._layout.header[column])}) has cards too,"
                    f" {quote(cells[at].strip())}: {HOW_TO_CHOOSE}"
                )

    def _by_rules(
        self, block: Block, unread: dict[int, str]
    ) -> Iterator[tuple[Rules, slice | NDArray[np.intp]]]:
        """The places of the hands that were read, for each text in the columns of wild cards."""
        if not self._layout.columns.wild:
            yield self._job.rules, slice(None)
            return
        groups = defaultdict(list)
        names = tuple(self._layout.header[at] for at in self._layout.columns.wild)
        rows = np.delete(np.arange(len(block.texts)), list(unread))
        texts = list(zip(*(block.columns[at] for at in self._layout.columns.wild), strict=True))
        for place, row in enumerate(rows.tolist()):
            groups[texts[row]].append(place)
        for cells, places in groups.items():
            try:
                rules = _with_wild(self._job.rules, names, cells)
            except RulesError as error:
                fault = f'{error}; --wild-column "" leaves the column out'
                block.faults.update(dict.fromkeys(rows[places].tolist(), fault))
                continue
            first_hands = np.array(places) * self._players
            yield rules, np.add.outer(first_hands, range(self._players)).ravel()

    def _endings(self, scores: NDArray[np.uint32], wilds_used: NDArray[np.uint8]) -> list[str]:
        """What follows each row's own cells."""
        results, players = self._results.of(scores, wilds_used), self._players
        if players == 1:
            return results
        columns = [results[player::players] for player in range(players)]
        return list(map("".join, zip(*columns, self._winners(scores), strict=True)))

    def _winners(self, scores: NDArray[np.uint32]) -> list[str]:
        """The numbers, from 1, of each row's best hands. Nobody wins if no low qualifies."""
        players = self._players
        by_row = scores.reshape(-1, players)
        wins = (by_row == by_row.max(axis=1, keepdims=True)) & (by_row > 0)
        masks = (wins @ (1 << np.arange(players, dtype=np.int64))).tolist()
        numbers = {it: [str(n + 1) for n in range(players) if it >> n & 1] for it in set(masks)}
        cells = {mask: f",{' '.join(each)}{self._line_end}" for mask, each in numbers.items()}
        return list(map(cells.__getitem__, masks))

    def _mark(self, block: Block, endings: list[str]) -> None:
        bad = sorted(block.faults)
        messages = [f"line {block.lines[at]}: {block.faults[at]}" for at in bad]
        if not self._job.keep_going:
            raise BadRowError(messages[0], line=block.lines[bad[0]])
        self.marked += len(bad)
        self.first_marked_line = self.first_marked_line or block.lines[bad[0]]
        no_result = "," * (len(self._added) + 1)
        for at, cell in zip(bad, csv_column(messages), strict=True):
            endings[at] = f"{no_result}{cell}\n"
