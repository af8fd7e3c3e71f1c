"""Playing every deal as a user's function does."""

import dataclasses
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import is_within
from ..cards import Card
from ..checks import type_name, wrong_type
from ..display.json_values import json_fields
from ..display.report import cards_or_nothing
from ..errors import WildPokerError
from ..wilds.masks import mask_codes
from .holds import every_hold
from .machines import machine_of
from .spec import TableSpec

Strategy: TypeAlias = Callable[[NDArray[np.uint8]], ArrayLike]

_DEALS_AT_A_TIME = 1 << 18


@dataclasses.dataclass(frozen=True, repr=False)
class Mistake:
    """A hand that a strategy plays for less than it could.

    Attributes:
        hand: The cards dealt.
        keep: What the strategy keeps.
        best: What the best hold keeps.
        loss: The mean pay of the best hold, less that of the strategy's.
        deals: How many deals lose as much and differ from this only in ways that the table cannot
            tell apart, such as their suits.
    """

    hand: tuple[Card, ...]
    keep: tuple[Card, ...]
    best: tuple[Card, ...]
    loss: Fraction
    deals: int

    def to_dict(self) -> dict[str, Any]:
        """Its fields, ready for JSON, with cards and the loss as text."""
        return json_fields(self)

    def __repr__(self) -> str:
        hand, keep, best = map(cards_or_nothing, (self.hand, self.keep, self.best))
        return f"<Mistake {hand}: keeps {keep}, not {best}, and loses {float(self.loss):.4f}>"


def play_every_deal(
    table: TableSpec, strategy: Strategy, threads: int
) -> tuple[list[int], tuple[Mistake, ...]]:
    """A weight for each line, in proportion to its chance, and the worst mistakes."""
    if not callable(strategy):
        raise wrong_type("strategy", "a function of an (n, 5) array of codes", strategy)
    machine, weights = machine_of(table), [0] * len(table._pays)
    worst: list[tuple[float, int, int, int, int]] = []
    for first in range(0, machine.deals, _DEALS_AT_A_TIME):
        hands = machine.list_deals(first, _DEALS_AT_A_TIME)
        kept = _read_kept(strategy(hands.copy()), hands.shape)
        more, worst = machine.price(hands, kept, worst, threads)
        weights = [so_far + added for so_far, added in zip(weights, more, strict=True)]
    mistakes = (_mistake(table, hand, kept, deals) for _, _, hand, kept, deals in worst)
    return weights, tuple(sorted(mistakes, key=lambda mistake: -mistake.loss))


def _read_kept(answer: Any, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    wanted = f"the strategy must give an array of {shape} with True for each card kept"
    if isinstance(answer, tuple) and len(answer) == 2:
        raise TypeError(f"{wanted}, not a pair; from holds_many, give the first")
    try:
        kept = np.asarray(answer)
    except ValueError:
        raise WildPokerError(f"{wanted}, not rows of different lengths") from None
    if kept.ndim == 0:
        raise TypeError(f"{wanted}, not {type_name(answer)}")
    if kept.shape != shape:
        raise WildPokerError(f"{wanted}, not one of {kept.shape}")
    if kept.dtype.kind != "b" and not (kept.dtype.kind in "iu" and is_within(kept, 1)):
        raise TypeError(f"{wanted}, not one of {kept.dtype}")
    return np.ascontiguousarray(kept != 0)


def _mistake(table: TableSpec, hand: int, kept: int, deals: int) -> Mistake:
    ways = every_hold(table, mask_codes(hand))
    played = next(way for way in ways if list(map(int, way.keep)) == mask_codes(kept))
    return Mistake(ways._hand, played.keep, ways[0].keep, ways[0].value - played.value, deals)
