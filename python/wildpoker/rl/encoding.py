"""A game's observations and actions as numbers."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

from .._core import Observer
from ..engine.config import HandConfig
from ..engine.snapshot import Snapshot
from ..forks import delays_forks
from .actions import ActionList, Turn
from .layout import Layout
from .position import Position

Observation: TypeAlias = dict[str, NDArray[Any]]


class Encoding:
    """The `actions` and the `layout` of observations, for one game and size of table."""

    @delays_forks
    def __init__(self, config: HandConfig) -> None:
        game = config.variant
        self.config, self.actions = config, ActionList(game)
        self.layout = Layout(config, len(self.actions.cards))
        self._observer = Observer(
            game.compiled.plan,
            self.layout.parts,
            len(self.layout.most),
            self.actions.columns,
            len(self.actions.names),
            game.compiled.has_wild_cards,
        )

    @delays_forks
    def observation(self, seen: Position | Snapshot, turn: Turn | None) -> Observation:
        """A seat's observation, with its `turn` if it is to act."""
        if turn is None:
            return self._observer.observe(seen, seen.config.stakes.big_bet, b"", {})
        return self._observer.observe(seen, seen.config.stakes.big_bet, turn.picked, turn.legal)

    def __reduce__(self) -> tuple[type["Encoding"], tuple[HandConfig]]:
        return Encoding, (self.config,)
