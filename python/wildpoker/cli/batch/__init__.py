"""`wildpoker batch`: ranks a file of hands."""

import contextlib
import gc
import os
import signal
import stat
import sys
import threading
from collections.abc import Iterator
from itertools import chain
from typing import Annotated, BinaryIO

from typer import Argument, Option

from ..._core import respelled
from ...cards import RANKS, check_one_board, parse_cards
from ...checks import whole_number
from ...errors import WildPokerError
from ...files import write_atomically
from ...rankings import hand_size
from ...rules import Rules
from ...text import quote
from .. import flags
from ..flags import (
    STANDARD_STREAM,
    from_flags,
    matching_files,
    number_flag,
    read_board,
    rule_flags,
    text_flag,
)
from ..terminal import note, progress, writing_output
from .columns import Job
from .layout import Layout, find_layout
from .lines import read_lines
from .ranking import BadRowError, Ranker
from .rows import read_rows

MAX_PLAYERS = 32
_CHARACTERS_STUDIED = 200_000


@from_flags("rules", rule_flags)
def batch(
    file: Annotated[str, Argument(metavar="FILE", help="The hands; - is standard input.")],
    rules: Rules,
    output: Annotated[
        str, text_flag("FILE", "Write here, not to standard output.", "--output", "-o")
    ] = STANDARD_STREAM,
    column: Annotated[
        list[str] | None,
        text_flag("COLUMN", "The hand's column, by name or number from 1. Repeat it to join some."),
    ] = None,
    board_column: Annotated[
        list[str] | None, text_flag("COLUMN", "A column with each row's board. It may be repeated.")
    ] = None,
    wild_column: Annotated[
        list[str] | None, text_flag("COLUMN", 'A column with each row\'s wild cards; "" for none.')
    ] = None,
    board: flags.Board = None,
    use: flags.Use = None,
    players: Annotated[
        int | None, number_flag("Cut each row's own cards into N hands, and name the winner.")
    ] = None,
    joker: Annotated[
        list[str] | None, text_flag("TEXT", "Another spelling of the joker. It may be repeated.")
    ] = None,
    keep_going: Annotated[
        bool, Option("--keep-going", help="Mark each bad row in a column named error, and go on.")
    ] = False,
    skip: Annotated[int, number_flag("Pass over the first N lines.")] = 0,
    encoding: Annotated[
        str | None, text_flag("NAME", "For a file not in UTF-8, UTF-16 or Windows-1252.")
    ] = None,
) -> None:
    """Rank a file of hands: CSV, TSV or one hand on each line.

    Writes CSV with the file's own columns, then category, ranks, wilds_used and score. A column
    named board is each row's board, and one named wild has its wild cards.

    \b
    Examples:
      wildpoker batch hands.csv --wild deuces --output ranked.csv
      wildpoker batch hands.csv --players 2 --joker "*"
    """
    whole_number(skip, "--skip", 0)
    if players is not None:
        whole_number(players, "--players", 1, MAX_PLAYERS)
    shared, jokers = None if board is None else read_board(board), _jokers(joker or [])
    if shared is not None:
        # Bad flags are refused at once, so that no row is blamed for them.
        if board_column:
            raise WildPokerError("give --board or --board-column, not both")
        check_one_board(shared)
        parse_cards(respelled(shared, jokers, False) or shared)
    if use is not None:
        whole_number(use, "--use", 0, hand_size(rules.ranking))
    named = (column or (), board_column or (), wild_column or ())
    job = Job(rules, *named, shared, use, players, jokers, keep_going)
    with contextlib.ExitStack() as stack:
        # Entered first, so that the input is closed by the time that the output replaces it.
        sink = sys.stdout.buffer
        if output != STANDARD_STREAM:
            stack.enter_context(_unwinding_when_terminated())
            sink = stack.enter_context(write_atomically(output))
        source = sys.stdin.buffer
        if file != STANDARD_STREAM:
            source = stack.enter_context(open(_one_file(file), "rb"))
        size = _size_of(source)
        if size and _is_same_file(source, sink):
            raise WildPokerError("standard output is the file being read: use --output")
        report = stack.enter_context(progress("Ranking", wanted=not sink.isatty()))
        stack.enter_context(_rare_cycle_collection())

        blocks = read_lines(source, encoding)
        top, whole_file = _read_top(blocks, skip)
        layout = find_layout(top, job, whole_file=whole_file, skip=skip)
        if job.needs_board and not (job.board or layout.columns.board):
            raise WildPokerError("--use needs --board, --board-column or a column named board")
        if column and len(layout.columns.hands[0]) > 1 and not players:
            job = job._replace(players=1)  # The columns were joined on purpose.
        ranker = Ranker(layout, job)
        titles = layout.titles
        for text in _ranked(ranker, layout, chain([top[layout.first_line - skip - 1 :]], blocks)):
            # Not left to the end, which a reader that closes the pipe would cut off.
            for line in titles:
                title = quote(top[line - skip - 1].strip())
                note(f"line {line} is taken for a title and left out: {title}")
            titles = []
            with writing_output() if output == STANDARD_STREAM else contextlib.nullcontext():
                sink.write(text.encode())
            report(source.tell() if size else 0, size)
    if ranker.marked:
        note(f"bad rows marked: {ranker.marked:,}, from line {ranker.first_marked_line}")


def _jokers(spellings: list[str]) -> tuple[str, ...]:
    jokers = tuple(text.strip() for text in spellings)
    for text in jokers:
        starts_with_card = text[:1].upper() in RANKS and respelled(text[:2], (), True) is not None
        if starts_with_card or respelled(text, [text], False) != "Xx":
            raise WildPokerError(f"--joker: {quote(text)} cannot be told from a card or a space")
    return jokers


def _one_file(name: str) -> str:
    file, *others = matching_files([name])
    if others:
        raise WildPokerError(f"{quote(name)} is {len(others) + 1} files, and batch ranks one")
    return file


def _ranked(ranker: Ranker, layout: Layout, blocks: Iterator[list[str]]) -> Iterator[str]:
    # The header waits for the first block, so that a small file that fails writes nothing.
    header = ranker.header()
    try:
        for rows in read_rows(blocks, layout.delimiter, layout.first_line):
            yield header + ranker.rank(rows)
            header = ""
    except BadRowError as error:
        advice = "--keep-going marks bad rows and goes on"
        if error.line == layout.first_line and not layout.has_header:
            advice += f"; if this is a title or a header, add --skip {error.line}"
        raise WildPokerError(f"{error} ({advice})") from None


def _read_top(blocks: Iterator[list[str]], skip: int) -> tuple[list[str], bool]:
    """The first lines after those skipped, and whether they are all that there are."""
    top: list[str] = []
    for block in blocks:
        top += block[skip:]
        skip = max(0, skip - len(block))
        if sum(map(len, top)) > _CHARACTERS_STUDIED:
            return top, False
    return top, True


def _size_of(source: BinaryIO) -> int | None:
    with contextlib.suppress(OSError):
        status = os.fstat(source.fileno())
        if stat.S_ISREG(status.st_mode):
            return status.st_size
    return None


def _is_same_file(source: BinaryIO, sink: BinaryIO) -> bool:
    """Whether the output is appended to the input, which would then never end."""
    with contextlib.suppress(OSError):
        return os.path.sameopenfile(source.fileno(), sink.fileno())
    return False


@contextlib.contextmanager
def _unwinding_when_terminated() -> Iterator[None]:
    """Lets the draft of the output be removed, as after Ctrl-C, when `kill` ends the run."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextlib.contextmanager
def _rare_cycle_collection() -> Iterator[None]:
    """Each row is a list, which the collector would visit again and again to find no cycle."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
