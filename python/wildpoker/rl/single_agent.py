"""One seat's hand against bots as an episode of Gymnasium's interface."""

import functools
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from ..bots.base import SeededBot
from ..bots.bot import Bot
from ..bots.matches import BotLike, own_bots, read_bots, take_turn
from ..bots.series import per_big_bet, winnings
from ..checks import whole_number
from ..engine.chips.stakes import Stakes
from ..engine.config import HandConfig
from ..engine.engine import Engine
from ..engine.snapshot import seat_state
from ..errors import IllegalActionError, RulesError
from ..files import PathLike
from ..game import Variant
from .action_numbers import DONE, Turn
from .base import RENDER_MODES, BaseEnvironment, env_config
from .spaces import BoolMaskSpace

_Values: TypeAlias = NDArray[np.float32]


def single_agent_env(
    game: Variant | PathLike,
    opponents: Sequence[BotLike] | None = None,
    *,
    players: int | None = None,
    seat: int | None = None,
    stakes: Stakes | None = None,
    stacks: int | Sequence[int] | None = None,
    render_mode: str | None = None,
) -> "SingleAgentEnvironment":
    """A Gymnasium environment in which each episode is one seat's hand against bots.

    Args:
        game: A `Variant`, a game's name or a `.toml` file.
        opponents: The bots of the other seats, clockwise from the learner's left, as `match` takes
            them; by default a `Bot` for each.
        players: How many seats there are, the learner's included; by default as the `opponents` or
            the `stacks` say, or two.
        seat: The learner's, from 0 on the dealer's left; by default the next one in each hand.
        stakes: By default the game's usual ones.
        stacks: The chips at the start of every hand, for all seats or for each; by default 50 big
            bets.
        render_mode: `"ansi"` for `render()` to give text, or `"human"` to print every step.
    """
    bots = None if opponents is None else read_bots(opponents, "opponents")
    if players is None and bots is not None:
        players = len(bots) + 1
    config = env_config(game, players, stakes, stacks)
    others = len(config.stacks) - 1
    if bots is None:
        bots = tuple(Bot() for _ in range(others))
    if len(bots) != others:
        raise RulesError(f"opponents must have {others} for {others + 1} players, not {len(bots)}")
    if seat is not None:
        seat = whole_number(seat, "seat", 0, others, RulesError)
    return SingleAgentEnvironment(config, bots, seat, render_mode)


class SingleAgentEnvironment(BaseEnvironment, Env[_Values, SupportsIndex]):
    """What `single_agent_env` gives. The last reward of a hand is the seat's payoff in big bets.

    Every hand that is dealt is an episode. If it ends before the seat acts, it has one step, whose
    only legal action is `done`.

    Gymnasium lets an agent take any action of its space. One that the mask forbids gives up: it
    checks, or else folds or declares out, or else takes the first legal action.
    `info["illegal_action"]` says so.

    Attributes:
        seat: The learner's in this hand.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        config: HandConfig,
        opponents: Sequence[BotLike],
        seat: int | None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(config, render_mode)
        self._opponents, self._fixed_seat, self.seat = own_bots(opponents), seat, seat or 0
        self._is_running = False
        self._mask = np.zeros(len(self.action_names), np.int8)
        self.action_space = BoolMaskSpace(len(self.action_names))
        self.observation_space = spaces.Box(0, self._encoding.upper_bounds, dtype=np.float32)
        # Gymnasium's checker makes copies of it from its spec.
        make = functools.partial(SingleAgentEnvironment, config, opponents, seat)
        self.spec = EnvSpec("wildpoker/SingleAgent-v0", make, kwargs={"render_mode": render_mode})

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as sb3-contrib asks for them."""
        self._dealt()
        return self._mask.astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Values, dict[str, Any]]:
        """Deals the next hand, and plays it up to the seat's first turn.

        A `seed` fixes this hand and those that follow, the seat and the built-in bots' choices too.
        `options["deck"]` is as in `Play`.
        """
        top = self._read_reset(seed, options)
        super().reset(seed=None if seed is None else self._seed)
        if self._fixed_seat is None:
            # The seed is added so that the seat also rotates if each hand is seeded by its number.
            self.seat = ((self._seed or 0) + self._deals) % len(self._config.stacks)
        for index, bot in enumerate(self._opponents):
            if isinstance(bot, SeededBot) and self._seed is not None:
                bot._reseed(f"{self._seed} {self._deals} {index}")
        self._engine = self._next_hand(top)
        self._play_opponents(self._engine)
        self._is_running = True
        return self._observe(is_illegal=False)

    def step(self, action: SupportsIndex) -> tuple[_Values, float, bool, bool, dict[str, Any]]:
        """Takes the seat's action, and plays on to its next turn or to the end of the hand."""
        engine = self._dealt()
        if not self._is_running:
            raise IllegalActionError("the hand is over: reset() deals the next")
        number = whole_number(action, "an action", 0, len(self._mask) - 1, IllegalActionError)
        is_illegal = not self._mask[number]
        if (turn := self._turn) and (move := turn.take(turn.giving_up() if is_illegal else number)):
            engine.act(move, None)
            self._play_opponents(engine)
        self._is_running = self._turn is not None
        won = 0 if self._is_running else winnings(engine)[self.seat]
        values, info = self._observe(is_illegal)
        return values, won / per_big_bet(self._config), not self._is_running, False, info

    def _play_opponents(self, engine: Engine) -> None:
        self._turn, self._is_running = None, False  # A bot's error ends the episode.
        while (decision := engine.decision) is not None and decision.seat != self.seat:
            index = (decision.seat - self.seat - 1) % len(self._config.stacks)
            take_turn(engine, decision.seat, self._opponents[index], index, self._deals)
        if decision is not None:
            self._turn = Turn(self._encoding.cards, seat_state(engine, self.seat))

    def _observe(self, is_illegal: bool) -> tuple[_Values, dict[str, Any]]:
        turn = self._turn
        state = turn.seen if turn else seat_state(self._dealt(), self.seat)
        seen = self._encoding.observation(state, turn)
        self._mask = seen["action_mask"]
        if self._is_running and not turn:
            self._mask[DONE] = 1
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self._mask.copy(), "seat": self.seat, "illegal_action": is_illegal}
        return seen["observation"], info

    def render(self) -> Any:
        """Draws the seat's view: as text for `"ansi"`, and printed for `"human"`."""
        return self._render(self.seat)
