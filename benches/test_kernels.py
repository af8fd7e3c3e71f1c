"""The 128-bit kernel beside AVX2 or, on a CPU without that, beside the portable path.

A process has one kernel, so each runs in a worker of its own, which times itself.
"""

import contextlib
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from kernel_jobs import JOBS, choose, timed
from wildpoker import _core

NARROW = next((it for it in ("sse4", "neon") if it in _core.kernels()), None)
PEER = "avx2" if "avx2" in _core.kernels() else "portable"
MOST_OVER_AVX2 = 2.3


@pytest.fixture(scope="module")
def workers():
    if NARROW is None:
        pytest.skip("needs SSE4 or NEON")
    spawn = multiprocessing.get_context("spawn")
    with contextlib.ExitStack() as stack:
        pools = (ProcessPoolExecutor(1, spawn, choose, (it,)) for it in (NARROW, PEER))
        yield [stack.enter_context(pool) for pool in pools]


@pytest.mark.parametrize("name", JOBS)
def test_128_bits(workers, report, brief, name):
    rows, rounds = (400_000, 5) if brief else (2_000_000, 25)
    runs = [[it.submit(timed, name, rows).result() for it in workers] for _ in range(rounds)]
    ours, theirs = (min(turns, key=lambda run: run[1]) for turns in zip(*runs, strict=True))
    assert (ours[0], theirs[0]) == (NARROW, PEER)
    assert ours[2] == theirs[2]
    target = MOST_OVER_AVX2 if PEER == "avx2" else None
    report(f"{NARROW}, {name}", ours[1] / theirs[1], f"x cost of {PEER}", at_most=target)
