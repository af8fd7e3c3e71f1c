"""Hands whose answers come from outside the package."""

import itertools
import json
from collections import defaultdict

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from evaluation.helpers import TESTS, all_hands, json_lines, score, texts

CASES = json_lines("cases/hands.jsonl")
TABLES = json.loads((TESTS / "cases/frequencies.json").read_text(encoding="utf-8"))

DEUCES = {"wild": "2"}
BUG = {"bug": True}
NO_FIVES = {"five_of_a_kind": False}
DOUBLE_ACE = {"double_ace_flush": True}
LEANERS = {"runs": "leaners"}
JUMPERS = {"runs": "jumpers"}
LEANING_BOARD = LEANERS | {"board": "4s 5h 8s Jd Kd", "use": 2}
EIGHT_LOW = {"ranking": "ace-to-five", "qualifier": 8}
ACE_TO_SIX = {"ranking": "ace-to-six"}
DEUCE_TO_SEVEN = {"ranking": "deuce-to-seven"}


def summary(hand):
    return hand and {
        "category": hand.category.name,
        "ranks": hand.ranks,
        "wilds_used": hand.wilds_used,
    }


def evaluate(case):
    return wp.evaluate(case["cards"], board=case.get("board"), use=case.get("use"), **case["rules"])


def test_every_stored_hand():
    assert len(CASES) == 6000
    assert [case for case in CASES if summary(evaluate(case)) != case["hand"]] == []


def test_every_stored_hand_in_bulk():
    alike = defaultdict(list)
    for case in CASES:
        alike[wp.Rules(**case["rules"]), case.get("use")].append(case)
    for (rules, use), cases in alike.items():
        hands = [case["cards"] for case in cases]
        boards = [case.get("board", "").split() for case in cases]
        scores = wp.evaluate_many(hands, rules, board=boards, use=use)
        assert scores.tolist() == [getattr(evaluate(case), "score", 0) for case in cases]


@pytest.mark.parametrize(
    ("cards", "arguments", "category", "ranks", "wilds_used"),
    [
        ("Ks As Kc 2d 4h 6h 6c", DEUCES, "FULL_HOUSE", "KKK66", 1),
        ("5c 6h 7d 9c 4d 2s Tc", DEUCES, "STRAIGHT", "T9876", 1),
        ("Ad As Ac Th 2d Xx Xx", {}, "FIVE_OF_A_KIND", "AAAAA", 2),
        ("Ad As Ac Th 2d Xx Xx", NO_FIVES, "FOUR_OF_A_KIND", "AAAAK", 2),
        ("Kh Tc As 3s 2h", DEUCES, "ONE_PAIR", "AAKT3", 1),
        ("2c 4s 5h 4h 5c 9h 9c Kd", {}, "TWO_PAIR", "9955K", 0),
        ("Ac 2d 3h 4s 5c", {}, "STRAIGHT", "5432A", 0),
        ("Qc Kd Ah 2s 3c", {}, "HIGH_CARD", "AKQ32", 0),
        ("Ah 9h 7h 4h Xx", {}, "FLUSH", "AK974", 1),
        ("Ah 9h 7h 4h Xx", DOUBLE_ACE, "DOUBLE_ACE_FLUSH", "AA974", 1),
        ("Kh 9h 7h Xx Xx", DOUBLE_ACE, "DOUBLE_ACE_FLUSH", "AAK97", 2),
        ("Ah 9h 7h 4h Xb", {}, "ONE_PAIR", "AA974", 1),
        ("Qc Qd Qh Qs Xx", NO_FIVES, "FOUR_OF_A_KIND", "QQQQA", 1),
        ("Kc Kd 7h 4s Xx", BUG, "ONE_PAIR", "KKA74", 1),
        ("Ac Ad Ah As Xx", BUG, "FIVE_OF_A_KIND", "AAAAA", 1),
        ("Ac Ad Ah As Xx", BUG | NO_FIVES, "FOUR_OF_A_KIND", "AAAAK", 1),
        ("Kc Kd Kh Ac Xx", BUG | {"wild": "A"}, "FOUR_OF_A_KIND", "KKKKA", 2),
        ("Ac 2d 4h 5s Xx", BUG | EIGHT_LOW, "HIGH_CARD", "5432A", 1),
        ("7h 5h 4h 3h Xx", DEUCE_TO_SEVEN, "HIGH_CARD", "75432", 1),
        ("7h 5h 4h 3h Xh", DEUCE_TO_SEVEN, "ONE_PAIR", "33754", 1),
        ("Ac 2d 3h 4s 5c", ACE_TO_SIX, "STRAIGHT", "5432A", 0),
        ("Tc Jd Qh Ks Ac", ACE_TO_SIX, "HIGH_CARD", "KQJTA", 0),
        ("Ac Kd Qh Js Tc 2d 3s", DEUCES, "STRAIGHT", "AKQJT", 0),
        ("2h 3h 4h 5h 6h", DEUCES, "STRAIGHT_FLUSH", "76543", 1),
        ("Ah Kh Qh Jh", {}, "HIGH_CARD", "AKQJ", 0),
        ("2h 3h 4h Jd 8d", LEANERS, "STRAIGHT_FLUSH", "QJT98", 3),
        ("5h 6h Js Qs Ac", LEANERS, "STRAIGHT", "AKQJT", 2),
        ("Kc Ac 2c 9d 9h", LEANERS, "FIVE_OF_A_KIND", "99999", 3),
        ("Qd Ad 3d 8c 8h", JUMPERS, "FIVE_OF_A_KIND", "88888", 3),
        ("2d 3h 4h 8d", LEANING_BOARD, "ROYAL_FLUSH", "AKQJT", 3),
        ("2d 3h 4h 8d", LEANING_BOARD | EIGHT_LOW, "HIGH_CARD", "8432A", 2),
        ("Ad 3c 6h 6s", LEANING_BOARD, "ROYAL_FLUSH", "AKQJT", 2),
        ("Ad 3c 6h 6s", LEANING_BOARD | EIGHT_LOW, "HIGH_CARD", "5432A", 1),
    ],
)
def test_a_worked_example(cards, arguments, category, ranks, wilds_used):
    hand = wp.evaluate(cards, **arguments)
    assert (hand.category.name, hand.ranks, hand.wilds_used) == (category, ranks, wilds_used)


@pytest.mark.parametrize(
    ("arguments", "best_first"),
    [
        ({"board": "10s Jd Qc 6d 5c"}, ["9h Ks", "9s Ah"]),
        (DEUCE_TO_SEVEN, ["Kc 5d 4h 3s 2c", "Ac 2d 3h 4s 5c", "2c 2d 7h 8s 9c"]),
        (DOUBLE_ACE, ["2c 2d 2h 3c 3d", "Ah 9h 5h 4h Xh", "Ac Kc Qc Jc 9c"]),
        ({}, ["Ac Ad 2c", "Ac Ad", "Kc Kd Qc Jc 9d", "Ac 2d", "Ac"]),
        ({"ranking": "ace-to-five"}, ["Kc Kd Kh Ks Qc", "Ac 2d 3h 4s", "Ac 2d 3h", "Kc Kd", "Ac"]),
        (DEUCES | {"purity": True}, ["Ac Ad 2c 9h 8h", "Ac 2d 2c 9h 8s", "Kc Kd Kh 9h 8h"]),
    ],
)
def test_the_order_of_some_hands(arguments, best_first):
    hands = [wp.evaluate(cards, **arguments) for cards in best_first]
    assert all(better > worse for better, worse in itertools.pairwise(hands))


def test_the_best_ace_to_six_lows():
    hands = np.vstack([block.copy() for block in all_hands(52, 5)])
    _, rows = np.unique(wp.evaluate_many(hands, **ACE_TO_SIX), return_index=True)
    best = [wp.evaluate(hands[row], **ACE_TO_SIX).ranks for row in rows[:-10:-1]]
    assert " ".join(best) == "6432A 6532A 6542A 6543A 7432A 7532A 7542A 7543A 75432"


def test_a_sixth_card_breaks_no_tie():
    first, second = (wp.evaluate(own, board="9c Kh Kd 9s Ah") for own in ("Qc 5h", "5d Jd"))
    assert first == second
    assert first.ranks == "KK99A"


def test_natural_purity_tells_only_none_from_some():
    hands = "Ac Ad Ah 9h 8h", "Ac Ad 2c 9h 8h", "Ac 2d 2c 9h 8s"
    none, one, two = (score(cards, wild="2", purity="natural") for cards in hands)
    assert none > one == two
    assert len({score(cards, wild="2") for cards in hands}) == 1


@pytest.mark.parametrize("cards", ["9c 4d 3h 2s Ac", "4d 4c 3h 2s Ac", "4d 3h 2s Ac"])
def test_a_low_that_does_not_qualify(cards):
    assert wp.evaluate(cards, **EIGHT_LOW) is None
    assert wp.evaluate_many([cards], **EIGHT_LOW).tolist() == [0]


def test_a_hand_shows_what_was_held():
    hand = wp.evaluate("Kh Tc As 3s 2h", **DEUCES)
    assert texts(hand.cards) == "As 2h Kh Tc 3s"
    assert hand.plays_as[1].rank == "A"


def test_an_omaha_hand_needs_its_board():
    with pytest.raises(wp.WildPokerError, match="three board cards are needed"):
        wp.evaluate("Ad Jd Js Qh", use=2)


def test_the_uci_hands(public_data):
    rows = np.loadtxt(public_data / "uci/poker-hand-training-true.data", int, delimiter=",")
    suits = np.array([0, *map("cdhs".index, "hsdc")])[rows[:, 0:10:2]]
    ranks = (rows[:, 1:10:2] - 2) % 13
    plain = [kind for kind in wp.Category if kind is not wp.Category.DOUBLE_ACE_FLUSH]
    assert len(rows) == 25_010
    found = wp.categories(wp.evaluate_many(ranks * 4 + suits))
    assert np.array_equal(found, np.array(plain)[rows[:, 10]])


@pytest.mark.parametrize(
    "table",
    effort([it for it in TABLES if it["cards"] < 7 or it["jokers"]], TABLES),
    ids=lambda table: "{cards} cards, {jokers} jokers, {rules}".format(**table),
)
def test_counting_every_hand(table):
    rules, counts = wp.Rules(**table["rules"]), np.zeros(len(wp.Category), np.int64)
    for block in all_hands(52 + table["jokers"], table["cards"]):
        counts += np.bincount(wp.categories(wp.evaluate_many(block, rules)), minlength=len(counts))
    assert {kind.name: counts[kind] for kind in wp.Category if counts[kind]} == table["counts"]
