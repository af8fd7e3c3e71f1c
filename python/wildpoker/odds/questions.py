"""Deals to ask about."""

from .._core import Deal
from ..checks import whole_number
from ..showdown.listing import check_players
from ..spec.game import GameSpec


def empty_deal(game: GameSpec, players: int, board: bytes = b"") -> Deal:
    """A deal in which no seat has a card known."""
    check_players(game, whole_number(players, "players"))
    return game._plan.place([b""] * players, [], board, b"", None, False)
