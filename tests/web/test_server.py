"""The server over loopback: whole hands, the guards and the limits."""

import re
import socket
import threading
import tomllib
from random import Random
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import wildpoker as wp
from effort import effort
from play.chance import random_game
from web.helpers import at_random, fold, stay_in
from web.servers import SECONDS, deal, get, move, new_cookie, play_out, socket_address
from wildpoker.host import host
from wildpoker.web import limits, room
from wildpoker.web.evening_file import EveningFile

ADDRESSES = "", "watch", "cards", "static/table.js", "api/ledger", "api/code.svg", "api/hands.phhs"


@pytest.fixture
def unlimited(monkeypatch):
    for name in ("MESSAGE_RATE", "REQUEST_RATE"):
        monkeypatch.setattr(limits, name, (1e6, 1e6))


@pytest.mark.parametrize("part", range(4))
def test_scripted_clients_play_every_game(serve, seat, unlimited, part):
    clients, random = seat(serve(chips=10**6, limit="fixed"), 3), Random(part)
    names = wp.variants()[part::4]
    for name in names:
        clients[0].answer("Choose", game=name)
        deal(clients)
        assert clients[0].state["hand"]["title"] == wp.variant(name).title
        play_out(clients, at_random(random))
        if not clients[0].state["table"]["next"]["has_choice"]:
            deal(clients)
            for word in ("in", "out", "out"):
                move(clients, lambda decision, word=word: f"declare {word}")

    for client in clients:
        name, text = client.state["you"]["name"], client.ask("hands.phhs").text
        hands = tomllib.loads(text).values()
        assert len(hands) == client.state["table"]["position"][0] >= len(names)
        gains = 0
        for hand, play in zip(hands, wp.replay_all(text), strict=True):
            gains += play.payoffs[hand["players"].index(name)]
        assert gains == dict(client.ask("ledger").json["accounts"])[name]["owed"]


def test_an_earlier_hand_is_as_it_was_shown(serve, seat, client):
    clients = seat(served := serve("baseball"), 3)
    watcher = client(served.players, clients[1].cookie, is_watching=True)
    everyone = [*clients, watcher]
    deal(everyone)
    assert clients[1].ask("hand", hand=1).status == 400
    play_out(everyone, stay_in)
    shown = [it.state["hand"] for it in everyone]
    deal(everyone)
    play_out(everyone, fold)
    assert [it.ask("hand", hand=1).json for it in clients] == shown[:3]
    assert get(served.players + 'api/hand?watch&q={"hand":1}', watcher.cookie).json == shown[3]
    assert watcher.state["you"]["name"] is None
    assert {clients[0].ask("hand", hand=it).status for it in (0, 3, 10**30)} == {400}


def test_a_request_without_a_secret_learns_nothing(serve, seat):
    (ann,) = seat(served := serve("holdem"), 1)
    site, secret = served.players.removesuffix("/").rsplit("/", 1)
    nearly = f"{secret[:-1]}{int(secret[-1] == '0')}"
    starts = [
        f"{site}/{it}" for it in ("", "/", f"{nearly}/", f"{secret[:-1]}/", "%C3%A9/", "x/../")
    ]
    replies = [get(start + address, ann.cookie) for start in starts for address in ADDRESSES]
    assert {(it.status, it.text) for it in replies} == {(404, replies[0].text)}
    for start in starts:
        with pytest.raises(InvalidStatus, match="403"):
            connect(socket_address(start), proxy=None)


def test_nothing_that_a_player_gets_has_the_hosts_secret_or_anothers(serve, seat):
    ann, bob = clients = seat(served := serve("holdem"), 2)
    deal(clients)
    play_out(clients, stay_in)
    texts = [get(served.players + it, bob.cookie).text for it in (*ADDRESSES, "api/invitation")]
    found = set(re.findall("[0-9a-f]{32}", " ".join([*texts, *bob.received, *ann.received])))
    assert found == {served.players.split("/")[-2]}
    assert ann.ask("invitation").json == served.players


def test_pages_are_under_a_policy_and_the_cookie_is_out_of_reach(serve):
    served = serve()
    for address in ADDRESSES:
        headers = get(served.players + address).headers
        assert headers["Content-Security-Policy"].startswith(
            "default-src 'none'; script-src 'self';"
        )
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert re.fullmatch(
        r"wildpoker=[0-9a-f]{32}; HttpOnly; .*lax", get(served.host).headers["Set-Cookie"]
    )
    assert get(served.players, new_cookie(served.players)).headers["Set-Cookie"] is None
    for outside in ("static/../app.py", "static/%2e%2e/app.py", "static//etc/passwd"):
        assert get(served.players + outside).status == 404
    assert get(f"{served.host}api/ledger", method="POST").status == 405


def test_a_socket_from_another_site_is_refused(serve, client):
    link = serve().players
    site = urlsplit(link).netloc
    assert client(link, origin=f"http://{site}").state["you"]["name"] is None
    for origin in ("http://127.0.0.1", f"http://{site}.example", f"http://x.{site}", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            client(link, origin=origin)


@pytest.mark.parametrize(
    "message",
    ["", "[]", "{", b"\xff", '{"type": "Cheat"}', '{"type": "Join", "name": 5}', "[" * 4000],
    ids=range(7),
)
def test_a_broken_message_is_refused_and_the_socket_goes_on(serve, client, message):
    ann = client(serve().players)
    ann.socket.send(message)
    assert "cannot be read" in ann.refusal()
    assert ann.join("Ann").state["table"]["players"][0]["name"] == "Ann"


def closing_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda state: False)
    return closed.value.rcvd.code


def test_a_message_that_is_too_long_or_a_flood_closes_only_its_socket(serve, seat):
    ann, bob, cy = seat(serve("holdem"), 3)
    bob.send("Join", name="x" * limits.MESSAGE_BYTES)
    assert closing_code(bob) == 1009
    with pytest.raises(ConnectionClosed):
        for _ in range(10**6):
            cy.send("SitOut", is_out=False)
    assert closing_code(cy) == 1008
    deal([ann])


def test_requests_are_limited_in_rate_and_size(serve, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_RATE", (0, 3))
    link = serve().players
    assert [get(f"{link}api/ledger").status for _ in range(4)] == [200, 200, 200, 429]
    assert get(link).status == 200
    assert get(f"{link}?{'x' * limits.REQUEST_BYTES}").status in (400, 431)
    with socket.create_connection(urlsplit(link).netloc.split(":"), SECONDS) as connection:
        connection.sendall(b"GET /" + b"x" * limits.REQUEST_BYTES)
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_crowds_of_spectators_or_idle_connections_keep_no_player_out(
    serve, seat, client, closing, monkeypatch
):
    monkeypatch.setattr(limits, "SOCKETS_WITHOUT_A_NAME", 4)
    monkeypatch.setattr(limits, "HTTP_CONNECTIONS", 5)
    ann, bob = seat(served := serve("holdem"), 2)
    watchers = [client(served.players, is_watching=True) for _ in range(5)]
    assert closing_code(watchers[0]) == 1013
    address = urlsplit(served.players).netloc.split(":")
    idle = [closing.enter_context(socket.create_connection(address, SECONDS)) for _ in range(6)]
    assert idle[0].recv(1) == b""
    tabs = [client(served.players, bob.cookie) for _ in range(limits.SOCKETS_FOR_A_BROWSER)]
    assert closing_code(bob) == 1013
    deal([ann, *tabs, *watchers[1:]])
    first = client(served.host)
    for _ in range(limits.SOCKETS_FOR_A_BROWSER):
        client(served.host, first.cookie)
    assert closing_code(first) == 1013


def test_the_others_play_on_until_a_phone_that_reads_nothing_is_dropped(
    serve, seat, client, closing, unlimited, monkeypatch
):
    clients = seat(served := serve("stud7", chips=10**6), 2)
    stuck = closing.enter_context(socket.socket())
    stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stuck.connect(("127.0.0.1", urlsplit(served.players).port))
    cy = client(served.players, sock=stuck, max_queue=1, close_timeout=0).join("Cy")
    cy.send("SitOut", is_out=True)
    clients[0].until(lambda state: any(it["is_sitting_out"] for it in state["table"]["players"]))
    monkeypatch.setattr(limits, "SECONDS_TO_ANSWER", 0.3)
    monkeypatch.setattr(room, "GRACE_SECONDS", 0)
    for _ in range(100):
        deal(clients)
        play_out(clients, stay_in)
        if any(it["is_away"] for it in clients[0].state["table"]["players"]):
            break
    assert [it["name"] for it in clients[0].state["table"]["players"] if it["is_away"]] == ["Cy"]


def test_a_bot_that_thinks_holds_up_nobody(serve, seat, client, monkeypatch):
    is_thinking, may_answer, choose = threading.Event(), threading.Event(), host.Bot.choose

    def slowly(bot, view):
        is_thinking.set()
        assert may_answer.wait(SECONDS)
        return choose(bot, view)

    monkeypatch.setattr(host.Bot, "choose", slowly)
    (ann,) = seat(served := serve("holdem", bots=1), 1)
    deal([ann])
    if ann.state["hand"]["decision"]:
        move([ann], stay_in)
    assert is_thinking.wait(SECONDS)
    assert client(served.players).join("Bob").state["hand"]["to_act"] == "Bot Ada"
    may_answer.set()
    ann.until(lambda state: any(line.startswith("Bot Ada ") for line in state["hand"]["log"][2:]))


def test_a_bot_that_fails_is_told_of_and_the_hand_goes_on(serve, seat, monkeypatch):
    monkeypatch.setattr(host.Bot, "choose", lambda bot, view: {}[view.hands[view.seat]])
    (ann,) = seat(served := serve("holdem", bots=2), 1)
    ann.send("SitOut", is_out=True)
    ann.answer("Deal")
    ann.until(lambda state: state["hand"] and state["hand"]["is_over"])
    assert [it[8:] for it in served.warnings] == ["failed with a KeyError, and checks or folds"]


def test_a_file_that_is_deleted_is_told_of(serve, seat, tmp_path):
    clients = seat(served := serve("holdem"), 2)
    (tmp_path / "e").unlink()
    deal(clients)
    assert "not being saved" in clients[1].state["table"]["notices"][0]
    assert "moved or deleted" in served.warnings[0]


@pytest.mark.parametrize("seed", range(effort(2, 30)))
def test_bots_play_house_games_to_the_end(serve, seat, seed):
    game = random_game(random := Random(seed), random.choice(wp.variants()), deck=("",))
    (ann,) = seat(serve(game, bots=2), 1)
    ann.send("SitOut", is_out=True)
    ann.answer("Deal")
    state = ann.until(lambda state: state["hand"] and state["hand"]["is_over"])
    assert [it["name"][:4] for it in state["hand"]["seats"]] == ["Bot "] * 2


def test_the_clock_runs_out_by_itself(serve, seat, monkeypatch):
    call_clock = host.Host.call_clock
    monkeypatch.setattr(host.Host, "call_clock", lambda it, _, at: call_clock(it, 0.05, at))
    ann, _ = clients = seat(serve("holdem"), 2)
    deal(clients)
    name = ann.state["hand"]["to_act"]
    ann.answer("CallClock", seconds=30)
    assert f"{name} forfeits" in ann.until(lambda state: state["hand"]["is_over"])["hand"]["log"]


def test_nothing_is_shown_before_it_is_saved_and_a_fault_is_told(serve, seat, monkeypatch):
    saved, is_full, save = set(), threading.Event(), EveningFile.save

    def watched(file, evening):
        if is_full.is_set():
            raise wp.HistoryError("the disk is full")
        save(file, evening)
        saved.add(evening.host.position)

    monkeypatch.setattr(EveningFile, "save", watched)
    ann, _ = clients = seat(served := serve("holdem"), 2)
    deal(clients)
    for _ in range(3):
        move(clients, stay_in)
        assert tuple(ann.state["table"]["position"]) in saved
    is_full.set()
    play_out(clients, stay_in)
    assert "not being saved" in ann.state["table"]["notices"][0]
    assert served.warnings == ["cannot save the evening: the disk is full"]
    is_full.clear()
    deal(clients)
    assert (ann.state["table"]["notices"], ann.ask("hand", hand=1).status) == ([], 200)
