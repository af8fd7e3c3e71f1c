"""What every request passes first: the link's secret, a socket's origin, and the rate."""

from secrets import compare_digest
from urllib.parse import urlsplit

from cachetools import LRUCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from . import limits
from .evening import Links

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_ADDRESSES_KEPT = 1000


class Guard:
    """Tells the pages behind it whether the link is the host's."""

    def __init__(self, app: ASGIApp, links: Links, address: str) -> None:
        self._app, self._links, self._address = app, links, urlsplit(address).netloc
        self._buckets: LRUCache[str, limits.TokenBucket] = LRUCache(_ADDRESSES_KEPT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        secret, _, rest = scope["path"].removeprefix("/").partition("/")
        is_host = compare_digest(secret.encode(), self._links.host.encode())
        scope["state"] = {"is_host": is_host}
        app = self._app
        if not (is_host or compare_digest(secret.encode(), self._links.players.encode())):
            app = PlainTextResponse("There is nothing here. Ask the host for the link.", 404)
        elif _size(scope) > limits.REQUEST_BYTES:
            app = PlainTextResponse("That request is too long.", 431)
        elif rest.startswith(("api/", "socket")) and not self._bucket(scope).take():
            app = PlainTextResponse("Too many requests. Wait a moment.", 429)
        if scope["type"] == "websocket" and (app is not self._app or not self._is_ours(scope)):
            app = WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _bucket(self, scope: Scope) -> limits.TokenBucket:
        address = scope["client"][0] if scope["client"] else ""
        return self._buckets.setdefault(address, limits.TokenBucket(*limits.REQUEST_RATE))

    def _is_ours(self, scope: Scope) -> bool:
        """A browser names the site that opens a socket. Another program has no cookie to abuse."""
        headers = Headers(scope=scope)
        is_socket = scope["path"].split("/")[2:] == ["socket"]
        sites = {
            f"{it}://{at}"
            for it in ("http", "https")
            for at in (headers.get("host"), self._address)
        }
        return is_socket and headers.get("origin") in (None, *sites)


def _size(scope: Scope) -> int:
    headers = sum(len(name) + len(value) for name, value in scope["headers"])
    return len(scope["path"]) + len(scope["query_string"]) + headers
