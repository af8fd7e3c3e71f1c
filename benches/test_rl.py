"""Random heads-up limit hold'em with an observation and a mask at each step, beside two peers."""

import random

import numpy as np
import pettingzoo
import pytest

from wildpoker.rl import env

LIMIT_HOLDEM = {
    "betting": "limit",
    "numPlayers": 2,
    "numRounds": 4,
    "blind": "2 1",
    "firstPlayer": "2 1 1 1",
    "raiseSize": "2 2 4 4",
    "maxRaises": "3 4 4 4",
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
}


def steps_in(table, hands):
    """PettingZoo's usual loop. It counts the decisions, and not the last step of each agent.

    Every environment's moves are drawn in the same way, and not by its own action space.
    """
    choose, steps = random.Random(1).choice, 0
    table.reset(seed=1)
    for _ in range(hands):
        table.reset()
        won = 0
        for _ in table.agent_iter():
            observation, reward, terminated, truncated, _ = table.last()
            if terminated or truncated:
                won += reward
                table.step(None)
            else:
                table.step(choose(observation["action_mask"].nonzero()[0]))
                steps += 1
        assert won == 0
    return steps


def open_spiel_steps(game, hands):
    choose, steps = random.Random(1).choice, 0
    for _ in range(hands):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choose(state.legal_actions()))
                continue
            observation = np.array(state.observation_tensor(), np.float32)
            mask = np.array(state.legal_actions_mask(), np.int8)
            state.apply_action(choose(mask.nonzero()[0]))
            steps += observation.any()
        assert sum(state.returns()) == 0
    return steps


def check_race(race, hands, peer, peer_hands, peer_name, at_least):
    table = env("holdem")
    steps, peers = steps_in(table, hands), peer(peer_hands)
    result = race(
        f"a step of rl.env beside {peer_name}",
        lambda: steps_in(table, hands),
        lambda: peer(peer_hands),
        peer_name,
        units=steps,
        peer_units=peers,
        at_least=at_least,
    )
    assert (result.ours, result.peer) == (steps, peers)
    return steps / hands, peers / peer_hands


def test_beside_pettingzoo(race, brief):
    pytest.importorskip("rlcard")
    pytest.importorskip("pygame")
    table, hands = pettingzoo.make("aec", "classic/texas_holdem-v4"), 300 if brief else 2000
    ours, theirs = check_race(
        race, hands, lambda hands: steps_in(table, hands), hands // 3, "texas_holdem_v4", 4
    )
    # It may also fold with nothing to call, which makes its hands shorter.
    assert theirs < ours < 2.5 * theirs


def test_beside_open_spiel(race, brief):
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_game("universal_poker", LIMIT_HOLDEM)
    hands = 300 if brief else 2000
    ours, theirs = check_race(
        race, hands, lambda hands: open_spiel_steps(game, hands), hands, "OpenSpiel", 1
    )
    assert ours == pytest.approx(theirs, rel=0.25)


def test_a_step_of_a_draw_game(race, brief):
    hands, draw, holdem = 50 if brief else 300, env("triple-draw-27", 4), env("holdem", 4)
    steps = steps_in(draw, hands), steps_in(holdem, hands)
    result = race(
        "a step of rl.env in triple draw",
        lambda: steps_in(draw, hands),
        lambda: steps_in(holdem, hands),
        "hold'em",
        units=steps[0],
        peer_units=steps[1],
        at_most=2,
    )
    assert (result.ours, result.peer) == steps
