"""What `wildpoker play` tells the person: moves, hints and warnings."""

import itertools
import re

import pytest

import wildpoker as wp
from cli.sessions import CALLING
from play.helpers import act, asked_to, quietly, round_robin, start
from wildpoker.cli.play.advice import hint
from wildpoker.host.choices import fouls
from wildpoker.host.narration import narration


def told(play, seat=0):
    names = ["Ann", "Bob", "Cy"]
    return list(narration(play.variant, play.view(seat).events, slice(None), names))


def test_the_line_for_your_hand_says_what_wild_cards_became(run):
    out = run.out("play", "hole-card-stud5", "--hands", 3, "--seed", 1, stdin=CALLING)
    hands = re.findall(r"^Your hand: (.*)", out, re.MULTILINE)
    assert len(hands) > 5
    assert all(re.search(r"\w\w\(\w+\)", hand) for hand in hands)


def test_a_player_who_is_put_out_is_told_why():
    deck = round_robin("Ac Ad Ah As Kc Kd Kh", "2d 5c 6d 7h Td Jc Qs")
    line = "Bob has turned every card, cannot beat Ac, and is out"
    assert line in told(quietly(start("night-baseball", deck=deck)))
    deck = "2c 3c 4c 5c 6c 7c 8c 9c Ts Jc Qc Ks 2d 3d 7d"
    assert "Bob is put out by the Ugly" in told(quietly(start("good-bad-ugly", deck=deck)))


def test_a_draw_is_told_as_at_a_table():
    deck = round_robin("2c 3c 4c 5c 7d", "Ks Kd Kh 8s 9d", "As Ad Ah Qs Qd")
    play = quietly(start("draw", [99] * 3, deck), asked_to("discard"))
    act(play, "0 discard 7d, 1 discard 8s 9d, 2 discard")
    assert told(play)[-3:] == [
        "Ann throws away 7d and takes one card",
        "Bob takes two cards",
        "Cy stands pat",
    ]


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("crazy-pineapple", "Bob throws away one card"),
        ("anaconda", "Bob picks three cards to give"),
        ("cow-pie-joker", "Bob sets two cards apart"),
        ("k2-draw", "Bob arranges five cards"),
        ("low-for-high-stud7", "Bob declares in secret"),
    ],
)
def test_hidden_choices_are_told_in_words(game, line):
    lines = told(quietly(start(game)))
    assert line in lines
    assert not any("?" in line for line in lines)


@pytest.mark.parametrize(
    ("game", "deck"),
    [
        ("night-baseball", round_robin("4c 2c 5c 6c 7c 8c Tc", "Kd 2d 5d 6d 7d 8d Td")),
        ("baseball", round_robin("2c 5c 4d", "2d 6d Qd")),
    ],
)
def test_an_extra_card_is_announced(game, deck):
    extras = [line for line in told(start(game, deck=deck)) if "extra" in line]
    assert extras == ["Ann gets an extra card down"]


def test_the_good_the_bad_and_the_ugly_are_labelled_as_they_are_turned():
    deck = round_robin("2c 3c 4c 5c", "2d 3d 4d 5d") + "7s 6c 6d 9s Tc Td As"
    play = quietly(start("good-bad-ugly", deck=deck), lambda play: play.board)
    assert "Good [7s*]  Bad [  ]  Ugly [  ]" in str(play.view(0))
    assert [line for line in told(quietly(play)) if line.startswith("The ")] == [
        "The Good is 7s: sevens are wild",
        "The Bad is 9s: nines must be thrown away",
        "The Ugly is As: whoever has an ace up is out",
    ]
    assert "Good" not in "".join(told(quietly(start("wild-widow"))))


def test_a_setting_is_called_a_foul_only_if_the_showdown_would_call_it_one():
    verdicts = set()
    for seed in range(12):
        game = wp.variant("cow-pie-joker", jokers=3)
        play = quietly(wp.Play(game, [99, 99], seed=seed), asked_to("arrange"))
        for action in play.legal_actions():
            warned = fouls(play.view(0), f"arrange {action.cards[1]} {action.cards[0]}")
            copy = wp.Play.from_json(play.to_json())
            copy.apply(action)
            assert warned == (quietly(copy).result.high[0] is None)
            verdicts.add(warned)
    assert verdicts == {False, True}


@pytest.mark.parametrize(("reply", "is_taken"), [("yes", True), ("no", False), ("", False)])
def test_a_foul_is_questioned_before_it_is_taken(run, tmp_path, reply, is_taken):
    flags = "play", "cow-pie-joker", "--bots", 1, "--seed", 1, "--save", tmp_path / "table"
    run.out(*flags, stdin=b"call\n" * 20)
    table = wp.Table.load(tmp_path / "table")
    view = table.play.view(table.seats.index("Player"))
    foul = next(str(action) for action in view.legal_actions if fouls(view, str(action)))
    out = run.out(*flags, stdin=f"{foul}\n{reply}\n".encode())
    assert "That would foul" in out
    assert ("Player sets" in out) == is_taken


def test_a_hint_gives_the_equity_and_the_bots_move():
    play = start("holdem", deck=round_robin("7c 2d", "As Ah"))
    words = hint(play.view(1))
    assert "Your equity is 85% of the pot; an even share is 50%." in words
    assert words.endswith("The bot would raise 4.")


def test_a_hint_counts_the_draw():
    hands = "3c 4d 7s Jd Qc", "9h 8h 7h 6h Kc", "3d 4c 7d Jc Qd", "3s 4s 7c Js Qs"
    play = wp.Play(wp.variant("deuces-wild"), [200] * 4, deck=round_robin(*hands))
    play.apply("bet 2")
    words = hint(play.view(1))
    assert "Your equity is 28%" in words
    assert words.endswith("The bot would call.")


def test_a_hint_changes_nothing(run):
    def session(answers):
        out = run.out("play", "deuces-wild", "--hands", 2, "--seed", 3, stdin=answers)
        return re.findall(r"^(?:Result|Showdown|Ada|Ben).*", out, re.MULTILINE), out

    (plain, _), (hinted, out) = session(CALLING), session(CALLING.replace(b"\n", b"\nhint\n"))
    assert plain == hinted
    assert "Your equity is" in out
    assert "A hint is for your turn" in out


def test_people_are_not_it():
    plays = (wp.Play(wp.variant(name), [99] * 3, seed=1) for name in wp.variants())
    results = filter(None, (quietly(play).result for play in plays))
    lines = itertools.chain.from_iterable(str(result).splitlines() for result in results)
    about_people = [line for line in lines if re.match(r" +(Next is|own wild)|Seat", line)]
    assert len(about_people) > 200
    assert [line for line in about_people if re.search(r"\bits?\b", line)] == []
