"""The natural cards of a deck, which are written as a set of wild cards is."""

import functools
from typing import TypeAlias

from .cards import FIRST_JOKER, RANK_NAMES, Card, cards_text
from .checks import wrong_type
from .errors import RulesError
from .text import quote
from .text.names import usual_name
from .wilds.masks import has_single_cards, mask_codes, wild_text, wild_words
from .wilds.parsing import WildLike, joined, names_a_joker, read_sets

DeckLike: TypeAlias = WildLike

STANDARD_DECK = (1 << FIRST_JOKER) - 1
_NAMED = {"standard": STANDARD_DECK, "short": STANDARD_DECK >> 16 << 16}


def checked_deck(deck: object) -> str:
    """The one text of a deck that a user gave, which is empty if they gave none."""
    if deck is None or deck == "":
        return ""
    items = deck if isinstance(deck, list | tuple | set | frozenset) else [deck]
    for item in items:
        if not isinstance(item, str | Card):
            raise wrong_type("deck", 'text such as "short" or "J Q K"', item)
    mask = _read_deck(joined(items))
    return next((name for name, cards in _NAMED.items() if cards == mask), wild_text(mask))


@functools.lru_cache(maxsize=64)
def _read_deck(deck: str) -> int:
    """The mask of the cards of a deck's text."""
    if name := usual_name(deck[:100], _NAMED):
        return _NAMED[name]
    if names_a_joker(deck):
        raise RulesError("deck names only the natural cards: set jokers to add them")
    try:
        sets = read_sets(deck)
    except RulesError as fault:
        raise RulesError(f"deck{str(fault).removeprefix('wild')}") from None
    mask = 0
    for cards in sets:
        if mask & cards:
            raise RulesError(
                f"deck names {wild_words(mask & cards)} twice; a rank is all four suits, so for "
                "fewer give the cards, as in 'Js Jh'"
            )
        mask |= cards
    if not mask:
        raise RulesError(f"the deck {quote(deck)} has no cards")
    return mask


def deck_mask(deck: str) -> int:
    """The mask of a checked deck, which is the standard one if it is empty."""
    return _read_deck(deck) if deck else STANDARD_DECK


@functools.lru_cache(maxsize=64)
def deck_codes(deck: str) -> bytes:
    """The sorted codes of a checked deck."""
    return bytes(mask_codes(deck_mask(deck)))


def deck_words(deck: str) -> str:
    """A checked deck in words: "the 36 cards from six to ace"."""
    codes = deck_codes(deck)
    if codes[0] % 4 == 0 and len(codes) == FIRST_JOKER - codes[0] > 12:
        return f"the {len(codes)} cards from {RANK_NAMES[codes[0] // 4]} to ace"
    if has_single_cards(deck_mask(deck)):
        return f"only {cards_text(codes)}"
    return f"only {wild_words(deck_mask(deck))}"
