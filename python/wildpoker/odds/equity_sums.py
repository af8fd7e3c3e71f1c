"""Adding up the showdowns of a deal's outcomes: all of them, or samples."""

import math
import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

from .._core import Question, WeighedCount
from ..cards import UNKNOWN
from ..checks import flag
from ..errors import Argument, DealError, RulesError
from .choices.draw_policies import DrawPolicy
from .odds_input import OddsInput
from .runner import MAX_EXACT_WORK, Runner, mean_share, read_samples, standard_error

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
    given: OddsInput,
    query: Question,
    exact: bool | None,
    samples: int | None,
    seed: int,
    runner: Runner,
) -> Tally:
    """Counts or samples, as `Variant.equity` is asked to. `question` is not yet solved."""
    n_samples = read_samples(samples)
    if exact is not None and flag(exact, "exact") and samples is not None:
        raise RulesError("exact=True counts every deal, so it cannot be given with samples=")
    if query.is_washed_out:
        deal = given.cards.deal
        live = list(map(deal.is_in, range(deal.players)))
        return Tally(
            [(it / sum(live), 0.0, float(it == sum(live)), 0.0, 0.0) for it in live], True, 1
        )
    may_count = samples is None if exact is None else exact
    if query.is_plain:
        if exact:
            _check_size(query)
        if exact or (may_count and query.deals <= QUICK_DEALS):
            return _add_up(given, query, query.deals, None, runner)
        return _add_up(given, query, n_samples, seed, runner)
    if may_count or runner.executor is None:
        if exact and query.draws_best and given.draws.boards:
            _check_it_is_worth_solving(given, query)
        query = given.solved(query)
    if exact or (may_count and query.estimated_deals <= QUICK_DEALS):
        return _weigh(given, query, None, 0, runner)
    if query.weighs_samples:
        return _weigh(given, query, n_samples, seed, runner)
    return _add_up(given, query, n_samples, seed, runner)


def _check_size(query: Question) -> None:
    deals = query.deals
    if deals * query.cost > MAX_EXACT_WORK:
        size = f"{'over ' * (deals == _UNCOUNTED)}{deals:,}"
        raise _too_many(size, f"{MAX_EXACT_WORK // query.cost:,}")


def _check_it_is_worth_solving(given: OddsInput, unsolved_query: Question) -> None:
    """Refuses a count that is far too long however the solved draws turn out.

    The fallback rule draws about as much as the solver from any hand, but not from each.
    """
    deal, ranges = given.cards.deal, given.ranges
    policies = list(given.draws.policies)
    for seat, policy in enumerate(policies):
        is_known = seat in ranges or set(deal.cards(seat)) - {UNKNOWN}
        if policy.kind in ("best", "as-listed") and is_known:
            policies[seat] = DrawPolicy("pat")
    least = given._replace(draws=given.draws._replace(policies=tuple(policies)))
    if WeighedCount(least.unsolved_query()).work > _FAR * MAX_EXACT_WORK:
        raise _about_too_many(unsolved_query, WeighedCount(unsolved_query))


def _about_too_many(query: Question, count: WeighedCount) -> DealError:
    deals = query.estimated_deals
    if math.isinf(count.work):
        return _too_many(f"over {_COUNTLESS:.0e}", f"{MAX_EXACT_WORK // query.cost:,}")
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
    given: OddsInput, query: Question, n_deals: int, seed: int | None, runner: Runner
) -> Tally:
    """Over deals that are equally likely, in whole numbers."""
    sums = [(0,) * 5] * given.cards.deal.players
    job = _TallyJob(given, seed, query if runner.executor is None else None)
    chunk_size = runner.chunk_size(n_deals, query.cost)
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
    given: OddsInput, query: Question, samples: int | None, seed: int, runner: Runner
) -> Tally:
    """Over every deal or some samples, each by its weight."""
    count = WeighedCount(query, samples, seed)
    if samples is None and count.work > MAX_EXACT_WORK:
        raise _about_too_many(query, count)
    sums = [(0, 0.0), *[(0.0,) * 7] * given.cards.deal.players]
    job = _WeighJob(given, samples, seed, count if runner.executor is None else None)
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

    given: OddsInput
    seed: int | None
    query: Question | None

    def run(self, first: int, count: int, threads: int) -> Any:
        query = self.query or self.given.query(threads)
        return query.tally(first, count, self.seed, threads)


class _WeighJob(NamedTuple):
    given: OddsInput
    samples: int | None
    seed: int
    weighed: WeighedCount | None

    def run(self, first: int, count: int, threads: int) -> Any:
        query = self.given.query
        weighed = self.weighed or WeighedCount(query(threads), self.samples, self.seed)
        return weighed.run(first, count, threads)
