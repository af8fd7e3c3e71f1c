"""The step in which players turn cards that nobody has seen."""

from ...parts import NoPeek
from ..decisions import Flow
from ..state import State
from .betting import betting_round
from .registry import plays
from .triggers import dealt_up, end_street, start_street


@plays(NoPeek)
def turn_and_bet(state: State, step: NoPeek) -> Flow:
    seat = _next_to_turn(state, 0)
    while seat is not None:
        start_street(state)
        while _must_turn(state, seat):
            yield from dealt_up(state, seat, state.turn_unseen(seat))
        yield from end_street(state)
        leaders = _leaders(state)
        # Behind only those who are all in, a hand may still win a side pot.
        with_chips = [it for it in leaders if not state.bank.all_in[it]]
        if leaders == [seat]:
            yield from betting_round(state)
        elif seat in state.live and seat not in leaders and with_chips:
            state.leave("out", (seat,), state.deal.up(with_chips[0]))
        seat = _next_to_turn(state, seat + 1)
    for seat in state.live:
        while state.down_cards(seat):
            state.turn_unseen(seat)


def _leaders(state: State) -> list[int]:
    """The seats with the best hand showing."""
    scores = state.plan.scores_showing(state.deal)
    return [seat for seat in state.live if scores[seat] == max(scores)]


def _must_turn(state: State, seat: int) -> bool:
    return seat in state.live and bool(state.down_cards(seat)) and _leaders(state) != [seat]


def _next_to_turn(state: State, first: int) -> int | None:
    return next((seat for seat in state.clockwise(first) if _must_turn(state, seat)), None)
