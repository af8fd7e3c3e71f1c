"""What a cell holds: cards, a hand that cannot be read, or something else."""

import functools
import re
from itertools import pairwise

from ..._core import respelled
from ...cards import DECK, RANK_NAMES, RANK_PLURALS

_CARDS = frozenset(map(str, DECK))
_WORD = re.compile(r"""[^\s,;()\[\]'"/|-]+""")
_UNREADABLE = re.compile(
    r"(?!\d+K?$)(10|[2-9TJQKAX]){2,}[so]?\+?|[2-9tjqka]{5}|[*★☆]"
    r"|(?i:(\?\?|(10|[2-9tjqkax])[cdhsx]){2,}|\?\?|x[cdhsx])"
)
# One of these may be anything, but several are a mistyped hand. With a vowel it is a short word.
_NEARLY_A_CARD = re.compile(
    rf"[2-9tjqkawxz]|10|1\d[cdhs]|[^\Waeiouy][^\W\daeiouy]|[*?$]+|bug|.*jok.*|pocket|twos?"
    rf"|{'|'.join(RANK_NAMES + RANK_PLURALS)}",
    re.IGNORECASE,
)


@functools.lru_cache(maxsize=4096)
def spelled(cell: str, jokers: tuple[str, ...], is_cautious: bool = False) -> str:
    """A cell with its cards in the usual notation. The other functions here expect that."""
    if cell.count('"') % 2:
        return cell.replace(" ", "_")  # It was cut at the wrong delimiter.
    text = respelled(cell, jokers, is_cautious) or ""
    if " and " in cell and not count_cards(text):
        return cell.strip()  # The parser drops this word, which shows "2s and 3s wild" for a title.
    return text or cell.strip()


def count_cards(text: str) -> int:
    """How many cards a text is, which is 0 if it has any other word."""
    words = text.split()
    return len(words) if _CARDS.issuperset(words) else 0


def _is_meant_as_cards(word: str) -> bool:
    is_run_together = len(word) > 4 and count_cards(spelled(word[:4], (), True)) == 2
    return word in _CARDS or is_run_together or bool(_UNREADABLE.fullmatch(word))


def may_be_card(word: str) -> bool:
    return _is_meant_as_cards(word) or bool(_NEARLY_A_CARD.fullmatch(word))


@functools.lru_cache(maxsize=4096)
def may_be_hand(text: str) -> bool:
    """Whether it is cards, or most of its words are meant as cards: `As Kd Zz`, `AKs`, `XX XX`."""
    words = _WORD.findall(text)
    is_series = _CARDS.isdisjoint(words) and re.search(r"\b[A-Z][01]\b", text)  # A1,A2,A3
    if is_series or all(map(str.isdecimal, words)):
        return False
    if len(words) == 1:
        return _is_meant_as_cards(words[0])
    return 2 * sum(map(may_be_card, words)) > len(words)


def has_two_cards_together(text: str) -> bool:
    return any(map(_CARDS.issuperset, pairwise(_WORD.findall(text))))


def is_number(text: str) -> bool:
    return re.fullmatch(r"[-+#]?\d[\d.,:/ -]*", text) is not None


def cell_at(cells: list[str], column: int) -> str:
    return cells[column].strip() if column < len(cells) else ""
