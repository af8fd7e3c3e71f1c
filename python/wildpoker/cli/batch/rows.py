"""From lines to rows of cells, each of which remembers its line."""

import contextlib
import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, repeat
from operator import add
from typing import TYPE_CHECKING, NamedTuple

from .lines import MAX_LINE

if TYPE_CHECKING:
    from _csv import Reader

DELIMITERS = "\t;,|"
# No text holds this, so lines that are split at it stay whole.
WHOLE_LINES = "\uffff"


@dataclass
class Rows:
    """Rows of a file, the line on which each starts, and what is wrong with some, by line."""

    cells: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)


class Unquoted(NamedTuple):
    """Lines without a quotation mark, so that each is one row. Most need not be cut into cells."""

    lines: list[str]
    first_line: int


def read_rows(
    blocks: Iterable[list[str]], delimiter: str, first_line: int
) -> Iterator[Rows | Unquoted]:
    """Yields the rows of each block. A quoted cell may run on from one block into the next."""
    waiting: list[str] = []
    for block in blocks:
        lines = waiting + block
        rows: Rows | Unquoted
        if '"' not in (text := "".join(lines)):
            rows, used = Unquoted(lines, first_line), len(lines)
        elif bare := _without_needless_quotes(text, delimiter):
            rows, used = Unquoted(bare, first_line), len(lines)
        else:
            rows, used = _split(lines, delimiter, first_line, more_to_come=True)
        waiting = lines[used:]
        first_line += used
        yield rows
    if waiting:
        yield split_rows(waiting, delimiter, first_line)


def _without_needless_quotes(text: str, delimiter: str) -> list[str] | None:
    """The lines, if every cell is in quotes that it does not need, as some programs write them."""
    if not (text.startswith('"') and text.endswith('"\n', 1)) or '" ' in text:
        return None
    text = text[1:-2]
    for between in (delimiter, "\n"):
        bare = text.replace(f'"{between}"', between)
        if len(text) - len(bare) != 2 * text.count(between):
            return None
        text = bare
    return None if '"' in text else io.StringIO(text + "\n").readlines()


def split_rows(lines: list[str], delimiter: str, first_line: int) -> Rows:
    """The rows of these lines, after which nothing comes."""
    return _split(lines, delimiter, first_line, more_to_come=False)[0]


def _split(
    lines: list[str], delimiter: str, first_line: int, more_to_come: bool
) -> tuple[Rows, int]:
    """The rows that are complete, and the number of lines that they take."""
    with contextlib.suppress(csv.Error):
        table = list(_strict_reader(lines, delimiter))
        if len(table) == len(lines):
            return Rows(table, list(range(first_line, first_line + len(lines)))), len(lines)
        breaks = map(str.count, map("".join, table[:-1]), repeat("\n"))
        starts = accumulate(map(add, breaks, repeat(1)), initial=first_line)
        return Rows(table, list(starts)), len(lines)
    rows = Rows()
    used = 0
    while used < len(lines):
        start = used
        reader = _strict_reader(map(lines.__getitem__, range(start, len(lines))), delimiter)
        try:
            for cells in reader:
                rows.cells.append(cells)
                rows.lines.append(first_line + used)
                used = start + reader.line_num
        except csv.Error:
            at_end = start + reader.line_num == len(lines)
            if at_end and more_to_come and sum(map(len, lines[used:])) <= MAX_LINE:
                break
            _add_by_itself(rows, lines[used], delimiter, first_line + used)
            used += 1
    return rows, used


def _strict_reader(lines: Iterable[str], delimiter: str) -> "Reader":
    # A lenient reader would let one stray quotation mark swallow the rows below it.
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _add_by_itself(rows: Rows, text: str, delimiter: str, line: int) -> None:
    """Adds a line whose quoting is loose: `"Big" Al` is harmless, a quote left open is not."""
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    if cells[-1].endswith("\n"):
        cells = text.removesuffix("\n").split(delimiter)
        rows.faults[line] = "a quotation mark opens here and is not closed"
    rows.cells.append(cells)
    rows.lines.append(line)
