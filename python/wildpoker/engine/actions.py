"""What a player may do, and its text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeAlias

from .._core import read_cards
from ..cards import (
    DECK,
    FIRST_JOKER,
    PLAIN_JOKERS,
    UNKNOWN,
    Card,
    CardsLike,
    cards_text,
    with_jokers,
)
from ..checks import one_of, whole_number, wrong_type
from ..errors import CardError, DuplicateCardError, IllegalActionError
from ..showdown.frozen import with_fields
from ..spec.contests import DECLARATIONS, IN_OR_OUT
from ..spec.fields import MAX_PLAYERS
from ..text import did_you_mean, quote
from .chips.stakes import MAX_CHIPS

WAGERS = ("bet", "raise")
CARD_KINDS = ("discard", "expose", "take", "give", "arrange")
KINDS = ("fold", "check", "call", "freeze", *WAGERS, "pay", "pass", *CARD_KINDS, "declare")
ANY_DECLARATION = (*DECLARATIONS, *IN_OR_OUT)

Choose: TypeAlias = Callable[[Iterable[Any], int], Iterable[tuple[Any, ...]]]
"""`itertools.combinations` or `permutations`."""

_MAX_TEXT = 400
_MAX_AMOUNT = MAX_PLAYERS * MAX_CHIPS
_AMOUNT = re.compile(r"[0-9]+")
_ALL_IN = re.compile(r"\s*+(?:all[-_ ]?in|shove|jam)\s*+", re.IGNORECASE)
# Patterns for what else players say, each with a space after it. "Draw" alone names no cards.
_OTHER_NAMES = {
    "fold": "muck",
    "check": "knock|rap|tap",
    "call": "see|flat(?: call)?",
    "bet": "bet to|open(?: for| to)?",
    "raise": "(?:raise|re-?raise|complete)(?: to)?|make it",
    "pay": "buy",
    "pass": "decline",
    "discard": r"(?:stands?[- ]pat|pat|stand|(?:discard|draw) (?:none|nothing|0))(?= $)"
    r"|(?:draw|exchange|swap|throw(?: away)?)(?= \S)",
    "expose": "roll|flip|turn up",
}


@dataclass(frozen=True, init=False)
class Action:
    """One choice: `Action("raise", 12)`, `Action("discard", cards="2c 7d")`, `Action("call")`.

    `str(action)` is its text, which `Action.parse` reads, and `kind` is the first word of that.
    The `amount` of a bet or raise is the player's total for the round; in a list of legal actions
    it is the least, and `max_amount` the most. `half` is what a player declares: high, low or both;
    or in or out.
    """

    kind: str
    amount: int | None
    max_amount: int | None = field(compare=False)
    cards: tuple[Card, ...]
    half: str | None
    _codes: bytes = field(init=False)

    def __init__(
        self,
        kind: str,
        amount: int | None = None,
        max_amount: int | None = None,
        *,
        cards: CardsLike = (),
        half: str | None = None,
    ) -> None:
        kind = one_of(kind, "action", KINDS, IllegalActionError)
        codes = read_cards([with_jokers(cards)], ["the action"], True)[0]
        if (kind in WAGERS) != (amount is not None):
            need = "needs the player's total for the round" if kind in WAGERS else "has no amount"
            raise IllegalActionError(f"{kind} {need}")
        if (kind == "declare") != (half is not None):
            raise IllegalActionError(
                "declare, and no other action, needs high, low or both; or in or out"
            )
        if codes and kind not in CARD_KINDS:
            raise IllegalActionError(f"{kind} has no cards")
        if amount is not None:
            amount = _amount(amount)
            max_amount = amount if max_amount is None else _amount(max_amount)
        if half is not None:
            half = one_of(half, "declaration", ANY_DECLARATION, IllegalActionError)
        _fill(self, kind, amount, None if amount is None else max_amount, codes, half)

    @classmethod
    def parse(cls, text: str) -> "Action":
        """The action that a text such as `"raise 12"` or `"discard 2c 7d"` names."""
        if not isinstance(text, str):
            raise wrong_type("an action's text", "text", text)
        if len(text) > _MAX_TEXT:
            raise IllegalActionError(f"an action has at most {_MAX_TEXT} characters")
        return _parse(text)

    def __str__(self) -> str:
        detail = self.half or cards_text(self._codes) if self.amount is None else str(self.amount)
        return f"{self.kind} {detail}" if detail else self.kind

    def __repr__(self) -> str:
        span = "" if self.max_amount == self.amount else f" to {self.max_amount}"
        return f"<Action {self}{span}>"


def _amount(value: object) -> int:
    amount = whole_number(value, "an amount", 0, None, IllegalActionError)
    if amount > _MAX_AMOUNT:
        raise IllegalActionError("that amount is more than any stack")
    return amount


def _fill(
    action: Action, kind: str, least: int | None, most: int | None, codes: bytes, half: str | None
) -> Action:
    codes = anonymous(codes)
    cards = tuple([DECK[code] for code in codes if code != UNKNOWN])
    # The class is frozen, and this is faster than one `object.__setattr__` for each field.
    vars(action).update(
        kind=kind, amount=least, max_amount=most, cards=cards, half=half, _codes=codes
    )
    return action


def anonymous(codes: bytes) -> bytes:
    """`codes` with the plain jokers numbered afresh, as their codes would leak hidden cards."""
    if not codes or max(codes) < FIRST_JOKER:
        return codes
    fresh = iter(PLAIN_JOKERS)
    return bytes(next(fresh) if code in PLAIN_JOKERS else code for code in codes)


def codes_of(action: Action) -> bytes:
    """The codes of an action's cards, including any that a history does not know."""
    return action._codes


def with_cards(kind: str, codes: bytes) -> Action:
    """An action with cards that are already checked."""
    return _fill(object.__new__(Action), kind, None, None, codes, None)


def with_each_choice(kind: str, codes: bytes, choose: Choose, sizes: Iterable[int]) -> list[Action]:
    """`with_cards` for each choice among some natural cards, with less work for each."""
    actions, blank, held = [], dict(vars(with_cards(kind, b""))), [DECK[code] for code in codes]
    for size in sizes:
        for chosen, cards in zip(choose(codes, size), choose(held, size), strict=True):
            fields = blank.copy()
            fields["cards"], fields["_codes"] = cards, bytes(chosen)
            actions.append(with_fields(Action, fields))
    return actions


@lru_cache(maxsize=1024)
def wager(kind: str, least: int, most: int) -> Action:
    """A bet or raise of any size from `least` to `most`."""
    return _fill(object.__new__(Action), kind, least, most, b"", None)


def nearest_size(legal: Action, total: int) -> Action:
    """The bet or raise within a `legal` one's sizes that is nearest to a total."""
    assert legal.amount is not None and legal.max_amount is not None
    total = min(max(total, legal.amount), legal.max_amount)
    return wager(legal.kind, total, total)


@lru_cache(maxsize=1024)
def _parse(text: str) -> Action:
    if is_all_in(text):
        raise IllegalActionError("all in depends on the stack, so only Play.apply reads it")
    word, *rest = _with_usual_kind(text).split(maxsplit=1) or [""]
    kind, detail = word.lower(), "".join(rest).strip()
    if kind not in KINDS:
        raise IllegalActionError(f"unknown action {quote(word)}{did_you_mean(kind, KINDS)}")
    if not detail:
        return Action(kind)
    if kind == "declare":
        return Action(kind, half=detail)
    if kind in WAGERS:
        if not _AMOUNT.fullmatch(detail):
            raise IllegalActionError(f"{kind} needs a whole number of chips, not {quote(detail)}")
        return Action(kind, int(detail))
    if kind not in CARD_KINDS:
        raise IllegalActionError(f"nothing may follow {kind}")
    try:
        return Action(kind, cards=detail)
    except DuplicateCardError as error:
        raise IllegalActionError(str(error)) from error
    except CardError as error:
        # Its own message has a card as an example, which a player could take for a hidden one.
        raise IllegalActionError(f"cannot read {quote(detail)} as cards: name each") from error


def is_all_in(text: str) -> bool:
    """Whether a text asks to go all in, which means a different action at each decision."""
    return _ALL_IN.fullmatch(text) is not None


def _with_usual_kind(text: str) -> str:
    spaced = " ".join(text.split()) + " "
    for kind, pattern in _OTHER_NAMES.items():
        if found := re.match(f"(?:{pattern}) ", spaced, re.IGNORECASE):
            return f"{kind} {spaced[found.end() :]}"
    return text


FOLD, CHECK, CALL, FREEZE = map(Action, ("fold", "check", "call", "freeze"))
PAY, PASS = map(Action, ("pay", "pass"))
DECLARE_ACTIONS = tuple(Action("declare", half=half) for half in DECLARATIONS)
IN, OUT = (Action("declare", half=word) for word in IN_OR_OUT)
