"""A pot is a list of contests, which share it equally among those that somebody wins."""

from typing import Any, Literal, NamedTuple, TypeAlias

from ..rankings import HAND_SIZE, LOWS, hand_size
from ..rules import Rules

Half: TypeAlias = Literal["high", "low"]


class Contest(NamedTuple):
    """One share of a pot, and the hand that wins it.

    Attributes:
        half: What wild rules and declarations call it.
        rules: How its hands are ranked, apart from what is wild.
        name: Its heading in an explanation.
        hand_name: What wins it: "the best two-card hand".
        ways: The numbers of the game's ways that make its hands. With none, it is for one card.
        hand: Its `HandKind` in Rust: the best five, a hand that a player sets, or one card.
        notes: What the game's rules say of that hand, in place of the ways to make one.
    """

    half: Half
    rules: Rules
    name: str
    hand_name: str
    ways: tuple[int, ...]
    hand: str | dict[str, Any] = "best-five"
    notes: tuple[str, ...] = ()

    @property
    def is_for_a_card(self) -> bool:
        return not self.ways

    @property
    def is_low(self) -> bool:
        return self.rules.ranking in LOWS and not self.is_for_a_card

    @property
    def needs_five(self) -> bool:
        """Whether fewer than five cards are no hand at a showdown."""
        return self.is_low and self.size == HAND_SIZE

    @property
    def size(self) -> int:
        """The most cards that its hands play."""
        return hand_size(self.rules.ranking)
