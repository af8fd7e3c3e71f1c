"""A seat learns nothing from the cards and choices that are hidden from it."""

import json
import pickle
import re
import tomllib
from random import Random

import msgspec
import pytest

import wildpoker as wp
from effort import effort
from play.chance import TYPICAL_GAMES, random_action, random_game, random_table
from play.helpers import act, asked_to, board_of, legal, quietly, round_robin, start
from wildpoker.cards import card_text

FACE_UP = ("up", "board", "offer", "show", "showdown", "ghost")
CARD = re.compile(r"\b[2-9TJQKAX][cdhsxrb]\b")


def cards_seen(play, viewer):
    """From what the dealer did with each card, and not from what a view says."""
    return {
        card_text(card)
        for event in play._engine.state.log
        for card in event.cards
        if event.kind in FACE_UP
        or (event.kind, event.secret) == ("expose", False)
        or ((event.kind, event.seat) == ("down", viewer) and play.variant.id != "night-baseball")
        or (event.kind, event.payee) == ("gift", viewer)
    }


def play_for_a_while(random, play, viewer):
    """The moves made, and the viewer's view before and after each."""
    moves, views, last = [], [play.view(viewer)], random.choice((5, 20, 60, 400))
    while not play.over and len(moves) < last:
        moves.append(random_action(random, play))
        play.apply(moves[-1])
        views.append(play.view(viewer))
    if play.over and "auto_discard" in play.variant.options:
        # A showdown tells how many Bads a hand threw away unseen.
        return moves[:-1], views[:-1]
    return moves, views


def all_that_is_in(view):
    """Its private fields too, which a bot could read."""
    held = msgspec.structs.asdict(view._snapshot)
    return held | {"deal": held["deal"].__getstate__()}


def compare_twins(random, name):
    """How many views two plays agreed on, whose hidden cards had changed places."""
    game = random_game(random, name, jokers=(0, 1, "Xx Xr Xs"))
    table = random_table(random, game)
    deck = random.sample([*map(card_text, game.compiled.deck)], len(game.compiled.deck))
    viewer = random.choice([None, *range(len(table["stacks"]))])
    play = wp.Play(game, **table, deck=deck, seed=0)
    moves, views = play_for_a_while(random, play, viewer)

    hidden = sorted(set(deck) - cards_seen(play, viewer))
    swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
    twin = wp.Play(game, **table, deck=[swap.get(card, card) for card in deck], seed=0)
    for number, view in enumerate(views):
        twins = twin.view(viewer)
        assert (twins, str(twins), twins.to_dict()) == (view, str(view), view.to_dict())
        assert all_that_is_in(twins) == all_that_is_in(view)
        if number == len(moves):
            break
        if twin.to_act == viewer:
            assert tuple(twin.legal_actions()) == view.legal_actions
        try:
            twin.apply(CARD.sub(lambda card: swap.get(card[0], card[0]), moves[number]))
        except wp.IllegalActionError:
            # Only an opening bet, or throwing a Bad away, needs certain hidden cards.
            assert twin.to_act != viewer
            assert game.openers or game.options.get("auto_discard") is False
            return number
    return len(views)


@pytest.mark.parametrize("name", wp.variants())
def test_plays_that_differ_only_in_hidden_cards_look_the_same(name):
    random, pairs = Random(name), effort(5 if name in TYPICAL_GAMES else 1, 12)
    assert sum(compare_twins(random, name) for _ in range(pairs)) >= pairs


@pytest.mark.parametrize("viewer", [None, 1])
@pytest.mark.parametrize(
    ("game", "options", "kind"),
    [
        ("low-for-high-stud7", {}, "declare"),
        ("guts", {}, "declare"),
        ("k2-draw", {}, "arrange"),
        ("anaconda", {}, "give"),
        ("crazy-pineapple", {}, "discard"),
        ("low-hole-stud7", {"roll": "first"}, "expose"),
    ],
)
def test_a_secret_choice_is_not_seen_before_it_is_shown(game, options, kind, viewer):
    views = []
    for choice in (0, -1):
        play = quietly(start(game, options=options), asked_to(kind))
        play.apply(play.legal_actions()[choice], seat=0)
        views.append((play.view(viewer), play.view(0)))
    assert views[0][0] == views[1][0]
    assert views[0][1] != views[1][1]


def test_a_card_that_is_given_is_seen_by_two_seats_only():
    def after(choice):
        play = quietly(start("anaconda", [100] * 4), asked_to("give"))
        given = play.legal_actions()[choice]
        for seat in range(4):
            play.apply(play.legal_actions()[0] if seat else given)
        return play, set(map(str, given.cards))

    (play, given), (twin, _) = after(0), after(-1)
    for viewer in (None, 2, 3):
        assert play.view(viewer) == twin.view(viewer)
    assert [play.history(seat=it) == twin.history(seat=it) for it in range(4)] == [0, 0, 1, 1]
    for viewer in (0, 1):
        assert given <= set(CARD.findall(" ".join(play.view(viewer).log)))
    assert given <= set(play.view(1).hands[1].split())
    assert given.isdisjoint(play.view(0).hands[0].split())


def test_nobody_sees_a_card_of_night_baseball_before_it_is_turned():
    deck = round_robin("4c 2c 5c 6c 7c 8c Tc", "Kd 2d 5d 6d 7d 8d Td") + "As"
    play = start("night-baseball", deck=deck)
    assert play.hands == ("(2c 5c 6c 7c 8c Tc As) 4c", "(Kd 2d 5d 6d 7d 8d Td)")
    for turned, moves in (({"4c"}, "0 check, 1 check"), ({"4c", "Kd"}, "1 bet 2, 0 fold")):
        for seat in (None, 0, 1):
            view = play.view(seat)
            told = f"{view} {view.to_dict()} {view._repr_html_()}"
            assert set(CARD.findall(told)) == turned
            actions = " ".join(tomllib.loads(play.history(seat=seat or 0))["actions"])
            assert {card for card in deck.split() if card in actions} == turned
        act(play, moves)
    assert play.view(1).hands[1] == "(?? ?? ?? ?? ?? ??) Kd"


def test_which_cards_were_discarded_is_not_seen():
    views = []
    for choice in (1, 2):
        play = quietly(start("draw"), asked_to("discard"))
        play.apply(play.legal_actions()[choice])
        views.append(play.view(1))
    assert views[0] == views[1]
    assert "Seat 0 discards ??" in views[0].log


def test_a_plain_joker_does_not_tell_how_many_were_dealt_before_it():
    def twin(first):
        deck = round_robin(f"{first} 3c", "Xx 4d") + "Xx 8h 9h"
        return quietly(start("holdem", deck=deck, options={"jokers": 3}), board_of(3))

    def codes(view):
        in_events = [card for event in view.events for card in event.cards if card]
        cards = *view.board, *view.wild_cards, *view.high.cards, *view.down[1], *in_events
        return [int(card) for card in cards]

    assert codes(twin("Xx").view(1)) == codes(twin("Ks").view(1))
    assert twin("Xx").view(1) == twin("Ks").view(1)


def test_a_view_holds_the_seats_own_cards_wild_cards_and_best_hand():
    play = start("low-hole-stud7", deck=round_robin("5c 9d 5h", "Ks Qs 2d"))
    view = play.view(0)
    assert view.hands == ("(5c 9d) 5h", "(?? ??) 2d")
    assert (view.wild, play.view(1).wild, play.view(None).wild) == ("fives", "queens", "nothing")
    assert (view.high, view.low) == (wp.evaluate("5c 9d 5h", wild="5"), None)
    assert view.to_dict()["high"].startswith("Three of a kind, nines")
    assert view.wild_cards == wp.parse_cards("5c 5h")
    assert "(5c* 9d) 5h*" in str(view)
    assert set(CARD.findall(json.dumps(view.to_dict()))) == {"5c", "9d", "5h", "2d"}
    assert view.legal_actions == tuple(play.legal_actions())
    assert play.view(1).legal_actions == play.view(None).legal_actions == ()


@pytest.mark.parametrize(("game", "wild"), [("king-tut", "7c 7d 7s"), ("wild-hex", "")])
def test_a_views_wild_cards_are_the_seats_own_and_the_boards(game, wild):
    deck = round_robin("7c 2c 3c 4c", "7h 2d 3d 4d") + "7d 9s Ts Js Qs 7s Ks"
    assert quietly(start(game, deck=deck)).view(0).wild_cards == wp.parse_cards(wild)


@pytest.mark.parametrize("name", wp.variants())
def test_a_views_best_hands_at_a_showdown_are_the_showdowns(name):
    random = Random(name)
    for seed in range(3):
        game = random_game(random, name, openers=(False,))
        play = quietly(wp.Play(game, [99] * min(4, game.max_players), seed=seed))
        views = [play.view(seat) for seat in range(len(play.stacks))]
        if play.result is not None:
            assert tuple(view.high for view in views) == tuple(play.result.high)
            assert tuple(view.low for view in views) == tuple(play.result.low)


def test_another_seats_card_is_starred_only_if_it_is_known_to_be_wild():
    view = start("follow-the-queen", deck=round_robin("5c 9d Qh", "Ts 3s Tc")).view(0)
    assert "(?? ??) Tc* " in str(view)
    play = start("hole-card-stud5", deck=round_robin("5c 9d", "Ts Tc"))
    assert "(??) Tc " in str(play.view(0))
    assert "(Ts*) Tc* " in str(quietly(play).view(0))


def test_a_view_is_frozen_and_does_not_move_with_the_play():
    play = start("holdem")
    view = play.view(0)
    before = view.to_dict()
    quietly(play)
    assert view.to_dict() == before
    assert view in {pickle.loads(pickle.dumps(view))}
    with pytest.raises(AttributeError):
        view.seat = 1
    promised = "seat to_act hands board stacks bets pots folded wild prompt legal_actions log"
    assert set(promised.split()) <= set(before)


def test_a_showdown_shows_the_hands_still_in_and_no_others():
    deck = round_robin("2c 3c", "4d 5d", "6h 7h")
    play = quietly(act(start("holdem", [100] * 3, deck), "2 fold"))
    assert play.view(None).hands == ("2c 3c", "4d 5d", "?? ??")


def test_the_last_player_left_does_not_show():
    play = act(start("holdem"), "1 fold")
    assert play.result is None
    assert play.view(None).hands == ("?? ??", "?? ??")
    assert play.view(None).payoffs == (1, -1)
    assert "99 chips, folded, lost 1" in str(play.view(None))


@pytest.mark.parametrize(
    "action", ["discard Ks", "discard 9c", "expose 2c", "discard 2c 3c 4c 5c", "discard Zz", "call"]
)
def test_errors_and_reprs_name_no_card(action):
    deck = round_robin("2c 3c 4c 5c 7d", "Ks Kd Kh 8s 8d")
    play = quietly(start("draw", deck=deck), asked_to("discard"))
    with pytest.raises(wp.IllegalActionError, match="discard up to 3") as refusal:
        play.apply(action)
    assert not CARD.search(f"{refusal.value} {play!r} {play}")


def test_everyone_is_asked_for_a_four_whether_they_hold_one_or_not():
    play = start("baseball", deck=round_robin("2c 5c Kd", "4d 6d Qd"))
    assert legal(play) == "0: pass"
    assert legal(act(play, "0 pass")) == "1: pass, expose 4d"
