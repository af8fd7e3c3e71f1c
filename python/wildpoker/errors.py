"""One class for each kind of mistake that a caller can make."""

from collections.abc import Callable
from typing import NamedTuple, Self


class SeatName(NamedTuple):
    """A seat in a message, which a history or a terminal may call something else."""

    seat: int
    word: str = "seat"

    def __str__(self) -> str:
        return f"{self.word} {self.seat}"


class Argument(NamedTuple):
    """An argument that a message advises, which the command knows as a flag."""

    name: str
    value: int | str | None = None

    def __str__(self) -> str:
        if isinstance(self.value, str):
            return f'{self.name}="{self.value}"'
        return self.name if self.value is None else f"{self.name}={self.value:_}"


class WildPokerError(ValueError):
    """The base of every error that bad input raises, other than `TypeError`.

    The place that its message names is also in `file`, `line`, `row`, `hand`, `action`, `move`
    and `seat`. Each is `None` where it does not apply.
    """

    file: str | None = None
    line: int | None = None
    row: int | None = None
    hand: str | None = None
    action: int | None = None
    move: int | None = None
    seat: int | None = None

    def __init__(self, *pieces: object, **place: object) -> None:
        super().__init__("".join(map(str, pieces)))
        vars(self).update(place, _pieces=pieces)

    @classmethod
    def _around(cls, cause: Exception, start: str, **place: object) -> Self:
        """An error with the message and the place of `cause`, within a wider place."""
        known = vars(cause).copy() if isinstance(cause, WildPokerError) else {"_pieces": [cause]}
        return cls(start, *known.pop("_pieces"), **known | place)


def reworded(error: WildPokerError, word: Callable[[object], object]) -> str:
    """An error's message, with what `word` gives for each of its pieces."""
    return "".join(str(word(piece)) for piece in vars(error)["_pieces"])


def with_names(error: WildPokerError, name: Callable[[int], str]) -> str:
    """An error's message, with a name for each seat."""
    return reworded(error, lambda it: name(it.seat) if isinstance(it, SeatName) else it)


class CardError(WildPokerError):
    """Something given as a card is not one, or there are too many or too few cards."""


class DuplicateCardError(CardError):
    """One card is in two places."""


class RulesError(WildPokerError):
    """A rule, game or option is unknown or cannot work."""


class DealError(WildPokerError):
    """The cards do not fit the game."""


class UnknownCardError(CardError, DealError):
    """`??` where a card must be known, which is both a bad card and an incomplete deal."""


class IllegalActionError(WildPokerError):
    """An action is not allowed now."""


class BotError(WildPokerError):
    """A bot in a match raised an error, or made an illegal move.

    `bot` is its place in the list of bots, and `saved` is the hand at that decision, as
    `Play.from_json` reads it.
    """

    bot: int
    saved: str


class HistoryError(WildPokerError):
    """A hand history or a saved record is broken."""
