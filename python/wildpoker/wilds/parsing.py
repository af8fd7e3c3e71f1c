"""From a set of wild cards as people type it to its mask."""

import functools
import operator
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from ..cards import (
    COLOURS,
    FIRST_JOKER,
    RANK_NAMES,
    RANK_PLURALS,
    RANKS,
    SUIT_NAMES,
    Card,
    parse_cards,
)
from ..checks import type_name, wrong_type
from ..errors import CardError, RulesError
from ..text import nearest, quote
from .context import JOINING_WORDS, Name, check_colours, with_plurals, without_counts
from .masks import NICKNAMES, SUIT_MASKS, rank_mask, wild_text

WildLike: TypeAlias = str | Card | Sequence[str | Card] | None

MAX_WILD_TEXT = 1000

_LONGEST_PHRASE = 4
_RANK_SIGNS = frozenset(RANKS)
_SUIT_SIGNS = "♣♦♥♠"
_RESPELLINGS = {
    "one-eyed jack": "one-eyed jacks",
    "moustached jacks": "mustached jacks",
    "man with the ax": "man with the axe",
    "profile king": "profile kings",
    "suicide kings": "suicide king",
    "faces": "face cards",
}
# Jokers are always wild, so naming them adds nothing.
_JOKERS = ("joker", "jokers", "red joker", "black joker", "xx")
_IGNORED_WORDS = (*JOINING_WORDS, *_JOKERS, "the", "none")
# A dash after a rank is left to be refused: "2-4" and "twos-fours" might mean three ranks.
_DASH_IN_NAME = r"\b(one|eyed|mo?ustached|man|with|the|profile|suicide|red|black)[-_\u2010-\u2013]"
_UNSEEN = r"[\ufeff\u200b]"
_LIST_SIGNS = r"""^\s*[\[{]|[]}]\s*$|["“”]|(?<!\w)['‘’]|['’](?!s\b)"""
_ONE_FOR_EACH_ROW = (
    "wild is one set for all hands, as in wild='2 7' or wild={'2', '7'}, "
    "and wild_ranks gives each row its own rank, as in wild_ranks=['2', '7', '2']"
)
_JOKER = r"(?i)\bjo|jkr|(?<!si)x[xrbcdhs]|[🂿🃏🃟]"


def _words(text: str) -> list[str]:
    between = f"{_DASH_IN_NAME}|{_UNSEEN}|{_LIST_SIGNS}"
    return re.sub(between, r"\1 ", text, flags=re.IGNORECASE).split()


def _spellings(rank: int) -> list[str]:
    signs = [RANKS[rank].lower(), *(["10"] if RANKS[rank] == "T" else [])]
    others = {"2": ["two", "twos"], "3": ["trey", "treys"]}.get(RANKS[rank], [])
    plurals = [f"{sign}{apostrophe}s" for sign in signs for apostrophe in "'’"]
    return [*signs, *plurals, RANK_NAMES[rank], RANK_PLURALS[rank], *others]


@functools.cache
def _phrases() -> dict[tuple[str, ...], int]:
    """Every name of some cards, as its words."""
    names = dict.fromkeys(_IGNORED_WORDS, 0) | NICKNAMES | SUIT_MASKS
    names |= {f"all {name}": mask for name, mask in SUIT_MASKS.items()}
    names |= {other: NICKNAMES[usual] for other, usual in _RESPELLINGS.items()}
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
                phrases[word, _SUIT_SIGNS[suit]] = rank_mask(rank, (suit,))
                for last in (name, name.removesuffix("s")):
                    phrases[word, "of", last] = rank_mask(rank, (suit,))
    return phrases


def _names(words: list[str]) -> Iterator[Name]:
    """Each name or card in a list of words, with its mask, taking the longest name each time."""
    phrases = _phrases()
    start = 0
    while start < len(words):
        for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
            if (phrase := tuple(map(str.lower, words[start:end]))) in phrases:
                yield Name(" ".join(words[start:end]), phrases[phrase])
                break
        else:
            yield Name(words[start], _cards_mask(words[start:]))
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
    names = [*RANK_PLURALS, *NICKNAMES, *SUIT_MASKS, *coloured]
    starts = [" ".join(words[:end]) for end in range(_LONGEST_PHRASE, 0, -1)]
    for start in starts:
        if name := nearest(start, names):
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
        limit = f"the limit is {MAX_WILD_TEXT:,}"
        raise RulesError(f"wild has {len(items):,} items; {limit}: {_ONE_FOR_EACH_ROW}")
    for item in items:
        if not isinstance(item, str | Card):
            is_column = item is not wild or hasattr(item, "__len__")
            raise TypeError(
                f'wild must be text such as "2" or "Kd", not {type_name(item)}'
                + (": a number could mean a rank or a code" if isinstance(item, int) else "")
                + ("; convert it with str(card)" if type(item).__name__ == "Card" else "")
                + f"; {_ONE_FOR_EACH_ROW}" * is_column
            )
    if len(set(items)) < len(items) or (len(items) > 1 and "" in items):
        raise RulesError(
            f"wild is a list with repeats or blanks, like a column: {_ONE_FOR_EACH_ROW}"
        )
    return joined(items)


def joined(items: Iterable[object]) -> str:
    """One text for `read_sets`. A `Card` cannot have been meant as a rank."""
    return ",".join(it if isinstance(it, str) else str(it).replace("s", "♠") for it in items)


def read_wild(wild: WildLike, are_ranks: bool = False) -> int:
    """The mask of a set of wild cards such as `"2 J Kd"` or `"red deuces, one-eyed jacks"`."""
    return functools.reduce(operator.or_, read_sets(_as_text(wild), are_ranks), 0)


def read_sets(text: str, are_ranks: bool = False) -> tuple[int, ...]:
    """The mask of each rank, card and name in a text."""
    if len(text) > MAX_WILD_TEXT:
        raise RulesError(f"wild has {len(text):,} characters; the limit is {MAX_WILD_TEXT:,}")
    # This is how games and `Rules` keep whole ranks, and it needs no table of names.
    if _RANK_SIGNS.issuperset(signs := text.split()):
        return tuple([rank_mask(RANKS.index(sign)) for sign in signs])
    return _read_words(text, are_ranks)


# A set is kept as text, which is read again at each check and use of its game or rules.
@functools.lru_cache(maxsize=256)
def _read_words(text: str, are_ranks: bool) -> tuple[int, ...]:
    parts = [list(_names(_with_suit_named(_words(part)))) for part in re.split("[,;]", text)]
    parts = [list(without_counts(part)) for part in parts]
    for part in parts:
        check_colours(part)
    named = [name for part in parts for name in part if name.mask]
    # "queen spades", and "queen of hearts and spades".
    after_rank = [it for part in parts for it in pairwise(part) if _is_one_rank(it[0])]
    after_card = [pair for pair in pairwise(named) if " of " in pair[0].text.lower()]
    for (before, _), (suit, _) in after_rank + after_card:
        if (name := suit.lower()) in SUIT_MASKS:
            raise RulesError(
                f"wild: {quote(name)} after {quote(before)} may be one card or the whole suit; "
                f"write the card in full, as in 'queen of {name}', or write 'all {name}'"
            )
    names = with_plurals([name for part in parts for name in part], are_ranks)
    return tuple(name.mask for name in names)


def _with_suit_named(words: list[str]) -> list[str]:
    """`♠` or `spade` is the suit only by itself: beside a rank it may be part of a card."""
    alone = "".join(words).lower().rstrip("\ufe0f")
    suits = (
        it for it, sign in zip(SUIT_NAMES, _SUIT_SIGNS, strict=True) if alone in (sign, it[:-1])
    )
    return [*suits] or words


def _is_one_rank(name: Name) -> bool:
    return name.mask != 0 and not name.text.lower().endswith("s")


def read_ranks(text: object) -> str:
    """One rank or more, written in any way that wild cards are."""
    if not isinstance(text, str):
        raise wrong_type("a rank", 'text such as "7"', text)
    try:
        mask = read_wild(text, are_ranks=True)
    except RulesError:
        mask = 0
    ranks = [rank for rank in range(len(RANKS)) if mask & rank_mask(rank)]
    if not ranks or mask != sum(map(rank_mask, ranks)):
        raise RulesError(f"{quote(text)} is not a rank: the ranks are {' '.join(RANKS)}")
    return wild_text(mask)


def read_rank(text: object) -> str:
    """Exactly one rank."""
    rank = read_ranks(text)
    if len(rank) > 1:
        raise RulesError(f"{quote(text)} is more than one rank")
    return rank


def names_a_joker(wild: WildLike) -> bool:
    """Whether a set lists a joker, which its mask leaves out."""
    return bool(re.search(_JOKER, _as_text(wild)))


def check_something_is_wild(wild: WildLike, jokers: bytes) -> None:
    """Refuses a set of nothing but jokers for a deck that has none."""
    if not jokers and names_a_joker(wild) and not read_wild(wild):
        raise RulesError("wild names only jokers, but the deck has none: set jokers to add them")


def checked_wild(wild: WildLike) -> str:
    """The `wild_text` of a set that a user gave."""
    return wild_text(read_wild(wild))
