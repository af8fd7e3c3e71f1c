"""Who posts the forced bets, and who goes first."""

from ...cards import FIRST_JOKER, UNKNOWN
from ...files.old_formats import deal_for_who_starts
from ...parts import Bet
from ..chips.stakes import antes_of
from ..log import Entry
from ..state import State

_ACE = 12


def post_antes_and_blinds(state: State) -> None:
    bank, stakes = state.bank, state.stakes
    if stakes.ante and not (state.game.settlement and state.config.carried):
        antes = antes_of(stakes, len(bank.stacks))
        pay = bank.bet if len(set(antes)) == 1 else bank.pay_dead
        for seat, amount in enumerate(antes):
            if amount:
                state.log.append(Entry("ante", seat, pay(seat, amount)))
        state.collect_bets()
        state.anted = bank.put_in
    if stakes.blinds:
        for seat, amount in state.config.blinds_by_seat.items():
            if amount:
                state.log.append(Entry("blind", seat, bank.bet(seat, amount), round=0))


def bring_in_seat(state: State) -> int:
    """The seat with the worst up card, unless a history names another."""
    worst, named = _worst_showing(state), state.policy.bring_in
    if named is None or named in state.left_at:
        return worst
    # In a card room it passes clockwise from a player whom the ante put all in.
    with_chips = [seat for seat in state.clockwise(worst) if not state.bank.all_in[seat]]
    has_passed = state.policy.lenient and named in with_chips[:1]
    return named if has_passed or UNKNOWN in state.deal.up(named) else worst


def _worst_showing(state: State) -> int:
    merit = _merit_for_low if state.game.pot == "low" else int
    shown = [
        (merit(card) if card < FIRST_JOKER else FIRST_JOKER, seat)
        for seat in state.live
        for card in state.deal.up(seat)
        if card != UNKNOWN
    ]
    return min(shown)[1] if shown else state.live[0]


def _merit_for_low(card: int) -> int:
    rank, suit = divmod(card, 4)
    return -(suit + 4 * (-1 if rank == _ACE else rank))


def best_showing(state: State) -> int | None:
    """The seat with the best hand showing, or `None` if nobody has an up card."""
    deal, steps = state.deal, state.game.steps
    if state.config.is_format_1:
        deal = deal_for_who_starts(deal, steps.count(Bet()) - len(state.aggressors), len(steps))
    return state.plan.best_showing(deal)


def first_to_declare(state: State) -> int:
    """Where consecutive declarations start."""
    if state.aggressors and state.aggressors[-1] is not None:
        return state.aggressors[-1]
    showing = best_showing(state)
    if showing is not None:
        return showing
    return next((seat for seat in reversed(state.aggressors) if seat is not None), 0)
