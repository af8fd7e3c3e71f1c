"""The open sockets of an evening, and all that happens with time: saving, bots and the clock."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Callable

from msgspec import json
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..engine.actions import Action
from ..errors import HistoryError, WildPokerError
from ..host.host import Host, Position, give_up
from ..text import capitalized
from . import commands, limits
from .evening import Evening
from .evening_file import EveningFile
from .messages.table import TableMessages
from .people import Visitor

# So that people can follow the bots, and cannot tell a hard choice from an easy one.
BOT_SECONDS = 0.6
# A page that reloads is not taken to have gone.
GRACE_SECONDS = 4
# A page cannot see pings, so it gets an empty message, and reconnects if these stop.
_HEARTBEAT_SECONDS = 5
_NOT_SAVED = "The evening is not being saved. The host's terminal says why."


class _Page:
    """One socket. It holds only the newest message of each kind, so a slow one costs nothing."""

    def __init__(self, socket: WebSocket, visitor: Visitor) -> None:
        self.socket, self.visitor = socket, visitor
        self._waiting: dict[str, str] = {}
        self._last_table = ""
        self._close_code: int | None = None
        self._has_news = asyncio.Event()

    def show(self, table: str) -> None:
        if table != self._last_table:
            self._waiting["table"] = self._last_table = table
            self._has_news.set()

    def refuse(self, error: WildPokerError) -> None:
        self._waiting["refusal"] = json.encode({"refusal": capitalized(str(error))}).decode()
        self._has_news.set()

    def close(self, code: int) -> None:
        self._close_code = code
        self._has_news.set()

    async def keep_sending(self) -> None:
        """Until the page is closed, has gone, or takes nothing for too long."""
        with contextlib.suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
            while True:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_SECONDS):
                        await self._has_news.wait()
                self._has_news.clear()
                texts, self._waiting = [*self._waiting.values()] or ["{}"], {}
                async with asyncio.timeout(limits.SECONDS_TO_ANSWER):
                    if self._close_code is not None:
                        return await self.socket.close(self._close_code)
                    for text in texts:
                        await self.socket.send_text(text)


class Room:
    """Nobody is shown a change before it is saved. `warn` tells the host of a fault."""

    def __init__(self, evening: Evening, file: EveningFile, warn: Callable[[str], None]) -> None:
        self.evening, self.file, self._warn = evening, file, warn
        self._pages: list[_Page] = []
        evening.present = self._present = Counter[str]()
        self._is_saved, self._is_due, self._fault = True, False, ""
        self._thinking: tuple[Position, asyncio.Task[None]] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    async def attend(self, socket: WebSocket, visitor: Visitor) -> None:
        """Serves a socket until it closes."""
        await socket.accept()
        self._make_room(visitor)
        self._pages.append(page := _Page(socket, visitor))
        self._count(visitor, 1)
        listening = asyncio.create_task(self._listen(page))
        try:
            await page.keep_sending()
        finally:
            listening.cancel()
            with contextlib.suppress(ValueError):
                self._pages.remove(page)
            asyncio.get_running_loop().call_later(GRACE_SECONDS, self._count, visitor, -1)

    def _make_room(self, visitor: Visitor) -> None:
        """The oldest page of the same kind gives way, so that no spectator keeps a player out."""
        name_of = self.evening.people.name_of
        if visitor.browser is not None:
            own = [page for page in self._pages if page.visitor == visitor]
            self._keep_fewer(own, limits.SOCKETS_FOR_A_BROWSER)
        if name_of(visitor) is None:
            unnamed = (page for page in self._pages if name_of(page.visitor) is None)
            alike = [page for page in unnamed if page.visitor.is_host == visitor.is_host]
            self._keep_fewer(alike, limits.SOCKETS_WITHOUT_A_NAME)

    def _keep_fewer(self, pages: list[_Page], most: int) -> None:
        for page in pages[: max(0, len(pages) + 1 - most)]:
            self._pages.remove(page)
            page.close(status.WS_1013_TRY_AGAIN_LATER)

    def _count(self, visitor: Visitor, change: int) -> None:
        if visitor.browser is not None:
            self._present += {visitor.browser: change}
        self._publish_soon()

    async def _listen(self, page: _Page) -> None:
        bucket, code = limits.TokenBucket(*limits.MESSAGE_RATE), status.WS_1011_INTERNAL_ERROR
        try:
            while (message := await page.socket.receive())["type"] == "websocket.receive":
                if not bucket.take():
                    break
                if self._handle(page, message.get("text") or message.get("bytes") or ""):
                    bucket.give_back()
            code = status.WS_1008_POLICY_VIOLATION
        finally:
            page.close(code)

    def _handle(self, page: _Page, text: str | bytes) -> bool:
        """Whether it was a legal move, which the order of play limits well enough."""
        try:
            command: commands.Command = commands.read(text, commands.Command)
            self.evening.handle(page.visitor, command)
        except WildPokerError as error:
            page.refuse(error)
            return False
        self._is_saved = False
        self._publish_soon()
        return isinstance(command, commands.Act)

    def _publish_soon(self) -> None:
        """Changes that come together share one save and one message."""
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._publish)

    def _publish(self) -> None:
        self._is_due, host = False, self.evening.host
        before = host.position, host.table.play
        self.evening.advance()
        if not self._is_saved or before != (host.position, host.table.play):
            self._save()
        messages = TableMessages(self.evening, _NOT_SAVED if self._fault else "")
        for page in self._pages:
            page.show(messages.text_for(page.visitor))
        self._start_timers()

    def _save(self) -> None:
        """After a fault the game goes on, and each change tries again."""
        try:
            self.file.save(self.evening)
            self._is_saved, self._fault = True, ""
        except HistoryError as error:
            if str(error) != self._fault:
                self._warn(f"cannot save the evening: {error}")
            self._is_saved, self._fault = False, str(error)

    def _start_timers(self) -> None:
        host = self.evening.host
        if self._alarm is not None:
            self._alarm.cancel()
        if (seconds := host.table.time_left) is not None:
            self._alarm = asyncio.get_running_loop().call_later(seconds, self._publish_soon)
        is_thinking = self._thinking is not None and self._thinking[0] == host.position
        if not is_thinking and (choose := host.automatic_move()):
            move = self._move(choose, host.to_act or "", host.position, _pause(host))
            self._thinking = host.position, asyncio.create_task(move)

    async def _move(
        self, choose: Callable[[], Action], name: str, position: Position, pause: float
    ) -> None:
        try:
            action, _ = await asyncio.gather(asyncio.to_thread(choose), asyncio.sleep(pause))
        except Exception as error:
            # Only its kind, since its message could name a card.
            self._warn(f"{name} failed with a {type(error).__name__}, and checks or folds")
            action = None
        # The clock may have run out meanwhile.
        with contextlib.suppress(WildPokerError):
            host = self.evening.host
            host.act(name, action or give_up(host.hand_at(position).view(name)), position)
            self.evening.advance()
        self._is_saved = False
        self._publish_soon()


def _pause(host: Host) -> float:
    """Bots hurry once no person is left in the hand."""
    hand = host.hand_at(host.position)
    still_in = {name for seat, name in enumerate(hand.names) if seat not in hand.play.folded}
    return BOT_SECONDS / 4 if still_in <= {*host.roster.bots} else BOT_SECONDS
