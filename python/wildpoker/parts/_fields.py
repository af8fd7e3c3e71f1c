"""The kinds of field that parts share, each kept in one standard spelling."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from ..cards import COLOURS, FIRST_JOKER, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card, card_text
from ..checks import one_of, whole_number, wrong_type
from ..errors import RulesError
from ..text import counted, listing, quote
from ..wilds.masks import mask_codes
from ..wilds.parsing import checked_wild, read_rank, read_ranks, read_wild

MAX_BOARD = 16
MAX_WAYS = 8

MAX_FEE = 10**15
_FEES = {"small": "one small bet", "big": "one big bet", "pot": "the size of the pot"}


def _rank_indexes(ranks: str) -> tuple[int, ...]:
    """The ranks of a part's field, such as `"3 9"`, counted from 0 for the deuce."""
    return tuple(map(RANKS.index, ranks.split()))


def rank_words(ranks: str) -> str:
    """The ranks of a part's field: "queen or king"."""
    return listing((RANK_NAMES[rank] for rank in _rank_indexes(ranks)), "or")


def cards_of_suits(suits: str) -> list[int]:
    """The codes of the cards of a part's suits."""
    return [code for code in range(FIRST_JOKER) if SUITS[code % len(SUITS)] in suits]


def colour_of(suits: str) -> str:
    """`"red"` or `"black"` if a part's suits are just those of one colour, or else nothing."""
    return next((colour for colour in COLOURS if _read_suits(colour) == suits), "")


def suit_noun(suits: str) -> str:
    """One card of a part's suits: "spade", "red card"."""
    if suits == SUITS or colour_of(suits):
        return f"{colour_of(suits)} card".strip()
    return listing((SUIT_NAMES[SUITS.index(suit)].removesuffix("s") for suit in suits), "or")


def fee_words(fee: int | str) -> str:
    """A fee in words: "one small bet"."""
    return _FEES[fee] if isinstance(fee, str) else counted(fee, "chip")


def _read_fee(fee: object) -> int | str:
    if isinstance(fee, str):
        return one_of(fee, "fee", _FEES)
    return whole_number(fee, "fee", 0, MAX_FEE, RulesError)


def _read_card(card: Card | str) -> str:
    if not isinstance(card, Card | str):
        raise wrong_type("a card", 'text such as "Qh"', card)
    code = int(Card(card))
    if code >= FIRST_JOKER:
        raise RulesError("a joker cannot set off a rule")
    return card_text(code)


def _read_suits(text: object) -> str:
    if not isinstance(text, str):
        raise wrong_type("suits", "text", text)
    word = text.strip().lower()
    if word in COLOURS:
        return "".join(SUITS[suit] for suit in COLOURS[word])
    if (name := word.removesuffix("s") + "s") in SUIT_NAMES:
        return SUITS[SUIT_NAMES.index(name)]
    letters = set(word) - set(" ,")
    if not letters or not letters <= set(SUITS):
        raise RulesError(f"suits must be red, black or some of {SUITS}, not {quote(text)}")
    return "".join(suit for suit in SUITS if suit in letters)


Among = Literal["down", "up", "all"]
Fee = Annotated[int | str, _read_fee]
Place = Annotated[int, range(MAX_BOARD)]
Rank = Annotated[str, read_rank]
Ranks = Annotated[str, read_ranks]
OneCard = Annotated[str, _read_card]
Suits = Annotated[str, _read_suits]
WildText = Annotated[str, checked_wild]

PLAN_VALUES: dict[object, Callable[[str], Any]] = {
    Rank: RANKS.index,
    Rank | None: RANKS.index,
    Ranks: _rank_indexes,
    OneCard: lambda card: int(Card(card)),
    Suits: cards_of_suits,
    WildText: lambda wild: mask_codes(read_wild(wild)),
}
"""For each kind of field that is kept as text, its numbers in the plan for Rust."""
