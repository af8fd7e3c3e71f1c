"""No kill, failed write or second terminal makes `wildpoker play` lose or repeat a hand."""

import contextlib
import errno
import itertools
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import wildpoker as wp
from cli import killing
from cli.helpers import COMMAND
from cli.killing import ANSWERS, FLAGS, HANDS, breaking
from cli.sessions import owed


@pytest.fixture
def finished(run, monkeypatch):
    """Resumes the session in a folder, and gives its ledger and history at the end."""

    # The power stays on, so there is no need to wait for the disk.
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)

    def finish(folder):
        monkeypatch.chdir(folder)
        played = wp.Table.load("s.json").hands_played if os.path.exists("s.json") else 0
        out = run.out(*FLAGS, "--hands", HANDS + 1 - played, stdin=ANSWERS)
        assert sorted(os.listdir()) == ["h.phhs", "s.json"]
        return owed(out), Path("h.phhs").read_text()

    return finish


@pytest.fixture
def unbroken(finished, tmp_path_factory):
    ledger, history = finished(tmp_path_factory.mktemp("unbroken"))
    assert list(tomllib.loads(history)) == ["1", "2", "3"]
    return ledger, history


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_at_any_step(tmp_path, finished, unbroken):
    subprocess.run([sys.executable, killing.__file__, tmp_path], check=True)
    folders = list(tmp_path.iterdir())
    assert len(folders) > 25
    assert any(tmp_path.glob("*/.*.tmp"))
    for folder in folders:
        assert finished(folder) == unbroken, folder


@pytest.mark.parametrize("is_ctrl_c", [False, True])
def test_a_full_disk_or_a_ctrl_c_at_any_step(
    run, tmp_path, monkeypatch, finished, unbroken, is_ctrl_c
):
    def fault():
        raise KeyboardInterrupt if is_ctrl_c else OSError(errno.ENOSPC, "No space left")

    named = set()
    for step in itertools.count():
        (folder := tmp_path / str(step)).mkdir()
        monkeypatch.chdir(folder)
        with breaking(step, fault) as steps:
            status, out, err = run(*FLAGS, "--hands", HANDS, stdin=ANSWERS)
        if next(steps) <= step:
            break
        assert status in ((0, 130) if is_ctrl_c else (2,))
        named.add(err.removeprefix("wildpoker: error: "))
        assert set(os.listdir()) <= {"h.phhs", "s.json"}
        if out:
            accounts = wp.Table.load("s.json").ledger().accounts
            assert owed(out) == {name: account.owed for name, account in accounts.items()}
        assert finished(folder) == unbroken, step
    assert named == ({""} if is_ctrl_c else {"s.json: No space left\n", "h.phhs: No space left\n"})


@contextlib.contextmanager
def at_a_prompt(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *arguments], **pipes) as process:
        assert any(line.startswith(b"Type ") for line in process.stdout)
        yield process


def test_a_file_in_use_is_refused_until_its_terminal_is_killed(
    run, tmp_path, monkeypatch, finished, unbroken
):
    (folder := tmp_path / "folder").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr("wildpoker.files._SECONDS_TO_WAIT", 0)
    spellings = ["s.json", "../folder/./s.json", folder / "s.json"]
    if os.name == "posix":
        (tmp_path / "link").symlink_to(folder / "s.json")
        spellings.append(tmp_path / "link")
    with at_a_prompt(*FLAGS) as first:
        saved = Path("s.json").read_bytes()
        for name in spellings:
            assert f"{name}: it is in use" in run.error("play", "--save", name)
        assert "s.json" in run.error("play", "--save", "nowhere/../s.json")
        assert "s.json" in run.error("play", "--history", "s.json")
        with pytest.raises(BlockingIOError, match="in use.*s.json"):
            wp.Table.load("s.json").save("s.json")
        assert Path("s.json").read_bytes() == saved
        first.kill()
    assert finished(folder) == unbroken


def test_two_terminals_may_share_a_history(tmp_path):
    flags = "play", "holdem", "--bots", "1", "--hands", "20", "--history", tmp_path / "h.phhs"
    with (
        at_a_prompt(*flags, "--seed", "1", "--name", "Ann") as ann,
        at_a_prompt(*flags, "--seed", "2", "--name", "Bob", "--save", tmp_path / "s.json") as bob,
    ):
        for process in (ann, bob):
            process.stdin.write(ANSWERS * 2)
            process.stdin.flush()
        for process in (ann, bob):
            process.communicate()
    hands = tomllib.loads((tmp_path / "h.phhs").read_text())
    assert list(hands) == [str(number) for number in range(1, 41)]
    assert sum("Ann" in hand["players"] for hand in hands.values()) == 20
    assert sorted(os.listdir(tmp_path)) == ["h.phhs", "s.json"]
