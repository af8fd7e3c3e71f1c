"""A short, repeatable run of each fuzz target in fuzz/python."""

import random

import pytest

from effort import effort
from mutation import mutate
from parsers import PARSERS

RUNS = effort(50, 200)


@pytest.mark.parametrize("name", PARSERS)
def test_changed_samples_are_read_or_refused(name):
    check, samples = PARSERS[name].check, PARSERS[name].samples()
    chance = random.Random(0)
    check(samples[0].encode())
    for _ in range(RUNS):
        check(mutate(chance.choice(samples).encode(), chance))
