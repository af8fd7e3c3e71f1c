"""Long runs: threads, executors, Dask, progress, Ctrl-C and memory."""

import os
import signal
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest

import wildpoker as wp
from effort import effort
from games.support import KINGS_AND_LITTLE_ONES
from wildpoker.odds.runner import MAX_IN_FLIGHT

HOLDEM, BASEBALL = wp.variant("holdem"), wp.variant("baseball", pot="split")
DEUCES = wp.variant("deuces-wild")
ENDLESS = 10**15


def answers(**where):
    return (
        BASEBALL.equity(["(2c 2d) 9h", "(?? ??) Kh", ""], samples=100_003, seed=1, **where),
        KINGS_AND_LITTLE_ONES.equity(["(5c 9d) Kh", ""], samples=50_001, seed=2**70, **where),
        HOLDEM.equity(["As Ks", "Qd ??"], "2c 7s", exact=True, **where),
        BASEBALL.winning_hands(3, samples=70_001, seed=1, **where),
        HOLDEM.equity(["QQ+, AKo:0.3", "A*, 22+"], "2c 7s 9s", exact=True, **where),
        HOLDEM.starting_hands(3, samples=301, seed=1, **where),
        DEUCES.equity(["Ac Ad Ks 7h 4c", "KK"], draw="best", samples=20_001, seed=1, **where),
    )


@pytest.fixture(scope="module")
def expected():
    return answers(threads=1)


def test_one_seed_gives_one_answer_on_any_threads(expected):
    assert answers(threads=2) == answers(progress=lambda done, total: None) == expected
    assert len({HOLDEM.equity(["", ""], samples=9999, seed=s) for s in (1, 2, None, None)}) == 4


def test_a_seed_gives_the_same_samples_for_ever():
    odds = HOLDEM.equity(["As Ks", "Qd Qh"], samples=1000, seed=1)
    assert odds.equity[0] == 0.44


def test_executors_give_the_same_answer(expected, processes):
    with ThreadPoolExecutor(3) as threads:
        assert answers(executor=threads) == answers(executor=threads, threads=2) == expected
    assert answers(executor=processes) == expected


def test_dask_gives_the_same_answer(dask_client, expected):
    assert answers(executor=dask_client) == expected


def test_dask_gives_the_same_answer_when_a_worker_is_killed(dask_client):
    question = {"hands": ["(2c 2d) 9h", "", ""], "samples": effort(1_000_000, 4_000_000), "seed": 1}
    workers = set(dask_client.run(os.getpid).values())
    victim, killed_at = min(workers), []

    def kill_one(done, total):
        if done and not killed_at:
            os.kill(victim, signal.SIGKILL if os.name == "posix" else signal.SIGTERM)
            killed_at.append(done / total)

    odds = BASEBALL.equity(**question, executor=dask_client, progress=kill_one)
    assert odds == BASEBALL.equity(**question)
    assert killed_at[0] < 0.5
    assert victim not in dask_client.run(os.getpid, on_error="ignore").values()


class Stalled(Executor):
    """Finishes nothing, and interrupts whoever waits."""

    def __init__(self):
        self.futures = []

    def submit(self, *_):
        future = Future()
        future.result = lambda: signal.default_int_handler(signal.SIGINT, None)
        self.futures.append(future)
        return future


def test_work_in_flight_is_bounded_and_is_cancelled_by_ctrl_c():
    executor = Stalled()
    with pytest.raises(KeyboardInterrupt):
        HOLDEM.equity(["", ""], samples=ENDLESS, executor=executor)
    assert len(executor.futures) == MAX_IN_FLIGHT
    assert all(future.cancelled() for future in executor.futures)


@pytest.mark.parametrize("pooled", [False, True])
def test_progress_runs_from_nothing_to_the_total(pooled):
    seen = []
    with ThreadPoolExecutor(2) as pool:
        where = {"executor": pool if pooled else None, "progress": lambda *both: seen.append(both)}
        HOLDEM.equity(["", ""], samples=100_001, **where)
    assert (seen[0], seen[-1]) == ((0, 100_001), (100_001, 100_001))
    assert len(seen) > 10
    assert seen == sorted(set(seen))


def test_a_bar_goes_to_standard_error_only_when_asked(capsys):
    HOLDEM.equity(["", ""], samples=9999, progress=False)
    assert capsys.readouterr() == ("", "")
    HOLDEM.equity(["", ""], samples=9999, progress=True)
    out, err = capsys.readouterr()
    assert (out, "100%" in err) == ("", True)


@pytest.mark.parametrize(
    "run",
    [
        lambda **more: HOLDEM.equity(["", ""], **more),
        lambda **more: HOLDEM.winning_hands(2, **more),
    ],
)
def test_memory_does_not_grow_with_the_samples(run):
    def peak(samples):
        tracemalloc.start()
        run(samples=samples)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1_500_000) < peak(150_000) + 500_000


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
@pytest.mark.parametrize(
    "call",
    [
        f"game.equity(['', ''], samples={ENDLESS})",
        f"game.equity(['', ''], samples={ENDLESS}, executor=pool)",
        f"game.equity_many([['', '']], samples={ENDLESS})",
        "game.equity_many([['', '']] * 10**6)",
        f"game.winning_hands(9, samples={ENDLESS})",
        "[wp.frequencies(7, runs='leaners', threads=1) for _ in range(999)]",
    ],
)
def test_ctrl_c_stops_a_run(call):
    program = f"""
import concurrent.futures, wildpoker as wp
game = wp.variant("leaners")
with concurrent.futures.ThreadPoolExecutor(1) as pool:
    try:
        game.equity(["", ""], samples=1)
        print("running", flush=True)
        {call}
    except KeyboardInterrupt:
        print("stopped")
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"running\n"
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=10)[0] == b"stopped\n"
        finally:
            child.kill()
