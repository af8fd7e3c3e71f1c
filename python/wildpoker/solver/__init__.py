"""The solver: the engine plays out the betting, and Rust finds the strategies."""

from collections.abc import Sequence

from ..checks import real_number
from ..engine.chips.stakes import Stakes
from ..odds.runner import Runner, reporting
from .arguments import Arguments
from .lines import Step, follow
from .locks import LocksLike, cards_to_keep_apart, place_locks, read_locks
from .saved import Contents
from .sizes import Sizes
from .solution import Solution
from .spot import Spot, read_memory_limit

# All that `Variant.solve` names, so that it has one import from above its layer.
__all__ = ["Arguments", "LocksLike", "Sizes", "Solution", "Stakes", "solve"]

LEAST_TARGET = 1e-6
"""The arithmetic is in single precision."""


def solve(
    given: Arguments,
    lock: LocksLike | None,
    target: float,
    max_memory_gb: float,
    runner: Runner,
    wanted: Sequence[Step] | None = None,
) -> Solution:
    """Checks all the arguments, with any line that is `wanted` afterwards, and then solves."""
    target, limit = real_number(target, "target", LEAST_TARGET, 1), read_memory_limit(max_memory_gb)
    locks = read_locks(lock)
    setup = given.read(runner)._replace(fixed=cards_to_keep_apart(locks))
    spot = Spot(setup, limit, runner.threads, target)
    placed = place_locks(spot, locks)
    if wanted is not None:
        follow(spot, wanted)
    with reporting(runner.progress, "Solving") as report:
        strategy, gain, exploitability, iterations = spot.layout.solve(
            placed, target, report if runner.progress else None, runner.threads
        )
    first = spot.tree.in_chips(gain)
    value = first, (setup.pot or 0) - first
    return Solution(Contents(value, exploitability, iterations, spot, strategy))
