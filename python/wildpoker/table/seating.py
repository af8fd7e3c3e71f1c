"""Who sits where and who deals, and the draw for seats."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from ..cards import DECK, Card
from ..checks import whole_number
from ..errors import IllegalActionError
from ..text import quote

SeatChooser: TypeAlias = Callable[[str, tuple[int, ...]], int]
"""Takes a player's name and the seats still free, and gives the seat that they want."""


@dataclass(frozen=True)
class Seating:
    """The `players` clockwise round the table. `dealer` is `None` until it has been settled.

    Those `waiting` are not dealt in before their own deal.
    """

    players: tuple[str, ...] = ()
    dealer: str | None = None
    waiting: frozenset[str] = frozenset()

    def with_player(self, name: str, waits: bool) -> "Seating":
        """The seating with a newcomer in the last seat."""
        waiting = self.waiting | {name} if waits else self.waiting
        return Seating((*self.players, name), self.dealer, waiting)

    def without(self, name: str) -> "Seating":
        """The seating after a player has left, whose deal passes to the left."""
        players = tuple(player for player in self.players if player != name)
        dealer = self._from_left_of(name)[0] if name == self.dealer else self.dealer
        return Seating(players, dealer if players else None, self.waiting - {name})

    def next_dealer(self, able: Collection[str]) -> str | None:
        """Who deals, skipping those who are not `able` to play."""
        if self.dealer is None or self.dealer in able:
            return self.dealer
        return next((name for name in self._from_left_of(self.dealer) if name in able), self.dealer)

    def dealt_in(self, able: Collection[str]) -> tuple[str, ...]:
        """The `able` players who are dealt into the next hand, from the dealer's left."""
        dealer = self.next_dealer(able)
        order = self.players if dealer is None else self._from_left_of(dealer)
        ready = tuple(name for name in order if name in able)
        seats = tuple(name for name in ready if name == dealer or name not in self.waiting)
        return seats if len(seats) > 1 else ready

    def after_hand(self, dealer: str, seats: Collection[str]) -> "Seating":
        """The seating when the deal has moved one seat left."""
        following = self._from_left_of(dealer)[0]
        return replace(self, dealer=following, waiting=self.waiting.difference(seats))

    def _from_left_of(self, name: str) -> tuple[str, ...]:
        cut = self.players.index(name) + 1
        return self.players[cut:] + self.players[:cut]


def draw_for_high(names: Sequence[str], cards: Iterator[int]) -> dict[str, tuple[Card, ...]]:
    """Deals a card each, and again to those who tie: each player's cards, the highest first."""
    drawn: dict[str, list[Card]] = {name: [] for name in names}

    def ranks(name: str) -> list[int]:
        return [int(card) // 4 for card in drawn[name]]

    tied = list(names)
    while tied:
        for name in tied:
            drawn[name].append(DECK[next(cards)])
        standings = [ranks(name) for name in tied]
        tied = [name for name in tied if standings.count(ranks(name)) > 1]
    return {name: tuple(drawn[name]) for name in sorted(names, key=ranks, reverse=True)}


def choose_seats(names: Sequence[str], choose: SeatChooser | None) -> list[str]:
    """Lets the players choose in this order, and gives their names by seat."""
    if choose is None:
        return list(names)
    taken: dict[int, str] = {}
    for name in names:
        free = tuple(seat for seat in range(len(names)) if seat not in taken)
        seat = whole_number(choose(name, free), f"the seat that {quote(name)} chooses")
        if seat not in free:
            raise IllegalActionError(
                f"{quote(name)} cannot take seat {quote(seat)}: the free seats are {list(free)}"
            )
        taken[seat] = name
    return [taken[seat] for seat in sorted(taken)]
