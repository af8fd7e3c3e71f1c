"""Takes a game's steps in order."""

from collections.abc import Iterable

from ... import parts
from ...game import Variant
from ..decisions import Interaction
from ..state import State
from . import choices, dealing, fees  # noqa: F401  # Each adds its steps to STEPS.
from .betting import betting_round
from .in_or_out import deal_ghost
from .no_peek import NoPeekState
from .registry import STEPS, plays
from .triggers import end_street
from .turn_order import post_antes_and_blinds


def state_class(game: Variant) -> type[State]:
    return NoPeekState if game.compiled.outline.is_no_peek else State


def run_flow(state: State) -> Interaction[None]:
    """Posts the antes, and gives the play from there to the showdown or to `HandEnded`."""
    post_antes_and_blinds(state)
    # Not `yield from`, which would pass every move through one more generator.
    return run_steps(state, enumerate(state.game.steps))


def run_steps(state: State, steps: Iterable[tuple[int, parts.Step]]) -> Interaction[None]:
    """Plays some of the flow's steps, each of which comes with its index."""
    for index, step in steps:
        if state.triggered is not None and type(step) in (parts.Bet, parts.InOrOut):
            yield from end_street(state)
        state.deal.step = index
        decisions = STEPS[type(step)](state, step)
        if decisions is not None:
            yield from decisions
    yield from end_street(state)
    if state.faces_ghost:
        deal_ghost(state)


@plays(parts.Bet)
def _bet(state: State, step: parts.Bet) -> Interaction[None] | None:
    if step.if_promoted:
        places = state.plan.board_effects(state.deal).places
        if all(card == place for place, card in enumerate(places)):
            return None
    return betting_round(state)


@plays(parts.Promote)
def _promote(state: State, step: parts.Promote) -> None:
    """Nothing to do: Rust works out its effect from the board."""
