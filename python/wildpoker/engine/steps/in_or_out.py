"""The step in which players declare in or out, and the ghost that a lone player may face."""

from ...parts import InOrOut
from ..actions import IN, OUT
from ..decisions import Interaction
from ..deck import TABLE
from ..log import Entry
from ..state import HandEnded, PotStays, State
from .choices import ask_to_declare, show_declarations
from .registry import plays


@plays(InOrOut)
def in_or_out(state: State, step: InOrOut) -> Interaction[None]:
    state.fewest_players = 0  # The last player is asked too, even if all the others are out.
    secret = state.game.declare != "consecutive"
    for seat in state.clockwise(0):
        yield from _ask(state, seat, secret)
        if not secret and seat in state.live:
            _carry_out(state, [seat])
    if secret:
        show_declarations(state)
        _carry_out(state, state.clockwise(0))
    if not state.live:
        raise PotStays
    state.faces_ghost = len(state.live) == 1 and state.game.compiled.outline.has_ghost
    state.fewest_players = 1 if state.faces_ghost else 2
    if len(state.live) < state.fewest_players:
        raise HandEnded


def _ask(state: State, seat: int, secret: bool) -> Interaction[None]:
    rule, prompt = state.game.settlement, "declare in or out"
    price = 0 if rule is None else rule._at_stake(state.bank.pot)
    if seat in state.config.must_cover and not state.bank.can_pay(seat, price):
        prompt = f"declare out, being short of the {price} to match"
        return ask_to_declare(state, seat, prompt, (OUT,), secret)
    if at_risk := min(price, state.bank.available(seat)):
        prompt += f", with {at_risk} to match on a loss"
    return ask_to_declare(state, seat, prompt, (IN, OUT), secret, at_risk)


def _carry_out(state: State, seats: list[int]) -> None:
    """Acts on declarations that all have heard."""
    state.stayed_in += [seat for seat in seats if state.declared[seat] == IN.half]
    state.remove([seat for seat in seats if state.declared[seat] == OUT.half])


def deal_ghost(state: State) -> None:
    """The ghost gets as many cards as a player ends with, and makes no choice."""
    state.ghost = bytes([state.next_card(TABLE) for _ in state.game.compiled.outline.own])
    state.thrown += state.ghost
    state.log.append(Entry("ghost", None, 0, state.ghost))
