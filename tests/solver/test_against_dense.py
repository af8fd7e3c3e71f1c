"""Small spots of every kind, held to the dense solver and its best response."""

import functools
import itertools

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from solver import dense
from wildpoker import parts

NO_LIMIT = {
    "pot": 20,
    "stack": 60,
    "stakes": wp.Stakes(limit="no"),
    "bets": [0.5, 1],
    "raises": [1],
}
ONE_BET = {"pot": 20, "stack": 60, "stakes": wp.Stakes(limit="fixed", small_bet=6, max_raises=0)}
FIXED = ONE_BET | {"stakes": wp.Stakes(limit="fixed", small_bet=4, max_raises=1)}
POT_LIMIT = NO_LIMIT | {"stakes": wp.Stakes(limit="pot"), "bets": [0.33, "all-in"]}
SPREAD = NO_LIMIT | {"stakes": wp.Stakes(limit="spread", big_bet=12, max_raises=1, freezer=5)}
FROM_THE_ANTE = {"stack": 20, "stakes": wp.Stakes(ante=1, max_raises=1)}
SHOVE = {"pot": 20, "stack": 15, "stakes": wp.Stakes(limit="no"), "bets": ["all-in"]}

OMAHA = [
    "AsAh3s2h, AcKc4c2c, KhKdQh5d, 6h5h4h3h, Ad9d9h2d:0.5",
    "AsKd3s2c, Ah6c5c2h, QsQd9h9c:0.3, JsTs9s3c",
]
STUD = ["AsAh, 3c2c, KsQs:0.5", "AsAd, 9s9h:0.5, 6d3c"]
FIVES = [
    "AsAhKd3c2c, KsKhQdJc2d, 7s5h4d3c2h:0.5",
    "AsAdKh9c2c, 8s6h4c3d2h, QsQhQdJc3s:0.25, 7s5h4d3c2h",
]
SMALL = "A K Q"


def game(flow, deck=SMALL, **fields):
    return wp.Variant(id="small", flow=flow, deck=deck, **fields)


def stud(name, up=("Kh 7d 2d Js", "8d 8c Jh 5s"), ranges=STUD, **options):
    return wp.variant(name, **options), ranges, "", FIXED | {"up": up}


def river(name, ranges, board, chips=NO_LIMIT, **options):
    return wp.variant(name, **options), ranges, board, chips


def omaha(name, board="Ks 8h 7s 4d Jc", **options):
    return river(name, OMAHA, board, POT_LIMIT, **options)


ON_THE_LAST_STREET = {
    "hold'em": river("holdem", ["QQ+, AKs, 65s:0.5", "TT, AQs, KQs:0.3"], "Ks Th 7s 4d 2s"),
    "spread": river("holdem", ["AA, 65s", "KK, AQs"], "Ks Th 7s 4d 2s", SPREAD),
    "jokers": river("wild-twist", ["AA, WK, WW", "W7, TT, 65s"], "Ks Th 7s Xd 2s"),
    "deuces": river("holdem", ["AA, 2K", "22, TT"], "Ks Th 7s 4d 2s", wild="2", purity=True),
    "no low": river(
        "holdem", ["AA, A3s", "65s, KQs, 33"], "Ks Th 7s 4d 2s", pot="low", qualifier=8
    ),
    "split": river(
        "holdem", ["AA, A3s", "65s, KQs, 33"], "Ks Th 7s 4d 2s", pot="split", qualifier=8
    ),
    "mostly blocked": river(
        "holdem", ["AsK, AsQ, 98s:0.01", "AsJ, AsT, 76s:0.01"], "Ks Th 7s 4d 2s"
    ),
    "omaha": omaha("omaha"),
    "omaha-8": omaha("omaha-8"),
    "leaners": omaha("leaners"),
    "king tut": omaha("king-tut", "Ks 8h 7s 4d Jc 2s"),
    "four shares": omaha(
        "double-board-omaha", "Ks 8h 7s 4d Jc Qc Tc 8d 7d 6s", pot="split", qualifier=8
    ),
    "baseball": stud("baseball"),
    "an extra card": stud(
        "baseball",
        ("Kh 7d 2d Js", "8d 4c Jh 5s"),
        ["AsAh, 3c2c:1", "AsAd:1"],
        deck="2 3 4 5 7 8 J K A",
    ),
    "stud-8": stud("stud-8"),
    "razz": stud("razz"),
    "chicago": stud("chicago"),
    "low hole": stud("low-hole-stud7"),
    "follow the queen": stud("follow-the-queen", ("Qh 7d 2d Js", "3d 8c Jh 5s")),
    "stud5": stud("hole-card-stud5", ranges=["A, K, 7", "A, 8, 5"]),
    "draw": river("deuces-wild", FIVES, "", FIXED),
    "badeucy": river("badeucy", FIVES, "", FIXED),
}
WITH_CARDS_TO_COME = {
    "turn": river("holdem", ["AA, KQs", "TT, 98s"], "Ks Ts 7s 2s", SHOVE),
    "wild rank to come": river("king-tut", OMAHA, "Ks 8h 7s 4d Jc", SHOVE),
    "promotion": (
        game(
            ["d $ B1 $ B1", parts.Promote(0, 1), parts.Bet(if_promoted=True)],
            ways=[parts.Way(lines=[[0]])],
            wild_rules=[parts.BoardRank(0)],
        ),
        ["A, Q", "K, Q"],
        "Kc",
        ONE_BET,
    ),
    "two streets": (game("dd $ B1 $ B1 $ B1 $"), ["AA, KQs", "AK"], "Qc", SHOVE),
    "two cards at once": (game("d $ B1 $ B2 $", jokers="Xr"), ["A, W", "K, Q"], "Qc", ONE_BET),
    "two cards in order": (
        game("d $ B1 $ B2 $", wild_rules=[parts.BoardRank(2)]),
        ["A, K", "K, Q"],
        "Qc",
        SHOVE,
    ),
    "the board says who is first": (
        game("du $ B1 $ B1 $", wild_rules=[parts.BoardRank(1)]),
        ["A, Q", "K, Q"],
        "Ac",
        ONE_BET | {"up": ("Ks", "Qs")},
    ),
    "the board puts a seat out": (
        game(["du $ B1 $ B1", parts.KnockOut(1), "$"]),
        ["A, Q", "K, Q"],
        "Ac",
        ONE_BET | {"up": ("Ks", "Qs")},
    ),
    "the board bans a rank": (
        game(["du $ B1 $ B1", parts.Ban(1), "$"]),
        ["A, Q", "K, Q"],
        "Ac",
        ONE_BET | {"up": ("Ks", "Qs")},
    ),
    "leduc with a joker": (
        game("d $ B1 $", "Js Jh Qs Qh Ks Kh", jokers=1),
        ["*", "*"],
        "",
        FROM_THE_ANTE,
    ),
    "three plain jokers": (
        game("dd $ B1 $ B1 $", "Js Jh Qs Qh Ks", jokers=3),
        ["*", "WW, WK, QQ"],
        "",
        FROM_THE_ANTE | {"stack": 3},
    ),
    "suits that stay alike to the end": river(
        "holdem",
        ["KJ, QJs, JJ", "AA, AKs, KQ"],
        "As Ah 5s 5h",
        SHOVE | {"stack": 20, "bets": [0.5], "raises": [1]},
    ),
    "blinds": (
        game("d $ B1 $", "Js Jh Qs Qh Ks Kh"),
        ["*", "*"],
        "",
        {"stack": 9, "stakes": wp.Stakes(limit="no", blinds=[1, 2]), "bets": [1], "raises": [1]},
    ),
}
SPOTS = ON_THE_LAST_STREET | WITH_CARDS_TO_COME


@functools.cache
def spot_named(name):
    *cards, chips = SPOTS[name]
    return dense.Spot(*cards, **chips)


def check_weights_and_values(spot, solution, strategies):
    for decision, reach in list(spot.with_reach(strategies))[:: effort(3, 1)]:
        node, seat = solution.node(*decision.line), decision.seat
        rows, turned = spot.rows(node), [it[0] for it in decision.line if isinstance(it, list)]
        assert len(rows) == sum(hand.isdisjoint(turned) for hand in spot.hands[seat])
        others = reach[1 - seat] * [hand.isdisjoint(turned) for hand in spot.hands[1 - seat]]
        faced = ((spot.is_dealt.T if seat else spot.is_dealt) @ others)[rows]
        weights = reach[seat][rows] * faced
        if not weights.any():
            assert not node.weights.any()
        if weights.sum() <= 1e-9 * reach[seat][rows].sum() * others.sum():
            continue  # Card removal leaves only rounding.
        assert node.weights == pytest.approx(weights / weights.sum(), abs=1e-5)
        is_left = [[hand.isdisjoint(turned) for hand in hands] for hands in spot.hands]
        first, second = map(np.multiply, spot.weights, is_left)
        assert node.frequency == pytest.approx(
            weights.sum() / (first @ spot.is_dealt @ second), 1e-4
        )

        def by_strategy(it, values):
            return (strategies[id(it)] * values).sum(axis=1)

        gains = [spot.values(it, seat, others, strategies, by_strategy) for it in decision.children]
        n_unseen = len(spot.deck) - len(spot.hands[0][0]) - len(spot.hands[1][0])
        boards = np.prod(range(n_unseen, n_unseen - len(turned), -1))
        is_faced = faced > 1e-9 * others.sum()
        values = (
            np.transpose(gains)[rows][is_faced] * boards / faced[is_faced, None] + decision.paid
        )
        assert node.values[is_faced] == pytest.approx(values, abs=1e-4 * spot.first_pot)


@pytest.mark.parametrize("name", SPOTS)
def test_a_best_response_gains_what_the_solution_says(name):
    spot = spot_named(name)
    solution = spot.solve(target=0.0005)
    strategies = spot.strategies_of(solution)
    assert solution.exploitability <= 0.0005
    assert spot.exploitability(strategies) == pytest.approx(solution.exploitability, abs=2e-6)
    gains = [spot.gain(seat, strategies) for seat in range(2)]
    assert solution.value == pytest.approx(gains, abs=2e-6 * spot.first_pot)
    check_weights_and_values(spot, solution, strategies)


@pytest.mark.parametrize(
    "name", effort(["jokers", "omaha-8", "baseball", "stud-8", "blinds"], list(ON_THE_LAST_STREET))
)
def test_the_dense_solver_finds_the_same_value(name):
    spot = spot_named(name)
    strategies = spot.by_cfr_plus(150)
    assert spot.exploitability(strategies) < 0.002
    least = (spot.pot or 0) - spot.gain(1, strategies, responds=True)
    most, margin = spot.gain(0, strategies, responds=True), 2e-5 * spot.first_pot
    assert least - margin <= spot.solve(target=1e-5).value[0] <= most + margin


def lock_by_hand(spot, line):
    node = spot.solve(target=0.1).node(*line)
    return np.random.default_rng(1).dirichlet([1] * len(node.actions), len(node.hands))


@pytest.mark.parametrize(
    ("name", "line", "given"),
    [
        ("hold'em", ("check",), {"bet 10": 1.0}),
        ("hold'em", (), {"check": 0.25, wp.Action("bet", 20): 0.75}),
        ("stud-8", ("check", "bet 8"), None),
        ("turn", (), None),
        ("turn", ("check", "check", "Ah"), {"bet 15": 1}),
        ("two cards at once", ("bet 12", "call", "Kh Ah", "bet 12"), None),
    ],
)
def test_the_rest_is_solved_against_a_lock(name, line, given):
    spot = spot_named(name)
    given = lock_by_hand(spot, line) if given is None else given
    solution = spot.solve(lock={line: given})
    node = solution.node(*line)
    if isinstance(given, dict):
        chances = {str(action): chance for action, chance in given.items()}
        given = np.tile([chances.get(str(it), 0) for it in node.actions], (len(node.hands), 1))
    assert node.strategy == pytest.approx(given, abs=1e-6)
    strategies = spot.strategies_of(solution)
    # Cards that are turned together may come in any order.
    orders = (itertools.permutations(dense.codes(it)) if it[0].isupper() else [[it]] for it in line)
    lines = ([step for steps in it for step in steps] for it in itertools.product(*orders))
    locked = [tuple(step if isinstance(step, str) else [step] for step in it) for it in lines]
    exploitability = spot.exploitability(strategies, locked)
    assert exploitability == pytest.approx(solution.exploitability, abs=2e-6)
    assert exploitability <= 0.001
    assert exploitability + 1e-5 < spot.exploitability(strategies)
    check_weights_and_values(spot, solution, strategies)
