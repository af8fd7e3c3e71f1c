"""Ranks the rows of a table, a block at a time."""

import dataclasses
import functools
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._core import evaluate_rows, first_with_cards, wilds_used_rows
from ...cards import RANKS
from ...errors import RulesError, WildPokerError
from ...rules import Rules
from ...text import quote
from ...wilds.masks import card_words, has_single_cards, wild_text
from ...wilds.parsing import read_wild
from .columns import HOW_TO_CHOOSE, Job
from .tables import Block, Faults, Ranked, Table

_Places: TypeAlias = slice | NDArray[np.intp]

_EMPTY_CELLS = ("-", "NA", "N/A", "#N/A")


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

    def __init__(self, table: Table, job: Job) -> None:
        self._table, self._job, self._players = table, job, job.players or 1
        self.marked = 0
        self.first_marked = ""

    def rank(self, block: Block) -> Ranked:
        job, shape = self._job, (len(block.numbers), self._players)
        scores, wilds_used = np.zeros(shape, np.uint32), np.zeros(shape, np.uint8)
        if not block.numbers:
            return Ranked(scores, wilds_used, {})
        self._check_unused(block)
        hands, boards, unread = block.cards(job)
        rows = np.delete(np.arange(len(block.numbers)), list(unread))
        for rules, places in self._by_rules(block, rows) if len(rows) else ():
            given = self._of_rows(hands, places), self._of_rows(boards, places), None
            found = np.empty(len(given[0]), np.uint32)
            evaluate_rows(given, rules._evaluator, job.use, found, 1, 0)
            used = wilds_used_rows(given, rules._evaluator, job.use)
            at = rows[places] if unread else places
            scores[at], wilds_used[at] = (it.reshape(-1, self._players) for it in (found, used))
        return Ranked(scores, wilds_used, self._errors(block))

    def _of_rows(self, codes: NDArray[np.uint8], places: _Places) -> NDArray[np.uint8]:
        """The codes of some rows, each of which has a hand for each player."""
        some = codes.reshape(len(codes) // self._players, self._players, codes.shape[1])[places]
        return some.reshape(len(some) * self._players, codes.shape[1])

    def _check_unused(self, block: Block) -> None:
        """Refuses cards in a column that showed none at the top, and so was not chosen."""
        for column, fewest in self._table.columns.unused.items():
            cells = list(block.column(column))
            if (at := first_with_cards(cells, self._job.jokers, fewest)) is not None:
                raise WildPokerError(
                    f"{self._table.unit} {block.numbers[at]}: column {column + 1}"
                    f" ({quote(self._table.header[column])}) has cards too,"
                    f" {quote(cells[at].strip())}: {HOW_TO_CHOOSE}"
                )

    def _by_rules(self, block: Block, rows: NDArray[np.intp]) -> Iterator[tuple[Rules, _Places]]:
        """Places among the `rows` that were read, for each text in the columns of wild cards."""
        if not (wild := self._table.columns.wild):
            yield self._job.rules, slice(None)
            return
        names = tuple(self._table.header[at] for at in wild)
        place_of = np.full(len(block.numbers), -1)
        place_of[rows] = np.arange(len(rows))
        for cells, alike in block.rows_by_cells(wild).items():
            places = place_of[np.asarray(alike)]
            if not len(places := places[places >= 0]):
                continue
            try:
                rules = _with_wild(self._job.rules, names, cells)
            except RulesError as error:
                fault = f'{error}; --wild-column "" leaves the column out'
                block.faults.update(dict.fromkeys(rows[places].tolist(), fault))
                continue
            yield rules, places

    def _errors(self, block: Block) -> Faults:
        """The message for each bad row. Unless they are to be marked, the first ends the run."""
        if not (bad := sorted(block.faults)):
            return {}
        unit, first = self._table.unit, block.numbers[bad[0]]
        errors = {at: f"{unit} {block.numbers[at]}: {block.faults[at]}" for at in bad}
        if not self._job.keep_going:
            advice = f"--keep-going marks bad rows and goes on{self._table.advice(first)}"
            raise WildPokerError(f"{errors[bad[0]]} ({advice})")
        self.marked += len(bad)
        self.first_marked = self.first_marked or f"{unit} {first}"
        return errors
