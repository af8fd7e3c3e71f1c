"""Nodes whose strategy the caller fixes."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cards import DECK, PLAIN_JOKERS
from ..checks import real_number, wrong_type
from ..engine.actions import Action
from ..errors import WildPokerError
from .lines import Line, Step, as_cards, follow, index_of
from .spot import Spot
from .tree import Turn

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
    return [(line if isinstance(line, tuple) else (line,), it) for line, it in lock.items()]


def cards_to_keep_apart(locks: list[_Lock]) -> bytes:
    """Those that a lock may treat unlike the same ranks in other suits."""
    if not all(isinstance(strategy, Mapping) for _, strategy in locks):
        return bytes(range(len(DECK)))
    return bytes(sorted({it for line, _ in locks for step in line for it in as_cards(step) or b""}))


def place_locks(spot: Spot, locks: list[_Lock]) -> list[tuple[_Steps, NDArray[np.float32]]]:
    """The steps to each locked node, and its strategy."""
    placed: dict[object, tuple[object, _Steps, NDArray[np.float32]]] = {}
    for steps, given in locks:
        line, turn = follow(spot, steps)
        hands = spot.hands(turn.decision.seat, line.turned)
        strategy = _strategy(given, line, turn, len(hands)).astype(np.float32)
        for alike, rows in _with_other_jokers(spot, line, turn.decision.seat):
            key = tuple(frozenset(it) if isinstance(it, bytes) else it for it in alike)
            if placed.setdefault(key, (steps, alike, strategy[rows]))[0] is not steps:
                raise WildPokerError(f"lock has the node {line} twice")
    return [(alike, strategy) for _, alike, strategy in placed.values()]


def _strategy(given: object, line: Line, turn: Turn, n_hands: int) -> NDArray[np.float64]:
    name, shape = f"the lock {line}", (n_hands, len(turn.actions))
    if isinstance(given, Mapping):
        strategy = np.zeros(shape)
        for action, chance in given.items():
            if not isinstance(action, Action | str):
                raise wrong_type(f"an action in {name}", "an Action or its text", action)
            index = index_of(action, turn, line)
            strategy[:, index] += real_number(chance, f"a chance in {name}", 0, 1)
    else:
        strategy = np.asarray(given)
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


def _with_other_jokers(spot: Spot, line: Line, seat: int) -> Iterator[tuple[_Steps, Any]]:
    """The line with each plain joker that it could mean, and for each hand there its row here."""
    jokers = bytes(card for card in spot.unseen() if card in PLAIN_JOKERS)
    if not set(jokers) & set(line.turned):
        yield line.steps, slice(None)
        return
    for order in itertools.permutations(jokers):
        swap = bytes.maketrans(jokers, bytes(order))
        here = [frozenset(it.tobytes().translate(swap)) for it in spot.hands(seat, line.turned)]
        rows = {hand: row for row, hand in enumerate(here)}
        there = spot.hands(seat, line.turned.translate(swap))
        steps = tuple(it.translate(swap) if isinstance(it, bytes) else it for it in line.steps)
        yield steps, [rows[frozenset(hand.tobytes())] for hand in there]
