"""One line of a pay table."""

import dataclasses
from collections.abc import Sequence
from typing import TypeAlias

from .._core import read_cards
from ..cards import FIRST_JOKER, PLAIN_JOKERS, RANKS, CardsLike, card_text
from ..checks import is_whole_number, one_line, one_of
from ..errors import RulesError, WildPokerError
from ..text import listing, nearest, quote
from ..wilds.parsing import read_ranks, read_wild
from .pays import Pay, PayLike, read_pay, written

SIZE = 5
MAX_NAME = 100
NO_PAY = "no pay"
"""What tables and JSON call the hands that no line pays."""

OF_A_KIND = ("five of a kind", "four of a kind", "three of a kind", "pair")
HANDS = (
    *("natural royal", "wild royal", "straight flush", "full house", "flush", "straight"),
    *("two pair", *OF_A_KIND),
)

RanksLike: TypeAlias = str | int | Sequence[str | int]


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class Line:
    """What a hand must be, and what it then pays: `Line(80, "four of a kind", ranks="A")`.

    Attributes:
        pays: For a stake of one, and including the stake. It is kept as an `int` or a `Fraction`.
        hand: "natural royal", "wild royal", "five of a kind", "straight flush", "four of a kind",
            "full house", "flush", "straight", "three of a kind", "two pair" or "pair".
        ranks: The ranks that so many of a kind may have, such as `"J Q K A"`.
        kicker: The ranks that the fifth card may have, beside four of a kind or four in `holds`.
        holds: In place of `hand`, cards that must all be there, such as `"2c 2d 2h 2s joker"`.
        name: By default its hand or its cards, with any ranks and kicker.
    """

    pays: Pay
    hand: str | None
    ranks: str | None
    kicker: str | None
    holds: str | None
    name: str

    def __init__(
        self,
        pays: PayLike,
        hand: str | None = None,
        *,
        ranks: RanksLike | None = None,
        kicker: RanksLike | None = None,
        holds: CardsLike | None = None,
        name: str | None = None,
    ) -> None:
        called = next((it for it in (name, hand, holds) if isinstance(it, str) and it), None)
        place = f"{line_words(called)}: " if called else "a pay line: "
        try:
            vars(self).update(
                pays=read_pay(pays),
                hand=None if hand is None else _read_hand(hand),
                ranks=None if ranks is None else _read_ranks(ranks, "ranks"),
                kicker=None if kicker is None else _read_ranks(kicker, "kicker"),
                holds=None if holds is None else _read_holds(holds),
            )
            self._check_fields_fit()
            vars(self)["name"] = self._usual_name if name is None else _read_name(name)
        except WildPokerError as fault:
            raise RulesError._around(fault, place) from None
        except TypeError as fault:
            raise TypeError(f"{place}{fault}") from None

    def _check_fields_fit(self) -> None:
        if (self.hand is None) == (self.holds is None):
            both = "" if self.hand is None else ", not both"
            raise RulesError(f"give a hand, or the cards that it holds{both}")
        if self.ranks and self.hand not in OF_A_KIND:
            raise RulesError(f"ranks are only for {listing(map(quote, OF_A_KIND), 'or')}")
        if self.kicker and self.hand != "four of a kind" and len(self._held) != SIZE - 1:
            raise RulesError("a kicker is the fifth card, so it needs four of a kind or four cards")

    @property
    def _usual_name(self) -> str:
        details = [it for it in (self.ranks, self.kicker and f"kicker {self.kicker}") if it]
        return f"{self.hand or self.holds}" + (f" ({', '.join(details)})" if details else "")

    @property
    def _held(self) -> bytes:
        return read_cards([self.holds or ""], ["holds"], False)[0]

    def _lower(self, denominator: int) -> tuple[str | None, int, int, int, str, float]:
        """The line for Rust. `denominator` makes all the pays of its table whole."""
        ranks, kicker = (read_wild(it or " ".join(RANKS)) for it in (self.ranks, self.kicker))
        hand, held = self.hand and self.hand.replace(" ", "-"), sum(1 << it for it in self._held)
        return hand, ranks, kicker, held, str(self.pays * denominator), float(self.pays)

    def _fields(self) -> dict[str, int | float | str]:
        """The fewest arguments that make it."""
        fields = vars(self) | {"pays": written(self.pays)}
        if self.name == self._usual_name:
            del fields["name"]
        return {key: value for key, value in fields.items() if value is not None}

    def __repr__(self) -> str:
        arguments = (
            repr(value) if key in ("pays", "hand") else f"{key}={value!r}"
            for key, value in self._fields().items()
        )
        return f"Line({', '.join(arguments)})"


def line_words(name: str) -> str:
    """A line as an error names it."""
    return f"pay line {quote(name, MAX_NAME)}"


def _read_hand(hand: object) -> str:
    if isinstance(hand, str) and hand.strip().lower() in ("royal", "royal flush"):
        raise RulesError(f"unknown hand {quote(hand)}; choose 'natural royal' or 'wild royal'")
    try:
        return one_of(hand, "hand", HANDS)
    except RulesError as fault:
        advice = "" if nearest(str(hand), HANDS) else "; other lines are made with ranks or holds"
        raise RulesError(f"{fault}{advice}") from None


def _read_ranks(ranks: object, name: str) -> str:
    items = ranks if isinstance(ranks, list | tuple | set | frozenset) else [ranks]
    if len(items) > len(RANKS):
        raise RulesError(f"{name} has {len(items):,} items, and there are {len(RANKS)} ranks")
    try:
        each = (read_ranks(quote(int(it)) if is_whole_number(it) else it) for it in items)
        return read_ranks(" ".join(each))
    except RulesError as fault:
        raise RulesError(f"{name}: {fault}, with spaces between them") from None


def _read_holds(holds: CardsLike) -> str:
    codes = sorted(read_cards([holds], ["holds"], False)[0])
    if not 1 <= len(codes) <= SIZE:
        raise RulesError(f"holds must have one to five cards, not {len(codes)}")
    if codes[-1] > PLAIN_JOKERS[-1]:
        raise RulesError(f"the deck lacks {card_text(codes[-1])}: its jokers are plain ones")
    return " ".join("joker" if code >= FIRST_JOKER else card_text(code) for code in codes)


def _read_name(name: object) -> str:
    text = one_line(name, "name", MAX_NAME).strip()
    if not text:
        raise RulesError("a name cannot be empty")
    if text.casefold() == NO_PAY:
        raise RulesError("that name is kept for the hands that no line pays")
    return text
