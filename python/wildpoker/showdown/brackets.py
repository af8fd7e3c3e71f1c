"""The brackets in the text of a hand, which say which of its cards are down."""

import re
from typing import Any

from .._core import read_cards
from ..cards import card_text, count_cards
from ..errors import DealError
from ..parts import Down, Up
from ..spec.game import GameSpec
from ..text import quote

MOST_ITEMS = 1000

_LONGEST_TEXT = 100_000  # Longer text is left whole, for `read_cards` to refuse.
_BRACKETED = re.compile(r"(\([^][()]*\)|\[[^][()]*\])")
_BRACKET = re.compile(r"[][()]")
_ITEM = r"""(?:Card\()?['"‘“][^'"‘’“”]*+['"’”]\)?"""
_LIST_TEXT = re.compile(rf"\s*+[\[(](?:\s*+{_ITEM}[\s,]*+)++[\])]\s*+")


def split_faces(game: GameSpec, hand: Any, place: str) -> list[Any]:
    """The pieces of a text, alternately up and down. A hand without brackets is one piece."""
    is_short_list = isinstance(hand, list | tuple) and len(hand) <= MOST_ITEMS
    text = " ".join(hand) if is_short_list and all(isinstance(it, str) for it in hand) else hand
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT or not _BRACKET.search(text):
        return [hand]
    if _LIST_TEXT.fullmatch(text):
        # Its brackets are not those of down cards.
        return [re.findall(_ITEM, text)]
    pieces = _BRACKETED.split(text)
    if _BRACKET.search("".join(pieces[::2])):
        raise DealError(f"{place}: the brackets of {quote(text)} do not pair up")
    if not game.compiled.has_up_cards or text.lstrip().startswith("("):
        return pieces
    if found := _in_another_style(game, pieces):
        return found
    if not (game.compiled.faces_matter or game.triggers):
        return pieces
    raise DealError(
        f"{place}: in {quote(text)} it cannot be told which cards are up: put the down cards first "
        "and in round brackets, as in '(Kd 4c) As 7h', or '(?? ??) As 7h' if they are not known"
    )


def _in_another_style(game: GameSpec, pieces: list[str]) -> list[Any] | None:
    """The pieces of a stud hand whose brackets may hold up cards, or `None` if that is in doubt."""
    own, groups = game.compiled.outline.own, pieces[1::2]
    first_down, sizes = len(own) - len(own.lstrip("d")), list(map(count_cards, groups))
    if "".join(pieces[::2]).strip(" ,\t\r\n") or 0 in sizes:
        # Some write `Kd 4c [As]` for an ace that is up.
        may_be_reversed = len(groups) == 1 and 0 < first_down <= count_cards(
            pieces[0]
        ) <= own.count("d")
        return None if may_be_reversed else pieces
    # Card rooms put every card in square brackets: `[Kd 4c] [As]`, and `[Kd 4c As] [7h]`.
    if len(groups) == 1:
        # A few cards by themselves are how they show an opponent's up cards.
        may_be_up = sizes[0] <= first_down and groups[0].strip("[?] ")
        return groups if sizes[0] >= len(own) else None if may_be_up else pieces
    next_up = len(own) - first_down - len(own[first_down:].lstrip("u"))
    is_complete = sizes == [own.count("d"), own.count("u")]
    if is_complete or (len(groups) == 2 and sizes[0] == first_down and sizes[1] <= next_up):
        return ["", *groups]
    has_choices = {Down(may_buy_up=True), Up(rolled=True)} & set(game.flow)
    if sizes[0] < first_down or has_choices or game.compiled.outline.extra:
        return None
    return [list(map(card_text, read_cards([" ".join(groups)], ["the hand"], True)[0]))]
