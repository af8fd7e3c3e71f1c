"""The account of a showdown as HTML, with a row for each seat."""

import functools
import operator
from fractions import Fraction

from .._core import POT
from ..display import html
from ..prose.board_diagram import board_html
from ..prose.titles import game_title
from ..scores import describe
from .explanation import Explanation, Made


def account_html(account: Explanation) -> str:
    """It shows no card that the account in words does not."""
    game, deal = account.game, account.deal
    on_board = game.compiled.plan.wild_now(deal, None)[1]
    notes = [board_html(game, deal.board, on_board), *account.setting()]
    rows = [
        [account.name(seat), *_cards_and_hands(account, seat), str(Fraction(parts, POT))]
        for seat, parts in enumerate(account.award.parts)
    ]
    head, outcome = ["seat", "cards", "hand", "share"], map(str.strip, account.outcome())
    return html.table(game_title(game), notes, head, rows, n_left=3, after=outcome)


def _cards_and_hands(account: Explanation, seat: int) -> tuple[str, str]:
    if absence := account.absence(seat):
        return html.listed(absence), ""
    in_hand = account.game.compiled.plan.wild_now(account.deal, seat)[0]
    held = html.listed(account.cards(seat), functools.reduce(operator.or_, in_hand))
    hands = html.lines(map(_line, account.holding(seat)))
    return html.lines([held, account.declaration(seat)]), hands


def _line(line: str | Made) -> str:
    if isinstance(line, str):
        return line.strip()
    cards = html.played(map(int, line.hand.cards), map(int, line.hand.plays_as))
    if line.is_one_card:
        return html.join([line.contest, cards], ": ")
    return html.lines([f"{line.contest}: {describe(line.hand.score)}{line.source}", cards])
