"""Slow and plain counting, to hold the fast counts to."""

import functools
import math

import numpy as np

from wildpoker.odds.runner import Runner

ONE_THREAD = Runner(1, None, None)


@functools.cache
def every_hand(n_deck, k):
    """Every choice of `k` of the numbers below `n_deck`."""
    hands = np.empty((1, 0), np.uint8)
    for _ in range(k):
        below = [hands[: math.comb(top, hands.shape[1])] for top in range(n_deck)]
        tops = np.repeat(np.arange(n_deck, dtype=np.uint8), list(map(len, below)))
        hands = np.column_stack([np.vstack(below), tops])
    return hands
