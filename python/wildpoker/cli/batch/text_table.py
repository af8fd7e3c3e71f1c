"""A file of text as a table."""

import contextlib
import os
import stat
from collections.abc import Generator, Iterator
from itertools import chain
from typing import BinaryIO

from ...text import quote
from ..terminal import note
from .blocks import TextBlock, read_block
from .columns import Job
from .layout import find_layout
from .lines import read_lines
from .rows import read_rows

_CHARACTERS_STUDIED = 200_000


class TextTable:
    unit = "line"

    def __init__(self, source: BinaryIO, job: Job, skip: int, encoding: str | None) -> None:
        self._source, self._size = source, size_of(source)
        rest = read_lines(source, encoding)
        top, whole_file = _read_top(rest, skip)
        self._layout = layout = find_layout(top, job, whole_file=whole_file, skip=skip)
        self._lines = chain([top[layout.first_line - skip - 1 :]], rest)
        self._titles = {line: top[line - skip - 1].strip() for line in layout.titles}
        self.header, self.columns = layout.header, layout.columns

    def blocks(self) -> Generator[TextBlock, None, None]:
        for rows in read_rows(self._lines, self._layout.delimiter, self._layout.first_line):
            yield read_block(rows, self._layout)

    def note_titles(self) -> None:
        for line, title in self._titles.items():
            note(f"line {line} is taken for a title and left out: {quote(title)}")

    def progress(self) -> tuple[int, int | None]:
        return self._source.tell() if self._size else 0, self._size

    def advice(self, number: int) -> str:
        if number == self._layout.first_line and not self._layout.has_header:
            return f"; if this is a title or a header, add --skip {number}"
        return ""


def _read_top(blocks: Iterator[list[str]], skip: int) -> tuple[list[str], bool]:
    """The first lines after those skipped, and whether they are all that there are."""
    top: list[str] = []
    for block in blocks:
        top += block[skip:]
        skip = max(0, skip - len(block))
        if sum(map(len, top)) > _CHARACTERS_STUDIED:
            return top, False
    return top, True


def size_of(source: BinaryIO) -> int | None:
    """`None` unless it is a regular file."""
    with contextlib.suppress(OSError):
        status = os.fstat(source.fileno())
        if stat.S_ISREG(status.st_mode):
            return status.st_size
    return None
