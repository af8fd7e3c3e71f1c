"""The clauses of a range's term, which `:` and `!` join: a pattern, a span or a percentage."""

import itertools
import re
from typing import NamedTuple

from ...cards import RANKS, cards_text, count_cards, parse_cards
from ...errors import CardError, DuplicateCardError
from ...text import NUMBER, quote

ANY, WILD = "*", "W"
RANK = "[2-9TJQKAtjqka]"
VARIABLES = re.compile(r"[AKQJT2-9*]*+(?:[AKQJT2-9*]?[RONwxyzcdhs]){2,}+[AKQJT2-9*]*+")
"""Patterns of ProPokerTools and other tools for Omaha, such as `AxAy`, `RROO` and `sshh`."""

_TEN = re.compile("10|0(?=[cdhsCDHS])")
_PICTURED_CARD = re.compile("[\U0001f0a0-\U0001f0ff]")
_BRACKET = re.compile(r"[][(){}]")
_SHARES = re.compile(rf"(?:({NUMBER})%?-)?({NUMBER})%")
_PLACE = re.compile(rf"{RANK}[cdhsCDHS]?|X[xrbcdhs]|[Ww]|\?\?|[*xX?]")
_PLACES = re.compile(rf"(?:{_PLACE.pattern})++")
_FOUR_CARDS = re.compile(r"([^$]*)\$(.*)|(.+)(ds|ss|r)", re.IGNORECASE)
_TWO_CARDS = re.compile(r"([2-9TJQKAW*X]{2})([SO])", re.IGNORECASE)
_TWO_RANKS = rf"({RANK}{{2}})([soSO]?)"
_OPEN_SPAN = re.compile(f"{_TWO_RANKS}([+-])")
_SPAN = re.compile(f"{_TWO_RANKS}-{_TWO_RANKS}")
_SUITED_OR_A_SPADE = re.compile(rf"[^cdhs]*{RANK}{{2}}s[^cdh]*", re.IGNORECASE)
_FOUR_CARD_SUITS = ("ds", "ss", "r")
_OUR_SUITS = (
    "write * for any card, W for a wild card, and suits as in AsKs, or as in AKs with two cards "
    "and AA$ds with four"
)


class Pattern(NamedTuple):
    """Hands with a different card for each place: a card's text, a rank, `WILD` or `ANY`."""

    places: tuple[str, ...]
    suits: str = "any"


class Clause(NamedTuple):
    """The hands of any of some `patterns`, or those between two `shares` of the best hands.

    It has a `size` if it is only for hands of so many cards.
    """

    text: str
    patterns: list[Pattern]
    size: int | None = None
    shares: tuple[float, float] | None = None

    def fits(self, size: int) -> bool:
        return self.size in (None, size) and all(len(it.places) <= size for it in self.patterns)


def read_clause(text: str, size: int | None) -> Clause:
    """A clause for hands of `size` cards. With `None`, only what no game could read is a fault."""
    if text.endswith("%"):
        return _shares(text)
    plain = _PICTURED_CARD.sub(lambda card: _as_cards(card[0]) or card[0], text).replace(" ", "")
    try:
        return _unspaced_clause(plain, size)
    except CardError:
        # Cards may be written in any of their ways, where that is no other term.
        if not _PLACES.fullmatch(plain) and (cards := _as_cards(text)):
            return Clause(text, [Pattern(tuple(cards.split()))])
        raise


def _as_cards(text: str) -> str:
    """The usual text of some cards, which is empty if they are not all known cards."""
    # The reader of cards passes over brackets, even those of a group such as `(As,Ks):AA`.
    is_cards = not ("?" in text or _BRACKET.search(text)) and count_cards(text)
    return cards_text([int(card) for card in parse_cards(text)]) if is_cards else ""


def _shares(text: str) -> Clause:
    found = _SHARES.fullmatch(text)
    least, most = sorted(float(it) / 100 for it in found.groups("0")) if found else (0, 0)
    if not least < most <= 1:
        raise CardError("is not a share above 0% and up to 100%, such as 15% or 10%-20%")
    return Clause(text, [], shares=(least, most))


def _unspaced_clause(typed: str, size: int | None) -> Clause:
    if typed.lower() == "random":
        return Clause(typed, [Pattern(())])
    text = _TEN.sub("T", typed)
    if span := _OPEN_SPAN.fullmatch(text):
        high, low = _ranks(span[1])
        if high == low:
            end = (len(RANKS) - 1,) * 2 if span[3] == "+" else (0, 0)
        else:
            end = (high, high - 1 if span[3] == "+" else 0)
        return Clause(text, _between((high, low), end, span[2]), 2)
    if span := _SPAN.fullmatch(text):
        if span[2].lower() != span[4].lower():
            raise CardError("must end in the same s or o on both sides, as in A5s-A2s")
        return Clause(text, _between(_ranks(span[1]), _ranks(span[3]), span[2]), 2)
    return _pattern(text, size)


def _ranks(two: str) -> tuple[int, int]:
    low, high = sorted(map(RANKS.index, two.upper()))
    return high, low


def _between(one: tuple[int, int], other: tuple[int, int], suits: str) -> list[Pattern]:
    (high, low), (top_high, top_low) = sorted([one, other])
    if high == top_high and (low == high) == (top_low == top_high):
        pairs = [(high, rank) for rank in range(low, top_low + 1)]
    elif high - low == top_high - top_low:
        pairs = [(rank + high - low, rank) for rank in range(low, top_low + 1)]
    else:
        raise CardError("must keep its higher card, as in A5s-A2s, or its gap, as in 76s-T9s")
    return [Pattern((RANKS[a], RANKS[b]), suits.lower() or "any") for a, b in pairs]


def _pattern(text: str, size: int | None) -> Clause:
    is_places = _PLACES.fullmatch(text)
    if two := _TWO_CARDS.fullmatch(text):
        # `WAs` has the ace of spades, as `WAh` has that of hearts. Only two ranks outweigh a card.
        outweighs = two[1][1] == "X" or (size == 2 and re.fullmatch(f"{RANK}{{2}}", two[1]))
        if outweighs or not is_places:
            return Clause(text, _two_cards(two[1], two[2].lower()), 2)
    if is_places:
        return Clause(text, [Pattern(_places(text, size))])
    four = _FOUR_CARDS.fullmatch(text)
    places, suits = (four[1] or four[3] or ANY, four[2] or four[4] or "") if four else ("", "")
    if not _PLACES.fullmatch(places):
        raise CardError(_why_not_a_term(text))
    if suits.lower() not in _FOUR_CARD_SUITS:
        raise CardError("has no such suits: after $ comes ds, ss or r")
    return Clause(text, [Pattern(_places(places, size), suits.lower())], 4)


def _two_cards(text: str, suits: str) -> list[Pattern]:
    """Beside `s` or `o`, any card is one of another rank, so `AXo` has no pair."""
    places = tuple(map(_place, text))
    if ANY not in places or WILD in places:
        return [Pattern(places, suits)]
    pairs = itertools.combinations(RANKS, 2)
    return [Pattern(pair, suits) for pair in pairs if {*places} <= {ANY, *pair}]


def _places(text: str, size: int | None) -> tuple[str, ...]:
    typed = _PLACE.findall(text)
    places = tuple(map(_place, typed))
    cards = [place for place in places if len(place) == 2 and place != "Xx"]
    if len(set(cards)) < len(cards):
        raise DuplicateCardError("has one card twice")
    if size is None:
        return places
    if _may_have_suit_variables(typed, size):
        raise CardError(
            f"has two readings, since x and w stand for suits in other tools: {_OUR_SUITS}"
        )
    if len(places) <= size and _SUITED_OR_A_SPADE.fullmatch(text):
        spades_first = "".join(sorted(places, key=len, reverse=True))
        raise CardError(
            f"has two readings in hands of more than two cards: for a spade, put it first, as in "
            f"{quote(spades_first)}; for suited cards, give each suit, as in 'AsKs, AhKh, AdKd, "
            "AcKc:1'"
        )
    return places


def _may_have_suit_variables(typed: list[str], size: int) -> bool:
    """`AxKx` and `Axx` are suited in other tools, but the `x`s of `AAxx` only fill up the hand."""
    text = "".join(it if len(it) == 1 else "." for it in typed)
    if re.search("[A-Z2-9]w", text) and len(re.findall("[wx]", text)) > 1:
        return True
    fills_the_hand = "x" not in text.lower().rstrip("x") and len(text) >= min(size, 4)
    return text.lower().count("x") > 1 and not fills_the_hand


def _place(text: str) -> str:
    return ANY if text in ("x", "X", "?", "??") else text.capitalize()


def _why_not_a_term(text: str) -> str:
    if re.fullmatch(NUMBER, text):
        return "is a number with no hands: a weight from 0 to 1 follows its term, as in AKo:0.5"
    if _BRACKET.search(text):
        return (
            "has brackets, which other tools use for suits, lists and groups: write out each "
            "term, and end a weight in brackets as in [50]AKo[/50]"
        )
    if VARIABLES.fullmatch(text):
        return f"has another tool's letters for ranks or suits: {_OUR_SUITS}"
    return (
        "is not one that can be read: terms are such as AA, AsK*, AKs, QQ+, 22-66, AA!AAA and 15%, "
        "and a weight is from 0 to 1, as in AKo:0.5"
    )
