"""Sets of wild cards: from what people type to a mask with a bit for each code, and back."""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from .cards import (
    COLOURS,
    FIRST_JOKER,
    NO_CARD,
    RANK_NAMES,
    RANK_PLURALS,
    RANKS,
    SUIT_NAMES,
    UNKNOWN,
    Card,
    card_text,
    parse_cards,
)
from .errors import CardError, RulesError
from .text import listing, nearest, quote

WildLike: TypeAlias = str | Card | Sequence[str | Card] | None

MAX_WILD_TEXT = 1000

_ALL_SUITS = (0, 1, 2, 3)
_JACK, _KING = RANKS.index("J"), RANKS.index("K")
_LONGEST_PHRASE = 4


def rank_mask(rank: int, suits: Iterable[int] = _ALL_SUITS) -> int:
    """The cards of a rank, counted from 0 for the deuce, in some suits or in all."""
    return sum(1 << rank * 4 + suit for suit in suits)


def mask_codes(mask: int) -> list[int]:
    """The codes of the cards in a mask, in order."""
    return [code for code in range(mask.bit_length()) if mask >> code & 1]


_NICKNAMES = {
    "one-eyed jacks": rank_mask(_JACK, (2, 3)),
    "mustached jacks": rank_mask(_JACK, (2, 3)),
    "man with the axe": rank_mask(_KING, (1,)),
    "profile kings": rank_mask(_KING, (1,)),
    "suicide king": rank_mask(_KING, (2,)),
}
_NAMED_PAIRS = {
    f"{colour} {plural}": rank_mask(rank, suits)
    for rank, plural in enumerate(RANK_PLURALS)
    for colour, suits in COLOURS.items()
} | {"one-eyed jacks": _NICKNAMES["one-eyed jacks"]}
_RESPELLINGS = {
    "one-eyed jack": "one-eyed jacks",
    "moustached jacks": "mustached jacks",
    "man with the ax": "man with the axe",
    "profile king": "profile kings",
    "suicide kings": "suicide king",
}
# Jokers are always wild, so naming them adds nothing.
_IDLE_WORDS = ("and", "&", "the", "wild", "none", "joker", "jokers", "red joker", "black joker")
# A dash after a rank is left to be refused: "2-4" and "twos-fours" might mean three ranks.
_DASH_IN_NAME = r"\b(one|eyed|mo?ustached|man|with|the|profile|suicide|red|black)[-_\u2010-\u2013]"
_UNSEEN = r"[\ufeff\u200b]"


def _words(text: str) -> list[str]:
    return re.sub(f"{_DASH_IN_NAME}|{_UNSEEN}", r"\1 ", text, flags=re.IGNORECASE).split()


def _spellings(rank: int) -> list[str]:
    signs = [RANKS[rank].lower(), *(["10"] if RANKS[rank] == "T" else [])]
    others = {"2": ["two", "twos"], "3": ["trey", "treys"]}.get(RANKS[rank], [])
    plurals = [f"{sign}{apostrophe}s" for sign in signs for apostrophe in "'’"]
    return [*signs, *plurals, RANK_NAMES[rank], RANK_PLURALS[rank], *others]


@functools.cache
def _phrases() -> dict[tuple[str, ...], int]:
    """Every name of some cards, as its words."""
    names = dict.fromkeys(_IDLE_WORDS, 0) | _NICKNAMES
    names |= {other: _NICKNAMES[usual] for other, usual in _RESPELLINGS.items()}
    phrases = {tuple(_words(name)): mask for name, mask in names.items()}
    for rank in range(len(RANKS)):
        for word in _spellings(rank):
            phrases[word,] = rank_mask(rank)
            for colour, suits in COLOURS.items():
                phrases[colour, word] = rank_mask(rank, suits)
                if len(word) == 1 or word == "10":
                    # After a colour, "7s" is a plural and not the seven of spades.
                    phrases[colour, f"{word}s"] = rank_mask(rank, suits)
            for suit, name in enumerate(SUIT_NAMES):
                phrases[word, "of", name] = rank_mask(rank, (suit,))
    return phrases


def _masks(words: list[str]) -> Iterator[int]:
    """The mask of each name or card in a list of words, taking the longest name each time."""
    phrases = _phrases()
    start = 0
    while start < len(words):
        for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
            if (phrase := tuple(map(str.lower, words[start:end]))) in phrases:
                yield phrases[phrase]
                break
        else:
            yield _cards_mask(words[start:])
        start = end


def _cards_mask(words: list[str]) -> int:
    """The cards that the first of `words` spells; the others help to name a mistake."""
    try:
        codes = [int(card) for card in parse_cards(words[0])]
    except CardError:
        codes = []
    if not codes:
        raise RulesError(f"wild: {_unknown(words)}")
    return sum(1 << code for code in codes if code < FIRST_JOKER)


def _unknown(words: list[str]) -> str:
    """What to say of the start of `words`, which names no cards."""
    coloured = [f"{colour} {plural}" for colour in COLOURS for plural in RANK_PLURALS]
    names = [*RANK_PLURALS, *_NICKNAMES, *coloured]
    starts = [" ".join(words[:end]) for end in range(_LONGEST_PHRASE, 0, -1)]
    for cutoff in (0.8, 0.6):
        for start in starts:
            if name := nearest(start, names, cutoff):
                return f"{quote(start)} is not a rank, a card or a name; did you mean '{name}'?"
    return (
        f"{quote(words[0])} is not a rank, a card or a name; "
        "give them with spaces or commas between, as in '2 J Kd' or 'deuces, one-eyed jacks'"
    )


def _as_text(wild: object) -> str:
    if wild is None:
        return ""
    items = wild if isinstance(wild, list | tuple | set | frozenset) else [wild]
    if len(items) > MAX_WILD_TEXT:
        raise RulesError(f"wild has {len(items):,} items; the limit is {MAX_WILD_TEXT:,}")
    for item in items:
        if not isinstance(item, str | Card):
            raise TypeError(
                f'wild must be text such as "2" or "Kd", not {type(item).__name__}'
                + (": a number could mean a rank or a code" if isinstance(item, int) else "")
            )
    return ",".join(map(str, items))


def read_wild(wild: WildLike) -> int:
    """The mask of a set of wild cards such as `"2 J Kd"` or `"red deuces, one-eyed jacks"`."""
    text = _as_text(wild)
    if len(text) > MAX_WILD_TEXT:
        raise RulesError(f"wild has {len(text):,} characters; the limit is {MAX_WILD_TEXT:,}")
    mask = 0
    for part in re.split("[,;]", text):
        for named in _masks(_words(part)):
            mask |= named
    return mask


def _whole_ranks(mask: int) -> tuple[list[int], int]:
    """The ranks with all four cards in `mask`, and the mask of the other cards."""
    ranks = [rank for rank in range(len(RANKS)) if not rank_mask(rank) & ~mask]
    return ranks, mask & ~sum(map(rank_mask, ranks))


def wild_text(mask: int) -> str:
    """The one short text of a mask, which `read_wild` reads back: `"2 J Kd"`."""
    ranks, rest = _whole_ranks(mask)
    return " ".join([*(RANKS[rank] for rank in ranks), *map(card_text, mask_codes(rest))])


def card_words(code: int) -> str:
    """A card in words: "the queen of hearts"."""
    if code >= FIRST_JOKER:
        return {UNKNOWN: "a card not known", NO_CARD: "no card"}.get(code, "a joker")
    return f"the {RANK_NAMES[code // 4]} of {SUIT_NAMES[code % 4]}"


def wild_words(mask: int) -> str:
    """A mask in words: "deuces, red sevens and the king of diamonds", or "nothing"."""
    ranks, rest = _whole_ranks(mask & (1 << FIRST_JOKER) - 1)
    names = [RANK_PLURALS[rank] for rank in ranks]
    for name, cards in _NAMED_PAIRS.items():
        if rest & cards == cards:
            names.append(name)
            rest &= ~cards
    return listing([*names, *map(card_words, mask_codes(rest))]) or "nothing"
