"""The equity of many deals, with a situation in each row."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import Deal, equity_rows
from ..arrays import Errors, coerces, compared_by_value
from ..display import frames
from ..seeds import read_seed
from ..showdown.many.deals import DealChunk, DealReader
from ..spec.game import GameSpec
from .choices.draw_policies import DrawPolicies
from .choices.strategies import play_settings, strategies
from .odds_input import before_deal
from .runner import Runner, read_samples, reporting

_USUAL_DEALS = 1000
"""About how many deals a row has without `samples`."""
_MOST_ROWS = 4096
"""The most rows of a chunk, for each thread."""
_MOST_STRATEGIES = 8
"""The most that a chunk holds at once, since each may be large."""


@compared_by_value
class Equities(NamedTuple):
    """The odds of many deals, each `(n, players)`. A bad row is NaN under `errors="coerce"`.

    Attributes:
        equity: Each seat's mean share of the pot.
        stderr: The standard error of `equity`, which is 0 in a row that is exact.
    """

    equity: NDArray[np.float64]
    stderr: NDArray[np.float64]

    def to_frame(self, library: str = "pandas") -> Any:
        """A `DataFrame` of "pandas" or "polars", with a row for each deal.

        Its columns are `equity_0`, `equity_1` and so on for the seats, and then `stderr_0`.
        """
        return frames.to_frame(frames.seat_columns(self._asdict()), library)


class _Table(NamedTuple):
    """Some rows: the seats' codes with the board's after them, and the rows that are deals."""

    codes: NDArray[np.uint8]
    board_width: int
    deals: dict[int, Deal]


class _Job(NamedTuple):
    """What all the rows share. It can go to another process."""

    game: GameSpec
    draws: DrawPolicies
    samples: int | None
    seed: int
    coerces: bool

    def run(
        self, first_row: int, table: _Table, due: NDArray[np.bool_], threads: int
    ) -> NDArray[np.float64]:
        """`(m, 2, players)`: the equity and the standard error of the rows that are `due`."""
        due, out = due.copy(), np.full((len(due), 2, len(self.draws.policies)), np.nan)
        run = first_row, self.samples, self.seed, self.coerces, threads
        plan, options = self.game.compiled.plan, play_settings(self.draws)
        fill = functools.partial(equity_rows, plan, options, table=table, run=run, due=due, out=out)
        lacking = fill([])
        while lacking:
            lacking = fill([(it, self._strategies(*it)) for it in lacking[:_MOST_STRATEGIES]])
        return out

    def _strategies(self, draws_best: bool, looks_ahead: bool, boards: list[bytes]) -> Any:
        draws = self.draws._replace(boards=tuple(boards))
        return strategies(self.game, draws, draws_best, looks_ahead)


def equity_many(
    game: GameSpec,
    hands: object,
    board: object,
    samples: int | None,
    seed: int | None,
    errors: Errors,
    runner: Runner,
) -> Equities:
    """`Variant.equity_many`."""
    samples = None if samples is None else read_samples(samples)
    seed, coerce = read_seed(seed), coerces(errors)
    reader = DealReader(game, hands, board, threads=runner.threads, coerces=coerce, complete=False)
    result = Equities(reader.allocate(np.float64), reader.allocate(np.float64))
    start, each = before_deal(game, reader.players, None, None), samples or _USUAL_DEALS
    deals = runner.chunk_size(each * (reader.n_rows or _MOST_ROWS), start.unsolved_query().cost)
    size = min(max(deals // each, runner.threads), _MOST_ROWS * runner.threads)

    def take(rows: slice, found: NDArray[np.float64]) -> None:
        result.equity[rows], result.stderr[rows] = found[:, 0], found[:, 1]
        report(rows.stop, len(result.equity))

    with reporting(runner.progress) as report:
        report(0, len(result.equity))
        parts = (part for chunk in reader for part in _parts(chunk, size))
        runner.run_each(_Job(game, start.draws, samples, seed, coerce).run, parts, take)
    return result


def _parts(chunk: DealChunk, size: int) -> Iterator[tuple[slice, tuple[Any, ...]]]:
    """The rows of each part of a chunk, and the arguments of its `_Job`."""
    others, deals, last_read = iter(chunk.others), dict[int, Deal](), -1
    for start in range(0, len(chunk.hands), size):
        part = slice(start, start + size)
        hands, first = chunk.hands[part], chunk.rows.start + start
        rows = slice(first, first + len(hands))
        due = np.ones(len(hands), np.bool_) if chunk.unread is None else ~chunk.unread[part]
        # To read further might raise the error of a later row before that of an earlier one.
        last_unread = first + np.flatnonzero(~due).max(initial=-first - 1)
        while last_read < last_unread and (other := next(others, None)):
            last_read, deals[other[0]] = other
        own = {row - first: deals.pop(row) for row in list(deals) if row < rows.stop}
        due[list(own)] = True
        codes = np.hstack([hands.reshape(len(hands), -1), chunk.boards[part]])
        yield rows, (first, _Table(codes, chunk.boards.shape[1], own), due)
