"""`wildpoker serve` on loopback, with ten players and twenty spectators."""

import asyncio
import contextlib
import json
import re
import sys
import time
from pathlib import Path
from random import Random

import numpy as np
import pytest
from websockets.asyncio.client import connect

from web.helpers import NAMES, actions_of, stay_in
from web.servers import as_a_command, get, new_cookie, socket_address

SPECTATORS = 20
# It seats ten, and its wild cards and shaped board make long messages.
GAME = "king-tut"
CHIPS = 1_000_000


def resident_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1000


class Page:
    def __init__(self, socket):
        self.socket, self.state = socket, None

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def until(self, holds):
        while not (self.state and holds(self.state)):
            message = json.loads(await self.socket.recv())
            assert "refusal" not in message, message
            self.state = message or self.state


async def answer(pages, page, kind, **fields):
    """The seconds until every page has read the result."""

    def moment(state):
        return state["table"]["position"], state["table"]["next"] is None

    before, start = moment(page.state), time.perf_counter()
    await page.send(kind, position=before[0], **fields)
    for it in pages:
        await it.until(lambda state: moment(state) != before)
    return time.perf_counter() - start


async def evening(served, hands):
    """For each hand, the time of each action and then the server's memory. Also the payoffs."""
    random, times, memory = Random(1), [], []
    gains = dict.fromkeys(NAMES, 0)
    async with contextlib.AsyncExitStack() as stack:
        pages = []
        for number, link in enumerate([served.host] + [served.players] * (9 + SPECTATORS)):
            address = socket_address(link, is_watching=number >= len(NAMES))
            opening = connect(address, additional_headers={"Cookie": new_cookie(link)}, proxy=None)
            pages.append(Page(await stack.enter_async_context(opening)))
        for page, name in zip(pages, NAMES, strict=False):
            await page.send("Join", name=name)
        for page in pages:
            await page.until(lambda state: len(state["table"]["players"]) == len(NAMES))
        for _ in range(hands):
            times.append([await answer(pages, pages[0], "Deal")])
            while name := pages[0].state["hand"]["to_act"]:
                page = pages[NAMES.index(name)]
                decision = page.state["hand"]["decision"]
                is_careless = random.random() < 0.5
                action = random.choice(actions_of(decision)) if is_careless else stay_in(decision)
                times[-1].append(await answer(pages, page, "Act", action=action))
            assert len({json.dumps(page.state["hand"]["ending"]) for page in pages}) == 1
            for seat in pages[-1].state["hand"]["seats"]:
                gains[seat["name"]] += seat["payoff"]
            memory.append(resident_megabytes(served.process))
    return times, memory, gains


@pytest.mark.skipif(sys.platform != "linux", reason="reads memory from /proc")
def test_an_evening(brief, report, tmp_path):
    hands = 20 if brief else 2000
    with as_a_command(tmp_path, GAME, "--chips", CHIPS) as served:
        times, memory, gains = asyncio.run(evening(served, hands))
        accounts = get(f"{served.players}api/ledger").json["accounts"]
    assert {name: account["owed"] for name, account in accounts} == gains
    assert any(gains.values())

    def milliseconds(part, percentile):
        return 1000 * np.percentile(np.concatenate(part), percentile)

    tenth = hands // 10
    parts = {"all hands": times, "the first tenth": times[:tenth], "the last tenth": times[-tenth:]}
    for name, part in parts.items():
        count = sum(map(len, part))
        report(f"serve, median of {name}", milliseconds(part, 50), "ms", count=count)
        report(f"serve, 99th percentile of {name}", milliseconds(part, 99), "ms", at_most=50)
    report("serve, memory after the first tenth", memory[tenth], "MB", count=tenth)
    report("serve, memory at the end", memory[-1], "MB", at_most=1.05 * memory[tenth], count=hands)


def test_the_first_page(report, tmp_path):
    """The page and every file that it names, or that those name."""
    sizes, waiting = {}, ["", "api/code.svg"]
    with as_a_command(tmp_path) as served:
        while waiting:
            if (address := waiting.pop()) not in sizes:
                reply = get(served.host + address)
                assert reply.status == 200, address
                sizes[address] = len(reply.text.encode()) + len(bytes(reply.headers))
                names = re.findall(r'"(?:\.|static)/([\w.-]+)"', reply.text)
                waiting += [f"static/{name}" for name in names]
    assert "static/decision.js" in sizes
    report("serve, the first page", sum(sizes.values()) / 1000, "kB", at_most=150, count=len(sizes))
