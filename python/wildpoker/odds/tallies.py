"""Adding up the showdowns of a deal's outcomes: all of them, or samples."""

import math
import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

from .._core import Question, WeighedCount
from ..cards import UNKNOWN
from ..checks import flag
from ..errors import Argument, DealError, RulesError
from .draws import Policy
from .runs import MAX_EXACT_WORK, Runner, mean_share, read_samples, standard_error
from .situation import Situation

QUICK_DEALS = 2_000_000
"""The most deals that are enumerated unasked."""

_UNCOUNTED = 2**128 - 1
_COUNTLESS = 1e300
_MOST_SPELLED_OUT = 1e18
_FAR = 100
_CHUNKS = 32
_LEAST_PIECES, _MOST_PIECES = 64, 1024


class Tally(NamedTuple):
    """Each seat's share, its standard error, its scoops and its wins in each of two contests."""

    seats: list[tuple[float, ...]]
    exact: bool
    n_deals: int


def tally(
    situation: Situation,
    question: Question,
    exact: bool | None,
    samples: int | None,
    seed: int,
    runner: Runner,
) -> Tally:
    """Counts or samples, as `Variant.equity` is asked to. `question` is not yet solved."""
    n_samples = read_samples(samples)
    if exact is not None and flag(exact, "exact") and samples is not None:
        raise RulesError("exact=True counts every deal, so it cannot be given with samples=")
    if question.is_washed_out:
        deal = situation.listing.deal
        live = list(map(deal.is_in, range(deal.players)))
        return Tally(
            [(it / sum(live), 0.0, float(it == sum(live)), 0.0, 0.0) for it in live], True, 1
        )
    may_count = samples is None if exact is None else exact
    if question.is_plain:
        if exact:
            _check_size(question)
        if exact or (may_count and question.deals <= QUICK_DEALS):
            return _add_up(situation, question, question.deals, None, runner)
        return _add_up(situation, question, n_samples, seed, runner)
    if may_count or runner.executor is None:
        if exact and question.draws_best and situation.draws.boards:
            _check_it_is_worth_solving(situation, question)
        question = situation.solved(question)
    if exact or (may_count and question.estimated_deals <= QUICK_DEALS):
        return _weigh(situation, question, None, 0, runner)
    if question.weighs_samples:
        return _weigh(situation, question, n_samples, seed, runner)
    return _add_up(situation, question, n_samples, seed, runner)


def _check_size(question: Question) -> None:
    deals = question.deals
    if deals * question.cost > MAX_EXACT_WORK:
        size = f"{'over ' * (deals == _UNCOUNTED)}{deals:,}"
        raise _too_many(size, f"{MAX_EXACT_WORK // question.cost:,}")


def _check_it_is_worth_solving(situation: Situation, unsolved: Question) -> None:
    """Refuses a count that is far too long however the solved draws turn out.

    The fallback rule draws about as much as the solver from any hand, but not from each.
    """
    deal, ranges = situation.listing.deal, situation.ranges
    policies = list(situation.draws.policies)
    for seat, policy in enumerate(policies):
        is_known = seat in ranges or set(deal.cards(seat)) - {UNKNOWN}
        if policy.kind in ("best", "as-listed") and is_known:
            policies[seat] = Policy("pat")
    least = situation._replace(draws=situation.draws._replace(policies=tuple(policies)))
    if WeighedCount(least.unsolved()).work > _FAR * MAX_EXACT_WORK:
        raise _about_too_many(unsolved, WeighedCount(unsolved))


def _about_too_many(question: Question, count: WeighedCount) -> DealError:
    deals = question.estimated_deals
    if math.isinf(count.work):
        return _too_many(f"over {_COUNTLESS:.0e}", f"{MAX_EXACT_WORK // question.cost:,}")
    return _too_many(_about(deals), _about(deals / count.work * MAX_EXACT_WORK))


def _too_many(size: str, limit: str) -> DealError:
    return DealError(
        f"an exact count would take {size} deals, and the limit here is {limit}; "
        "sample instead, as with ",
        Argument("samples", 1_000_000),
    )


def _about(estimate: float) -> str:
    """To two figures."""
    rounded = f"{estimate:.1e}"
    return f"about {rounded}" if estimate >= _MOST_SPELLED_OUT else f"about {float(rounded):,.0f}"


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


def _weigh(
    situation: Situation, question: Question, samples: int | None, seed: int, runner: Runner
) -> Tally:
    """Over every deal or some samples, each by its weight."""
    count = WeighedCount(question, samples, seed)
    if samples is None and count.work > MAX_EXACT_WORK:
        raise _about_too_many(question, count)
    sums = [(0, 0.0), *[(0.0,) * 7] * situation.listing.deal.players]
    job = _WeighJob(situation, samples, seed, count if runner.executor is None else None)
    # Sums of floats depend on where they are cut, so that must not depend on the runner.
    chunk_size = min(max(count.pieces // _CHUNKS, _LEAST_PIECES), _MOST_PIECES)
    runner.run(job.run, lambda more: _add_to(sums, [more[:2], *more[2]]), count.pieces, chunk_size)
    (n_deals, weight), *seats = sums
    if not weight:
        raise DealError("the weights of the ranges are too small to add up")
    results = []
    for seat in seats:
        share, *rest = (min(1.0, each / weight) for each in seat[:4])
        error = 0.0 if samples is None else _error_of_weighed(share, weight, *seat[4:])
        results.append((share, error, *rest))
    return Tally(results, samples is None, int(n_deals))


def _error_of_weighed(
    mean: float, weight: float, squared: float, shares: float, squares: float
) -> float:
    """Given the sums of the squared weights: alone, times the share and times its square."""
    effective_deals = weight**2 / squared
    if effective_deals < 2:
        return 0.5
    spread = max(0.0, squares - 2 * mean * shares + mean**2 * squared)
    return math.sqrt(spread * effective_deals / (effective_deals - 1)) / weight


class _TallyJob(NamedTuple):
    """Another process makes its own `question`."""

    situation: Situation
    seed: int | None
    question: Question | None

    def run(self, first: int, count: int, threads: int) -> Any:
        question = self.question or self.situation.question(threads)
        return question.tally(first, count, self.seed, threads)


class _WeighJob(NamedTuple):
    situation: Situation
    samples: int | None
    seed: int
    weighed: WeighedCount | None

    def run(self, first: int, count: int, threads: int) -> Any:
        question = self.situation.question
        weighed = self.weighed or WeighedCount(question(threads), self.samples, self.seed)
        return weighed.run(first, count, threads)
