"""`explain_many` and `wild_ranks`, held to `evaluate` one row at a time."""

import pickle

import numpy as np
import polars as pl
import pytest

import wildpoker as wp
from evaluation.kernel_work import USUAL_RULES, crowded_hands, every_rule_mix

RANKS = "23456789TJQKA"


def as_row(hand):
    """What `explain_many` has for a hand."""
    if hand is None:
        return 0, 255, 0, [255] * 5, [255] * 5
    cards, plays_as = ([*map(int, it), *[255] * 5][:5] for it in (hand.cards, hand.plays_as))
    return hand.score, hand.category, hand.wilds_used, cards, plays_as


def rows_of(found):
    return list(zip(*(array.tolist() for array in found), strict=True))


def test_the_arrays():
    found = wp.explain_many(["Ks Kc 2d 6h 6c 9s", "As"], wild="2")
    assert [(it.dtype, it.shape) for it in found] == [
        (np.uint32, (2,)),
        *[(np.uint8, (2,))] * 2,
        *[(np.uint8, (2, 5))] * 2,
    ]
    assert found.cards.tolist() == [[47, 44, 1, 18, 16], [51, 255, 255, 255, 255]]
    assert found.plays_as.tolist() == [[47, 44, 46, 18, 16], [51, 255, 255, 255, 255]]
    assert (found.wilds_used.tolist(), found.category[0]) == ([1, 0], wp.Category.FULL_HOUSE)
    assert pickle.loads(pickle.dumps(found)) == found != wp.explain_many(["As", "As"])
    assert wp.explain_many([]).cards.shape == (0, 5)


@pytest.mark.parametrize("size", [1, 4, 5, 7, 12])
def test_under_every_rule(size):
    hands = crowded_hands(120, size, size)
    for rules in every_rule_mix():
        expected = [as_row(wp.evaluate(row, rules)) for row in hands]
        assert rows_of(wp.explain_many(hands, rules)) == expected, rules


@pytest.mark.parametrize("use", [None, 0, 2, 3])
@pytest.mark.parametrize("rules", USUAL_RULES, ids=range(len(USUAL_RULES)))
def test_with_boards_padding_and_wild_ranks(rules, use):
    cards = crowded_hands(600, 9, 1)
    hands, boards = np.insert(cards[:, :4], 1, 255, axis=1), cards[:, 4:]
    ranks = np.random.default_rng(1).choice([*range(13), 255], len(cards))
    expected = [
        as_row(
            wp.evaluate(own, rules, board=board, use=use, wild=f"{rules.wild} {RANKS[rank:][:1]}")
        )
        for own, board, rank in zip(hands, boards, ranks, strict=True)
    ]
    found = wp.explain_many(hands, rules, board=boards, use=use, wild_ranks=ranks)
    assert rows_of(found) == expected
    scores = wp.evaluate_many(hands, rules, board=boards, use=use, wild_ranks=ranks)
    assert np.array_equal(scores, found.score)


def test_jokers_in_text_have_the_codes_that_evaluate_gives_them():
    hands, board = ["Xx As Xx", "Kd Kh", "joker 9c"], "Xx Ad 7c"
    expected = [as_row(wp.evaluate(hand, board=board)) for hand in hands]
    for form in (list, pl.Series):
        assert rows_of(wp.explain_many(form(hands), board=board)) == expected


def test_the_threads_change_nothing():
    hands = wp.random_hands(200_001, 7, jokers=1, seed=1)
    alone = wp.explain_many(hands, wild="2", threads=1)
    assert wp.explain_many(hands, wild="2", threads=3) == alone
    assert rows_of(wp.Hands(*(array[-1:] for array in alone)))[0] == as_row(
        wp.evaluate(hands[-1], wild="2")
    )


def test_a_bad_row_is_named():
    hands = wp.random_hands(20_000, 7, seed=1)
    hands[12_345, :2] = 40
    with pytest.raises(wp.DuplicateCardError, match="row 12345: Qc appears twice"):
        wp.explain_many(hands)
    with pytest.raises(TypeError, match="out"):
        wp.explain_many(hands[:1], out=np.empty(1, np.uint32))


@pytest.mark.parametrize("kind", ["u1", "i2", ">i8", "O"])
def test_wild_ranks_of_any_type_and_length(kind):
    hands = wp.random_hands(1_100_000, 5, seed=1)
    ranks = np.array([0, 255, 12, 7]).astype(kind)
    found = wp.evaluate_many(hands, wild_ranks=np.tile(ranks, len(hands) // 2)[::2])
    assert np.array_equal(found[::2], wp.evaluate_many(hands[::2], wild="2"))
    assert np.array_equal(found[1::2], wp.evaluate_many(hands[1::2], wild="A"))


@pytest.mark.parametrize(
    ("ranks", "cause"),
    [
        ([0], r"shape \(2,\)"),
        ([[0], [1]], "one rank for each hand"),
        (3, "one rank for each hand"),
        ([0, 13], "row 1: .* not 13"),
        ([255, 254], "row 1: .* not 254"),
        ([-1, 0], "row 0: .* not -1"),
        ([0, 256], "row 1: .* not 256"),
        ([0, 2**70], "row 1"),
    ],
)
def test_bad_wild_ranks(ranks, cause):
    with pytest.raises(wp.RulesError, match=cause):
        wp.evaluate_many(["As", "Kd"], wild_ranks=ranks)


def test_a_card_is_no_wild_rank():
    with pytest.raises(TypeError, match="ranks, not cards"):
        wp.evaluate_many(["As", "Kd"], wild_ranks=[0, wp.Card("2d")])
