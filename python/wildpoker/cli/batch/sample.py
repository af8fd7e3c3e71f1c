"""What the top rows of a table say of each column."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ..._core import respelled
from .cell_kinds import (
    cell_at,
    filled,
    is_without_suits,
    look,
    titles_cards,
    titles_names,
)

_CODES = re.compile(r"[\[(]?\d\d?([ ,]+\d\d?)+[\])]?")


@dataclass(frozen=True)
class Sample:
    """The top of a table, with its cards in the usual notation. `header` has "" for no name."""

    header: list[str]
    rows: list[list[str]]

    @cached_property
    def sizes(self) -> dict[int, int]:
        """Its `columns_of_cards`."""
        return columns_of_cards(self.rows)

    def cells(self, column: int) -> list[str]:
        """Those of a column that are not empty."""
        return filled([cell_at(cells, column) for cells in self.rows])

    def is_numbers(self, column: int) -> bool:
        cells = self.cells(column)
        return bool(cells) and all(cell.lstrip("#").isdecimal() for cell in cells)

    def has_cards(self, column: int) -> bool:
        return any(look(cell).only_cards for cell in self.cells(column))

    def may_be_cards(self, column: int) -> bool:
        """Whether it is empty, or any cell has a card, or several things that may stand for one."""

        def is_near(cell: str) -> bool:
            text = re.sub(r"[-/|]", " ", cell)
            seen = look(respelled(text, (), False) or text)
            return bool(seen.cards or seen.near > max(1, seen.other) or _CODES.fullmatch(cell))

        cells = self.cells(column)
        return not cells or any(map(is_near, cells)) or self.is_suitless(column)

    def is_suitless(self, column: int) -> bool:
        """Whether it holds hands as `AKs`, `KKK66` or `pocket aces`. Our own `ranks` is no hand."""
        name, cells = self.header[column], self.cells(column)
        if titles_names(name) or stem(name.strip()) == "ranks":
            return False
        return 2 * sum(map(is_without_suits, cells)) > len(cells)

    def is_unread_hand(self, column: int) -> bool:
        """Whether it is meant as a hand, by its heading or its cells, though they are not cards."""
        is_titled = titles_cards(self.header[column]) and self.may_be_cards(column)
        return bool(self.cells(column)) and (is_titled or self.is_suitless(column))


def columns_of_cards(rows: list[list[str]]) -> dict[int, int]:
    """The columns in which most cells are cards, each with the usual number of cards in a cell."""
    rows = [cells for cells in rows if any(look(cell).mostly_cards for cell in cells)]
    sizes = {}
    for column in range(max(map(len, rows), default=0)):
        looks = [look(text) for cells in rows if (text := cell_at(cells, column))]
        counts = Counter(seen.size for seen in looks if seen.mostly_cards)
        if counts and 2 * counts.total() >= len(looks):
            sizes[column] = counts.most_common(1)[0][0]
    return sizes


def stem(name: str) -> str:
    """A heading without its number, so that those of a series are equal."""
    return name.casefold().rstrip("0123456789 _-#")
