"""All that the commands print: results on standard output, notes and progress on standard error."""

import contextlib
import errno
import io
import json
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from typing import Literal, TextIO

import click

from ..display.progress import progress_bar
from ..display.report import Column, Table, plain
from ..text import printable

_CARD = re.compile(r"\b(?:[2-9TJQKA][cdhs]|X[xrbcdhs])\b")
# Spades keep the terminal's own colour, which shows on any background.
_SUIT_COLOURS = {"c": "green", "d": "bright_blue", "h": "red", "r": "red", "x": "magenta"}
_UNLIMITED_WIDTH = 10_000


def _is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


def show(text: str = "", end: str = "\n") -> None:
    """Prints text without control characters. A terminal gets it wrapped, and coloured suits."""
    text = "\n".join(_wrapped(printable(line)) for line in text.split("\n")) + end
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and not _is_dumb():
        text = _CARD.sub(_coloured, text)
    with writing_output():
        click.echo(text, nl=False)


@contextlib.contextmanager
def writing_output() -> Iterator[None]:
    """Windows reports a closed pipe as `EINVAL`, which anywhere but here is a real fault."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


def _width() -> int:
    if not sys.stdout.isatty():
        return _UNLIMITED_WIDTH
    import shutil

    return shutil.get_terminal_size().columns


def _wrapped(line: str) -> str:
    if len(line) <= _width() or not sys.stdout.isatty():
        return line
    return textwrap.fill(line, _width(), subsequent_indent="    ", break_on_hyphens=False)


def _coloured(card: re.Match[str]) -> str:
    return click.style(card[0], fg=_SUIT_COLOURS.get(card[0][1]), bold=True)


def show_json(value: object) -> None:
    with writing_output():
        print(json.dumps(value, indent=2))


def note(message: str) -> None:
    try:
        print("wildpoker:", *map(printable, message.splitlines()), file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Keeps Python from trying again, at its exit, to write what could not be written."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def table(*columns: Column) -> str:
    """A table whose cells wrap to fit the terminal."""
    texts = [[printable(plain(cell)) for cell in it.cells(None)[1:]] for it in columns]
    shown = Table(
        [
            Column(it.heading, cells, it.format and ">")
            for it, cells in zip(columns, texts, strict=True)
        ]
    )
    # rich is slow, and is needed only to wrap cells or to measure wide letters.
    lines, width = list(shown.lines()), _width()
    if all(line.isascii() and len(line) <= width for line in lines):
        return "\n".join(lines)

    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    grid = Grid(box=None, pad_edge=False)
    for it in columns:
        justify: Literal["left", "right"] = "right" if it.format else "left"
        grid.add_column(Text(it.heading or ""), justify=justify, overflow="fold")
    for row in zip(*texts, strict=True):
        grid.add_row(*map(Text, row))
    page = io.StringIO()
    Console(file=page, width=width, color_system=None, force_terminal=False).print(grid)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def progress(
    label: str, *, wanted: bool = True
) -> contextlib.AbstractContextManager[Callable[[int, int | None], None]]:
    """Gives a function of `(done, total)`. On a terminal, a bar appears if the work takes long."""
    if wanted and sys.stderr.isatty() and not _is_dumb():
        return progress_bar(label, is_transient=True)
    return contextlib.nullcontext(lambda done, total: None)
