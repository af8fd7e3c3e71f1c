"""Observations and masks: what they hold, and that they hold nothing hidden."""

import copy
import itertools
from random import Random

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from play.chance import TYPICAL_GAMES, random_game, random_table
from play.helpers import round_robin
from rl.reference import expected_parts
from wildpoker.play import play_of
from wildpoker.rl import env


def random_env(random, name):
    game = random_game(random, name)
    table = random_table(random, game)
    return env(game, stakes=table["stakes"], stacks=[stack + 9 for stack in table["stacks"]])


def legal_names(table):
    mask = table.observe(table.agent_selection)["action_mask"]
    return [table.action_names[number] for number in mask.nonzero()[0]]


def take(table, *names):
    for name in names:
        table.step(table.action_names.index(name))


def rarely_folding(random, names):
    weights = [0.1 if name == "fold" or name.startswith("bet") else 1 for name in names]
    return random.choices(names, weights)[0]


def to_the_first(table, name):
    while name not in (names := legal_names(table)):
        take(table, next(it for it in ("check", "call", "pass", "pay", "done") if it in names))


@pytest.mark.parametrize("name", effort(TYPICAL_GAMES, wp.variants()))
def test_an_observation_is_what_the_view_says(name):
    """A view has nothing hidden in it, so then nor has an observation."""
    random = Random(name)
    table = random_env(random, name)
    table.reset(seed=1)
    engine, picked = table._engine, []
    while True:
        agent = random.choice([table.agent_selection, random.choice(table.agents)])
        seat, observation = table.possible_agents.index(agent), table.observe(agent)
        assert table.observation_space(agent).contains(observation)
        view, parts = play_of(engine).view(seat), table.unpack(observation)
        shapes = {part: values.shape for part, values in parts.items()}
        expected = expected_parts(table, view, picked if seat == view.to_act else [], shapes)
        # An ace that plays low is 1.
        parts["ranks"][np.isclose(parts["ranks"], 1 / 14)] = 1
        assert [it for it in parts if not np.allclose(parts[it], expected[it])] == []
        assert observation["action_mask"].any() == (seat == view.to_act)
        if view.over:
            break
        moves, choice = len(engine.moves), rarely_folding(random, legal_names(table))
        take(table, choice)
        picked = [*picked, choice] if len(engine.moves) == moves else []


def test_hidden_cards_change_nothing_and_wild_ones_show():
    def seen(other):
        table = env("low-hole-stud7")
        table.reset(options={"deck": round_robin("5c 9d 5h", other)})
        return table, table.observe("player_0")["observation"]

    table, observation = seen("Ks Qs 2d")
    assert np.array_equal(observation, seen("3c 4c 2d")[1])
    assert not np.array_equal(observation, seen("Ks Qs 3d")[1])
    wild = table.unpack(observation)["wild"][0]
    assert list(itertools.compress(table.card_names, wild)) == ["5c", "5d", "5h", "5s"]


def test_the_others_see_how_many_cards_were_drawn_but_not_which():
    def seen(*cards):
        table = env("draw")
        table.reset(seed=1, options={"deck": round_robin("2c 3c 4c 5c 7d", "Ks Kd Kh 8s 8d")})
        to_the_first(table, "done")
        before = table.observe("player_1")["observation"]
        take(table, *cards)
        assert np.array_equal(table.observe("player_1")["observation"], before)
        take(table, "done")
        return table.observe("player_1")["observation"].tolist()

    assert seen("2c") == seen("7d") != seen("2c", "7d")


def test_cards_that_were_seen_are_not_forgotten():
    def cards(part):
        return list(itertools.compress(table.card_names, part))

    table = env("u-pick-stud5")
    table.reset(seed=1, options={"deck": "As Ks 2c 3c 4c 9h"})
    take(table, "2c")
    assert cards(table.unpack(table.observe("player_0"))["gone"]) == []
    take(table, "pay", "Ks")
    parts = table.unpack(table.observe("player_0"))
    assert (cards(parts["gone"]), cards(parts["last_up"])) == (["3c", "4c"], ["Ks"])
    while not table.terminations["player_0"]:
        take(table, next(name for name in legal_names(table) if name != "fold"))
    assert "9h" in cards(table.unpack(table.observe("player_0"))["shown"][1])


def reachable(table):
    """The text of each of the game's actions that some numbers lead to."""
    moves = len(table._engine.moves)
    for name in legal_names(table):
        take(after := copy.deepcopy(table), name)
        if len(after._engine.moves) == moves:
            yield from reachable(after)
        else:
            yield after._engine.moves[-1][1]


@pytest.mark.parametrize(
    ("name", "options", "deck", "first"),
    [
        (
            "draw",
            {"jokers": 3, "max_draw": 2},
            round_robin("Xx Xx 4c 5c 7d", "Ks Kd Kh 8s 8d"),
            "done",
        ),
        ("crazy-pineapple", {}, "2c", "2c"),
        ("cow-pie-joker", {}, "2c", "2c"),
        ("u-pick-stud5", {}, "", "pay"),
        ("baseball", {}, "4c Kd 4h", "pass"),
        ("low-for-high-stud7", {}, "", "declare low"),
    ],
)
def test_the_numbers_lead_to_every_legal_action_and_no_other(name, options, deck, first):
    def unordered(action):
        return action.kind, action.half, *sorted(map(str, action.cards))

    table = env(wp.variant(name, **options))
    table.reset(seed=1, options={"deck": deck})
    to_the_first(table, first)
    legal = table.play.legal_actions()
    assert set(map(unordered, reachable(table))) == set(map(unordered, legal))
    assert len(legal) > 2


def test_an_order_is_picked_one_card_at_a_time():
    table = env("k2-draw")
    table.reset(seed=1, options={"deck": round_robin("2c 3c 4c 5c 7d", "Ks Kd Kh 8s 8d")})
    to_the_first(table, "done")
    take(table, "done", "done")
    to_the_first(table, "7d")
    take(table, "7d", "3c", "5c", "2c")
    assert legal_names(table) == ["4c"]
    take(table, "4c")
    assert "Seat 0 arranges 7d 3c 5c 2c 4c" in table.play.view(0).log


@pytest.mark.parametrize(
    ("limit", "stack", "totals"),
    [
        ("fixed", 200, {"min": 20}),
        ("no", 200, {"min": 20, "half pot": 30, "pot": 50, "twice pot": 90, "max": 190}),
        ("no", 60, {"min": 20, "half pot": 30, "max": 50}),
        ("pot", 200, {"min": 20, "half pot": 30, "max": 50}),
    ],
)
def test_sizes_are_shares_of_the_pot_and_none_comes_twice(limit, stack, totals):
    table = env("holdem", stakes=wp.Stakes(limit=limit, ante=10, blinds=(5, 10)), stacks=stack)
    table.reset(seed=1)
    sizes = [name.removeprefix("bet ") for name in legal_names(table)[2:]]
    amounts = [action.amount for action in reachable(table)][2:]
    assert dict(zip(sizes, amounts, strict=True)) == totals


def test_a_batch_unpacks_too():
    table = env("holdem", players=3)
    table.reset(seed=1)
    batch = np.stack([table.observe(agent)["observation"] for agent in table.agents])
    assert table.unpack(batch)["board"].shape == (3, 5, 52)
    with pytest.raises(wp.WildPokerError, match="not the shape"):
        table.unpack(batch[:, 1:])
