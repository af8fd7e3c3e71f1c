"""Which cards a record means when it discards `??` from a hand that is partly known."""

from collections.abc import Iterable, Sequence

from ..._core import Deal
from ...cards import UNKNOWN, card_text
from ..action_lines import Line


def guess_discards(line: Line, deal: Deal, lines: Sequence[Line]) -> tuple[bytes, set[int]]:
    """The line's cards, with `??` taken for known ones where the rest of the record needs that.

    With them come the cards that stay in the hand, though they could as well have been meant.
    """
    unknown = line.cards.count(UNKNOWN)
    if not unknown:
        return line.cards, set()
    down, held = deal.down(line.place), deal.cards(line.place)
    later = [other for other in lines if other.number > line.number]
    dealt_again, never_named, kept = _by_fate(line, down, later)
    # A card that is named later may be one that is up and not known.
    spare = min(down.count(UNKNOWN), held.count(UNKNOWN) - _unknown_needed(held, [line, *later]))
    guesses = (dealt_again + never_named + kept)[: max(unknown - spare, len(dealt_again))]
    codes = bytearray(line.cards)
    for card in guesses[:unknown]:
        codes[codes.index(UNKNOWN)] = card
    return bytes(codes), set() if set(never_named).isdisjoint(codes) else {*never_named} - {*codes}


def _by_fate(
    line: Line, down: bytes, later: Sequence[Line]
) -> tuple[list[int], list[int], list[int]]:
    """The known cards that the line does not name, in three lists by where each next appears.

    A reshuffle deals the first again (the soonest first), the second are never named, and the
    player names the third (the last named first, as the likeliest to have gone and come back).
    """
    held = [card for card in down if card != UNKNOWN and card_text(card) not in _named(line)]
    next_lines = {card: _first_to_name(card, later) for card in held}
    dealt_again: list[int] = []
    kept: list[int] = []
    for other in later:
        cards = [card for card in held if next_lines[card] is other]
        if other.verb == "dh" or other.place != line.place:
            dealt_again += cards
        else:
            kept[:0] = cards
    return dealt_again, [card for card in held if next_lines[card] is None], kept


def _unknown_needed(held: bytes, lines: Sequence[Line]) -> int:
    """How many of the unknown cards now held are ones that the player names in these lines."""
    known = set(map(card_text, held))
    needed = owed = 0
    for line in lines:
        if line.place == lines[0].place:
            named = _named(line)
            owed += -line.cards.count(UNKNOWN) if line.verb == "dh" else len(named - known)
            known = known - named if line.verb == "sd" else known | named
            needed = max(needed, owed)
    return needed


def _first_to_name(card: int, lines: Iterable[Line]) -> Line | None:
    return next((line for line in lines if card_text(card) in _named(line)), None)


def _named(line: Line) -> set[str]:
    # As texts, since plain jokers are alike whatever their codes.
    return {card_text(card) for card in line.cards if card != UNKNOWN}
