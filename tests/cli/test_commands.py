"""What all commands share, and `eval`, `games` and `showdown`."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import wildpoker as wp
from cli.helpers import COMMAND, Terminal, needs_a_terminal
from effort import effort
from wildpoker.cli.commands import COMMANDS

SHOWDOWNS = Path(__file__).parents[1] / "cases" / "showdowns.jsonl"
QUEEN = ["follow-the-queen", "(Ks As Kc) 2d Qh 6h 6c", "(4c 4d 5s) Jd 5c Ad 2c"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples_that_run(run, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hands.csv").write_text("As Kd\n")
    Path("friday.csv").write_text("Ann,9,10\nBob,9,8\n")
    Path("ours.toml").write_text('base = "draw"')
    monkeypatch.setattr("uvicorn.Server.run", lambda server, sockets: None)
    loopback = ["--host", "127.0.0.1", "--port", "0"] if command == "serve" else []
    play = wp.Play(wp.variant("holdem"), [9, 9])
    play.apply("fold")
    Path("hands.phhs").write_text(play.history())
    lines = map(str.strip, run.out(command, "--help").splitlines())
    examples = [line for line in lines if line.startswith(f"wildpoker {command}")]
    assert examples
    for example in examples:
        few = effort(["--samples", "50"], []) if command == "starts" else []
        example = re.sub(r"--samples \d+", "", example) if few else example
        run.out(*shlex.split(example)[1:], *few, *loopback)
    assert f"  {command} " in run.out()


def test_help_is_also_a_word(run):
    assert run.out("help") == run.out("--help")
    assert run.out("help", "odds") == run.out("odds", "--help")


def test_eval(run):
    cards = "Ks As Kc 2d 4h 6h 6c"
    hand = wp.evaluate(cards, wild="2")
    assert run.out("eval", cards, "--wild", "deuces") == f"{hand}\n"
    assert run.json("eval", *cards.split(), "--wild", "2") == {
        "category": "FULL_HOUSE",
        "ranks": "KKK66",
        "cards": list(map(str, hand.cards)),
        "plays_as": list(map(str, hand.plays_as)),
        "wilds_used": 1,
        "score": hand.score,
    }


@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ("--wild 9 --wild 'red deuces'", {"wild": "9 2d 2h"}),
        ("--ranking ace-to-six --qualifier 9", {"ranking": "ace-to-six", "qualifier": 9}),
        ("--bug", {"bug": True}),
        ("--purity", {"purity": True}),
        ("--purity natural", {"purity": "natural"}),
        ("--purity=natural", {"purity": "natural"}),
        ("--double_ace_flush", {"double_ace_flush": True}),
        ("--wild '9 7 4' --no-five-of-a-kind", {"wild": "9 7 4", "five_of_a_kind": False}),
        ("--wild '9 7 4' --five-of-a-kind false", {"wild": "9 7 4", "five_of_a_kind": False}),
        ("--wild '9 7 4' --five_of_a_kind=No", {"wild": "9 7 4", "five_of_a_kind": False}),
        ("--bug True --purity off", {"bug": True}),
        ("--runs jumpers", {"runs": "jumpers"}),
        ("--board '3c 3d 3s' --use 2", {"board": "3c 3d 3s", "use": 2}),
    ],
)
def test_each_field_of_the_rules_has_a_flag(run, flags, arguments):
    cards = "Ah 9h 7h 4h 2d 7c Xx"
    found = run.json("eval", *shlex.split(flags), cards)
    assert found["score"] == wp.evaluate(cards, **arguments).score


def test_a_low_that_does_not_qualify(run):
    arguments = ["eval", "Kc Qd Jh 9s 9c", "--ranking", "ace-to-five", "--qualifier", 8]
    assert run.json(*arguments) is None
    assert run.out(*arguments) == "No low qualifies\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("evl As", "'eval'"),
        ("eval", "CARDS"),
        ("eval 'As As'", "As"),
        ("eval As --wlid 2", "--wild"),
        ("eval As --wild duces", "deuces"),
        ("eval As --use two", "'--use': 'two' is not a whole number"),
        ("odds draw --samples 1e6", "'1e6' is not a whole number"),
        ("freq five", "'five' is not a whole number"),
        ("play --bots 1.5", "'1.5' is not a whole number"),
        ("odds stud7 --samples 1000000000000 --plot no/such/folder.png", "does not exist"),
        ("eval As --bug=flase", "'false'"),
        ("eval As --purity=natrual", "'natural'"),
        ("eval As --qualifier 8", "--ranking"),
        ("eval 'As \x1b[2J'", "not a card"),
        ("eval As --\x1b[2J", "No such option"),
        ("eval As\udcff", ""),
        ("games basebal", "'baseball'"),
        ("games missing.toml", "missing.toml"),
        ("games --set pot=low", "needs a GAME"),
        ("games draw --set pot", "OPTION=VALUE"),
        ("games draw --set pott=low", "'pot'"),
        ("games draw --set pot=3", "pot"),
        ("games draw --set bug=maybe", "bug"),
        ("games draw --set max_draw=many", "max_draw"),
        ("games draw --set name=x", "unknown option"),
        ("showdown stud7 As Kd --wild 2", "--set wild="),
        ("showdown draw 'As Kd Qh Js 9c'", "too few players"),
        ("showdown draw 'As Kd Qh Js 9c' 2c", "seat 1"),
        ("showdown draw 'As Kd Qh Js 9c' 2c --folded one", "--folded"),
        ("showdown draw 'As Kd Qh Js 9c' 2c --folded 2", "folded"),
        (f"showdown {shlex.join(QUEEN[:2])} '' --folded 1", "--wild-rank"),
        ("odds draw --players 1000000000000", "too many players"),
        ("odds draw As Kd Qh --players 2", "3 hands"),
        ("odds draw --exact --samples 5", "not both"),
        ("odds stud7 --exact", "--samples"),
        ("odds draw --samples 0", "samples"),
        ("odds draw --plot odds.txt", ".png"),
        ("freq 0", "from 1"),
        ("freq 14", "hands"),
        ("freq 5 --by catgory", "'category'"),
        ("freq 5 --jokers 7", "jokers"),
        ("freq 5 --by score --plot scores.png", "at most 80 bars"),
        ("freq 2 --plot no/such/folder.png", "no/such/folder.png"),
        ("discard holdem 'As Kd'", "no draw"),
        ("wins baseball --players 8", "2 to 7"),
        ("replay missing.phh", "missing.phh"),
        ("replay -", "no hands"),
        ("batch missing.csv", "missing.csv"),
        ("batch .", "."),
    ],
)
def test_bad_input_gets_one_message(run, line, cause):
    assert cause in run.error(*shlex.split(line))


def test_the_list_of_games(run):
    assert [game["id"] for game in run.json("games")] == wp.variants()
    assert set(wp.variants()) <= set(run.out("games").split())


def test_a_search_of_the_games(run):
    found = run.json("games", "--search", "Chicago")
    assert [game["id"] for game in found] == ["chicago", "low-chicago"]
    assert (
        run.out("games", "--search", "canasta\x1b")
        == "No game has all the words of 'canasta\\x1b'.\n"
    )


def test_one_game(run, tmp_path):
    game = wp.variant("king-tut", pot="split", qualifier=8)
    flags = ["King Tut", "--set", "pot=split", "--set", "qualifier=8"]
    out = run.out("games", *flags)
    assert out.startswith(game.rules_text())
    assert all(f"\n{option} " in out for option in game.options)
    assert run.json("games", *flags)["options"] == game.options
    (tmp_path / "ours.toml").write_text(game.to_toml())
    assert run.out("games", tmp_path / "ours.toml") == out.replace(
        "King Tut", "House game (ours.toml)", 1
    )


def test_showdown(run):
    result = wp.variant(QUEEN[0], pot="split").showdown(QUEEN[1:])
    assert run.out("showdown", *QUEEN, "--set", "pot=split") == f"{result}\n"
    assert run.json("showdown", *QUEEN, "--wild-rank", "K")["shares"] == ["1", "0"]


def test_showdowns_of_every_game(run):
    for case in map(json.loads, SHOWDOWNS.read_text().splitlines()[:: effort(59, 31)]):
        flags = [f"--set={name}={value}" for name, value in case.get("options", {}).items()]
        flags += [f"--folded={seat}" for seat in case.get("folded") or ()]
        flags += [f"--settings={two or '-'}" for two in case.get("settings") or ()]
        if case.get("declared"):
            flags.append("--declared=" + ",".join(half or "-" for half in case["declared"]))
        for name in ("board", "wild_rank"):
            flags += [f"--{name}={case[name]}"] if case.get(name) else []
        found = run.json("showdown", case["game"], *case["hands"], *flags)
        assert found["shares"] == case["shares"], case


@needs_a_terminal
@pytest.mark.parametrize(
    ("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_suits_are_coloured_on_a_terminal(environment, coloured):
    with Terminal("eval", "Ah Kd", **environment) as terminal:
        status, seen = terminal.finish()
    assert (status, "\x1b[31m" in seen, "\x1b" in seen) == (0, coloured, coloured)


def test_a_pipe_that_is_closed_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "games"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_status_of_bad_input_does_not_need_a_reader():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "eval", "Zz"], stderr=writing)
    os.close(writing)
    assert done.returncode == 2


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "status"), [("eval As >&-", 0), ("batch - <&-", 2), ("eval Zz 2>&-", 2)]
)
def test_a_closed_stream_gives_no_traceback(line, status):
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, capture_output=True)
    assert (done.returncode, done.stdout, b"Traceback" in done.stderr) == (status, b"", False)


def test_eval_loads_only_what_it_needs():
    script = "import sys, wildpoker.cli as c; c.main(['eval', 'As']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"wildpoker.game", "wildpoker.play", "rich", "matplotlib"} & set(loaded)
