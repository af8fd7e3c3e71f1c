"""How the user wrote each seat, so that a result can show it in the same way."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from .._core import Deal
from ..cards import cards_text, count_cards
from ..errors import DealError
from ..text import printable, quote

MAX_NAME = 100

Entered: TypeAlias = bytes | list[bytes]
"""A hand's codes: those of a sequence, or of the pieces of a text, alternately up and down."""

_WEIGHT = re.compile(r"\s*(?:[01]?\.\d+|[01])\s*(?:[,;]|$)")
_RUN_OF_CARDS = re.compile(r"(?:(?:10|[2-9TJQKA])[cdhs♣♦♥♠]){2}")
_LONGEST_TEXT = 5000


class Label(NamedTuple):
    """A seat's `name`, if it has one, and its cards in the order `typed`, if it had no brackets."""

    name: str | None = None
    typed: bytes | None = None
    is_sequence: bool = False

    def cards(self, deal: Deal, seat: int) -> str | None:
        """The cards that the seat holds in the order typed, or `None` if brackets may be shown."""
        if self.typed is None:
            return None
        held, kept = deal.cards(seat), bytearray()
        for card in self.typed + held:
            if kept.count(card) < held.count(card):
                kept.append(card)
        return cards_text(kept)


class Labels(Sequence[Label]):
    """Each seat's `Label`, made only if a result is shown. `names` is empty if none has one."""

    def __init__(self, hands: Sequence[Entered], names: Sequence[str | None]) -> None:
        self._hands, self._names = hands, names

    def __len__(self) -> int:
        return len(self._hands)

    def __getitem__(self, seat: Any) -> Any:
        hand, name = self._hands[seat], self._names[seat] if self._names else None
        if isinstance(hand, bytes):
            return Label(name, hand, is_sequence=True)
        return Label(name, hand[0] if len(hand) == 1 else None)


def split_name(hand: Any, place: str) -> tuple[str | None, Any]:
    """The name that a hand's text starts with, as in `"Ann: As Kd"`, and the rest."""
    if not isinstance(hand, str) or len(hand) > _LONGEST_TEXT:
        return None, hand
    name, colon, rest = hand.replace("：", ":").partition(":")
    if not (name and colon) or _WEIGHT.match(rest):
        return None, hand
    name, (*names, cards) = printable(name.strip()), rest.split(":")
    # Anything else is a range, whose colons are its own, or is refused as cards.
    if count_cards(cards) or not cards.strip():
        if len(name) > MAX_NAME:
            raise DealError(f"{place}: a name has at most {MAX_NAME} characters")
        before = ":".join([name, *names])
        if _has_several_cards(before) or any(len(it.split()) > 1 for it in names):
            raise DealError(
                f"{place}: {quote(before)} is before a colon, where one name goes; "
                "give each hand of a showdown by itself, and the board apart"
            )
    return name or None, rest


def _has_several_cards(name: str) -> bool:
    """`JD` and `Thad` are names, but `AhKh` is not."""
    words = [] if name.isalnum() else re.split(r"[\s,;:]+", name)
    single = [word for word in words if count_cards(word) == 1]
    return len(single) > 1 or _RUN_OF_CARDS.search(name) is not None


def seat_names(labels: Sequence[Label], players: int, unnamed: str) -> list[str]:
    """A name for each seat. `unnamed` formats a seat number; equal names get theirs too."""
    given = [label.name for label in labels] or [None] * players
    return [
        unnamed.format(seat) if name is None else name + f" (seat {seat})" * (given.count(name) > 1)
        for seat, name in enumerate(given)
    ]
