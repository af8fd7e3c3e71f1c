"""Random six-handed fixed-limit stud, beside PokerKit with all its automations; and views."""

import random
import time

import pytest

import wildpoker as wp

pokerkit = pytest.importorskip("pokerkit")

STACKS = (200,) * 6
ANTE, BRING_IN, SMALL_BET, BIG_BET = 1, 1, 2, 4


def our_decisions(hands):
    """Plays at random, and counts the decisions."""
    game, choose, decisions = wp.variant("stud7"), random.Random(1).choice, 0
    stakes = wp.Stakes(ante=ANTE, bring_in=BRING_IN, small_bet=SMALL_BET, big_bet=BIG_BET)
    for seed in range(hands):
        play = wp.Play(game, STACKS, stakes=stakes, seed=seed)
        while not play.over:
            play.apply(choose(play.legal_actions()))
            decisions += 1
        assert sum(play.payoffs) == 0
    return decisions


def peer_decisions(hands):
    """The same in PokerKit, where the bring-in is a decision too and is counted."""
    game = pokerkit.FixedLimitSevenCardStud(
        tuple(pokerkit.Automation), True, ANTE, BRING_IN, SMALL_BET, BIG_BET
    )
    choose, decisions = random.Random(1).choice, 0
    random.seed(1)  # PokerKit shuffles with the module's generator.
    for _ in range(hands):
        state = game(STACKS, len(STACKS))
        while state.status:
            choose(peer_actions(state))()
            decisions += 1
        assert sum(state.payoffs) == 0
    return decisions


def peer_actions(state):
    if state.can_post_bring_in():
        return [state.post_bring_in]
    actions = [state.check_or_call]
    if state.checking_or_calling_amount:
        actions.append(state.fold)
    if state.can_complete_bet_or_raise_to():
        actions.append(state.complete_bet_or_raise_to)
    return actions


def test_random_stud(race, brief):
    hands, peer_hands = (100, 10) if brief else (600, 60)
    decisions, peers = our_decisions(hands), peer_decisions(peer_hands)
    result = race(
        "random six-handed stud, a decision",
        lambda: our_decisions(hands),
        lambda: peer_decisions(peer_hands),
        "PokerKit",
        units=decisions,
        peer_units=peers,
        at_least=10,
    )
    assert (result.ours, result.peer) == (decisions, peers)
    assert decisions / hands == pytest.approx(peers / peer_hands, rel=0.35)


def seconds_in_views_and_moves(game, players, hands):
    """The time in `view` and in `apply`, over hands in which each seat looks before it acts."""
    choose, clock, in_views, in_moves = random.Random(1).choice, time.perf_counter, 0, 0
    for seed in range(hands):
        play = wp.Play(game, STACKS[:players], seed=seed)
        while (seat := play.to_act) is not None:
            action = choose(play.legal_actions())
            start = clock()
            view = play.view(seat)
            middle = clock()
            play.apply(action)
            in_moves += clock() - middle
            in_views += middle - start
            assert action in view.legal_actions
    return in_views, in_moves


@pytest.mark.parametrize(("name", "players"), [("stud7", 6), ("holdem", 2), ("baseball", 5)])
def test_a_view_beside_a_move(report, brief, name, players):
    game, rounds = wp.variant(name), 3 if brief else 15
    runs = [seconds_in_views_and_moves(game, players, 200) for _ in range(rounds)]
    in_views, in_moves = map(min, zip(*runs, strict=True))
    work = f"view(seat) in {name}, {players} seats"
    report(work, in_views / in_moves, "x cost of apply", at_most=1)
