"""One line of a history's actions."""

import re
from fractions import Fraction
from typing import NamedTuple

from .._core import read_cards
from ..checks import one_of
from ..engine.actions import ANY_DECLARATION, CARD_KINDS
from ..engine.deck import BOARD, TABLE
from ..engine.log import UNKNOWN_HALF, face_down
from ..errors import HistoryError
from ..text import did_you_mean, quote
from .amounts import read_amount, read_decimal

DEALS = {"dh": None, "db": BOARD, "dt": TABLE}
"""The dealer's verbs, and where the cards go if it is not to a player."""

# What follows each verb: nothing, an amount, a half, cards, or cards that may be left out.
_STANDARD = {
    "dh": "cards",
    "db": "cards",
    "pb": "",
    "cbr": "an amount",
    "cc": "",
    "f": "",
    "sd": "any cards",
    "sm": "any cards",
}
OWN_VERBS = {
    "freeze": "",
    "pay": "",
    "pass": "",
    **{kind: "cards" for kind in CARD_KINDS if kind != "discard"},
    "arrange": "any cards",
    "declare": "high, low or both; or in or out",
    "forfeit": "",
}
"""What a player may do that PHH has no verb for. Each is the kind of its action."""

_OWN = _STANDARD | OWN_VERBS | {"dt": "cards"}
_PLAYER = re.compile(r"p([0-9]{1,3})")
_NUMBER = re.compile(r"[0-9]*\.?[0-9]+(?:e[-+]?[0-9]{1,3})?|[0-9]+\.", re.IGNORECASE)
_HALF_KNOWN = re.compile(r"[2-9TJQKA]\?|\?[cdhs?]", re.IGNORECASE)
_MAX_TEXT = 200


class Line(NamedTuple):
    """One action, which is the history's `number`th. `place` is a seat, `BOARD` or `TABLE`.

    An `sm` with no `detail` is a muck.
    """

    number: int
    text: str
    verb: str
    place: int
    detail: str = ""
    cards: bytes = b""
    amount: int | Fraction = 0


def player(seat: int) -> str:
    """What a history calls a seat."""
    return f"p{seat + 1}"


def read_line(number: int, text: object, players: int, standard: bool) -> Line | None:
    """The action in a text, or `None` for one that is empty or only a comment."""
    if not isinstance(text, str):
        raise HistoryError("an action must be text")
    said = text.partition("#")[0].strip()
    if not said:
        return None
    if len(said) > _MAX_TEXT:
        raise HistoryError(f"an action has at most {_MAX_TEXT} characters before its comment")
    actor, verb, *rest = [*said.split(), ""]
    grammar, by_dealer = _STANDARD if standard else _OWN, actor.lower() == "d"
    seat = None if by_dealer else _seat(actor, players)
    verbs = [each for each in grammar if (each in DEALS) == by_dealer]
    if verb.lower() not in verbs:
        raise HistoryError(f"unknown action {quote(verb)}{did_you_mean(verb, verbs)}")
    verb = verb.lower()
    place = DEALS[verb] if seat is None else seat
    if place is None:
        place = _seat(rest.pop(0), players)
    return _with_detail(Line(number, text, verb, place, " ".join(rest).strip()), grammar[verb])


def _seat(word: str, players: int) -> int:
    found = _PLAYER.fullmatch(word.lower())
    if found is None or not 1 <= int(found[1]) <= players:
        raise HistoryError(f"{quote(word)} is not a player: they are p1 to p{players}")
    return int(found[1]) - 1


def _with_detail(line: Line, needed: str) -> Line:
    detail = line.detail
    if not detail:
        if needed not in ("", "any cards"):
            raise HistoryError(f"{line.verb} needs {needed}")
        return line
    if not needed:
        raise HistoryError(f"nothing may follow {line.verb}")
    if line.verb == "cbr":
        number = read_decimal(detail) if _NUMBER.fullmatch(detail) else detail
        return line._replace(amount=read_amount(number, "the amount"))
    if line.verb == "declare":
        if detail == UNKNOWN_HALF:
            return line
        return line._replace(detail=one_of(detail, "declaration", ANY_DECLARATION, HistoryError))
    if line.verb == "sm" and detail == "-":
        return line
    cards = read_cards([_HALF_KNOWN.sub("??", detail)], ["the action"], True)[0]
    if not cards:
        raise HistoryError(f"{quote(detail)} is not cards")
    if line.verb == "sm" and "?" in detail:
        # `Q?` was shown, but is not known. Only `??` says that a player kept a card hidden.
        half_known = sum(card != "??" for card in _HALF_KNOWN.findall(detail))
        cards = cards.replace(face_down(1), b"", half_known)
    return line._replace(cards=cards)
