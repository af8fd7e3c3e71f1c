"""A game as one frozen value, from which its showdown, its odds and its play all come."""

import copy
from typing import Any, NamedTuple, TypeVar

from ..forks import cached_property
from ..parts import Step
from .compiled import CompiledGame
from .fields import MAX_PLAYERS, GameFields

MAX_PLAYERS_WITH_A_DRAW = 8
MAX_PLAYERS_WITH_THIRDS = 8


class Origin(NamedTuple):
    """How a game was asked for. It is not a field, since it must not affect equality."""

    untitled_file: str | None = None
    """The name of a file that gave the game other rules than its base's, but no title."""
    limit: str | None = None
    """The limit that its name asked for, as `nlhe` does."""


class GameSpec(GameFields):
    """A game's fields with their compiled form. `Variant` adds the methods that users call."""

    _origin = Origin()

    @cached_property
    def compiled(self) -> CompiledGame:
        """What the library works from. It is internal, and may change in any release."""
        return CompiledGame(self)

    @cached_property
    def max_players(self) -> int:
        """The most players that the game seats."""
        compiled = self.compiled
        most = MAX_PLAYERS_WITH_A_DRAW if compiled.draws else MAX_PLAYERS
        if len(compiled.contests) > 2 and self.pot != "split":
            most = min(most, MAX_PLAYERS_WITH_THIRDS)
        counts = range(min(most, self.seats or most) + 1)
        fits = (n for n in counts if compiled.outline.cards_needed(n) <= len(compiled.deck))
        return max(fits, default=0)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The flow as it is played: with any declaration, after the last betting round."""
        return self.compiled.outline.steps

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(self.__getstate__().values()))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return object.__new__, (type(self),), self.__getstate__() | {"_origin": self._origin}


Game = TypeVar("Game", bound=GameSpec)


def origin_of(game: GameSpec) -> Origin:
    """How a game was asked for."""
    return game._origin


def with_origin(game: Game, origin: Origin) -> Game:
    """An equal game with another origin."""
    if origin != game._origin:
        game = copy.copy(game)
        vars(game)["_origin"] = origin
    return game


def usual_limit(game: GameSpec) -> str:
    """The limit that its name asked for, or else its own."""
    return game._origin.limit or game.limit
