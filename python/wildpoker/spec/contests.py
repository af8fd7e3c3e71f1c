"""The contests that share a game's pot."""

import dataclasses

from ..parts._contest import Contest, Half
from ..rules import Rules
from .fields import GameFields

HALVES: tuple[Half, Half] = ("high", "low")
DECLARATIONS = (*HALVES, "both")
IN_OR_OUT = ("in", "out")
MAX_CONTESTS = 4


def pot_contests(game: GameFields, sets_hands: bool) -> tuple[Contest, ...]:
    """The two hands that players set, or else the high and the low as the game divides them."""
    shared = ("bug", "purity", "double_ace_flush", "five_of_a_kind", "runs")
    high = Rules(ranking=game.high, **{name: getattr(game, name) for name in shared})
    ways = tuple(range(len(game.ways)))
    if sets_hands:
        foul = "the five cards must outrank the two, or the player has fouled and has neither hand"
        pair = "the two-card hand is a pair or high cards"
        return (
            Contest("high", high, "five cards", "five-card hand", ways, "set-five", (foul,)),
            Contest("low", high, "two cards", "two-card hand", ways, "set-two", (pair,)),
        )
    low = dataclasses.replace(high, ranking=game.low, qualifier=game.qualifier)
    both = Contest("high", high, "high", "high", ways), Contest("low", low, "low", "low", ways)
    contests = tuple(contest for contest in both if game.pot in (contest.half, "split"))
    for rule in game.contests:
        # A game past the limit will be refused, so there is no need to make all its contests.
        contests = rule._divide(contests)[: MAX_CONTESTS + 1]
    return contests
