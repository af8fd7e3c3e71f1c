"""What an option is, and the kinds that several share."""

import dataclasses
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from ..parts import Step
from ..spec.game import GameSpec

Fields: TypeAlias = dict[str, Any]


class Option(NamedTuple):
    """One option: whether a game takes it, its value there, and the fields that a value sets.

    `values` gives the usual ones for a menu, unless it is a switch or takes any text.
    """

    name: str
    meaning: str
    applies: Callable[[GameSpec], bool]
    get: Callable[[GameSpec], Any]
    set: Callable[[GameSpec, Any], Fields]
    values: Callable[[GameSpec], Iterable[object]] = lambda _: ()

    def among(self, *values: object) -> "Option":
        """This option with the same usual `values` in every game."""
        return self._replace(values=lambda _: values)


def field(name: str, meaning: str, applies: Callable[[GameSpec], bool] = lambda _: True) -> Option:
    """An option that is one of the game's fields."""
    return Option(name, meaning, applies, attrgetter(name), lambda _, value: {name: value})


def offered(name: str) -> Callable[[GameSpec], bool]:
    """Whether a game has an option among its `house_options`."""
    return lambda game: name in game.house_options


def indexes(game: GameSpec, kind: type[Step]) -> list[int]:
    """Where the flow has steps of a kind."""
    return [index for index, step in enumerate(game.flow) if isinstance(step, kind)]


def edited(game: GameSpec, where: list[int], **fields: Any) -> Fields:
    """The flow with some fields set in the steps at some indexes."""
    steps = enumerate(game.flow)
    return {"flow": [dataclasses.replace(it, **fields) if n in where else it for n, it in steps]}
