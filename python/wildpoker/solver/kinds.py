"""Kinds of hand, which are few enough that a person can read a range by them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import score_ranks
from ..cards import RANK_NAMES, RANK_PLURALS, RANKS
from ..parts._contest import Contest
from ..scores import describe
from .spot import Spot

_MOST_KINDS = 30
_SHARE_TO_DIVIDE = 0.1
"""A category with so much of a range is divided by its highest rank, if there is room."""


class Kinds(NamedTuple):
    """The `names` of the kinds, best first, and the index among them `of_hands`."""

    names: list[str]
    of_hands: NDArray[np.intp]


class _Trait(NamedTuple):
    """Words for each hand, as an index into a list that has the best first."""

    words: list[str]
    of_hands: NDArray[np.intp]


def kinds_of(spot: Spot, seat: int, turned: bytes, weights: NDArray[np.float64]) -> Kinds:
    """Hands by what they have made in each contest, and by how many wild cards they hold."""
    contests = spot.setup.game.compiled.contests
    scores, wild = spot.cards.made_hands(seat, turned)
    columns = zip(contests, scores.reshape(len(wild), -1).T, strict=True)
    coarse, fine = zip(*(_made(contest, it, weights) for contest, it in columns), strict=True)
    most = int(wild.max(initial=0))
    counts = [f"{count} wild" if count else "" for count in range(most, -1, -1)]
    wild_cards = _Trait(counts, most - wild.astype(np.intp))
    for n_coarse in range(len(contests) + 1):
        kinds = _combined([*coarse[:n_coarse], *fine[n_coarse:], wild_cards])
        if len(kinds.names) <= _MOST_KINDS:
            break
    return kinds


def _made(
    contest: Contest, scores: NDArray[np.uint32], weights: NDArray[np.float64]
) -> tuple[_Trait, _Trait]:
    """The category of each hand; and the same with its highest rank, where that is common."""
    distinct, of_hands = np.unique(-scores.astype(np.int64), return_inverse=True)
    pairs = [_words(contest, -score) for score in distinct.tolist()]
    coarse = _trait([category for category, _ in pairs], of_hands)
    shares = dict(zip(coarse.words, np.bincount(coarse.of_hands, weights), strict=True))
    fine = [ranked if shares[it] >= _SHARE_TO_DIVIDE else it for it, ranked in pairs]
    return coarse, _trait(fine, of_hands)


def _words(contest: Contest, score: int) -> tuple[str, str]:
    if not score:
        return (f"no {contest.name}",) * 2
    category = describe(score).partition(",")[0].partition(" (")[0].lower()
    ranks = score_ranks(score, None)
    top = RANKS.index(ranks[0])
    if contest.is_for_a_card:
        return contest.name, f"{contest.name}, {RANK_NAMES[top]}"
    detail = RANK_PLURALS[top] if ranks[1:2] == ranks[0] else f"{RANK_NAMES[top]} high"
    return category, f"{category}, {detail}"


def _trait(words: list[str], of_hands: NDArray[np.intp]) -> _Trait:
    numbers = {it: number for number, it in enumerate(dict.fromkeys(words))}
    return _Trait(list(numbers), np.array([numbers[it] for it in words], np.intp)[of_hands])


def _combined(traits: list[_Trait]) -> Kinds:
    shape = [len(trait.words) for trait in traits]
    numbers = np.ravel_multi_index([trait.of_hands for trait in traits], shape)
    distinct, of_hands = np.unique(numbers, return_inverse=True)
    rows = zip(*np.unravel_index(distinct, shape), strict=True)
    words = ([it.words[at] for it, at in zip(traits, row, strict=True)] for row in rows)
    return Kinds(["; ".join(filter(None, it)) for it in words], of_hands)
