"""Works out from the top of a file how it is laid out: its delimiter, title, header and columns."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import NamedTuple

from ...errors import WildPokerError
from ...text import quote
from .cell_kinds import Speller, cell_at, filled, is_number, look, titles_board, titles_cards
from .columns import (
    by_player,
    choose_board,
    choose_hand,
    doubtful_columns,
    named_columns,
)
from .formats import check_is_table
from .rows import WHOLE_LINES, split_rows
from .sample import Sample, columns_of_cards

ROWS_STUDIED = 200
MAX_COLUMNS = 2_000
_DELIMITERS = "\t;,|"
_LIST = re.compile(r"""\s*\[["'][^][]*\]\s*""")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: list[str]
    hands: list[list[int]]
    """The columns of each player's cards, or one list for all the players."""
    board: list[int]
    first_line: int
    """Where the rows of hands begin."""
    titles: list[int]
    """The lines above the table that are not empty."""
    open_ended: bool
    """Whether a row is a bare list of cards, which may be longer than those at the top."""
    header_line: int | None = None
    header_is_sure: bool = False
    """Whether the header cannot be a title or a bad row."""
    doubtful: dict[int, str] = field(default_factory=dict)
    """Unused columns that may hold cards in a notation that we do not read, each with a cell."""

    @property
    def hand(self) -> list[int]:
        return [column for columns in self.hands for column in columns]


class Wanted(NamedTuple):
    """What the flags say of the table. With `finds_board`, its headings may name a board."""

    columns: Sequence[str] = ()
    board_columns: Sequence[str] = ()
    finds_board: bool = True
    players: int = 1
    jokers: Sequence[str] = ()


class _Row(NamedTuple):
    line: int
    cells: list[str]
    """With their cards in the usual notation."""
    as_written: list[str]
    spaced: bool
    """Whether a space follows a delimiter, as in a sentence."""


class _Start(NamedTuple):
    """The indices of the header, if there is one, and of the first row of hands."""

    header: int | None
    data: int
    has_known_heading: bool


def find_layout(top: list[str], wanted: Wanted, *, whole_file: bool, skip: int = 0) -> Layout:
    """The layout of a file whose lines, after the `skip` first, begin with `top`."""
    studied = list(islice(filter(str.strip, top), ROWS_STUDIED))
    check_is_table(studied)
    spell = functools.cache(Speller(studied, wanted.jokers))
    if top and (hint := _EXCEL_HINT.fullmatch(top[0])) and hint[1] in _DELIMITERS:
        delimiter, top, skip = hint[1], top[1:], skip + 1
    else:
        delimiter = _find_delimiter(studied, spell)
    rows = _filled_rows(top, delimiter, spell, skip + 1)
    if not rows:
        raise WildPokerError("there are no hands in the file")
    for row in rows:
        if len(row.cells) > MAX_COLUMNS:
            raise WildPokerError(f"line {row.line} has over {MAX_COLUMNS:,} columns")

    header_at, data_at, has_known_heading = _find_start(
        rows[:ROWS_STUDIED], [*wanted.columns, *wanted.board_columns]
    )
    names = [] if header_at is None else rows[header_at].as_written
    data = [row.cells for row in rows[data_at:]]
    header = _padded_header(names, data, trim=whole_file)
    sample = Sample(header, [row[: len(header)] for row in data[:ROWS_STUDIED]])
    hand, board = _columns(sample, wanted)
    if not hand:
        raise WildPokerError(
            f"line {rows[0].line}: found no cards in {quote(top[rows[0].line - skip - 1].strip())}"
            " or the rows below it; suits are needed and numbers are not read, so write a hand"
            " like 'As Kd 10h 7c 2s'"
        )
    return Layout(
        delimiter,
        _with_names(header, hand, named=len(names)),
        by_player(hand, header, wanted.players),
        board,
        first_line=rows[data_at].line if data else skip + len(top) + 1,
        titles=[row.line for row in rows[: data_at if header_at is None else header_at]],
        open_ended=len(hand) == len(header) and len(names) <= 1,
        header_line=None if header_at is None else rows[header_at].line,
        header_is_sure=has_known_heading or (bool(names) and len(hand + board) > 1),
        doubtful=doubtful_columns(sample, hand, board),
    )


def _columns(sample: Sample, wanted: Wanted) -> tuple[list[int], list[int]]:
    """Those of the hand, and those of the board."""
    board = named_columns("--board-column", wanted.board_columns, sample.header)
    hand = named_columns("--column", wanted.columns, sample.header)
    named = board or [at for at in choose_board(sample) if at not in hand]
    hand = hand or choose_hand(sample, named, wanted.players)
    if not hand and not board:
        return choose_hand(sample, [], wanted.players), []  # A file of boards alone.
    return hand, named if wanted.finds_board else board


def _filled_rows(
    lines: list[str], delimiter: str, spell: Callable[[str], str], first_line: int = 1
) -> list[_Row]:
    """The rows that are not empty. Only those that may be studied are respelled."""
    rows, found = split_rows(lines, delimiter, first_line), list[_Row]()
    for line, cells in zip(rows.lines, rows.cells, strict=True):
        if "".join(cells).strip():
            spelled = list(map(spell, cells)) if len(found) < 2 * ROWS_STUDIED else cells
            found.append(_Row(line, spelled, cells, f"{delimiter} " in lines[line - first_line]))
    return found


def _find_delimiter(lines: list[str], spell: Callable[[str], str]) -> str:
    """The delimiter that leaves the most cards in cells of their own."""
    tables = {
        delimiter: [row.cells[:MAX_COLUMNS] for row in _filled_rows(lines, delimiter, spell)]
        for delimiter in _DELIMITERS
        if any(delimiter in line for line in lines)
    }
    tables[WHOLE_LINES] = [row.cells for row in _filled_rows(lines, WHOLE_LINES, spell)]

    def merit(delimiter: str) -> tuple[int, int]:
        looks = [look(cell) for cells in tables[delimiter] for cell in cells]
        cards = sum(seen.cards for seen in looks if seen.only_cards)
        return cards, sum(len(cells) > 1 for cells in tables[delimiter])

    best = max(tables, key=merit)
    if best == "," and (_LIST.fullmatch(lines[-1]) or _commas_are_inside_hands(tables[best])):
        return WHOLE_LINES
    return best


def _commas_are_inside_hands(table: list[list[str]]) -> bool:
    """Whether these are plain lines, such as `As, Kd, Qh` under `hand` or beside `As Kd Qh`."""
    above = list(takewhile(lambda cells: not look(" ".join(cells)).mostly_cards, table))
    hands = table[len(above) :]
    lists = [cells for cells in hands if len(cells) > 1]
    if not lists or any(look(cell).size > 1 or look(cell).other for row in lists for cell in row):
        return False
    if above and len(above[-1]) == 1 and titles_cards(above[-1][0]):
        return True
    return any(len(cells) == 1 and look(cells[0]).cards > 1 for cells in hands)


def _find_start(rows: list[_Row], wanted: Sequence[str]) -> _Start:
    """Where the table begins.

    A row that may be a mistyped hand counts as a hand, so that it is reported and not passed over.
    """
    card_columns = list(columns_of_cards([row.cells for row in rows]))
    looks = [look(" ".join(cell_at(row.cells, at) for at in card_columns)) for row in rows]
    first_hand = next((at for at, seen in enumerate(looks) if seen.only_cards), len(rows))
    model = next(
        (row for row, seen in zip(rows, looks, strict=True) if seen.mostly_cards), rows[-1]
    )
    one_column = len(filled(model.cells)) == 1
    names = {name.strip().casefold() for name in wanted if not is_number(name)}

    def has_known_heading(cells: list[str]) -> bool:
        if not names.isdisjoint(cell.strip().casefold() for cell in cells):
            return True
        if any(map(titles_cards, cells)) and any(map(titles_board, cells)):
            return True
        under = [cell_at(cells, at) for at in card_columns] or cells
        # In a wider table, a word by itself in the first column is a title.
        return any(map(titles_cards, under)) and (one_column or bool(filled(cells[1:])))

    def is_data(at: int) -> bool:
        cells = rows[at].cells
        numbered = len(cells) == len(model.cells) and any(
            is_number(cell) and is_number(below)
            for cell, below in zip(cells, model.cells, strict=True)
        )
        headings = [cell_at(cells, column) for column in card_columns]
        return looks[at].meant_as_hand or (numbered and not any(map(is_number, headings)))

    known = [at for at in range(first_hand) if has_known_heading(rows[at].cells)]
    if known:
        # Files joined end to end repeat the header, and the rows between are not titles.
        at = next(at for at in known if rows[at].cells == rows[known[-1]].cells)
        return _Start(at, at + 1, has_known_heading=True)
    data_at = next((at for at in range(len(rows)) if is_data(at)), 0)
    header_at = _guess_header(rows[:data_at], card_columns, model)
    return _Start(header_at, data_at if header_at is None else header_at + 1, False)


def _guess_header(above: list[_Row], card_columns: list[int], model: _Row) -> int | None:
    """The header, if any, among the rows above the first hand, none of which has a usual name."""

    def fits(row: _Row) -> bool:
        headings = filled(row.cells)
        has_phrase = any(len(heading.split()) > 1 for heading in headings)
        if not all(cell_at(row.cells, at) for at in card_columns):
            return False
        if len(filled(model.cells)) == 1:
            return len(headings) == 1 and not has_phrase
        if has_phrase and row.spaced and not model.spaced:
            return False  # "Poker night, 3 May"
        # pandas leaves the heading of its index empty.
        return len(headings) > 1 or not cell_at(row.cells, 0)

    fitting = [at for at, row in enumerate(above) if fits(row)]
    if not fitting:
        return None
    # Of several that follow each other, the first is the header and the others are bad rows.
    # But one that stops short of the last heading is a title, such as "Round,3".
    at = fitting[-1]
    last = max(column for column, cell in enumerate(above[at].cells) if cell.strip())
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
