"""`wildpoker play` with `--save` and `--history`."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pokerkit
import pytest

import wildpoker as wp
from cli.sessions import CALLING, owed, results

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "friday"


def test_a_session_goes_on_as_if_it_had_not_stopped(run, path):
    flags = "baseball", "--set", "pot=split", "--name", "Zoë", "--bots", 2, "--ante", 3, "--seed", 5
    whole = run.out("play", *flags, "--hands", 4, stdin=CALLING)
    run.out("play", *flags, "--hands", 1, "--save", path, stdin=CALLING)
    run.out("play", *flags, "--hands", 1, "--save", path, stdin=CALLING)
    rest = run.out("play", "--hands", 2, "--save", path, stdin=CALLING)
    assert "You are Zoë" in rest
    assert re.findall(r"=== Hand (\d)", rest) == ["3", "4"]
    assert owed(rest) == owed(whole) != dict.fromkeys(owed(whole), 0)
    assert wp.Table.load(path).hands_played == 4


def test_leaving_in_mid_hand_keeps_the_hand(run, path):
    def last_drawing(out):
        return re.findall(r"^[ >] \w+ +\(.*", out, re.MULTILINE)[-4:]

    before = run.out("play", "stud7", "--seed", 1, "--save", path, stdin=b"call\ncall\n")
    assert "with the hand in progress" in before
    assert last_drawing(run.out("play", "--save", path)) == last_drawing(before) != []


def test_a_session_is_on_disk_at_every_prompt(run, path, monkeypatch):
    def killed():
        raise SystemExit

    monkeypatch.setattr("wildpoker.cli.play.prompts._read_line", killed)
    with pytest.raises(SystemExit):
        run("play", "stud7", "--seed", 1, "--save", path)
    table = wp.Table.load(path)
    assert table.seats[table.play.to_act] == "Player"


def test_the_game_and_the_stakes_may_change_but_not_the_players(run, path):
    run.out("play", "draw", "--seed", 1, "--hands", 1, "--save", path, stdin=CALLING)
    saved = path.read_bytes()
    for flags in (["--name", "Ann"], ["--bots", 2], ["--seed", 2]):
        assert f"leave {flags[0]} out" in run.error("play", *flags, "--save", path)
    assert path.read_bytes() == saved
    run.out("play", "stud5", "--ante", 7, "--save", path)
    play = wp.Table.load(path).play
    assert (play.variant.id, play.stakes.ante) == ("stud5", 7)


def test_a_limit_that_a_games_name_gave_goes_with_that_game(run, path):
    run.out("play", "nlhe", "--bots", 7, "--hands", 1, "--save", path, stdin=CALLING)
    assert "and the saved session has 8 players" in run.error("play", "baseball", "--save", path)
    for game, limit in (([], "no"), (["draw"], "fixed")):
        shutil.copy(path, copy := path.with_name("copy"))
        flags = "--save", copy, "--hands", 1, "--history", path.with_name(limit)
        run.out("play", *game, *flags, stdin=CALLING)
        assert wp.replay(path.with_name(limit).read_text()).stakes.limit == limit


def test_a_limit_in_a_new_games_name_replaces_the_saved_one(run, path):
    run.out("play", "holdem", "--limit", "pot", "--hands", 1, "--save", path, stdin=CALLING)
    run.out("play", "nlhe", "--seed", 1, "--limit", "pot", "--save", other := path.with_name("b"))
    assert wp.Table.load(other).play.stakes.limit == "pot"
    history = path.with_name("history")
    run.out("play", "nlhe", "--hands", 1, "--save", path, "--history", history, stdin=CALLING)
    assert wp.replay(history.read_text()).stakes.limit == "no"


def test_a_session_keeps_its_rule_for_odd_chips(run, path):
    shutil.copy(SAMPLES / "table-2.json", path)
    run.out("play", "--save", path, "--hands", 1, stdin=CALLING)
    saved = path.read_text(encoding="utf-8")
    for rule in ("high", "carry"):
        path.write_text(saved.replace('"odd_chip": "high"', f'"odd_chip": "{rule}"'), "utf-8")
        run.out("play", "omaha-8", "--save", path)
        assert wp.Table.load(path).play.stakes.odd_chip == rule


def test_a_house_game_outlives_its_file(run, path, tmp_path):
    (rules := tmp_path / "ours.toml").write_text('base = "draw"\nwild = "sevens"\n')
    run.out("play", rules, "--hands", 1, "--save", path, stdin=CALLING)
    rules.unlink()
    assert "Wild in this game: sevens" in run.out("play", "--save", path)


def test_the_stored_sample_goes_on(run, path):
    shutil.copy(SAMPLES / "table-2.json", path)
    wp.Table.load(path).save(path)
    out = run.out("play", "--save", path, "--hands", 1, stdin=CALLING)
    assert "You are Zoë" in out
    assert "=== Hand 3: " in out
    assert "Ledger after 3 hands" in out


@pytest.mark.parametrize(
    ("sample", "old", "new", "cause"),
    [
        ("table-1.json", "", "", "not saved by wildpoker play"),
        ("history-1.phhs", "", "", "not valid JSON"),
        ("table-2.json", '"format": 2', '"format": 4', "from a newer version"),
        ("table-2.json", '"bots": 1', '"bots": 2', "not those that sat down"),
        ("table-2.json", '"bots": 1', '"bots": "1"', "terminal: Expected `int`"),
        ("table-2.json", '"chips": 200', '"chips": 0', "is broken: --chips must be"),
        ("table-3.json", '"number": null', '"number": "2"', "terminal: Expected `int | null`"),
        ("table-3.json", '"text": "', '"text": "\\ud800', "is broken"),
    ],
)
def test_a_file_that_is_no_sound_session_is_left_alone(run, path, sample, old, new, cause):
    data = (SAMPLES / sample).read_bytes().replace(old.encode(), new.encode(), 1)
    path.write_bytes(data)
    assert cause in run.error("play", "--save", path)
    assert path.read_bytes() == data


@pytest.mark.parametrize("flag", ["--save", "--history"])
def test_a_file_that_cannot_be_written_is_refused_before_the_first_card(run, tmp_path, flag):
    status, out, err = run("play", flag, tmp_path / "nowhere" / "file")
    assert (status, out) == (2, "")
    assert "nowhere" in err
    assert list(tmp_path.iterdir()) == []


def test_the_history_has_every_hand_with_its_players(run, path):
    flags = "--name", "O'Neil", "--bots", 2, "--seed", 1, "--hands", 2, "--history", path
    out = run.out("play", "king-tut", *flags, stdin=CALLING)
    out += run.out("play", "holdem", *flags, stdin=CALLING)
    text, totals = path.read_text(encoding="utf-8"), {}
    hands = tomllib.loads(text)
    assert list(hands) == ["1", "2", "3", "4"]
    for hand, play in zip(hands.values(), wp.replay_all(text), strict=True):
        for name, payoff in zip(hand["players"], play.payoffs, strict=True):
            totals[name] = totals.get(name, 0) + payoff
    assert totals == results(out)
    assert not list(pokerkit.HandHistory(**hands["4"]))[-1].status


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_hands_are_added_to_a_history_as_an_editor_saved_it(run, path, encoding):
    first = wp.Play(wp.variant("holdem"), [9, 9], seed=1).history()
    path.write_text(f"# Zoë's\n[7]\n{first.strip()}", encoding=encoding, newline="\r\n")
    run.out("play", "draw", "--hands", 1, "--history", path, stdin=CALLING)
    text = path.read_text(encoding="utf-8")
    assert text.startswith("# Zoë's\n")
    assert list(tomllib.loads(text)) == ["7", "8"]


@pytest.mark.parametrize("sample", ["table-1.json", "whole-game-1.toml", "history-1-unopened.phh"])
def test_hands_are_added_to_no_other_file(run, path, sample):
    shutil.copy(SAMPLES / sample, path)
    assert "cannot add hands to" in run.error("play", "--history", path)
    assert path.read_bytes() == (SAMPLES / sample).read_bytes()


def test_hands_wait_in_the_session_until_its_history_is_named_again(run, path, tmp_path):
    history, whole = tmp_path / "history", tmp_path / "whole"
    run.out("play", "draw", "--seed", 1, "--hands", 4, "--history", whole, stdin=CALLING)
    flags = "play", "draw", "--seed", 1, "--hands", 1, "--save", path
    run.out(*flags, "--history", history, stdin=CALLING)
    for _ in range(2):
        assert "Give --history to add more" in run.out(*flags, stdin=CALLING)
    assert list(tomllib.loads(history.read_text())) == ["1"]
    run.out(*flags, "--history", history, stdin=CALLING)
    assert history.read_text() == whole.read_text()
    assert json.loads(path.read_text())["terminal"]["unwritten"] == []


def test_the_stored_sample_has_a_hand_that_waits(run, path, tmp_path):
    shutil.copy(SAMPLES / "table-3.json", path)
    run.out("play", "--save", path, "--history", history := tmp_path / "history")
    assert wp.replay(history.read_text(encoding="utf-8")).over


def test_the_same_hand_from_another_session_is_added_too(run, tmp_path):
    flags = "draw", "--seed", 1, "--history", tmp_path / "history"
    for name in ("a", "b"):
        run.out("play", *flags, "--save", tmp_path / name)
        run.out("play", *flags, "--save", tmp_path / name, "--hands", 1, stdin=CALLING)
    hands = tomllib.loads((tmp_path / "history").read_text())
    assert hands == {"1": hands["1"], "2": hands["1"]}


@pytest.mark.parametrize("room", [1, 100_500])
def test_a_full_history_takes_no_more_hands_and_loses_none(run, path, monkeypatch, room):
    flags = "play", "king-tut", "--seed", 1, "--history", path
    run.out(*flags, "--hands", 1, stdin=CALLING)
    limit = path.stat().st_size + room
    monkeypatch.setattr("wildpoker.cli.play.session_files.MAX_HISTORY_BYTES", limit)
    status, out, err = run(*flags, stdin=CALLING)
    assert (status, f"{path} is full" in err) == (2, True)
    assert path.stat().st_size <= limit
    assert len(run.json("replay", path)) == 1 + out.count("=== Hand") == 1 + (room > 1)


def test_a_hand_that_is_too_long_for_the_history_goes_to_a_new_one(run, path, monkeypatch):
    monkeypatch.setattr("wildpoker.cli.play.session_files.MAX_HISTORY_BYTES", 100)
    flags = "play", "draw", "--seed", 1, "--save", path, "--history"
    assert "is full" in run.error(*flags, full := path.with_name("full"), stdin=CALLING)
    monkeypatch.setattr("wildpoker.cli.play.session_files.MAX_HISTORY_BYTES", 10**6)
    run.out(*flags, new := path.with_name("new"))
    assert (full.read_text(), len(run.json("replay", new))) == ("", 1)


def test_without_a_saved_session_such_a_hand_is_printed(run, path, monkeypatch):
    monkeypatch.setattr("wildpoker.cli.play.session_files.MAX_HISTORY_BYTES", 100)
    status, out, _ = run("play", "draw", "--seed", 1, "--history", path, stdin=CALLING)
    text = out.partition("to the history:")[2].partition("Ledger after")[0]
    payoffs = dict(zip(tomllib.loads(text)["players"], wp.replay(text).payoffs, strict=True))
    assert (status, payoffs) == (2, owed(out))


@pytest.mark.parametrize("flag", ["--save", "--history"])
def test_a_read_only_file_is_left_alone(run, path, monkeypatch, flag):
    flags = "play", "draw", "--hands", 1, flag, path
    run.out(*flags, stdin=CALLING)
    before = path.read_bytes()
    # The superuser, as whom tests may run, can write any file.
    monkeypatch.setattr("os.access", lambda name, mode: name != str(path))
    assert f"{path}: Permission denied" in run.error(*flags, stdin=CALLING)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
