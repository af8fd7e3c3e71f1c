"""Random play: fixed-limit stud beside PokerKit, the cost of a view, and a long session."""

import random
import time

import pytest

import wildpoker as wp

STACKS = (200,) * 6
ANTE, BRING_IN, SMALL_BET, BIG_BET = 1, 1, 2, 4
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")
GAMES = ("baseball", "deuces-wild", "follow-the-queen", "king-tut", "low-hole-stud7")
BUY_IN = 200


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


def peer_decisions(pokerkit, hands):
    """The same in PokerKit with all its automations. There the bring-in counts as a decision."""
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
    pokerkit = pytest.importorskip("pokerkit")
    hands, peer_hands = (100, 10) if brief else (600, 60)
    decisions, peers = our_decisions(hands), peer_decisions(pokerkit, peer_hands)
    result = race(
        "random six-handed stud, a decision",
        lambda: our_decisions(hands),
        lambda: peer_decisions(pokerkit, peer_hands),
        "PokerKit",
        units=decisions,
        peer_units=peers,
        at_least=10,
    )
    assert (result.ours, result.peer) == (decisions, peers)
    assert decisions / hands == pytest.approx(peers / peer_hands, rel=0.35)


def seconds_in_a_view_and_a_move(game, players, hands):
    """The mean time of `view` and of `apply`, when each seat looks before it acts."""
    choose, clock, in_views, in_moves, moves = random.Random(1).choice, time.perf_counter, 0, 0, 0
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
            moves += 1
            assert action in view.legal_actions
    return in_views / moves, in_moves / moves


@pytest.mark.parametrize(("name", "players"), [("stud7", 6), ("holdem", 2), ("baseball", 5)])
def test_a_view_beside_a_move(report, brief, name, players):
    game, (hands, rounds) = wp.variant(name), (50, 3) if brief else (200, 15)
    timings = [seconds_in_a_view_and_a_move(game, players, hands) for _ in range(rounds)]
    view, move = map(min, zip(*timings, strict=True))
    title = f"view(seat) in {name}, {players} seats"
    report(title, view / move, "x cost of apply", at_most=1, seconds=view, peer_seconds=move)


def session(hands):
    """Plays at random with a rake, buying in again and reading the ledger after each hand."""
    table = wp.Table(wp.Stakes(rake=wp.Rake(flat=1, min_pot=40)), seed=1)
    games, choose = [wp.variant(name) for name in GAMES], random.Random(1).choice
    for name in NAMES:
        table.join(name, BUY_IN)
    for number in range(hands):
        play = table.start(games[number % len(games)])
        while not play.over:
            play.apply(choose(play.legal_actions()))
        table.finish(play)
        for name, account in table.ledger().accounts.items():
            if account.holds < BUY_IN // 2:
                table.buy(name, BUY_IN)
    return table


def test_a_hand_costs_no_more_in_a_long_session(race, brief):
    long, short = (500, 50) if brief else (10_000, 1_000)
    result = race(
        "a hand in a long session",
        lambda: session(long),
        # As many hands in all, so that a busy moment is as likely to fall on either side.
        lambda: [session(short) for _ in range(long // short)][-1],
        f"one of {short:,} hands",
        units=long,
        at_most=1,
        rounds=3,
    )
    for table, hands in ((result.ours, long), (result.peer, short)):
        ledger = table.ledger()
        assert table.hands_played == hands
        assert sum(account.owed for account in ledger.accounts.values()) == -ledger.kitty < 0
