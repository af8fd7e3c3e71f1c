"""Where a hand stands for one seat, without the copies that a `Snapshot` makes."""

from msgspec import Struct

from .._core import Deal
from ..engine.actions import Action
from ..engine.chips.bank import Bank
from ..engine.config import HandConfig
from ..engine.engine import Engine
from ..engine.log import Entry


class SeatState(Struct, gc=False):
    """What an observation needs of a `Snapshot`. It is valid only until the next move.

    The `entries` are as the seat saw them. The `deal` is the dealer's, which Rust masks.
    """

    config: HandConfig
    seat: int
    deal: Deal
    entries: list[Entry]
    bank: Bank
    offered_codes: bytearray
    to_act: int | None = None
    to_call: int = 0
    fee: int = 0
    legal_actions: tuple[Action, ...] = ()


def seat_state(engine: Engine, seat: int) -> SeatState:
    state, decision = engine.state, engine.decision
    entries = state.log.seen_by(seat)
    seen = SeatState(state.config, seat, state.deal, entries, state.bank, state.offered)
    if decision is not None:
        seen.to_act = decision.seat
        seen.to_call, seen.fee = decision.to_call, decision.fee
        seen.legal_actions = decision.actions if decision.seat == seat else ()
    return seen
