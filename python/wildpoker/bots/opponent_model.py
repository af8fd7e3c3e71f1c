"""A model of each opponent's strength, estimated from their bets.

A hand's strength is its percentile among all the hands that its seat might hold, as a z-score.
Each check, call and bet makes some strengths likelier than others. The
numbers here were fitted in matches against the strategies of tests/bots/exploiters.py.
"""

import functools
import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.actions import WAGERS
from ..engine.views import View

AGGRESSIVE = (*WAGERS, "freeze")

_NORMAL = NormalDist()
_STRENGTHS = np.linspace(-3, 3.4, 33)
_AS_DEALT = np.exp(-(_STRENGTHS**2) / 2) / np.exp(-(_STRENGTHS**2) / 2).sum()
# The logistic curve of this many times a number is close to the normal distribution's.
_LOGISTIC = 1.7
# The spread between a player's estimate of their own strength and ours.
_DOUBT = 0.25
# The top fraction of hands that makes a round's first bet, of up to half the pot; the fraction of
# those that makes each further raise; and the exponent by which a larger bet narrows the range.
_BETTORS, _RAISERS, _NARROWING = 0.45, 0.4, 0.6
# How often other hands make that bet or raise, for each hand that is good enough.
_BLUFFED_BETS, _BLUFFED_RAISES = 0.45, 0.35
_SLOW_PLAYS, _LOOSE_CALLS = 0.4, 0.3
# The weight of a round's moves relative to those of the next, since the cards have changed.
_EARLIER = 0.7
# A player is as likely as not to play without regard to their cards. Such a one bets the pot or
# less this often, and makes a larger bet less often by a power of its size.
_CARELESS_BETS, _CARELESS_NARROWING = 0.6, 1.15
# The fraction of declarations of in that say nothing of the hand.
_CARELESS_INS = 0.25

_Weights = NDArray[np.float64]


class _Move(NamedTuple):
    """A check, a call or a wager, after so many wagers in its round. Its `size` is in pots."""

    kind: str
    size: float
    earlier: int


def strengths(view: View) -> list[_Weights]:
    """For each opponent who is in, the probability of each strength."""
    seats = [it for it in range(len(view.stacks)) if it != view.seat and it not in view.folded]
    careful, careless = dict.fromkeys(seats, _AS_DEALT), dict.fromkeys(seats, 1.0)
    moves = list(_moves(view))
    for seat, round_, move in moves:
        if seat in careful:
            weight = _EARLIER ** (moves[-1][1] - round_)
            careful[seat] = careful[seat] * _likelihoods(move) ** weight
            careless[seat] *= _likelihood_if_careless(move) ** weight
    either = (careful[seat] + careless[seat] * _AS_DEALT for seat in seats)
    return [weights / weights.sum() for weights in either]


def equity_against(chance: float, opponents: list[_Weights], known: float) -> float:
    """Adjusts a probability of beating random hands for the strength that opponents have shown.

    `known` is the fraction of the showdown's variance that comes from their hidden cards.
    """
    if not opponents or not 0 < (against_one := chance ** (1 / len(opponents))) < 1:
        return chance
    edge = _NORMAL.inv_cdf(against_one)
    wins = _normal_cdf((edge - math.sqrt(known) * _STRENGTHS) / math.sqrt(1 - known))
    return min(1.0, chance * math.prod(float(wins @ it / (wins @ _AS_DEALT)) for it in opponents))


def chance_if_in(view: View, chance: float, has_ghost: bool) -> float:
    """Adjusts a probability of beating random hands for what has been said of in or out."""
    others = [it for it in range(len(view.stacks)) if it != view.seat and it not in view.folded]
    are_in = sum(view.declared[seat] == "in" for seat in others)
    against_one = math.pow(chance, 1 / len(others))
    # A careful player is in with a hand that is as likely as not to be the best.
    weakest_in = math.pow(0.5, 1 / len(others))
    against_careful = max(0.0, against_one - weakest_in) / (1 - weakest_in)
    against_in = _CARELESS_INS * against_one + (1 - _CARELESS_INS) * against_careful
    chance = against_in**are_in * against_one ** (len(others) - are_in)
    if has_ghost and not are_in:
        chance -= min(against_one, weakest_in) ** len(others) * (1 - against_one)
    return chance


def _moves(view: View) -> Iterator[tuple[int, int, _Move]]:
    """Each move of the betting that tells something, after its seat and its round."""
    pot, bets, round_, wagers = 0, [0] * len(view.stacks), 0, 0
    for event in view.events:
        if event.round is not None and event.round != round_:
            bets, round_, wagers = [0] * len(bets), event.round, 0
        if (seat := event.seat) is None:
            continue
        if event.kind in AGGRESSIVE:
            size = (event.amount - max(bets)) / max(1, pot + max(bets) - bets[seat])
            yield seat, round_, _Move("wager", round(size, 1), wagers)
            pot, bets[seat], wagers = pot + event.amount - bets[seat], event.amount, wagers + 1
        elif event.kind in ("check", "call", "blind", "bring-in"):
            if wagers or event.kind == "check":
                size = event.amount / max(1, pot - event.amount)
                yield seat, round_, _Move(event.kind, round(size, 1), wagers)
            pot, bets[seat] = pot + event.amount, bets[seat] + event.amount
        elif event.kind in ("ante", "pay"):
            pot += event.amount


@functools.lru_cache(maxsize=4096)
def _likelihoods(move: _Move) -> _Weights:
    """For each strength, the probability that a player who looks at their cards makes a move."""
    if move.kind == "check":
        return 1 - (1 - _SLOW_PLAYS) * _is_among_the_best(_BETTORS)
    if move.kind == "call":
        good, others = _RAISERS ** ((move.earlier - 1) / 2) / (1 + move.size), _LOOSE_CALLS
    else:
        good = _BETTORS * _RAISERS**move.earlier / max(1.0, 0.5 + move.size) ** _NARROWING
        others = max(good, 1e-6) * (_BLUFFED_RAISES if move.earlier else _BLUFFED_BETS)
    return others + (1 - others) * _is_among_the_best(good)


def _likelihood_if_careless(move: _Move) -> float:
    if move.kind != "wager":
        return 1 - _CARELESS_BETS
    return _CARELESS_BETS / math.pow(max(1.0, move.size), _CARELESS_NARROWING)


def _is_among_the_best(share: float) -> _Weights:
    """For each strength, the probability that a player rates it in the top `share` of hands."""
    return _normal_cdf((_STRENGTHS - _NORMAL.inv_cdf(1 - min(max(share, 1e-3), 0.99))) / _DOUBT)


def _normal_cdf(normal: _Weights) -> _Weights:
    cdf: _Weights = 1 / (1 + np.exp(-_LOGISTIC * normal))
    return cdf
