"""What a seat may know, as one array of numbers: where each field lies, for Rust to fill.

docs/guides/learning.md says what each field is.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cards import MAX_CARDS
from ..engine.config import HandConfig
from ..errors import WildPokerError
from ..parts import Arrange, Bet, Down, Pick
from ..parts._base import every
from ..scores import Category
from ..spec.contests import HALVES
from ..spec.fields import HAND_SIZE

# The rows of betting for a step that has any number of rounds.
_ROUNDS_OF_ONE_STEP = 12
_BETTING_COLUMNS = 5
# No seat makes more moves of one kind that cost it nothing.
_MOST_FREE_MOVES = 1000


class Field(NamedTuple):
    start: int
    shape: tuple[int, ...]


class Layout:
    """The `fields` of an observation for one game and table, and its `upper_bounds`."""

    def __init__(self, config: HandConfig, cards: int) -> None:
        self.fields: dict[str, Field] = {}
        bounds: list[float] = []
        for name, (shape, bound) in _shapes_and_bounds(config, cards).items():
            self.fields[name] = Field(len(bounds), shape)
            bounds += [bound] * math.prod(shape)
        self.upper_bounds = np.array(bounds, np.float32)

    def unpack(self, observation: ArrayLike) -> dict[str, NDArray[np.float32]]:
        """Each field in its own shape, after any axes of a batch."""
        values, size = np.asarray(observation), len(self.upper_bounds)
        if values.shape[-1:] != (size,):
            raise WildPokerError(f"an observation has {size} numbers, not the shape {values.shape}")
        return {
            name: values[..., start : start + math.prod(shape)].reshape(*values.shape[:-1], *shape)
            for name, (start, shape) in self.fields.items()
        }


def _shapes_and_bounds(config: HandConfig, cards: int) -> dict[str, tuple[tuple[int, ...], float]]:
    """In their order. A field that the game has no use for is empty."""
    game, seats, chips = config.variant, len(config.stacks), sum(config.stacks)
    big_bets, outline = chips / config.stakes.big_bet, game.compiled.outline
    contests = len(game.compiled.contests)
    board = outline.board + (Down(or_common=True) in game.steps)
    has_own_rounds = any(effect.small_rounds is not None for effect in outline.effects)
    rounds = _ROUNDS_OF_ONE_STEP if has_own_rounds else len(every(Bet, game.steps))
    choices = sum(effect.picks_down_card for effect in outline.effects)
    arranges = game.compiled.sets_hands or Arrange() in game.steps
    return {
        "down": ((cards,), MAX_CARDS),
        "up": ((seats, cards), MAX_CARDS),
        "shown": ((seats, cards), 1),
        "last_up": ((cards,), 1),
        "board": ((board, cards), 1),
        "offered": ((cards if every(Pick, game.steps) else 0,), MAX_CARDS),
        "gone": ((cards,), 1),
        "picked": ((cards,), MAX_CARDS),
        "arranged": ((seats if arranges else 0, cards), MAX_CARDS),
        "wild": ((contests, cards), 1),
        "wild_on_board": ((cards if board else 0,), 1),
        "category": ((contests, len(Category)), 1),
        "ranks": ((contests, HAND_SIZE), 1),
        "step": ((len(game.steps),), 1),
        **dict.fromkeys(("dealer", "to_act", "folded", "all_in"), ((seats,), 1)),
        "n_down": ((seats,), MAX_CARDS),
        **dict.fromkeys(("stacks", "bets", "put_in", "fees"), ((seats,), big_bets)),
        **dict.fromkeys(("pot", "to_call", "fee"), ((1,), big_bets)),
        "betting": ((rounds, seats, _BETTING_COLUMNS), chips + _MOST_FREE_MOVES),
        "discarded": ((seats, max(choices, 1)), len(game.compiled.deck)),
        "declared": ((seats, len(HALVES)), 1),
    }
