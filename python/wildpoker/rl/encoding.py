"""A game's observations and actions as numbers, and a bot that plays from them."""

from collections.abc import Callable
from typing import Any, SupportsIndex, TypeAlias

from numpy.typing import NDArray

from .._core import Observer
from ..bots.base import choices_in
from ..engine.actions import Action
from ..engine.config import HandConfig
from ..engine.snapshot import Snapshot
from ..engine.views import View
from ..errors import RulesError
from ..forks import delays_forks
from .action_numbers import ActionList, Turn
from .layout import Layout
from .seat_state import SeatState

Observation: TypeAlias = dict[str, NDArray[Any]]
Policy: TypeAlias = Callable[[Observation], SupportsIndex]


class Encoding:
    """The `actions` and the `layout` of observations, for one game and size of table."""

    @delays_forks
    def __init__(self, config: HandConfig) -> None:
        game = config.variant
        self.config, self.actions = config, ActionList(game)
        self.layout = Layout(config, len(self.actions.cards))
        self._observer = Observer(
            game.compiled.plan,
            self.layout.fields,
            len(self.layout.upper_bounds),
            self.actions.columns,
            len(self.actions.names),
            game.compiled.has_wild_cards,
        )

    @delays_forks
    def observation(self, seen: SeatState | Snapshot, turn: Turn | None) -> Observation:
        """A seat's observation, with its `turn` if it is to act."""
        if turn is None:
            return self._observer.observe(seen, seen.config.stakes.big_bet, b"", {})
        return self._observer.observe(seen, seen.config.stakes.big_bet, turn.picked, turn.legal)

    def __reduce__(self) -> tuple[type["Encoding"], tuple[HandConfig]]:
        return Encoding, (self.config,)


class PolicyBot:
    """Plays from a view as a policy would in the environment."""

    def __init__(self, encoding: Encoding, policy: Policy) -> None:
        self._encoding, self._policy = encoding, policy
        self.name = getattr(policy, "__name__", type(policy).__name__)

    def choose(self, view: View) -> Action:
        """The action that the policy's numbers add up to."""
        choices_in(view)
        encoding, seen = self._encoding, view._snapshot
        game, seats = encoding.config.variant, len(encoding.config.stacks)
        if (seen.variant, len(seen.stacks)) != (game, seats):
            other = f"{seen.variant!r} with {len(seen.stacks)}"
            raise RulesError(f"this policy plays {game!r} with {seats} seats, not {other}")
        turn = Turn(encoding.actions, seen)
        while (action := turn.take(self._policy(encoding.observation(seen, turn)))) is None:
            pass
        return action
