"""Adding up each seat's shares of the pot, over every deal that can come or over samples."""

import functools
import math
from typing import Any

from .._core import EquityQuery, WeightedCount
from ..cards import UNKNOWN
from ..checks import flag
from ..errors import Argument, DealError, RulesError
from ..seeds import read_seed
from .choices.draw_policies import DrawPolicy
from .odds_input import OddsInput
from .runner import MAX_EXACT_WORK, Runner, mean_share, read_samples, standard_error

QUICK_DEALS = 2_000_000
"""The most deals that are enumerated without `exact=True`."""

_UNCOUNTED = 2**128 - 1
_COUNTLESS = 1e300
_MOST_SPELLED_OUT = 1e18
_FAR_PAST_THE_LIMIT = 100
_FEW_DEALS = 100_000
"""Up to so many, it takes longer to cut a job up or to look for a quicker way than it saves."""
_CHUNKS = 32
_LEAST_PIECES, _MOST_PIECES = 64, 1024

# For each seat: its share, the standard error, its scoops and its wins in each of two contests.
# Then whether those are exact, and the number of deals.
_Figures = tuple[list[tuple[float, ...]], bool, int]


def measure(
    given: OddsInput,
    query: EquityQuery,
    exact: bool | None,
    samples: int | None,
    seed: int | None,
    runner: Runner,
) -> _Figures:
    """Counts or samples, as `Variant.equity` is asked to. `query` is not yet solved."""
    seed = None if seed is None else read_seed(seed)
    n_samples = read_samples(samples)
    if exact is not None and flag(exact, "exact") and samples is not None:
        raise RulesError("exact=True counts every deal, so it cannot be given with samples=")
    if query.is_washed_out:
        deal = given.cards.deal
        live = list(map(deal.is_in, range(deal.players)))
        return [(it / sum(live), 0.0, float(it == sum(live)), 0.0, 0.0) for it in live], True, 1
    may_count = samples is None if exact is None else exact
    if query.is_one_shuffle:
        n_deals = query.deals
        if exact and n_deals * query.cost > MAX_EXACT_WORK:
            size = f"{'over ' * (n_deals == _UNCOUNTED)}{n_deals:,} deals"
            raise too_many(size, f"{MAX_EXACT_WORK // query.cost:,}")
        if not (exact or (may_count and n_deals <= QUICK_DEALS)):
            return _unweighted(given, query, n_samples, read_seed(seed), runner)
        if n_deals > _FEW_DEALS and _lacks_hand_and_board(given):
            # A hand that is not known is a range of all hands.
            count = WeightedCount(query)
            if count.work < n_deals * query.cost:
                return _weighted(given, query, count, None, 0, runner)
        return _unweighted(given, query, n_deals, None, runner)
    if may_count or runner.executor is None:
        if exact and query.draws_best and given.draws.boards:
            _check_it_is_worth_solving(given, query)
        query = given.solved(query)
    if exact or (may_count and query.estimated_deals <= QUICK_DEALS):
        return _weighted(given, query, WeightedCount(query), None, 0, runner)
    seed = read_seed(seed)
    if query.has_weighted_samples:
        count = WeightedCount(query, n_samples, seed)
        return _weighted(given, query, count, n_samples, seed, runner)
    return _unweighted(given, query, n_samples, seed, runner)


def _lacks_hand_and_board(given: OddsInput) -> bool:
    deal, to_deal = given.cards.deal, given.game.compiled.plan.cards_to_deal
    live = filter(deal.is_in, range(deal.players))
    lacks_hand = any(UNKNOWN in deal.cards(seat) or to_deal(deal, seat) for seat in live)
    return lacks_hand and bool(UNKNOWN in deal.board or to_deal(deal, None))


def _check_it_is_worth_solving(given: OddsInput, unsolved: EquityQuery) -> None:
    """Refuses a count that is far too long however the solved draws turn out.

    It is estimated with the quick rule for draws. That draws as many cards as the solver on
    average, but not from a given hand, so a seat with known cards is taken to stand pat.
    """
    deal, ranges = given.cards.deal, given.ranges
    policies = list(given.draws.policies)
    for seat, policy in enumerate(policies):
        is_known = seat in ranges or set(deal.cards(seat)) - {UNKNOWN}
        if policy.kind in ("best", "as-entered") and is_known:
            policies[seat] = DrawPolicy("pat")
    least = given._replace(draws=given.draws._replace(policies=tuple(policies)))
    if WeightedCount(least.unsolved_query()).work > _FAR_PAST_THE_LIMIT * MAX_EXACT_WORK:
        raise _about_too_many(unsolved, WeightedCount(unsolved))


def _about_too_many(query: EquityQuery, count: WeightedCount) -> DealError:
    deals = query.estimated_deals
    if math.isinf(count.work):
        return too_many(f"over {_COUNTLESS:.0e} deals", f"{MAX_EXACT_WORK // query.cost:,}")
    return too_many(f"{_about(deals)} deals", _about(deals / count.work * MAX_EXACT_WORK))


def too_many(size: str, limit: str) -> DealError:
    fault = f"an exact count would take {size}, and the limit here is {limit}"
    return DealError(f"{fault}; sample instead, as with ", Argument("samples", 1_000_000))


def _about(estimate: float) -> str:
    """To two figures."""
    rounded = f"{estimate:.1e}"
    return f"about {rounded}" if estimate >= _MOST_SPELLED_OUT else f"about {float(rounded):,.0f}"


def _unweighted(
    given: OddsInput, query: EquityQuery, n_deals: int, seed: int | None, runner: Runner
) -> _Figures:
    """Over deals that are equally likely, in whole numbers."""
    if n_deals <= _FEW_DEALS and runner.executor is None and runner.progress is None:
        sums = query.sum_equities(0, n_deals, seed, runner.threads)
    else:
        source = query if runner.executor is None else given
        job = functools.partial(_unweighted_chunk, source, seed)
        sums = runner.run(job, n_deals, runner.chunk_size(n_deals, query.cost))
    seats: list[tuple[float, ...]] = []
    for units, squares, scoops, first, second in sums:
        error = 0.0 if seed is None else standard_error(units, squares, n_deals)
        share = mean_share(units, n_deals)
        seats.append((share, error, scoops / n_deals, first / n_deals, second / n_deals))
    return seats, seed is None, n_deals


def _weighted(
    given: OddsInput,
    query: EquityQuery,
    count: WeightedCount,
    samples: int | None,
    seed: int,
    runner: Runner,
) -> _Figures:
    """Over every deal or some samples, each by its weight."""
    if samples is None and count.work > MAX_EXACT_WORK:
        raise _about_too_many(query, count)
    remote = functools.partial(_weighted_chunk, given, samples, seed)
    job = count.run if runner.executor is None else remote
    # Sums of floats depend on where they are cut, so that must not depend on the runner.
    chunk_size = min(max(count.chunks // _CHUNKS, _LEAST_PIECES), _MOST_PIECES)
    n_deals, weight, seats = runner.run(job, count.chunks, chunk_size)
    if not weight:
        raise DealError("the weights of the ranges are too small to add up")
    results = []
    for seat in seats:
        share, *rest = (min(1.0, each / weight) for each in seat[:4])
        error = 0.0 if samples is None else _weighted_error(share, weight, *seat[4:])
        results.append((share, error, *rest))
    return results, samples is None, n_deals


def _weighted_error(
    mean: float, weight: float, squared: float, shares: float, squares: float
) -> float:
    """Given the sums of the squared weights: alone, times the share and times its square."""
    effective_deals = weight**2 / squared
    if effective_deals < 2:
        return 0.5
    spread = max(0.0, squares - 2 * mean * shares + mean**2 * squared)
    return math.sqrt(spread * effective_deals / (effective_deals - 1)) / weight


def _unweighted_chunk(
    source: EquityQuery | OddsInput, seed: int | None, first: int, count: int, threads: int
) -> Any:
    """A Rust object cannot be sent to an executor, so its workers make their own query."""
    query = source.query(threads) if isinstance(source, OddsInput) else source
    return query.sum_equities(first, count, seed, threads)


def _weighted_chunk(given: OddsInput, samples: int | None, seed: int, *chunk: int) -> Any:
    return WeightedCount(given.query(threads=chunk[-1]), samples, seed).run(*chunk)
