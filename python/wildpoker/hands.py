"""Ranking one hand."""

from types import EllipsisType
from typing import Unpack

from ._core import Hand
from .cards import CardsLike, check_one_board
from .display import html
from .rules import EVALUATORS, RuleFields, Rules
from .scores import describe
from .wilds.parsing import WildLike

__all__ = ["Hand", "evaluate", "hand_html"]

_evaluate = EVALUATORS.evaluate


# `wild` is a field too. Named, the commonest one needs no item in `fields`, which saves a fifth.
def evaluate(  # type: ignore[misc]
    cards: CardsLike,
    rules: Rules | None = None,
    *,
    board: CardsLike | None = None,
    use: int | None = None,
    wild: WildLike | EllipsisType = ...,
    **fields: Unpack[RuleFields],
) -> Hand | None:
    """The best hand of 1 to 16 cards, or `None` for a low that does not qualify.

    Args:
        cards: A text such as `"As Kd"`, or a sequence of `Card`s, card texts or codes.
        rules: How to rank them; by default high, with only jokers wild.
        board: More cards, in the same forms.
        use: Play exactly this many of `cards`, 0 to 5, and the rest of the five from `board`.
        wild: The wild cards, which replace those of `rules`.
        **fields: Other fields of `Rules`, which replace those of `rules`.
    """
    if board is not None:
        check_one_board(board)
    return _evaluate(cards, rules, wild, fields, board, use)


def hand_html(hand: Hand) -> str:
    """A hand in words, and its cards with what the wild ones became."""
    cards = html.played(hand.cards, hand.plays_as)
    return html.join([describe(hand.score), cards], ": ")


# Set from here, so that the extension need not call back into Python for it.
Hand._repr_html_ = hand_html  # type: ignore[attr-defined]
