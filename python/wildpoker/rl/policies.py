"""A policy of an environment as a bot."""

from collections.abc import Callable
from typing import SupportsIndex, TypeAlias

from ..bots.base import choices_in
from ..engine.actions import Action
from ..engine.views import View
from ..errors import RulesError
from .actions import Turn
from .encoding import Encoding, Observation

Policy: TypeAlias = Callable[[Observation], SupportsIndex]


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
