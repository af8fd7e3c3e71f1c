"""The best starting hands of a game by heads-up equity, for a range such as `15%`."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core import POT_UNITS
from ...cards import DECK, SUITS
from ...showdown.deal_input import empty_deal
from ...spec.game import GameSpec
from ...wilds.masks import mask_codes
from ..cache import cached
from ..choices.draw_policies import read_draw_policies
from ..hand_classes import ClassSampler, starting_hand_classes
from ..runner import Runner, reporting

_FIRST_SAMPLES = 4_000


class _Budget(NamedTuple):
    """The rounds, the deals of each, and the fewest for a class.

    The mean of the classes that look like one counts as `pooled` more deals of that one.
    """

    rounds: int
    deals: int
    least: int
    pooled: int


_FOR_PLAIN_DEALS = _Budget(5, 8_000_000, 32, 400)
# With so many classes that each round is mostly spent on setting them up, one long round is better.
_FOR_MANY_CLASSES = _Budget(1, 40_000_000, 128, 1500)
# A deal with choices costs up to fifty times as much.
_FOR_PLAYED_DEALS = _Budget(3, 1_500_000, 2, 400)


@cached
def top_classes(game: GameSpec, share: float, *, runner: Runner) -> NDArray[np.uint8]:
    """The down cards of one hand of each class that is within the best `share` of all hands.

    Each round samples again the classes that may yet be on either side of the cut. The seeds are
    fixed, so a range is always the same.
    """
    job = ClassSampler(game, read_draw_policies(game, empty_deal(game, 2)), 1, 0)
    budget = _FOR_PLAIN_DEALS if job.any_hands().is_one_shuffle else _FOR_PLAYED_DEALS
    with reporting(runner.progress) as report:

        def report_round(past: int, done: int, total: int) -> None:
            report((past * total + done) * budget.deals // total, budget.rounds * budget.deals)

        report_round(0, 0, 1)
        codes, counts = starting_hand_classes(game, True)
        if budget is _FOR_PLAIN_DEALS and len(counts) * budget.least > budget.deals:
            budget = _FOR_MANY_CLASSES
        sums, deals, looks = np.zeros(len(counts)), np.zeros(len(counts)), _looks(game, codes)
        in_doubt = np.arange(len(counts))
        for seed in range(budget.rounds):
            samples = min(
                _FIRST_SAMPLES * 4**seed, max(budget.least, budget.deals // len(in_doubt))
            )
            job = job._replace(samples=samples, seed=seed, down=codes[in_doubt])
            progress = functools.partial(report_round, seed) if runner.progress else None
            units = job.run(runner._replace(progress=progress), float)[:, 0]
            sums[in_doubt] += samples * (units / (POT_UNITS * samples))
            deals[in_doubt] += samples
            deals_alike = np.bincount(looks, deals)[looks]
            usual = np.bincount(looks, sums)[looks] / deals_alike
            equity = (sums + budget.pooled * usual) / (deals + budget.pooled)
            order = np.argsort(-equity, kind="stable")
            last = np.argmin(np.abs(np.cumsum(counts[order]) - share * counts.sum()))
            cut = equity[order[last]]
            # A bound on the standard error of a hand at the cut, with room for error in the cut.
            known_from = np.minimum(deals + budget.pooled, deals_alike)
            standard_error = np.sqrt((cut * (1 - cut) + 1 / known_from) / known_from)
            in_doubt = np.flatnonzero(np.abs(equity - cut) < 3 * standard_error)
    best: NDArray[np.uint8] = codes[order[: last + 1]]
    return best


def _looks(game: GameSpec, codes: NDArray[np.uint8]) -> NDArray[np.intp]:
    """A number for each hand, which is the same if it has the same ranks and as long a suit."""
    wild = [*mask_codes(game.compiled.always_wild), *game.compiled.jokers]
    rank, suit = np.divmod(np.arange(len(DECK)), len(SUITS))
    # Summed over a hand, each card's digits count the natural cards of each suit and rank.
    digits = 16**suit + (8**rank << 16)
    digits[wild] = 0
    counts = sum(digits[column] for column in codes.T)
    longest = np.maximum.reduce([counts >> 4 * each & 15 for each in range(len(SUITS))])
    keys = counts & ~0xFFFF | longest
    return np.unique(keys, return_inverse=True)[1]
