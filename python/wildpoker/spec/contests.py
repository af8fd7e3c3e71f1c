"""A pot is a list of contests, which share it equally among those that somebody wins."""

from typing import Literal, NamedTuple, TypeAlias

from ..rules import Rules

Half: TypeAlias = Literal["high", "low"]
HALVES: tuple[Half, Half] = ("high", "low")
DECLARATIONS = (*HALVES, "both")


class Contest(NamedTuple):
    """One part of a pot.

    Attributes:
        half: Where results report it, and what wild rules and declarations call it.
        rules: How its hands are ranked, but for what is wild.
        name: Its heading in an explanation.
        hand_name: What wins it: "the best two-card hand".
        hand: The best five cards, or one of the two hands into which a player sets theirs.
        notes: What the game's rules say of that hand, in place of the ways to make one.
    """

    half: Half
    rules: Rules
    name: str
    hand_name: str
    hand: Literal["best-five", "set-five", "set-two"] = "best-five"
    notes: tuple[str, ...] = ()

    @property
    def is_low(self) -> bool:
        return self.rules.ranking != "high"


def high_and_low(pot: str, high: Rules, low: Rules) -> tuple[Contest, ...]:
    """The contests of a pot that is `high`, `low` or `split`."""
    both = Contest("high", high, "high", "high"), Contest("low", low, "low", "low")
    return tuple(contest for contest in both if pot in (contest.half, "split"))


def five_and_two(high: Rules) -> tuple[Contest, ...]:
    """The contests where players set their cards as two hands."""
    foul = "the five cards must outrank the two, or the player has fouled and has neither hand"
    pair = "the two-card hand is a pair or high cards"
    return (
        Contest("high", high, "five cards", "five-card hand", "set-five", (foul,)),
        Contest("low", high, "two cards", "two-card hand", "set-two", (pair,)),
    )
