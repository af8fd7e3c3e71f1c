"""What the benchmarks share: timing, figures and their targets, the yardstick, and common jobs.

Use only the package's public names where there are any, so that the same benchmarks can time an
earlier release.
"""

import ctypes
import dataclasses
import subprocess
import sys
import time
from pathlib import Path

import cachetools
import numpy as np

import reference
import wildpoker as wp

YARDSTICK_SOURCE = Path(__file__).resolve().parents[2] / "shared" / "yardstick" / "yardstick.c"
MILLION = 1_000_000
CARD_TEXTS = np.array([str(wp.Card(code)) for code in range(53)])


@dataclasses.dataclass(frozen=True)
class Figure:
    """One measured number, under a name of its own. A missed target is shown and fails nothing."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    # The best time of each side for one unit of work.
    seconds: float | None = None
    peer_seconds: float | None = None
    # The units of work in one round, or the size of a sample.
    count: int | None = None
    stderr: float | None = None
    detail: str = ""

    def __str__(self):
        target, detail = "", self.detail
        if self.at_least is not None:
            target = f">= {self.at_least:g} {'met' if self.value >= self.at_least else 'MISSED'}"
        elif self.at_most is not None:
            target = f"<= {self.at_most:g} {'met' if self.value <= self.at_most else 'MISSED'}"
        if self.peer_seconds is not None:
            detail += f" {self.seconds * 1e9:,.1f} ns against {self.peer_seconds * 1e9:,.1f} ns"
        if self.stderr is not None:
            detail += f" standard error {self.stderr:.2f}, {self.count:,} hands"
        return (
            f"{self.name:64}{self.value:15,.2f} {self.unit:26}{target:18}{detail.strip()}".strip()
        )


@dataclasses.dataclass(frozen=True)
class Result:
    """What each side returned last, and the figure of their times."""

    ours: object
    peer: object
    figure: Figure


class Stopwatch:
    """Runs a job when called, and remembers its last answer and its best time."""

    def __init__(self, job, setup=None):
        self.job, self.setup, self.answer, self.best = job, setup, None, float("inf")

    def __call__(self):
        if self.setup:
            self.setup()
        start = time.perf_counter()
        self.answer = self.job()
        self.best = min(self.best, time.perf_counter() - start)


class Yardstick:
    """A plain seven-card evaluator in C, with no wild cards and no checks. Call it to run it."""

    def __init__(self, folder, rows):
        built = folder / "yardstick.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, YARDSTICK_SOURCE], check=True)
        self._library = ctypes.CDLL(str(built))
        self._library.prepare()
        self._library.evaluate.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p]
        self.rows = rows
        self.hands = wp.random_hands(rows, 7, seed=0)
        self._out = np.empty(rows, np.uint32)

    def __call__(self):
        self._library.evaluate(self.hands.ctypes.data, self.rows, self._out.ctypes.data)
        return self._out


def clear_caches():
    """Forgets solved draws, ranges and pay tables, for which the package has no public call."""
    modules = [module for name, module in sys.modules.items() if name.startswith("wildpoker.")]
    caches = [
        it for each in modules for it in vars(each).values() if type(it) is cachetools.LRUCache
    ]
    assert caches, "the package no longer keeps its results in a cachetools.LRUCache"
    for cache in caches:
        cache.clear()


def hand_texts(hands):
    return [" ".join(cards) for cards in CARD_TEXTS[hands].tolist()]


def some_rows(array, count):
    """About `count` evenly spaced row numbers, at which to check an answer."""
    return range(0, len(array), len(array) // count)


def dense_ranks(values):
    """Each value's rank among them, so that two evaluators' numbers can be compared."""
    return np.unique(values, return_inverse=True)[1].tolist()


def check_against_reference(hands, scores, count=150, **fields):
    rows, scores = some_rows(hands, count), np.asarray(scores)
    rules = reference.Rules(**fields)
    best = [reference.evaluate(cards, rules) for cards in CARD_TEXTS[hands[rows]].tolist()]
    orders = sorted({hand.order for hand in best})
    assert dense_ranks(scores[rows]) == [orders.index(hand.order) for hand in best]
    assert wp.categories(scores[rows]).tolist() == [wp.Category[hand.category] for hand in best]


def sampling(name, hands, samples, **options):
    """A job that samples the equity of these hands on one thread."""
    game = wp.variant(name)
    return lambda: game.equity(hands, samples=samples, seed=1, threads=1, **options)
