"""The 128-bit kernel beside AVX2 or, on a CPU without that, beside the portable path.

A process has one kernel, so each runs in a worker of its own, which times itself.
"""

import contextlib
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from kernel_jobs import JOBS, timed, use_kernel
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
        pools = (ProcessPoolExecutor(1, spawn, use_kernel, (it,)) for it in (NARROW, PEER))
        yield [stack.enter_context(pool) for pool in pools]


@pytest.mark.parametrize("name", JOBS)
def test_128_bits(workers, report, brief, name):
    rows, rounds = (200_000, 3) if brief else (2_000_000, 25)
    timings = [[it.submit(timed, name, rows).result() for it in workers] for _ in range(rounds)]
    kernels, seconds, checksums = zip(*map(min, zip(*timings, strict=True)), strict=True)
    assert kernels == (NARROW, PEER)
    assert checksums[0] == checksums[1]
    report(
        f"{NARROW}, {name}",
        seconds[0] / seconds[1],
        f"x cost of {PEER}",
        at_most=MOST_OVER_AVX2 if PEER == "avx2" else None,
        seconds=seconds[0],
        peer_seconds=seconds[1],
    )
