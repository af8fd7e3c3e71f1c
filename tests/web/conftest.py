import contextlib

import pytest

from cli.conftest import one_blas_thread, run  # noqa: F401
from web.helpers import NAMES, seeded_evening
from web.servers import Client, in_a_thread
from wildpoker.web import room


@pytest.fixture
def closing():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(closing, tmp_path, monkeypatch):
    """Starts a server, with bots that do not pause."""
    monkeypatch.setattr(room, "BOT_SECONDS", 0)

    def start(*games, **settings):
        return closing.enter_context(
            in_a_thread(seeded_evening(*games, **settings), tmp_path / "e")
        )

    return start


@pytest.fixture
def client(closing):
    return lambda *given, **more: closing.enter_context(contextlib.closing(Client(*given, **more)))


@pytest.fixture
def seat(client):
    """Seats so many scripted players, of whom the first is the host."""

    def sit_down(served, count):
        links = [served.host, *[served.players] * (count - 1)]
        return [client(link).join(name) for link, name in zip(links, NAMES, strict=False)]

    return sit_down
