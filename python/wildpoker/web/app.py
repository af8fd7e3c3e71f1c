"""The server's addresses. Each starts with the secret of a link, and each only reads."""

import asyncio
import io
import mimetypes
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import segno
from msgspec import Struct, json
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from ..errors import WildPokerError
from ..history.writing import write_history
from ..host.host import HandAtTable
from ..text import capitalized
from . import commands, games
from .guard import Guard
from .messages.hand import hand_message, showdown_message
from .people import Visitor, digest, is_secret, new_secret
from .real_cards import EnteredDeal, entry_form, who_wins
from .room import Room

_STATIC = Path(__file__).with_name("static")
_COOKIE = "wildpoker"
_COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow.


class _Query(Struct, forbid_unknown_fields=True):
    """The JSON in a request's `q`."""

    search: str = ""
    players: int = 2
    hand: int = 0
    game: str = ""
    options: dict[str, str] = {}
    changed: str = ""
    deal: EnteredDeal | None = None


def make_app(room: Room, address: str) -> Starlette:
    """`address` is the start of the links that friends use."""
    # Windows may know another type for these, which a browser would not run.
    mimetypes.add_type("text/javascript", ".js")
    pages = _Pages(room, address)
    api = "games", "game", "rules", "hand", "showdown", "ledger", "invitation"
    routes = [
        Route("/", pages.table),
        Route("/watch", lambda request: FileResponse(_STATIC / "table.html")),
        Route("/cards", lambda request: FileResponse(_STATIC / "real-cards.html")),
        WebSocketRoute("/socket", pages.socket),
        *(Route(f"/api/{name}", getattr(pages, name)) for name in api),
        Route("/api/code.svg", pages.code),
        Route("/api/hands.phhs", pages.histories),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    return Starlette(
        routes=[Mount("/{link}", routes=routes)],
        middleware=[Middleware(Guard, room.evening.links, address)],
        exception_handlers={WildPokerError: _refusal},
    )


class _Pages:
    """Those that read the evening are `async`, and so run between its changes."""

    def __init__(self, room: Room, address: str) -> None:
        self._room, self._evening = room, room.evening
        self._link = f"{address}/{room.evening.links.players}/"
        self._downloading = asyncio.Lock()

    async def table(self, request: Request) -> Response:
        response = FileResponse(_STATIC / "table.html")
        if _visitor(request).browser is None:
            # With no path, it goes only to this link. Strict would lose it when a link is opened.
            is_secure = request.url.scheme == "https"
            response.set_cookie(
                _COOKIE, new_secret(), _COOKIE_SECONDS, path=None, secure=is_secure, httponly=True
            )
        return response

    async def socket(self, socket: WebSocket) -> None:
        await self._room.attend(socket, _visitor(socket))

    def games(self, request: Request) -> Response:
        query = _query(request)
        return _json(games.game_list(self._evening.offered, query.search, query.players))

    def game(self, request: Request) -> Response:
        query = _query(request)
        listed = games.find_game(self._evening.offered, query.game, {})
        chosen = games.still_applying(listed, query.options, query.changed)
        game = games.with_typed_options(listed, chosen)
        details = {"rules": games.rules(game), "options": games.option_list(game)}
        return _json(details | {"form": entry_form(game), "chosen": chosen})

    def showdown(self, request: Request) -> Response:
        query = _query(request)
        game = games.find_game(self._evening.offered, query.game, query.options)
        return _json(who_wins(game, query.deal or EnteredDeal([])))

    async def rules(self, request: Request) -> Response:
        """Of a hand by its number, or else of the next."""
        hand = self._hand(_query(request).hand)
        return _json(games.rules(hand.play.variant if hand else self._evening.next_game))

    async def ledger(self, request: Request) -> Response:
        ledger = self._evening.host.table.ledger()
        lines = [*map(ledger._payment_line, ledger.payments)]
        accounts = ledger.to_dict()["accounts"].items()
        return _json({"accounts": [*accounts], "carried": ledger.carried, "payments": lines})

    async def invitation(self, request: Request) -> Response:
        return _json(self._link)

    def code(self, request: Request) -> Response:
        image = io.BytesIO()
        segno.make_qr(self._link).save(image, kind="svg", light="#fff", omitsize=True)
        return Response(image.getvalue(), media_type="image/svg+xml")

    async def hand(self, request: Request) -> Response:
        hand = self._hand(_query(request).hand)
        if hand is None or not hand.play.over:
            raise WildPokerError("no such hand has been played")
        name = self._evening.people.name_of(_visitor(request))
        return _json(hand_message(hand, name, showdown_message(hand)))

    async def histories(self, request: Request) -> Response:
        if (name := self._evening.people.name_of(_visitor(request))) is None:
            raise WildPokerError("only a player has histories")
        headers = {"Content-Disposition": 'attachment; filename="wildpoker-hands.phhs"'}
        return StreamingResponse(self._histories_of(name), headers=headers, media_type="text/plain")

    async def _histories_of(self, name: str) -> AsyncIterator[str]:
        for number in range(1, self._evening.host.table.hands_played + 1):
            # One hand at a time over all the downloads, so that many cannot delay a move.
            async with self._downloading:
                await asyncio.sleep(0)
                hand = self._hand(number)
            if hand and name in hand.names:
                text = write_history(hand.play._engine, hand.names.index(name), hand.names)
                yield f"[{number}]\n{text.rstrip()}\n\n"

    def _hand(self, number: int) -> HandAtTable | None:
        evening = self._evening
        for hand in (evening.host.hand, *evening.unsaved):
            if hand and hand.number == number:
                return hand
        return self._room.file.hand(number) if 0 < number <= evening.host.position[0] else None


def _visitor(connection: HTTPConnection) -> Visitor:
    """The spectators' page is nobody's, even in a browser that has a seat."""
    if "watch" in connection.query_params:
        return Visitor(None)
    secret = connection.cookies.get(_COOKIE, "")
    return Visitor(digest(secret) if is_secret(secret) else None, connection.state.is_host)


def _query(request: Request) -> _Query:
    query: _Query = commands.read(request.query_params.get("q", "{}"), _Query)
    return query


def _json(value: Any, status: int = 200) -> Response:
    return Response(json.encode(value), status, media_type="application/json")


async def _refusal(request: Request, error: Exception) -> Response:
    return _json({"refusal": capitalized(str(error))}, 400)
