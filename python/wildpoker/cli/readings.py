"""Notes on text that has a second ordinary reading, which was not the one taken."""

import re
from collections.abc import Iterable

from ..cards import SUIT_NAMES, card_text, count_cards
from ..showdown.labels import split_name
from ..text import quote
from ..wilds import has_single_cards, read_wild, wild_words
from .terminal import note, show

# Other tools write a card not known in this way. `Xx` is our own spelling of the joker.
_UNKNOWN_ELSEWHERE = re.compile("xx|XX")


def unknown_as_joker(cards: str) -> str | None:
    """The note for an `xx` among cards, if there is one, where `??` might have been meant."""
    found = _UNKNOWN_ELSEWHERE.search(cards.replace("Xx", " "))
    return f"{quote(found[0])} is read as a joker; a card not known is ??" if found else None


def note_unknown_as_joker(texts: Iterable[str]) -> None:
    if message := unknown_as_joker(" ".join(map(_without_name, texts))):
        note(message)


def _without_name(text: str) -> str:
    cards: str = split_name(text, "the cards")[1]
    return cards


def ten_as_joker(code: int) -> str:
    """The note for a suit's joker, whose `X` some people write for a ten."""
    suit = SUIT_NAMES[code % 4].removesuffix("s")
    return f"{card_text(code)} is read as the {suit} joker; a ten is T or 10"


def show_wild_if_not_obvious(wild: str) -> None:
    """Whole ranks are just what was typed, but single cards may have been meant as ranks."""
    if has_single_cards(mask := read_wild(wild)):
        show(f"Wild: {wild_words(mask)}")


def note_joined_hands(arguments: Iterable[str]) -> None:
    """Notes that several arguments, each of several cards, were ranked as one hand."""
    hands = sum(count_cards(_without_name(text)) > 1 for text in arguments)
    if hands > 1:
        note(
            f"the {hands} groups of cards were joined into one hand; "
            "'wildpoker showdown' compares hands, and --board gives a board"
        )
