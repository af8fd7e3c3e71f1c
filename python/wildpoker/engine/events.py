"""What happened in a hand, as a player is told it."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from ..cards import Card, known_cards
from .log import UNKNOWN_HALF, Entry

_WORDS = {
    "ante": "{seat} antes {amount}",
    "blind": "{seat} posts a blind of {amount}",
    "bring-in": "{seat} brings in for {amount}",
    "down": "{seat} gets {cards} down",
    "up": "{seat} gets {cards} up",
    "board": "The board gets {cards}",
    "offer": "{cards} is on offer",
    "reshuffle": "The discards and folded hands are shuffled",
    "fold": "{seat} folds",
    "check": "{seat} checks",
    "call": "{seat} calls {amount}",
    "bet": "{seat} bets {amount}",
    "raise": "{seat} raises to {amount}",
    "freeze": "{seat} freezes the betting at {amount}",
    "pay": "{seat} pays {amount}",
    "pass": "{seat} passes",
    "discard": "{seat} discards {cards}",
    "expose": "{seat} exposes {cards}",
    "take": "{seat} takes {cards}",
    "give": "{seat} picks {cards} to give",
    "gift": "{payee} gets {cards} from {seat}",
    "arrange": "{seat} arranges {cards}",
    "declare": "{seat} declares {half}",
    "forfeit": "{seat} forfeits",
    "show": "{seat} turns up {cards}",
    "declared": "{seat} declared {half}",
    "throw": "{seat} throws away {cards}",
    "out": "{seat} is put out by {cards}",
    "bounty": "{seat} pays {amount} to {payee}",
    "return": "{seat} takes back {amount}, which nobody called",
    "unopened": "Nobody opens",
    "washout": "{seat} has {cards} up, which washes the hand out",
    "showdown": "{seat} shows {cards}",
    "ghost": "The ghost has {cards}",
    "muck": "{seat} does not show",
    "rake": "The rake is {amount}",
    "win": "{seat} wins {amount}",
    "match": "{seat} matches the pot with {amount}",
    "carry": "The next hand starts with {amount} in the pot",
    "royalty": "{seat} pays a royalty of {amount} to {payee}",
}
_SECRET_WORDS = {
    "expose": "{seat} secretly picks {cards} to expose",
    "declare": "{seat} secretly declares {half}",
}


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened in a hand, as one seat saw it. `str()` puts it in words.

    Attributes:
        kind: What happened. A decision has the `kind` of its action.
        seat: To whom or by whom, or `None` for the table as a whole.
        amount: The chips that moved or, for a bet, a raise or a freeze, the total for the round.
        cards: Its cards, with `None` for each that was hidden.
        half: What was declared, if that is known.
        payee: The seat that got the chips or the cards, where they go from one seat to another.
        secret: Whether it was done in secret.
        round: The betting round of a move, a blind or a bring-in, counted from 0.
    """

    kind: str
    seat: int | None = None
    amount: int = 0
    cards: tuple[Card | None, ...] = ()
    half: str | None = None
    payee: int | None = None
    secret: bool = False
    round: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        values = {it.name: getattr(self, it.name) for it in fields(self)}
        return values | {"cards": [card and str(card) for card in self.cards]}

    def __str__(self) -> str:
        return event_words(self, "Seat {}".format)


@lru_cache(maxsize=4096)
def event_of(entry: Entry) -> Event:
    return Event(
        kind=entry.kind,
        seat=entry.seat,
        amount=entry.amount,
        cards=known_cards(entry.cards),
        half=entry.known_half,
        payee=entry.payee,
        secret=entry.secret,
        round=entry.round,
    )


def event_words(event: Event, name: Callable[[int], str], cards: str = "") -> str:
    """An event in words, with a `name` for each seat, and any other words for its `cards`."""
    words = (_SECRET_WORDS.get(event.kind) if event.secret else None) or _WORDS[event.kind]
    return words.format(
        seat=name(event.seat or 0),
        payee=name(event.payee or 0),
        amount=event.amount,
        cards=cards or " ".join([str(card or "??") for card in event.cards]) or "nothing",
        half=event.half or UNKNOWN_HALF,
    )
