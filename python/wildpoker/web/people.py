"""Which browser holds which seat."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from . import limits


def new_secret() -> str:
    return secrets.token_hex(16)


def is_secret(text: str) -> bool:
    """Whether it has the form that `new_secret` gives."""
    return re.fullmatch("[0-9a-f]{32}", text) is not None


def digest(secret: str) -> str:
    """What is kept of a browser's secret. The time taken to look it up tells nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Visitor(NamedTuple):
    """An open page. `browser` is a `digest`, or `None` on the spectators' page."""

    browser: str | None
    is_host: bool = False


class Claim(Struct, forbid_unknown_fields=True):
    """A browser that asks for a name. It and the host's page both show the `code`."""

    browser: str
    name: str
    code: str


class People(Struct, forbid_unknown_fields=True):
    """`names` is by browser. `given_back` has the hand at which a seat last changed browsers."""

    names: dict[str, str] = {}
    removed: list[str] = []
    claims: list[Claim] = []
    given_back: dict[str, int] = {}

    def name_of(self, visitor: Visitor) -> str | None:
        return self.names.get(visitor.browser or "")

    def claim_of(self, visitor: Visitor) -> Claim | None:
        return next((it for it in self.claims if it.browser == visitor.browser), None)

    def claim(self, browser: str, name: str) -> None:
        """A browser has one claim at a time. Past the limit, the oldest is dropped."""
        if any((it.browser, it.name) == (browser, name) for it in self.claims):
            return
        others = [it for it in self.claims if it.browser != browser][1 - limits.CLAIMS :]
        free = {str(code) for code in range(1000, 10_000)} - {it.code for it in self.claims}
        self.claims = [*others, Claim(browser, name, secrets.choice([*free]))]

    def bind(self, browser: str, name: str) -> None:
        """Gives a name to one browser, and takes it from any other."""
        self.names = {key: it for key, it in self.names.items() if it != name} | {browser: name}
        self.claims = [it for it in self.claims if it.browser != browser and it.name != name]
        self.removed = [it for it in self.removed if it != name]


def lookalike(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that differs from it only in case, width or unseen characters."""
    return next((it for it in names if plain(it) == plain(name)), None)


def plain(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join([it for it in folded if unicodedata.category(it) not in ("Cf", "Zs")])
