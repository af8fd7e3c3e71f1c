"""The forms in which a deal may be listed, and the deals that are refused."""

import numpy as np
import pytest

import wildpoker as wp

OTHER = "(4c 4d 5s) Jd 5c Ad 2c"
IN_FLOW_ORDER = wp.parse_cards("Ks As 2d Qh 6h 6c Kc")
BOARD = "2c 7d 9h Js Kd"


@pytest.mark.parametrize(
    "hand",
    [
        "(KsAsKc)2dQh6h6c",
        "[k♠, a♠, k♣] 2♦ q♥ 6♥ 6♣",
        "(Ks As) 2d Qh 6h 6c (Kc)",
        ["(Ks As Kc)", "2d Qh 6h 6c"],
        ["(Ks", "As", "Kc)", "2d", "Qh", "6h", "6c"],
        IN_FLOW_ORDER,
        [str(card) for card in IN_FLOW_ORDER],
        np.array([*map(int, IN_FLOW_ORDER), 255, 255]),
    ],
)
@pytest.mark.parametrize("name", ["follow-the-queen", "low-hole-stud7"])
def test_every_form_of_a_stud_hand_reads_alike(name, hand):
    game = wp.variant(name)
    assert str(game.showdown([hand, OTHER])) == str(
        game.showdown(["(Ks As Kc) 2d Qh 6h 6c", OTHER])
    )


NEED_BRACKETS = {
    *("low-hole-stud7", "low-for-high-stud7", "wild-razz-berry", "red-razz-berry"),
    *("black-razz-berry", "master-baiter", "yankey-baseball", "follow-the-queen"),
    *("queens-and-subjects", "return-of-the-king", "good-bad-ugly", "cow-pie-joker"),
    *("low-hole-stud6", "hole-card-stud5", "u-pick-stud5", "low-for-high-stud6"),
    "fill-your-crack",
    *("chicago", "low-chicago", "black-mariah", "kings-and-little-ones", "shifting-sands"),
    *("pick-your-wild", "sequence"),
}


@pytest.mark.parametrize("name", wp.variants())
def test_brackets_are_needed_only_where_up_or_down_matters(name):
    game = wp.variant(name)
    (hands,), (board,) = game.deal(1, 2, seed=4)
    texts = [" ".join(str(wp.Card(code)) for code in hand if code != 255) for hand in hands]
    if name in NEED_BRACKETS:
        with pytest.raises(wp.DealError, match="seat 0: .* brackets"):
            game.showdown(texts, board)
    else:
        assert game.showdown(texts, board) == game.showdown(hands, board)


@pytest.mark.parametrize(
    ("text", "folded", "example"),
    [
        ("Ks As Kc 2d Qh 6h 6c", [], "(Ks As Kc) 2d Qh 6h 6c"),
        ("Ks As 9h", [0], "(Ks As) 9h"),
        ("9h", [0], "(?? ??) 9h"),
    ],
)
def test_the_advice_on_brackets_keeps_the_cards_in_the_order_typed(text, folded, example):
    with pytest.raises(wp.DealError) as refusal:
        wp.variant("follow-the-queen").showdown([text, OTHER], folded=folded)
    assert example in str(refusal.value)


def test_plain_jokers_in_text_are_different_ones():
    game = wp.variant("holdem", jokers=3)
    result = game.showdown(["Xx Kc", "joker As"], "Xx 7d 9h Js Kd")
    assert [hand.ranks for hand in result.high] == ["KKKKJ", "AKQJT"]
    with pytest.raises(wp.DealError, match="one more joker Xx is in the board"):
        game.with_options(jokers=2).showdown(["Xx Kc", "joker As"], "Xx 7d 9h Js Kd")


@pytest.mark.parametrize(
    ("name", "hands", "more", "error", "message"),
    [
        ("draw", ["Ad 3s 5c 5h Xx", "2c 3c 4c 6c 8d"], {}, wp.DealError, "joker Xx is in seat 0"),
        ("wild-twist", ["As Ks", "Xr Qs"], {"board": BOARD}, wp.DealError, "joker Xr is in seat 1"),
        ("holdem", ["As Ks"], {"board": BOARD}, wp.DealError, "too few players"),
        ("holdem", [""] * 11, {"board": BOARD}, wp.DealError, "seats 2 to 10, not 11"),
        ("holdem", ["As Ks", "Qs"], {"board": BOARD}, wp.DealError, "seat 1 has too few"),
        ("holdem", ["As Ks Ts", "Qs Qh"], {"board": BOARD}, wp.DealError, "seat 0 has too many"),
        ("holdem", ["As Ks", "Qs Qh"], {}, wp.DealError, "board has too few"),
        (
            "holdem",
            ["As Ks", "Qs Qh"],
            {"board": f"{BOARD} 3c"},
            wp.DealError,
            "board has too many",
        ),
        ("holdem", ["As Ks", "Qs ??"], {"board": BOARD}, wp.CardError, "seat 1 has \\?\\?"),
        ("holdem", ["As Ks", "Qs ??"], {"board": BOARD}, wp.DealError, "seat 1 has \\?\\?"),
        ("holdem", ["As Ks", "Qs Qh"], {"board": "2c 7d 9h Js ??"}, wp.CardError, "board has"),
        ("holdem", ["As Ks", "Qs Zh"], {"board": BOARD}, wp.CardError, "seat 1.*Zh"),
        ("holdem", ["As Ks", "Qs Ks"], {"board": BOARD}, wp.DuplicateCardError, "Ks.*0.*seat 1"),
        ("holdem", ["As Kd", "Qs Qh"], {"board": BOARD}, wp.DuplicateCardError, "Kd.*0.*board"),
        ("holdem", ["As", "As Qh"], {"folded": [0]}, wp.DuplicateCardError, "As"),
        ("holdem", ["As Ks", "Qs Qh"], {"folded": [2]}, wp.DealError, "from 0 to 1, not 2"),
        ("holdem", ["As Ks", "Qs Qh"], {"folded": [-1]}, wp.DealError, "from 0 to 1, not -1"),
        ("holdem", ["As Ks", "Qs Qh"], {"folded": [0, 1]}, wp.DealError, "every seat has folded"),
        ("holdem", "As Ks", {}, TypeError, "hands must be a list"),
        ("holdem", ["As Ks", None], {}, TypeError, "seat 1"),
        ("holdem", ["As Ks", "Qs Qh"], {"folded": 1}, TypeError, "folded must be a list"),
        ("holdem", ["As Ks", "Qs Qh"], {"folded": [True]}, TypeError, "whole number"),
        ("stud7", ["(Ks As Kc 2d Qh 6h 6c", OTHER], {}, wp.DealError, "seat 0: the brackets"),
        ("stud7", ["(Ks As Kc 2d) Qh 6h 6c", OTHER], {}, wp.DealError, "4 cards down and 3 up"),
        ("stud7", ["(" * 10**6, OTHER], {}, wp.CardError, "too long"),
        ("baseball", ["(Ks As Kc 7d) 2d Qh 6h 6c", OTHER], {}, wp.DealError, "one more for each 4"),
        ("stud7", [IN_FLOW_ORDER, OTHER], {"wild_rank": "7"}, wp.DealError, "does not apply"),
        ("count-down", [IN_FLOW_ORDER, OTHER], {"wild_rank": "Z"}, wp.DealError, "not a rank"),
        ("count-down", [IN_FLOW_ORDER, OTHER], {"wild_rank": 7}, TypeError, "wild_rank"),
        ("stud7", [IN_FLOW_ORDER, OTHER], {"settings": [None] * 2}, wp.DealError, "do not apply"),
        ("stud7", [IN_FLOW_ORDER, OTHER], {"declared": ["high"] * 2}, wp.DealError, "nobody"),
    ],
)
def test_a_bad_deal_is_refused(name, hands, more, error, message):
    with pytest.raises(error, match=message):
        wp.variant(name).showdown(hands, **more)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        (["high"], "each of 2 seats, not 1"),
        (["high", None], "seat 1 is in the hand"),
        (["high", "hgh"], "seat 1 'hgh'; did you mean 'high'"),
    ],
)
def test_a_bad_declaration_is_refused(declared, message):
    with pytest.raises(wp.DealError, match=message):
        wp.variant("kings-and-commoners").showdown([IN_FLOW_ORDER, OTHER], declared=declared)


def test_none_is_no_folded_seat():
    result = wp.variant("holdem").showdown(["As Ks", "Qs Qh"], "2c 7d 9h Js 3d", folded=None)
    assert result.shares == (0, 1)
