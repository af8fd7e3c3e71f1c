"""`evaluate` and `evaluate_many` beside plain evaluators, on one thread."""

import numpy as np
import pytest

import reference
import wildpoker as wp
from harness import check_against_reference, dense_ranks, hand_texts, some_rows

# The rules, and their highest cost in yardstick hands.
SEVEN_CARDS = {
    "no wilds": ({}, 0.45),
    "deuces": ({"wild": "2"}, 0.45),
    "nine wilds": ({"wild": "2 J Kd"}, 0.55),
    "the bug": ({"bug": True}, 1.33),
    "deuces, purity": ({"wild": "2", "purity": True}, 1.33),
    "deuces, ace-to-five": ({"wild": "2", "ranking": "ace-to-five"}, 1.33),
    "deuces, deuce-to-seven": ({"wild": "2", "ranking": "deuce-to-seven"}, 1.33),
}
OMAHA = {
    "deuces": {"wild": "2"},
    "deuces, purity": {"wild": "2", "purity": True},
    "the bug": {"bug": True},
    "deuce-to-seven": {"ranking": "deuce-to-seven"},
}


@pytest.mark.each_kernel
@pytest.mark.parametrize("name", SEVEN_CARDS)
def test_seven_cards(cost, yardstick, name):
    (fields, target), out = SEVEN_CARDS[name], np.empty(yardstick.rows, np.uint32)
    hands = yardstick.hands
    if "bug" in fields:
        hands = wp.random_hands(yardstick.rows, 7, jokers=1, seed=0)
    result = cost(
        f"evaluate_many, seven cards, {name}",
        lambda: wp.evaluate_many(hands, threads=1, out=out, **fields),
        yardstick.rows,
        target,
    )
    check_against_reference(hands, result.ours, **fields)
    if not fields:
        assert dense_ranks(result.ours) == dense_ranks(result.peer)


@pytest.mark.each_kernel
def test_seven_cards_without_the_planes(cost, yardstick):
    """The planes take only a whole deck, so this is what the lanes make of the same work."""
    deck, out = "2 4 5 6 7 8 9 T J Q K A", np.empty(yardstick.rows, np.uint32)
    hands = wp.random_hands(yardstick.rows, 7, deck=deck, seed=0)
    result = cost(
        "evaluate_many, seven cards, deuces, no threes",
        lambda: wp.evaluate_many(hands, wild="2", deck=deck, threads=1, out=out),
        yardstick.rows,
        1.33,
    )
    check_against_reference(hands, result.ours, wild="2")


@pytest.mark.each_kernel
@pytest.mark.parametrize("name", OMAHA)
def test_omaha(cost, yardstick, name):
    fields = OMAHA[name]
    cards = wp.random_hands(yardstick.rows // 40, 9, jokers=int("bug" in fields), seed=2)
    hands, boards = cards[:, :4].copy(), cards[:, 4:].copy()
    result = cost(
        f"evaluate_many, Omaha, {name}",
        lambda: wp.evaluate_many(hands, board=boards, use=2, threads=1, **fields),
        len(hands),
        15,
    )
    for row in some_rows(hands, 500):
        assert result.ours[row] == wp.evaluate(hands[row], board=boards[row], use=2, **fields).score


@pytest.fixture(scope="module")
def hands(brief):
    return wp.random_hands(5_000 if brief else 100_000, 7, seed=1)


@pytest.fixture(scope="module")
def texts(hands):
    return hand_texts(hands)


def check_texts(hands, scores, peer_scores):
    """Ours had deuces wild, and the peer, whose larger number must win, had no wild cards."""
    check_against_reference(hands, scores, wild="2")
    assert dense_ranks(peer_scores) == dense_ranks(wp.evaluate_many(hands))


def test_one_text_beside_phevaluator(race, hands, texts):
    peer, evaluate = pytest.importorskip("phevaluator").evaluate_7cards, wp.evaluate
    result = race(
        'evaluate(text, wild="2").score beside phevaluator',
        lambda: [evaluate(text, wild="2").score for text in texts],
        lambda: [peer(*text.split()) for text in texts],
        "phevaluator",
        units=len(texts),
        at_least=1,
    )
    check_texts(hands, result.ours, np.negative(result.peer))


def test_one_text_beside_eval7(race, hands, texts):
    eval7, evaluate = pytest.importorskip("eval7"), wp.evaluate
    cards = {text: eval7.Card(text) for text in reference.CARDS}
    result = race(
        'evaluate(text, wild="2").score beside eval7',
        lambda: [evaluate(text, wild="2").score for text in texts],
        lambda: [eval7.evaluate([cards[card] for card in text.split()]) for text in texts],
        "eval7",
        units=len(texts),
    )
    check_texts(hands, result.ours, result.peer)


def test_one_text_beside_poker_equity(race, hands, texts):
    peer, evaluate = pytest.importorskip("poker_equity").score_batch, wp.evaluate
    rules = wp.Rules(wild="2")
    result = race(
        "evaluate(text, rules).score",
        lambda: [evaluate(text, rules).score for text in texts],
        lambda: [peer("high", [text])[0] for text in texts],
        "poker-equity",
        units=len(texts),
        at_least=1,
    )
    check_texts(hands, result.ours, np.negative(result.peer))


def test_many_texts_beside_poker_equity(race, hands, texts):
    peer = pytest.importorskip("poker_equity").score_batch
    result = race(
        'evaluate_many(texts, wild="2")',
        lambda: wp.evaluate_many(texts, wild="2", threads=1),
        lambda: peer("high", texts),
        "poker-equity",
        units=len(texts),
        at_least=3,
    )
    check_texts(hands, result.ours, np.negative(result.peer))
