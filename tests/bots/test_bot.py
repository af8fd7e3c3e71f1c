"""`bots.Bot`."""

import itertools
import random

import pytest

import wildpoker as wp
from bots.exploiters import EXPLOITERS
from bots.helpers import RIVALS, winnings
from effort import effort
from play.helpers import asked_to, quietly
from wildpoker.bots import Bot, Caller, opponent_model
from wildpoker.bots import bot as bot_module

# Each set of wild cards needs its own table of draws, which is most of the time of these tests.
GAMES = [
    name
    for name in wp.variants()
    if effort(name in ("deuces-wild", "k2-draw") or not wp.variant(name).compiled.draws, True)
]
HOUSE_RULES = [
    ("low-hole-stud7", {"roll": "all", "last_card_up": True, "fee": 0}),
    ("hole-card-stud5", {"roll": "first"}),
    ("yankey-baseball", {"buy_on_four": True, "queen_of_hearts": True, "fee": 0}),
    ("fill-your-crack", {"pay_for_wild": True, "forfeit": True, "replace": True, "fee": 0}),
    ("good-bad-ugly", {"auto_discard": False}),
    (
        "deuces-wild",
        {"draws": effort(2, 3), "max_draw": 5, "jokers": effort(1, 3), "openers": True},
    ),
    ("k2-draw", {"declare": "consecutive", "jokers": effort(0, 2)}),
    ("count-down", {"form": "draw"}),
    ("count-down", {"form": "holdem"}),
    ("cow-pie-joker", {"jokers": 4}),
]


def deck(*hands):
    """The top of a deck that deals these cards to the seats."""
    return " ".join(card for cards in zip(*map(str.split, hands), strict=True) for card in cards)


def reach(game, top, kind, **arguments):
    """Seat 0's view when it may first take a kind of action, with nobody betting before."""
    play = wp.Play(game, [200, 200], deck=top, seed=1, **arguments)
    while play.to_act != 0 or kind not in {action.kind for action in play.legal_actions()}:
        play.apply(Caller().choose(play.view(play.to_act)))
    return play.view(0)


@pytest.mark.parametrize("rival", RIVALS)
def test_it_beats_simple_players(rival):
    games = [wp.variant(name) for name in GAMES]
    gain, error = winnings(games, RIVALS[rival], deals=effort(2, 4))
    assert gain > 3 * error


@pytest.mark.parametrize("name", ["night-baseball", "anaconda", "drawmaha", "low-chicago"])
def test_it_beats_a_caller_at_a_game_of_new_parts(name):
    gain, error = winnings([wp.variant(name)], RIVALS["a player who always calls"], effort(30, 50))
    assert gain > 3 * error


@pytest.mark.parametrize("rival", RIVALS)
@pytest.mark.parametrize("name", ["badugi", "badacey", "short-deck"])
def test_it_beats_simple_players_under_other_rankings(name, rival):
    gain, error = winnings([wp.variant(name)], RIVALS[rival], effort(150, 400))
    assert gain > 3 * error


@pytest.mark.parametrize(
    ("name", "hands", "kind", "kept"),
    [
        ("anaconda", ["Kc Kd Kh Ks 9c 7d Jh", "2c 3c 4c 5c 6c 7c 8c"], "give", "Kc Kd Kh Ks"),
        ("crazy-pineapple", ["Ac Ad 7h", "2c 3c 4c"], "discard", "Ac Ad"),
        ("drawmaha", ["Ac Ad Ah 7h 2s", "2c 3c 4c 5c 6c"], "discard", "Ac Ad Ah"),
    ],
)
def test_it_keeps_its_best_cards(name, hands, kind, kept):
    view = reach(wp.variant(name), deck(*hands) + " Qs 9d 4h", kind)
    assert set(hands[0].split()) - set(map(str, Bot(1).choose(view).cards)) == set(kept.split())


@pytest.mark.parametrize(("name", "options"), [*((n, {}) for n in GAMES), *HOUSE_RULES])
def test_it_finds_odds_and_a_legal_action_at_every_decision(monkeypatch, name, options):
    monkeypatch.setattr(bot_module, "_SAMPLES", 10)
    monkeypatch.setattr(bot_module, "_SAMPLES_FOR_A_LARGE_BET", 10)
    monkeypatch.setattr(bot_module, "DealError", ())
    game, bot, chance = wp.variant(name, **options), Bot(seed=1), random.Random(1)
    tables = (game.max_players, "fixed"), (3, "pot")
    # A full table is slow where players choose cards, so the quick version has few of those.
    is_slow = game.compiled.draws and options
    for players, limit in effort(tables[1:] if is_slow else tables, tables):
        stacks = [chance.choice([9, 200, 200]) for _ in range(players)]
        play = wp.Play(game, stacks, stakes=wp.Stakes(limit=limit), seed=players)
        while not play.over:
            choice = bot.choose(play.view(play.to_act))
            # Most folds are overruled, so that full tables reach the last streets.
            if choice.kind == "fold" and chance.random() < 0.8:
                choice = Caller().choose(play.view(play.to_act))
            play.apply(choice)


@pytest.mark.parametrize(
    ("name", "hand", "kept"),
    [
        ("deuces-wild", "2c Kd Ks 7h 4s", "2c Kd Ks"),
        ("deuces-wild", "Ah Jh 9h 6h 3h", "Ah Jh 9h 6h 3h"),
        ("draw", "8h 9h Th Jh 3c", "8h 9h Th Jh"),
        ("lowball-27", "2c 3d 4h 7s Kd", "2c 3d 4h 7s"),
        ("k2-draw", "Ac 3d 4h 5s Qd", "Ac 3d 4h 5s"),
    ],
)
def test_it_discards_sensibly(name, hand, kept):
    view = reach(wp.variant(name), deck(hand, "5c 6c 8d Td Qs"), "discard")
    assert set(hand.split()) - set(map(str, Bot(1).choose(view).cards)) == set(kept.split())


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("deuces-wild", {}),
        ("draw", {"jokers": 4}),
        ("lowball-27", {"draws": 3}),
        ("spit-in-the-ocean", {}),
        ("bummer-draw", {}),
        ("k2-draw", {}),
    ],
)
def test_it_draws_as_best_does(name, options):
    game, n_thrown = wp.variant(name, **options), 0
    for seed in range(40):
        play = quietly(wp.Play(game, [200, 200], seed=seed), asked_to("discard"))
        view = play.view(play.to_act)
        hand = view.hands[view.seat]
        thrown = game.discards_many([hand], view.board)[0]
        best = itertools.compress(map(str, wp.parse_cards(hand)), thrown)
        assert sorted(map(str, Bot(1).choose(view).cards)) == sorted(best)
        n_thrown += thrown.sum()
    assert n_thrown > 40


def test_at_a_later_draw_it_knows_that_the_others_have_drawn():
    game, hand = wp.variant("lowball-27", draws=3), "Jc 7d 5h 3s 2c"
    play = wp.Play(game, [200, 200], deck=deck(hand, "5c 6c 8d Td Qs"), seed=1)
    choices = []
    while not play.over:
        if play.to_act == 0 and play.legal_actions()[0].kind == "discard":
            choices.append(str(Bot(1).choose(play.view(0))))
        play.apply(next(it for it in play.legal_actions() if it.kind != "fold" and not it.cards))
    assert choices == ["discard Jc"] * 3
    assert not game.discards_many([hand], draws_left=1).any()


def test_it_draws_what_it_can_from_a_deck_that_is_nearly_out():
    game = wp.Variant(id="house", flow="ddddddd $ draw 5 $")
    hands = ["Kc Jd 9h 7s 5c 3d 2h"]
    rest = [str(card) for card in map(wp.Card, range(52)) if str(card) not in hands[0]]
    hands += [" ".join(rest[at : at + 7]) for at in range(0, 42, 7)]
    play = wp.Play(game, [200] * 7, deck=deck(*hands), seed=1)
    while "discard" not in {action.kind for action in play.legal_actions()}:
        play.apply("check")
    assert game.discards_many(hands[:1], opponents=6).sum() == 5
    assert len(Bot(1).choose(play.view(0)).cards) == 3


@pytest.mark.parametrize(
    ("hand", "half"),
    [("Kc Kd Ks Qh Qs", "high"), ("Ac 3d 4h 6s 7d", "low"), ("Ah 2h 3h 4h 5h", "both")],
)
def test_it_declares_what_it_holds(hand, half):
    game = wp.variant("draw", pot="split", declare="simultaneous")
    assert Bot(1).choose(reach(game, deck(hand, "5c 6c 8d Td Js"), "declare")).half == half


def test_it_throws_the_bad_and_sets_two_hands_without_a_foul():
    top = deck("9c 9d Ah Kc", "2c 3d 4h 5s") + " 7s Qd 6c 9h"
    view = reach(wp.variant("good-bad-ugly", auto_discard=False), top, "discard")
    assert str(Bot(1).choose(view)) == "discard 9c 9d"
    top = deck("Qc 9d Ah As Ad Ac Kd", "2c 3d 4h 5s 7c 8d Th")
    view = reach(wp.variant("cow-pie-joker"), top, "arrange")
    assert set(map(str, Bot(1).choose(view).cards)) == {"9d", "Qc"}


@pytest.mark.parametrize(
    ("hand", "bet", "answer"),
    [
        ("8c 8d Ah 5s 3c", 2, "call"),
        ("4c 4d 9h 5s 3c", 150, "fold"),
        ("Ac Ad Ah As 3c", 20, "raise"),
    ],
)
def test_it_weighs_the_price(hand, bet, answer):
    stakes = wp.Stakes(limit="no", ante=10)
    play = wp.Play(wp.variant("draw"), [400] * 2, stakes=stakes, deck=deck("Kc Qd Jh 7s 2c", hand))
    play.apply(f"bet {bet}")
    assert Bot(1).choose(play.view(1)).kind == answer


def test_hidden_cards_change_nothing():
    def choices(other):
        view = reach(wp.variant("deuces-wild"), deck("9c 9d Kh 5s 3c", other), "bet")
        return [str(Bot(seed).choose(view)) for seed in range(20)]

    assert choices("2c 2d 2h 2s Ac") == choices("3d 4h 6s 8c Jd")


@pytest.mark.parametrize("name", ["holdem", "deuces-wild"])
@pytest.mark.parametrize(("rival", "limit", "most"), EXPLOITERS.values(), ids=EXPLOITERS)
def test_a_short_strategy_cannot_exploit_it(name, rival, limit, most):
    match = wp.match(
        wp.variant(name), [rival, Bot(1)], effort(250, 1000), seed=1, stakes=wp.Stakes(limit=limit)
    )
    assert match.mean[0] < most + 2 * match.stderr[0]


def test_each_bet_or_raise_of_an_opponent_lowers_its_chances():
    play, chances = wp.Play(wp.variant("holdem"), [400] * 2, stakes=wp.Stakes(limit="fixed")), []
    for _ in range(4):
        if play.to_act == 0:
            chances.append(
                opponent_model.equity_against(0.7, opponent_model.strengths(play.view(0)), 0.5)
            )
        play.apply(play.legal_actions()[-1] if len(chances) < 2 else "call")
    assert 0.7 > chances[0] > chances[1] + 0.02
