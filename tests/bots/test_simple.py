"""`RandomBot`, `Caller` and `equity`."""

from collections import Counter
from random import Random

import pytest

import wildpoker as wp
from effort import effort
from play.chance import random_game, random_table
from play.helpers import asked_to, quietly, round_robin, start
from wildpoker import bots


@pytest.mark.parametrize("name", wp.variants())
def test_they_play_every_game_and_the_caller_never_folds_or_raises(name):
    random, caller, others = Random(name), bots.Caller(), bots.RandomBot(1)
    for seed in range(effort(1, 3)):
        game = random_game(random, name, openers=(False,))
        play = wp.Play(game, **random_table(random, game), seed=seed)
        while not play.over:
            view = play.view(play.to_act)
            action = (others if view.seat else caller).choose(view)
            if not view.seat and len(view.legal_actions) > 1:
                assert action.kind not in ("fold", "raise", "freeze")
            play.apply(action)


def test_the_random_bot_takes_every_action_and_size():
    bot, view = bots.RandomBot(1), start("holdem", [8, 8], limit="no").view(1)
    choices = Counter(str(bot.choose(view)) for _ in range(3000))
    assert set(choices) == {"fold", "call", *(f"raise {total}" for total in range(4, 9))}
    assert 900 < choices["fold"] < 1100


def test_the_random_bot_orders_more_cards_than_are_listed():
    game = wp.Variant(id="house", flow=["d" * 9, wp.parts.Arrange(), wp.parts.Show(1), "$"])
    view = quietly(start(game), asked_to("arrange")).view(0)
    assert len({str(bots.RandomBot(seed).choose(view)) for seed in range(5)}) == 5


@pytest.mark.parametrize("bot", [bots.Bot(), bots.RandomBot(), bots.Caller()], ids=repr)
def test_a_bot_needs_the_view_of_the_seat_to_act(bot):
    play = start("holdem")
    with pytest.raises(wp.IllegalActionError, match="not this seat's turn"):
        bot.choose(play.view(0))
    with pytest.raises(TypeError, match="must be a View"):
        bot.choose(play)


def test_the_equity_of_a_view_is_that_of_the_cards_that_it_sees():
    view = start("baseball", deck=round_robin("3c 9d Ah", "Ks Kd 7h")).view(0)
    odds = bots.equity(view, samples=20_000, seed=1)
    listed = view.variant.equity(view.hands, samples=20_000, seed=2)
    assert odds.equity[0] == pytest.approx(listed.equity[0], abs=5 * odds.stderr[0])
