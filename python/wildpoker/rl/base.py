"""What the two environments share: dealing hand after hand, rendering and unpacking."""

import copy
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import logger
from numpy.typing import ArrayLike, NDArray

from ..bots.series import series_config
from ..cards import card_text
from ..checks import is_whole_number, one_of, whole_number, wrong_type
from ..engine.chips.stakes import Stakes, chips_by_seat
from ..engine.config import HandConfig
from ..engine.deck import hand_key, read_top
from ..engine.engine import Engine
from ..engine.snapshot import take_snapshot
from ..engine.view_text import view_text
from ..errors import IllegalActionError, RulesError, WildPokerError
from ..files import PathLike
from ..game import Variant
from ..play import Play, play_of
from ..seeds import read_seed
from .action_numbers import Turn, action_names
from .encoding import Encoding, Observation, Policy, PolicyBot

MAX_CHIPS_AT_A_TABLE = 10**30
"""Well within what a `float32` holds."""

RENDER_MODES = ("ansi", "human")


def env_config(
    game: Variant | PathLike,
    players: int | None,
    stakes: Stakes | None,
    stacks: int | Sequence[int] | None,
) -> HandConfig:
    """There are two `players`, unless it or `stacks` says otherwise."""
    if players is None:
        is_by_seat = stacks is not None and not is_whole_number(stacks)
        players = len(chips_by_seat(stacks, "stacks")) if is_by_seat else 2
    config = series_config(game, whole_number(players, "players"), stakes, stacks)
    if sum(config.stacks) > MAX_CHIPS_AT_A_TABLE:
        raise RulesError("the stacks of an environment must come to at most 10**30 chips")
    return config


class BaseEnvironment:
    """A series of hands at one table.

    Attributes:
        action_names: What each action is, by its number.
        card_names: The card in each column of an observation's rows of cards.
    """

    def __init__(self, config: HandConfig, render_mode: str | None) -> None:
        self._config, self._encoding = config, Encoding(config)
        self._seed: int | None = None
        self._deals = 0
        self._engine: Engine | None = None
        self._turn: Turn | None = None
        self.render_mode = (
            None if render_mode is None else one_of(render_mode, "render_mode", RENDER_MODES)
        )
        self.action_names = action_names(config.variant, self._encoding.cards)
        self.card_names = tuple(map(card_text, self._encoding.cards))

    @property
    def play(self) -> Play:
        """A copy of the hand as the dealer has it, with every card. It is not for an agent."""
        return play_of(copy.deepcopy(self._dealt()))

    def unpack(self, observation: Observation | ArrayLike) -> dict[str, NDArray[np.float32]]:
        """The named fields of an observation, or of a batch of them, each in its own shape."""
        given = observation["observation"] if isinstance(observation, dict) else observation
        values, size = np.asarray(given), len(self._encoding.upper_bounds)
        if values.shape[-1:] != (size,):
            raise WildPokerError(f"an observation has {size} numbers, not the shape {values.shape}")
        return {
            name: values[..., start : start + math.prod(shape)].reshape(*values.shape[:-1], *shape)
            for name, (start, shape) in self._encoding.fields.items()
        }

    def bot(self, policy: Policy) -> PolicyBot:
        """A bot for `wildpoker.match`, from a function that gives an action.

        The function is given a dict of the `observation` and the `action_mask`.
        """
        if not callable(policy):
            raise wrong_type("policy", "a function of an observation", policy)
        return PolicyBot(self._encoding, policy)

    def _read_reset(self, seed: int | None, options: Mapping[str, Any] | None) -> bytes:
        """Starts the series again if there is a `seed`, and gives the top of the next deck."""
        if options is not None and not isinstance(options, Mapping):
            raise wrong_type("options", "a dict", options)
        deck = options.get("deck") if options else None
        top = b"" if deck is None else read_top(deck, self._config.variant.compiled.deck)
        if seed is not None:
            self._seed, self._deals = read_seed(seed), 0
        return top

    def _next_hand(self, top: bytes) -> Engine:
        engine = Engine(self._config.replace(key=hand_key(self._seed, self._deals), top=top))
        self._deals += 1
        return engine

    def _dealt(self) -> Engine:
        if self._engine is None:
            raise IllegalActionError("no hand has been dealt: call reset() first")
        return self._engine

    def _render(self, seat: int) -> str | None:
        if self.render_mode is None:
            logger.warn("render() draws nothing without a render_mode")
            return None
        text = view_text(take_snapshot(self._dealt(), seat))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None
