"""Analysing video poker, in yardstick hands."""

from fractions import Fraction

import pytest

import wildpoker as wp
from wildpoker.video import PayTable, machines, pay_table

RETURNS = {
    "jacks-or-better": Fraction(1653526326983, 1661102543100),
    "deuces-wild": Fraction(32187682693, 31944279675),
    "one-eyed-jacks": Fraction(1998927188051, 1993323051720),
}
each_table = pytest.mark.parametrize("name", RETURNS)


@each_table
def test_a_new_table(cost, name):
    def analyze():
        machines._CACHE.clear()
        return pay_table(name).analyze(threads=1)

    result = cost(f"video, new {name}, in millions", analyze, 1_000_000, 30)
    assert result.ours.expected_return == RETURNS[name]


@each_table
def test_another_pay(cost, name):
    table = pay_table(name)
    earlier = table.with_pays({"natural royal": 976.5})
    machines._CACHE.clear()
    kept = machines.machine_of(earlier)

    def analyze():
        machines._CACHE.clear()
        machines._CACHE[earlier,] = kept
        return earlier.with_pays({"natural royal": 800}).analyze(threads=1)

    result = cost(f"video, another pay of {name}, in millions", analyze, 1_000_000, 10)
    assert result.ours.expected_return == RETURNS[name]


def test_a_table_that_tells_every_suit_apart(cost):
    lines = pay_table("deuces-wild").lines
    expected = PayTable(lines, wild="As Kh Qd").analyze().expected_return

    def analyze():
        machines._CACHE.clear()
        return PayTable(lines, wild="Ac Kd Qh").analyze(threads=1)

    result = cost("video, new with no suits alike, in millions", analyze, 1_000_000, 30, rounds=3)
    assert result.ours.expected_return == expected


def test_the_best_holds(cost, brief):
    table, hands = pay_table("deuces-wild"), wp.random_hands(200_000 if brief else 10**6, 5, seed=1)
    table.holds(hands[0])
    result = cost(
        "video, a best hold", lambda: table.holds_many(hands, threads=1), len(hands), None
    )
    assert result.ours[1].mean() == pytest.approx(RETURNS["deuces-wild"], abs=0.03)
