"""Drawing a game's board in its real shape."""

import re
import textwrap
from collections.abc import Sequence

from ..cards import cards_text
from ..display import html
from ..parts import BoardRank
from ..parts._base import every
from ..parts.steps import board_steps
from ..spec.game import GameSpec
from ..text import listing

_PLACE = re.compile("[0-9]+")
_STRETCH = 3  # A layout's cards are two columns apart at least, and a drawn card takes five.


def draw_named_board(game: GameSpec, cards: bytes, wild: int) -> str:
    """The board with the `cards` turned so far, and a star on those in the mask `wild`.

    A board that has no layout is a row, with the name of each place that has one.
    """
    labels = [cards_text([card], wild) for card in cards]
    labels += [""] * (game.compiled.outline.board - len(cards))
    if game.layout or not (names := place_names(game)):
        return _draw(game, labels)
    return "  ".join(f"{names.get(at, '')} [{it:>2}]".lstrip() for at, it in enumerate(labels))


def place_names(game: GameSpec) -> dict[int, str]:
    """The places that a game's steps name. Beside those, one whose rank is wild is the Good."""
    names = {it.place: it._place_name for it in reversed(board_steps(game.flow)) if it._place_name}
    good = {rule.place: "Good" for rule in every(BoardRank, game.wild_rules)}
    return good | names if names else {}


def place_names_words(game: GameSpec) -> str:
    """Such as "board card 1 is the Bad"; empty if no place has a name."""
    names = sorted(place_names(game).items())
    return listing(f"board card {place} is the {name}" for place, name in names)


def draw_places(game: GameSpec) -> str:
    """The board with the number of each place."""
    return _draw(game, [str(place) for place in range(game.compiled.outline.board)])


def board_html(game: GameSpec, cards: bytes, wild: int) -> str:
    """`draw_named_board` for a notebook."""
    to_come = [html.place()] * (game.compiled.outline.board - len(cards))
    return _placed(game, [html.with_cards(cards_text([card]), wild) for card in cards] + to_come)


def places_html(game: GameSpec) -> str:
    """`draw_places` for a notebook."""
    return _placed(game, [html.place(str(place)) for place in range(game.compiled.outline.board)])


def _placed(game: GameSpec, cells: Sequence[html.Markup]) -> str:
    if not game.layout:
        return html.join(cells, " ")
    return html.placed([(at, cells[place]) for at, place in row] for row in layout_rows(game))


def layout_rows(game: GameSpec) -> list[list[tuple[int, int]]]:
    """Each row of a game's layout, as the column and the number of each place."""
    rows = textwrap.dedent("\n".join(game.layout)).split("\n")
    return [[(place.start(), int(place[0])) for place in _PLACE.finditer(row)] for row in rows]


def _draw(game: GameSpec, labels: Sequence[str]) -> str:
    cells = [f"[{label:>2}]" for label in labels]
    if not game.layout:
        return " ".join(cells)
    rows = []
    for row in game.layout:
        drawn = ""
        for place in _PLACE.finditer(row):
            drawn = drawn.ljust(place.start() * _STRETCH) + cells[int(place.group())]
        rows.append(drawn)
    return textwrap.dedent("\n".join(rows))
