"""What the tests of the evaluator share."""

import json
import math
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np

import wildpoker as wp

TESTS = Path(__file__).resolve().parents[1]
RANKINGS = ("high", "ace-to-five", "ace-to-six", "deuce-to-seven")


def json_lines(path):
    return [json.loads(line) for line in (TESTS / path).read_text(encoding="utf-8").splitlines()]


def texts(cards):
    return " ".join(map(str, cards))


def score(cards, rules=None, **arguments):
    """The score of one hand, as `evaluate_many` has it."""
    hand = wp.evaluate(cards, rules, **arguments)
    return 0 if hand is None else hand.score


def run_python(code, **environment):
    """What a program prints in a process of its own, where it can import these tests."""
    path = os.pathsep.join(filter(None, [str(TESTS), os.environ.get("PYTHONPATH")]))
    # Starting the threads of numpy's BLAS, which nothing here uses, would double the import.
    usual = {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code)],
        env=os.environ | usual | environment,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def _combinations(deck, size):
    """Every hand, ordered so that those of any smaller deck come first."""
    hands = np.empty((1, 0), np.uint8)
    for held in range(size):
        parts = [(hands[: math.comb(top, held)], top) for top in range(held, deck)]
        hands = np.vstack([np.insert(lower, held, top, axis=1) for lower, top in parts])
    return hands


def all_hands(deck, size):
    """Every hand from the first `deck` codes, in blocks that share one buffer."""
    lower = _combinations(deck - 2, size - 2)
    buffer = np.empty((len(lower), size), np.uint8)
    buffer[:, :-2] = lower
    for second in range(size - 2, deck - 1):
        block = buffer[: math.comb(second, size - 2)]
        block[:, -2] = second
        for top in range(second + 1, deck):
            block[:, -1] = top
            yield block
