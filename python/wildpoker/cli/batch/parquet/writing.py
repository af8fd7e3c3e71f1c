"""Writes ranked rows as Parquet, in constant memory."""

import contextlib
import functools
import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import BinaryIO

import numpy as np
import polars as pl
from polars.io.plugins import register_io_source

from ...._core import score_ranks
from ....scores import CATEGORIES, categories
from ....text import quote
from ...terminal import note
from ..columns import Job
from ..results import added_columns, winners
from ..tables import Block, Ranked, Table
from .reading import FrameBlock, ParquetTable, failing_as, rows_at_a_time

_FRAMES_WAITING = 2


@contextlib.contextmanager
def parquet_output(
    sink: BinaryIO, table: Table, job: Job
) -> Iterator[Callable[[Block, Ranked], None]]:
    """Gives a function that writes a block."""
    names = _distinct([*table.header, *added_columns(job)])
    as_text = {str(at): pl.String for at in range(len(table.header))}
    size = rows_at_a_time(len(names))
    # The blocks of a text file are too small to be worth a call of polars each.
    waiting: list[tuple[pl.DataFrame, Ranked]] = []

    @functools.cache
    def ranks_of(score: int) -> str | None:
        return score_ranks(score, job.rules._evaluator) if score else None

    def own_columns(block: Block) -> pl.DataFrame:
        if isinstance(block, FrameBlock):
            return block.frame
        return pl.DataFrame({at: block.column(int(at)) for at in as_text}, as_text)

    def whole(own: pl.DataFrame, ranked: Ranked) -> pl.DataFrame:
        if not isinstance(table, ParquetTable):
            own = own.select(pl.all().replace("", None))
        columns = [*own, *_results(ranked, job, ranks_of)]
        frame = pl.DataFrame({str(at): column for at, column in enumerate(columns)})
        frame.columns = names
        return frame

    def flush() -> None:
        frames, results = zip(*waiting, strict=True)
        waiting.clear()
        send(whole(pl.concat(frames), _joined(results)))

    def write(block: Block, ranked: Ranked) -> None:
        if block.numbers:
            waiting.append((own_columns(block), ranked))
        if sum(frame.height for frame, _ in waiting) >= size:
            flush()

    no_rows = np.zeros((0, job.players or 1), np.uint32)
    own = table.empty if isinstance(table, ParquetTable) else pl.DataFrame(schema=as_text)
    schema = whole(own, Ranked(no_rows, no_rows.astype(np.uint8), {})).schema
    with failing_as("the output cannot be written"), _sinking(sink, schema, size) as send:
        yield write
        if waiting:
            flush()


def _distinct(names: list[str]) -> list[str]:
    """Parquet, unlike CSV, has each name once. A later column gives way to an earlier one."""
    taken, distinct = set(names), dict[str, None]()
    for name in names:
        if name in distinct:
            other = next(it for n in count(2) if (it := f"{name}_{n}") not in taken)
            note(f"there is already a column {quote(name)}, so the next is {quote(other)}")
            taken.add(name := other)
        distinct[name] = None
    return list(distinct)


def _joined(parts: tuple[Ranked, ...]) -> Ranked:
    errors, start = dict[int, str](), 0
    for part in parts:
        errors |= {start + at: message for at, message in part.errors.items()}
        start += len(part.scores)
    scores, wilds_used, _ = zip(*parts, strict=True)
    return Ranked(np.concatenate(scores), np.concatenate(wilds_used), errors)


def _results(
    ranked: Ranked, job: Job, ranks_of: Callable[[int], str | None]
) -> Iterator[pl.Series]:
    """The `added_columns`, with a null wherever CSV has an empty cell."""
    bad = list(ranked.errors)
    ranked.scores[bad] = 0
    names = pl.Series([*(kind.name for kind in CATEGORIES), None])
    for scores, wilds_used in zip(ranked.scores.T, ranked.wilds_used.T, strict=True):
        score = pl.Series(scores)
        yield names.gather(np.minimum(categories(scores), len(CATEGORIES)))
        known = score.unique()
        ranks = list(map(ranks_of, known.to_list()))
        yield score.replace_strict(known, pl.Series(ranks, dtype=pl.String)).cast(pl.String)
        yield pl.Series(wilds_used).scatter(np.flatnonzero(scores == 0), None)
        yield score.scatter(bad, None)
    if ranked.scores.shape[1] > 1:
        texts, indices = winners(ranked.scores)
        yield pl.Series([text or None for text in texts], dtype=pl.String).gather(indices)
    if job.keep_going:
        indices = np.full(len(ranked.scores), len(bad))
        indices[bad] = range(len(bad))
        yield pl.Series([*ranked.errors.values(), None], dtype=pl.String).gather(indices)


@contextlib.contextmanager
def _sinking(
    sink: BinaryIO, schema: pl.Schema, size: int
) -> Iterator[Callable[[pl.DataFrame], None]]:
    """Gives a function that adds a frame to the file.

    polars can only pull the frames that it writes. It does so on another thread, so that this one
    goes on ranking, and gets the errors and the signals.
    """
    frames: queue.SimpleQueue[pl.DataFrame | None] = queue.SimpleQueue()
    room = threading.Semaphore(_FRAMES_WAITING)

    def pull(*_: object) -> Iterator[pl.DataFrame]:
        while (frame := frames.get()) is not None:
            room.release()
            yield frame

    def send(frame: pl.DataFrame) -> None:
        room.acquire()
        if writing.done():
            writing.result()
        frames.put(frame)

    query = register_io_source(pull, schema=schema)
    with ThreadPoolExecutor(1) as thread:
        try:
            # It writes a third faster than polars' own choice, and is that of most other libraries.
            writing = thread.submit(
                query.sink_parquet, sink, compression="snappy", row_group_size=size
            )
            writing.add_done_callback(lambda _: room.release())
            yield send
        finally:
            frames.put(None)
    writing.result()
