"""How `evaluate_many` scales with threads and rows, and what the import costs."""

import contextlib
import functools
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import wildpoker as wp
from harness import MILLION

DEUCES = wp.Rules(wild="2")


@functools.lru_cache(maxsize=1)
def work(rows):
    """Hands, and room for their scores."""
    return wp.random_hands(rows, 7, seed=1), np.ones(rows, np.uint32)


@pytest.fixture(scope="module", autouse=True)
def free_the_arrays():
    yield
    work.cache_clear()


def rank(hands, out, threads):
    return wp.evaluate_many(hands, DEUCES, threads=threads, out=out)


def rank_half(rows, half):
    """Ranks in a process of its own, and sends back little, so that only ranking is timed."""
    hands, out = (np.split(array, 2)[half] for array in work(rows))
    return rank(hands, out, 1)[::100_000]


@pytest.mark.skipif(os.cpu_count() < 2, reason="needs two cores")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_two_threads_beside_two_processes(race, brief):
    rows = (4 if brief else 40) * MILLION
    work.cache_clear()
    with contextlib.ExitStack() as stack:
        fork = multiprocessing.get_context("fork")
        pools = [stack.enter_context(ProcessPoolExecutor(1, fork)) for _ in range(2)]

        def in_processes():
            halves = [pool.submit(rank_half, rows, half) for half, pool in enumerate(pools)]
            return np.concatenate([half.result() for half in halves])

        # Each process makes its own arrays, since writing to shared pages would copy them.
        in_processes()
        hands, out = work(rows)
        result = race(
            "evaluate_many, two threads",
            lambda: rank(hands, out, 2),
            in_processes,
            "two processes",
            units=rows,
            at_least=0.9,
        )
    assert np.array_equal(result.ours[::100_000], result.peer)


@pytest.mark.parametrize("rows", [1_000, 100_000])
def test_a_small_array_does_not_pay_for_threads(race, brief, rows):
    hands, calls = wp.random_hands(rows, 7, seed=1), (400_000 if brief else 2 * MILLION) // rows

    def repeat(threads):
        out = np.empty(rows, np.uint32)
        return lambda: [rank(hands, out, threads) for _ in range(calls)][-1]

    name = f"evaluate_many, {rows:,} rows, 8 threads allowed"
    result = race(name, repeat(8), repeat(1), "one thread", units=calls * rows, at_most=1.1)
    assert np.array_equal(result.ours, result.peer)


def test_time_grows_in_step_with_rows(race, brief):
    rows = (4 if brief else 100) * MILLION
    hands, out = work(rows)
    few, few_out = hands[:MILLION].copy(), np.ones(MILLION, np.uint32)
    result = race(
        "evaluate_many, a row of a large array",
        lambda: rank(hands, out, 1),
        lambda: rank(few, few_out, 1),
        "a row of 1 million",
        units=rows,
        peer_units=MILLION,
        rounds=6,
    )
    assert np.array_equal(result.ours[:MILLION], result.peer)
    assert result.ours[-1] == wp.evaluate(hands[-1], DEUCES).score


def test_import_time(report, brief):
    program = (
        "import time, numpy; start = time.perf_counter(); import wildpoker as wp; "
        "hand = wp.evaluate('Ks As Kc 2d 4h 6h 6c', wild='deuces'); "
        "print(hand.ranks, time.perf_counter() - start)"
    )
    command = [sys.executable, "-c", program]
    outputs = [subprocess.check_output(command).split() for _ in range(2 if brief else 5)]
    assert {ranks for ranks, _ in outputs} == {b"KKK66"}
    best = min(float(seconds) for _, seconds in outputs)
    report("import and a first hand", best * 1000, "ms beyond numpy", at_most=50, seconds=best)
