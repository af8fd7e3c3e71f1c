"""Sets of cards as masks with a bit for each code, and as text."""

from collections.abc import Iterable

from ..cards import (
    COLOURS,
    FIRST_JOKER,
    NO_CARD,
    RANK_NAMES,
    RANK_PLURALS,
    RANKS,
    SUIT_NAMES,
    UNKNOWN,
    card_text,
)
from ..text import listing

_ALL_SUITS = 0b1111
_CLUBS = sum(1 << code for code in range(0, FIRST_JOKER, 4))
_JACK, _KING = RANKS.index("J"), RANKS.index("K")


def rank_mask(rank: int, suits: Iterable[int] | None = None) -> int:
    """The cards of a rank, counted from 0 for the deuce, in some suits or in all."""
    return (_ALL_SUITS if suits is None else sum([1 << suit for suit in suits])) << rank * 4


def mask_codes(mask: int) -> list[int]:
    """The codes of the cards in a mask, in order."""
    codes = []
    while mask:
        codes.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return codes


NICKNAMES = {
    "one-eyed jacks": rank_mask(_JACK, (2, 3)),
    "mustached jacks": rank_mask(_JACK, (2, 3)),
    "man with the axe": rank_mask(_KING, (1,)),
    "profile kings": rank_mask(_KING, (1,)),
    "suicide king": rank_mask(_KING, (2,)),
    "black lady": rank_mask(RANKS.index("Q"), (3,)),
    "face cards": sum(rank_mask(rank) for rank in range(_JACK, _KING + 1)),
}
SUIT_MASKS = {name: _CLUBS << suit for suit, name in enumerate(SUIT_NAMES)}
_NAMED_PAIRS = {
    f"{colour} {plural}": rank_mask(rank, suits)
    for rank, plural in enumerate(RANK_PLURALS)
    for colour, suits in COLOURS.items()
} | {"one-eyed jacks": NICKNAMES["one-eyed jacks"]}


def _whole_ranks(mask: int) -> tuple[list[int], int]:
    """The ranks with all four cards in `mask`, and the mask of the other cards."""
    clubs = _CLUBS & mask & mask >> 1 & mask >> 2 & mask >> 3
    return [code // 4 for code in mask_codes(clubs)], mask & ~(clubs * _ALL_SUITS)


def has_single_cards(mask: int) -> bool:
    """Whether a mask has a rank in some suits only."""
    return _whole_ranks(mask)[1] != 0


def wild_text(mask: int) -> str:
    """The one short text of a mask, which `read_wild` reads back: `"2 J Kd"`."""
    ranks, rest = _whole_ranks(mask)
    text = " ".join([*(RANKS[rank] for rank in ranks), *map(card_text, mask_codes(rest))])
    # With nothing but spades beside it, `2s` may be taken for a plural.
    are_spades = not mask & ~SUIT_MASKS["spades"]
    return text.replace("s", "♠") if are_spades and text[:1] not in "TJQKA" else text


def card_words(code: int) -> str:
    """A card in words: "the queen of hearts"."""
    if code >= FIRST_JOKER:
        return {UNKNOWN: "a card not known", NO_CARD: "no card"}.get(code, "a joker")
    return f"the {RANK_NAMES[code // 4]} of {SUIT_NAMES[code % 4]}"


def wild_words(mask: int) -> str:
    """A mask in words: "deuces, red sevens and the king of diamonds", or "nothing"."""
    ranks, rest = _whole_ranks(mask & (1 << FIRST_JOKER) - 1)
    names = [RANK_PLURALS[rank] for rank in ranks]
    for name, cards in SUIT_MASKS.items():
        if mask & cards == cards and rest & cards:
            names.append(name)
            rest &= ~cards
    for name, cards in _NAMED_PAIRS.items() if rest else ():
        if rest & cards == cards:
            names.append(name)
            rest &= ~cards
    return listing([*names, *map(card_words, mask_codes(rest))]) or "nothing"
