"""`random_hands` and `deal`, in yardstick hands a row."""

import os

import numpy as np
import pytest

import wildpoker as wp

pytestmark = pytest.mark.each_kernel
# So few rows are dealt one at a time, by other code.
FEW = 10


@pytest.fixture(autouse=True)
def one_core():
    """These calls use every core that the process may run on."""
    if not hasattr(os, "sched_setaffinity"):
        pytest.skip("cannot keep to one core")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    yield
    os.sched_setaffinity(0, cores)


def check_deals(rows):
    ordered = np.sort(rows[::100])
    assert (ordered[:, 1:] > ordered[:, :-1]).all()
    assert np.bincount(rows[:, -1]) == pytest.approx([len(rows) / 52] * 52, rel=0.15)


def test_random_hands(cost, yardstick):
    rows = yardstick.rows
    result = cost("random_hands, seven cards", lambda: wp.random_hands(rows, 7, seed=3), rows, 1.5)
    assert np.array_equal(result.ours[:FEW], wp.random_hands(FEW, 7, seed=3))
    check_deals(result.ours)


def test_deal(cost, yardstick):
    game, rows = wp.variant("stud"), yardstick.rows // 4
    result = cost("deal, four-handed stud", lambda: game.deal(rows, 4, seed=3).hands, rows, 10)
    assert np.array_equal(result.ours[:FEW], game.deal(FEW, 4, seed=3).hands)
    check_deals(result.ours.reshape(rows, -1))
