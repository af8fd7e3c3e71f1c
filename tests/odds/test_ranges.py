"""The equity of ranges, counted and sampled, against a showdown of every deal."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from odds.every_deal import FIELDS, all_but, cards_of, every_deal, seat_text, slow_odds
from odds.support import ONE_THREAD
from wildpoker.odds import cache
from wildpoker.odds.ranges import hands_left

CASES = json.loads((Path(__file__).parents[1] / "cases" / "ranges.json").read_text("utf-8"))
HOLDEM, OMAHA = wp.variant("holdem"), wp.variant("omaha")
A, B = "QQ+, AKs", "22+, A2s+, KTs+, AJo+"
OPTIONS = [
    {},
    {"wild": "2 Kd", "jokers": "Xx Xx Xr"},
    {"wild": "7", "pot": "split", "qualifier": 8},
    {"pot": "low", "qualifier": 8},
    {"pot": "low", "low": "deuce-to-seven", "jokers": "Xh", "purity": True},
]


def assert_agrees(game, seats, board="", dead="", folded=()):
    """Holds the exact odds to the slow ones, and the sampled odds within their errors."""
    slow, hands = slow_odds(game, seats, board, dead, folded), [seat_text(*it) for it in seats]
    question = {"hands": hands, "board": board, "dead": dead, "folded": folded, "draw": "pat"}
    exact = game.equity(**question, exact=True)
    sampled = game.equity(**question, samples=100_000, seed=1)
    assert (exact.exact, set(exact.stderr), sampled.exact) == (True, {0}, False)
    for name in FIELDS:
        assert getattr(exact, name) == pytest.approx(slow[name], abs=1e-9), name
        assert getattr(sampled, name) == pytest.approx(slow[name], abs=0.007), name
    assert (abs(sampled.equity - slow["equity"]) <= 4.5 * np.array(sampled.stderr) + 1e-9).all()


def ranges(*texts):
    return [(text, "") for text in texts]


@pytest.mark.parametrize("case", CASES["cases"])
def test_the_stored_cases(case):
    odds = HOLDEM.equity(case["hands"], case["board"], exact=True)
    assert odds.equity == pytest.approx(case["equity"], abs=1e-8)


@pytest.mark.parametrize("options", effort(OPTIONS[::2], OPTIONS), ids=str)
@pytest.mark.parametrize(
    ("seats", "board", "more"),
    [
        (ranges("KK+, A3s", "AKs:0.3, 22, 76s"), "2c 7d 4h", {}),
        (ranges("QQ+:0.1, AsK, W3", "A2s+, 77:0.5, KdQ"), "Ah 7h 5c 8h", {"dead": "Ks Qc"}),
        (ranges("AA, A3s:0.2", "AKs, KK:0.7", "Ah*!A2-A9, 43s"), "2c 7d 5h 8h", {}),
        ([(None, "As 3s"), ("A4, KK:0.5", ""), (None, "Kh")], "2s 7s 5h Kc", {}),
        (ranges("A3, 88", "A4, KK:0.5", "AA, 44"), "2s 7s 5h Kc", {"folded": [2]}),
        ([("A3, KK:0.5", ""), (None, "")], "2s 7s 5h Kc 8d", {}),
    ],
    ids=["flop", "dead", "three", "cards", "folded", "any"],
)
def test_holdem(options, seats, board, more):
    assert_agrees(wp.variant("holdem", **options), seats, board, **more)


@pytest.mark.parametrize(
    ("name", "seats", "board", "dead"),
    [
        ("plo8", ranges("AA23, AKQJ$ds:0.5", "KK45$ss, A234$r:0.2"), "2c 7d 8h Kh", ""),
        ("deuces-wild", ranges("WWAKQ, AAAKK:0.5", "WWWA, AsKsQsJsW:0.3"), "", ""),
        ("stud5", [("A, K:0.5", "Kh 7d 2c"), ("A:0.2, Q, 9", "Qh 9d 9s")], "", ""),
        ("hole-card-stud5", [("A, 2:0.5, 7", "Kh 7d 2c"), ("A:0.2, Q, 9", "Qh 9d 3s")], "", ""),
        ("baseball", [("WA, KK:0.5", "Ah 5d 6c Kc"), ("WW:0.2, AQs", "Kh 9d 7s 7c")], "", "2"),
        ("follow-the-queen", [("Q5, AA", "Ah Qd 6c Kc"), ("55, 7A:0.3", "Kh 9d 5s 7c")], "", "2"),
        ("low-hole-stud7", [("A5, 66", "Ah 5d 6c Kc"), ("77, K9:0.3", "Kh 9d 7s 7c")], "", "2"),
    ],
)
def test_other_games(name, seats, board, dead):
    assert_agrees(wp.variant(name), seats, board, cards_of("248TJ") if dead else "")


# Each has over 300 hands beside the board, so that they are sorted and not compared in pairs.
WIDE = {
    "alike": ("random", "random"),
    "overlapping": ("A*, K*:0.5, 22+:0.25, 7*s", "K*, Q*:0.3, 7*:0.9, As*:0.01"),
    "apart": ("A*, K*", "Q*!A!K, J*!A!K:0.5, 7*!A!K"),
    "one inside": ("*:0.2, **s", "A*, 7*"),
}


@pytest.mark.parametrize("options", effort(OPTIONS[1::2], OPTIONS), ids=str)
@pytest.mark.parametrize("pair", WIDE.values(), ids=WIDE)
def test_wide_ranges_on_the_river(options, pair):
    game, board, dead = wp.variant("holdem", **options), "2c 4c 9h 5c Td", "3d 6s"
    assert_agrees(game, ranges(*pair), board, dead)


def test_a_seat_may_fold_between_wide_ranges():
    seats = [(WIDE["overlapping"][0], ""), (None, "3d 3h"), (WIDE["overlapping"][1], "")]
    assert_agrees(HOLDEM, seats, "2c 4c 9h 5c Td", folded=[1])


@pytest.mark.parametrize("options", effort(OPTIONS[2:3], OPTIONS[:4]), ids=str)
def test_wide_ranges_on_the_turn(options):
    """So many cards are dead that each range has little over 300 hands left."""
    game, board = wp.variant("holdem", **options), "2c 2d 5c 5d"
    seats = ranges("*!QQ!KJ, A*:0.5, As*:0.1", "*!A7:0.3, 7*s, K*")
    assert_agrees(game, seats, board, all_but(board, cards_of("AKQJ743")))


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_wide_ranges_on_the_flop_are_the_sum_of_narrow_ones(options):
    """Under 300 hands, every pair is compared, as the tests above hold to showdowns."""
    game, board = wp.variant("holdem", **options), "2c 7c Jh"
    parts, other = {"A*": 1, "K*!A": 0.5, "7*!A!K": 0.25}, "K*, Q*, 7*, 43s"
    whole = game.equity([", ".join(f"{k}:{v}" for k, v in parts.items()), other], board, exact=True)
    each = [game.equity([part, other], board, exact=True) for part in parts]
    weights = [it.n_deals * weight for it, weight in zip(each, parts.values(), strict=True)]
    assert whole.n_deals == sum(it.n_deals for it in each)
    for name in FIELDS:
        mean = np.average([getattr(it, name) for it in each], axis=0, weights=weights)
        assert getattr(whole, name) == pytest.approx(mean, abs=1e-9)


def test_deals_are_counted_whatever_their_weights():
    hands, board = ["AA, AKs:0.5", "AK"], "2c 7d Jh 3s"
    assert HOLDEM.equity(hands, board).n_deals == len(every_deal(HOLDEM, ranges(*hands), board)[0])


def test_a_range_of_one_hand_is_that_hand():
    known = HOLDEM.equity(["As Ks", "Qd Qh"], "2s 7s Jh")
    odds = HOLDEM.equity([wp.Range("AsKs:0.3"), wp.Range("QdQh")], "2s 7s Jh")
    assert (odds.equity, odds.n_deals) == (pytest.approx(known.equity), known.n_deals)


@pytest.mark.parametrize("how", [{"exact": True}, {"samples": 50_000, "seed": 1}])
@pytest.mark.parametrize("hands", [["AA", "KK", "JJ"], ["A*", "K*", "J*"], ["A*, K*", "*"]])
def test_tiny_weights_are_only_proportions(hands, how):
    tiny = [", ".join(f"{term}:1e-200" for term in hand.split(",")) for hand in hands]
    usual, odds = (HOLDEM.equity(it, "2c 7d Jh 3s 9s", **how) for it in (hands, tiny))
    assert odds.equity == pytest.approx(usual.equity, abs=1e-9 if odds.exact else 0.015)


def test_light_hands_count_when_the_heavy_ones_collide():
    def equity(one, other):
        hands = [f"As*, *!As*:{one}", f"As*, *!As*:{other}"]
        return HOLDEM.equity(hands, "2c 7d Jh 3s 9s", exact=True).equity

    assert equity(1e-18, 1e-17) == pytest.approx(equity(1e-6, 1e-5), abs=1e-4)


@pytest.mark.parametrize(
    "hands",
    [
        ["AA, KK:0.1", "AA, AK:0.2", "AK, QQ:0.01"],
        ["AA, AK:0.5, KK:0.1", "AA, AQ:0.2, QQ:0.05", "AK, KQ:0.02", "AQ:0.6, KK:0.3"],
        ["A*!A2-A6, KK:0.01", "AA, AK:0.05", "AA, AQ:0.05, 77:0.001", "As9, AhT:0.3, Q7s:0.02"],
    ],
    ids=["listed", "proposed", "proposed and contested"],
)
def test_ranges_that_collide_favour_no_seat(hands):
    assert_agrees(HOLDEM, ranges(*hands), "2c 3d 4h 8s Jc")


def test_a_full_table_that_needs_every_high_card_is_sampled_fairly():
    odds = HOLDEM.equity(["JJ+, AJ+, KJ+, QJ"] * 8, samples=40_000, seed=1)
    assert odds.equity == pytest.approx([1 / 8] * 8, abs=4 * max(odds.stderr))


@pytest.mark.parametrize("hands", [[A, "AK:0.5, JJ"], [B, "A*:0.5, JJ", B]], ids=["few", "many"])
def test_the_error_bars_cover_the_truth(hands):
    truth = HOLDEM.equity(hands, "2c 7d Jh 3s", exact=True).equity[0]
    runs = [HOLDEM.equity(hands, "2c 7d Jh 3s", samples=2000, seed=seed) for seed in range(300)]
    errors = np.array([(it.equity[0] - truth) / it.stderr[0] for it in runs])
    assert 0.91 < np.mean(abs(errors) < 1.96) < 0.985
    assert abs(errors.mean()) < 0.2


@pytest.mark.parametrize("how", [{}, {"exact": True}, {"samples": 10**15}])
@pytest.mark.parametrize(
    ("game", "hands", "more"),
    [
        (HOLDEM, ["AA"] * 3, {}),
        (HOLDEM, ["AA", "As Ah"], {"board": "Ac 2d 3d"}),
        (HOLDEM, ["AsK", ""], {"dead": "As"}),
        (HOLDEM, ["A*"] * 5, {}),
        (HOLDEM, ["QQ+, AK"] * 7, {}),
        (OMAHA, ["AA", "AA", "A"], {}),
    ],
)
def test_ranges_that_leave_no_deal(game, hands, more, how):
    with pytest.raises(wp.DealError, match="no deal"):
        game.equity(hands, **more, **how)


@pytest.mark.parametrize(("game", "hands"), [(HOLDEM, ["random"] * 4), (OMAHA, ["AA", "KK", "*"])])
def test_too_long_a_count_is_refused_with_its_size(game, hands):
    with pytest.raises(wp.DealError, match=r"would take about [\d,.e+]+ deals.*samples=1_000_000"):
        game.equity(hands, exact=True)
    odds = game.equity(hands)
    assert (odds.exact, odds.n_deals) == (False, 200_000)


def answers(**where):
    return (
        HOLDEM.equity([A, B], samples=50_001, seed=1, **where),
        HOLDEM.equity([B, "A*:0.3, K*", B], samples=50_001, seed=2, **where),
        wp.variant("baseball").equity(["(W*) Ah", "(?? ??) Kh"], samples=20_001, seed=3, **where),
        HOLDEM.equity([f"{A}:0.3", B], "2c 7d Jh", exact=True, **where),
        HOLDEM.equity(WIDE["overlapping"], "2c 7d Jh", exact=True, **where),
    )


def test_one_seed_gives_one_answer_wherever_it_runs(processes):
    expected = answers(threads=1)
    assert answers(threads=3) == answers(progress=lambda done, total: None) == expected
    with ThreadPoolExecutor(3) as threads:
        assert answers(executor=threads) == expected
    assert answers(executor=processes) == expected


def test_a_result_can_be_pickled():
    odds = HOLDEM.equity([f"Ann: {A}", wp.Range(B)], "2c 7d Jh")
    copy = pickle.loads(pickle.dumps(odds))
    assert (copy, str(copy)) == (odds, str(odds))


@pytest.fixture
def cache_is_restored():
    """Later tests would otherwise have to solve their draws again."""
    kept = dict(cache._CACHE)
    yield
    cache._CACHE.clear()
    cache._CACHE.update(kept)


def test_the_cache_keeps_what_was_last_used_within_its_bound(cache_is_restored):
    @cache.cached
    def array(name, nbytes):
        return np.broadcast_to(np.uint8(0), nbytes)

    third = cache.MAX_CACHED_BYTES // 3
    first, second = array("first", third), array("second", third)
    assert array("first", third) is first
    array("third", third)
    assert array("first", third) is first
    assert array("second", third) is not second
    assert array("huge", 4 * third) is not array("huge", 4 * third)
    assert array("first", third) is first


def test_a_range_is_cached_by_its_game_and_is_charged_for_its_hands():
    def hands_of(game, text):
        return hands_left(game, wp.Range(text), b"", ONE_THREAD)

    hands = hands_of(OMAHA, "random")
    assert hands is hands_of(wp.variant("omaha"), "random")
    assert hands.nbytes == 16 * 270_725
    assert [len(hands_of(wp.variant("holdem", wild=it), "WW")) for it in ("2", "2 3")] == [6, 28]
