"""A Parquet file as a table."""

import contextlib
import os
from collections.abc import Generator, Iterator, Mapping, Sequence

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from ....errors import WildPokerError
from ....text import printable
from ..blocks import csv_rows, soft_break_faults
from ..columns import ChosenColumns, Column, Job, column_list, named_as_cards
from ..layout import MAX_COLUMNS, ROWS_STUDIED, choose_in_cells
from ..tables import Cards, Faults, read_cards
from .cells import code_fault, columns_of_codes, joined, may_hold_text, parsable, readable, written
from .plain import read_plain, widened

_MOST_ROWS, _MOST_CELLS = 1 << 17, 1 << 21


def rows_at_a_time(width: int) -> int:
    return min(_MOST_ROWS, _MOST_CELLS // width)


@contextlib.contextmanager
def failing_as(start: str) -> Iterator[None]:
    """Makes an error of polars one line for the user."""
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, UnicodeError) as error:
        raise WildPokerError(f"{start}: {str(error).strip().partition(chr(10))[0]}") from None


def _numbered(frame: pl.DataFrame) -> pl.DataFrame:
    """polars would take some of a user's names for patterns."""
    frame.columns = list(map(str, range(frame.width)))
    return frame


class FrameBlock:
    def __init__(self, frame: pl.DataFrame, start: int, columns: ChosenColumns, codes: set[int]):
        self.frame, self._columns, self._codes = frame, columns, codes
        self.numbers = range(start, start + frame.height)
        self.faults: Faults = {}

    def column(self, at: int) -> Sequence[str]:
        return readable(self.frame.to_series(at), at in self._codes).to_list()

    def rows_by_cells(self, columns: list[int]) -> Mapping[tuple[str, ...], ArrayLike]:
        cells = {str(n): readable(self.frame.to_series(at), False) for n, at in enumerate(columns)}
        groups = pl.DataFrame(cells).with_row_index().group_by(list(cells)).agg("index")
        rows = (it.to_numpy() for it in groups["index"])
        return dict(zip(groups.drop("index").rows(), rows, strict=True))

    def cards(self, job: Job) -> Cards:
        hands = [parsable(*self._cells(self.frame, it)) for it in self._columns.hands]
        board = self._columns.board
        boards = parsable(*self._cells(self.frame, board)) if board else None
        plain, is_plain = read_plain(hands, boards, job)
        if not len(others := np.flatnonzero(~is_plain)):
            return plain
        faults: Faults = {}
        read = self._read_texts(self.frame[others], job, faults)
        self.faults |= {others.item(at): fault for at, fault in faults.items()}
        is_read = np.ones(len(is_plain), bool)
        is_read[others[list(read.unread)]] = False

        def merged(usual: NDArray[np.uint8], rare: NDArray[np.uint8]) -> NDArray[np.uint8]:
            players = job.players or 1
            codes = widened(usual, rare.shape[1])[is_read.repeat(players)]
            codes[~is_plain[is_read].repeat(players)] = widened(rare, usual.shape[1])
            return codes

        unread = {others.item(at): fault for at, fault in read.unread.items()}
        return Cards(merged(plain.hands, read.hands), merged(plain.boards, read.boards), unread)

    def _cells(self, frame: pl.DataFrame, group: list[int]) -> tuple[list[pl.Series], list[bool]]:
        return list(map(frame.to_series, group)), [at in self._codes for at in group]

    def _read_texts(self, frame: pl.DataFrame, job: Job, faults: Faults) -> Cards:
        hands = [joined(*self._cells(frame, it)).to_list() for it in self._columns.hands]
        board = self._columns.board
        boards = joined(*self._cells(frame, board)).to_list() if board else None
        faults |= soft_break_faults(hands)
        cards = read_cards(hands, boards, job, faults)
        for at in cards.unread if self._codes else ():
            if fault := code_fault(" ".join(it[at] for it in (*hands, boards) if it)):
                faults[at] = fault
        return cards

    def as_csv(self) -> Sequence[str]:
        with failing_as("the rows cannot be written as CSV"):
            return csv_rows([written(column).to_list() for column in self.frame])


class ParquetTable:
    unit = "row"

    def __init__(self, path: str, job: Job) -> None:
        self._unreadable = f"{printable(path)} cannot be read as Parquet"
        with failing_as(self._unreadable):
            # An absolute path is not taken for an address, nor are its folders for columns.
            self._scan = pl.scan_parquet(os.path.abspath(path), glob=False, hive_partitioning=False)
            self.empty = self._scan.clear().collect()
            if self.empty.width > MAX_COLUMNS:
                raise WildPokerError(f"the file has over {MAX_COLUMNS:,} columns")
            self._read, self._total = 0, self._scan.select(pl.len()).collect().item()
            top = _numbered(self._scan.head(ROWS_STUDIED).collect()).get_columns()
        self.header = self.empty.columns
        by_name = [Column(at, name.strip(), [], False) for at, name in enumerate(self.header)]
        names = [it.name for it in by_name]
        self._codes = columns_of_codes(names, top, named_as_cards(by_name, job))
        cells = [readable(it, at in self._codes).to_list() for at, it in enumerate(top)]
        rows = list(map(list, zip(*cells, strict=True)))
        chosen = choose_in_cells(names, rows, job)
        if not any(chosen.hands):
            raise WildPokerError(
                f"found no cards in the columns {column_list(by_name)}: name the hand's with"
                " --column, which reads numbers as codes"
            )
        searched = (at for at in chosen.unused if at in self._codes or may_hold_text(top[at]))
        self.columns = chosen._replace(unused={at: chosen.unused[at] for at in searched})

    def blocks(self) -> Generator[FrameBlock, None, None]:
        with failing_as(self._unreadable):
            for frame in self._scan.collect_batches(chunk_size=rows_at_a_time(self.empty.width)):
                start, self._read = self._read, self._read + frame.height
                yield FrameBlock(_numbered(frame), start, self.columns, self._codes)

    def note_titles(self) -> None:
        pass

    def progress(self) -> tuple[int, int | None]:
        return self._read, self._total

    def advice(self, number: int) -> str:
        return "; rows count from 0"
