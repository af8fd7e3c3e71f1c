"""Works out from the top of a file how it is laid out: its delimiter, title, header and columns."""

import re
from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from ..._core import respelled
from ...errors import WildPokerError
from ...text import quote
from . import headings
from .cell_kinds import (
    cell_at,
    count_cards,
    has_two_cards_together,
    is_number,
    may_be_card,
    may_be_hand,
    spelled,
)
from .columns import ChosenColumns, Column, Job, choose_columns
from .formats import check_is_table
from .rows import DELIMITERS, WHOLE_LINES, split_rows

ROWS_STUDIED = 200
MAX_COLUMNS = 2_000
_LIST = re.compile(r"""\s*\[["'][^][]*\]\s*""")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
# No card has a 0 or a 1, so `c1` shows that `c2` beside it is a heading.
_SERIES_FROM_ONE = re.compile(r"\b[cdhs][01]\b", re.IGNORECASE)
# So is `c2` in a file that has such cards as `2c`.
_SERIES = re.compile(rf"(?i:{_SERIES_FROM_ONE.pattern})|\b([cdhs])\d([,;\t|] *\1\d){{2}}\b")
_NO_HAND = re.compile(
    r"fold(ed|s)?|muck(ed|s)?|(s[ai]t(ting)? )?out|misdeal|hidden|unknown|no(ne|t shown| hand)"
    r"|#?n/?a|nan|null|[-–—?*x ]+",
    re.IGNORECASE,
)


class Layout(NamedTuple):
    delimiter: str
    header: list[str]
    columns: ChosenColumns
    first_line: int
    """Where the rows of hands begin."""
    titles: list[int]
    """The lines above the table that are not empty."""
    open_ended: bool
    """Whether a row is a bare list of cards, which may be longer than those at the top."""
    has_header: bool = False


class _Row(NamedTuple):
    line: int
    cells: list[str]
    """With their cards in the usual notation."""
    as_written: list[str]
    spaced: bool
    """Whether a space follows a delimiter, as in a sentence."""


def find_layout(top: list[str], job: Job, *, whole_file: bool, skip: int = 0) -> Layout:
    """The layout of a file whose lines, after the `skip` first, begin with `top`."""
    studied = list(islice(filter(str.strip, top), ROWS_STUDIED))
    check_is_table(studied)
    if top and (hint := _EXCEL_HINT.fullmatch(top[0])) and hint[1] in DELIMITERS:
        delimiter, top, skip = hint[1], top[1:], skip + 1
    else:
        delimiter = _find_delimiter(studied, job)
    rows = _filled_rows(top, delimiter, job, skip + 1)
    if not rows:
        raise WildPokerError("there are no hands in the file")
    for row in rows:
        if len(row.cells) > MAX_COLUMNS:
            raise WildPokerError(f"line {row.line} has over {MAX_COLUMNS:,} columns")

    header_at, data_at = _find_start(rows[:ROWS_STUDIED], job)
    names = [] if header_at is None else rows[header_at].as_written
    data = rows[data_at:]
    header = _padded_header(names, [row.as_written for row in data], trim=whole_file)
    sample = data[: ROWS_STUDIED - data_at]
    choice = choose_columns(_table(header, sample, job), job)
    if not (hand := [at for columns in choice.hands for at in columns]):
        raise WildPokerError(
            f"line {rows[0].line}: found no cards in {quote(top[rows[0].line - skip - 1].strip())}"
            " or the rows below it; suits are needed and numbers are not read, so write a hand"
            " like 'As Kd 10h 7c 2s', or name its column with --column"
        )
    return Layout(
        delimiter,
        _with_names(header, hand, named=len(names)),
        choice,
        first_line=data[0].line if data else skip + len(top) + 1,
        titles=[row.line for row in rows[: data_at if header_at is None else header_at]],
        open_ended=len(hand) == len(header) and len(names) <= 1,
        has_header=bool(names),
    )


def choose_in_cells(header: list[str], rows: list[list[str]], job: Job) -> ChosenColumns:
    """For the top of a file that comes as a table, and so has no layout to be found."""
    top = [_Row(0, [spelled(it, job.jokers) for it in cells], cells, False) for cells in rows]
    return choose_columns(_table(header, top, job), job)


def _table(header: list[str], rows: list[_Row], job: Job) -> list[Column]:
    def column(at: int, name: str) -> Column:
        cells = [cell for row in rows if (cell := cell_at(row.cells, at))]
        usual = (spelled(cell_at(row.as_written, at), job.jokers, True) for row in rows)
        is_sure = any(" " in cell for cell in cells) or any(map(may_be_hand, usual))
        return Column(at, name, cells, may_be_codes=not is_sure)

    return [column(at, name) for at, name in enumerate(header)]


def _filled_rows(lines: list[str], delimiter: str, job: Job, start: int = 1) -> list[_Row]:
    """The rows that are not empty. Only those that are studied are respelled."""
    rows, found = split_rows(lines, delimiter, start), list[_Row]()
    series = _SERIES if lines and respelled(lines[-1], (), True) else _SERIES_FROM_ONE
    for line, written in zip(rows.lines, rows.cells, strict=True):
        if "".join(written).strip():
            cells = written
            if len(found) < ROWS_STUDIED:
                is_series = series.search(lines[line - start]) is not None
                cells = [
                    spelled(it, job.jokers, is_series and " " not in it.replace(", ", ""))
                    for it in written
                ]
            found.append(_Row(line, cells, written, f"{delimiter} " in lines[line - start]))
    return found


def _find_delimiter(lines: list[str], job: Job) -> str:
    """The delimiter that leaves the most cards in cells of their own."""
    # `csv.Sniffer` and CleverCSV both cut `Ann;Ks,As,Kc` at the commas.
    tables = {
        delimiter: [row.cells[:MAX_COLUMNS] for row in _filled_rows(lines, delimiter, job)]
        for delimiter in DELIMITERS + WHOLE_LINES
        if delimiter == WHOLE_LINES or any(delimiter in line for line in lines)
    }

    def merit(delimiter: str) -> tuple[int, int]:
        cards = sum(count_cards(cell) for cells in tables[delimiter] for cell in cells)
        return cards, sum(len(cells) > 1 for cells in tables[delimiter])

    best = max(tables, key=merit)
    if best == "," and (_LIST.fullmatch(lines[-1]) or _commas_are_inside_hands(tables[best])):
        return WHOLE_LINES
    return best


def _commas_are_inside_hands(table: list[list[str]]) -> bool:
    """Whether these are plain lines, such as `As, Kd, Qh` under `hand` or beside `As Kd Qh`."""
    above = list(takewhile(lambda cells: not may_be_hand(" ".join(cells)), table))
    hands = table[len(above) :]
    lists = [cells for cells in hands if len(cells) > 1]
    if not lists or any(cell and not may_be_card(cell) for cells in lists for cell in cells):
        return False
    if above and len(above[-1]) == 1 and headings.HAND.fullmatch(above[-1][0]):
        return True
    return any(len(cells) == 1 and count_cards(cells[0]) > 1 for cells in hands)


def _find_start(rows: list[_Row], job: Job) -> tuple[int | None, int]:
    """The indices of the header, if there is one, and of the first row.

    A line that may be a bad row counts as a row, so that it is reported and not passed over.
    """
    hands = [row for row in rows if any(map(count_cards, row.cells))]
    hands = hands or [row for row in rows if any(map(may_be_hand, row.cells))]
    model = hands[0] if hands else rows[-1]
    table = _table([""] * max(len(row.cells) for row in rows), hands, job)
    card_columns = [it.at for it in table if it.holds_cards]
    names = {name.strip().casefold() for name in (*job.columns, *job.board_columns)}

    def own_cells(row: _Row) -> list[str]:
        return [cell_at(row.cells, at) for at in card_columns] or row.cells

    def has_cards(row: _Row) -> bool:
        own = own_cells(row)
        if "joker" in map(str.lower, row.as_written) and has_known_heading(row):
            return False
        if any(map(count_cards, own)) or may_be_hand(" ".join(own)):
            return True
        return has_two_cards_together(" ".join(row.cells))

    def has_known_heading(row: _Row) -> bool:
        if any(cell.casefold() in names and not is_number(cell) for cell in row.cells):
            return True
        if all(any(map(it.fullmatch, row.cells)) for it in (headings.HAND, headings.BOARD)):
            return True
        # In a wider table, a word by itself in the first column is a title.
        is_title = any(model.cells[1:]) and not any(row.cells[1:])
        return any(map(headings.HAND.fullmatch, own_cells(row))) and not is_title

    def is_row_without_hand(row: _Row) -> bool:
        if any(map(_NO_HAND.fullmatch, own_cells(row))):
            return True
        if len(row.cells) != len(model.cells) or any(map(is_number, own_cells(row))):
            return False
        if row.line + 1 == model.line and not any(own_cells(row)) and " " not in "".join(row.cells):
            return True  # `Ann,` may be a title as well.
        pairs = zip(row.cells, model.cells, table, strict=False)
        return any((is_number(a) and is_number(b)) or a in it.cells for a, b, it in pairs)

    above = list(takewhile(lambda row: not has_cards(row), rows))
    if known := list(filter(has_known_heading, above)):
        # Files joined end to end repeat the header, and the rows between are not titles.
        at = [row.cells for row in above].index(known[-1].cells)
        return at, at + 1
    above = list(takewhile(lambda row: not is_row_without_hand(row), above))
    if len(above) == len(rows):
        above = above[:1] if len(rows) > 1 else []
    header_at = _find_header(above, card_columns, model)
    return header_at, len(above) if header_at is None else header_at + 1


def _find_header(above: list[_Row], card_columns: list[int], model: _Row) -> int | None:
    """The header, if any, among the lines above the first row, none of which has a usual name."""

    def fits(row: _Row) -> bool:
        names = list(filter(None, row.cells))
        has_phrase = any(" " in name for name in names)
        if not all(cell_at(row.cells, at) for at in card_columns):
            return False
        if sum(map(bool, model.cells)) == 1:
            return len(names) == 1 and not has_phrase
        if has_phrase and row.spaced and not model.spaced:
            return False  # "Poker night, 3 May"
        # pandas leaves the heading of its index empty.
        return len(names) > 1 or not row.cells[0]

    fitting = [at for at, row in enumerate(above) if fits(row)]
    if not fitting:
        return None
    # Of several that follow each other, the first is the header and the others are bad rows.
    # But one that stops short of the last heading is a title, such as "Round,3".
    at = fitting[-1]
    last = max(column for column, cell in enumerate(above[at].cells) if cell)
    fitting = [at for at in fitting if cell_at(above[at].cells, last)]
    while at - 1 in fitting and above[at - 1].line == above[at].line - 1:
        at -= 1
    return at


def _padded_header(names: list[str], data: list[list[str]], trim: bool) -> list[str]:
    """A name, or "", for each column. `trim` leaves out the last columns if they are empty."""
    widths = Counter(map(len, data))
    if not names:
        width = max(widths, default=0)
    else:
        # A row that is wider than the header and than most rows is a bad row, not a new column.
        width = max([len(names), *(usual for usual, _ in widths.most_common(1))])
    while trim and width and not any(cell_at(cells, width - 1) for cells in (names, *data)):
        width -= 1
    return [cell_at(names, at) for at in range(width)]


def _with_names(header: list[str], hand: list[int], named: int) -> list[str]:
    """Makes up names for the columns after the `named` first."""

    def name(at: int) -> str:
        if at not in hand:
            return f"column{at + 1}"
        return "hand" if len(hand) == 1 else f"card{hand.index(at) + 1}"

    return header[:named] + [name(at) for at in range(named, len(header))]
