"""The words in a set of wild cards whose meaning depends on those around them.

`2s` is a plural or a spade, `a` is the ace or an article, `two` is a rank or a count, and `red`
goes with one rank or two.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cards import COLOURS, RANK_PLURALS, RANKS
from ..errors import RulesError
from ..text import quote
from .masks import mask_codes, rank_mask, wild_text, wild_words

JOINING_WORDS = ("and", "&", "wild", "are")

# Not compiled here, since that would slow every start.
_RANK_AND_S = "(?i)(10|[2-9tjqka])s"
_RANK_OR_CARDS = "(?i)10|[2-9tjqka]|((10|[2-9tjqka])[cdhs])+"
_WORD = "[a-z]{3}"
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


class Name(NamedTuple):
    """The words of one name as they were typed, and the mask of its cards."""

    text: str
    mask: int

    @property
    def is_joining(self) -> bool:
        return self.text.lower() in JOINING_WORDS

    @property
    def rank(self) -> int:
        return mask_codes(self.mask)[0] // 4


def without_counts(names: Sequence[Name]) -> Iterator[Name]:
    """The names between two commas, less the `a` of `a joker` and the `two` of `two red jacks`."""
    for at, name in enumerate(names):
        before = names[at - 1] if at else None
        if at + 1 == len(names) or not _is_a_count(before, name, names[at + 1]):
            yield name


def _is_a_count(before: Name | None, name: Name, noun: Name) -> bool:
    word, nouns = name.text.lower(), noun.text.lower()
    is_joker, size = "joker" in nouns, noun.mask.bit_count()
    is_plural = nouns.endswith("s") and " of " not in nouns
    in_a_list = before is not None and not before.is_joining
    if not (noun.mask or is_joker):
        return False
    if word == "a":
        follows_and = before is not None and before.is_joining
        in_words = re.search(_WORD, nouns) and not re.fullmatch(_RANK_OR_CARDS, nouns)
        if is_plural or not (in_words or follows_and) or (name.text == "A" and in_a_list):
            return False
        is_sure = (is_joker or size == 1) and not in_a_list and (name.text == "a" or follows_and)
    elif word in _COUNTS and is_plural:
        is_sure = is_joker or size == _COUNTS[word]
    elif word in "23456" and is_plural and (is_joker or word == str(size)):
        is_sure = False
    else:
        return False
    if not is_sure:
        raise RulesError(
            f"wild: {quote(name.text)} before {quote(noun.text)} may be a rank, or say how many; "
            f"write {quote(f'{RANKS[name.rank]}, {noun.text}')} for the rank, or else leave it out"
        )
    return True


def check_colours(names: Sequence[Name]) -> None:
    """Refuses `red kings and queens` among the names between two commas."""
    for first, joining, second in zip(names, names[1:], names[2:], strict=False):
        colour, is_rank = first.text.split()[0], len(second.text.split()) == 1 and second.mask
        is_coloured = colour.lower() in COLOURS and first.mask.bit_count() == 2
        is_whole = is_rank and (
            second.mask.bit_count() == 4 or re.fullmatch(_RANK_AND_S, second.text)
        )
        if is_coloured and joining.is_joining and is_whole:
            plural = RANK_PLURALS[second.rank]
            raise RulesError(
                f"wild: {quote(colour)} may or may not go with {quote(second.text)} too; write "
                f"{quote(f'{first.text}, {colour} {plural}')} or {quote(f'{first.text}, {plural}')}"
            )


def with_plurals(names: Sequence[Name], are_ranks: bool) -> list[Name]:
    """The names of a whole set, with each such as `2s` as the rank if it is a plural.

    Beside `Kd` or `J` it is a card, and in `3s and 9s` a plural. With both signs or neither, it is
    refused. A letter and `s`, such as `Qs`, is the card unless it is worded like a plural.
    """
    named = [name for name in names if name.mask]
    doubtful = [name for name in named if re.fullmatch(_RANK_AND_S, name.text)]
    others = [name for name in named if name not in doubtful]
    if not are_ranks:
        numbers = [name for name in doubtful if name.text[0].isdigit()]
        in_prose = any(name.is_joining for name in names)
        cards = [name for name in others if re.fullmatch(_RANK_OR_CARDS, name.text)]
        # Nobody names the deuce of clubs beside all the deuces.
        is_repeated = any(card.mask & rank_mask(it.rank) for card in cards for it in doubtful)
        if is_repeated or (cards and not (in_prose and numbers)) or not (in_prose or numbers):
            return named
        if doubtful and (cards or not in_prose or numbers != doubtful):
            raise _plural_or_spade(doubtful)
    return [*others, *(Name(name.text, rank_mask(name.rank)) for name in doubtful)]


def _plural_or_spade(names: Sequence[Name]) -> RulesError:
    ranks = sum({rank_mask(name.rank) for name in names})
    spades = sum({name.mask for name in names})
    typed = " ".join(name.text for name in names)
    return RulesError(
        f"wild: {quote(typed)} may be all the {wild_words(ranks)}, or only {wild_words(spades)}; "
        f"write '{wild_text(ranks)}' for every suit, or "
        f"'{wild_words(spades).replace('the ', '')}' for spades"
    )
