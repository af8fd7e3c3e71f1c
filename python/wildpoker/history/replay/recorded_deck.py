"""A history's record of the cards, and a deck that deals them in place of a shuffle."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..._core import Deal
from ...cards import UNKNOWN, card_text
from ...engine.deck import BOARD, Deck, find
from ...engine.log import face_down
from ...engine.replay_policy import ReplayPolicy
from ...errors import DealError, SeatName

# A card room burns up to four cards and never deals the last, so its deck runs out before ours.
_NEVER_DEALT = 5


@dataclass(frozen=True, kw_only=True)
class HandRecord(ReplayPolicy):
    """The cards `dealt` to each place in order, and those `shown` at the end. Any may be `??`."""

    dealt: Mapping[int, bytes]
    shown: Mapping[int, bytes]


class RecordEnded(Exception):
    """A card is due, and the record has no more."""


class Misdeal(DealError):
    """A record names a card that cannot be at `place`.

    `number` counts the cards dealt there before it, and is `None` for a card shown.
    """

    place: int
    number: int | None = None


class RecordedDeck(Deck):
    """Deals a record's cards, and checks that none is out of the deck already.

    Its list holds every card that is not known to be out, so its size is counted separately.
    `drawn` is how many of the record's cards each place has had. Once it `is_past_record`, it deals
    unseen cards where the record has none.
    """

    def __init__(self, cards: bytes, key: bytes, record: HandRecord) -> None:
        super().__init__(cards, key)
        self.drawn = dict.fromkeys(record.dealt, 0)
        self._whole = cards
        self._size = len(cards)
        self._record = record
        self.is_past_record = False
        self._may_borrow = False
        self._borrowed: list[tuple[int, Misdeal]] = []  # each with its fault, if nobody throws it

    def __len__(self) -> int:
        return self._size

    def _next_for(self, place: int) -> int | None:
        cards, number = self._record.dealt.get(place, b""), self.drawn.get(place, 0)
        return cards[number] if number < len(cards) else None

    def needs_refill(self, place: int) -> bool:
        return not self._size or self._is_from_discards(self._next_for(place))

    def _deals_discards(self) -> bool:
        """Whether this is a card room's deck that has run out, so that any discard may come."""
        return self._record.lenient and (self._shuffles > 0 or self._size <= _NEVER_DEALT)

    def _is_from_discards(self, card: int | None) -> bool:
        known = card is not None and card in self._whole
        return known and self._deals_discards() and card not in self._cards

    def can_serve(self, seats: Sequence[int]) -> bool:
        if self._record.lenient and self._size < len(seats) + _NEVER_DEALT:
            if self._next_for(BOARD) is not None:
                return False
            if self._next_for(seats[0]) is not None:
                return True
        return self._size >= len(seats)

    def draw(self, place: int) -> int:
        card, number = self._next_for(place), self.drawn.get(place, 0)
        if card is not None:
            self.drawn[place] += 1
            if self._may_borrow and self._is_from_discards(card):
                fault = Misdeal(f"{card_text(card)} is dealt twice", place=place, number=number)
                self._borrowed.append((card, fault))
                return card
        elif self.is_past_record:
            card = next(self.unseen(), UNKNOWN)
        else:
            raise RecordEnded
        if not self._size:
            raise Misdeal("the deck has no card left", place=place, number=number)
        self._size -= 1
        return card if card == UNKNOWN else self._claim(card, self._cards, place, number)

    def unseen(self) -> Iterator[int]:
        """The cards that the record has neither dealt nor shown, from the top of the shuffle."""
        shown = b"".join(self._record.shown.values())
        return (card for card in reversed(self._cards) if card not in shown)

    def reveal(self, card: int) -> int:
        """A card that was dealt unknown is named from the top of the shuffle."""
        if card != UNKNOWN:
            return card
        if not self.is_past_record:
            raise RecordEnded
        card = next(self.unseen(), self._cards[-1])
        self._cards.remove(card)
        return card

    def passed_to(self, seat: int, cards: bytes) -> bytes:
        """A record loses track of a card in a hand that it does not know, and may name it anew."""
        if self.is_past_record or UNKNOWN not in self._record.dealt.get(seat, b""):
            return cards
        self._forget(cards)
        return face_down(len(cards))

    def _forget(self, cards: bytes) -> None:
        """Makes cards that are out of the deck unknown again. They are the last to be dealt."""
        self._cards[:0] = (card for card in cards if card != UNKNOWN)

    def refill(self, cards: bytes) -> None:
        self._size += len(cards)
        super().refill(bytes(card for card in cards if card != UNKNOWN))

    def start_draw(self) -> None:
        """A card room takes all the discards first, so it may deal one that we have yet to take."""
        self._may_borrow = True

    def end_draw(self, thrown: bytearray) -> None:
        """Takes each such card back from the discards, where it must be by now."""
        self._may_borrow = False
        while self._borrowed:
            card, fault = self._borrowed.pop()
            if card in thrown:
                thrown.remove(card)
            elif card in self._cards:
                self._cards.remove(card)
                self._size -= 1
            else:
                raise fault
        if self._deals_discards():
            # A card that was dealt unknown may yet prove to be one of these.
            self._forget(bytes(thrown))
            thrown[:] = face_down(len(thrown))

    def take_back_folded(self, deal: Deal, shown: bytes) -> None:
        """Gathers any folded hand that had a card now shown, which was dealt again unseen."""
        if self._deals_discards():
            for seat in range(deal.players):
                folded = b"" if deal.is_in(seat) else deal.cards(seat)
                known = [card for card in folded if card != UNKNOWN]
                if any(card in shown for card in known):
                    self._cards[:0] = known
                    deal.gather(seat)

    def identify(self, deal: Deal, seat: int, cards: bytes) -> None:
        """Learns that a seat holds `cards`, and puts those dealt unknown in their places."""
        down, up, self._cards = self.identified(deal, seat, cards)
        deal.identify(seat, bytes(down), bytes(up))

    def identified(
        self, deal: Deal, seat: int, cards: bytes
    ) -> tuple[bytearray, bytearray, list[int]]:
        """The seat's down and up cards, and the deck, as `identify` would leave them."""
        down, up, rest = bytearray(deal.down(seat)), bytearray(deal.up(seat)), self._cards.copy()
        unmatched, news = down + up, bytearray()
        # From the end, where the up cards are, so that a second joker keeps its place.
        for card in reversed(cards):
            found = find(card, unmatched)
            if found is not None:
                unmatched.remove(found)
            elif card != UNKNOWN:
                news.insert(0, card)
        for card in news:
            pile = down if UNKNOWN in down else up
            if UNKNOWN not in pile:
                raise Misdeal(
                    SeatName(seat), f" does not hold {card_text(card)}", place=seat, seat=seat
                )
            pile[pile.index(UNKNOWN)] = self._claim(card, rest, seat, None)
        return down, up, rest

    def _claim(self, card: int, rest: list[int], place: int, number: int | None) -> int:
        found = find(card, rest)
        if found is None:
            raise Misdeal(f"{card_text(card)} is dealt twice", place=place, number=number)
        rest.remove(found)
        return found
