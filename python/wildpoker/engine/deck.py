"""The shuffle and the deck. What a seed deals must never change, since users store seeds."""

import hashlib
import os
from collections.abc import Iterable, Sequence

from .._core import read_cards, shuffled_by
from ..cards import FIRST_JOKER, PLAIN_JOKERS, CardsLike, card_text
from ..errors import DealError
from ..seeds import read_seed

BOARD = -1
TABLE = -2
"""Where a card goes that goes to no seat: the board; or the cards on offer, or a ghost's."""

KEY_BYTES = 64


def shuffle_key(seed: int | None) -> bytes:
    """The secret behind a hand's shuffles. With no seed, keys outnumber a deck's orders."""
    if seed is None:
        return os.urandom(KEY_BYTES)
    return read_seed(seed).to_bytes(KEY_BYTES, "little")


def hand_key(seed: int | None, number: int) -> bytes:
    """The key of one of many hands from a seed of 64 bits. Number 0 has the seed's own."""
    if seed is None:
        return shuffle_key(None)
    return (number << 64 | seed).to_bytes(KEY_BYTES, "little")


def shuffled(cards: Iterable[int], key: bytes, number: int = 0) -> bytes:
    """The cards in the order that shuffle `number` of this key gives.

    One 512-bit hash is read as the digits of a Fisher-Yates shuffle. A deck has under 2**300
    orders, so none is favoured by as much as one part in 2**200.
    """
    digest = hashlib.sha512(b"wildpoker shuffle" + key + number.to_bytes(8, "little")).digest()
    return shuffled_by(bytes(cards), digest)


def find(card: int, cards: Sequence[int]) -> int | None:
    """`card` if it is among `cards`. For a plain joker, any plain joker there will do."""
    if card in PLAIN_JOKERS:
        return next((other for other in cards if other in PLAIN_JOKERS), None)
    return card if card in cards else None


def read_top(top: CardsLike, cards: bytes) -> bytes:
    """The codes of the cards that a caller wants dealt first from a deck of `cards`."""
    rest, codes = bytearray(cards), bytearray()
    for card in read_cards([top], ["the deck"], False)[0]:
        found = find(card, rest)
        if found is None:
            more = "no more" if find(card, cards) is not None else "no"
            option = "deck" if card < FIRST_JOKER else "jokers"
            raise DealError(
                f"this game's deck has {more} {card_text(card)}: see its {option} option"
            )
        rest.remove(found)
        codes.append(found)
    return bytes(codes)


class Deck:
    """The cards not yet dealt: `top` in its order, and then the rest shuffled.

    A replayed hand has a subclass that deals recorded cards, and that may not know some of them.
    """

    def __init__(self, cards: bytes, key: bytes, top: bytes = b"") -> None:
        self._key = key
        self._shuffles = 0
        # The next card is the last of the list.
        self._cards = list(shuffled(cards.translate(None, top), key) + top[::-1])

    def __len__(self) -> int:
        return len(self._cards)

    def needs_refill(self, place: int) -> bool:
        """Whether the discards must be shuffled before a card is drawn for this place."""
        return not self._cards

    def can_serve(self, seats: Sequence[int]) -> bool:
        """Whether there is a card for each of these seats."""
        return len(self) >= len(seats)

    def draw(self, place: int) -> int:
        """Takes the next card, which is for a seat, the `BOARD` or the `TABLE`."""
        return self._cards.pop()

    def passed_to(self, seat: int, cards: bytes) -> bytes:
        """Cards that one seat passes to another, as the deal is to know them."""
        return cards

    def reveal(self, card: int) -> int:
        """What a card that nobody has seen proves to be when it is turned."""
        return card

    def start_draw(self) -> None:
        """Called before the players exchange cards."""

    def end_draw(self, thrown: bytearray) -> None:
        """Called after they have, with the discards that are not shuffled back in."""

    def refill(self, cards: bytes) -> None:
        """Shuffles `cards` to go on with."""
        self._shuffles += 1
        self._cards = list(shuffled([*self._cards, *cards], self._key, self._shuffles))
