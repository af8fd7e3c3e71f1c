"""A player who has joined the table: their name, chips and time seated."""

import unicodedata
from dataclasses import dataclass

from ..checks import wrong_type
from ..errors import IllegalActionError
from ..text import UNSAFE, quote

MAX_NAME = 60
MAX_MEMBERS = 10_000


@dataclass
class Member:
    """Someone who has sat down. `since` is when they last did, or `None` once they have left.

    `seconds` is the time that they had sat before then. Under the `once` rule, `tapped` says that
    they have used their all-in, and `barred` that they lost it.
    """

    bought: int = 0
    holds: int = 0
    lent: int = 0
    seconds: float = 0.0
    since: float | None = None
    tapped: bool = False
    barred: bool = False

    def seconds_at(self, now: float) -> float:
        """All the time that they have sat."""
        return self.seconds + (0 if self.since is None else max(now - self.since, 0))

    def stand_up(self, now: float) -> None:
        """Stops counting their time."""
        self.seconds, self.since = self.seconds_at(now), None


def read_name(name: object) -> str:
    """A player's name, in the one form that every way of typing it has."""
    if not isinstance(name, str):
        raise wrong_type("a player's name", "text", name)
    clean = unicodedata.normalize("NFC", " ".join(name.split(None, MAX_NAME)))
    if not 0 < len(clean) <= MAX_NAME or UNSAFE.search(clean):
        raise IllegalActionError(
            f"a name is 1 to {MAX_NAME} printable characters, which {quote(name)} is not"
        )
    return clean
