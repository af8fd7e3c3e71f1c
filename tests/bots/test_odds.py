"""`bots.equity`, and the choices of cards that odds and `Bot` share."""

import math
from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import wildpoker as wp
from bots.sampling import by_sampling, gain_over, played_down
from effort import effort
from games.random_games import games
from play.chance import random_action
from play.helpers import asked_to, quietly
from wildpoker import bots
from wildpoker.bots.odds import choice_of_cards

DEUCES = wp.variant("deuces-wild")


def test_a_straight_flush_draw_has_its_odds_after_the_draw():
    others = ["3c 3d 3s", "4c 4d 4s", "5c 5d Js", "Qc Qd Qs", "Jc Jd Tc"]
    deck = " ".join(map(" ".join, zip(["9h", "8h", "7h", "6h", "Kc"], others, strict=True)))
    view = wp.Play(DEUCES, [200] * 4, deck=deck).view(0)
    assert bots.equity(view, samples=50_000, seed=1).equity[0] == pytest.approx(0.277, abs=0.01)


def test_the_fewer_cards_an_opponent_drew_the_better_its_hand():
    def equity(drawn):
        play = wp.Play(DEUCES, [200, 200], deck="Kc 3c Kd 4d Kh 6h 9s 8s 5c Jd", seed=1)
        quietly(play, asked_to("discard")).apply("discard")
        play.apply(next(it for it in play.legal_actions() if len(it.cards) == drawn))
        return bots.equity(play.view(0), samples=20_000, seed=1).equity[0]

    assert equity(0) < 0.05 < 0.5 < equity(2) < equity(3) - 0.1


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("deuces-wild", 2),
        ("triple-draw-27", 2),
        ("anaconda", 3),
        ("baseball", 2),
        ("shifting-sands", 2),
    ],
)
def test_it_is_what_a_seat_goes_on_to_win(name, players):
    """It is held to the pot won, both where it is high and where it is low."""
    game, found = wp.variant(name), []
    for seed in range(effort(120, 500)):
        views = []
        play = played_down(game, seed, [choice_of_cards] * players, views.append)
        view = views[Random(seed).randrange(len(views))]
        odds = bots.equity(view, samples=100, seed=seed)
        found.append((odds.equity[view.seat], float(play.result.shares[view.seat])))
    said, won = np.transpose(found)
    for some in (said < 1 / players, said >= 1 / players):
        errors = (won - said)[some]
        assert abs(errors.mean()) < 3.5 * errors.std() / math.sqrt(len(errors))


@pytest.mark.parametrize("name", ["anaconda", "shifting-sands", "u-pick-stud5", "crazy-pineapple"])
def test_a_rule_does_as_well_as_sampling_each_choice(name):
    gain, error = gain_over(by_sampling, wp.variant(name), 2, effort(50, 150))
    assert gain > -2.5 * error


@pytest.mark.parametrize("name", ["crazy-pineapple", "drawmaha", "bummer-draw"])
def test_the_cards_thrown_are_nearly_the_best(name):
    game, losses = wp.variant(name), []
    for seed in range(effort(10, 30)):
        play = quietly(wp.Play(game, [200, 200], seed=seed), asked_to("discard"))
        view = play.view(play.to_act)
        hand, board = view.hands[view.seat], view.board

        def equity(thrown, seed=1, hand=hand, board=board):
            kept = [card for card in wp.parse_cards(hand) if card not in thrown]
            how = {"draw": [wp.Keep(kept), "best"]} if game.compiled.draws else {"dead": thrown}
            seats = [hand if game.compiled.draws else kept, ""]
            return game.equity(seats, board, samples=5000, seed=seed, threads=1, **how).equity[0]

        # Fresh deals judge the best, since it was picked partly for its luck.
        best = max((action.cards for action in view.legal_actions), key=equity)
        losses.append(equity(best, 2) - equity(choice_of_cards(view).cards, 2))
    assert np.mean(losses) < 0.005


@settings(max_examples=effort(25, 60), suppress_health_check=list(HealthCheck))
@given(games(), st.integers(0, 2**32))
def test_every_view_of_a_house_game_has_odds_and_a_legal_choice(game, seed):
    random, bot = Random(seed), bots.Bot(seed)
    play = wp.Play(game, [40, 400, 400][: game.max_players], seed=seed)
    while not play.over:
        view = play.view(play.to_act)
        assert sum(bots.equity(view, samples=10, seed=1).equity) == pytest.approx(1)
        has_cards = any(action.cards for action in view.legal_actions)
        is_bots = has_cards and random.random() < 0.7
        play.apply(bot.choose(view) if is_bots else random_action(random, play))


@pytest.mark.parametrize(
    ("name", "unseen", "from_a_view"),
    [("anaconda", 1016, 10), ("u-pick-stud5", 1026, 73), ("crazy-pineapple", 1007, 38)],
)
def test_remembering_choices_changes_no_sample(name, unseen, from_a_view):
    """The figures are those of a rule that works out the best hand so far at every choice."""
    game, views = wp.variant(name, deck="9 T J Q K A"), []
    play = wp.Play(game, [200] * 3, seed=1)
    while not play.over:
        views.append(play.view(play.to_act))
        play.apply(bots.Caller().choose(views[-1]))
    assert game.equity([""] * 3, samples=1000, seed=1).equity[0] == pytest.approx(unseen / 3000)
    assert bots.equity(views[-5], samples=200, seed=1).equity[0] == pytest.approx(from_a_view / 200)
