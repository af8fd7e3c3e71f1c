"""What a page may send over its socket, as JSON with the command's name under `type`.

Each says what should be so, or names the position that it answers, so none acts twice.
"""

from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from ..errors import WildPokerError
from ..host.host import Position
from ..text import printable, shortened


class _Command(Struct, tag=True, forbid_unknown_fields=True):
    pass


class HostCommand(_Command):
    """One that only the host's link may give."""


class Join(_Command):
    name: str


class Leave(_Command):
    pass


class SitOut(_Command):
    is_out: bool


class Buy(_Command):
    """`bought` is the player's total so far, as the page knows it."""

    bought: int
    is_wanted: bool


class Act(_Command):
    position: Position
    action: str


class Choose(_Command):
    position: Position
    game: str
    options: dict[str, str] = {}


class Ready(_Command):
    position: Position


class Deal(_Command):
    """Deals without waiting for those who are not ready."""

    position: Position


class Remove(HostCommand):
    name: str


class SetBots(HostCommand):
    count: Annotated[int, Meta(ge=0)]


class AnswerClaim(HostCommand):
    code: str
    is_granted: bool


class CallClock(HostCommand):
    position: Position
    seconds: Annotated[int, Meta(ge=10, le=3600)]


Command: TypeAlias = (
    Join | Leave | SitOut | Buy | Act | Choose | Ready | Deal
    | Remove | SetBots | AnswerClaim | CallClock
)  # fmt: skip


def read(text: str | bytes, kind: object) -> Any:
    """JSON from a page, as a value of that kind."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        cause = printable(shortened(str(error), 200))
        raise WildPokerError(f"that message cannot be read: {cause}") from None
