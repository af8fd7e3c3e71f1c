"""A short way to write a game in the catalogue."""

from typing import Any

from ..parts import Form, Step
from ..spec.game import GameSpec

_SMALL_WORDS = ("and", "in", "of", "the")


def game(id: str, dealt: Form | str | tuple[Step, ...], **fields: Any) -> GameSpec:
    """A game in a usual form, or with a flow of its own. Its default title is its id in words."""
    title = " ".join(word if word in _SMALL_WORDS else word.title() for word in id.split("-"))
    usual = dealt._fields() if isinstance(dealt, Form) else {"flow": dealt}
    return GameSpec(id=id, **{"title": title} | usual | fields)
