"""The end of a hand: the showdown, the rake, the pots and the royalties."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ...cards import UNKNOWN
from ...showdown.result import Showdown, settle
from ..chips.pots import Pot, build_pots, divide, less_rake
from ..chips.stakes import rake_from
from ..log import Entry
from ..state import State


class Outcome(Struct, frozen=True):
    """How a hand ended. `pots` are as they were awarded."""

    result: Showdown | None
    pots: tuple[Pot, ...]
    rake: int
    carried: int


def carry_pot(state: State) -> Outcome:
    carried = state.bank.pot
    state.bank.empty_pot()
    state.log.append(Entry("carry", None, carried))
    return Outcome(None, (), 0, carried)


def pay_out(state: State) -> Outcome:
    """Ends a hand, with a showdown if two or more are left in it."""
    bank, stakes = state.bank, state.stakes
    state.collect_bets()
    pots = build_pots(bank, state.live, state.left_at)
    result = show_down(state) if len(state.live) > 1 else None
    rake = rake_from(bank.pot, stakes.rake)
    if rake:
        state.log.append(Entry("rake", None, rake))
        pots = less_rake(pots, rake)
    bank.empty_pot()
    carried = 0
    for pot in pots:
        if len(pot.seats) == 1:
            shares, spare = {pot.seats[0]: pot.amount}, 0
        else:
            shares, spare = divide(pot.amount, pot_winners(state, result, pot), stakes.odd_chip)
        carried += spare
        for seat, chips in sorted(shares.items()):
            if chips:
                bank.stacks[seat] += chips
                state.log.append(Entry("win", seat, chips))
    if carried:
        state.log.append(Entry("carry", None, carried))
    if result is not None and stakes.royalties:
        pay_royalties(state, result, {seat: seat for seat in state.shown_down})
    return Outcome(result, tuple(pots), rake, carried)


def show_down(state: State) -> Showdown | None:
    """The result, or `None` if mucks have left no hand that can be ranked."""
    deal = state.deal
    show_hands(state)
    if all(UNKNOWN in deal.cards(seat) + deal.board for seat in state.shown_down):
        return None
    claims = state.declared if state.game.compiled.declares and any(state.declared) else ()
    return settle(state.game, deal, claims, state.policy.mucked)


def show_hands(state: State) -> None:
    deal, mucked = state.deal, state.policy.mucked
    for seat in state.live:
        if seat in mucked:
            state.log.append(Entry("muck", seat))
            continue
        state.shown_down.append(seat)
        state.log.append(Entry("showdown", seat, 0, deal.cards(seat)))
        if deal.setting(seat) is not None:
            state.log.disclose("setting", seat)
            if seat in state.orders:
                # A record that names the setting names the cards, so their order must too.
                state.log.disclose("order", seat)


def pot_winners(
    state: State, result: Showdown | None, pot: Pot
) -> Sequence[Sequence[Sequence[int]]]:
    """A pot's winners, as `divide` takes them. If no hand wins, its seats share it."""
    if len(state.live) < 2 or pot.seats[0] in state.left_at:
        return [[pot.seats]]
    mucked = state.policy.mucked
    seats = [seat for seat in pot.seats if seat not in mucked]
    if not seats:
        return [[(max(pot.seats, key=mucked.index),)]]
    return (result and result._settled.winners(seats)) or [[seats]]


def pay_royalties(state: State, result: Showdown, holders: Mapping[int, int]) -> None:
    """`holders` has each seat that showed its hand, and its number in the `result`."""
    stacks, royalties = state.bank.stacks, state.stakes.royalties or {}
    contests = zip(state.game.compiled.contests, result._settled.hands, strict=True)
    highs = [hands for it, hands in contests if it.half == "high" and not it.is_for_a_card]
    for holder, number in holders.items():
        shown = filter(None, (hands[number] for hands in highs))
        royalty = max((royalties.get(hand.category, 0) for hand in shown), default=0)
        for seat in range(len(stacks)):
            paid = min(royalty, stacks[seat])
            if paid and seat != holder:
                stacks[seat] -= paid
                stacks[holder] += paid
                state.log.append(Entry("royalty", seat, paid, payee=holder))
