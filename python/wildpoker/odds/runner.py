"""Running a long job in chunks, here or on an executor, with progress.

A job maps a chunk of deals to sums, which are added in order, so its answer does not depend on
where it ran.
"""

import collections
import contextlib
import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self, TypeVar

from .._core import POT_UNITS
from ..arrays import thread_count
from ..checks import whole_number, wrong_type
from ..display.progress import progress_bar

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
_Report = Callable[[int, int], object]
_Key = TypeVar("_Key")


def read_samples(samples: int | None) -> int:
    """A checked number of samples."""
    return DEFAULT_SAMPLES if samples is None else whole_number(samples, "samples", 1, MAX_SAMPLES)


def mean_share(units: int, n: int) -> float:
    """A seat's equity, from the units that it won in `n` pots."""
    return units / (POT_UNITS * n)


def standard_error(units: int, squares: int, n: int, whole: int = POT_UNITS) -> float:
    """That of `mean_share`, given the sum of the squares too, and the units in a `whole`."""
    if n == 1:
        return 0.5  # One deal shows no spread, and a share's is at most this.
    return math.sqrt((n * squares - units * units) / (whole * whole * n * n * (n - 1)))


class Runner(NamedTuple):
    """Where and how a job runs."""

    threads: int
    executor: Any
    progress: Progress

    @classmethod
    def read(cls, threads: int | None, executor: Any, progress: Progress) -> Self:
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

    def chunk_size(self, total: int, cost: int) -> int:
        """How many of `total` deals make a chunk, if each is `cost` plain hands' work."""
        size = max(1, self.threads * _CHUNK_WORK // cost)
        if self.executor is None and not self.progress:
            return size
        return min(size, max(_LEAST_CHUNK, -(-total // _LEAST_CHUNKS)))

    def run(self, job: Callable[[int, int, int], Any], total: int, chunk_size: int) -> Any:
        """The sum of `job(first, count, threads)` over the chunks of `total`."""
        sums = None

        def take(end: int, more: Any) -> None:
            nonlocal sums
            sums = added(sums, more)
            report(end, total)

        spans = ((it, min(it + chunk_size, total)) for it in range(0, total, chunk_size))
        with reporting(self.progress) as report:
            report(0, total)
            self.run_each(job, ((end, (first, end - first)) for first, end in spans), take)
        return sums

    def run_each(
        self,
        job: Callable[..., Any],
        chunks: Iterable[tuple[_Key, tuple[Any, ...]]],
        take: Callable[[_Key, Any], None],
    ) -> None:
        """For each `(key, arguments)` in turn, calls `take(key, job(*arguments, threads))`."""
        waiting: collections.deque[tuple[_Key, Any]] = collections.deque()

        def take_the_first() -> None:
            take(waiting[0][0], waiting[0][1].result())
            waiting.popleft()

        try:
            for key, arguments in chunks:
                if self.executor is None:
                    take(key, job(*arguments, self.threads))
                    continue
                waiting.append((key, self.executor.submit(job, *arguments, self.threads)))
                while len(waiting) >= MAX_IN_FLIGHT or (waiting and waiting[0][1].done()):
                    take_the_first()
            while waiting:
                take_the_first()
        finally:
            for _, future in reversed(waiting):
                future.cancel()


def added(sums: Any, more: Any) -> Any:
    """Adds numbers, sequences item by item, or dicts of numbers key by key and in place."""
    if sums is None:
        return more
    if isinstance(sums, dict):
        for key, number in more.items():
            sums[key] = sums.get(key, 0) + number
        return sums
    return list(map(added, sums, more)) if isinstance(sums, list | tuple) else sums + more


def reporting(
    progress: Progress, label: str = "Dealing"
) -> contextlib.AbstractContextManager[_Report]:
    """A function of `(done, total)` that shows progress as the caller asked."""
    if callable(progress):
        return contextlib.nullcontext(progress)
    return progress_bar(label) if progress else contextlib.nullcontext(lambda done, total: None)
