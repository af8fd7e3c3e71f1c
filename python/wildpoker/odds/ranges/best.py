"""The best starts of a game by heads-up equity, for a range such as `15%`."""

import numpy as np
from numpy.typing import NDArray

from ...showdown.listing import empty_deal
from ...spec.game import GameSpec
from ..cache import cached
from ..classes import StartsJob, start_classes
from ..draws import read_draws
from ..runs import Runner, reporting

_ROUNDS = 5
_FIRST_SAMPLES = 4_000
_DEALS_A_ROUND = 8_000_000
# Where deals are dear, a round has only so many plain hands' work.
_WORK_A_ROUND = 400_000_000
_LEAST_SAMPLES = 32


@cached
def best_starts(game: GameSpec, share: float, *, runner: Runner) -> NDArray[np.uint8]:
    """The down cards of one start of each class that is within the best `share` of all hands.

    Each round samples again the classes that may yet be on either side of the cut. The seeds are
    fixed, so a range is always the same.
    """
    with reporting(runner.progress) as report:
        report(0, _ROUNDS * _DEALS_A_ROUND)
        codes, counts = start_classes(game, True)
        job = StartsJob(game, read_draws(game, empty_deal(game, 2)), 1, 0)
        budget = min(_DEALS_A_ROUND, _WORK_A_ROUND // job.cost) if job.chooses else _DEALS_A_ROUND
        sums, deals = np.zeros(len(counts)), np.zeros(len(counts))
        in_doubt = np.arange(len(counts))
        for seed in range(_ROUNDS):

            def report_round(done: int, total: int, past: int = seed) -> None:
                report((past * total + done) * _DEALS_A_ROUND // total, _ROUNDS * _DEALS_A_ROUND)

            samples = min(_FIRST_SAMPLES * 4**seed, max(_LEAST_SAMPLES, budget // len(in_doubt)))
            job = job._replace(samples=samples, seed=seed, down=codes[in_doubt])
            in_round = runner._replace(progress=report_round if runner.progress else None)
            sums[in_doubt] += samples * job.run(in_round)[0]
            deals[in_doubt] += samples
            equity = sums / deals
            order = np.argsort(-equity, kind="stable")
            last = np.argmin(np.abs(np.cumsum(counts[order]) - share * counts.sum()))
            cut = equity[order[last]]
            # That of a start at the cut is at most this, with room for a cut that is itself out.
            standard_error = np.sqrt((cut * (1 - cut) + 1 / deals) / deals)
            in_doubt = np.flatnonzero(np.abs(equity - cut) < 3 * standard_error)
    best: NDArray[np.uint8] = codes[order[: last + 1]]
    return best
