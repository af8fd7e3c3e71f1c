"""A short way to write a game in the catalogue."""

from typing import Any

from ..parts import Form, Step
from ..spec.game import GameSpec


def game(id: str, title: str, dealt: Form | str | tuple[Step, ...], **fields: Any) -> GameSpec:
    """A game in one of the usual forms, or with a flow of its own."""
    usual = dealt._fields() if isinstance(dealt, Form) else {"flow": dealt}
    return GameSpec(id=id, title=title, **usual | fields)
