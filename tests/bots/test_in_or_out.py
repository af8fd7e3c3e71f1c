"""The bots, and the learning environments, where players declare in or out."""

import pytest

import wildpoker as wp
from bots.helpers import RIVALS
from play.helpers import round_robin, start
from wildpoker.bots import Bot, Caller


def choice(hand, players, said="", **options):
    """What the bot declares after the seats before it have spoken."""
    hands = ["2h 3h", "2s 3s", "2d 3d"][: players - 1]
    hands.insert(len(said.split()), hand)
    play = start("guts", [100] * players, round_robin(*hands), options=options)
    for word in said.split():
        play.apply(f"declare {word}")
    return Bot(1).choose(play.view(play.to_act)).half


@pytest.mark.parametrize(
    ("hand", "players", "word"),
    [("Qc 9d", 2, "in"), ("8c 7d", 2, "out"), ("Qc 9d", 4, "out"), ("Ac Kd", 4, "in")],
)
def test_it_is_in_only_with_a_hand_that_wins_more_than_it_costs(hand, players, word):
    assert choice(hand, players) == word


def test_it_heeds_what_has_been_said_aloud():
    aloud = {"declare": "consecutive"}
    assert choice("Jc 7h", 2, "in") == "in"
    assert choice("Jc 7h", 2, "in", **aloud) == "out"
    assert choice("7c 4h", 3, "out out", **aloud) == "in"
    assert choice("7c 4h", 3, "out out", ghost=True, **aloud) == "out"
    assert choice("Kc 4h", 3, "out out", ghost=True, **aloud) == "in"


@pytest.mark.parametrize("rival", RIVALS)
@pytest.mark.parametrize("options", [{}, {"ghost": True, "declare": "consecutive"}])
def test_it_beats_the_simple_players(rival, options):
    game = wp.variant("guts", **options)
    result = wp.match(game, [Bot(1), RIVALS[rival], RIVALS[rival]], 900, seed=1)
    assert result.mean[0] > 3 * result.stderr[0]
    assert sum(result.mean) == pytest.approx(0)


def test_it_beats_one_player_who_is_always_in():
    result = wp.match("guts", [Bot(1), Caller()], 2000, seed=1)
    assert result.mean[0] > 3 * result.stderr[0]


def test_equal_players_come_out_even_whatever_is_carried():
    assert wp.match("guts", [Caller()] * 3, 30, seed=1).mean == (0, 0, 0)


def test_an_environment_numbers_in_and_out_and_keeps_them_secret():
    table, seen = wp.rl.env("guts", 3), []
    assert table.action_names[11:13] == ("declare in", "declare out")
    for first in (12, 11):
        table.reset(seed=1, options={"deck": round_robin("2c 2d", "As Kd", "9h 8h")})
        table.step(first)
        seen.append(table.observe("player_1")["observation"].tolist())
    assert seen[0] == seen[1]
    table.step(11)
    table.step(12)
    declared = table.unpack(table.observe("player_0"))["declared"]
    assert declared.tolist() == [[1, 0], [1, 0], [0, 1]]
    # The payoffs are 2, -4 and -1, and each seat has a third of the three chips carried.
    assert list(table.rewards.values()) == [0.75, -0.75, 0]


def test_an_illegal_action_goes_out():
    table = wp.rl.single_agent_env("guts", [Caller()], seat=0)
    table.reset(seed=1)
    table.step(0)
    assert table.play.folded == (0,)
