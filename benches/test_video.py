"""Analysing video poker: the time in yardstick hands, and the memory."""

from fractions import Fraction

import pytest

import wildpoker as wp
from harness import MILLION, clear_caches
from wildpoker.video import PayTable, pay_table, pay_tables

RETURNS = {
    "jacks-or-better": Fraction(1653526326983, 1661102543100),
    "deuces-wild": Fraction(32187682693, 31944279675),
    "one-eyed-jacks": Fraction(1998927188051, 1993323051720),
}
NEW_COST, ANOTHER_PAY_COST = 30 * MILLION, 10 * MILLION
each_table = pytest.mark.parametrize("name", RETURNS)

# As many lines and jokers as a table may have, with wild cards that tell every suit apart.
LARGEST = """PayTable(
    [
        Line(1 + 13 * step + rank, hand, ranks=letter)
        for step, hand in enumerate(["pair", "three of a kind", "four of a kind", "five of a kind"])
        for rank, letter in enumerate("23456789TJQKA")
    ]
    + [Line(100, "four of a kind", ranks="2", kicker=letter) for letter in "3456789TJQKA"],
    wild="Ac Kd Qh",
    jokers=2,
)"""
# Python's expression for the tables that one process analyses, and how many they are.
PROCESSES = {
    "one table": ("[pay_table('jacks-or-better')]", 1),
    "every table": ("map(pay_table, pay_tables())", len(pay_tables())),
    "the largest table": (f"[{LARGEST}]", 1),
}


@each_table
def test_a_new_table(cost, name):
    def analyze():
        return pay_table(name).analyze(threads=1)

    result = cost(f"video, new {name}", analyze, 1, NEW_COST, setup=clear_caches, rounds=8)
    assert result.ours.expected_return == RETURNS[name]


@each_table
def test_another_pay(cost, name):
    earlier = pay_table(name).with_pays({"natural royal": 976.5})

    def setup():
        clear_caches()
        earlier.analyze()

    def analyze():
        return earlier.with_pays({"natural royal": 800}).analyze(threads=1)

    title = f"video, another pay of {name}"
    result = cost(title, analyze, 1, ANOTHER_PAY_COST, setup=setup, rounds=8)
    assert result.ours.expected_return == RETURNS[name]


def test_a_table_that_tells_every_suit_apart(cost):
    lines = pay_table("deuces-wild").lines
    expected = PayTable(lines, wild="As Kh Qd").analyze().expected_return

    def analyze():
        return PayTable(lines, wild="Ac Kd Qh").analyze(threads=1)

    title = "video, new with no suits alike"
    result = cost(title, analyze, 1, NEW_COST, setup=clear_caches, rounds=3)
    assert result.ours.expected_return == expected


def test_the_best_holds(cost, brief):
    table, rows = pay_table("deuces-wild"), 200_000 if brief else MILLION
    hands = wp.random_hands(rows, 5, seed=1)
    result = cost("video, a best hold", lambda: table.holds_many(hands, threads=1), rows, None)
    assert result.ours[1].mean() == pytest.approx(RETURNS["deuces-wild"], abs=0.03)


@pytest.mark.parametrize("name", PROCESSES)
def test_memory(report, peak_megabytes, brief, name):
    if brief and name != "one table":
        pytest.skip("one table stands for the others")
    tables, count = PROCESSES[name]
    program = (
        "from wildpoker.video import Line, PayTable, pay_table, pay_tables\n"
        f"for table in {tables}: print(float(table.analyze(threads=8).expected_return))"
    )
    megabytes, lines = peak_megabytes(program)
    assert lines == count
    report(f"video, memory, {name}", megabytes, "MB")


def test_pricing_a_strategy(race):
    table, hands = pay_table("deuces-wild"), wp.random_hands(200_000, 5, seed=1)
    result = race(
        "video, a deal of analyze with a strategy",
        lambda: table.analyze(strategy=lambda deals: deals // 4 == 0, threads=1),
        lambda: table.holds_many(hands, threads=1),
        "holds_many",
        units=2_598_960,
        peer_units=len(hands),
        at_most=1,
        rounds=3,
    )
    assert result.ours.expected_return + result.ours.cost == table.analyze().expected_return
    # The worst is to break up a natural royal flush.
    assert result.ours.mistakes[0].loss == pytest.approx(800, abs=1)
