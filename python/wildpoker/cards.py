"""Cards, their codes and their names. Card text is read in Rust."""

import functools
import re
from collections.abc import Sequence
from typing import Any, NoReturn, SupportsIndex, TypeAlias, final

import numpy as np

from ._core import read_cards
from .checks import is_whole_number, whole_number
from .errors import CardError, RulesError
from .text import quote

RANKS = "23456789TJQKA"
SUITS = "cdhs"
RANK_NAMES = (
    *("deuce", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
RANK_PLURALS = tuple(name + ("es" if name == "six" else "s") for name in RANK_NAMES)
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
COLOURS = {"red": (1, 2), "black": (0, 3)}

FIRST_JOKER = 52
PLAIN_JOKERS = range(FIRST_JOKER, 58)
# For `bytes.translate`, since nobody can tell plain jokers apart.
AS_ONE_JOKER = bytes.maketrans(bytes(PLAIN_JOKERS), bytes([FIRST_JOKER] * len(PLAIN_JOKERS)))
UNKNOWN = 254
NO_CARD = 255
FLOP = 3
MAX_CARDS = 16
"""The most cards that one hand is chosen from."""

_USUAL_BOARD_TEXT = len("As Ks Qs Js Ts")  # Text this short is taken as one board.
_LONGEST_TEXT = 5000  # Longer text is left whole, for `read_cards` to refuse.
# From the strongest separator: in `As,Kd,2c / 3h,4h,5h` only the slash divides the boards.
_BREAKS = (r"[/|]", r"\n", r"[][(){}]", ";", r"""["'‘’“”]""", ",", r"\s")
_SINGLE_CARDS = r"(?a)\w\w(?: \w\w)*"
_TEXTS = (
    *(rank + suit for rank in RANKS for suit in SUITS),
    *("Xx" for _ in PLAIN_JOKERS),
    *(f"X{kind}" for kind in "rb" + SUITS),
)


@final
@functools.total_ordering
class Card:
    """One card, from its text or its code: `Card("Ks")`, `Card(47)`.

    `str(card)` is the text and `int(card)` the code. Cards sort by code.
    """

    __slots__ = ("_code",)
    _code: int

    def __new__(cls, card: "Card | str | SupportsIndex") -> "Card":
        if not isinstance(card, str):
            try:
                return DECK[whole_number(card, "a card's code", 0, len(DECK) - 1, CardError)]
            except (TypeError, CardError):
                parse_cards([card])  # Its error says how to convert another library's card.
                raise
        cards = parse_cards(card)
        if len(cards) != 1:
            raise CardError(f"{quote(card)} is {len(cards)} cards, not one")
        return cards[0]

    @property
    def rank(self) -> str | None:
        """One of `23456789TJQKA`, or `None` for a joker."""
        return RANKS[self._code // 4] if self._code < FIRST_JOKER else None

    @property
    def suit(self) -> str | None:
        """One of `cdhs`, or `None` for a joker that has no one suit."""
        suit = _TEXTS[self._code][1]
        return suit if suit in SUITS else None

    def __index__(self) -> int:
        return self._code

    def __lt__(self, other: "Card") -> bool:
        return self._code < other._code if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return self._code  # Not the address, so that a set of cards has one order in every run.

    def __str__(self) -> str:
        return _TEXTS[self._code]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        # The plain jokers share a text, so only their codes tell them apart.
        return f"Card({self._code})" if self._code in PLAIN_JOKERS[1:] else f"Card('{self}')"

    def __reduce__(self) -> tuple[type["Card"], tuple[int]]:
        return Card, (self._code,)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    __delattr__ = __setattr__


def _make(code: int) -> Card:
    card = object.__new__(Card)
    object.__setattr__(card, "_code", code)
    return card


DECK = tuple(_make(code) for code in range(len(_TEXTS)))
"""The only `Card`s that there are, by code."""

CardsLike: TypeAlias = (
    str | Sequence[Card | str | SupportsIndex] | np.ndarray[Any, np.dtype[np.integer[Any]]]
)


def parse_cards(text: CardsLike) -> tuple[Card, ...]:
    """The cards in a text such as `"As Kd"`, `"as,10h"`, `"A♠K♦"`, `"SA DK"` or `"ace of spades"`.

    Each plain joker is a different one. A card given twice is a `DuplicateCardError`.
    """
    return tuple(DECK[code] for code in read_cards([text], ["the cards"], False)[0])


def count_cards(text: str) -> int:
    """How many cards a text is, which is 0 if it is anything else."""
    try:
        return len(read_cards([text], ["the cards"], True)[0])
    except CardError:
        return 0


def split_groups(text: str) -> list[str]:
    """The groups that separators make in a text of cards. Single cards alone are one group."""
    if len(text) > _LONGEST_TEXT or re.fullmatch(_SINGLE_CARDS, text):
        return [text]
    for sign in _BREAKS:
        parts = [part for part in re.split(sign, text) if re.search(r"[^\s,;]", part)]
        if len(parts) > 1 and sum(map(count_cards, parts)) > len(parts):
            return parts
    return [text]


def count_groups(text: str, least: int) -> int:
    """How many groups of at least so many cards a text sets apart."""
    return sum(count_cards(group) >= least for group in split_groups(text))


def check_one_board(board: object) -> None:
    """Outside a game all board cards play together, so two flops would be mixed."""
    if isinstance(board, str) and len(board) > _USUAL_BOARD_TEXT and count_groups(board, FLOP) > 1:
        raise CardError(
            "the board is in groups that may be several boards: rank the hand with each by itself, "
            "or settle a showdown; for one board, give its cards as one run"
        )


def known_cards(codes: Sequence[int]) -> tuple[Card | None, ...]:
    """The cards of codes, with `None` for each that is not known."""
    return tuple([None if code == UNKNOWN else DECK[code] for code in codes])


def card_text(code: int) -> str:
    """The text of a card's code, which is `??` for a card not known."""
    return "??" if code == UNKNOWN else _TEXTS[code]


def cards_text(codes: Sequence[int], starred: int = 0) -> str:
    """The texts of codes, with spaces between them, and a star on those in the mask `starred`."""
    if starred:
        return " ".join([card_text(code) + "*" * (starred >> code & 1) for code in codes])
    return " ".join(map(card_text, codes))


def with_jokers(cards: CardsLike) -> CardsLike:
    """For text in which `xx` cannot be a card not known, and so is a joker in any letter case."""
    return re.sub("xx", "Xx", cards, flags=re.IGNORECASE) if isinstance(cards, str) else cards


def read_jokers(jokers: int | CardsLike | None) -> bytes:
    """The sorted codes of the jokers in a deck, from a count of plain ones or their text."""
    if jokers is None or (isinstance(jokers, str) and jokers.strip().lower() == "none"):
        return b""
    if is_whole_number(jokers) or not isinstance(jokers, str | Sequence | np.ndarray):
        count = whole_number(jokers, "jokers", 0, len(PLAIN_JOKERS), RulesError)
        return bytes(PLAIN_JOKERS[:count])
    codes = read_cards([with_jokers(jokers)], ["jokers"], False)[0]
    for code in codes:
        if code < FIRST_JOKER:
            raise RulesError(f"{card_text(code)} is not a joker: give Xx, Xr, Xb, Xc, Xd, Xh or Xs")
    return bytes(sorted(codes))
