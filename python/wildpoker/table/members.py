"""A player who has joined the table: their name, chips and time seated."""

import unicodedata
from typing import Annotated

from msgspec import Meta, Struct

from ..checks import wrong_type
from ..errors import IllegalActionError
from ..text import UNSAFE, quote

MAX_NAME = 60
MAX_MEMBERS = 10_000

Count = Annotated[int, Meta(ge=0)]


class Member(Struct, forbid_unknown_fields=True):
    """Someone who has sat down, as a saved session stores them.

    `seconds` is their time seated before they last sat down. Under the `once` rule, `tapped` says
    that they have used their all-in, and `barred` that they lost it.
    """

    name: str
    bought: Count
    holds: Count
    lent: int
    seconds: Annotated[float, Meta(ge=0, le=1e15)]
    tapped: bool
    barred: bool


def read_name(name: object) -> str:
    """A player's name, with its spaces and its Unicode form normalised."""
    if not isinstance(name, str):
        raise wrong_type("a player's name", "text", name)
    clean = unicodedata.normalize("NFC", " ".join(name.split(None, MAX_NAME)))
    if not 0 < len(clean) <= MAX_NAME or UNSAFE.search(clean):
        raise IllegalActionError(
            f"a name is 1 to {MAX_NAME} printable characters, which {quote(name)} is not"
        )
    return clean
