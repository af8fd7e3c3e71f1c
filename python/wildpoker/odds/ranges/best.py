"""The best starts of a game by heads-up equity, for a range such as `15%`."""

import numpy as np
from numpy.typing import NDArray

from ...spec.game import GameSpec
from ..cache import cached
from ..classes import StartsJob, start_classes
from ..draws import read_draws
from ..questions import empty_deal
from ..runs import Runner

_ROUNDS = 5
_FIRST_SAMPLES = 4_000
_DEALS_A_ROUND = 8_000_000
_LEAST_SAMPLES = 32


@cached
def best_starts(game: GameSpec, share: float) -> NDArray[np.uint8]:
    """The down cards of one start of each class that is within the best `share` of all hands.

    Each round samples again the classes that may yet be on either side of the cut. The seeds are
    fixed, so a range is always the same.
    """
    codes, counts = start_classes(game, True)
    draws = read_draws(game, empty_deal(game, 2), "best" if game._draws else None, None)
    sums, deals = np.zeros(len(counts)), np.zeros(len(counts))
    in_doubt = np.arange(len(counts))
    for seed in range(_ROUNDS):
        affordable = max(_LEAST_SAMPLES, _DEALS_A_ROUND // len(in_doubt))
        samples = min(_FIRST_SAMPLES * 4**seed, affordable)
        job = StartsJob(game, 2, draws, samples, seed, codes[in_doubt])
        sums[in_doubt] += samples * job.run(Runner.read(None, None, None))[0]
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
