"""The price of a user's own play."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest

import wildpoker as wp
from effort import LONG, effort
from video import brute_force
from video.support import keeping_deuces
from wildpoker.video import Line, PayTable, pay_table

DEUCES = pay_table("deuces-wild")


def text(cards):
    return " ".join(map(str, cards))


TABLES = {
    "deuces": DEUCES,
    "one-eyed": pay_table("one-eyed-jacks"),
    "named cards": PayTable(
        [*DEUCES.lines, Line(3, holds="2h joker"), Line(2, holds="Kd")], "2", jokers=2
    ),
}


@pytest.mark.skipif(not LONG, reason="the test of suits checks the best hold of every other deal")
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_best_hold_of_every_deal_gives_the_analysis_of_their_classes(table):
    assert table.analyze(lambda hands: table.holds_many(hands)[0]) == table.analyze()


def test_standing_pat_is_paid_as_the_deals_are():
    seen = []

    def stand_pat(hands):
        seen.append(hands.copy())
        hands[:] = 0  # It may do what it likes with its array.
        return np.ones(hands.shape, int)

    result, deals = DEUCES.analyze(strategy=stand_pat), comb(52, 5)
    assert np.array_equal(np.concatenate(seen).T, brute_force.every_hand(52))
    counts = np.bincount(brute_force.every_outcome(DEUCES)).tolist()
    assert list(result.probabilities.values()) == [Fraction(count, deals) for count in counts]
    assert result.cost == DEUCES.analyze().expected_return - result.expected_return
    assert len(result.mistakes) == 100
    worst = result.mistakes[0]
    assert (len(worst.keep), len(worst.best)) == (5, 4)
    best_values = DEUCES.holds_many(np.concatenate(seen))[1]
    pays = np.array([*(line.pays for line in DEUCES.lines), 0])[brute_force.every_outcome(DEUCES)]
    losses = np.sort(best_values - pays)[::-1]
    listed = [float(it.loss) for it in result.mistakes for _ in range(it.deals)]
    assert listed == pytest.approx(losses[: len(listed)])


def test_a_strategy_may_tell_suits_apart():
    table = TABLES[effort("named cards", "deuces")]

    def break_two_royals(hands):
        kept = table.holds_many(hands)[0]
        kept[
            ((hands >= 32) & (hands < 52)).all(axis=1)
            & ((hands % 4 == 0).all(axis=1) | (hands % 4 == 3).all(axis=1))
        ] = False
        return kept

    result, holds = table.analyze(break_two_royals, threads=3), table.holds("Tc Jc Qc Kc Ac")
    loss = 800 - next(hold.value for hold in holds if not hold.keep)
    (mistake,) = result.mistakes
    assert (text(mistake.hand), mistake.keep, mistake.best) == ("Tc Jc Qc Kc Ac", (), mistake.hand)
    assert (mistake.loss, mistake.deals, result.cost) == (
        loss,
        2,
        2 * loss / comb(52 + table.jokers, 5),
    )


def test_a_hold_that_pays_as_much_is_no_mistake():
    table = PayTable([Line(0.1, holds="As")])
    result = table.analyze(lambda hands: hands == 51)
    assert (result.expected_return, result.cost, result.mistakes) == (Fraction(1, 52), 0, ())


def test_the_mistakes_do_not_depend_on_the_threads():
    assert keeping_deuces(threads=1) == keeping_deuces(threads=4)


@pytest.mark.parametrize(
    ("strategy", "error", "message"),
    [
        ("best", TypeError, "strategy must be a function"),
        (lambda hands: None, TypeError, "True for each card kept, not NoneType"),
        (lambda hands: hands, TypeError, "not one of uint8"),
        (lambda hands: hands / 99, TypeError, "not one of float64"),
        (DEUCES.holds_many, TypeError, "from holds_many, give the first"),
        (lambda hands: hands[0] < 4, wp.WildPokerError, r"not one of \(5,\)"),
        (lambda hands: [[True], []], wp.WildPokerError, "rows of different lengths"),
        (lambda hands: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_strategy_that_gives_no_holds_is_refused(strategy, error, message):
    with pytest.raises(error, match=message):
        DEUCES.analyze(strategy)
