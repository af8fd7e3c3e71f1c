"""Fits rows to the table's columns, and picks out their cards.

The work goes by columns or by whole texts, since a loop over the rows would take most of a run.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count, repeat
from operator import add, ne

from numpy.typing import ArrayLike

from .cells import csv_column, needs_no_escaping
from .columns import Job
from .layout import Layout
from .rows import Rows, Unquoted, split_rows
from .tables import Cards, Faults, read_cards

# Word processors end lines with these. The card parser would see spaces, and join two hands.
SOFT_BREAKS = "\v\x85\u2028\u2029"
_SOFT_BREAK_FAULT = "a soft line break is among the cards: end each row with Enter"
_BROKEN_HAND = re.compile(rf"\S[ ,]*[{SOFT_BREAKS}]\s*\S")


@dataclass
class TextBlock:
    """The rows that are not empty."""

    texts: Sequence[str]
    """Each row's own cells, as they are to be written."""
    numbers: Sequence[int]
    columns: Sequence[Sequence[str]]
    """The cells. If every column is the hand's, they are cut only when they are asked for."""
    hands: list[list[str]]
    """A column of texts for each player, or one for all."""
    boards: list[str] | None
    faults: Faults

    def column(self, at: int) -> Sequence[str]:
        if not self.columns:
            self.columns = _cut(self.texts, self.texts[0].count(",") + 1)
        return self.columns[at]

    def rows_by_cells(self, columns: list[int]) -> Mapping[tuple[str, ...], ArrayLike]:
        groups = defaultdict(list)
        for row, cells in enumerate(zip(*map(self.column, columns), strict=True)):
            groups[cells].append(row)
        return groups

    def cards(self, job: Job) -> Cards:
        return read_cards(self.hands, self.boards, job, self.faults)

    def as_csv(self) -> Sequence[str]:
        return self.texts


def read_block(rows: Rows | Unquoted, layout: Layout) -> TextBlock:
    if isinstance(rows, Rows):
        return _from_cells(rows, layout)
    return _from_clean_lines(rows, layout) or _from_cells(
        split_rows(rows.lines, layout.delimiter, rows.first_line), layout
    )


def _from_clean_lines(rows: Unquoted, layout: Layout) -> TextBlock | None:
    """The same as `_from_cells` but quicker, if no cell needs escaping or trimming."""
    width = len(layout.header)
    text = "".join(rows.lines)
    if layout.delimiter != ",":
        if "," in text:
            return None
        text = text.replace(layout.delimiter, ",")
    text = text.replace(", ", ",")
    if ", " in text or "\n " in text or text.startswith(" ") or not needs_no_escaping(text):
        return None
    texts = text.split("\n")[:-1]
    lines: Sequence[int] = range(rows.first_line, rows.first_line + len(texts))
    if not all(filled := list(map(str.lstrip, texts, repeat(",")))):
        texts, lines = list(compress(texts, filled)), list(compress(lines, filled))
    commas = list(map(str.count, texts, repeat(",")))
    if commas.count(width - 1) != len(texts):
        if max(commas) >= width:
            return None
        padding = ["," * (width - 1 - held) for held in range(width)]
        texts = list(map(add, texts, map(padding.__getitem__, commas)))
    if layout.columns == ([list(range(width))], [], [], {}):
        return TextBlock(texts, lines, [], [texts], None, {})
    columns = _cut(texts, width)
    return TextBlock(texts, lines, columns, *_cards(columns, layout), {})


def _cut(texts: Sequence[str], width: int) -> list[list[str]]:
    cells = ",".join(texts).split(",") if texts else []
    return [cells[at::width] for at in range(width)]


def _from_cells(rows: Rows, layout: Layout) -> TextBlock:
    width = len(layout.header)
    table, lines = rows.cells, rows.lines
    if not all(filled := list(map(str.strip, map("".join, table)))):
        table, lines = list(compress(table, filled)), list(compress(lines, filled))
    if not table:
        return TextBlock([], [], [], [], None, {})
    faults = {bisect_left(lines, line): fault for line, fault in rows.faults.items()}
    for at in _where(map(ne, map(len, table), repeat(width))):
        cells = table[at]
        if len(cells) < width:
            cells += [""] * (width - len(cells))
            continue
        surplus = [cell for cell in cells[width:] if cell.strip()]
        if surplus and not layout.open_ended:
            fault = f"{len(cells)} cells in a table of {width}; does a cell need quotes?"
            faults.setdefault(at, fault)
        cells[width - 1 :] = [", ".join([cells[width - 1], *surplus])]
    columns = list(zip(*table, strict=True))
    hands, boards = _cards(columns, layout)
    faults = soft_break_faults(hands) | faults
    return TextBlock(csv_rows(columns), lines, columns, hands, boards, faults)


def soft_break_faults(hands: list[list[str]]) -> Faults:
    suspects = (texts for texts in hands if any(map("".join(texts).__contains__, SOFT_BREAKS)))
    broken = (at for texts in suspects for at in _where(map(_BROKEN_HAND.search, texts)))
    return dict.fromkeys(broken, _SOFT_BREAK_FAULT)


def csv_rows(columns: Sequence[Sequence[str]]) -> list[str]:
    return _joined(list(map(csv_column, columns)), ",")


def _cards(
    columns: Sequence[Sequence[str]], layout: Layout
) -> tuple[list[list[str]], list[str] | None]:
    """The hands and the boards."""
    hands, board = layout.columns.hands, layout.columns.board
    texts = [_joined([columns[at] for at in group], " ") for group in (*hands, board) if group]
    return texts[: len(hands)], texts[-1] if board else None


def _joined(columns: list[Sequence[str]], between: str) -> list[str]:
    if len(columns) == 1:
        return list(columns[0])
    return list(map(between.join, zip(*columns, strict=True)))


def _where(truths: Iterator[object]) -> Iterator[int]:
    return compress(count(), truths)
