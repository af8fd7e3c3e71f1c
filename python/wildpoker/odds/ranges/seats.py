"""Listing a deal in which some seats hold a range."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from ...cards import CardsLike, count_cards
from ...errors import CardError, DealError
from ...showdown.listing import Listing, per_seat, read_deal
from ...spec.game import GameSpec
from . import Range, hands_of, range_size
from .notation import MAX_RANGE_TEXT, read_terms

SeatLike: TypeAlias = CardsLike | Range

_FIRST_BRACKETS = re.compile(r"\s*[(\[]([^][()]*)[)\]](.*)", re.DOTALL)
_WEIGHT = re.compile(r"\s*+(?:[-+]?+[\d.]++%?+|nan|inf)\s*+(?:[,:)\]]|$)")
_RANGE_SIGN = re.compile(r"[+!$%:]|\w-\w")


def read_seats(
    game: GameSpec,
    hands: Sequence[SeatLike],
    board: CardsLike | None,
    folded: Iterable[int] | None,
    dead: CardsLike | None,
) -> tuple[Listing, dict[int, Range]]:
    """The deal, with `??` for the cards of each range, and the ranges by seat."""
    listed, ranges = per_seat(hands, "hands", "a hand"), {}
    for seat, hand in enumerate(listed[: game.max_players]):
        try:
            if found := _find_range(hand):
                name, ranges[seat], rest = found
                _check_it_has_hands(game, ranges[seat])
                listed[seat] = f"{name}({' ??' * range_size(game)}){rest}"
        except (CardError, DealError) as fault:
            raise fault._around(fault, f"seat {seat}: ", seat=seat) from None
    try:
        return read_deal(game, listed, board, folded, dead), ranges
    except DealError as fault:
        hand = None if fault.seat is None else listed[fault.seat]
        if isinstance(hand, str) and "," in hand and _is_a_list_of_hands(game, hand):
            hint = "; it reads as cards, so for a range of these hands end one in the weight :1"
            raise type(fault)(fault, hint, seat=fault.seat) from None
        raise


def _find_range(hand: Any) -> tuple[str, Range, str] | None:
    """A seat's name with its colon, its range and its other cards, if it has a range."""
    if isinstance(hand, Range):
        return "", hand, ""
    if not isinstance(hand, str) or count_cards(hand):
        return None
    name, text = _split_name(hand)
    bracketed = _FIRST_BRACKETS.fullmatch(text)
    down, rest = bracketed.groups() if bracketed else (text, "")
    if not down.strip() or count_cards(down):
        return None
    try:
        return name, Range(down), rest
    except CardError:
        if _is_meant_as_a_range(down):
            raise
        return None  # Reading it as cards says better what is wrong.


def _split_name(text: str) -> tuple[str, str]:
    """A colon ends a name, unless it starts a weight: `Ann: 99` has a name, and `AK:1` none."""
    name, colon, rest = text.replace("：", ":").partition(":")
    weight = _WEIGHT.match(rest)
    if not colon or (weight and ("." in weight[0] or _is_a_range(name.lstrip("([ ")))):
        return "", text
    return name + colon, rest


def _is_a_range(text: str) -> bool:
    try:
        return bool(read_terms(text))
    except CardError:
        return False


def _is_meant_as_a_range(text: str) -> bool:
    if len(text) > MAX_RANGE_TEXT:
        return False
    terms = text.split(",")
    has_a_term = any(_is_a_range(term) and not count_cards(term) for term in terms)
    return has_a_term or (_RANGE_SIGN.search(text) is not None and "(" not in text)


def _check_it_has_hands(game: GameSpec, held: Range) -> None:
    if not len(hands_of(game, held.text)):
        raise DealError(f"its range has no hand of {game.id}, so there is no deal")


def _is_a_list_of_hands(game: GameSpec, text: str) -> bool:
    hands = _split_name(text)[1].split(",")
    return range_size(game) > 1 and all(count_cards(hand) == range_size(game) for hand in hands)
