"""A view as data: its events and cards, and what it leaves until it is asked."""

import dataclasses
import json
import pickle
from random import Random

import pytest

import wildpoker as wp
from play.chance import random_action, random_game, random_table
from play.helpers import act, asked_to, quietly, round_robin, start
from wildpoker.cards import card_text
from wildpoker.engine import events, snapshot


def texts(cards):
    return [str(card or "??") for card in cards]


def test_the_events_and_cards_of_a_hand():
    play = start("stud5", deck=round_robin("As Kd", "7c 2h") + "Qs 9d", ante=1, bring_in=1)
    view = act(play, "0 raise 2, 1 call").view(0)
    ace, king, deuce, queen, nine = wp.parse_cards("As Kd 2h Qs 9d")
    assert view.events == (
        wp.Event("ante", 0, 1),
        wp.Event("ante", 1, 1),
        wp.Event("down", 0, cards=(ace,)),
        wp.Event("down", 1, cards=(None,)),
        wp.Event("up", 0, cards=(king,)),
        wp.Event("up", 1, cards=(deuce,)),
        wp.Event("bring-in", 1, 1, round=0),
        wp.Event("raise", 0, 2, round=0),
        wp.Event("call", 1, 1, round=0),
        wp.Event("up", 0, cards=(queen,)),
        wp.Event("up", 1, cards=(nine,)),
    )
    assert (view.down, view.up) == (((ace,), (None,)), ((king, queen), (deuce, nine)))
    assert view.log[3] == str(view.events[3]) == "Seat 1 gets ?? down"
    assert act(play, "0 bet 2, 1 fold").view(0).events[12] == wp.Event("fold", 1, round=1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.events[0].amount = 2
    data = json.loads(json.dumps(view.to_dict()))
    assert (data["down"], data["up"][1]) == ([["As"], [None]], ["2h", "9d"])
    assert data["events"][3]["cards"] == [None]


def test_a_secret_declaration_has_no_half_until_it_is_shown():
    play = quietly(start("low-for-high-stud7"), asked_to("declare"))
    play.apply("declare low")
    assert [play.view(seat).events[-1].half for seat in (0, 1, None)] == ["low", None, None]
    assert play.view(1).events[-1].secret


def slowly_seen(log, viewer):
    """The rule of who sees what, applied to each entry afresh."""
    for entry in log:
        is_public = entry.public is None and not entry.secret
        is_own = viewer is not None and viewer in (
            entry.payee,
            None if entry.dealer_only else entry.seat,
        )
        if is_public or is_own:
            yield entry.kind, entry.seat, entry.amount, [*map(card_text, entry.cards)], entry.half
        elif entry.kind != "throw":
            yield entry.kind, entry.seat, entry.amount, [*map(card_text, entry.public or b"")], ""


@pytest.mark.parametrize("name", wp.variants())
def test_the_data_agree_with_the_log_and_the_text(name):
    random = Random(name)
    game = random_game(random, name)
    play = wp.Play(game, **random_table(random, game), seed=1)
    while not play.over:
        play.apply(random_action(random, play))
        viewer = random.choice([None, *range(len(play.stacks))])
        view = play.view(viewer)
        seen = [(it.kind, it.seat, it.amount, texts(it.cards), it.half or "") for it in view.events]
        assert seen == list(slowly_seen(play._engine.state.log, viewer))
        for down, up, text in zip(view.down, view.up, view.hands, strict=True):
            assert texts(down + up) == text.replace("(", "").replace(")", "").split()


def test_a_view_that_is_first_read_later_shows_its_own_moment():
    random, game = Random(1), wp.variant("u-pick-stud5", pot="split", declare="simultaneous")
    play, pairs = wp.Play(game, [20, 40, 60], seed=1), []
    while not play.over:
        pairs.append((play.view(0), pickle.dumps(play.view(0)), play.view(0).to_dict()))
        play.apply(random_action(random, play))
    for unread, pickled, then in pairs:
        assert unread.to_dict() == pickle.loads(pickled).to_dict() == then


def test_text_is_made_only_when_it_is_asked_for(monkeypatch):
    for module, name in ((snapshot, "hand_text"), (snapshot, "wild_now_words")):
        monkeypatch.delattr(module, name)
    monkeypatch.delattr(events, "event_words")
    view = start("baseball").view(0)
    assert all((view.events, view.down, view.up, view.high, view.stacks, view.pot))
    for name in ("hands", "wild", "log"):
        with pytest.raises(NameError):
            getattr(view, name)


def test_a_view_is_still_a_dataclass():
    view = start("holdem").view(1)
    assert dataclasses.asdict(view)["hands"] == view.hands
    changed = dataclasses.replace(view, legal_actions=())
    assert (changed.legal_actions, changed.pot) == ((), 3)


def test_the_drawing_says_what_wild_cards_became_but_names_no_other_card():
    play = start("deuces-wild", deck=round_robin("2c Kh 9h 7h 4h", "3s 4s 5d 8d Jc"))
    assert "2c(A) Kh 9h 7h 4h" in str(play.view(0))
