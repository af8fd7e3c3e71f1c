"""What a cell looks like. Unlike the card parser, this knows a mistyped hand for a hand."""

import re
from dataclasses import dataclass

_CARD = re.compile(r"(?:10|[2-9tjqka]|x)[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?|x[xrb]|joker", re.IGNORECASE)
_NEAR_CARD = re.compile(r"[tjqka]|\d*.\D", re.IGNORECASE)
_RANKS_ALONE = re.compile(r"(?=\d*[tjqka])[2-9tjqka]{5,}", re.IGNORECASE)
_WORD = re.compile(r"[^\s,()\[\]]+")
# Not any word before "hand": a row that says "bad hand" must be reported.
_HAND_TITLE = re.compile(
    r"((hole[\W_]*)?(hands?|cards?)|(poker|starting|my)[\W_]*hand|c(?=\d))[\W_]*\d{0,2}",
    re.IGNORECASE,
)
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


def titles_cards(text: str) -> bool:
    """Whether this is a usual heading for a column of cards, such as `hand` or `Card 3`."""
    return _HAND_TITLE.fullmatch(text.strip()) is not None


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip()) is not None


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def cell_at(cells: list[str], column: int) -> str:
    return cells[column].strip() if column < len(cells) else ""
