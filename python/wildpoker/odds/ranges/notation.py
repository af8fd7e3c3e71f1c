"""Reading the text of a range. What a term means may depend on how many cards a hand has."""

import re
from typing import NamedTuple

from ...cards import RANKS, SUITS, cards_text, count_cards, parse_cards
from ...errors import CardError, DuplicateCardError
from ...text import quote

MAX_RANGE_TEXT = 100_000

ANY, WILD = "*", "W"

_RESPELLED = str.maketrans("♣♦♥♠♧♢♡♤–—−，：", SUITS * 2 + "---,:", "\ufe0e\ufe0f\ufeff\u200b")
_RANK = "[2-9TJQKAtjqka]"
_NUMBER = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
# A pair after the comma, as in `AA:0,55`, is taken for the next term.
_DECIMAL_COMMA = re.compile(r":\s*+[01],(?!([2-9])\1\b)[0-9]++(?=\s*+(?:,|$))")
_TEN = re.compile("10|0(?=[cdhsCDHS])")
_PICTURED_CARD = re.compile("[\U0001f0a0-\U0001f0ff]")
_PLACE = re.compile(rf"{_RANK}[cdhsCDHS]?|X[xrbcdhs]|[Ww]|\?\?|[*xX?]")
_PATTERN = re.compile(rf"(?P<places>(?:{_PLACE.pattern})*+)(?:\$(?P<suits>.*))?")
_TWO_CARDS = re.compile(r"([2-9TJQKAW*X]{2})([SO])", re.IGNORECASE)
_TWO_RANKS = rf"({_RANK}{{2}})([soSO]?)"
_RISING = re.compile(rf"{_TWO_RANKS}\+")
_SPAN = re.compile(f"{_TWO_RANKS}-{_TWO_RANKS}")
_FOUR_CARD_SUITS = ("ds", "ss", "r")


class Pattern(NamedTuple):
    """Hands with a different card for each place: a card's text, a rank, `WILD` or `ANY`."""

    places: tuple[str, ...]
    suits: str = "any"


class Part(NamedTuple):
    """A term, or what it leaves out.

    Attributes:
        patterns: What it matches, if a hand may have any number of cards.
        by_size: What it matches instead, in hands of some sizes.
        share: Or else, the share of all hands that it takes from the best.
    """

    patterns: list[Pattern] | None
    by_size: dict[int, list[Pattern]]
    share: float | None = None


class Term(NamedTuple):
    """The hands that are `taken` and not `left_out`, with their weight."""

    text: str
    taken: Part
    left_out: list[Part]
    weight: float


def read_terms(text: str) -> list[Term]:
    """The terms of a range. A fault is a `CardError` that names the term."""
    if len(text) > MAX_RANGE_TEXT:
        raise CardError(f"a range has at most {MAX_RANGE_TEXT:,} characters, not {len(text):,}")
    text = text.translate(_RESPELLED)
    if weight := _DECIMAL_COMMA.search(text):
        raise CardError(
            f"the range has {quote(weight[0])}: write a weight with a point, as in AKo:0.5, or put "
            "a space after a comma that ends a term"
        )
    texts = [term.strip() for term in text.split(",") if term.strip()]
    if not texts:
        raise CardError("the range is empty: give terms such as 'QQ+, AKs', or 'random'")
    return [_term(term) for term in texts]


def term_fault(term: str, cause: CardError) -> CardError:
    """The error for what is wrong with a term."""
    return cause._around(cause, f"the term {quote(term)} of the range ")


def _term(text: str) -> Term:
    body, colon, weight = text.partition(":")
    weight = "".join(weight.split())
    try:
        if colon and not (re.fullmatch(_NUMBER, weight) and float(weight) <= 1):
            raise CardError("has a weight that is not a number from 0 to 1, as in AKo:0.5")
        taken, *left_out = map(_part, body.split("!"))
    except CardError as cause:
        raise term_fault(text, cause) from None
    return Term(text, taken, left_out, float(weight) if colon else 1.0)


def _part(text: str) -> Part:
    """Cards may be written in any of their ways, where that is no other term."""
    try:
        plain = _PICTURED_CARD.sub(lambda card: _as_cards(card[0]) or card[0], text)
        return _unspaced_part("".join(plain.split()))
    except CardError:
        if cards := _as_cards(text):
            return Part([Pattern(tuple(cards.split()))], {})
        raise


def _as_cards(text: str) -> str:
    """The usual text of some cards, which is empty if they are not all known cards."""
    is_cards = "?" not in text and count_cards(text)
    return cards_text([int(card) for card in parse_cards(text)]) if is_cards else ""


def _unspaced_part(text: str) -> Part:
    if text.lower() == "random":
        return Part([Pattern(())], {})
    if text.endswith("%"):
        if not (re.fullmatch(_NUMBER, text[:-1]) and 0 < float(text[:-1]) <= 100):
            raise CardError("is not a share above 0% and up to 100%, such as 15%")
        return Part(None, {}, float(text[:-1]) / 100)
    text = _TEN.sub("T", text)
    if rising := _RISING.fullmatch(text):
        high, low = _ranks(rising[1])
        top = (len(RANKS) - 1,) * 2 if high == low else (high, high - 1)
        return _between((high, low), top, rising[2])
    if span := _SPAN.fullmatch(text):
        if span[2].lower() != span[4].lower():
            raise CardError("must end in the same s or o on both sides, as in A5s-A2s")
        return _between(_ranks(span[1]), _ranks(span[3]), span[2])
    return _pattern(text)


def _ranks(two: str) -> tuple[int, int]:
    low, high = sorted(map(RANKS.index, two.upper()))
    return high, low


def _between(one: tuple[int, int], other: tuple[int, int], suits: str) -> Part:
    (high, low), (top_high, top_low) = sorted([one, other])
    if high == top_high and (low == high) == (top_low == top_high):
        pairs = [(high, rank) for rank in range(low, top_low + 1)]
    elif high - low == top_high - top_low:
        pairs = [(rank + high - low, rank) for rank in range(low, top_low + 1)]
    else:
        raise CardError("must keep its higher card, as in A5s-A2s, or its gap, as in 76s-T9s")
    patterns = [Pattern((RANKS[a], RANKS[b]), suits.lower() or "any") for a, b in pairs]
    return Part(None, {2: patterns})


def _pattern(text: str) -> Part:
    whole, two = _PATTERN.fullmatch(text), _TWO_CARDS.fullmatch(text)
    if not (text and (whole or two)):
        raise CardError(
            "is not one that can be read: terms are such as AA, AsK*, AKs, QQ+, 22-66, AA!AAA "
            "and 15%, with commas between them"
        )
    # `WAs` has the ace of spades, as `WAh` has that of hearts. Only two ranks outweigh a card.
    is_suits = two and (not whole or re.fullmatch(f"{_RANK}{{2}}|.X", two[1]))
    by_size = {2: [Pattern(tuple(map(_place, two[1])), two[2].lower())]} if two and is_suits else {}
    if whole is None:
        return Part(None, by_size)
    places = tuple(map(_place, _PLACE.findall(whole["places"])))
    cards = [place for place in places if len(place) == 2 and place != "Xx"]
    if len(set(cards)) < len(cards):
        raise DuplicateCardError("has one card twice")
    if whole["suits"] is None:
        return Part([Pattern(places)], by_size)
    if whole["suits"].lower() not in _FOUR_CARD_SUITS:
        raise CardError("has no such suits: after $ comes ds, ss or r")
    return Part(None, {4: [Pattern(places, whole["suits"].lower())]})


def _place(text: str) -> str:
    return ANY if text in ("x", "X", "?", "??") else text.capitalize()
