"""Where every chip of a hand is."""

from collections.abc import Sequence


class Bank:
    """Each chip is in `stacks`, in this round's `bets`, `put_in` earlier, or `dead` money.

    Being `all_in` is kept apart from the stack, since a player may be paid chips and stay all in.
    """

    def __init__(self, stacks: Sequence[int], carried: int) -> None:
        self.stacks = list(stacks)
        self.bets = [0] * len(stacks)
        self.put_in = [0] * len(stacks)
        self.dead = carried
        self.all_in = [False] * len(stacks)

    @property
    def pot(self) -> int:
        """All the chips in the middle, this round's bets included."""
        return self.dead + sum(self.put_in) + sum(self.bets)

    def can_pay(self, seat: int, amount: int) -> bool:
        """Whether the seat can pay the whole of `amount`."""
        return amount <= (0 if self.all_in[seat] else self.stacks[seat])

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
        """Adds to the seat's bet in this round."""
        paid = self.take(seat, amount)
        self.bets[seat] += paid
        return paid

    def pay_dead(self, seat: int, amount: int) -> int:
        """Pays into the main pot, without raising what the seat can win."""
        paid = self.take(seat, amount)
        self.dead += paid
        return paid

    def collect(self) -> tuple[int, int]:
        """Gathers the bets, but for the part that nobody called: gives its seat and amount."""
        called, largest = sorted(self.bets)[-2:]
        seat, uncalled = self.bets.index(largest), largest - called
        if uncalled:
            self.bets[seat] = called
            self.stacks[seat] += uncalled
            self.all_in[seat] = False
        self.put_in = [before + bet for before, bet in zip(self.put_in, self.bets, strict=True)]
        self.bets = [0] * len(self.bets)
        return seat, uncalled

    def empty_pot(self) -> None:
        """Clears the middle, whose chips the caller shares out."""
        self.put_in, self.bets = [0] * len(self.put_in), [0] * len(self.bets)
        self.dead = 0
