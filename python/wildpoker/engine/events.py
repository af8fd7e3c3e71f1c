"""The log of a hand, from which histories and each seat's view of the past are made."""

from collections.abc import Callable
from typing import NamedTuple

from ..cards import UNKNOWN, cards_text

_WORDS = {
    "ante": "{seat} antes {amount}",
    "blind": "{seat} posts a blind of {amount}",
    "bring-in": "{seat} brings in for {amount}",
    "down": "{seat} gets {cards} down",
    "up": "{seat} gets {cards} up",
    "board": "The board gets {cards}",
    "table": "{cards} is on offer",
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
    "muck": "{seat} does not show",
    "rake": "The rake is {amount}",
    "win": "{seat} wins {amount}",
    "carry": "The next hand starts with {amount} in the pot",
    "royalty": "{seat} pays a royalty of {amount} to {payee}",
}
_SECRET_WORDS = {
    "expose": "{seat} secretly picks {cards} to expose",
    "declare": "{seat} secretly declares {half}",
}
UNKNOWN_HALF = "?"


class Event(NamedTuple):
    """One thing that happened. An event that was a decision has the `kind` of its action.

    `public` is `cards` as the other seats saw them, or `None` if all did. The `payee` sees all that
    the seat does, which is no more than the others if the event `is_blind`. A `secret` choice is
    shown later by another event; of a secret throw the others see nothing at all.
    """

    kind: str
    seat: int | None = None
    amount: int = 0
    cards: bytes = b""
    public: bytes | None = None
    secret: bool = False
    half: str = ""
    payee: int | None = None
    is_blind: bool = False

    def text(self, name: Callable[[int], str] = "Seat {}".format) -> str:
        """The event in words, with a `name` for each seat."""
        words = (_SECRET_WORDS.get(self.kind) if self.secret else None) or _WORDS[self.kind]
        return words.format(
            seat=name(self.seat or 0),
            payee=name(self.payee or 0),
            amount=self.amount,
            cards=cards_text(self.cards) or "nothing",
            half=self.half,
        )


def face_down(count: int) -> bytes:
    """So many cards, as those who cannot see them see them."""
    return bytes((UNKNOWN,)) * count


class Log(list[Event]):
    """The dealer's events, in order."""

    def __init__(self) -> None:
        super().__init__()
        self._choices: dict[tuple[str, int], int] = {}
        # Each with the one seat that learnt of it, or `None` if all did.
        self._disclosed: dict[int, tuple[Event, int | None]] = {}

    def append_hidden_choice(self, choice: str, seat: int, event: Event) -> None:
        """Logs a choice that `disclose` may make public later, by the same name."""
        self._choices[choice, seat] = len(self)
        self.append(event)

    def disclose(
        self, choice: str, seat: int, known: int | None = None, to: int | None = None
    ) -> None:
        """Notes that the seat's last such choice, or its first `known` cards, is now public.

        If it is disclosed `to` one seat, the others learn nothing.
        """
        index = self._choices[choice, seat]
        event = self[index]
        cards = event.cards[:known].ljust(len(event.public or b""), face_down(1))
        self._disclosed[index] = event._replace(cards=cards, public=None), to

    def disclose_card(self, index: int, card: int) -> None:
        """Notes that the one card of a blind event has been turned, and proved to be `card`."""
        self[index] = event = self[index]._replace(cards=bytes((card,)))
        self._disclosed[index] = event._replace(public=None), None

    def seen_by(self, viewer: int | None, hindsight: bool = False) -> list[Event]:
        """The events as a seat or a spectator saw them.

        With `hindsight`, what was hidden is filled in as far as it has been shown since.
        """
        later = self._disclosed.items() if hindsight else ()
        disclosed = {index: event for index, (event, to) in later if to in (None, viewer)}
        seen, payees = [], () if viewer is None else (viewer,)
        for index, event in enumerate(self):
            is_public = event.public is None and not event.secret
            if is_public or (viewer == event.seat and not event.is_blind) or event.payee in payees:
                seen.append(event)
            elif index in disclosed:
                seen.append(disclosed[index])
            elif event.kind != "throw":
                half = event.half and UNKNOWN_HALF
                seen.append(event._replace(cards=event.public or b"", half=half))
        return seen
