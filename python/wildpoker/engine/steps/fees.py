"""Fees, and the steps that depend on paying one or on having an up card in the gap."""

from ...parts import Forfeit, PayForWild, Replace
from ..actions import FOLD, PASS, PAY, codes_of
from ..decisions import Interaction, ask
from ..log import Entry
from ..state import State
from .registry import plays


def pay_or_fold(state: State, seat: int, fee: int) -> Interaction[None]:
    """Asks a fee for staying in. A player who is all in owes none."""
    if state.bank.all_in[seat]:
        return
    barred = seat in state.config.must_cover and not state.bank.can_pay(seat, fee)
    actions = [FOLD] if barred else [FOLD, PAY]
    prompt = f"fold, being short of the fee of {fee}" if barred else f"pay {fee} or fold"
    action = yield from ask(state.live, seat, prompt, lambda: actions, fee)
    if action == PAY:
        state.pay_fee(seat, fee)
    elif action == FOLD:
        state.leave("fold", (seat,))


def offer(state: State, seat: int, what: str, fee: int) -> Interaction[bool]:
    """Offers something to a player who can pay its full price, and says whether they bought it."""
    if not state.bank.can_pay(seat, fee):
        return False
    prompt = f"pay {fee} to {what}, or pass"
    action = yield from ask(state.live, seat, prompt, lambda: [PASS, PAY], fee)
    if action == PAY:
        state.pay_fee(seat, fee)
    elif action == PASS:
        state.log.append(Entry("pass", seat))
    return action == PAY


@plays(PayForWild)
def pay_for_wild(state: State, step: PayForWild) -> Interaction[None]:
    for seat in state.plan.board_effects(state.deal).in_the_gap:
        yield from pay_or_fold(state, seat, state.fee())


@plays(Forfeit)
def forfeit_card(state: State, step: Forfeit) -> Interaction[None]:
    for seat in state.plan.board_effects(state.deal).in_the_gap:
        if action := (yield from state.ask_for_down_cards(seat, "discard")):
            state.thrown += state.discard(seat, codes_of(action))


@plays(Replace)
def replace_card(state: State, step: Replace) -> Interaction[None]:
    for seat in state.clockwise(0):
        bought = state.cards_to_draw_from() and (
            yield from offer(state, seat, "exchange a down card", state.fee())
        )
        if bought and (action := (yield from state.ask_for_down_cards(seat, "discard"))):
            state.exchange(seat, codes_of(action))
