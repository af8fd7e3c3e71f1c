"""Equity with the draw, against dealing out every draw and against known values."""

import itertools
import math
import re
import statistics

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from odds.every_draw import Dealer, all_dead_but, codes
from wildpoker import Keep, parts

DEUCES, LOWBALL = wp.variant("deuces-wild"), wp.variant("lowball-27")
TRIPLE = wp.variant("lowball-27", draws=3)
NINE_LOW = "9s 7c 4d 3h 2s"
TO_A_NINE = Keep("7c 4d 3h 2s", until=NINE_LOW)


def house(*flow, **fields):
    return wp.Variant(id="house", flow=parts.flow(*flow), **fields)


def case(name, game, hands, stub, ways, **more):
    """Hands are in the order of the flow. Only the `stub` is left to deal."""
    return pytest.param(game, hands.split("|"), stub, ways, more, id=name)


ACES, KINGS = "Ac Ad Ks 7h 4c", "Kc Kd 9s 8h 3c"
LOWS, LOW_STUB = "7c 4d 3h 2s Kc|8c 6d 5h Qs Qc", "5c 8d 9h 2d 3d 7h Jc 4s 6s"
SMALL_CASES = [
    case(
        "once",
        DEUCES,
        f"{ACES}|{KINGS}",
        "2c 2d Ah Kh 9c 9d 5s 7c",
        [Keep("Ac Ad"), Keep("Kc Kd 9s")],
    ),
    case("only at the first draw", TRIPLE, LOWS, LOW_STUB, [Keep("7c 4d 3h 2s"), Keep("8c 6d 5h")]),
    case("until", TRIPLE, LOWS, LOW_STUB, [TO_A_NINE, Keep("8c 6d 5h", "Ts 8c 6d 5h 4c")]),
    case("two draws left", TRIPLE, LOWS, LOW_STUB, [TO_A_NINE, Keep("8c 6d 5h")], draws_left=2),
    case(
        "just as good",
        TRIPLE,
        "7c 4d 3h 2s 9c|8c 6d 5h Qs Qc",
        LOW_STUB,
        [TO_A_NINE, Keep("8c 6d 5h")],
    ),
    case("all five", LOWBALL, LOWS, LOW_STUB, [Keep(""), Keep("8c 6d 5h")]),
    case(
        "unknown cards",
        DEUCES,
        "Ac Ad|Kc Kd 9s ??",
        "2c Ah Kh 9c 9d 5s 7c 7d 3s",
        [Keep("Ac Ad"), "pat"],
    ),
    case(
        "the bug",
        wp.variant("draw-joker"),
        "Ah 9h 4h 5h Kc|8c 8d 8s 2c 3d",
        "Xx 2h 3h Ad 8h Qc",
        [Keep("Ah 9h 4h 5h"), Keep("8c 8d 8s")],
    ),
    case(
        "a joker kept",
        wp.variant("lowball-joker", draws=2),
        "Xx Ac 2c Kd Kh|7c 6d 4h 3s Qd",
        "5c 5d 2d 8h 9s 3c Jd",
        [Keep("Xx Ac 2c", "Xx Ac 2c 6s 7s"), Keep("7c 6d 4h 3s")],
    ),
    case(
        "own wild rank",
        wp.variant("low-card-wild", draws=2),
        "4c 4d Ks Qh 9c|5c 5d 5s Ah 8c",
        "2c 3d 4h Kd Ac Jd 5h",
        [Keep("4c 4d Ks", "6c 6d Ks Kh Qd"), Keep("5c 5d 5s Ah")],
    ),
    case(
        "a widow",
        wp.variant("wild-widow"),
        f"{ACES}|{KINGS}",
        "7c 7s Ah 9c 9d 5s Kh",
        [Keep("Ac Ad 7h"), Keep("Kc Kd")],
        board="7d",
    ),
    case(
        "a spit to come",
        wp.variant("spit-in-the-ocean"),
        "Ac Ad 7h 4c|Kc Kd 9s 8h",
        "7c 4s Ah 9c 9d 5s Kh",
        [Keep("Ac Ad"), Keep("Kc Kd 9s")],
    ),
    case(
        "wild after the draw",
        wp.variant("bummer-draw"),
        f"{ACES}|{KINGS}",
        "7c 4s Ah 9c 9d 5s Kh",
        [Keep("Ac Ad Ks"), Keep("Kc Kd 9s 8h")],
    ),
    case(
        "split",
        wp.variant("k2-draw"),
        f"{ACES}|{KINGS}|2h 3d 5c 6s Qd",
        "2c 4s Ah 9c Kh 5s 3h",
        [Keep("Ac Ks 7h 4c"), Keep("Kc Kd 3c"), Keep("2h 3d 5c 6s")],
    ),
    case(
        "a qualifier",
        wp.variant("draw", pot="split", qualifier=8),
        "Ac 2d 3h 4c Ks|Kc Kd 9s 8h 3c",
        "5c 4s Ah 9c Kh 8s Qh",
        [Keep("Ac 2d 3h 4c"), Keep("Kc Kd")],
    ),
    case(
        "a reshuffle in a draw",
        DEUCES,
        "Ac Ad 2s 2h 4c|Kc Kd 9s 8h 3c",
        "Ah Kh 9c 5s",
        [Keep("Ac Ad"), Keep("Kc Kd")],
    ),
    case(
        "many reshuffles",
        TRIPLE,
        LOWS,
        "5c 8d 4c",
        [Keep("7c 4d 3h", NINE_LOW), Keep("8c 6d 5h", NINE_LOW)],
    ),
    case(
        "a folded hand",
        DEUCES,
        f"{ACES}|2c 2d 2h Kh 5d|{KINGS}",
        "Ah 9c 5s 6d",
        [Keep("Ac Ad"), "pat", Keep("Kc Kd")],
        folded=[1],
    ),
    case(
        "a folded hand unseen",
        DEUCES,
        f"{ACES}|2c ?? ??|{KINGS}",
        "Ah 9c 5s 6d 2d Kh 3d 3s",
        [Keep("Ac Ad"), "best", Keep("Kc Kd")],
        folded=[1],
    ),
    case(
        "a board after a reshuffle",
        wp.variant("bummer-draw"),
        f"{ACES}|{KINGS}",
        "Kh 4s 9c",
        [Keep("Ac Ad Ks"), Keep("Kc Kd 9s")],
        board="5d",
    ),
    case(
        "stud",
        house("ddu $ u $ draw 2 u $", wild_rules=[parts.OwnRank()]),
        "4c 9d Ah Ac|5d Kc Kd",
        "4d 5h 2c Ks 9s As 8c",
        [Keep("4c"), Keep("5d Kd")],
    ),
    case(
        "cards between draws",
        house("ddd $ draw 2 dd $ draw 3 $", wild="2"),
        "Ac Ad 4c|Kc Kd 2h",
        "2c Ah Kh 9c 9d 5s 7c",
        [Keep("Ac Ad"), "pat"],
    ),
    case(
        "hold'em",
        house("dd $ B3 $ draw 2 B1 $ B1 $"),
        "Ah 7c|Qd Qs",
        "Kh 3h Qc 7d As 9s 4d",
        [Keep("Ah"), Keep("Qd Qs")],
        board="2h 7h Jc",
    ),
    case(
        "omaha",
        house("dddd $ B3 $ draw 2 B1 $", ways=[parts.EXACTLY_TWO]),
        "Ah 7c 8d 3s|Qd Qs 5c 6c",
        "Kh 3h Qc 7d As 9h 4d",
        [Keep("Ah 7c"), Keep("Qd Qs")],
        board="2h 7h Jc",
    ),
    case("best", DEUCES, f"{ACES}|Kc 9s 8h", "2c 2d Ah Kh 9c 7s Ts 6d Jh", ["best", "best"]),
    case(
        "best with a widow",
        wp.variant("wild-widow"),
        f"{ACES}|{KINGS}",
        "7c 7s Ah 9c 9d 5s Kh",
        ["best", "best"],
        board="7d",
    ),
    case(
        "best by rule of thumb",
        wp.variant("bummer-draw"),
        f"{ACES}|{KINGS}",
        "7c 4s Ah 9c 9d 5s Kh",
        ["best", "best"],
    ),
]


@pytest.mark.parametrize(("game", "hands", "stub", "ways", "more"), SMALL_CASES)
def test_a_small_deck_gives_what_dealing_it_out_does(game, hands, stub, ways, more):
    board = more.get("board", "")
    dealer = Dealer(game, ways, more.get("folded", ()), more.get("draws_left"))
    equity, scoops = dealer.odds({tuple(map(codes, hands)): 1}, codes(board), codes(stub))
    assert 0.01 < equity[0] < 0.99
    question = {"draw": ways, "dead": all_dead_but(game, *hands, board, stub), **more}
    listed = [hand.split() for hand in hands]
    exact = game.equity(listed, **question, exact=True)
    assert exact.exact and exact.stderr == (0,) * len(hands)
    assert exact.equity == pytest.approx(equity, abs=1e-6)
    assert exact.p_scoop == pytest.approx(scoops, abs=1e-9)
    sampled = game.equity(listed, **question, samples=effort(10_000, 40_000), seed=1)
    assert np.all(abs(sampled.equity - equity) <= 4 * np.array(sampled.stderr))


@pytest.mark.parametrize("ways", [["best", "best"], [Keep("7c 4d 3h"), "best"], ["pat", Keep("")]])
def test_ranges_draw_from_the_cards_that_their_hands_leave(ways):
    ones = {"7c 4d 3h 2s Kc": 1, "7c 4d 3h Qs Qc": 0.25, "7c 4d 3h 2d 8d": 0.5}
    others = {"8c 6d 5h Qs Qc": 1, "8c 6d 5h 2s 9h": 0.75}
    deals = {
        (codes(one), codes(other)): ones[one] * others[other]
        for one, other in itertools.product(ones, others)
        if set(one.split()).isdisjoint(other.split())
    }
    deck = " ".join([*ones, *others, "5c Jc"])
    equity, _ = Dealer(LOWBALL, ways).odds(deals, (), codes(deck))
    ranges = [
        ", ".join(f"{hand.replace(' ', '')}:{weight}" for hand, weight in each.items())
        for each in (ones, others)
    ]
    question = {"draw": ways, "dead": all_dead_but(LOWBALL, deck)}
    assert LOWBALL.equity(ranges, **question, exact=True).equity == pytest.approx(equity, abs=1e-6)
    sampled = LOWBALL.equity(ranges, **question, samples=effort(10_000, 40_000), seed=1)
    assert abs(sampled.equity[0] - equity[0]) < 4 * sampled.stderr[0]


def test_triple_draw_to_a_nine():
    hands = ["7c 4d 3h 2s Kc", "9c 8d 6h 5s 3c"]
    odds = TRIPLE.equity(hands, draw=[TO_A_NINE, "pat"])
    assert (odds.exact, round(odds.equity[0], 4)) == (True, 0.6463)
    # Of 42 cards, three each of the fives, sixes, eights and nines win.
    outs, unseen = 12, 42
    for left in range(4):
        misses = math.comb(unseen - outs, left) / math.comb(unseen, left)
        odds = TRIPLE.equity(hands, draw=[TO_A_NINE, "pat"], draws_left=left)
        assert odds.equity[0] == pytest.approx(1 - misses)


def test_two_aces_have_a_quarter_of_a_four_handed_pot_of_deuces_wild():
    odds = DEUCES.equity([ACES, "", "", ""], draw="best", samples=400_000, seed=1)
    assert odds.equity[0] == pytest.approx(0.25, abs=0.005)
    assert sum(odds.equity) == pytest.approx(1)


@pytest.mark.parametrize(
    ("game", "hands", "ways"),
    [
        (TRIPLE, ["7c 4d 3h 2s Kc", "9c 8d 6h 5s 3c"], [TO_A_NINE, "pat"]),
        (DEUCES, ["Ac Ad 2s 7h 4c", "9c Tc Jc Qc 3d"], "best"),
        (wp.variant("k2-draw"), [ACES, KINGS], [Keep("Ac Ks 7h 4c"), Keep("Kc Kd 3c")]),
    ],
)
def test_the_error_bars_cover_the_truth_95_times_in_100(game, hands, ways):
    truth = game.equity(hands, draw=ways, exact=True).equity[0]
    runs = [game.equity(hands, draw=ways, samples=1000, seed=seed) for seed in range(400)]
    errors = [(run.equity[0] - truth) / run.stderr[0] for run in runs]
    # Each bound is about three standard errors of 400 runs.
    assert statistics.mean(abs(error) < 1.96 for error in errors) == pytest.approx(0.95, abs=0.033)
    assert statistics.mean(errors) == pytest.approx(0, abs=0.15)
    assert statistics.stdev(errors) == pytest.approx(1, abs=0.11)


def test_standing_pat_is_not_drawing():
    question = {"hands": ["Ac Ad", "Kc"], "samples": 2000, "seed": 1}
    plain = DEUCES.equity(**question, draw="pat")
    assert DEUCES.equity(**question, draws_left=0) == plain
    assert DEUCES.equity(**question, draw="best", draws_left=0) == plain
    assert DEUCES.equity(**question, draw="best") != plain


@pytest.mark.parametrize(
    ("name", "board", "reached", "not_reached"),
    [
        ("deuces-wild", "", "2c Ah", "2c 2d 3h"),
        ("wild-widow", "9d", "9c Ah", "9c 9h 3h"),
        ("wild-widow", "9d", "9d Ah Ks 7c 4d", "9d Ah Ks 8c 4d"),
        ("bummer-draw", "9d 3s", "Ah As 3h", "Ah As Kh Qd"),
    ],
)
def test_until_has_the_wild_cards_that_are_known_at_the_draw(name, board, reached, not_reached):
    def draws(until):
        ways = [Keep("Ac Ad Ks", until), "pat"]
        return wp.variant(name).equity([ACES, KINGS], board, draw=ways).n_deals > 1

    assert (draws(reached), draws(not_reached)) == (False, True)


def test_a_plain_joker_that_is_kept_is_any_that_the_seat_holds():
    game, hands = wp.variant("draw", jokers=2), ["Xx Ac Ad 7h 4c", "Xx Kc Kd 9s 3c"]
    second = game.equity(hands, draw=["pat", Keep("Xx Kc Kd")])
    first = game.equity(hands[::-1], draw=[Keep("Xx Kc Kd"), "pat"])
    assert second.n_deals == math.comb(44, 2)
    assert second.equity == pytest.approx(first.equity[::-1])


SOLVED = "Each seat makes the solved draw."


@pytest.mark.parametrize(
    ("game", "more", "assumptions"),
    [
        (DEUCES, {}, ("One draw is to come.", SOLVED)),
        (DEUCES, {"draw": "best"}, ("One draw is to come.", SOLVED)),
        (DEUCES, {"draw": "pat"}, ("Nobody draws.",)),
        (DEUCES, {"draws_left": 0}, ("Nobody draws.",)),
        (TRIPLE, {"draw": [Keep(""), "pat"]}, ("Three draws are to come.",)),
        (TRIPLE, {"draws_left": 2}, ("Two draws are to come.", SOLVED)),
        (
            wp.variant("bummer-draw"),
            {},
            ("One draw is to come.", "Each seat makes a good draw, by rule."),
        ),
        (wp.variant("holdem"), {}, ()),
        (wp.variant("holdem"), {"draws_left": 0}, ()),
    ],
)
def test_a_result_says_what_was_assumed_of_the_draw(game, more, assumptions):
    odds = game.equity(["", ""], samples=9, seed=1, **more)
    assert odds.assumptions == assumptions == tuple(odds.to_dict()["assumptions"])
    assert tuple(str(odds).splitlines()[1:-3]) == assumptions


def test_each_seats_way_is_shown_unless_the_heading_has_said_it():
    def rows(draw):
        odds = DEUCES.equity([ACES, KINGS, ""], folded=[1], draw=draw, samples=9, seed=1)
        return [re.split("  +", row)[2] for row in str(odds).splitlines()[-4:]]

    assert rows([Keep("Ac Ad"), "best", "pat"]) == ["draw", "keep Ac Ad", "none", "pat"]
    assert rows("best")[0] == "equity"


def test_a_keep_is_a_value():
    assert repr(TO_A_NINE) == "Keep('7c 4d 3h 2s', until='9s 7c 4d 3h 2s')"
    assert {TO_A_NINE, Keep(TO_A_NINE.cards, NINE_LOW.split())} == {TO_A_NINE}
    assert (str(Keep("")), Keep("Ac").until) == ("keep nothing", None)


def test_a_range_keeps_the_cards_that_all_its_hands_have():
    def equity(hand, kept):
        return DEUCES.equity([hand, KINGS], draw=[Keep(kept), "pat"], samples=100_000, seed=1)

    ranged, listed = equity("AcAd***", "Ac Ad"), equity("Ac Ad ?? ?? ??", "Ac Ad")
    assert ranged.equity == pytest.approx(listed.equity, abs=6 * listed.stderr[0])
    with pytest.raises(wp.DealError, match="would draw 4 cards, but the game allows 3"):
        DEUCES.with_options(max_draw=3).equity(["AcAd***", KINGS], draw=[Keep("Ac"), "pat"])
