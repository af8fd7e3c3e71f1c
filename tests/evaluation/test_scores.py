"""Users store scores, so these tests hold them to the layout in docs/reference/formats.md."""

import itertools
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
import wildpoker as wp
from evaluation.helpers import RANKINGS, json_lines, score

HIGH_STRENGTHS = dict(zip(reference.WORST_FIRST, [*range(2, 21, 2), 20, 24], strict=True))
LOW_STRENGTHS = {
    5: {
        **dict(zip(reference.WORST_FIRST[:6], range(30, 19, -2), strict=True)),
        "FULL_HOUSE": 18,
        "FOUR_OF_A_KIND": 16,
        "STRAIGHT_FLUSH": 14,
        "ROYAL_FLUSH": 14,
    },
    4: {"HIGH_CARD": 11, "ONE_PAIR": 10, "TWO_PAIR": 9, "THREE_OF_A_KIND": 8, "FOUR_OF_A_KIND": 7},
    3: {"HIGH_CARD": 6, "ONE_PAIR": 5, "THREE_OF_A_KIND": 4},
    2: {"HIGH_CARD": 3, "ONE_PAIR": 2},
    1: {"HIGH_CARD": 1},
}


def documented_score(category, ranks, ranking, purity_bits=0):
    heights = [reference.height(rank, ranking) for rank in ranks]
    if "STRAIGHT" in category or category == "ROYAL_FLUSH":
        heights = heights[:1]
    counts = Counter(heights)
    groups = [height for height in counts if counts[height] > 1]
    if category == "DOUBLE_ACE_FLUSH":
        groups = [counts[14]]
    lowest = min(reference.height(rank, ranking) for rank in "A2")
    singles = sum(1 << height - lowest for height in counts if counts[height] == 1)
    strength = HIGH_STRENGTHS[category]
    if ranking != "high":
        strength = LOW_STRENGTHS[len(ranks)][category]
        groups, singles = [15 - height for height in groups], singles ^ 0x1FFF
    first, second = [*groups, 0, 0][:2]
    head = RANKINGS.index(ranking) << 29 | strength << 24
    return head | first << 20 | second << 16 | singles << 3 | purity_bits


def documented_badugi_score(ranks, ranking):
    is_ace_low = ranking == "badugi"
    heights = [("A23456789TJQK" if is_ace_low else reference.RANKS).index(it) for it in ranks]
    singles = sum(1 << height for height in heights) ^ 0x1FFF
    return (1 if is_ace_low else 3) << 29 | len(ranks) << 16 | singles << 3


def documented_score_in_order(category, ranks, order):
    worst_first = list(order.order[::-1])
    if order.cards == 5 and "FLUSH" in worst_first and "DOUBLE_ACE_FLUSH" not in worst_first:
        worst_first.insert(worst_first.index("FLUSH") + 1, "DOUBLE_ACE_FLUSH")
    usual = documented_score("HIGH_CARD" if "STRAIGHT" in category else category, ranks, "high")
    first, second, singles = usual >> 20 & 15, usual >> 16 & 15, usual >> 3 & 0x1FFF
    byte = 16 * wp.Category[category] + first
    if category in ("STRAIGHT", "STRAIGHT_FLUSH", "ROYAL_FLUSH"):
        singles = sum(1 << reference.RANKS.index(rank) for rank in ranks)
        byte = (223 if category == "STRAIGHT" else 255) - order.straights.index(ranks)
        if category == "ROYAL_FLUSH" and category in worst_first:
            byte = 224
        elif category == "ROYAL_FLUSH":
            category = "STRAIGHT_FLUSH"
    elif second:
        singles = 16 * second + (singles and singles.bit_length() + 1)
    return 2 * worst_first.index(category) + 1 << 24 | byte << 16 | singles << 3


def every_plain_hand():
    """One hand for each set of one to five ranks, and for each flush."""
    for size in range(1, 6):
        for ranks in itertools.combinations_with_replacement(reference.RANKS, size):
            if ranks.count(ranks[0]) < 5:
                yield [rank + suit for rank, suit in zip(ranks, "cdhsc", strict=False)], False
            if len(set(ranks)) == 5:
                yield [rank + "h" for rank in ranks], True


@pytest.mark.parametrize("ranking", RANKINGS)
def test_every_plain_hand_has_its_documented_score_and_its_place(ranking):
    hands, values = [], []
    for cards, suited in every_plain_hand():
        hands.append(cards)
        values.append(reference.value("".join(card[0] for card in cards), suited, ranking, False))
    scores = wp.evaluate_many(hands, ranking=ranking).tolist()
    assert sum(len(cards) == 5 for cards in hands) == 7462
    assert scores == [documented_score(made.category, made.ranks, ranking) for made in values]
    in_order = [score for _, score in sorted(set(zip(values, scores, strict=True)))]
    assert in_order == sorted(set(scores))
    assert wp.categories(scores).tolist() == [wp.Category[made.category] for made in values]
    assert len(set(map(wp.describe, scores))) == len(in_order)


def test_stored_scores_still_mean_the_same():
    for sample in json_lines("samples/scores-1.jsonl"):
        hand = wp.evaluate(sample["cards"], **sample["rules"])
        assert (hand.score, hand.category.name) == (sample["score"], sample["category"])
        assert wp.categories([sample["score"]]) == [hand.category]
        bits = {False: 0, True: 7 - hand.wilds_used, "natural": 1 if hand.wilds_used else 7}
        rules = wp.Rules(**sample["rules"])
        assert hand.score == documented_score(
            hand.category.name, hand.ranks, rules.ranking, bits[rules.purity]
        )


def test_stored_scores_of_other_rankings_still_mean_the_same():
    for sample in json_lines("samples/scores-2.jsonl"):
        rules = sample["rules"]
        hand = wp.evaluate(sample["cards"], **rules, deck="standard")
        assert (hand.score, wp.describe(sample["score"])) == (sample["score"], sample["words"])
        ranking = rules["ranking"]
        if ranking in reference.BADUGIS:
            expected = documented_badugi_score(hand.ranks, ranking)
        else:
            is_named = isinstance(ranking, str)
            given = {} if is_named else {"names": ranking.pop("order"), **ranking}
            order = reference.NAMED_ORDERS[ranking] if is_named else reference.order(**given)
            expected = documented_score_in_order(hand.category.name, hand.ranks, order)
        assert hand.score == expected | (7 - hand.wilds_used) * rules.get("purity", False), sample


def test_the_numbers_of_the_categories():
    names = [*reference.WORST_FIRST, "NATURAL_SEVENS", "ONE_CARD", "TWO_CARD", "THREE_CARD"]
    assert [kind.name for kind in wp.Category] == [*names, "BADUGI"]
    assert list(wp.Category) == list(range(17))


def test_natural_sevens_beat_five_aces():
    sevens = 30 << 24 | 7 << 20
    assert wp.describe(sevens) == "Natural sevens"
    assert sevens > score("Ac Ad Ah As Xx", purity=True)


def test_a_score_tells_its_purity():
    cards = "Ac Ad 2c 2h 9s"
    words = [wp.describe(score(cards, wild="2", purity=it)) for it in (False, True, "natural")]
    plain = "Four of a kind, aces, with a nine"
    assert words == [plain, f"{plain} (2 wild cards)", f"{plain} (not natural)"]


def test_zero_is_no_hand():
    assert wp.describe(0) == "No hand"
    assert wp.categories([0]).tolist() == [255]


def test_categories_keep_the_shape_of_the_scores():
    scores = np.array([[score("As"), score("As Ad"), 0], [0, 0, score("As Ad Ah")]], np.uint32)
    expected = np.array([[0, 1, 255], [255, 255, 3]])
    for view in (np.asarray, np.transpose, lambda array: array[:, ::2], lambda array: array[0, 1]):
        found = wp.categories(view(scores))
        assert found.dtype == np.uint8
        assert np.array_equal(found, view(expected))
    assert np.array_equal(wp.categories(scores.astype(">i8")), expected)
    assert wp.categories([]).shape == (0,)


@pytest.mark.parametrize("form", [np.asarray, list, pd.Series, pl.Series])
def test_the_words_of_many_scores(form):
    scores = wp.evaluate_many(wp.random_hands(3000, 7, seed=1), ranking="ace-to-five", qualifier=8)
    words = wp.describe(form(scores))
    assert words.dtype == object
    assert words.tolist() == [wp.describe(it) for it in scores]


def test_the_words_keep_the_shape_of_the_scores_and_share_their_texts():
    words = wp.describe(np.tile([score("As"), 0], (150_000, 1)).T)
    assert words.shape == (2, 150_000)
    assert words[:, 7].tolist() == ["High card, A", "No hand"]
    assert words[1, 0] is words[1, -1]
    assert wp.describe([]).shape == (0,)
    assert wp.describe(np.array(0)) == "No hand"


@pytest.mark.parametrize("number", [1, 7462, -1, 2**31 - 1, 2**31, 2**32 + score("As"), 2**80])
def test_a_number_that_is_no_score_is_refused(number):
    with pytest.raises(wp.WildPokerError, match=str(number)):
        wp.describe(number)
    with pytest.raises(wp.WildPokerError, match=f"index 300000: {number} is not a score"):
        wp.describe(np.array([0] * 300_000 + [number, 1]))
    with pytest.raises(wp.WildPokerError, match=f"index 300000: {number} is not a score"):
        wp.categories(np.array([0] * 300_000 + [number, 1]))


@pytest.mark.parametrize("value", [1.0, "1", None, True, np.array([0.0, 0.0]), {0}], ids=ascii)
def test_a_score_is_a_whole_number(value):
    with pytest.raises(TypeError, match="whole number"):
        wp.describe(value)


@given(st.integers(0, 2**31 - 1) | st.integers(0, 30).map(lambda bit: score("Ac Ad 9s") ^ 1 << bit))
def test_describe_and_categories_agree_on_what_is_a_score(number):
    def is_taken(read):
        try:
            read(number)
        except wp.WildPokerError:
            return False
        return True

    assert is_taken(wp.describe) == is_taken(wp.categories)
