"""`wildpoker serve` itself: its flags, its file, and resuming."""

import contextlib
import importlib.util
import os
import shutil
import signal
import socket
import sqlite3
import stat
from pathlib import Path

import pytest

from web.helpers import fold, stay_in
from web.servers import SECONDS, as_a_command, deal, move, play_out
from wildpoker.web import server
from wildpoker.web.evening import Links

SAMPLES = Path(__file__).parents[1] / "samples"
LOOPBACK = "--host", "127.0.0.1", "--port", 0

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and file modes")


@pytest.fixture
def command(closing, tmp_path):
    return lambda *arguments: closing.enter_context(as_a_command(tmp_path, *arguments))


@pytest.fixture
def opened(run, tmp_path, monkeypatch):
    """Runs the command up to where it would serve, and gives its evening."""
    monkeypatch.chdir(tmp_path)
    evenings = []

    class NoServer:
        def __init__(self, room, address):
            evenings.append(room.evening)

        def run(self, sockets):
            pass

    def open_evening(*arguments):
        open_evening.output = run.out("serve", *LOOPBACK, *arguments)
        return evenings[-1]

    monkeypatch.setattr(server, "make_server", NoServer)
    return open_evening


def test_after_a_kill_the_same_command_resumes_in_mid_hand(command, seat, client, run, tmp_path):
    (tmp_path / "ours.toml").write_text('base = "stud7"\nwild = "sevens"\nwashout = "none"')
    first = command("ours.toml", "--chips", 50)
    assert "█" in first.output
    clients = seat(first, 3)
    deal(clients)
    play_out(clients, fold)
    deal(clients)
    for _ in range(4):
        move(clients, stay_in)
    (path,) = tmp_path.glob("*.db")
    assert "in use by another wildpoker" in run.error("serve", *LOOPBACK, "--save", path)
    first.process.kill()
    first.process.wait()
    kept = [it for it in tmp_path.iterdir() if it.suffix != ".toml"]
    assert {stat.S_IMODE(it.stat().st_mode) for it in kept} == {0o600}

    second = command("ours.toml", "--chips", 50)
    assert second[:2] == first[:2]
    assert "goes on from wildpoker-evening.db, after 1 hand" in second.output
    again = [client(it.link, it.cookie) for it in clients]
    for old, new in zip(clients, again, strict=True):
        assert new.state["you"] == old.state["you"]
        assert new.state["hand"] == old.state["hand"]
    assert again[0].ask("hand", hand=1).json["number"] == 1
    play_out(again, stay_in)

    second.process.send_signal(signal.SIGINT)
    rest = second.process.communicate(timeout=SECONDS)[0]
    assert second.process.returncode == 0
    assert rest.startswith("\nLedger after 2 hands\n")
    assert " pays " in rest
    assert sorted(os.listdir(tmp_path)) == ["ours.toml", "wildpoker-evening.db"]


def test_the_stored_sample_opens_whole(opened):
    shutil.copy(SAMPLES / "evening-1.db", "friday")
    evening = opened("--save", "friday")
    host, hand = evening.host, evening.host.hand
    assert stat.S_IMODE(os.stat("friday").st_mode) == 0o600
    assert f"/{'1' * 32}/\nPlayers: " in opened.output
    assert (hand.play.variant.id, host.position, host.settings.ante) == ("king-tut", (1, 2), 1)
    assert hand.play.hands == ("2d 7d 6d Ah", "Kd 4s 2s 8s", "3s 7h Kh Ad")
    assert evening.last.play.payoffs == (-1, 2, -1)
    assert (host.roster.joining, host.roster.buying) == (["Cy"], ["Bob"])
    assert sorted(evening.people.names.values()) == ["Bob", "Cy", "Zoë"]
    assert [claim.name for claim in evening.people.claims] == ["Bob"]
    assert evening.chosen == hand.play.variant
    assert str(host.table.ledger().chip_value) == "0.25"


def test_an_evening_keeps_what_the_flags_leave_out(opened, run):
    first = opened("holdem", "draw", "--bots", 8, "--limit", "pot", "--ante", 3)
    later = opened("--ante", 5)
    assert (later.links, later.host.table.players) == (first.links, first.host.table.players)
    assert later.offered == []
    assert (later.host.settings.limit, later.host.settings.ante) == ("pot", 5)
    assert "saved evening has 8 players" in run.error("serve", "baseball", *LOOPBACK)
    assert len(opened("baseball", "--bots", 2).host.table.players) == 2
    assert opened("--save", "another").links != first.links


def test_the_links_start_with_the_address_of_a_proxy(opened):
    links = opened("--url", "https://poker.example.org/").links
    assert f"Players: https://poker.example.org/{links.players}/\n" in opened.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["basebal"], "did you mean 'baseball'"),
        (["holdem", "draw", "--set", "pot=split"], "--set needs one GAME"),
        (["baseball", "--bots", 7], "--bots"),
        (["--chips", 0], "--chips"),
        (["--chips", 10**9 + 1], "--chips"),
        (["--limit", "sky"], "limit"),
        (["--chip-value", "x"], "chip_value"),
        (["--url", "poker.example.org"], "--url is such as"),
        (["--save", "-"], "--save needs"),
        (["--save", "."], "not an ordinary file"),
        (["--save", "nowhere/friday"], "No such file"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(run, opened, arguments, cause):
    assert cause in run.error("serve", *LOOPBACK, *arguments)
    assert os.listdir() == []


def changed_sample(path, statement):
    shutil.copy(SAMPLES / "evening-1.db", path)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda it: shutil.copy(SAMPLES / "table-3.json", it), "not saved by wildpoker serve"),
        (lambda it: it.write_text("x"), "not saved by wildpoker serve"),
        (lambda it: changed_sample(it, "PRAGMA application_id = 0"), "not saved by"),
        (lambda it: it.write_bytes((SAMPLES / "evening-1.db").read_bytes()[:6000]), "malformed"),
        (lambda it: changed_sample(it, "UPDATE hands SET names = '[]'"), "hand 1 is broken"),
        *(
            (
                lambda it, old=old, new=new: changed_sample(
                    it, f"UPDATE evening SET saved = replace(saved, '{old}', '{new}')"
                ),
                cause,
            )
            for old, new, cause in [
                ('{"format":1,', '{"format":2,', "newer version"),
                ("1" * 32, "", "secrets of their own"),
                ('"removed":[]', '"removed":["\\ud800"]', "surrogates"),
                ('"joining":["Cy"]', '"joining":["Bob"]', "not those at its table"),
            ]
        ),
    ],
)
def test_a_file_that_is_no_sound_evening_is_left_alone(run, opened, make, cause):
    make(path := Path("friday"))
    data = path.read_bytes()
    assert cause in run.error("serve", *LOOPBACK, "--save", path)
    assert (path.read_bytes(), os.listdir()) == (data, ["friday"])


def test_a_port_in_use_is_refused_if_it_was_asked_for(run, opened):
    warnings = []
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "in use" in run.error("serve", "--host", "127.0.0.1", "--port", port)
        with server.listen(links := Links(port=port), "127.0.0.1", None, warnings.append):
            assert links.port != port
    assert "everyone must open the new link" in warnings[0]


@pytest.mark.parametrize(("found", "host"), [("192.0.2.7", "192.0.2.7"), (None, "localhost")])
def test_the_links_have_this_machines_address(monkeypatch, found, host):
    class Everywhere:
        family = socket.AF_INET

        def getsockname(self):
            return "0.0.0.0", 8765

    warnings = []
    monkeypatch.setattr(server, "_own_address", lambda family: found)
    assert server.address_of(Everywhere(), warnings.append) == f"http://{host}:8765"
    assert len(warnings) == (found is None)


def test_the_extra_is_named_if_it_is_missing(run, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None if name == "segno" else 1)
    assert "wildpoker[serve] adds: pip install segno" in run.error("serve", *LOOPBACK)
