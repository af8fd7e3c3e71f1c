"""Long runs with the draw: threads, executors, progress, Ctrl-C, memory and pickles."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import wildpoker as wp
from wildpoker import Keep

DEUCES, TRIPLE = wp.variant("deuces-wild"), wp.variant("lowball-27", draws=3)
BUMMER, SPIT = wp.variant("bummer-draw"), wp.variant("spit-in-the-ocean")
ACES, LOWS = "Ac Ad Ks 7h 4c", ["7c 4d 3h 2s Kc", "9c 8d 6h 5s 3c"]
TO_A_NINE = Keep("7c 4d 3h 2s", until="9s 7c 4d 3h 2s")

CALLS = {
    "solved": lambda **it: DEUCES.equity([ACES, "KK"], draw="best", samples=30_001, seed=1, **it),
    "boards": lambda **it: SPIT.equity(["Ac", ""], draw="best", samples=30_001, seed=1, **it),
    "thumb": lambda **it: BUMMER.equity([""] * 8, draw="best", samples=10_001, seed=2**70, **it),
    "exact": lambda **it: TRIPLE.equity(LOWS, draw=[TO_A_NINE, "pat"], **it),
    "exact best": lambda **it: DEUCES.equity([ACES, "9c Tc Jc Qc 3d"], draw="best", **it),
    "winners": lambda **it: DEUCES.winning_hands(2, draw="best", samples=30_001, seed=1, **it),
}


def answers(**where):
    return {name: call(**where) for name, call in CALLS.items()}


@pytest.fixture(scope="module")
def expected():
    return answers(threads=1)


def test_one_seed_gives_one_answer_wherever_it_runs(expected, processes):
    assert answers(threads=2) == expected
    with ThreadPoolExecutor(3) as threads:
        assert answers(executor=threads) == expected
    assert answers(executor=processes) == expected


def test_another_seed_gives_another_answer():
    odds = {DEUCES.equity(["", ""], draw="best", samples=9999, seed=seed) for seed in (1, 2, 3)}
    assert len(odds) == 3


@pytest.mark.parametrize("name", CALLS)
def test_progress_runs_from_nothing_to_the_total(expected, name):
    seen = []
    assert CALLS[name](progress=lambda *both: seen.append(both)) == expected[name]
    done, (total,) = [it for it, _ in seen], {it for _, it in seen}
    assert (done[0], done[-1]) == (0, total)
    assert done == sorted(set(done))
    assert len(done) > 2 or total <= 64


def test_results_and_ways_can_be_pickled(expected):
    for value in [*expected.values(), TO_A_NINE, DEUCES.discards(ACES, draw="best")]:
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, str(copy)) == (value, str(value))


@pytest.mark.parametrize(
    "run",
    [
        lambda **more: DEUCES.equity(["", ""], **more),
        lambda **more: DEUCES.winning_hands(2, **more),
    ],
)
def test_memory_does_not_grow_with_the_samples(run):
    def peak(samples):
        tracemalloc.start()
        run(draw="best", samples=samples, seed=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(2_000_000) < peak(200_000) + 500_000


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_stops_a_run_or_a_solve_and_leaves_the_library_working():
    program = f"""
import wildpoker as wp
game, widow = wp.variant("deuces-wild"), wp.variant("wild-widow", jokers=2)
ask = lambda: game.equity([{ACES!r}, ""], draw="best", samples=999, seed=1).equity
before = ask()
for call in (
    lambda: game.equity(["", ""], draw="best", samples=10**15),
    lambda: game.winning_hands(2, draw="best", samples=10**15),
    lambda: game.equity([{ACES!r}, "Kc Kd 9s 8h 3c"], draw="best", exact=True, threads=1),
    lambda: widow.equity(["", ""], draw="best", samples=10**15),
):
    try:
        print("running", flush=True)
        while True:
            call()
    except KeyboardInterrupt:
        print(ask() == before, flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        watchdog = threading.Timer(60, child.kill)
        watchdog.start()
        try:
            for _ in range(4):
                assert child.stdout.readline() == b"running\n"
                time.sleep(0.2)
                child.send_signal(signal.SIGINT)
                assert child.stdout.readline() == b"True\n"
        finally:
            watchdog.cancel()
            child.kill()
