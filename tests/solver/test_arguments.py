"""The tree that the arguments describe, and the spots that are refused."""

import _thread
import re
import threading

import numpy as np
import pytest
from hypothesis import given, settings

import wildpoker as wp
from effort import effort
from games.random_games import games
from solver.support import KUHN, LEDUC, solve
from wildpoker import parts

STUD = {"ranges": ["(AA) Kh 7d 2c Js", "(KK) 8d 8c Jh 5s"], "board": None}
FLOP = "Ks Th 7s"


def actions(solution, *line):
    return ", ".join(map(str, solution.node(*line).actions))


def test_sizes_are_shares_of_the_pot_within_the_legal_ones():
    solution = solve(bets=[0.333, 0.001, 50, "all in", 1], raises=[1], target=1)
    assert actions(solution) == "check, bet 2, bet 33, bet 100, bet 1000"
    assert actions(solution, "bet 33") == "fold, call, raise 199"
    assert actions(solution, "bet 100", "raise 400") == "fold, call, raise 1000"
    assert actions(solution, "all-in") == "fold, call"
    assert actions(solve(raises=[0.01], stack=250, target=1), "bet 50") == "fold, call, raise 100"
    assert actions(solve(raises=[], target=1), "bet 50") == "fold, call"
    pot_limit = solve(stakes=wp.Stakes(limit="pot"), bets=[2], raises=["all-in"], target=1)
    assert actions(pot_limit) == "check, bet 100"
    assert actions(pot_limit, "bet 100") == "fold, call, raise 400"


def test_fixed_limit_has_the_bet_of_its_round():
    solution = solve(board=FLOP, ranges=["AsAh", "QQ"], stakes=wp.Stakes(max_raises=0), target=1)
    assert actions(solution) == "check, bet 2"
    assert actions(solution, "check", "check", "2c") == "check, bet 4"


def test_the_best_hand_showing_acts_first_and_a_down_card_is_any_card():
    solution = solve("baseball", **STUD | {"ranges": ["(W*, AA) Kh 7d 2c Js", "(KK) 8d 8c Jh 5s"]})
    node = solution.node()
    assert node.seat == 1
    # Two of the three kings and one of 41 other cards, or all three, which come in three ways.
    assert node.hands.shape == (3 * 41 + 1, 3)
    assert node.weights.max() / np.median(node.weights) == pytest.approx(3, rel=0.1)


def test_a_seat_needs_a_down_card():
    with pytest.raises(wp.RulesError, match="seat 0 has no down card"):
        wp.Variant(id="x", flow="u $ B1 $").solve(["As", "Ks"], stack=20)


def test_cards_may_stand_for_a_range():
    solution = solve(ranges=["Ann: As Ah", [wp.Card("Qs"), wp.Card("Qh")]])
    assert solution.value == pytest.approx((100, 0), abs=0.2)
    assert len(solve(ranges=["As ??", "Ah Ad"], dead="2c").node().hands) == 52 - 5 - 4


@pytest.mark.parametrize(
    ("game", "changes", "message"),
    [
        ("holdem", {"ranges": ["AA", "KK", "QQ"]}, "takes two seats, not 3"),
        ("holdem", {"board": "Ks Th"}, "has 0, 3, 4 or 5 cards, not 2"),
        ("holdem", {"board": "Ks Th ??"}, r"\?\?"),
        ("holdem", {"pot": None}, "needs the chips in its pot"),
        ("holdem", {"pot": 0}, "pot must be at least 1"),
        ("holdem", {"stack": 0}, "stack must be at least 1"),
        ("holdem", {"ranges": ["KsKh:1", "AA"]}, "seat 0: every hand of its range has a card"),
        ("holdem", {"ranges": ["AsK", "AsQ"]}, "always share a card"),
        ("holdem", {"bets": [0]}, "share of the pot in bets must be from 0.001"),
        ("holdem", {"raises": [float("nan")]}, "in raises must be from"),
        ("holdem", {"bets": ["half"]}, "bets has 'half'"),
        ("holdem", {"bets": range(1, 10**9)}, "at most 20 sizes"),
        ("holdem", {"target": 0}, "target must be from 1e-06 to 1"),
        ("holdem", {"stakes": wp.Stakes(rake=wp.Rake(1))}, "no rake"),
        ("holdem", {"stakes": wp.Stakes(max_raises=None), "stack": 10**6}, "over 300 actions"),
        ("holdem", {"ranges": ["AA"]}, "not 1: give a range for each"),
        ("holdem", {"ranges": ["AsAh, QQ:1e-12", "AsAd, JJ:1e-12"]}, "all but always share"),
        ("holdem", {"stack": 10**9, "bets": ["all-in"]}, "over 100,000 times the pot"),
        ("holdem", {"board": ""}, r"needs about [\d,]+ GB.*start from a later street"),
        ("holdem", {"board": FLOP, "max_memory_gb": 0.1}, r"limit is 0.1 GB.*max_memory_gb"),
        ("omaha", {"ranges": ["*", "*"], "board": FLOP}, r"211,876 and 211,876 hands"),
        ("omaha6", {"ranges": ["", ""]}, "up to 10,737,573 hands, past the limit"),
        ("crazy-pineapple", {"board": FLOP}, "a discard is still to come"),
        ("bummer-draw", {"board": None}, "a draw is still to come"),
        ("drawmaha", {"board": FLOP}, "a draw is still to come"),
        ("draw", {"ranges": ["As Ah", "KKK"], "board": None}, "a draw is still to come"),
        ("draw", {"ranges": None, "board": None, "pot": None}, "a draw is still to come"),
        ("guts", {"board": None}, "a declaration is still to come"),
        ("low-for-high-stud7", STUD, "a declaration is still to come"),
        ("night-baseball", STUD, "turning up of cards"),
        ("holdem-stud-joker", STUD | {"board": "2d"}, "a card for each player is still to come"),
        ("stud7", STUD | {"ranges": ["(AA) Kh 7d 2c", "(KK) 8d 8c Jh"]}, "needs its four up cards"),
        ("black-mariah", STUD | {"ranges": ["(AA) Qs 7d 2c 3c", STUD["ranges"][1]]}, "Qs up has"),
        ("good-bad-ugly", STUD | {"board": "9c 4h 8h"}, "put a seat out"),
        ("king-tuts-revenge", {"ranges": ["AAKK"] * 2, "board": "2c 3c 4c 5c 6c 9c 7c"}, "nobody"),
    ],
)
def test_a_spot_is_refused_with_the_reason(game, changes, message):
    with pytest.raises(wp.WildPokerError, match=message):
        solve(game, **changes)


@pytest.mark.parametrize(
    ("game", "stakes", "message"),
    [
        (KUHN, wp.Stakes(ante=0), "nothing to play for"),
        (wp.Variant(id="x", flow="ddddd draw 1 $", openers=True), None, "may open"),
        (wp.Variant(id="x", flow="d $", settlement=parts.MatchPot()), None, "match the pot"),
    ],
)
def test_a_whole_game_is_refused_with_the_reason(game, stakes, message):
    with pytest.raises(wp.RulesError, match=message):
        game.solve(stack=10, stakes=stakes)


@pytest.mark.parametrize(
    "changes",
    [
        {"ranges": "AA"},
        {"bets": 0.5},
        {"bets": [None]},
        {"pot": 1.5},
        {"target": "1"},
        {"lock": []},
    ],
)
def test_a_wrong_type_is_named(changes):
    with pytest.raises(TypeError, match=next(iter(changes))):
        solve(**changes)


@pytest.mark.parametrize(
    ("lock", "message"),
    [
        ({(): {"bet 50": 0.5}}, "add up to 1"),
        ({(): {"bet 60": 1}}, "'bet 60' is not in the tree at the start"),
        ({("check", "check"): {"check": 1}}, "the betting is over"),
        ({(): np.ones((2, 3))}, r"must have the shape \(18, 3\)"),
        ({(): np.full((18, 3), np.nan)}, "add up to 1"),
        ({(): np.tile([2, -1, 0], (18, 1))}, "at least 0"),
        ({"check": {"check": 1}, ("knock",): {"bet 50": 1}}, "after check twice"),
    ],
)
def test_a_lock_is_checked(lock, message):
    with pytest.raises(wp.WildPokerError, match=message):
        solve(lock=lock)


def test_plain_jokers_are_alike_in_a_line_and_in_a_lock():
    game, line = LEDUC.with_options(jokers=2), ("check", "check")
    solution = game.solve(stack=20, lock={(*line, "Xx"): {"bet": 1}})
    for joker, other in (52, 53), (53, 52):
        node = solution.node(*line, joker)
        assert other in node.hands and joker not in node.hands
        assert node.strategy[:, 1].tolist() == [1] * 7
    with pytest.raises(wp.WildPokerError, match="tells plain jokers apart"):
        game.solve(stack=20, lock={(): np.random.default_rng(1).dirichlet([1, 1], 8)})


def test_a_data_frame_as_a_lock_must_have_the_actions_in_order():
    frame = solve(target=1).node("bet 50").to_frame()
    locked = solve(lock={"bet 50": frame[["fold", "call", "raise 250"]]})
    assert locked.node("bet 50").strategy[:, 0] == pytest.approx(frame["fold"], abs=1e-6)
    with pytest.raises(wp.WildPokerError, match="fold, call and raise 250, in that order"):
        solve(lock={"bet 50": frame[["raise 250", "call", "fold"]]})


def test_fixed_limit_without_a_cap_raises_until_the_chips_run_out():
    solution = solve(stakes=wp.Stakes(small_bet=10, max_raises=None), target=0.01)
    assert actions(solution, "bet", *["raise"] * 49) == "fold, call"


def test_progress_rises_to_its_total(capsys):
    calls = []
    solve(progress=lambda *call: calls.append(call))
    assert calls[0] == (0, 100) and calls[-1] == (100, 100) and len(calls) > 10
    assert calls == sorted(set(calls))
    solve(progress=True)
    assert "Solving" in capsys.readouterr().err


def test_an_error_in_progress_stops_the_work():
    with pytest.raises(ZeroDivisionError):
        solve(progress=lambda done, total: 1 / (done < 50))


@pytest.mark.parametrize("board", ["Ks Th 7s 4d 2s", "Ks Th 7s 4d"])
def test_ctrl_c_stops_the_work(board):
    timer = threading.Timer(0.2, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        solve(ranges=["*", "*"], board=board, target=1e-6)
    timer.join()


def last_round_of(game, seed):
    """The hands and the board of a deal at its last bet, with one card of each seat unknown."""
    play, found = wp.Play(game, [1000, 1000], seed=seed), None
    while not play.over:
        view = play.view(play.to_act)
        if any(action.kind == "bet" for action in view.legal_actions):
            hands = [re.sub(r"\w\w", "??", play.view(it).hands[it], count=1) for it in range(2)]
            found = hands, [*view.board]
        play.apply(wp.bots.Caller().choose(view))
    return found


def check_solved_or_refused(game, seed):
    """Gives the refusal, if there is one."""
    try:
        hands, board = last_round_of(game, seed) or (None, None)
        solution = game.solve(hands, board, pot=20, stack=30, target=0.02)
    except wp.WildPokerError as refusal:
        return str(refusal)
    node = solution.node()
    value = node.weights @ (node.strategy * node.values).sum(axis=1)
    assert value == pytest.approx(solution.value[node.seat], abs=1e-3)
    assert "all" in str(node)
    return None


def test_the_last_round_of_every_game_is_solved_unless_a_choice_follows_it():
    refusals = {name: check_solved_or_refused(wp.variant(name), 3) for name in wp.variants()}
    assert {name for name, refusal in refusals.items() if refusal} == {
        "guts",
        "three-card-guts",
        "night-baseball",
        "low-for-high-stud6",
        "low-for-high-stud7",
    }


@settings(max_examples=effort(60, 1000))
@given(games())
def test_a_house_game_is_solved_or_refused(game):
    refusal = check_solved_or_refused(game, 1)
    assert refusal is None or "do not make a tree" not in refusal
