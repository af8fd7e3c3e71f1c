"""Listening on a port, and running uvicorn there."""

import asyncio
import socket
import time
from collections.abc import Callable

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from ..errors import WildPokerError
from ..text import quote
from . import limits
from .app import make_app
from .evening import Links
from .room import Room

_EVERY_ADDRESS = "0.0.0.0"
_USUAL_PORT = 8765
_SEND_BUFFER_BYTES = 65_536
# Reserved for examples, so that only the default route leads to them.
_ANYWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}


class _Connection(H11Protocol):
    """Past the limit the oldest is dropped, so that idle connections keep nobody out."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.made_at = time.monotonic()
        plain = (it for it in self.connections if isinstance(it, _Connection))
        alive = [it for it in plain if not it.transport.is_closing()]
        if len(alive) > limits.HTTP_CONNECTIONS:
            min(alive, key=lambda it: it.made_at).transport.abort()


def listen(
    links: Links, host: str | None, port: int | None, warn: Callable[[str], None]
) -> socket.socket:
    """Without a `port`, it tries the one in the links first, so that they stay the same."""
    host, before = host or _EVERY_ADDRESS, links.port
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for wanted in [port] if port else [before or (_USUAL_PORT if port is None else 0), 0]:
        try:
            listener = socket.create_server((host, wanted), family=family)
            break
        except (OSError, TypeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
    else:
        raise WildPokerError(f"cannot listen on {quote(host)}: {cause}")
    # Or a message may wait 40 ms for the last to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    # Or the system would queue megabytes of old messages for a slow phone.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    links.port = listener.getsockname()[1]
    if before not in (None, links.port):
        warn(f"the port is no longer {before}, so everyone must open the new link")
    return listener


def address_of(listener: socket.socket, warn: Callable[[str], None]) -> str:
    """The start of the links."""
    host, port, *_ = listener.getsockname()
    if host in (_EVERY_ADDRESS, "::") and (host := _own_address(listener.family)) is None:
        warn("found no network, so the links work only here: give this machine's address as --host")
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _own_address(family: socket.AddressFamily) -> str | None:
    """This machine's address on its network. Connecting a UDP socket sends nothing."""
    with socket.socket(family, socket.SOCK_DGRAM) as probe:
        return None if probe.connect_ex((_ANYWHERE[family], 9)) else str(probe.getsockname()[0])


def make_server(room: Room, address: str) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(room, address),
        http=_Connection,
        h11_max_incomplete_event_size=limits.REQUEST_BYTES,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_ping_interval=limits.SECONDS_TO_ANSWER,
        ws_ping_timeout=limits.SECONDS_TO_ANSWER,
        # It would cost time for each page, and the size of a message would hint at its cards.
        ws_per_message_deflate=False,
        lifespan="off",
        # Each address has a secret in it.
        access_log=False,
        log_level="error",
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
