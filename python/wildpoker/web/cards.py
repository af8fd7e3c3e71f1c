"""Cards, hands, boards and showdowns as a page draws them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from .._core import Hand, describe
from ..cards import FIRST_JOKER, UNKNOWN, card_text
from ..prose.board_diagram import layout_rows, place_names
from ..showdown.explanation import Explanation, Made
from ..showdown.result import Showdown
from ..spec.game import GameSpec
from ..text import listing


class Face(Struct, omit_defaults=True):
    """`becomes` is only a rank: with a suit, it would look like a card that the seat has seen."""

    text: str
    wild: bool = False
    becomes: str | None = None


def faces(codes: Iterable[int], wild: int) -> list[Face | None]:
    """With `None` for a hidden card. `wild` is a mask."""
    return [
        None if it == UNKNOWN else Face(card_text(it), it >= FIRST_JOKER or bool(wild >> it & 1))
        for it in codes
    ]


def made_hand(made: Made) -> dict[str, Any]:
    """A hand in words, and its cards with what the wild ones became."""
    words = "" if made.is_one_card else describe(made.hand.score)
    return {"contest": made.contest, "words": words + made.source, "cards": _played(made.hand)}


def _played(hand: Hand) -> list[Face]:
    return [
        Face(str(card)) if card == role else Face(str(card), True, role.rank)
        for card, role in zip(hand.cards, hand.plays_as, strict=True)
    ]


def board_places(game: GameSpec, cards: Sequence[Face | None] = ()) -> list[dict[str, Any]]:
    """Each place in the order turned, with its `row` and its `column`. A card is two columns wide.

    A common card that stud turns when the deck runs short gets a place too.
    """
    rows = layout_rows(game) if game.layout else [[]]
    where = {place: (row, column) for row, it in enumerate(rows) for column, place in it}
    names = place_names(game)
    for place in range(len(where), max(game.compiled.outline.board, len(cards))):
        where[place] = 0, max((column + 2 for _, column in where.values()), default=0)
    return [
        {
            "row": row,
            "column": column,
            "name": names.get(place, ""),
            "card": cards[place] if place < len(cards) else None,
        }
        for place, (row, column) in sorted(where.items())
    ]


def showdown(
    result: Showdown, names: Sequence[str], side_pots: Mapping[str, Sequence[int]]
) -> dict[str, Any]:
    """It has no card that `Showdown.explain` lacks. `side_pots` has their winners."""
    explained = Explanation(result._settled, [*names])
    *verdicts, pot = (line.strip() for line in explained.outcome())
    pots = [f"Main pot{pot.removeprefix('Pot')}" if side_pots else pot]
    pots += [f"{it}: to {listing(names[n] for n in seats)}." for it, seats in side_pots.items()]
    seats = [
        {
            "name": name,
            "wins": bool(result.shares[seat]) or any(seat in it for it in side_pots.values()),
            "declared": explained.declaration(seat),
            "lines": [
                made_hand(line) if isinstance(line, Made) else line.strip()
                for line in explained.holding(seat)
            ],
        }
        for seat, name in enumerate(names)
        if not explained.absence(seat)
    ]
    return {
        "outcome": [*verdicts, *pots],
        "setting": [*filter(None, explained.setting())],
        "seats": sorted(seats, key=lambda seat: not seat["wins"]),
    }
