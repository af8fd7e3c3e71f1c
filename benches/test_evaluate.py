"""`evaluate` and `evaluate_many` beside plain evaluators, on one thread."""

import numpy as np
import pytest

import reference
import wildpoker as wp
from harness import check_against_reference, dense_ranks, hand_texts

# The highest cost in yardstick hands with deuces or nothing wild, and with other rules.
USUAL_COST, OTHER_COST = 0.5, 1.33
USUAL = {"no wilds": {}, "deuces": {"wild": "2"}}
OTHERS = {
    "nine wilds": {"wild": "2 J Kd"},
    "the bug": {"bug": True},
    "deuces, purity": {"wild": "2", "purity": True},
    "deuces, ace-to-five": {"wild": "2", "ranking": "ace-to-five"},
    "deuces, deuce-to-seven": {"wild": "2", "ranking": "deuce-to-seven"},
}


@pytest.mark.each_kernel
@pytest.mark.parametrize("name", USUAL | OTHERS)
def test_seven_cards(cost, yardstick, name):
    fields, out = (USUAL | OTHERS)[name], np.empty(yardstick.rows, np.uint32)
    hands = yardstick.hands
    if "bug" in fields:
        hands = wp.random_hands(yardstick.rows, 7, jokers=1, seed=0)
    result = cost(
        f"evaluate_many, seven cards, {name}",
        lambda: wp.evaluate_many(hands, threads=1, out=out, **fields),
        yardstick.rows,
        USUAL_COST if name in USUAL else OTHER_COST,
    )
    check_against_reference(hands, result.ours, **fields)
    if not fields:
        assert dense_ranks(result.ours) == dense_ranks(result.peer)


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
