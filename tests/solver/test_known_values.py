"""Values that others have found, and what the answer must not depend on."""

import os
import subprocess
import sys

import numpy as np
import pytest

import wildpoker as wp
from effort import LONG
from solver.support import (
    CASES,
    KUHN,
    KUHN_STAKES,
    LEDUC,
    LEDUC_STAKES,
    RIVER,
    check_value,
    solve_case,
)
from wildpoker import _core


@pytest.mark.parametrize("name", CASES)
def test_a_holdem_spot_has_the_value_that_another_solver_found(name):
    spot = CASES[name]
    target = 1e-5 if name[0] in "RL" else 0.001 if LONG or name == "T1" else 0.01
    check_value(solve_case(spot, target=target), spot, target)


def test_kuhn_poker():
    solution = KUHN.solve(stakes=KUHN_STAKES, stack=10, target=1e-5)
    assert solution.value == pytest.approx((-1 / 18, 1 / 18), abs=4e-5)
    # The second seat has only one equilibrium: it bluffs a jack and calls with a queen, a third.
    assert [str(wp.Card(card)) for (card,) in solution.node("check").hands] == ["Ks", "Qs", "Js"]
    assert solution.node("check").strategy[:, 1] == pytest.approx([1, 0, 1 / 3], abs=0.002)
    assert solution.node("bet 1").strategy[:, 1] == pytest.approx([1, 1 / 3, 0], abs=0.002)


def test_leduc_poker():
    solution = LEDUC.solve(stakes=LEDUC_STAKES, stack=100, target=1e-6)
    assert solution.value == pytest.approx((-0.085606, 0.085606), abs=4.5e-6)


def test_the_nuts_or_nothing_against_a_bluff_catcher():
    """A pot-sized bet is a third bluffs, and is called half of the time."""
    arguments = RIVER | {"ranges": ["AA, 33", "QQ"], "stack": 100, "bets": [1], "target": 1e-5}
    solution = wp.variant("holdem").solve(**arguments)
    assert solution.value[0] == pytest.approx(75, abs=0.01)
    node = solution.node("bet 100")
    assert node.weights @ node.strategy == pytest.approx([0.5, 0.5], abs=0.001)
    assert node.values == pytest.approx(np.zeros((6, 2)), abs=0.1)


def arrays_of(solution, *line):
    node = solution.node(*line)
    return [solution.value, solution.exploitability, node.strategy.tolist(), node.values.tolist()]


def test_the_threads_do_not_change_a_bit():
    solutions = [solve_case(CASES["T1"], threads=n, target=0.02) for n in (1, 2, 5)]
    results = [arrays_of(it) + arrays_of(it, "check", "check", "Ah") for it in solutions]
    assert results[0] == results[1] == results[2]


def test_the_kernel_does_not_change_a_bit():
    program = (
        "import wildpoker as wp\n"
        "for game, hands in ('wild-twist', ['W*, 99+', 'A2s+']), ('omaha-8', ['AA23', 'KK45']):\n"
        "    it = wp.variant(game).solve(hands, 'Ks Ts 7s 4d', pot=20, stack=4, target=0.01)\n"
        "    print(it.value, it.node().strategy.tolist())"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"WILDPOKER_KERNEL": kernel}
        )
        for kernel in _core.kernels()
    }
    assert len(outputs) == 1


def test_suits_that_are_alike_are_solved_once_and_read_alike():
    arguments = RIVER | {"board": "Ks Ts 7s 2s", "stack": 100, "target": 0.01}
    solution = wp.variant("holdem").solve(**arguments)
    with pytest.raises(wp.WildPokerError, match="needs about"):
        wp.variant("holdem").solve(**arguments, dead="3c 4d", max_memory_gb=0.0009)
    wp.variant("holdem").solve(**arguments, max_memory_gb=0.0009)
    hearts, clubs = (solution.node("check", "check", it).to_frame() for it in ("Ah", "Ac"))
    swap = str.maketrans("hc", "ch")
    by_hand = [
        {frozenset(hand.split()): row for hand, _, *row in rows}
        for rows in (hearts.assign(hand=hearts.hand.str.translate(swap)).values, clubs.values)
    ]
    assert by_hand[0] == {hand: pytest.approx(row, rel=1e-12) for hand, row in by_hand[1].items()}


@pytest.mark.parametrize("name", ["pineapple", "crazy-pineapple", "irish"])
def test_after_a_discard_a_range_is_of_the_cards_that_are_left(name):
    arguments = RIVER | {"board": "Ks Th 7s 4d", "stack": 50, "target": 0.01}
    assert arrays_of(wp.variant(name).solve(**arguments)) == arrays_of(
        wp.variant("holdem").solve(**arguments)
    )


def test_cards_that_have_been_shown_are_known_to_both_seats():
    hands = ["(A, 9) Ah Kd 7c 2c", "(8, 3) 8d 8c Jh 5s"]
    chips = {"pot": 40, "stack": 100, "stakes": wp.Stakes(small_bet=10)}
    anaconda = wp.variant("anaconda").solve(hands, **chips)
    stud = wp.variant("stud5", pot="split", qualifier=wp.variant("anaconda").qualifier)
    assert arrays_of(anaconda) == arrays_of(stud.solve(hands, **chips))
