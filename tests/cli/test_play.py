"""`wildpoker play`."""

import _thread
import os
import re
import signal
import sys
import threading

import pytest

import wildpoker as wp
from cli.helpers import Terminal, needs_a_terminal
from cli.sessions import CALLING, PASSIVE, owed, results
from effort import effort
from wildpoker.cli.play.prompts import ask, choices_text, game_and_options, spelled_out


@pytest.mark.parametrize(
    "game", ["follow-the-queen", "king-tut", effort("draw", "wild-widow"), "wild-twist"]
)
def test_a_session_keeps_the_ledger(run, game):
    out = run.out("play", game, "--hands", 4, "--seed", 1, "--chips", 30, stdin=PASSIVE)
    assert "Ledger after 4 hands" in out
    assert "Showdown of" in out
    assert owed(out) == results(out)
    assert (len(owed(out)), sum(owed(out).values())) == (4, 0)
    assert not re.search(r"[Ss]eat \d|\x1b", out)


def test_a_carried_pot_is_played_for_before_the_next_game(run, tmp_path):
    saved = ("--seed", 1, "--save", tmp_path / "session.json", "--hands", 1)
    ghost = ("--set", "ghost=true", "--set", "cap=1")
    first = run.out("play", "guts", *ghost, *saved, stdin=b"hint\ni\n")
    assert "Type declare in or declare out" in first
    assert "The bot would declare" in first
    assert "Player secretly declares in" in first
    second = run.out("play", "holdem", *saved, stdin=b"out\n")
    assert "is carried, so the same game is dealt again" in second
    assert "deals Guts (ghost=True, cap=1)" in second
    assert "Ledger after 2 hands" in second


def test_a_seed_gives_the_same_session(run):
    def session(seed):
        return run.out("play", "baseball", "--hands", 2, "--seed", seed, stdin=PASSIVE)

    assert session(1) == session(1) != session(2)


def test_the_board_has_its_shape_and_wild_cards_a_star(run):
    out = run.out("play", "king-tut", "--bots", 1, "--hands", 3, "--seed", 1, stdin=CALLING)
    assert re.search(r"^ +\[\w\w\*\]\n +\[\w\w\*?\] +\[\w\w\*?\]\n( *\[\w\w\*?\]){3}$", out, re.M)


def test_nobody_elses_cards_are_shown_before_the_showdown(run):
    out = run.out("play", "deuces-wild", "--hands", 1, "--seed", 3, stdin=PASSIVE)
    before = out.partition("Showdown of")[0]
    lines = [line for line in before.splitlines() if re.search("Ada|Ben|Cleo", line)]
    assert any("?? ??" in line for line in lines)
    assert not any(re.search(r"\b[2-9TJQKA][cdhs]\b", line) for line in lines)


@pytest.mark.parametrize("typed", [b"", b"quit\n", b"\xff\x00\x1b[2J\n", b"x" * 100_000])
def test_leaving_in_mid_hand_gives_the_chips_back(run, typed):
    status, out, err = run("play", "stud7", "--seed", 1, stdin=typed)
    assert (status, err) == (0, "")
    assert "called off" in out
    assert out.replace("\n", "").isprintable()
    assert set(owed(out).values()) == {0}


def test_a_wrong_answer_is_explained_and_asked_again(run):
    out = run.out("play", "draw", "--seed", 1, stdin=b"chekc\nhelp\nrules\nledger\ngames\n")
    for text in ("did you mean 'check'", "A star marks", "2 to 8 players", "bought", "king-tut"):
        assert text in out
    assert out.count("\n> Player ") == 1


def test_dealers_choice(run):
    answers = b"king-tutt-x\nbaseball\nKing Tut\nfold\ncheck\npass\ndiscard\nhigh\n" * 300
    out = run.out("play", "--bots", 7, "--hands", 8, "--seed", 3, stdin=answers + PASSIVE)
    assert "Player deals King Tut" in out
    assert len(set(re.findall(r"=== Hand \d: \w+ deals (.*) ===", out))) > 4


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["baseball", "--bots", 7], "from 1 to 6"),
        (["--bots", 0], "--bots"),
        (["--bots", 10], "from 1 to 9"),
        (["--chips", 0], "--chips"),
        (["--hands", 0], "--hands"),
        (["--limit", "fixd"], "did you mean 'fixed'"),
        (["--set", "pot=split"], "needs a GAME"),
        (["--ante", -1], "--ante must be at least 0"),
        (["--name", " "], "a name is 1 to 60"),
        (["--name", "Ann\x1b[2J"], "printable"),
        (["--save", ""], "need a file's name"),
        (["--history", "-"], "need a file's name"),
        (["--save", "a", "--history", "./a"], "two different files"),
    ],
)
def test_bad_flags(run, flags, cause):
    assert cause in run.error("play", *flags)


def test_the_passes_that_keep_a_secret_are_not_told(run):
    out = run.out("play", "baseball", "--hands", 1, "--seed", 4, stdin=PASSIVE)
    assert "exposes 4" in out
    assert " passes\n" not in out


def test_a_name_and_an_ante(run):
    out = run.out("play", "holdem", "--name", "ada", "--ante", 5, "--bots", 2, "--seed", 1)
    assert list(owed(out)) == ["ada", "Ben", "Cleo"]
    assert "blind" not in out
    assert re.search(r"^> ada +\w\w \w\w +195 chips", out, re.MULTILINE)


def test_a_game_with_options_on_your_deal(run):
    answers = b"baseball pott=split\nnlhe with jokers=2, wild='2 J'\nfold\ncheck\n" * 100
    out = run.out("play", "--bots", 1, "--hands", 2, "--seed", 2, stdin=answers + PASSIVE)
    assert "did you mean 'pot'" in out
    assert re.search(r"Player deals Texas Hold'em \(.*jokers=2", out)
    assert "Wild in this game: deuces and jacks" in out
    assert re.search(r"raise \d+\.\.\d+", out)


@pytest.mark.parametrize(
    ("answer", "name", "options"),
    [
        ("The Good, the Bad and the Ugly", "The Good, the Bad and the Ugly", []),
        ("King Tut pot=split", "King Tut", ["pot=split"]),
        ("draw --set=wild=2 J --set bug = yes", "draw", ["wild=2 J", "bug=yes"]),
        ('my.toml, wild="3s and 9s" and max-draw=4', "my.toml", ["wild=3s and 9s", "max-draw=4"]),
    ],
)
def test_the_ways_to_name_options(answer, name, options):
    assert game_and_options(answer) == (name, options)


BETTING = [wp.Action("fold"), wp.Action("call"), wp.Action("raise", 4, 200)]
DECLARING = [wp.Action("declare", half=half) for half in ("high", "low", "both")]
DRAWING = [wp.Action("discard", cards=cards) for cards in ["", "2c", "3c", "4c", "5c", "6c", "7c"]]


@pytest.mark.parametrize(
    ("answer", "actions", "text"),
    [
        ("F", BETTING, "fold"),
        ("c", BETTING, "call"),
        ("r", BETTING, "raise 4"),
        ("r 12", BETTING, "raise 12"),
        ("raise to 12", BETTING, "raise 12"),
        ("raise max", BETTING, "raise 200"),
        ("bet 12", BETTING, "raise 12"),
        ("r 4", [wp.Action("check"), wp.Action("bet", 2, 9)], "bet 4"),
        ("bet", DRAWING, "bet"),
        ("check", BETTING, "check"),
        ("", BETTING, ""),
        ("", [wp.Action("check"), wp.Action("bet", 2)], "check"),
        ("call", [wp.Action("check"), wp.Action("bet", 2)], "check"),
        ("pa", [wp.Action("pass"), wp.Action("pay")], "pa"),
        ("l", DECLARING, "declare low"),
        ("d both", DECLARING, "declare both"),
        ("declare", DECLARING, "declare"),
        ("high low", DECLARING, "high low"),
        ("d 2C", DRAWING, "discard 2c"),
        ("", DRAWING, ""),
    ],
)
def test_short_answers(answer, actions, text):
    assert spelled_out(answer, actions) == text


def test_the_prompt_lists_what_is_legal():
    assert choices_text(BETTING) == "fold, call or raise 4..200"
    assert choices_text(DRAWING) == "discard (to keep all) or discard CARDS (such as discard 7c)"


@needs_a_terminal
@pytest.mark.parametrize("key", ["Ctrl-C", "Ctrl-D"])
def test_leaving_a_real_terminal(key):
    with Terminal("play", "stud7", "--seed", "1") as terminal:
        terminal.wait_for("\nType ")
        if key == "Ctrl-C":
            terminal.process.send_signal(signal.SIGINT)
        else:
            terminal.type("\x04")
        status, seen = terminal.finish()
    assert status == 0
    assert "Ledger after 0 hands" in seen
    assert "\x1b[" in seen
    assert "Traceback" not in seen


@needs_a_terminal
def test_a_ctrl_c_that_does_not_interrupt_the_read_is_still_seen(monkeypatch):
    keyboard, device = os.openpty()
    # Like a signal just before the read, this leaves Python a note and breaks off no system call.
    ctrl_c = threading.Timer(0.1, _thread.interrupt_main)
    typed = threading.Event()

    def give_up():
        typed.set()
        os.write(keyboard, b"\n")

    rescue = threading.Timer(20, give_up)
    with open(device) as terminal, open(keyboard):
        monkeypatch.setattr(sys, "stdin", terminal)
        rescue.start()
        with pytest.raises(KeyboardInterrupt):
            ctrl_c.start()
            ask("Type", {})
        rescue.cancel()
    assert not typed.is_set()


def test_the_person_arranges_more_cards_than_have_their_orders_listed(run, tmp_path):
    flow = '["dddddddd", { kind = "arrange" }, { kind = "show" }, "$"]'
    (game := tmp_path / "eight.toml").write_text(f"flow = {flow}")
    assert "Type arrange " in run.out("play", game, "--bots", 1)
