"""Takes a game's steps in order."""

from collections.abc import Callable
from typing import Any

from ... import parts
from ..decisions import Flow
from ..state import State
from . import choices, dealing, fees
from .betting import betting_round
from .triggers import end_street
from .turns import post_antes_and_blinds


def run_flow(state: State) -> Flow:
    """Plays from the antes to the showdown, unless `HandEnded` cuts it short."""
    post_antes_and_blinds(state)
    for index, step in enumerate(state.game.steps):
        if type(step) is parts.Bet:
            yield from end_street(state)
        state.deal.step = index
        decisions = STEPS[type(step)](state, step)
        if decisions is not None:
            yield from decisions
    yield from end_street(state)


def _bet(state: State, step: parts.Bet) -> Flow | None:
    is_skipped = step.if_promoted and not state.plan.read_board(state.deal).is_promoted
    return None if is_skipped else betting_round(state)


# A step that asks nobody anything is a plain function, and gives None.
STEPS: dict[type[parts.Step], Callable[[State, Any], Flow | None]] = {
    parts.Down: dealing.deal_down,
    parts.Up: dealing.deal_up,
    parts.Pick: dealing.pick,
    parts.Board: dealing.turn_board,
    parts.Draw: dealing.draw,
    parts.Promote: lambda state, step: None,  # Rust reads it from the board.
    parts.Ban: dealing.ban,
    parts.KnockOut: dealing.knock_out,
    parts.PayForWild: fees.pay_for_wild,
    parts.Forfeit: fees.forfeit_card,
    parts.Replace: fees.replace_card,
    parts.Arrange: choices.arrange,
    parts.Show: choices.show,
    parts.SetHands: choices.set_hands,
    parts.Declare: choices.declare,
    parts.Bet: _bet,
}
