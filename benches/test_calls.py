"""Single calls and whole processes, whose cost is nearly all overhead."""

import copy
import os
import subprocess
import sys
from fractions import Fraction

import pytest

import wildpoker as wp
from harness import CARD_TEXTS
from wildpoker.history import saved_hand

DEALS, PLAYS = 200, 10
SHOWDOWN_COST, LOAD_COST, COMMAND_COST = 3_000, 200_000, 1.8
# What the installed `wildpoker` script runs.
COMMAND = "import sys; from wildpoker.cli import main; sys.exit(main())"

USES = {
    "shares": lambda result: result.shares,
    "winners": lambda result: result.contests[0].winners,
    "str": str,
    "to_dict": lambda result: result.to_dict(),
}


def listed(game, codes):
    return CARD_TEXTS[codes[codes != 255]].tolist()


def typed(game, codes):
    cards = listed(game, codes)
    if not game.compiled.has_up_cards:
        return " ".join(cards)
    return f"({' '.join(cards[:2] + cards[6:])}) {' '.join(cards[2:6])}"


@pytest.mark.parametrize(("form", "use"), [*(("text", use) for use in USES), ("lists", "winners")])
@pytest.mark.parametrize("name", ["holdem", "omaha", "follow-the-queen"])
def test_one_showdown(cost, name, form, use):
    game, read, enter = wp.variant(name), USES[use], typed if form == "text" else listed
    hands, boards = game.deal(DEALS, 2, seed=1)
    deals = [
        ([enter(game, hand) for hand in seats], enter(game, board) if len(board) else None)
        for seats, board in zip(hands, boards, strict=True)
    ]
    result = cost(
        f"showdown, heads-up from {form}, {name}, {use}",
        lambda: [read(game.showdown(*deal)) for deal in deals],
        DEALS,
        SHOWDOWN_COST if use in ("shares", "winners") else None,
        rounds=30,
    )
    for found, shares in zip(result.ours, game.showdown_many(hands, boards).shares, strict=True):
        winners = tuple(shares.nonzero()[0])
        if use == "str":
            pot = found.splitlines()[-1]
            assert tuple(seat for seat in (0, 1) if f"seat {seat}" in pot) == winners
        elif use == "winners":
            assert found == winners
        else:
            assert list(map(Fraction, found if use == "shares" else found["shares"])) == [*shares]


def half_played(game, seed):
    """A six-handed hand with bets and calls, stopped after half of its moves."""
    play, moves = wp.Play(game, [200] * 6, seed=seed), []
    while not play.over:
        legal = {action.kind: action for action in play.legal_actions()}
        kinds = (kind for kind in ("bet", "call", "check", "pay", *legal) if kind in legal)
        moves.append(legal[next(kinds)])
        play.apply(moves[-1])
    play = wp.Play(game, [200] * 6, seed=seed)
    for move in moves[: len(moves) // 2]:
        play.apply(move)
    return play


def in_a_new_game(text):
    saved_hand._game_of.cache_clear()
    return wp.Play.from_json(text)


@pytest.mark.parametrize("call", ["from_json", "from_json, new game", "to_json", "deepcopy"])
@pytest.mark.parametrize("name", ["seven-card-stud", "holdem", "baseball", "anaconda", "k2-draw"])
def test_a_hand_half_played(cost, name, call):
    plays = [half_played(wp.variant(name), seed) for seed in range(PLAYS)]
    texts = [play.to_json() for play in plays]
    job, inputs = {
        "from_json": (wp.Play.from_json, texts),
        "from_json, new game": (in_a_new_game, texts),
        "to_json": (wp.Play.to_json, plays),
        "deepcopy": (copy.deepcopy, plays),
    }[call]
    result = cost(
        f"Play in mid-hand, {name}, {call}",
        lambda: list(map(job, inputs)),
        PLAYS,
        LOAD_COST if call == "from_json" else None,
        rounds=30,
    )
    for made, play in zip(result.ours, plays, strict=True):
        same = wp.Play.from_json(made) if call == "to_json" else made
        assert not same.over and same.history() == play.history()
        assert same.legal_actions() == play.legal_actions()


PROCESSES = {
    "wildpoker eval": ([COMMAND, "eval", "As Ks Qs Js 2d", "--wild", "2"], "Royal flush"),
    "wildpoker showdown": (
        [COMMAND, "showdown", "holdem", "As Ks", "Qd Qc", "--board", "2s 7s Qh 3d 9c"],
        "all to seat 1",
    ),
    "import wildpoker": (["import wildpoker as wp; print(wp.Card(47))"], "Ks"),
    "a first showdown": (
        [
            "import wildpoker as wp;"
            "print(repr(wp.variant('holdem').showdown(['As Ks', 'Qd Qc'], '2s 7s Qh 3d 9c')))"
        ],
        "shares 0, 1",
    ),
}


@pytest.mark.parametrize("blas", ["one BLAS thread", "default BLAS threads"])
@pytest.mark.parametrize("name", PROCESSES)
def test_a_whole_process(race, name, blas):
    unset = ("OPENBLAS_NUM_THREADS", "PYTHONDONTWRITEBYTECODE")
    variables = {key: value for key, value in os.environ.items() if key not in unset}
    if blas == "one BLAS thread":
        variables["OPENBLAS_NUM_THREADS"] = "1"

    def python(*arguments):
        return subprocess.check_output([sys.executable, "-c", *arguments], env=variables, text=True)

    arguments, expected = PROCESSES[name]
    result = race(
        f"process, {name}, {blas}",
        lambda: python(*arguments),
        lambda: python("import numpy"),
        "importing numpy",
        rounds=15,
        at_most=COMMAND_COST if name == "wildpoker eval" else None,
    )
    assert expected in result.ours
