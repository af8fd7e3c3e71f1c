"""Long calls: threads, the GIL, Ctrl-C, forks and memory."""

import contextlib
import itertools
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from evaluation.helpers import run_python

MEGABYTE = 10**6
CONTAINERS = ["hands", "hands.astype('int16')", "[hands[0]] * len(hands)", "pl.DataFrame(hands)"]


@pytest.fixture(scope="module")
def hands():
    return wp.random_hands(1_500_001, 7, jokers=2, seed=2)


def test_the_scores_do_not_depend_on_the_threads(hands):
    alone = wp.evaluate_many(hands, wild="2", threads=1)
    for threads in (None, 2, 3, 10**6):
        assert np.array_equal(wp.evaluate_many(hands, wild="2", threads=threads), alone)


def test_python_threads_may_share_an_array(hands):
    def rank(wild):
        return wp.evaluate_many(hands, wild=wild)

    with ThreadPoolExecutor(4) as pool:
        assert all(map(np.array_equal, pool.map(rank, "2345"), map(rank, "2345")))


def test_python_threads_may_fill_parts_of_one_output(hands):
    out = np.zeros(len(hands), np.uint32)

    def rank(part, room):
        wp.evaluate_many(part, out=room)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(rank, np.array_split(hands, 8), np.array_split(out, 8)))
    assert np.array_equal(out, wp.evaluate_many(hands))


def test_an_array_that_changes_meanwhile_cannot_crash_the_call(hands):
    changing = hands.copy()

    def rank():
        for _ in range(effort(10, 30)):
            with contextlib.suppress(wp.CardError):
                wp.evaluate_many(changing, wild="2", threads=2)

    with ThreadPoolExecutor(1) as pool:
        ranking = pool.submit(rank)
        while not ranking.done():
            changing[1000::50_000] = 200
            changing[1000::50_000] = hands[1000::50_000]
        assert ranking.exception() is None


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize(
    ("cards", "threads"),
    [*effort(zip(CONTAINERS, [1, 2, 1, 2], strict=True), itertools.product(CONTAINERS, [1, 2]))],
)
def test_the_gil_is_released_and_ctrl_c_stops_the_call(cards, threads):
    # The signal comes from a thread that has seen the first score, which the GIL would prevent.
    program = f"""
        import os, signal, threading, time
        import numpy as np, wildpoker as wp
        {"import polars as pl" if "pl." in cards else ""}

        hands = wp.random_hands(3_000_000, 16, seed=1)
        out, sent = np.zeros(len(hands), np.uint32), []

        def interrupt():
            while not out[0]:
                time.sleep(0.01)
            sent.append(time.process_time())
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt, daemon=True).start()
        try:
            wp.evaluate_many({cards}, runs="leaners", purity=True, threads={threads}, out=out)
        except KeyboardInterrupt:
            print(time.process_time() - sent[0], out[-1], wp.evaluate_many(["As"])[0])
    """
    processor_seconds, last, afterwards = run_python(program).split()
    assert float(processor_seconds) < threads
    assert int(last) == 0
    assert int(afterwards) == wp.evaluate("As").score


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_can_use_threads():
    program = """
        import multiprocessing
        import wildpoker as wp

        def total(seed):
            hands = wp.random_hands(1_500_000, 7, seed=seed)
            return int(wp.evaluate_many(hands, wild="2", threads=2).sum())

        before = [total(1), total(2)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map_async(total, [1, 2]).get(timeout=120) == before)
    """
    assert run_python(program) == "True"


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize(
    ("rows", "kind", "order"),
    [
        (10**7, "uint8", "C"),
        (10**7, "uint8", "F"),
        (10**7, "int32", "C"),
        *effort([], [(10**8, "uint8", "C")]),
    ],
)
def test_memory_is_the_output_and_little_more(rows, kind, order):
    program = f"""
        import numpy as np, wildpoker as wp

        def used(field):
            status = open("/proc/self/status").read()
            return 1024 * int(status.split(field + ":")[1].split()[0])

        block = wp.random_hands(10_000, 7, seed=1)
        hands = np.empty(({rows}, 7), "{kind}", order="{order}")
        for start in range(0, len(hands), len(block)):
            hands[start : start + len(block)] = block
        before = used("VmRSS")
        scores = wp.evaluate_many(hands, wild="2")
        print(used("VmHWM") - before - scores.nbytes)
    """
    assert abs(int(run_python(program))) < 10 * MEGABYTE
