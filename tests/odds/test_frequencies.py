"""Exact counts, against the stored tables and against ranking every hand."""

import collections
import itertools
import json
import math
from pathlib import Path

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from odds.support import every_hand
from wildpoker import Category

TABLES = json.loads((Path(__file__).parents[1] / "cases" / "frequencies.json").read_text("utf-8"))


@pytest.mark.parametrize("table", TABLES, ids=lambda t: f"{t['cards']}-{t['jokers']}-{t['rules']}")
def test_the_stored_tables(table):
    counts = wp.frequencies(table["cards"], jokers=table["jokers"], **table["rules"])
    assert [(category.name, n) for category, n in counts.items()] == list(table["counts"].items())


def deck_with(jokers):
    return np.array([*range(52), *map(int, wp.parse_cards(jokers))], np.uint8)


RULES = [
    ("", {"wild": "2 J Kd", "purity": True}),
    ("Xx Xx", {"bug": True, "double_ace_flush": True, "five_of_a_kind": False, "wild": "As"}),
    ("Xr Xh", {"wild": "one-eyed jacks", "purity": "natural"}),
    ("Xx", {"ranking": "ace-to-five", "qualifier": 8, "wild": "K"}),
    ("Xc", {"ranking": "deuce-to-seven", "wild": "red sevens"}),
    ("", {"ranking": "ace-to-six", "runs": "jumpers"}),
    ("", {"runs": "leaners", "wild": "2"}),
]


@pytest.mark.parametrize(("jokers", "fields"), RULES)
@pytest.mark.parametrize("k", [1, 3, 5])
def test_counts_by_score_are_those_of_ranking_every_hand(k, jokers, fields):
    deck = deck_with(jokers)
    scores = wp.evaluate_many(deck[every_hand(len(deck), k)], **fields)
    scores, counts = (array.tolist()[::-1] for array in np.unique(scores, return_counts=True))
    found = wp.frequencies(k, jokers=jokers, by="score", **fields)
    assert list(found.items()) == [(s or None, n) for s, n in zip(scores, counts, strict=True)]


@pytest.mark.parametrize(("jokers", "fields"), RULES)
def test_counts_by_wilds_are_those_of_explaining_every_hand(jokers, fields):
    rules, expected = wp.Rules(**fields), collections.Counter()
    deck = deck_with(jokers).tolist()
    wild = {card for card in deck if card >= 52 or str(wp.Card(card))[0] in rules.wild.split()}
    wild |= {card for card in deck if str(wp.Card(card)) in rules.wild.split()}
    for cards in itertools.combinations(deck, 3):
        hand, held = wp.evaluate(cards, rules), len(wild.intersection(cards))
        expected[(hand.category, hand.wilds_used, held) if hand else (None, None, held)] += 1
    by = ("category", "wilds_used", "wilds_held")
    assert wp.frequencies(3, rules, jokers=jokers, by=by) == expected


def test_a_natural_royal_a_wild_royal_and_four_deuces_are_told_apart():
    counts = wp.frequencies(5, wild="2", by=("category", "wilds_used", "wilds_held"))
    royals = {key[1:]: n for key, n in counts.items() if key[0] is Category.ROYAL_FLUSH}
    assert royals == {(0, 0): 4, (1, 1): 80, (2, 2): 240, (3, 3): 160}
    assert counts[Category.FIVE_OF_A_KIND, 4, 4] == 48
    assert next(iter(counts)) == (Category.FIVE_OF_A_KIND, 1, 1)
    held = wp.frequencies(5, wild="2", by="wilds_held")
    assert held == {n: math.comb(4, n) * math.comb(48, 5 - n) for n in range(5)}
    assert list(wp.frequencies(5, by=["Category"]))[-1] == (Category.HIGH_CARD,)


@pytest.mark.parametrize(("k", "jokers"), [(6, 0), (8, 1), (9, 2)])
def test_counts_sum_to_the_number_of_hands(k, jokers):
    counts = wp.frequencies(k, jokers=jokers, wild="3 9")
    assert sum(counts.values()) == math.comb(52 + jokers, k)
    assert all(type(n) is int and n > 0 for n in counts.values())


TWELVE_JOKERS = "Xx Xx Xx Xx Xx Xx Xr Xb Xc Xd Xh Xs"


@pytest.mark.parametrize(
    "fields",
    [
        {"wild": "2", "ranking": "deuce-to-seven"},
        {"runs": "leaners"},
        *effort([], [{}, {"wild": "2"}]),
    ],
)
def test_twelve_jokers_give_the_counts_of_ranking_every_hand(fields):
    rules = wp.Rules(purity=True, **fields)
    scores = wp.evaluate_many(deck_with(TWELVE_JOKERS)[every_hand(64, 5)], rules)
    expected = dict(zip(*np.unique(scores, return_counts=True), strict=True))
    assert wp.frequencies(5, rules, jokers=TWELVE_JOKERS, by="score") == expected


@pytest.mark.parametrize(("fields", "n_wild"), [({}, 12), ({"wild": "2"}, 16)])
@pytest.mark.parametrize("k", effort([5, 7], range(5, 10)))
def test_twelve_jokers_under_purity_are_counted_at_every_size(k, fields, n_wild):
    held = wp.frequencies(k, jokers=TWELVE_JOKERS, purity=True, by="wilds_held", **fields)
    assert held == {n: math.comb(n_wild, n) * math.comb(64 - n_wild, k - n) for n in range(k + 1)}


def test_the_wilds_used_by_nine_cards_with_twelve_jokers():
    """These were counted with no holding of wild cards standing for another."""
    used = wp.frequencies(9, jokers=TWELVE_JOKERS, wild="2", purity=True, by="wilds_used")
    expected = [1829367328, 6332049640, 9016331284, 6765390980, 2887027000, 710418280]
    assert used == dict(enumerate(expected))


UNEVEN_WILDS = "2 3 4 Js Qh Kd"


@pytest.mark.parametrize(
    ("k", "more", "remedy"),
    [
        (9, {"purity": True}, "fewer wild cards, or neither purity nor wilds_used"),
        (9, {"by": "wilds_used"}, "fewer wild cards, or neither purity nor wilds_used"),
        (9, {"purity": "natural", "ranking": "ace-to-five"}, "purity"),
        (8, {"purity": True, "jokers": TWELVE_JOKERS}, "fewer jokers"),
        (7, {"runs": "jumpers", "jokers": TWELVE_JOKERS}, "fewer jokers, or no runs"),
    ],
)
def test_too_much_work_is_refused_with_its_size_and_a_remedy(k, more, remedy):
    hands = math.comb(64 if "jokers" in more else 52, k)
    limit = "100,000,000" if {"jokers", "purity"} <= set(more) else "1,500,000,000"
    message = f"{hands:,} hands of {k} cards.*limit is {limit}; try fewer cards.*{remedy}"
    with pytest.raises(wp.WildPokerError, match=message):
        wp.frequencies(k, wild=UNEVEN_WILDS, **more)


def test_the_same_wild_cards_are_counted_without_purity():
    assert sum(wp.frequencies(9, wild=UNEVEN_WILDS).values()) == math.comb(52, 9)


def test_hands_that_do_not_qualify_come_last():
    counts = wp.frequencies(5, ranking="ace-to-five", qualifier=8)
    n_lows = math.comb(8, 5) * 4**5
    assert list(counts.items()) == [(Category.HIGH_CARD, n_lows), (None, 2_598_960 - n_lows)]


def test_threads_change_nothing():
    one, three = (wp.frequencies(7, wild="2 Kd", by="score", threads=n) for n in (1, 3))
    assert list(one.items()) == list(three.items())


@pytest.mark.parametrize(
    ("k", "more", "error", "message"),
    [
        (13, {}, wp.WildPokerError, "635,?013,?559,?600"),
        (9, {"runs": "leaners"}, wp.WildPokerError, "3,?679,?075,?400"),
        (26, {}, wp.WildPokerError, "495,918,532,948,104"),
        (0, {}, wp.WildPokerError, "k must be"),
        (53, {}, wp.WildPokerError, "k must be"),
        (5, {"by": "catgory"}, wp.RulesError, "did you mean 'category'"),
        (5, {"by": ()}, wp.RulesError, "one or more"),
        (5, {"by": ("category", "category")}, wp.RulesError, "at most once"),
        (5, {"qualifier": 8}, wp.RulesError, "qualifier"),
        (5, {"jokers": 7}, wp.RulesError, "jokers"),
        (5, {"by": None}, TypeError, "by must be"),
        (5, {"wild": 2}, TypeError, "wild"),
        (5.0, {}, TypeError, "k must be"),
    ],
)
def test_a_bad_or_endless_count_is_refused(k, more, error, message):
    with pytest.raises(error, match=message):
        wp.frequencies(k, **more)
