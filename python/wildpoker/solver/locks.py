"""Nodes whose strategy the caller fixes."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cards import AS_ONE_JOKER, DECK
from ..checks import real_number, wrong_type
from ..engine.actions import Action
from ..errors import WildPokerError
from ..text import listing
from .lines import Line, Step, as_cards, follow, index_of, split_steps
from .spot import Spot
from .tree import TreeDecision

LocksLike: TypeAlias = Mapping[Any, Mapping[Any, float] | ArrayLike]
"""For each line, the chance of each action, or an array with a row of them for each hand."""

_Lock: TypeAlias = tuple[Sequence[Step], object]
_Steps: TypeAlias = tuple[int | bytes, ...]

# Thirds that are typed as 0.333 are near enough.
_ROUNDING = 0.005


def read_locks(lock: object) -> list[_Lock]:
    if lock is None:
        return []
    if not isinstance(lock, Mapping):
        raise wrong_type("lock", 'a mapping such as {("check",): {"bet 50": 1.0}}', lock)
    return [(split_steps([line]), it) for line, it in lock.items()]


def cards_to_keep_apart(locks: list[_Lock]) -> bytes:
    """Those that a lock may treat unlike the same ranks in other suits."""
    if not all(isinstance(strategy, Mapping) for _, strategy in locks):
        return bytes(range(len(DECK)))
    return bytes(sorted({it for line, _ in locks for step in line for it in as_cards(step) or b""}))


def place_locks(spot: Spot, locks: list[_Lock]) -> list[tuple[_Steps, NDArray[np.float32]]]:
    """The steps to each locked node, and its strategy."""
    placed, seen = [], set()
    for steps, given in locks:
        line, decision = follow(spot, steps)
        # Cards that are turned together have no order, and plain jokers are alike.
        key = tuple(
            it if isinstance(it, int) else bytes(sorted(it.translate(AS_ONE_JOKER)))
            for it in line.steps
        )
        if key in seen:
            raise WildPokerError(f"lock has the node {line} twice")
        seen.add(key)
        n_hands = len(spot.hands(decision.asked.seat, line.turned))
        placed.append((line.steps, _strategy(given, line, decision, n_hands).astype(np.float32)))
    return placed


def _strategy(
    given: object, line: Line, decision: TreeDecision, n_hands: int
) -> NDArray[np.float64]:
    name, shape = f"the lock {line}", (n_hands, len(decision.actions))
    if isinstance(given, Mapping):
        strategy = np.zeros(shape)
        for action, chance in given.items():
            if not isinstance(action, Action | str):
                raise wrong_type(f"an action in {name}", "an Action or its text", action)
            index = index_of(action, decision, line)
            strategy[:, index] += real_number(chance, f"a chance in {name}", 0, 1)
    else:
        strategy, names = np.asarray(given), list(map(str, decision.actions))
        if list(getattr(given, "columns", names)) != names:
            raise WildPokerError(f"the columns of {name} must be {listing(names)}, in that order")
        if strategy.dtype.kind not in "biuf":
            raise wrong_type(name, "a mapping of actions to chances, or an array", given)
        if strategy.shape != shape:
            raise WildPokerError(
                f"{name} must have the shape {shape}, with a row for each of the node's hands and "
                f"a column for each action, not {strategy.shape}"
            )
    totals = strategy.sum(axis=1, keepdims=True, dtype=np.float64)
    if not ((strategy >= 0).all() and (abs(totals - 1) <= _ROUNDING).all()):
        raise WildPokerError(f"in {name}, each hand's chances must be at least 0 and add up to 1")
    return np.asarray(strategy / totals)
