"""Kinds of hand, which are few enough that a person can read a range by them.

Hands are grouped by their category in each contest, and by how many wild cards they hold. Then,
while there is room, the largest kind is divided by the first rank at which its hands differ.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import score_ranks
from ..cards import RANK_NAMES, RANK_PLURALS, RANKS
from ..parts._contest import Contest
from ..scores import Category, category_of_each, category_words
from .spot import Spot

_MOST_KINDS = 30
_LEAST_TO_DIVIDE = 0.12


class Kinds(NamedTuple):
    """The `names` of the kinds, best first, and the index among them `of_hands`."""

    names: list[str]
    of_hands: NDArray[np.intp]


class _Ties(NamedTuple):
    """The hands that have the same scores and as many wild cards. They are listed best first."""

    place: int
    scores: list[int]
    categories: tuple[Category | None, ...]
    ranks: tuple[str, ...]
    wild: int
    weight: float


class _Kind(NamedTuple):
    """Hands that share so many of their first ranks in each contest."""

    ties: list[_Ties]
    n_ranks: tuple[int, ...]

    @property
    def weight(self) -> float:
        return sum(ties.weight for ties in self.ties)


def kinds_of(spot: Spot, seat: int, turned: bytes, weights: NDArray[np.float64]) -> Kinds:
    contests = spot.setup.game.compiled.contests
    scores, wild = spot.cards.made_hands(seat, turned)
    table = np.column_stack([scores.reshape(len(wild), len(contests)), wild]).astype(np.int64)
    distinct, of_hands = np.unique(-table, axis=0, return_inverse=True)
    of_hands = of_hands.ravel()
    listed = [
        _Ties(place, row, tuple(category_of_each(row)), tuple(map(_ranks, row)), n_wild, weight)
        for place, ((*row, n_wild), weight) in enumerate(
            zip((-distinct).tolist(), np.bincount(of_hands, weights).tolist(), strict=True)
        )
    ]
    groups = _grouped(listed, lambda ties: (ties.categories, ties.wild))
    kinds = _divided([_Kind(group, (0,) * len(contests)) for group in groups])
    kinds.sort(key=lambda kind: _order(kind, listed))
    numbers = np.zeros(len(listed), np.intp)
    for number, kind in enumerate(kinds):
        numbers[[ties.place for ties in kind.ties]] = number
    return Kinds([_name(kind, contests) for kind in kinds], numbers[of_hands])


def _ranks(score: int) -> str:
    return score_ranks(score, None) if score else ""


def _grouped(listed: list[_Ties], key: Callable[[_Ties], Hashable]) -> list[list[_Ties]]:
    groups = defaultdict(list)
    for ties in listed:
        groups[key(ties)].append(ties)
    return list(groups.values())


def _divided(waiting: list[_Kind]) -> list[_Kind]:
    done: list[_Kind] = []
    while waiting:
        waiting.sort(key=lambda kind: kind.weight)
        kind = waiting.pop()
        room = _MOST_KINDS - len(waiting) - len(done)
        # A low comes last among the contests, and says more than a kicker does.
        contests = sorted(range(len(kind.n_ranks)), key=lambda it: (kind.n_ranks[it], -it))
        ways = (_parts(kind, it) for it in contests if kind.weight >= _LEAST_TO_DIVIDE)
        if parts := next((it for it in ways if 1 < len(it) <= room), None):
            waiting += parts
        else:
            done.append(kind)
    return done


def _parts(kind: _Kind, contest: int) -> list[_Kind]:
    columns = zip(*(ties.ranks[contest] for ties in kind.ties), strict=False)
    count = 1 + next((at for at, ranks in enumerate(columns) if len(set(ranks)) > 1), 0)
    n_ranks = (*kind.n_ranks[:contest], count, *kind.n_ranks[contest + 1 :])
    groups = _grouped(kind.ties, lambda ties: ties.ranks[contest][:count])
    return [_Kind(group, n_ranks) for group in groups]


def _order(kind: _Kind, listed: list[_Ties]) -> list[int]:
    """By its category in the first contest, by its name in each other, and by its best hand."""
    best, order = kind.ties[0], []
    for at, count in enumerate((0, *kind.n_ranks[1:])):
        name = best.categories[at], best.ranks[at][:count]
        alike = (it for it in listed if (it.categories[at], it.ranks[at][:count]) == name)
        order.append(-max(it.scores[at] for it in alike))
    return [*order, best.place]


def _name(kind: _Kind, contests: tuple[Contest, ...]) -> str:
    best = kind.ties[0]
    words = list(map(_words, contests, best.categories, best.ranks, kind.n_ranks))
    return "; ".join([*words, f"{best.wild} wild"] if best.wild else words)


def _words(contest: Contest, category: Category | None, ranks: str, count: int) -> str:
    """Such as `flush`, `one pair, kings`, `low, seven high` and `two pair, K-K-7-7-A`."""
    if category is None:
        return f"no {contest.name}"
    is_low = contest.is_low and category == Category.HIGH_CARD
    words = contest.name if contest.is_for_a_card else "low" if is_low else category_words(category)
    if not count:
        return words
    shared = ranks[: len(ranks) - len(ranks[count:].lstrip(ranks[:count][-1]))]
    if len(set(shared)) > 1:
        return f"{words}, {'-'.join(shared)}"
    top = RANKS.index(shared[0])
    return f"{words}, {RANK_PLURALS[top] if len(shared) > 1 else RANK_NAMES[top] + ' high'}"
