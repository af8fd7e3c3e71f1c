"""A hand of poker as an episode of PettingZoo's AEC interface."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ..bots.series import per_big_bet, winnings
from ..engine.chips.stakes import Stakes
from ..engine.config import HandConfig
from ..engine.engine import Engine
from ..engine.snapshot import seat_state
from ..errors import IllegalActionError, RulesError, WildPokerError
from ..files import PathLike
from ..game import Variant
from ..text import did_you_mean, quote
from .action_numbers import Turn
from .base import RENDER_MODES, BaseEnvironment, env_config
from .encoding import Observation
from .spaces import ActionSpace

_MOST_DEALS_WITHOUT_A_DECISION = 1000


def env(
    game: Variant | PathLike,
    players: int | None = None,
    *,
    stakes: Stakes | None = None,
    stacks: int | Sequence[int] | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """An environment in which each episode is one hand.

    Args:
        game: A `Variant`, a game's name or a `.toml` file.
        players: How many agents there are; by default one for each of the `stacks`, or two.
        stakes: By default the game's usual ones.
        stacks: The chips at the start of every hand, for all seats or for each; by default 50 big
            bets.
        render_mode: `"ansi"` for `render()` to give text, or `"human"` to print every step.
    """
    return Environment(env_config(game, players, stakes, stacks), render_mode)


class Environment(BaseEnvironment, AECEnv):  # type: ignore[misc]
    """What `env` gives. Its agents are the seats, from `player_0` on the dealer's left.

    Rewards come when the hand ends, for all agents at once, and are payoffs in big bets. An illegal
    action is an `IllegalActionError`, and changes nothing.
    """

    def __init__(self, config: HandConfig, render_mode: str | None) -> None:
        super().__init__(config, render_mode)
        self.metadata = {
            "name": f"wildpoker_{config.variant.id}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seats = {f"player_{seat}": seat for seat in range(len(config.stacks))}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        n_actions, bounds = len(self.action_names), self._encoding.upper_bounds
        self.action_spaces = {agent: ActionSpace(n_actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, bounds, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (n_actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> ActionSpace:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deals the next hand in which anyone has a decision.

        A `seed` fixes this hand and those that follow. `options["deck"]` is as in `Play`.
        """
        self._engine = self._deal(self._read_reset(seed, options))
        self._skip_agent_selection = None
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._select_next_agent(self._engine)

    def _deal(self, top: bytes) -> Engine:
        for _ in range(_MOST_DEALS_WITHOUT_A_DECISION):
            engine = self._next_hand(top)
            if engine.decision is not None:
                return engine
        cause = "the deck ends the hand" if top else "the forced bets put the players all in"
        raise RulesError(f"nobody ever has a decision: {cause} before one comes")

    def step(self, action: SupportsIndex | None) -> None:
        """Takes the selected agent's action, which is `None` once it is terminated or truncated."""
        engine, agent = self._dealt(), self.agent_selection
        if not self.agents:
            raise IllegalActionError("the hand is over: reset() deals the next")
        if self._turn is None or self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalActionError("the hand is over, so an agent's only action is None")
            self._was_dead_step(None)
            self._truncate_if_gone()
        elif move := self._turn.take(action):
            engine.act(move, None)
            self._select_next_agent(engine)

    def _truncate_if_gone(self) -> None:
        """A wrapper may end one agent's hand, and nobody can play on when it is that one's turn."""
        if self.agent_selection not in self.terminations and self.agents:
            self.truncations.update(dict.fromkeys(self.agents, True))
            self.agent_selection = self.agents[0]

    def _select_next_agent(self, engine: Engine) -> None:
        if (decision := engine.decision) is not None:
            self._turn = Turn(self._encoding.cards, seat_state(engine, decision.seat))
            self.agent_selection = self.possible_agents[decision.seat]
            self._truncate_if_gone()
        else:
            self._turn, won, unit = None, winnings(engine), per_big_bet(self._config)
            for agent in self.agents:
                reward = won[self._seats[agent]] / unit
                self.rewards[agent] = self._cumulative_rewards[agent] = reward
                self.terminations[agent] = True
            self.agent_selection = self.agents[0]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """What an agent knows, and a mask that is all 0 unless it is the one to act."""
        if (turn := self._turn) is not None and turn.seen.seat == self._seats.get(agent):
            return self._encoding.observation(turn.seen, turn)
        if agent not in self._seats:
            hint = did_you_mean(str(agent), self._seats)
            raise WildPokerError(f"unknown agent {quote(agent)}{hint}")
        return self._encoding.observation(seat_state(self._dealt(), self._seats[agent]), None)

    def render(self) -> str | None:
        """Draws the selected agent's view: as text for `"ansi"`, and printed for `"human"`."""
        return self._render(self._seats[self.agent_selection])

    def close(self) -> None:
        """There is nothing to release."""
