"""Work for test_kernels.py, in a module that its workers can import."""

import functools
import os
import time
import zlib

import wildpoker as wp
from harness import sampling
from wildpoker import _core


def ranking(rows, **fields):
    hands = wp.random_hands(rows, 7, seed=1)
    out = wp.evaluate_many(hands)
    return lambda: wp.evaluate_many(hands, threads=1, out=out, **fields)


def showdowns(rows, name):
    game = wp.variant(name)
    deals = game.deal(rows // 10, 4, seed=1)
    return lambda: game.showdown_many(*deals, threads=1).shares


def equity(rows, name, hands):
    sample = sampling(name, hands, rows // 4)
    return lambda: repr(sample().equity).encode()


JOBS = {
    "seven cards, deuces": functools.partial(ranking, wild="2"),
    "seven cards, ace-to-five": functools.partial(ranking, wild="2", ranking="ace-to-five"),
    "showdowns, stud": functools.partial(showdowns, name="follow-the-queen"),
    "showdowns, Omaha": functools.partial(showdowns, name="omaha"),
    "sampling, Wild Twist": functools.partial(equity, name="wild-twist", hands=["AsKs", "QdQh"]),
    "sampling, six at hold'em": functools.partial(equity, name="holdem", hands=[""] * 6),
}


@functools.lru_cache(maxsize=1)
def prepared(name, rows):
    return JOBS[name](rows)


def timed(name, rows):
    """The kernel that ran a job, its seconds, and a checksum of its answer."""
    job = prepared(name, rows)
    start = time.perf_counter()
    answer = job()
    return _core.kernel(), time.perf_counter() - start, zlib.crc32(answer)


def use_kernel(kernel):
    """Sets up a worker. All run on one core, so that their times can be compared."""
    os.environ["WILDPOKER_KERNEL"] = kernel
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
