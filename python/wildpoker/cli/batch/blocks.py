"""Fits rows to the table's columns, and picks out their cards.

The work goes by columns or by whole texts, since a loop over the rows would take most of a run.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import compress, count, repeat
from operator import add, ne
from typing import NamedTuple

from .cells import csv_column, needs_no_escaping
from .layout import Layout
from .rows import Rows, Unquoted, split_rows

# Word processors end lines with these. The card parser would see spaces, and join two hands.
_SOFT_BREAKS = "\v\x85\u2028\u2029"
_SOFT_BREAK_FAULT = "a soft line break is among the cards: end each row with Enter"
_BROKEN_HAND = re.compile(rf"\S[ ,]*[{_SOFT_BREAKS}]\s*\S")


class Block(NamedTuple):
    """The rows that are not empty."""

    texts: Sequence[str]
    """Each row's own cells, as they are to be written."""
    lines: Sequence[int]
    columns: Sequence[Sequence[str]]
    """The cells, unless every column is the hand's."""
    hands: list[list[str]]
    """A column of texts for each player, or one for all."""
    boards: list[str] | None
    faults: dict[int, str]
    """What is wrong with some rows, by index."""


def read_block(rows: Rows | Unquoted, layout: Layout) -> Block:
    if isinstance(rows, Rows):
        return _from_cells(rows, layout)
    return _from_clean_lines(rows, layout) or _from_cells(
        split_rows(rows.lines, layout.delimiter, rows.first_line), layout
    )


def _from_clean_lines(rows: Unquoted, layout: Layout) -> Block | None:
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
        return Block(texts, lines, [], [texts], None, {})
    cells = ",".join(texts).split(",") if texts else []
    columns = [cells[at::width] for at in range(width)]
    return Block(texts, lines, columns, *_cards(columns, layout), {})


def _from_cells(rows: Rows, layout: Layout) -> Block:
    width = len(layout.header)
    table, lines = rows.cells, rows.lines
    if not all(filled := list(map(str.strip, map("".join, table)))):
        table, lines = list(compress(table, filled)), list(compress(lines, filled))
    if not table:
        return Block([], [], [], [], None, {})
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
    for texts in hands:
        if any(map("".join(texts).__contains__, _SOFT_BREAKS)):
            for at in _where(map(_BROKEN_HAND.search, texts)):
                faults.setdefault(at, _SOFT_BREAK_FAULT)
    written = _joined(list(map(csv_column, columns)), ",")
    return Block(written, lines, columns, hands, boards, faults)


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
