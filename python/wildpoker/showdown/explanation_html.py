"""The explanation of a showdown as HTML, with a row for each seat."""

import functools
import operator
from fractions import Fraction

from .._core import POT_UNITS
from ..display import html
from ..display.report import Column, Report, Table
from ..prose.board_diagram import board_html
from ..prose.titles import game_title
from ..scores import describe
from .explanation import Explanation, Made


def explanation_html(explained: Explanation) -> str:
    """It shows no card that the text does not."""
    game, deal = explained.game, explained.deal
    on_board = game.compiled.plan.wild_now(deal, None)[1]
    notes = [board_html(game, deal.board, on_board), *explained.setting()]
    seats = range(deal.players)
    cards, hands = zip(*(_cards_and_hands(explained, seat) for seat in seats), strict=True)
    columns = [
        Column("seat", map(explained.name, seats)),
        Column("cards", cards),
        Column("hand", hands),
        Column("share", (str(Fraction(units, POT_UNITS)) for units in explained.award.units), ">"),
    ]
    outcome = map(str.strip, explained.outcome())
    return Report(game_title(game), notes, [Table(columns), *outcome]).html()


def _cards_and_hands(explained: Explanation, seat: int) -> tuple[str, str]:
    if absence := explained.absence(seat):
        return html.with_cards(absence), ""
    in_hand = explained.game.compiled.plan.wild_now(explained.deal, seat)[0]
    held = html.with_cards(explained.cards(seat), functools.reduce(operator.or_, in_hand))
    hands = html.lines(map(_line, explained.holding(seat)))
    return html.lines([held, explained.declaration(seat)]), hands


def _line(line: str | Made) -> str:
    if isinstance(line, str):
        return line.strip()
    cards = html.played(line.hand.cards, line.hand.plays_as)
    if line.is_one_card:
        return html.join([line.contest, cards], ": ")
    return html.lines([f"{line.contest}: {describe(line.hand.score)}{line.source}", cards])
