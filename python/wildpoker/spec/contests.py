"""The contests that a pot has before any rule of the game adds to them."""

from ..parts._contest import Contest, Half
from ..rules import Rules

HALVES: tuple[Half, Half] = ("high", "low")
DECLARATIONS = (*HALVES, "both")
MAX_CONTESTS = 4


def high_and_low(pot: str, high: Rules, low: Rules, ways: tuple[int, ...]) -> tuple[Contest, ...]:
    """The contests of a pot that is `high`, `low` or `split`."""
    both = Contest("high", high, "high", "high", ways), Contest("low", low, "low", "low", ways)
    return tuple(contest for contest in both if pot in (contest.half, "split"))


def five_and_two(high: Rules, ways: tuple[int, ...]) -> tuple[Contest, ...]:
    """The contests where players set their cards as two hands."""
    foul = "the five cards must outrank the two, or the player has fouled and has neither hand"
    pair = "the two-card hand is a pair or high cards"
    return (
        Contest("high", high, "five cards", "five-card hand", ways, "set-five", (foul,)),
        Contest("low", high, "two cards", "two-card hand", ways, "set-two", (pair,)),
    )
