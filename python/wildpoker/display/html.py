"""HTML for notebooks, in which whatever is not `Markup` can only be text.

Styles are inline, since notebooks strip style sheets. Text has the page's own colour and cards
have their own background, so both can be read on light and dark pages.
"""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from ..cards import DECK, FIRST_JOKER, NO_CARD, UNKNOWN, card_text
from ..text import printable

# MathJax finds its delimiters even as entities, but never pairs them across elements.
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": "<span>$</span>", "\\": "<span>\\</span>"}
)
_CODES = {card_text(code): code for code in (UNKNOWN, *reversed(range(len(DECK))))}
_WORDS = re.compile(r"([()]|[^\s()]+)")
_SYMBOLS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_JOKERS = {"x": "Joker", "r": "Red joker", "b": "Black joker"}
_AS_TEXT = "\ufe0e"  # Or a suit may be drawn as an emoji, in a colour of its own.

_CARD = (
    "display:inline-block;box-sizing:border-box;min-width:2.3em;margin:1px 0;padding:0 0.25em;"
    "border-radius:4px;line-height:1.75;text-align:center;white-space:nowrap;font-weight:bold"
)
_COLUMN_EMS = 1.9
_MOST_TOGETHER = 9
_SHORT_CELL = 12
_NO_WRAP = "white-space:nowrap"
_CELL = "padding:0.25em 0.7em;vertical-align:baseline;border:0;border-bottom:1px solid #8886"


class Markup(str):
    """What is already HTML. Adding to it or formatting it gives plain text again: use `join`."""

    __slots__ = ()


def join(pieces: Iterable[str], between: str = "") -> Markup:
    """The pieces as one piece of HTML, in which those that are not `Markup` are escaped."""
    return Markup(_escaped(between).join(map(_escaped, pieces)))


def _escaped(piece: str) -> str:
    return piece if isinstance(piece, Markup) else printable(piece).translate(_ESCAPES)


def tag(name: str, *pieces: str, style: str = "") -> Markup:
    """An element around the pieces. Its `name` and `style` must never come from a user."""
    attribute = f' style="{style}"' if style else ""
    return Markup(f"<{name}{attribute}>{join(pieces)}</{name}>")


def lines(pieces: Iterable[str]) -> Markup:
    """The pieces one below another, without those that are empty."""
    return join(tag("div", piece, style="margin:0.15em 0") for piece in pieces if piece)


def block(heading: str, pieces: Iterable[str]) -> Markup:
    """A whole result: a heading, and lines below it."""
    return tag("div", lines([heading and tag("strong", heading), *pieces]), style="line-height:1.5")


def table(head: Sequence[str], rows: Iterable[Sequence[str]], sides: Sequence[str]) -> Markup:
    """A table, whose columns are each aligned to one of `sides`: "left" or "right"."""

    def row(name: str, cells: Sequence[str]) -> Markup:
        return tag("tr", *map(functools.partial(_cell, name), cells, sides))

    style = "border-collapse:collapse;margin:0.4em 0;color:inherit;font-size:inherit"
    body = tag("tbody", *(row("td", cells) for cells in rows))
    return tag("table", tag("thead", row("th", head)), body, style=style)


def _cell(name: str, content: str, side: str) -> Markup:
    keep = f";{_NO_WRAP}" * (len(content) <= _SHORT_CELL)
    return tag(name, content, style=f"{_CELL};text-align:{side}{keep}")


def with_cards(text: str, wild: int = 0) -> Markup:
    """A text such as `"(3c 9d*) Ah"` with its cards drawn, and shaded where they are in brackets.

    A card is wild if it has a star or is in the mask `wild`. Any other word stays text.
    """
    pieces, is_down = [], False
    for word in _WORDS.split(text):
        is_down = word == "(" or (is_down and word != ")")
        code = _CODES.get(word.removesuffix("*"))
        is_wild = code is not None and (word.endswith("*") or wild >> code & 1)
        pieces.append(word if code is None else _card(code, is_wild, is_down))
    return _together(join(pieces), len(text.split()))


def played(codes: Iterable[SupportsIndex], plays_as: Iterable[SupportsIndex]) -> Markup:
    """The cards of a hand. Those not at face value are starred, and say what they became."""
    roles = [(int(a), int(b)) for a, b in zip(codes, plays_as, strict=True) if a != NO_CARD]
    is_suited = len(roles) == 5 and len({role % 4 for _, role in roles}) == 1
    drawn = []
    for code, role in roles:
        rank, suit = _face(role)
        became = rank + suit * (is_suited or code // 4 == role // 4) if role != code else ""
        drawn.append(_card(code, role != code, became=became))
    return _together(join(drawn, " "), len(drawn))


def place(label: str = "") -> Markup:
    """The outline of a card that is still to come."""
    return tag("span", label or "\xa0", style=f"{_CARD};border:1px dashed #888")


def placed(rows: Iterable[Iterable[tuple[int, Markup]]]) -> Markup:
    """Rows of cards, each at its column, in order. A card is two columns wide."""
    drawn = []
    for row in rows:
        cells, end = [], 0
        for column, card in row:
            size = f"min-width:{2 * _COLUMN_EMS:g}em;margin-left:{(column - end) * _COLUMN_EMS:g}em"
            cells.append(tag("span", card, style=f"display:inline-block;text-align:center;{size}"))
            end = column + 2
        drawn.append(tag("div", join(cells) or "\xa0", style=_NO_WRAP))
    return lines(drawn)


def _together(drawn: Markup, n_words: int) -> Markup:
    """A hand stays on one line in a narrow table, but a long list may wrap."""
    return tag("span", drawn, style=_NO_WRAP) if 1 < n_words <= _MOST_TOGETHER else drawn


def _card(code: int, is_wild: int, is_down: bool = False, became: str = "") -> Markup:
    if code == UNKNOWN:
        return tag("span", "??", style=f"{_CARD};border:1px solid #888;color:#fff;background:#358")
    is_wild = is_wild or code >= FIRST_JOKER
    ink = "#b00020" if card_text(code)[1] in "dhr" else "#111"
    paper = ("#e6c766" if is_down else "#ffe999") if is_wild else "#d5d9e0" if is_down else "#fff"
    # The star is raised, so that it is not taken for a suit.
    star = tag("span", "★", style="color:#111;font-size:0.7em;vertical-align:0.5em;line-height:0")
    return tag(
        "span",
        *_face(code),
        star if is_wild else "",
        became and tag("span", f"→{became}", style="color:#111;font-size:0.9em"),
        style=f"{_CARD};border:1px solid #888;color:{ink};background:{paper}",
    )


def _face(code: int) -> tuple[str, str]:
    rank, suit = card_text(code)[0], card_text(code)[1]
    if suit in _JOKERS:
        return _JOKERS[suit], ""
    return {"T": "10", "X": "Joker"}.get(rank, rank), _SYMBOLS[suit] + _AS_TEXT
