"""The main pot and the side pots, and how whole chips are shared."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from .bank import Bank

_Taker = TypeVar("_Taker")


class Pot(NamedTuple):
    """An `amount` of chips, and the `seats` that may win it."""

    amount: int
    seats: tuple[int, ...]


def build_pots(bank: Bank, live: Sequence[int], left_at: Mapping[int, int]) -> list[Pot]:
    """The chips gathered so far, main pot first. `left_at` orders the seats that have left."""
    if live and True not in bank.all_in:
        amount = bank.dead + sum(bank.put_in)
        return [Pot(amount, tuple(live))] if amount else []
    pots: list[Pot] = []
    below = 0
    for level in sorted({0, *bank.put_in}):
        payers = [seat for seat, amount in enumerate(bank.put_in) if amount >= level]
        amount = (level - below) * len(payers) if level else bank.dead
        below = level
        seats = tuple([seat for seat in live if seat in payers or not bank.all_in[seat]])
        if not seats:
            last = max(left_at[seat] for seat in payers)
            seats = tuple([seat for seat in payers if left_at[seat] == last])
        if pots and pots[-1].seats == seats:
            amount += pots.pop().amount
        if amount:
            pots.append(Pot(amount, seats))
    return pots


def less_rake(pots: Sequence[Pot], rake: int) -> list[Pot]:
    """The pots after `rake` chips have been taken, from the main pot first."""
    raked = []
    for amount, seats in pots:
        taken = min(amount, rake)
        rake -= taken
        raked.append(Pot(amount - taken, seats))
    return raked


def divide(
    amount: int, shares: Sequence[Sequence[Sequence[int]]], odd_chip: str
) -> tuple[dict[int, int], int]:
    """The chips of one pot for each winner, and those that stay for the next hand.

    Each of its equal `shares` has one half or two, and each half its winners in seat order.
    """
    contests = [winners for halves in shares for winners in halves]
    won = dict.fromkeys((seat for winners in contests for seat in winners), 0)
    gives_odd_chips = odd_chip != "carry"
    for halves, share in _split(amount, shares, gives_odd_chips):
        for winners, half in _split(share, halves, gives_odd_chips):
            for seat, chips in _split(half, winners, gives_odd_chips):
                won[seat] += chips
    # Only a seat that wins in two contests can get two odd chips.
    if odd_chip == "even" and 1 < len(won) < sum(map(len, contests)):
        return _evened(won, shares), 0
    spare = amount - sum(won.values())
    for winners in contests:
        if len(winners) == 1:
            won[winners[0]] += spare
            return won, 0
    return won, spare


def _evened(won: dict[int, int], shares: Sequence[Sequence[Sequence[int]]]) -> dict[int, int]:
    """Seats with equal fractions of a pot pool their chips. Those who had most get any odd ones."""
    fractions = dict.fromkeys(sorted(won, key=lambda seat: (-won[seat], seat)), Fraction())
    for halves in shares:
        for winners in halves:
            for seat in winners:
                fractions[seat] += Fraction(1, len(halves) * len(winners))
    evened: dict[int, int] = {}
    for fraction in set(fractions.values()):
        equals = [seat for seat in fractions if fractions[seat] == fraction]
        evened.update(_split(sum(won[seat] for seat in equals), equals, True))
    return evened


def _split(amount: int, takers: Sequence[_Taker], odd_chips: bool) -> Iterator[tuple[_Taker, int]]:
    """Equal amounts. With `odd_chips`, the remainder goes to the first takers, one chip each."""
    each, odd = divmod(amount, len(takers))
    return ((it, each + (odd_chips and place < odd)) for place, it in enumerate(takers))
