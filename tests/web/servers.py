"""Servers on loopback, in a thread or as the real command, and scripted clients of them."""

import contextlib
import http.client
import json
import re
import subprocess
import threading
import time
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from websockets.sync.client import connect

from cli.helpers import COMMAND
from wildpoker.web import server
from wildpoker.web.evening_file import EveningFile
from wildpoker.web.room import Room

SECONDS = 30


class Served(NamedTuple):
    host: str
    players: str
    warnings: list[str] | None = None
    process: subprocess.Popen | None = None
    output: str = ""


@contextlib.contextmanager
def in_a_thread(evening, path):
    warnings = []
    listener = server.listen(evening.links, "127.0.0.1", 0, warnings.append)
    address = server.address_of(listener, warnings.append)
    made, is_made = [], threading.Event()

    def run():
        with listener, contextlib.closing(EveningFile(str(path))) as file:
            made.append(server.make_server(Room(evening, file, warnings.append), address))
            is_made.set()
            made[0].run([listener])

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    assert is_made.wait(SECONDS)
    try:
        links = evening.links
        yield Served(f"{address}/{links.host}/", f"{address}/{links.players}/", warnings)
    finally:
        made[0].should_exit = True
        thread.join()


@contextlib.contextmanager
def as_a_command(folder, *arguments):
    command = [*COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=folder, **pipes) as process:
        try:
            output = ""
            while "Ctrl-C" not in output:
                output += (line := process.stdout.readline())
                assert line, output
            links = re.findall(r"^(?:Host|Players): (\S+)$", output, re.MULTILINE)
            yield Served(*links, process=process, output=output)
        finally:
            process.kill()


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def get(url, cookie="", method="GET"):
    parts = urlsplit(url)
    with contextlib.closing(http.client.HTTPConnection(parts.netloc, timeout=SECONDS)) as link:
        link.request(method, url.partition(parts.netloc)[2], headers={"Cookie": cookie})
        reply = link.getresponse()
        return Reply(reply.status, reply.headers, reply.read().decode())


def new_cookie(link):
    return get(link).headers["Set-Cookie"].partition(";")[0]


def socket_address(link, is_watching=False):
    return f"{link.replace('http', 'ws', 1)}socket{'?watch' * is_watching}"


class Client:
    """Does what a page does, and keeps every message in `received`."""

    def __init__(self, link, cookie=None, is_watching=False, **options):
        self.link, self.cookie = link, new_cookie(link) if cookie is None else cookie
        self._closing = contextlib.ExitStack()
        options = {"additional_headers": {"Cookie": self.cookie}, "max_queue": None} | options
        opening = connect(socket_address(link, is_watching), proxy=None, **options)
        self.socket = self._closing.enter_context(opening)
        self.received, self.state = [], None
        self.until(lambda state: True)

    def close(self):
        self._closing.close()

    def send(self, kind, /, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def answer(self, kind, /, **fields):
        """Sends a command for the position that it sees."""
        self.send(kind, position=self.state["table"]["position"], **fields)

    def _read(self, deadline):
        self.received.append(self.socket.recv(deadline - time.monotonic()))
        message = json.loads(self.received[-1])
        self.state = message if "table" in message else self.state
        return message

    def until(self, holds):
        deadline = time.monotonic() + SECONDS
        while not (self.state and holds(self.state)):
            message = self._read(deadline)
            assert "refusal" not in message, message
        return self.state

    def refusal(self):
        deadline = time.monotonic() + SECONDS
        while "refusal" not in (message := self._read(deadline)):
            pass
        return message["refusal"]

    def join(self, name):
        self.send("Join", name=name)
        self.until(lambda state: state["you"]["name"] == name)
        return self

    def ask(self, name, **query):
        return get(f"{self.link}api/{name}?q={quote(json.dumps(query))}", self.cookie)


def moment(state):
    """It grows with each deal and each move."""
    return *state["table"]["position"], state["table"]["next"] is None


def catch_up(clients, leader, before):
    now = moment(leader.until(lambda state: moment(state) != before))
    for client in clients:
        client.until(lambda state: moment(state) >= now)


def deal(clients):
    """The first client is the host."""
    before = moment(clients[0].state)
    clients[0].answer("Deal")
    catch_up(clients, clients[0], before)


def move(clients, choose):
    actor = next(it for it in clients if it.state["hand"]["decision"])
    before = moment(actor.state)
    actor.answer("Act", action=choose(actor.state["hand"]["decision"]))
    catch_up(clients, actor, before)


def play_out(clients, choose):
    while not clients[0].state["hand"]["is_over"]:
        move(clients, choose)
