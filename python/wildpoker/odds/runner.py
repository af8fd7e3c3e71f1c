"""Running a long job in chunks, here or on an executor, with progress.

A job maps a chunk of deals to sums, which are added in order, so its answer does not depend on
where it ran.
"""

from __future__ import annotations

import collections
import contextlib
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .._core import POT_UNITS
from ..arrays import thread_count
from ..checks import whole_number, wrong_type
from ..display.progress import progress_bar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

DEFAULT_SAMPLES = 200_000
MAX_SAMPLES = 10**18
MAX_IN_FLIGHT = 256
"""The most chunks that an executor holds at once, so that memory does not grow with the job."""
MAX_EXACT_WORK = 10**11
"""The most work of an exact count, in plain hands: some minutes on one core."""

_CHUNK_WORK = 1 << 26
_LEAST_CHUNK = 1 << 12
_LEAST_CHUNKS = 32

Progress = bool | Callable[[int, int], object] | None
_Sums = TypeVar("_Sums")
_Value = TypeVar("_Value")
_Chunk = tuple[int, int]
_Report = Callable[[int, int], object]


def read_samples(samples: int | None) -> int:
    """A checked number of samples."""
    return DEFAULT_SAMPLES if samples is None else whole_number(samples, "samples", 1, MAX_SAMPLES)


def mean_share(units: int, n: int) -> float:
    """A seat's equity, from the units that it won in `n` pots."""
    return units / (POT_UNITS * n)


def standard_error(units: int, squares: int, n: int) -> float:
    """That of `mean_share`, given the sum of the squares too."""
    if n == 1:
        return 0.5  # One deal shows no spread, and a share's is at most this.
    return math.sqrt((n * squares - units * units) / (POT_UNITS * POT_UNITS * n * n * (n - 1)))


class Runner(NamedTuple):
    """Where and how a job runs."""

    threads: int
    executor: Executor | None
    progress: Progress

    @classmethod
    def read(cls, threads: int | None, executor: Any, progress: Progress) -> Runner:
        """Checks a caller's arguments."""
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise wrong_type("progress", "True or a function of (done, total)", progress)
        if executor is None:
            return cls(thread_count(threads), None, progress)
        if isinstance(executor, type) or not hasattr(executor, "submit"):
            raise wrong_type("executor", "a concurrent.futures.Executor or a Dask Client", executor)
        if hasattr(executor, "get_executor"):
            # Dask would share pure tasks between jobs, and then one job could cancel another's.
            executor = executor.get_executor(pure=False)
        # An executor's workers already fill its cores.
        return cls(1 if threads is None else thread_count(threads), executor, progress)

    def local(self, value: _Value) -> _Value | None:
        """A Rust object for a job, or `None` on an executor, whose workers make their own."""
        return value if self.executor is None else None

    def chunk_size(self, total: int, cost: int) -> int:
        """How many of `total` deals make a chunk, if each is `cost` plain hands' work."""
        size = max(1, self.threads * _CHUNK_WORK // cost)
        if self.executor is None and not self.progress:
            return size
        return min(size, max(_LEAST_CHUNK, -(-total // _LEAST_CHUNKS)))

    def run(
        self,
        job: Callable[[int, int, int], _Sums],
        add: Callable[[_Sums], object],
        total: int,
        chunk_size: int,
    ) -> None:
        """Gives `add` the result of `job(first, count, threads)` for each chunk of `total`."""
        chunks = ((first, min(chunk_size, total - first)) for first in range(0, total, chunk_size))
        waiting: collections.deque[tuple[_Chunk, Future[_Sums]]] = collections.deque()
        with reporting(self.progress) as report:

            def finish(chunk: _Chunk, sums: _Sums) -> None:
                add(sums)
                report(sum(chunk), total)

            def finish_oldest() -> None:
                finish(waiting[0][0], waiting[0][1].result())
                waiting.popleft()

            report(0, total)
            try:
                for chunk in chunks:
                    if self.executor is None:
                        finish(chunk, job(*chunk, self.threads))
                        continue
                    waiting.append((chunk, self.executor.submit(job, *chunk, self.threads)))
                    if len(waiting) == MAX_IN_FLIGHT or waiting[0][1].done():
                        finish_oldest()
                while waiting:
                    finish_oldest()
            finally:
                for _, future in reversed(waiting):
                    future.cancel()


def reporting(progress: Progress) -> contextlib.AbstractContextManager[_Report]:
    """A function of `(done, total)` that shows progress as the caller asked."""
    if callable(progress):
        return contextlib.nullcontext(progress)
    return progress_bar("Dealing") if progress else contextlib.nullcontext(lambda done, total: None)
