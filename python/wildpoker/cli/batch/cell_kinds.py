"""What a cell looks like. Unlike the card parser, this knows a mistyped hand for a hand."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..._core import respelled
from ...cards import RANK_NAMES, RANK_PLURALS

_CARD = re.compile(r"(?:10|[2-9tjqka]|x)[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?|x[xrb]|joker", re.IGNORECASE)
_NEAR_CARD = re.compile(r"[tjqka]|\d*.\D", re.IGNORECASE)
_RANKS_ALONE = re.compile(r"(?=\d*[tjqka])[2-9tjqka]{5,}", re.IGNORECASE)
_WORD = re.compile(r"[^\s,()\[\]]+")
# Not any word before "hand": a row that says "bad hand" must be reported.
_HAND_TITLE = re.compile(
    r"((hole[\W_]*)?(hands?|cards?)|(poker|starting|my|player|hero)[\W_]*hand|c(?=\d))[\W_]*\d{0,2}"
    r"|holding|hero|(hole|pocket)([\W_]*cards)?",
    re.IGNORECASE,
)
_BOARD_TITLE = re.compile(r"(board|community)([\W_]*cards?)?[\W_]*\d?", re.IGNORECASE)
_NAME_TITLE = re.compile(r"(player|name|who|winner|dealer)s?([\W_]*name)?", re.IGNORECASE)
_FLOP_TITLE = re.compile(r"flop[\W_]*\d?", re.IGNORECASE)
_RANK_WORD = "|".join([*RANK_PLURALS, *RANK_NAMES, "twos?"])
_WITHOUT_SUITS = re.compile(
    r"(?=.*[tjqka])((10|[2-9tjqka])[- ]?){2,}[so]?\+?|(\?\?[ ,]*){2,}"
    rf"|(pocket|{_RANK_WORD})([- ,]+({_RANK_WORD}))+( suited| offsuit)?",
    re.IGNORECASE,
)
_OTHER_JOKER = re.compile(r"[*?★☆]{1,2}|[wxz]|[br]j|j[kr12]|zz|wc|wild\w*|.*jok.*", re.IGNORECASE)
# No card has a 0 or a 1, so `c1` shows that `c2` beside it is a heading.
_FIRST_OF_A_SERIES = re.compile(r"\b[cdhs][01]\b", re.IGNORECASE)
_NUMBERED_HEADINGS = re.compile(r"\b([cdhs])\d[,;\t] *\1\d\b", re.IGNORECASE)
_PIECE = re.compile(r"[^,;\t|]+")
_NUMBER = re.compile(r"[-+]?\d[\d.,:/-]*")


@dataclass(frozen=True)
class Look:
    """How many cards a text holds, how many words that are nearly cards, and how many others."""

    cards: int
    near: int
    other: int

    @property
    def only_cards(self) -> bool:
        return self.cards > 0 and not self.near and not self.other

    @property
    def mostly_cards(self) -> bool:
        if self.cards > max(1, self.other):
            return True
        return self.cards > 0 and self.cards + self.near > 2 * self.other

    @property
    def meant_as_hand(self) -> bool:
        return self.mostly_cards or self.near >= max(3, 2 * self.other + 1)

    @property
    def size(self) -> int:
        return self.cards + self.near + self.other


@functools.lru_cache(maxsize=4096)
def look(text: str) -> Look:
    cards = near = other = 0
    for word in _WORD.findall(text):
        left, found = _CARD.subn("", word)
        # Many a word holds two cards by chance: "Jacks" has Ac and Ks.
        if not left or (found >= 3 and len(left) <= found):
            cards += found
            near += bool(left)
        elif _NEAR_CARD.fullmatch(word):
            near += 1
        elif _RANKS_ALONE.fullmatch(word):
            near += len(word)
        else:
            other += 1
    return Look(cards, near, other)


class Speller:
    """Writes the cards of a file's cells in the usual notation, which is all that `look` knows.

    `SK`, `Jo` or `Queen of Hearts` may be a code, a name or a title. It is a card only in a cell
    or a file where such cards are the most.
    """

    def __init__(self, lines: Sequence[str], jokers: Sequence[str]) -> None:
        self._jokers = jokers
        rows = (line for line in lines if not _FIRST_OF_A_SERIES.search(line))
        pieces = [piece for line in rows for piece in _PIECE.findall(line)]
        usual, any_kind = (
            sum(look(self._spelled(piece, is_cautious)).cards for piece in pieces)
            for is_cautious in (True, False)
        )
        self._is_cautious = 2 * usual >= any_kind

    def _spelled(self, text: str, is_cautious: bool) -> str:
        return respelled(text, self._jokers, is_cautious) or text

    def __call__(self, cell: str) -> str:
        if cell.count('"') % 2:
            return cell  # It was cut at the wrong delimiter.
        in_full, cautious = self._spelled(cell, False), self._spelled(cell, True)
        if in_full == cautious or not self._is_cautious:
            return in_full
        seen = look(in_full)
        is_plain = seen.only_cards and seen.cards > max(2, 2 * look(cautious).cards)
        return in_full if is_plain and not _NUMBERED_HEADINGS.search(cell) else cautious


def titles_cards(text: str) -> bool:
    """Whether this is a usual heading for a column of cards, such as `hand` or `Card 3`."""
    return _HAND_TITLE.fullmatch(text.strip()) is not None


def titles_board(text: str) -> bool:
    return _BOARD_TITLE.fullmatch(text.strip()) is not None


def titles_flop(text: str) -> bool:
    return _FLOP_TITLE.fullmatch(text.strip()) is not None


def titles_names(text: str) -> bool:
    return _NAME_TITLE.fullmatch(text.strip()) is not None


def is_without_suits(text: str) -> bool:
    return _WITHOUT_SUITS.fullmatch(text.strip()) is not None


def may_be_joker(text: str) -> bool:
    """Whether this is how some people write a joker, though we do not read it."""
    return _OTHER_JOKER.fullmatch(text.strip()) is not None and not look(text).only_cards


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip()) is not None


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def cell_at(cells: list[str], column: int) -> str:
    return cells[column].strip() if column < len(cells) else ""
