"""Listing a deal in which some seats hold a range."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from ...cards import CardsLike, count_cards
from ...errors import CardError, DealError
from ...showdown.listing import Listing, per_seat, read_deal
from ...spec.game import GameSpec
from ..runs import Runner
from . import Range, hands_left, range_size
from .notation import MAX_RANGE_TEXT, read_terms

SeatLike: TypeAlias = CardsLike | Range

_FIRST_BRACKETS = re.compile(r"\s*+[(\[]([^][()]*+)[)\]](.*)", re.DOTALL)
_WEIGHT = re.compile(
    r"\s*+(?:[-+]?+[\d.]++(?:[eE][-+]?+\d++)?+%?+|nan|inf)\s*+(?:[,:)\]]|$)", re.IGNORECASE
)
_RANGE_SIGN = re.compile(r"[+!$%]|\b(?i:[0-9TJQKA]{2}[so]?)-\w|:\s*+[\d.]++\s*+(?:,|$)")
# Initials such as AJ are a range too, but no name has these.
_SIGN_OF_NO_NAME = re.compile(r"[,+!$%*]|\w-\w|^\s*+[2-9TJQKA]{2}[so]\s*+$")


def read_seats(
    game: GameSpec,
    hands: Sequence[SeatLike],
    board: CardsLike | None,
    folded: Iterable[int] | None,
    dead: CardsLike | None,
    runner: Runner,
) -> tuple[Listing, dict[int, Range]]:
    """The deal, with `??` for the cards of each range, and the ranges by seat."""
    listed, ranges = per_seat(hands, "hands", "a hand"), {}
    for seat, hand in enumerate(listed[: game.max_players]):
        try:
            if found := _find_range(hand, range_size(game)):
                name, ranges[seat], rest = found
                _check_it_has_hands(game, ranges[seat], runner)
                listed[seat] = f"{name}({' ??' * range_size(game)}){rest}"
        except (CardError, DealError) as fault:
            hinted = type(fault)(fault, _hint_of_brackets(game, hand))
            raise hinted._around(hinted, f"seat {seat}: ", seat=seat) from None
    try:
        return read_deal(game, listed, board, folded, dead), ranges
    except DealError as fault:
        if hint := next(filter(None, (_hint_of_a_range(game, hand) for hand in listed)), None):
            raise type(fault)(fault, hint, seat=fault.seat) from None
        raise


def _find_range(hand: Any, size: int) -> tuple[str, Range, str] | None:
    """A seat's name with its colon, its range and its other cards, if it has a range."""
    if isinstance(hand, Range):
        return "", hand, ""
    if not isinstance(hand, str) or count_cards(hand):
        return None
    name, text = _split_name(hand)
    down, rest = _split_down(text)
    if not down.strip() or count_cards(down) or _is_one_hand(down, size):
        return None
    try:
        return name, Range(down), rest
    except CardError:
        if _is_meant_as_a_range(down) or (not name and ":" in down):
            raise
        return None  # Reading it as cards says better what is wrong.


def _is_one_hand(text: str, size: int) -> bool:
    """`As, As` is a slip in one hand, but `AsKs, AsKh` can only be a range of two."""
    if len(text) > MAX_RANGE_TEXT:
        return False
    sizes = {count_cards(term) for term in text.split(",") if term.strip()}
    return 0 not in sizes and (size == 1 or sizes != {size})


def _split_down(text: str) -> tuple[str, str]:
    bracketed = _FIRST_BRACKETS.fullmatch(text)
    return (bracketed[1], bracketed[2]) if bracketed else (text, "")


def _split_name(text: str) -> tuple[str, str]:
    """A colon ends a name, unless it starts a weight: `Ann: 99` has a name, and `AK:1` none."""
    name, colon, rest = text.replace("：", ":").partition(":")
    return (name + colon, rest) if colon and not _starts_a_weight(name, rest) else ("", text)


def _starts_a_weight(before: str, after: str) -> bool:
    """Whether the colon between them does, even if the weight or its term has a fault."""
    terms = before.lstrip("([ ")
    if weight := _WEIGHT.match(after):
        is_a_term = _is_a_range(weight[0].rstrip(",:)]"))
        return not is_a_term or _is_a_range(terms) or _is_meant_as_a_range(terms)
    down = _split_down(after)[0]
    if count_cards(down) or not _is_a_range(terms) or count_cards(terms):
        return False
    is_in_brackets = terms != before.lstrip()
    return is_in_brackets or _SIGN_OF_NO_NAME.search(terms) is not None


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


def _check_it_has_hands(game: GameSpec, held: Range, runner: Runner) -> None:
    if not len(hands_left(game, held, b"", runner)):
        raise DealError(f"its range has no hand of {game.id}, so there is no deal")


def _hint_of_brackets(game: GameSpec, hand: Any) -> str:
    """For a range that runs on into up cards."""
    if not (isinstance(hand, str) and game._has_up_cards) or "(" in hand or "[" in hand:
        return ""
    ends_in_a_card = count_cards(hand.rpartition(" ")[2]) and " " in hand.strip()
    return "; before up cards, a range goes in brackets: (QQ+) Kh" if ends_in_a_card else ""


def _hint_of_a_range(game: GameSpec, hand: Any) -> str:
    """For a text that reads as cards which the game cannot deal, and as a range that it can."""
    down = _split_down(_split_name(hand)[1])[0] if isinstance(hand, str) else ""
    if not count_cards(down):
        return ""
    if not game._jokers and re.search("xx|XX", down):
        return "; xx reads as a joker, so in a range write ** for any two cards"
    sizes = [count_cards(each) for each in down.split(",")]
    if set(sizes) == {range_size(game)} and sum(sizes) > game._outline.own.count("d"):
        return "; it reads as cards, so for a range of these hands end one in the weight :1"
    return ""
