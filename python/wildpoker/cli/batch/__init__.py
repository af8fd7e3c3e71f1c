"""`wildpoker batch`: ranks a file of hands."""

import contextlib
import gc
import importlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Annotated, BinaryIO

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
from ..parameters import Argument, Option
from ..terminal import note, progress, writing_output
from .columns import Job
from .ranking import Ranker
from .results import CsvLines
from .tables import Block, Ranked, Table
from .text_table import TextTable, size_of

MAX_PLAYERS = 32
_PARQUET_ENDINGS = (".parquet", ".parq", ".pq")
_PARQUET_MARK = b"PAR1"
# Older ones export a slice of an array with nulls wrongly.
_OLDEST_POLARS = (1, 44)


@from_flags("rules", rule_flags)
def batch(
    file: Annotated[str, Argument(metavar="FILE", help="The hands; - is standard input.")],
    rules: Rules,
    output: Annotated[
        str,
        text_flag(
            "FILE", "Write here: Parquet if it ends in .parquet, or else CSV.", "--output", "-o"
        ),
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
    """Rank a file of hands: CSV, TSV, Parquet or a hand on each line.

    Writes the file's own columns, then category, ranks, wilds_used and score. A column
    named board is each row's board, and one named wild has its wild cards.

    \b
    Examples:
      wildpoker batch hands.csv --wild deuces --output ranked.csv
      wildpoker batch hands.csv --players 2 --joker "*"
      wildpoker batch hands.csv --keep-going --output ranked.parquet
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
            source = stack.enter_context(open(file := _one_file(file), "rb"))
        if size_of(source) and _is_same_file(source, sink):
            raise WildPokerError("standard output is the file being read: use --output")
        report = stack.enter_context(progress("Ranking", wanted=not sink.isatty()))
        stack.enter_context(_rare_cycle_collection())

        table = _open_table(file, source, job, skip, encoding)
        if job.needs_board and not (job.board or table.columns.board):
            raise WildPokerError("--use needs --board, --board-column or a column named board")
        if column and len(table.columns.hands[0]) > 1 and not players:
            job = job._replace(players=1)  # The columns were joined on purpose.
        ranker = Ranker(table, job)
        write = stack.enter_context(_open_output(output, sink, table, job))
        for at, block in enumerate(stack.enter_context(contextlib.closing(table.blocks()))):
            ranked = ranker.rank(block)
            if at == 0:
                # Not left to the end, which a reader that closes the pipe would cut off.
                table.note_titles()
            write(block, ranked)
            report(*table.progress())
    if ranker.marked:
        note(f"bad rows marked: {ranker.marked:,}, from {ranker.first_marked}")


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


def _open_table(file: str, source: BinaryIO, job: Job, skip: int, encoding: str | None) -> Table:
    if file == STANDARD_STREAM or not (_is_named_parquet(file) or _is_marked_parquet(source)):
        return TextTable(source, job, skip, encoding)
    if skip or encoding:
        raise WildPokerError(f"{'--skip' if skip else '--encoding'} is for text, not for Parquet")
    if size_of(source) is None:
        raise WildPokerError("Parquet is read from its end, so it cannot come through a pipe")
    _require_polars()
    from .parquet.reading import ParquetTable

    return ParquetTable(file, job)


def _open_output(
    output: str, sink: BinaryIO, table: Table, job: Job
) -> contextlib.AbstractContextManager[Callable[[Block, Ranked], None]]:
    if not _is_named_parquet(output):
        return _csv_output(sink, CsvLines(table.header, job), output == STANDARD_STREAM)
    _require_polars()
    from .parquet.writing import parquet_output

    return parquet_output(sink, table, job)


@contextlib.contextmanager
def _csv_output(
    sink: BinaryIO, lines: CsvLines, is_standard: bool
) -> Iterator[Callable[[Block, Ranked], None]]:
    # The header waits for the first block, so that a small file that fails writes nothing.
    header = lines.header

    def write(text: str) -> None:
        nonlocal header
        with writing_output() if is_standard else contextlib.nullcontext():
            sink.write((header + text).encode())
        header = ""

    yield lambda block, ranked: write(lines.of(block, ranked))
    write("")


def _is_named_parquet(name: str) -> bool:
    return name.lower().endswith(_PARQUET_ENDINGS)


def _is_marked_parquet(source: BinaryIO) -> bool:
    """Whether a regular file begins and ends as Parquet does."""
    if (size := size_of(source) or 0) < 2 * len(_PARQUET_MARK):
        return False
    start, marks = source.tell(), []
    for place in (0, size - len(_PARQUET_MARK)):
        source.seek(place)
        marks.append(source.read(len(_PARQUET_MARK)))
    source.seek(start)
    return marks == [_PARQUET_MARK] * 2


def _require_polars() -> None:
    try:
        version = importlib.import_module("polars").__version__
    except ImportError:
        version = "0.0"
    if tuple(map(int, version.split(".")[:2])) < _OLDEST_POLARS:
        raise WildPokerError(
            f"Parquet needs polars {'.'.join(map(str, _OLDEST_POLARS))} or later, which the extra"
            " wildpoker[polars] adds: pip install --upgrade polars"
        )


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
