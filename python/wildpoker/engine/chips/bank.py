"""Where every chip of a hand is."""

import operator
from collections.abc import Sequence

from msgspec import Struct


class Bank(Struct):
    """Each chip is in `stacks`, in this round's `bets`, `put_in` earlier, or `dead` money.

    Being `all_in` is kept apart from the stack, since a player may be paid chips and stay all in.
    """

    stacks: list[int]
    bets: list[int]
    put_in: tuple[int, ...]
    dead: int
    all_in: list[bool]

    @staticmethod
    def of(stacks: Sequence[int], carried: int) -> "Bank":
        """The chips before the antes."""
        seats = len(stacks)
        return Bank(list(stacks), [0] * seats, (0,) * seats, carried, [False] * seats)

    def copy(self) -> "Bank":
        return Bank(self.stacks[:], self.bets[:], self.put_in, self.dead, self.all_in[:])

    @property
    def pot(self) -> int:
        """All the chips in the middle, this round's bets included."""
        return self.dead + sum(self.put_in) + sum(self.bets)

    def pot_share_total(self, to_call: int, share: float) -> int:
        """A seat's total for the round if it calls and then adds a share of the pot."""
        return max(self.bets) + round(share * (self.pot + to_call))

    def available(self, seat: int) -> int:
        """The chips that the seat may still put in."""
        return 0 if self.all_in[seat] else self.stacks[seat]

    def can_pay(self, seat: int, amount: int) -> bool:
        return amount <= self.available(seat)

    def take(self, seat: int, amount: int) -> int:
        """Takes `amount` from the seat's stack, or what it has, and says how much that was."""
        if self.all_in[seat]:
            return 0
        if amount >= self.stacks[seat]:
            amount = self.stacks[seat]
            self.all_in[seat] = True
        self.stacks[seat] -= amount
        return amount

    def bet(self, seat: int, amount: int) -> int:
        paid = self.take(seat, amount)
        self.bets[seat] += paid
        return paid

    def pay_dead(self, seat: int, amount: int) -> int:
        """Pays into the main pot, without raising what the seat can win."""
        paid = self.take(seat, amount)
        self.dead += paid
        return paid

    def collect(self) -> tuple[int, int]:
        """Gathers the bets, and returns any uncalled chips. Gives their seat and amount."""
        called, largest = sorted(self.bets)[-2:]
        if not largest:
            return 0, 0
        seat, uncalled = 0, largest - called
        if uncalled:
            seat = self.bets.index(largest)
            self.bets[seat] = called
            self.stacks[seat] += uncalled
            self.all_in[seat] = False
        self.put_in = tuple(map(operator.add, self.put_in, self.bets))
        self.bets = [0] * len(self.bets)
        return seat, uncalled

    def empty_pot(self) -> None:
        """Clears the middle, whose chips the caller shares out."""
        self.put_in, self.bets = (0,) * len(self.put_in), [0] * len(self.bets)
        self.dead = 0
