"""The short cuts of small calls give the answers, and keep the checks, of the long ways."""

import numpy as np
import pytest

import wildpoker as wp

CODES = wp.random_hands(10, 7, jokers=1, seed=1)


def outcome(call, *arguments, **keywords):
    try:
        return repr(call(*arguments, **keywords))
    except (wp.WildPokerError, TypeError) as error:
        return type(error), str(error)


def test_recent_rules_are_not_taken_for_others():
    hand, rules = "2c 3d Kh Ks Xx", wp.Rules(wild="3")
    cases = [(None, {"wild": rank}) for rank in "23456789TJQKA"] + [(None, {}), (rules, {})]
    cases += [(base, {name: True}) for base in (None, rules) for name in ("bug", "purity")]
    cases += [(None, {"wild": "2", "bug": flag}) for flag in (True, False)]
    for base, fields in cases + cases[::-1]:
        expected = wp.evaluate(hand, wp.Rules(**{"wild": "3" if base else ""} | fields)).score
        assert wp.evaluate(hand, base, **fields).score == expected
        assert wp.evaluate_many([hand], base, **fields)[0] == expected
    with pytest.raises(TypeError, match="True or False"):
        wp.evaluate(hand, bug=1)


def test_a_list_of_wild_cards_may_change_between_calls():
    wild = ["2"]
    assert wp.evaluate("2c 3d Kh", wild=wild).ranks == "KK3"
    wild.append("3")
    assert wp.evaluate("2c 3d Kh", wild=wild).ranks == "KKK"


@pytest.mark.parametrize("dtype", ["u1", "i8", ">i8", "i2"])
@pytest.mark.parametrize("odd", [4, 0, 63, 64, 253, 254, 255, -1, 260])
def test_an_array_is_read_as_a_list_is(dtype, odd):
    for codes in ([0, 9, odd, 30], [odd], [*range(10, 26), odd]):
        row = np.array(codes).astype(dtype)
        for cards in (row, row[::-1], row.repeat(2)[::2]):
            assert outcome(wp.evaluate, cards) == outcome(wp.evaluate, cards.tolist())
            expected = outcome(wp.evaluate, "As", board=cards.tolist())
            assert outcome(wp.evaluate, "As", board=cards) == expected


def test_a_masked_card_is_not_read():
    with pytest.raises(TypeError):
        wp.evaluate(np.ma.masked_equal(CODES[0], CODES[0, 1]))


@pytest.mark.parametrize("call", [wp.evaluate_many, wp.explain_many, wp.parse_many])
@pytest.mark.parametrize("odd", [255, 64, 300, CODES[3, 0]])
@pytest.mark.parametrize("keywords", [{}, {"errors": "coerce"}, {"threads": 0}, {"threads": True}])
def test_a_few_rows_are_read_as_many_are(call, odd, keywords):
    codes = CODES.astype(np.int16)
    codes[3, 2] = odd
    narrow = codes.astype(np.uint8)
    for cards in (
        codes,
        narrow,
        narrow[:, ::-1],
        np.asfortranarray(narrow),
        np.tile(narrow, (13, 1)),
    ):
        assert outcome(call, cards, **keywords) == outcome(call, np.ma.array(cards), **keywords)
    texts = ["As Kd", None, "zz"]
    assert outcome(call, texts, **keywords) == outcome(call, tuple(texts), **keywords)
