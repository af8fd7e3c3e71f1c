"""Showdowns of real cards, which anyone taps in."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from ..cards import RANKS, card_text
from ..errors import DealError, WildPokerError
from ..game import Variant
from ..parts import Down
from ..spec.contests import DECLARATIONS
from ..spec.fields import MAX_PLAYERS
from ..table.session import MAX_NAME
from ..text import printable
from .cards import board_places, showdown

_Card = Annotated[str, Meta(pattern=r"^[2-9TJQKAX][cdhsxrb]\Z")]


class EnteredHand(Struct, forbid_unknown_fields=True):
    """`up` is in the order dealt. `setting` is the two-card hand, if it is not the usual one."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    down: list[_Card] = []
    up: list[_Card] = []
    has_folded: bool = False
    declared: str | None = None
    setting: list[_Card] | None = None


class EnteredDeal(Struct, forbid_unknown_fields=True):
    """`board` is in the order turned, with `None` for an empty place."""

    hands: Annotated[list[EnteredHand], Meta(max_length=MAX_PLAYERS)]
    board: list[_Card | None] = []
    wild_rank: str | None = None


def entry_form(game: Variant) -> dict[str, Any]:
    """What there is to enter. A hand `may_vary` from its usual numbers of down and up cards."""
    compiled, own = game.compiled, game.compiled.outline.own
    is_remembered = any(reads.is_remembered for reads in compiled.wild_reads)
    return {
        "deck": [*map(card_text, compiled.deck)],
        "most_players": game.max_players,
        "down": own.count("d"),
        "up": own.count("u"),
        "has_up_cards": compiled.has_up_cards,
        "may_vary": bool(compiled.outline.extra) or Down(may_buy_up=True) in game.flow,
        "board": board_places(game, [None] * compiled.plan.may_turn_common_card(game.max_players)),
        "declarations": DECLARATIONS if compiled.declares else (),
        "sets_hands": compiled.sets_hands,
        "wild_ranks": [*RANKS, "none"] if is_remembered else [],
    }


def who_wins(game: Variant, deal: EnteredDeal) -> dict[str, Any]:
    hands, names = deal.hands, [printable(hand.name) for hand in deal.hands]
    board = [card for card in deal.board if card]
    if None in deal.board[: len(board)]:
        raise DealError(f"place {deal.board.index(None)} of the board has no card")
    try:
        result = game.showdown(
            [_text(game, hand) for hand in hands],
            board,
            folded=[seat for seat, hand in enumerate(hands) if hand.has_folded],
            declared=[hand.declared for hand in hands] if game.compiled.declares else None,
            settings=[hand.setting for hand in hands] if game.compiled.sets_hands else None,
            wild_rank=deal.wild_rank,
        )
    except WildPokerError as error:
        by_seat = {f"seat {seat}": name for seat, name in enumerate(names)}
        raise DealError(
            re.sub(r"seat \d\b", lambda it: by_seat.get(it[0], it[0]), str(error))
        ) from None
    return showdown(result, names, {})


def _text(game: Variant, hand: EnteredHand) -> str:
    down, up = " ".join(hand.down), " ".join(hand.up)
    return f"({down}) {up}" if game.compiled.has_up_cards and (down or up) else down
