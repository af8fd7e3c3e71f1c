"""A broken history is a `HistoryError` that says where."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wildpoker as wp
from effort import effort
from history.helpers import CHECKED_DOWN, DEALT, STUD, phh
from play.helpers import quietly, start

FLOP_DUE = f"{DEALT}, p3 f, p1 cc, p2 cc"
RIVER = f"{FLOP_DUE}, {CHECKED_DOWN}"
THIRD_STREET = "d dh p1 AsKs9h, d dh p2 QdQh3c, d dh p3 7c2dJs"
SAMPLES = Path(__file__).parents[1] / "samples"


def refused(text):
    with pytest.raises(wp.HistoryError) as caught:
        wp.replay(text)
    return str(caught.value)


@pytest.mark.parametrize(
    ("before", "action", "after", "cause"),
    [
        (DEALT, "p1 f", "", "it is p3's turn, not p1's"),
        (DEALT, "p3 cbr 3", "", "p3 may fold, call or raise 4 (up to 100)"),
        (DEALT, "p3 cbr 101", "", "not legal"),
        (DEALT, "p3 cbr", "", "needs an amount"),
        (DEALT, "p3 cbr -4", "", "must be a number"),
        (DEALT, "p3 cbr 1,000", "", "must be a number"),
        (DEALT, "p3 cbr 1e999", "", "too many digits"),
        (DEALT, "p3 cc 2", "", "nothing may follow cc"),
        (DEALT, "p3 cbt 4", "", "did you mean 'cbr'"),
        (DEALT, "p3 freeze", "", "unknown action"),
        (DEALT, "p3", "", "unknown action"),
        (DEALT, "p4 f", "", "they are p1 to p3"),
        (DEALT, "p0 f", "", "they are p1 to p3"),
        (DEALT, "d dh", "", "not a player"),
        (DEALT, "p3 pb", "", "no bring-in is due"),
        (DEALT, "p3 sd 7c", "", "not legal"),
        (DEALT, "p3 sm", "", "cannot be mucked yet"),
        (DEALT, "d db 2c5h9d", "p3 f, p1 cc, p2 cc", "the board is due no cards now"),
        (DEALT, "d dh p1 4c", "", "p1 is due no cards now"),
        ("d dh p1 AsKs", "d dh p2 QdAs", "d dh p3 7c2d", "As is dealt twice"),
        ("d dh p1 AsKs", "d dh p2 QdQd", "", "Qd"),
        ("d dh p1 AsKs", "d dh p2 QdXx", "d dh p3 7c2d", "Xx is not in this game's deck"),
        ("d dh p1 AsKs", "d dh p2 QdZz", "", "Zz"),
        ("d dh p1 AsKs", "d dh p2 QdQh4c", "d dh p3 7c2d", "p2 is due 2 cards now"),
        ("d dh p1 AsKs, d dh p2 QdQh", "p3 f", "", "cards are due"),
        (FLOP_DUE, "d db 2cAs9d", "", "As is dealt twice"),
        (FLOP_DUE, "d db 2c5h9dJc", "", "the board is due 3 cards now"),
        (FLOP_DUE, "p1 cc", "d db 2c5h9d", "the board must be dealt first"),
        (f"{FLOP_DUE}, d db 2c5h", "p1 cc", "", "cards are due"),
        (f"{DEALT}, p3 f, p1 f", "p2 cc", "", "the hand is over"),
        (f"{DEALT}, p3 f, p1 f", "p2 sm 4c4d", "", "p2 does not hold 4c"),
        (RIVER, "p1 sm AsAd", "p2 sm QdQh", "p1 does not hold Ad"),
        (RIVER, "p1 sm AsKs??", "", "p1 does not hold 3 cards"),
        (RIVER.replace("QdQh", "????"), "p2 sm JcJd", "p1 sm AsKs", "Jc is dealt twice"),
    ],
)
def test_a_bad_action_is_named_with_its_hand(before, action, after, cause):
    message = refused(phh(f"{before}, {action}, {after}", hand=12))
    assert message.startswith(f"hand 12, action {before.count(', ') + 2} ('{action}'): ")
    assert cause in message


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ("p1 pb", "p2 has the worst up card"),
        ("p3 cc", "p2 must bring in first"),
        ("p2 pb, p2 pb", "no bring-in is due"),
        ("p2 pb, p3 cbr 7", "raise 5"),
        ("p2 cbr 3", "not legal"),
    ],
)
def test_a_bad_start_in_stud(actions, cause):
    assert cause in refused(phh(f"{THIRD_STREET}, {actions}", **STUD))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"variant": "PO5"}, "the variant 'PO5' cannot be played"),
        ({"variant": "NS", "starting_stacks": [100] * 10}, "short-deck seats 2 to 9, not 10"),
        ({"variant": "NS", "high": "short-deck-trips"}, "'NS' has no field 'high'"),
        ({"variant": "F7S8"}, "did you mean 'F7S/8'"),
        ({"variant": 7}, "variant must be text"),
        ({"variant": None}, "'variant' is missing"),
        ({"min_bet": None, "minbet": 2}, "'min_bet' is missing (it has 'minbet')"),
        ({"min_bet": 0}, "at least 1"),
        ({"min_bet": "2"}, "min_bet must be a number"),
        ({"min_bet": True}, "min_bet must be a number"),
        ({"min_bet": 1e-30}, "decimal places"),
        ({"antes": [0, 0]}, "antes must have 3 items"),
        ({"antes": [0, -1, 0]}, "p2's amount in antes"),
        ({"blinds_or_straddles": [1, -2, 0]}, "p2's amount in blinds_or_straddles"),
        ({"starting_stacks": [100, 0, 100]}, "at least 1"),
        ({"starting_stacks": [100] * 11}, "2 to 10"),
        ({"actions": "p1 f"}, "actions must be a list"),
        ({"actions": [7]}, "action 1 (7): an action must be text"),
    ],
)
def test_a_bad_field_is_named(fields, cause):
    fields = dict(fields)
    actions = fields.pop("actions", [])
    message = refused(phh([], **fields).replace("actions = []", f"actions = {actions!r}"))
    assert message.startswith("hand 1")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("# nothing\n", "empty"),
        ("hands/85.phh", "not its file's name"),
        ("variant = NT", "line 1"),
        ("[1]\n[2]\n", "use replay_all"),
        ("a = " + "[" * 5000, "nests too deeply"),
        ("a" + ".a" * 200_000 + " = 1", "nests too deeply"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ("a = '" + "x" * 1_000_000 + "'", "at most 1,000,000 characters"),
        ("variant = '\x1b[2J'", "not valid TOML"),
        ('variant = "\\u001b[2J"', "'\\x1b[2J'"),
    ],
    ids=range(11),
)
def test_text_that_is_no_history(text, cause):
    assert cause in refused(text)


@pytest.mark.parametrize("function", [wp.replay, wp.replay_all])
@pytest.mark.parametrize("value", [None, b"variant = 'NT'", Path("hand.phh")])
def test_a_history_must_be_text(function, value):
    with pytest.raises(TypeError, match="a history must be text"):
        function(value)


def test_the_hands_before_a_broken_one_are_yielded_and_its_line_is_the_files():
    good = phh(f"{DEALT}, p3 f, p1 f")
    hands = wp.replay_all(f"[1]\n{good}\n[1]\n{good}\n[3]\nvariant = NT\n")
    assert [next(hands).payoffs, next(hands).payoffs] == [(-1, 1, 0)] * 2
    with pytest.raises(wp.HistoryError, match=r"^hand 3: .* line 18,"):
        next(hands)


def test_no_hand_is_passed_over_in_silence():
    good = phh(f"{DEALT}, p3 f, p1 f")
    with pytest.raises(wp.HistoryError, match="heading"):
        list(wp.replay_all(f"{good}[2]\n{good}"))
    with pytest.raises(wp.HistoryError, match="belongs to no hand"):
        list(wp.replay_all(f"[1]\n{good}[a.b]\n{good}"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n_format = 3", "\n_format = 4", "format 4, from a newer version"),
        ("\n_format = 3", "", "'_format' is missing"),
        ("_rules.format = 3", "_rules.format = 4", "format 4"),
        ("_rules.wild =", "_rules.wilds =", "did you mean 'wild'"),
        ("_stakes.limit =", "_stakes.limt =", "did you mean 'limit'"),
        ("\n_format = 3", "\n_format = 3\n_scale = 20", "power of ten"),
        ("\n_format = 3", "\n_format = 3\n_must_cover = [2]", "a seat in _must_cover"),
        (" cc'", " f'", "'fold' is not legal"),
    ],
)
def test_our_own_fields_are_checked_and_our_own_rules_held_to(old, new, cause):
    text = quietly(start("baseball")).history()
    assert old in text
    assert cause in refused(text.replace(old, new, 1))


@pytest.mark.parametrize("name", ["history-1.phhs"])
def test_the_stored_samples_still_replay(name):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    recorded = [
        list(map(int, s.split(", "))) for s in re.findall(r"finishing_stacks = .(.*).", text)
    ]
    assert len(recorded) > 8
    assert [list(play.stacks) for play in wp.replay_all(text)] == recorded


WORD = re.compile(r"[\w?/.-]+")


@settings(max_examples=effort(150, 400))
@given(st.data())
def test_a_history_with_a_word_changed_replays_or_is_refused(data):
    hands = re.split(r"\[\d+\]\n", (SAMPLES / "history-1.phhs").read_text(encoding="utf-8"))[1:]
    text = data.draw(st.sampled_from(hands))
    words = list(WORD.finditer(text))
    place = data.draw(st.sampled_from(words))
    word = data.draw(st.sampled_from([*(w[0] for w in words), "", "??", "0", "nan", "[]", "1.5"]))
    try:
        play = wp.replay(text[: place.start()] + word + text[place.end() :])
    except wp.HistoryError as error:
        assert str(error).startswith("hand ")
    else:
        assert wp.replay(play.history()).stacks == play.stacks


def test_an_overlong_hand_is_refused_after_those_before_it():
    hands = wp.replay_all(f"[1]\n{phh(DEALT)}[2]\n" + "#\n" * 1_500_000 + f"[3]\n{phh(DEALT)}")
    assert next(hands).to_act == 2
    with pytest.raises(wp.HistoryError, match="hand 2: one hand has at most 1,000,000 characters"):
        next(hands)
