"""A hand of poker as an episode of PettingZoo's AEC interface."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import ArrayLike, NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ..bots.series import per_big_bet, series_terms, winnings
from ..cards import card_text
from ..checks import is_whole_number, one_of, whole_number, wrong_type
from ..engine.chips.stakes import Stakes, chips_by_seat
from ..engine.deck import hand_key, read_top
from ..engine.engine import Engine
from ..engine.snapshot import take_snapshot
from ..engine.terms import Terms
from ..engine.view_text import view_text
from ..errors import IllegalActionError, RulesError, WildPokerError
from ..files import PathLike
from ..game import Variant
from ..play import Play, play_of
from ..seeds import read_seed
from ..text import did_you_mean, quote
from .actions import Turn
from .encoding import Encoding, Observation
from .policies import Policy, PolicyBot
from .position import position_of
from .spaces import ActionSpace

MAX_CHIPS_AT_A_TABLE = 10**30
"""Well within what a `float32` holds."""

_RENDER_MODES = ("ansi", "human")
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
    if players is None:
        is_by_seat = stacks is not None and not is_whole_number(stacks)
        players = len(chips_by_seat(stacks, "stacks")) if is_by_seat else 2
    terms = series_terms(game, whole_number(players, "players"), stakes, stacks)
    if sum(terms.stacks) > MAX_CHIPS_AT_A_TABLE:
        raise RulesError("the stacks of an environment must come to at most 10**30 chips")
    if render_mode is not None:
        render_mode = one_of(render_mode, "render_mode", _RENDER_MODES)
    return Environment(terms, render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """What `env` gives. Its agents are the seats, from `player_0` on the dealer's left.

    Rewards come when the hand ends, for all agents at once, and are payoffs in big bets. An illegal
    action is an `IllegalActionError`, and changes nothing.

    Attributes:
        action_names: What each action is, by its number.
        card_names: The card in each column of an observation's rows of cards.
    """

    def __init__(self, terms: Terms, render_mode: str | None) -> None:
        self._terms, self._encoding = terms, Encoding(terms)
        self._seed: int | None = None
        self._deals = 0
        self._engine: Engine | None = None
        self._turn: Turn | None = None
        self.render_mode = render_mode
        self.metadata = {
            "name": f"wildpoker_{terms.variant.id}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.action_names = self._encoding.actions.names
        self.card_names = tuple(map(card_text, self._encoding.actions.cards))
        self._seats = {f"player_{seat}": seat for seat in range(len(terms.stacks))}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        n_actions, most = len(self.action_names), self._encoding.layout.most
        self.action_spaces = {agent: ActionSpace(n_actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, most, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (n_actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> ActionSpace:
        return self.action_spaces[agent]

    @property
    def play(self) -> Play:
        """A copy of the hand as the dealer has it, with every card. It is not for an agent."""
        return play_of(copy.deepcopy(self._dealt()))

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deals the next hand in which anyone has a decision.

        A `seed` fixes this hand and those that follow. `options["deck"]` is as in `Play`.
        """
        if options is not None and not isinstance(options, Mapping):
            raise wrong_type("options", "a dict", options)
        deck = options.get("deck") if options else None
        top = b"" if deck is None else read_top(deck, self._terms.variant._deck)
        if seed is not None:
            self._seed, self._deals = read_seed(seed), 0
        self._engine = self._deal(top)
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._go_on(self._engine)

    def _deal(self, top: bytes) -> Engine:
        for _ in range(_MOST_DEALS_WITHOUT_A_DECISION):
            engine = Engine(self._terms.replace(key=hand_key(self._seed, self._deals), top=top))
            self._deals += 1
            if engine.decision is not None:
                return engine
        cause = "the deck ends the hand" if top else "the forced bets put the players all in"
        raise RulesError(f"nobody ever has a decision: {cause} before one comes")

    def step(self, action: SupportsIndex | None) -> None:
        """Takes the selected agent's action, which is `None` once the hand is over."""
        engine = self._dealt()
        if self._turn is None:
            self._retire(action)
        elif move := self._turn.take(action):
            engine.act(move, None)
            self._go_on(engine)

    def _retire(self, action: object) -> None:
        """An agent's last step. All end together, so it needs none of PettingZoo's searching."""
        if not self.agents:
            raise IllegalActionError("the hand is over: reset() deals the next")
        if action is not None:
            raise IllegalActionError("the hand is over, so an agent's only action is None")
        agent = self.agents.pop(0)
        del self.terminations[agent], self.truncations[agent], self.infos[agent]
        del self._cumulative_rewards[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0] if self.agents else agent

    def _go_on(self, engine: Engine) -> None:
        if (decision := engine.decision) is not None:
            self._turn = Turn(self._encoding.actions, position_of(engine, decision.seat))
            self.agent_selection = self.possible_agents[decision.seat]
        else:
            self._turn, unit = None, per_big_bet(self._terms)
            for seat, won in enumerate(winnings(engine)):
                agent = self.agents[seat]
                self.rewards[agent] = self._cumulative_rewards[agent] = won / unit
                self.terminations[agent] = True
            self.agent_selection = self.agents[0]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """What an agent knows, and a mask that is all 0 unless it is the one to act."""
        if (turn := self._turn) is not None and agent == self.agent_selection:
            return self._encoding.observation(turn.seen, turn)
        if agent not in self._seats:
            hint = did_you_mean(str(agent), self._seats)
            raise WildPokerError(f"unknown agent {quote(agent)}{hint}")
        return self._encoding.observation(position_of(self._dealt(), self._seats[agent]), None)

    def unpack(self, observation: Observation | ArrayLike) -> dict[str, NDArray[np.float32]]:
        """The named parts of an observation, or of a batch of them, each in its own shape."""
        values = observation["observation"] if isinstance(observation, dict) else observation
        return self._encoding.layout.unpack(values)

    def bot(self, policy: Policy) -> PolicyBot:
        """A bot for `wildpoker.match`, from a function of an observation that gives an action."""
        if not callable(policy):
            raise wrong_type("policy", "a function of an observation", policy)
        return PolicyBot(self._encoding, policy)

    def render(self) -> str | None:
        """Draws the selected agent's view: as text for `"ansi"`, and printed for `"human"`."""
        if self.render_mode is None:
            logger.warn("render() draws nothing without a render_mode")
            return None
        text = view_text(take_snapshot(self._dealt(), self._seats[self.agent_selection]))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _dealt(self) -> Engine:
        if self._engine is None:
            raise IllegalActionError("no hand has been dealt: call reset() first")
        return self._engine
