"""`rl.env` as a PettingZoo environment."""

import copy
import pickle
from random import Random

import numpy as np
import pytest
from gymnasium.spaces import Discrete
from hypothesis import given, settings
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

import wildpoker as wp
from effort import effort
from evaluation.helpers import run_python
from games.random_games import games
from wildpoker.rl import env

# PettingZoo says this of the last observation of a hand, in its own card games too.
pytestmark = pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")


def finish(table, choose):
    """Each agent's reward, after the rest of the hand."""
    rewards = {}
    for agent in table.agent_iter():
        observation, rewards[agent], terminated, truncated, _ = table.last()
        table.step(None if terminated or truncated else choose(observation))
    return [rewards[agent] for agent in table.possible_agents]


def last_legal(observation):
    return observation["action_mask"].nonzero()[0][-1]


@pytest.mark.parametrize("name", wp.variants())
def test_every_game_passes_pettingzoos_tests(name):
    players = Random(name).randint(2, wp.variant(name).max_players)
    api_test(env(name, players), num_cycles=200)
    seed_test(lambda: env(name, players))


@settings(max_examples=effort(15, 40))
@given(games())
def test_a_house_game_passes_them_too(game):
    api_test(env(game, game.max_players, stakes=wp.Stakes(limit="pot"), stacks=30), num_cycles=200)
    seed_test(lambda: env(game))


def test_the_action_space_samples_as_gymnasiums_does():
    ours = env("holdem").action_space("player_0")
    theirs, rng = Discrete(ours.n, seed=1), np.random.default_rng(1)
    ours.seed(1)
    masks = [(rng.random(ours.n) < share).astype(np.int8) for share in (0, 0.02, 0.1, 1) * 50]
    for mask in (None, *masks):
        assert repr(ours.sample(mask)) == repr(theirs.sample(mask))
    for wrong in (2 * masks[-1], masks[-1][1:], masks[-1].astype(bool)):
        with pytest.raises(AssertionError):
            ours.sample(wrong)
    assert ours == theirs


def test_a_game_from_a_file(tmp_path):
    (path := tmp_path / "ours.toml").write_text('base = "draw"\njokers = "Xx Xx Xr"\n')
    assert env(path).card_names[-3:] == ("As", "Xx", "Xr")


def test_rendering(capsys):
    render_test(lambda **mode: env("baseball", **mode))
    assert "Wild: threes" in capsys.readouterr().out
    table = env("holdem", render_mode="ansi")
    table.reset(seed=1)
    assert table.render() == str(table.play.view(1))


@pytest.mark.parametrize("name", ["baseball", "k2-draw", "holdem"])
def test_rewards_are_payoffs_in_big_bets(name):
    table = env(name, stakes=wp.Stakes(small_bet=5), stacks=np.array([30, 60, 90]))
    for seed in range(10):
        table.reset(seed=seed)
        rewards = finish(table, last_legal)
        assert rewards == [payoff / 10 for payoff in table.play.payoffs]
        assert any(rewards)


def test_a_pot_that_stays_is_shared():
    table = env("jacks or better", players=3)
    table.reset(seed=1)
    assert finish(table, lambda observation: table.action_names.index("check")) == [0, 0, 0]
    assert table.play.carried == 3


def test_a_seed_fixes_the_hands_that_follow():
    def hands(table, seed):
        return [(table.reset(seed=None if n else seed), table.play.hands)[1] for n in range(3)]

    table = env("omaha")
    first = hands(table, 5)
    assert first[0] == wp.Play(wp.variant("omaha"), [200, 200], seed=5).hands
    assert hands(table, 5) == first
    assert len({*first, *hands(table, 6), *hands(env("omaha"), None)}) == 9


def test_a_hand_with_no_decision_is_passed_over():
    table = env("black-mariah", players=7)
    seed = next(n for n in range(99) if wp.Play(table._config.variant, [200] * 7, seed=n).over)
    table.reset(seed=seed)
    assert not any(table.terminations.values())
    with pytest.raises(wp.RulesError, match="nobody ever has a decision"):
        env("stud5", stacks=1).reset()


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_alone_even_between_two_cards(copied):
    table = env("draw")
    table.reset(seed=1)
    for _ in range(2):
        table.step(table.action_names.index("check"))
    table.step(last_legal(table.last()[0]))
    twin, before = copied(table), table.last()[0]["observation"]
    assert np.array_equal(twin.last()[0]["observation"], before)
    rewards = finish(twin, last_legal)
    assert np.array_equal(table.last()[0]["observation"], before)
    assert finish(table, last_legal) == rewards


@pytest.mark.parametrize(
    ("action", "error", "cause"),
    [
        (
            1,
            wp.IllegalActionError,
            r"action 1 \(check\) .* 0 \(fold\), 2 \(call\) or 4 \(bet min\)",
        ),
        (67, wp.IllegalActionError, "from 0 to 66"),
        (-1, wp.IllegalActionError, "from 0 to 66"),
        (None, TypeError, "a whole number"),
        (False, TypeError, "a whole number"),
        ("fold", TypeError, "a whole number"),
    ],
)
def test_an_illegal_action_changes_nothing(action, error, cause):
    table = env("holdem")
    table.reset(seed=1)
    before = table.play.to_json()
    with pytest.raises(error, match=cause):
        table.step(action)
    assert table.play.to_json() == before


@pytest.mark.parametrize("flags", ["truncations", "terminations"])
@pytest.mark.parametrize("ended", [(0, 1, 2), (0,), (1,), (2,)])
def test_a_wrapper_may_end_agents_in_mid_hand(flags, ended):
    table = env("holdem", players=3)
    for _ in range(2):
        table.reset(seed=1)
        getattr(table, flags).update({f"player_{seat}": True for seat in ended})
        assert finish(table, last_legal) == [0, 0, 0]
        assert (table.agents, table.rewards, table.play.over) == ([], {}, False)
    table.reset(seed=1)
    assert any(finish(table, last_legal))


def test_the_others_play_on_without_a_truncated_agent_that_has_folded():
    table = env("holdem", players=3)
    table.reset(seed=1)
    table.step(table.action_names.index("fold"))
    table.truncations["player_2"] = True
    assert table._deads_step_first() == "player_2"
    seen = table.unpack(table.last()[0])["down"].nonzero()[0]
    assert {table.card_names[it] for it in seen} == set(table.play.hands[2].split())
    assert finish(table, last_legal) == [*np.divide(table.play.payoffs[:2], 4), 0]


def test_pettingzoos_wrapper_ends_the_hand_at_an_illegal_action():
    table = TerminateIllegalWrapper(env("holdem"), illegal_reward=-9)
    table.reset(seed=1)
    assert finish(table, lambda observation: table.action_names.index("pay")) == [0, -9]


def test_calls_out_of_order():
    table = env("holdem")
    for call in (table.last, lambda: table.step(0), lambda: table.play):
        with pytest.raises(wp.IllegalActionError, match="call reset"):
            call()
    with pytest.raises(TypeError, match="options must be a dict"):
        table.reset(options="As")
    table.reset()
    with pytest.raises(wp.WildPokerError, match="unknown agent 'player_2'"):
        table.observe("player_2")
    table.step(0)
    with pytest.raises(wp.IllegalActionError, match="only action is None"):
        table.step(0)
    finish(table, last_legal)
    with pytest.raises(wp.IllegalActionError, match="deals the next"):
        table.step(None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 8}, "too many players"),
        ({"players": 3, "stacks": [9, 9]}, "2 amounts for 3 seats"),
        ({"stacks": 10**35}, "at most 10"),
        ({"render_mode": "rgb_array"}, "unknown render_mode"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(wp.WildPokerError, match=cause):
        env("baseball", **arguments)


@pytest.mark.parametrize("name", ["anaconda", "u-pick-stud5", "wild-twist", "good-bad-ugly"])
def test_a_policy_sees_the_same_as_a_bot_as_in_the_environment(name):
    def recorded(seen):
        def policy(observation):
            seen.append([array.tolist() for array in observation.values()])
            legal = observation["action_mask"].nonzero()[0]
            return Random(len(seen)).choice(legal[legal > 0])  # Action 0 is to fold.

        return policy

    table, in_env, as_bot = env(name, players=3), [], []
    table.reset(seed=2)
    finish(table, recorded(in_env))
    bot, play = table.bot(recorded(as_bot)), wp.Play(wp.variant(name), [200] * 3, seed=2)
    while not play.over:
        play.apply(bot.choose(play.view(play.to_act)))
    assert as_bot == in_env
    assert play.to_json() == table.play.to_json()
    with pytest.raises(wp.BotError, match="with 3 seats, not .* with 2"):
        wp.match(name, [bot, bot])


def test_without_the_extra_the_error_says_what_to_install():
    program = """
        import sys
        sys.modules["pettingzoo"] = None
        import wildpoker as wp

        wp.match("draw", [wp.bots.Caller()] * 2, 2)
        try:
            import wildpoker.rl
        except ImportError as error:
            print(error)
    """
    assert "pip install pettingzoo" in run_python(program)
