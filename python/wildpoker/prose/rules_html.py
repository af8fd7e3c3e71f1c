"""A game's rules as HTML."""

import functools
import operator

from .._core import Deal
from ..cards import cards_text
from ..display import html
from ..parts._base import Reads
from ..spec.game import GameSpec
from ..text import sentence
from ..wilds.masks import mask_codes
from .board_diagram import places_html
from .rules_text import houses_differ, rulebook
from .titles import game_title

_HEADING = "padding:0.3em 1em 0.3em 0;border:0;text-align:left;vertical-align:baseline"
_SECTION = f"{_HEADING};max-width:48em"


def rules_html(game: GameSpec, differences: list[str]) -> str:
    """The words of `rules_text`, with the wild cards and the board drawn."""
    words = rulebook(game)
    sections = {
        "Wild": [*map(sentence, words.wild), _wild_cards(game), words.wild_notes],
        "Board": ["Numbered in the order turned:", places_html(game)]
        * bool(game.compiled.outline.board),
    } | words.sentences()
    rows = (
        html.tag(
            "tr",
            html.tag("th", heading, style=_HEADING),
            html.tag("td", html.lines(lines), style=_SECTION),
        )
        for heading, lines in sections.items()
        if lines
    )
    table = html.tag("table", *rows, style="margin:0;color:inherit;font-size:inherit")
    return html.block(game_title(game), [words.summary, table, houses_differ(differences)])


def _wild_cards(game: GameSpec) -> str:
    """Nothing where the deal decides, since to draw only some would suggest that they are all."""
    if game.runs or any(reads != Reads() for reads in game.compiled.wild_reads):
        return ""
    wild = functools.reduce(operator.or_, game.compiled.plan.wild_now(Deal(2), None)[0])
    codes = {*mask_codes(wild), *game.compiled.jokers} & set(game.compiled.deck)
    return html.with_cards(cards_text(sorted(codes)), wild)
