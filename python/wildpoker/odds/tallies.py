"""Adding up the showdowns of a deal's outcomes: all of them, or samples."""

import math
import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

from .._core import Question, WeighedCount
from ..checks import flag
from ..errors import Argument, DealError, RulesError
from .runs import MAX_EXACT_WORK, Runner, mean_share, read_samples, standard_error
from .situation import Situation

QUICK_DEALS = 2_000_000
"""The most deals that are enumerated unasked."""

_UNCOUNTED = 2**128 - 1
_CHUNKS = 32
_LEAST_PIECES, _MOST_PIECES = 64, 1024


class Tally(NamedTuple):
    """Each seat's share, its standard error, its scoops and its wins in each of two contests."""

    seats: list[tuple[float, ...]]
    exact: bool
    n_deals: int


def tally(
    situation: Situation, exact: bool | None, samples: int | None, seed: int, runner: Runner
) -> Tally:
    """Counts or samples, as `Variant.equity` is asked to."""
    question, n_samples = situation.question(solve=False), read_samples(samples)
    if exact is not None and flag(exact, "exact") and samples is not None:
        raise RulesError("exact=True counts every deal, so it cannot be given with samples=")
    may_count = samples is None if exact is None else exact
    if situation.is_plain:
        if exact:
            _check_size(question.deals, question.deals * question.cost, "")
        if exact or (may_count and question.deals <= QUICK_DEALS):
            return _add_up(situation, question, question.deals, None, runner)
        return _add_up(situation, question, n_samples, seed, runner)
    if situation.draws and situation.draws.boards and (may_count or runner.executor is None):
        question = situation.question()
    if exact or (may_count and question.estimated_deals <= QUICK_DEALS):
        return _weigh(situation, question, runner)
    return _add_up(situation, question, n_samples, seed, runner)


def _check_size(deals: int, work: float, about: str) -> None:
    if work > MAX_EXACT_WORK:
        limit = int(deals * MAX_EXACT_WORK // work)
        raise DealError(
            f"an exact count would take {'over ' if deals == _UNCOUNTED else about}{deals:,} "
            f"deals, and the limit here is {about}{_rounded(limit) if about else limit:,}; "
            "sample instead, as with ",
            Argument("samples", 1_000_000),
        )


def _rounded(estimate: float) -> int:
    """To two figures."""
    return round(int(estimate), 1 - int(math.log10(max(1, estimate))))


def _add_to(sums: list[Any], more: Iterable[Any]) -> None:
    sums[:] = (tuple(map(operator.add, *pair)) for pair in zip(sums, more, strict=True))


def _add_up(
    situation: Situation, question: Question, n_deals: int, seed: int | None, runner: Runner
) -> Tally:
    """Over deals that are equally likely, in whole numbers."""
    sums = [(0,) * 5] * situation.listing.deal.players
    job = _TallyJob(situation, seed, question if runner.executor is None else None)
    chunk_size = runner.chunk_size(n_deals, question.cost)
    runner.run(job.run, lambda more: _add_to(sums, more), n_deals, chunk_size)
    seats = [
        (
            mean_share(parts, n_deals),
            0.0 if seed is None else standard_error(parts, squares, n_deals),
            *(count / n_deals for count in counts),
        )
        for parts, squares, *counts in sums
    ]
    return Tally(seats, seed is None, n_deals)


def _weigh(situation: Situation, question: Question, runner: Runner) -> Tally:
    """Over every deal, each by its chance."""
    count = WeighedCount(question)
    if count.work > MAX_EXACT_WORK:
        _check_size(_rounded(question.estimated_deals), count.work, "about ")
    sums = [(0, 0.0), *[(0.0,) * 4] * situation.listing.deal.players]
    job = _WeighJob(situation, count if runner.executor is None else None)
    # Sums of floats depend on where they are cut, so that must not depend on the runner.
    chunk_size = min(max(count.pieces // _CHUNKS, _LEAST_PIECES), _MOST_PIECES)
    runner.run(job.run, lambda more: _add_to(sums, [more[:2], *more[2]]), count.pieces, chunk_size)
    (n_deals, weight), *seats = sums
    if not weight:
        raise DealError("the weights of the ranges are too small to add up")
    shares = [[min(1.0, each / weight) for each in seat] for seat in seats]
    return Tally([(share, 0.0, *rest) for share, *rest in shares], True, int(n_deals))


class _TallyJob(NamedTuple):
    """Another process makes its own `question`."""

    situation: Situation
    seed: int | None
    question: Question | None

    def run(self, first: int, count: int, threads: int) -> Any:
        return (self.question or self.situation.question()).tally(first, count, self.seed, threads)


class _WeighJob(NamedTuple):
    situation: Situation
    weighed: WeighedCount | None

    def run(self, first: int, count: int, threads: int) -> Any:
        return (self.weighed or WeighedCount(self.situation.question())).run(first, count, threads)
