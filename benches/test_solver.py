"""The solver on one thread, from the text of the ranges to the answer.

postflop-solver is in no registry, so its costs in yardstick hands come from tests/cases/spots.json.
"""

import functools
import os
import statistics

import pytest

import wildpoker as wp
from harness import MILLION, clear_caches
from solver.support import CASES, check_value, solve_case

TARGET = 0.001
IN_THE_MEAN = ["R1", "R2", "L1", "T1", "T2"]
SPEED_UPS = {}


def job(name, game="holdem", threads=1):
    return functools.partial(solve_case, CASES[name], game, threads=threads)


def rounds_for(name):
    return 3 if CASES[name]["peer_cost_millions"] > 1000 else 15


@pytest.mark.parametrize("name", [*IN_THE_MEAN, "F1"])
def test_holdem(cost, report, brief, name):
    if brief and name == "F1":
        pytest.skip("too long for a brief run")
    peer = CASES[name]["peer_cost_millions"] * MILLION
    options = {"rounds": rounds_for(name), "setup": clear_caches}
    job("R3")()  # Imports the solver.
    result = cost(f"solve {name}", job(name), 1, peer, **options)
    check_value(result.ours, CASES[name], TARGET)
    SPEED_UPS[name] = peer / result.figure.value
    least = 1 if name in IN_THE_MEAN else 2
    report(f"solve {name}, speed-up", SPEED_UPS[name], "x postflop-solver", at_least=least)
    if set(SPEED_UPS) == set(IN_THE_MEAN):
        mean = statistics.geometric_mean(SPEED_UPS.values())
        report("solve, mean speed-up", mean, "x postflop-solver", at_least=2)


@pytest.mark.parametrize("name", [*IN_THE_MEAN, "F1"])
def test_wild_twist(race, brief, name):
    if brief and rounds_for(name) == 3:
        pytest.skip("too long for a brief run")
    jobs = job(name, "wild-twist"), job(name)
    result = race(
        f"solve {name} in Wild Twist", *jobs, "hold'em", rounds=rounds_for(name), at_most=2
    )
    check_value(result.peer, CASES[name], TARGET)
    assert result.ours.exploitability <= TARGET


@pytest.mark.skipif(os.cpu_count() < 2, reason="needs two cores")
def test_two_threads(race):
    jobs = job("T2", threads=2), job("T2")
    result = race("solve T2, two threads", *jobs, "one thread", rounds=3, at_least=1.7)
    assert result.ours.to_dict() == result.peer.to_dict()


def test_omaha_hi_lo(cost, brief):
    if brief:
        pytest.skip("too long for a brief run")

    def solve():
        chips = {"pot": 100, "stack": 1000, "stakes": wp.Stakes(limit="pot")}
        return wp.variant("omaha-8").solve(
            ["random", "random"], "Ks 8h 7s 4d 2s", **chips, target=0.005, threads=1
        )

    solution = cost("solve Omaha hi-lo", solve, 1, 25_000 * MILLION, rounds=3).ours
    # With the same range, the seat that acts last has the better of it.
    assert solution.exploitability <= 0.005 and 45 < solution.value[0] < 50


def test_the_memory_of_a_flop(peak_megabytes, report, request):
    program = (
        f"import sys; sys.path.append({str(request.config.rootpath / 'tests')!r})\n"
        "from solver.support import CASES, solve_case\n"
        "print(solve_case(CASES[sys.argv[1]], threads=1, target=0.5).value)"
    )
    (small, _), (large, lines) = peak_megabytes(program, "R3"), peak_megabytes(program, "F1")
    assert lines == 1
    peer = CASES["F1"]["peer_tree_mb"]
    detail = f"postflop-solver's tree takes {peer:.0f} MB"
    report("solve F1, memory", large - small, "MB", at_most=1.5 * peer, detail=detail)
