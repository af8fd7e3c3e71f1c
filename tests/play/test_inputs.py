"""What a caller may get wrong, and how actions are written."""

import numpy as np
import pytest

import wildpoker as wp
from play.helpers import act, quietly, start
from wildpoker.engine.state import State

HOLDEM = wp.variant("holdem")


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"variant": "holdem"}, TypeError, "wp.variant"),
        ({"stacks": 100}, TypeError, "stacks"),
        ({"stacks": [100, 1.5]}, TypeError, r"stacks\[1\]"),
        ({"stacks": [100, True]}, TypeError, r"stacks\[1\]"),
        ({"stacks": [100, 0]}, wp.RulesError, r"stacks\[1\]"),
        ({"stacks": [100, 10**41]}, wp.RulesError, "at most"),
        ({"stacks": [100]}, wp.DealError, "seats 2 to 10, not 1"),
        ({"stacks": range(1, 10**9)}, wp.DealError, "seats 2 to 10, not 999"),
        ({"stakes": "fixed"}, TypeError, "Stakes"),
        ({"carried": -1}, wp.RulesError, "carried"),
        ({"seed": "7"}, TypeError, "seed"),
        ({"deck": "As As"}, wp.DuplicateCardError, "As"),
        ({"deck": "As Zz"}, wp.CardError, "Zz"),
        ({"deck": "As ??"}, wp.CardError, r"\?\?"),
        ({"deck": "Xx"}, wp.DealError, "no Xx"),
    ],
)
def test_a_play_that_cannot_start(arguments, error, words):
    with pytest.raises(error, match=words):
        wp.Play(**{"variant": HOLDEM, "stacks": [100, 100]} | arguments)


@pytest.mark.parametrize(
    ("game", "stakes", "words"),
    [
        ("holdem", {"limit": "fixd"}, "did you mean 'fixed'"),
        ("holdem", {"odd_chip": "low"}, "odd_chip"),
        ("holdem", {"small_bet": 0}, "small_bet"),
        ("holdem", {"small_bet": 4, "big_bet": 3}, "less than small_bet"),
        ("holdem", {"ante": -1}, "ante"),
        ("holdem", {"ante": [1, 1, 1]}, "3 amounts for 2 seats"),
        ("holdem", {"blinds": [1, 2, 4]}, "3 blinds"),
        ("holdem", {"max_raises": -1}, "max_raises"),
        ("holdem", {"freezer": 0}, "freezer"),
        ("holdem", {"royalties": {"quads": 5}}, "category"),
        ("holdem", {"bring_in": 1}, "needs an up card"),
        ("fill-your-crack", {"bring_in": 1}, "needs an up card"),
        ("stud7", {"bring_in": 1, "blinds": [1, 2]}, "with blinds"),
        ("stud7", {"bring_in": 3}, "more than small_bet"),
        (wp.variant("draw", openers=True), {"blinds": [1, 2]}, "openers"),
    ],
)
def test_stakes_that_cannot_work(game, stakes, words):
    with pytest.raises(wp.RulesError, match=words):
        start(game, **stakes)


@pytest.mark.parametrize("share", [5, -0.1, float("nan"), float("inf")])
def test_a_rake_is_a_share_from_0_to_1(share):
    with pytest.raises(wp.RulesError, match="0.05 is 5%"):
        wp.Rake(share=share)


def test_stakes_are_values_with_defaults_that_follow_the_blinds():
    stakes = wp.Stakes(blinds=[5, 10], royalties={wp.Category.FLUSH: 3})
    assert (stakes.small_bet, stakes.big_bet) == (10, 20)
    assert stakes in {wp.Stakes(blinds=np.array([5, 10]), royalties={"flush": 3})}


@pytest.mark.parametrize(
    "text",
    [
        *("check", "bet 4", "raise 3", "raise 101", "raise", "raise 4.5", "raise -4", "call 2"),
        *("pay", "", "cal", "discard Zz", "declare", "raise " + "9" * 300, "x" * 10**6, "raise ٤"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_an_illegal_action_says_what_is_legal_and_changes_nothing(text):
    play = start("holdem", limit="no")
    before = play.to_json()
    with pytest.raises(wp.IllegalActionError, match=r"fold, call or raise 4 \(up to 100\)$"):
        play.apply(text)
    assert play.to_json() == before
    assert act(play, "1 call").to_act == 0


def test_actions_out_of_turn_and_after_the_end():
    play = start("holdem", [100] * 3)
    with pytest.raises(wp.IllegalActionError, match="seat 2's turn"):
        play.apply("call", seat=0)
    with pytest.raises(wp.IllegalActionError, match="from 0 to 2"):
        play.forfeit(3)
    with pytest.raises(wp.WildPokerError, match="from 0 to 2"):
        play.view(-1)
    with pytest.raises(TypeError, match="Action or its text"):
        play.apply(2)
    with pytest.raises(wp.IllegalActionError, match="out of the hand already"):
        act(play, "2 fold").forfeit(2)
    act(play, "0 fold")
    for late in (lambda: play.apply("check"), lambda: play.forfeit(1)):
        with pytest.raises(wp.IllegalActionError, match="hand is over"):
            late()


@pytest.mark.parametrize(
    ("typed", "action", "text"),
    [
        ("  RAISE   12 ", wp.Action("raise", 12), "raise 12"),
        ("Discard 10h, a♠", wp.Action("discard", cards="Th As"), "discard Th As"),
        ("discard", wp.Action("discard"), "discard"),
        ("declare LOW", wp.Action("declare", half="low"), "declare low"),
    ],
)
def test_actions_as_people_type_them(typed, action, text):
    assert (wp.Action.parse(typed), str(action), action.kind) == (action, text, text.split()[0])


def test_changing_the_list_of_legal_actions_changes_nothing():
    play = start("holdem")
    play.legal_actions().clear()
    assert len(play.legal_actions()) == 3


def test_an_interrupted_action_is_undone(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    play = act(start("holdem"), "1 call")
    before = play.view(0)
    with monkeypatch.context() as patch:
        patch.setattr(State, "turn_board", interrupt)
        with pytest.raises(KeyboardInterrupt):
            play.apply("check")
    assert play.view(0) == before
    assert quietly(play).view(0) == quietly(start("holdem")).view(0)
