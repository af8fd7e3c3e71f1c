"""Worked showdowns, and the corners that random deals seldom reach."""

import copy
import json
import pickle

import pytest

import wildpoker as wp
from games.support import ranks, shares

LEANERS = ["2d 3h 4h 8d", "Ad 3c 6h 6s"], "4s 5h 8s Jd Kd"
LOW_IN_THE_HIGH = ["(Ks As Kc) 2d 4h 6h 6c", "(4c 4d 5s) Qd Qc Ad 2c"]


def test_leaners():
    result = wp.variant("leaners").showdown(*LEANERS)
    assert {hand.category for hand in result.high} == {wp.Category.ROYAL_FLUSH}
    assert ranks(result.low) == ["8432A", "5432A"]
    assert shares(result) == "1/4 3/4"
    assert shares(wp.variant("leaners", purity=True).showdown(*LEANERS)) == "0 1"


def test_low_in_the_high():
    result = wp.variant("low-in-the-high").showdown(LOW_IN_THE_HIGH)
    assert (ranks(result.high), ranks(result.low)) == (["KKK66", "QQQ44"], ["5432A"] * 2)
    assert shares(result) == "3/4 1/4"
    assert shares(wp.variant("low-in-the-high", purity=True).showdown(LOW_IN_THE_HIGH)) == "1/2 1/2"


def test_a_ten_typed_as_10_and_a_sixth_card():
    holdem = wp.variant("holdem")
    result = holdem.showdown(["9h Ks", "9s Ah"], "10s Jd Qc 6d 5c")
    assert (result.high[0].ranks, shares(result)) == ("KQJT9", "1 0")
    result = holdem.showdown(["Qc 5h", "5d Jd"], "9c Kh Kd 9s Ah")
    assert (ranks(result.high), shares(result)) == (["KK99A"] * 2, "1/2 1/2")


@pytest.mark.parametrize(
    ("hand", "other", "expected", "won"),
    [
        ("7c 7d 3h 4s 9c", "2c 2d Jh Js Ac", "77", "1 0"),
        ("7c 7d 2h 2s Jc", "2c 2d Jh Js Ac", "77", "1 0"),
        ("7c 7d 7h 4s 9c", "2c 2d Jh Js Ac", "77794", "0 1"),
        ("7c 7d 7h 7s 9c", "2c 2d Jh Js Ac", "77779", "0 1"),
        ("7c 7d 7h 7s 2h", "2c 2d Jh Js Ac", "77777", "0 1"),
        ("7c 2h 3h 4s 9c", "2c 2d Jh Js Ac", "99743", "0 1"),
        ("7c 7d 3h 4s 5d", "7h 7s Jh Js Ac", "77", "1/2 1/2"),
    ],
)
@pytest.mark.parametrize("purity", [False, True])
def test_natural_sevens_are_exactly_two(hand, other, expected, won, purity):
    game = wp.variant("deuces-jacks-axe", natural_sevens=True, purity=purity)
    result = game.showdown([hand, other])
    assert (result.high[0].ranks, shares(result)) == (expected, won)
    assert (result.high[0].category is wp.Category.NATURAL_SEVENS) == (expected == "77")


@pytest.mark.parametrize(
    ("board", "up", "wild"),
    [
        *[("Jc 4d", up, True) for up in ("5s", "Ts")],
        *[("Jc 4d", up, False) for up in ("4s", "Js", "3s", "As")],
        ("8c 8d", "8s", False),
        ("8c 9d", "9s", False),
        ("Ac 4d", "Ks", True),
        ("Ac 4d", "3s", False),
        ("Xx 4d", "Ts", False),
    ],
)
def test_the_crack_is_strictly_between(board, up, wild):
    game = wp.variant("fill-your-crack", jokers=1)
    result = game.showdown([f"(Qc Qd Qh Qs 2c) {up}", "(2d 3d 6c 7h 9h) 6d"], board)
    assert (result.high[0].ranks == "QQQQQ") == (wild or "Xx" in board)
    assert ("as their up card is between" in str(result).split("Seat 1")[0]) == wild


def test_a_forfeited_card_may_be_missing_only_after_a_hit():
    game = wp.variant("fill-your-crack", forfeit=True)
    other = "(2d 3d 6c 7h 9h) Ad"
    assert game.showdown(["(Qc Qd Qh Qs) 5s", other], "Jc 4d").high[0].ranks == "QQQQQ"
    assert game.showdown([["Qc", "Qd", "Qh", "Qs", "5s"], other], "Jc 4d").high[0].ranks == "QQQQQ"
    with pytest.raises(wp.DealError, match="seat 0 has too few"):
        game.showdown(["(Qc Qd Qh Qs) 3s", other], "Jc 4d")


@pytest.mark.parametrize(
    ("tops", "expected"),
    [("5d Kd", "QQQQ9"), ("Kd 5d", "QQQQ9"), ("5d Xx", "QQQ99"), ("Xx 5d", "QQQ99")],
)
def test_the_top_of_tuts_revenge(tops, expected):
    game = wp.variant("king-tuts-revenge", jokers=1)
    result = game.showdown(["Kc Qc 9s 3h", "2c 2d 4h 4s"], f"Qd 7c 8h 9d 2h {tops}")
    assert result.high[0].ranks == expected


def test_an_ace_is_high_among_down_cards_but_for_the_razz_berries():
    hands = ["(Ac Ad 9s) 2d 3h 5c Kc", "(Qc Qd Jh) Js Td Th 8c"]
    assert wp.variant("wild-razz-berry").showdown(hands).low[0].ranks == "5432A"
    assert wp.variant("low-for-high-stud7").showdown(hands).low[0].ranks == "5432A"
    assert wp.variant("low-for-high-stud7").showdown(hands).low[0].wilds_used == 1
    hands = ["(Ac Ad Ah) 2d 7h 9c Kc", hands[1]]
    assert wp.variant("low-hole-stud7").showdown(hands).high[0].ranks == "KQJT9"
    assert wp.variant("low-hole-stud7", aces_wild=False).showdown(hands).high[0].ranks == "AAAK9"


def test_a_last_card_taken_up_cannot_undercut():
    other = "(Qc Qd Jh) Js Td Th 8c"
    game = wp.variant("low-hole-stud7", last_card_up=True)
    assert game.showdown(["(5c 5d) Kc Kd 9h 7s 2c", other]).high[0].ranks == "KKKK9"
    assert game.showdown(["(5c 5d 2c) Kc Kd 9h 7s", other]).high[0].ranks == "KKK55"
    with pytest.raises(wp.DealError, match="seat 0 has 2 cards down and 5 up"):
        wp.variant("low-hole-stud7").showdown(["(5c 5d) Kc Kd 9h 7s 2c", other])


def test_master_baiter_looks_past_a_folded_seat():
    hands = ["(5c 9d Th) Kc Kd 2h 7s", "(?? ??) 5d", "(Qc Qd Jh) Js 3d 4h 8c"]
    game = wp.variant("master-baiter")
    assert game.showdown(hands, folded=[1]).high[0].ranks == "KKT97"
    hands[2] = "(Qc Qd Jh) Js 3d 5h 8c"
    assert game.showdown(hands, folded=[1]).high[0].ranks == "KKKT9"


class TestTheOrderOfTheDeal:
    game = wp.variant("follow-the-queen")
    live = "(Ks Kc 7d) 2d 9h 6h 3c", "(4c 4d 5s) Jd 8c Ad Tc"

    def wild(self, hands, **more):
        return str(self.game.showdown(hands, **more)).splitlines()[1]

    def test_a_folded_queen_counts_and_is_followed_on_the_next_street(self):
        assert self.wild([*self.live, "(?? ??) Qh"], folded=[2]).startswith("Wild: nines")

    def test_a_folded_card_may_be_the_follower(self):
        hands = ["(?? ??) Qh", "(?? ??) 7c", *self.live]
        assert self.wild(hands, folded=[0, 1]).startswith("Wild: sevens")

    def test_a_queen_dealt_up_last_leaves_nothing_wild(self):
        hands = ["(Ks Kc 7d) Qd 9h 6h 3c", "(4c 4d 5s) Jd 8c Ad Qc"]
        assert self.wild(hands) == "Wild: nothing, as no card followed the queen of clubs"

    def test_a_joker_after_the_queen_names_no_rank(self):
        hands = ["(Ks Kc 7d) Qd 9h 6h 3c", "(4c 4d 5s) Xx 8c Ad Tc"]
        result = self.game.with_options(jokers=1).showdown(hands)
        assert ranks(result.high) == ["KKQ97", "444AT"]

    @pytest.mark.parametrize("unlisted", ["", "(?? ??)", "(?? ??) ??", "(Qh Qs) 5c ??"])
    def test_a_folded_seat_needs_its_up_cards_or_the_rank(self, unlisted):
        hands = [*self.live, unlisted]
        with pytest.raises(wp.DealError, match="seat 2 folded.*wild_rank"):
            self.game.showdown(hands, folded=[2])
        assert self.game.showdown(hands, folded=[2], wild_rank="7").high[0].ranks == "KKK96"
        assert self.game.showdown(hands, folded=[2], wild_rank="none").high[0].ranks == "KK976"


@pytest.mark.parametrize(
    ("form", "hands", "more", "wild"),
    [
        ("stud5", ["(?? ) ?? ?? ?? ??"], {}, "threes"),
        ("stud5", ["(??) ?? ?? ??"], {}, "deuces"),
        ("stud5", [""], {"wild_rank": "3"}, "threes"),
        ("draw", ["?? ?? ?? ?? ??"], {}, "deuces"),
    ],
)
def test_count_down_counts_a_folded_stud_hand_that_is_full(form, hands, more, wild):
    game = wp.variant("count-down", form=form)
    result = game.showdown(["2c 9d Jh Kc Kd", "3c 8d Th Qc Qd", *hands], folded=[2], **more)
    assert f"Wild: {wild}" in str(result)
    assert shares(result) == ("1 0 0" if wild == "deuces" else "0 1 0")


def test_a_baseball_hand_of_eleven_cards():
    hands = ["(Ac Kc Qc Jc Tc 2d 5h) 4c 4d 4h 4s", "(3c 3d 8h) 8s 7d 6h Kd"]
    result = wp.variant("baseball").showdown(hands)
    assert (ranks(result.high), shares(result)) == (["AKQJT", "8888K"], "1 0")
    exposed = ["(Ac Kc Qc) 4c 2d 5h Jc Tc", hands[1]]
    assert wp.variant("baseball").showdown(exposed).high[0].ranks == "AKQJT"


class TestGoodBadUgly:
    game = wp.variant("good-bad-ugly")
    board = "5c 8c Jc"

    def test_bads_may_be_listed_or_left_out(self):
        other = "(Ac Ad 2h) 3s 7d 9h Kd"
        listed = self.game.showdown(["(8d 5d Kc) 8h 8s Qd 2c", other], self.board)
        assert listed.high[0].ranks == "KKQ2"
        assert listed == self.game.showdown(["(5d Kc) Qd 2c", other], self.board)
        with pytest.raises(wp.DealError, match="too few eights are left"):
            self.game.showdown(["(5d Kc) Qd", other], self.board)

    def test_a_kept_bad_kills_the_hand_without_auto_discard(self):
        hands = ["(8d 5d Kc) Kh Ks Qd 2c", "(Ac Ad 2h) 3s 7d 9h Kd"]
        result = self.game.with_options(auto_discard=False).showdown(hands, self.board)
        assert (result.high[0], shares(result)) == (None, "0 1")

    @pytest.mark.parametrize("ugly", ["(5d 5h) Jd Kh Ks Qd", "(5d 5h 2c) Jd Kh Ks Qd"])
    def test_the_ugly_puts_out_a_seat_with_six_cards_or_seven(self, ugly):
        result = self.game.showdown([ugly, "(Jh Ad 2h) 3s 7d 9h Kd"], self.board)
        assert (result.high[0], shares(result)) == (None, "0 1")

    def test_those_put_out_together_share(self):
        hands = ["(5d 5h) Jd Kh Ks Qd", "(Ad 2h) Jh 7d 9h Kd", "(?? ??) Js"]
        assert shares(self.game.showdown(hands, self.board, folded=[2])) == "1/2 1/2 0"

    def test_an_ugly_that_was_thrown_away_puts_nobody_out(self):
        hands = ["(5d 5h 2c) 8d Kh Ks Qd", "(Jh Ad 2h) 3s 7d 9h Kd"]
        assert shares(self.game.showdown(hands, "5c 8c 8h")) == "1 0"


class TestCowPie:
    game = wp.variant("cow-pie-joker")
    hands = "(Ac Ad 3h) Kc Kd 7s 9h", "(Qc Qd 2h) Js 8d 6h 4c"

    def test_the_usual_setting_keeps_the_best_five_that_leave_a_legal_two(self):
        result = self.game.showdown(self.hands)
        assert (ranks(result.high), ranks(result.low)) == (["AAKK9", "QQJ86"], ["73", "42"])
        result = self.game.showdown(["(Ac Ad Ah) Kc Kd 7s 9h", self.hands[1]])
        assert (result.high[0].ranks, result.low[0].ranks) == ("AAKK9", "A7")

    def test_a_setting_is_played_as_given(self):
        result = self.game.showdown(self.hands, settings=[None, "Qc Js"])
        assert (ranks(result.high), ranks(result.low)) == (["AAKK9", None], ["73", None])
        result = self.game.showdown(self.hands, settings=[None, "2h Js"])
        assert (ranks(result.low), shares(result)) == (["73", "J2"], "1/2 1/2")

    def test_a_foul_has_neither_hand(self):
        result = self.game.showdown(self.hands, settings=["Ac Ad", None])
        assert (result.high[0], result.low[0], shares(result)) == (None, None, "0 1")
        assert "fouled" in str(result)
        assert shares(self.game.showdown(self.hands, settings=["Ac Ad", "Qc Qd"])) == "1/2 1/2"

    def test_five_cards_outrank_two_that_they_start_with(self):
        hands = ["(Kh Ks 3h) Kc Kd 7s 9h", self.hands[1]]
        result = self.game.showdown(hands, settings=["Kh Ks", None])
        assert (result.high[0].ranks, result.low[0].ranks) == ("KK973", "KK")

    def test_the_bug_is_an_ace_in_the_two(self):
        hands = ["(Xx 3c 3h) 3d Kd 7s 9h", self.hands[1]]
        assert self.game.showdown(hands, settings=["joker Kd", None]).low[0].ranks == "AK"

    @pytest.mark.parametrize(
        ("settings", "message"),
        [
            (["Kc Kd", None], "seat 0 leaves a hand of all up cards"),
            ([None, "Ac Qc"], "seat 1 has Ac, which the seat does not hold"),
            (["Xx Ac", None], "seat 0 has Xx, which the seat does not hold"),
            (["Ac", None], "but has one card"),
            (["Ac 3h"], "each of 2 seats"),
        ],
    )
    def test_a_bad_setting_is_refused(self, settings, message):
        with pytest.raises(wp.DealError, match=message):
            self.game.showdown(self.hands, settings=settings)


EIGHT_HANDS = [
    *(f"({a}c {a}d) {b}h {b}s {c}c {c}d" for a, b, c in ("2A3", "4K5", "6Q7", "8J9", "T2J", "Q4K")),
    "(3h 3s) 5h 5s 6h 6s",
    "(7h 8h) 9h Th 7s 8s",
]


@pytest.mark.parametrize(("name", "won", "best"), [("stud7", 0, "AAA33"), ("razz", 7, "T987A")])
def test_eight_handed_stud_plays_its_common_card(name, won, best):
    result = wp.variant(name).showdown(EIGHT_HANDS, "Ac")
    assert result.shares[won] == 1
    assert (result.high[won] or result.low[won]).ranks == best
    assert "common to all" in str(result)
    with pytest.raises(wp.DealError, match="seat 0 has too few cards"):
        wp.variant(name).showdown(EIGHT_HANDS)
    with pytest.raises(wp.DealError, match="seat 0 has too many cards"):
        wp.variant(name).showdown(["(2c 2d Ad) Ah As 3c 3d", *EIGHT_HANDS[1:]], "Ac")


WHEEL, OTHER_WHEEL = "Ac 2d 3h 4s 5c", "Ad 2h 3s 4c 5d"
KINGS, SEVEN, FLUSH = "Kc Kd 9h 8s 6c", "7c 6d 4h 3c 2s", "Qs Js 9s 7s 5s"


@pytest.mark.parametrize(
    ("hands", "declared", "won"),
    [
        ([WHEEL, KINGS, SEVEN], None, "1 0 0"),
        ([WHEEL, KINGS, SEVEN], "both high low", "1 0 0"),
        ([WHEEL, KINGS, SEVEN], "low high low", "1/2 1/2 0"),
        ([WHEEL, KINGS, SEVEN], "high high high", "1 0 0"),
        ([WHEEL, FLUSH, SEVEN], "both high low", "0 1/2 1/2"),
        ([WHEEL, FLUSH, SEVEN], "both low low", "1 0 0"),
        ([WHEEL, OTHER_WHEEL, KINGS], "both low high", "0 1/2 1/2"),
        ([WHEEL, OTHER_WHEEL, KINGS], "both both high", "0 0 1"),
        ([WHEEL, OTHER_WHEEL, KINGS], "both both low", "1/3 1/3 1/3"),
        ([FLUSH, KINGS], "both high", "0 1"),
        ([FLUSH, KINGS], "low low", "1/2 1/2"),
    ],
)
def test_declarations(hands, declared, won):
    game = wp.variant("draw", pot="split", qualifier=8)
    result = game.showdown(hands, declared=declared and declared.split())
    assert shares(result) == won
    assert (result.high, result.low) == (game.showdown(hands).high, game.showdown(hands).low)


def test_a_folded_seat_may_declare_anything():
    game = wp.variant("draw", pot="split")
    for anything in (None, "", 7, "both"):
        result = game.showdown([WHEEL, None, KINGS], folded=[1], declared=["LOW", anything, "High"])
        assert shares(result) == "1/2 0 1/2"


def test_a_result_can_be_kept():
    result = wp.variant("leaners").showdown(*LEANERS)
    for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert (twin, str(twin)) == (result, str(result))
    data = json.loads(json.dumps(result.to_dict()))
    assert (data["shares"], data["high"][0]["category"]) == (["1/4", "3/4"], "ROYAL_FLUSH")
