"""A game's observations and actions as numbers, and a bot that plays from them.

docs/guides/learning.md says what each field of an observation is.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core import Observer
from ..bots.base import choices_in
from ..cards import AS_ONE_JOKER, DECK, MAX_CARDS
from ..engine.actions import Action
from ..engine.config import HandConfig
from ..engine.snapshot import SeatState
from ..engine.views import View
from ..errors import RulesError
from ..forks import delays_forks
from ..parts import Arrange, Bet, Down, Pick
from ..parts._base import every
from ..rankings import BADUGIS, HAND_SIZE
from ..scores import Category
from ..spec.contests import HALVES
from .action_numbers import Turn, action_names

Observation: TypeAlias = dict[str, NDArray[Any]]
Policy: TypeAlias = Callable[[Observation], SupportsIndex]

# The rows of betting for a step that has any number of rounds.
_ROUNDS_OF_ONE_STEP = 12
_BETTING_COLUMNS = 5
# No seat makes more moves of one kind that cost it nothing.
_MOST_FREE_MOVES = 1000


class Field(NamedTuple):
    start: int
    shape: tuple[int, ...]


class Encoding:
    """A game's different `cards`, and the `fields` and `upper_bounds` of an observation."""

    @delays_forks
    def __init__(self, config: HandConfig) -> None:
        self.config, game = config, config.variant.compiled
        self.cards = bytes(dict.fromkeys(game.deck.translate(AS_ONE_JOKER)))
        self.fields: dict[str, Field] = {}
        bounds: list[float] = []
        for name, (shape, bound) in _shapes_and_bounds(config, len(self.cards)).items():
            self.fields[name] = Field(len(bounds), shape)
            bounds += [bound] * math.prod(shape)
        self.upper_bounds = np.array(bounds, np.float32)
        places = {card: place for place, card in enumerate(self.cards)}
        columns = [places.get(code) for code in AS_ONE_JOKER[: len(DECK)]]
        n_actions = len(action_names(config.variant, self.cards))
        self._observer = Observer(
            game.plan, self.fields, len(bounds), columns, n_actions, game.has_wild_cards
        )

    @delays_forks
    def observation(self, seen: SeatState, turn: Turn | None) -> Observation:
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
        turn = Turn(encoding.cards, seen)
        while (action := turn.take(self._policy(encoding.observation(seen, turn)))) is None:
            pass
        return action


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
    has_badugi = any(it.rules.ranking in BADUGIS for it in game.compiled.contests)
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
        "category": ((contests, len(Category) if has_badugi else Category.ONE_CARD.value), 1),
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
