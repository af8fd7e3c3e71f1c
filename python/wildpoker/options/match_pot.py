"""The options of a game in which losers match the pot."""

import dataclasses
from typing import Any

from ..parts.in_or_out import ghost_faults
from ..spec.game import GameSpec
from .home import is_none
from .option import Fields, Option


def _takes_ghost(game: GameSpec) -> bool:
    return game.settlement is not None and not any(ghost_faults(game.compiled.outline))


def _settled_with(game: GameSpec, **fields: Any) -> Fields:
    assert game.settlement is not None
    return {"settlement": dataclasses.replace(game.settlement, **fields)}


OPTIONS = (
    Option(
        "ghost",
        "a player in alone must beat a hand dealt from the deck",
        _takes_ghost,
        lambda game: game.compiled.outline.has_ghost,
        lambda game, value: _settled_with(game, ghost=value),
    ),
    Option(
        "cap",
        "the most chips that are won or matched in one hand, or none",
        lambda game: game.settlement is not None,
        lambda game: game.settlement and game.settlement.cap,
        lambda game, value: _settled_with(game, cap=None if is_none(value) else value),
    ),
)
