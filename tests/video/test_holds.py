"""Which line pays a hand and what to hold, against brute force."""

from fractions import Fraction

import numpy as np
import polars as pl
import pytest

import wildpoker as wp
from effort import effort
from video import brute_force
from video.brute_force import ODD_TABLE
from wildpoker.video import Line, PayTable, pay_table

DEUCES = pay_table("deuces-wild")
TABLES = {
    "kickers": pay_table("double-double-bonus"),
    "deuces": pay_table("bonus-deuces"),
    "one-eyed": pay_table("one-eyed-jacks"),
    "odd": ODD_TABLE,
}
each_table = pytest.mark.parametrize(
    "table", [pytest.param(TABLES[name], id=name) for name in effort(["odd"], TABLES)]
)


def some_hands(table, each):
    """Hands of every line and of none, since few random hands are paid, each in a random order."""
    chance, outcomes = np.random.default_rng(1), brute_force.every_outcome(table)
    kinds = (np.flatnonzero(outcomes == outcome) for outcome in range(len(table.lines) + 1))
    rows = np.concatenate([chance.choice(kind, each) for kind in kinds if len(kind)])
    return chance.permuted(brute_force.every_hand(52 + table.jokers)[:, rows].T, axis=1)


def text(cards):
    return " ".join(map(str, cards))


@each_table
def test_pays_and_holds_are_those_of_brute_force(table):
    hands = some_hands(table, effort(40, 100))
    for hand, outcome in zip(hands, brute_force.outcomes_of(table, hands), strict=True):
        assert table.pays(hand) == (*table.lines, None)[outcome]
    for hand in [
        *some_hands(table, 1)[:: effort(2, 1)],
        *wp.random_hands(effort(2, 6), 5, jokers=table.jokers, seed=2),
    ]:
        holds = table.holds(hand)
        found = {frozenset(map(int, hold.keep)): hold.counts for hold in holds}
        assert found == brute_force.every_hold(table, hand)
        moments = [brute_force.mean_and_variance(table, hold.counts) for hold in holds]
        assert moments == sorted(moments, key=lambda it: (-it[0], it[1]))
        assert [(it.value, it.variance) for it in holds] == [(a, float(b)) for a, b in moments]
        assert all(sorted(map(int, it.keep + it.discard)) == sorted(hand) for it in holds)


@pytest.mark.parametrize("table", [DEUCES, ODD_TABLE], ids=["deuces", "odd"])
def test_many_hands_have_the_best_hold_of_each(table):
    hands = wp.random_hands(20_003, 5, jokers=table.jokers, seed=3)
    kept, values = table.holds_many(hands, threads=3)
    assert (kept.dtype, kept.shape, values.shape) == (bool, hands.shape, (len(hands),))
    for row in [*range(0, len(hands), effort(331, 67)), -1]:
        best = table.holds(hands[row])[0]
        assert hands[row][kept[row]].tolist() == list(map(int, best.keep))
        assert values[row] == pytest.approx(best.value, rel=1e-14)


def test_five_nines_are_broken_to_draw_to_three_deuces():
    best, second, *others = DEUCES.holds("2c 2d 2h 9s 9c")
    assert (text(best.keep), text(best.discard), len(others)) == ("2c 2d 2h", "9s 9c", 30)
    assert (best.value, best.counts["four deuces"]) == (Fraction(16277, 1081), 46)
    assert (len(second.keep), second.value) == (5, 15)


@pytest.mark.parametrize(
    ("more", "kept"), [(0, "As Kd 9h 5c 2c"), (Fraction(1, 10**80), "9h 5c 2c Kd")]
)
def test_the_least_more_pay_wins_and_then_the_least_variance(more, kept):
    # To throw the ace is worth 1/47 of 47, and to keep it is worth 1.
    lines = [Line(1, holds="As Kd 9h 5c 2c"), Line(47 + more, holds="Ah Kd 9h 5c 2c")]
    table, hand = PayTable(lines), wp.parse_cards("As Kd 9h 5c 2c")
    assert set(table.holds(hand)[0].keep) == set(wp.parse_cards(kept))
    assert table.holds_many([hand])[0].tolist() == [[not more, True, True, True, True]]


def test_the_best_hold_does_not_depend_on_the_order_of_the_cards():
    orders = np.random.default_rng(4).permuted([wp.parse_cards("5c 5d 9h 9s Kc")] * 20, axis=1)
    codes = orders.astype(int)
    kept = {
        frozenset(row[mask]) for row, mask in zip(codes, DEUCES.holds_many(codes)[0], strict=True)
    }
    assert [len(cards) for cards in kept] == [2]


@pytest.mark.parametrize(
    ("line", "wild", "made", "not_made"),
    [
        (Line(1, "natural royal"), "Js", "Ts Js Qs Ks As", "Th Js Qh Kh Ah"),
        (Line(1, "wild royal"), "Js", "Ts Js Qs Ks As", "Th Jh Qh Kh Ah"),
        (Line(1, "straight flush"), "", "Th Jh Qh Kh Ah", "Jh Qh Kh Ah 2h"),
        (Line(1, "flush"), "2", "2c 6h 7h 8h 9h", "2c 6h 6d 8h 9h"),
        (Line(1, "straight"), "", "Ah 2h 3h 4h 5h", "Kh Ah 2d 3h 4h"),
        (Line(1, "full house"), "2", "2c 2d 9h 9s 9d", "2c 9c 9h 9s 9d"),
        (Line(1, "two pair"), "", "4c 4d 9h 9s 9d", "4c 9c 9h 9s 9d"),
        (Line(1, "pair", ranks="K"), "2", "2c 9c 9h 9s Kd", "2c 9c 9h 9s Qd"),
        (Line(1, "four of a kind", kicker="3"), "2", "2c 9c 9h 9s 9d", "2c 9c 9h 9s 4d"),
        (Line(1, holds="2c 2d 2h 2s", kicker="A"), "2", "2c 2d 2h 2s Xx", "2c 2d 2h Xx As"),
    ],
)
def test_what_makes_a_line(line, wild, made, not_made):
    table = PayTable([line], wild, jokers=1)
    assert (table.pays(made), table.pays(not_made)) == (line, None)


def test_of_lines_that_pay_the_same_the_first_pays():
    lines = [Line(2, "straight"), Line(2, "flush")]
    assert PayTable(lines).pays("5h 6h 7h 8h 9h").name == "straight"
    assert PayTable(lines[::-1]).pays("5h 6h 7h 8h 9h").name == "flush"


def test_many_hands_may_be_in_any_container():
    texts = ["2c 2d 2h 9s 9c", "A♠ 10♠ J♠ 4d 9♠"]
    codes = np.array([[int(card) for card in wp.parse_cards(it)] for it in texts])
    expected = [it.tolist() for it in DEUCES.holds_many(codes.astype(np.uint8))]
    for hands in (texts, codes, np.asfortranarray(codes), pl.Series(texts), pl.DataFrame(codes)):
        assert [it.tolist() for it in DEUCES.holds_many(hands)] == expected
    assert [it.shape for it in DEUCES.holds_many([])] == [(0, 5), (0,)]


@pytest.mark.parametrize(
    ("hand", "error", "message"),
    [
        ([0, 1, 2, 3, 255], wp.CardError, "five cards, not 4"),
        ([0, 1, 2, 3, 3], wp.DuplicateCardError, "2s appears twice"),
        ([0, 1, 2, 3, 52], wp.DealError, "joker Xx .* not in this game's deck"),
        ([0, 1, 2, 3, 64], wp.CardError, "64 is not a card's code"),
        ([0, 1, 2, 3, -1], wp.CardError, "-1 is not a card's code"),
    ],
)
def test_a_bad_hand_is_refused(hand, error, message):
    for call in (DEUCES.pays, DEUCES.holds):
        with pytest.raises(error, match=message):
            call(hand)
    hands = wp.random_hands(9000, 5, seed=1).astype(int)
    hands[[5000, 8999]] = hand
    with pytest.raises(error, match=f"row 5000: .*{message}"):
        DEUCES.holds_many(hands)


def test_rows_of_another_width_are_refused():
    with pytest.raises(wp.DealError, match=r"\(n, 5\) in video poker, not \(3, 7\)"):
        DEUCES.holds_many(wp.random_hands(3, 7))
