"""The step in which players turn cards that nobody has seen."""

from ...cards import UNKNOWN
from ...forks import cached_property
from ...parts import NoPeek
from ..decisions import Interaction
from ..log import Entry
from ..state import AS_BYTES, ONE_FACE_DOWN, State
from .betting import betting_round
from .registry import plays
from .triggers import dealt_up, end_street, start_street


class NoPeekState(State):
    """A hand whose down cards are only in the dealer's log, so that no view can hold them."""

    @cached_property
    def piles(self) -> list[list[int]]:
        """For each seat, the index in the log of each card that it has yet to turn."""
        return [[] for _ in self.config.stacks]

    def deal_down(self, seat: int, face: str = "down") -> None:
        card = AS_BYTES[self.next_card(seat)]
        self.piles[seat].append(len(self.log))
        self.deal.add(seat, UNKNOWN, face)
        self.log.append(Entry("down", seat, 0, card, ONE_FACE_DOWN, dealer_only=True))

    def down_cards(self, seat: int) -> bytes:
        return b"".join(self.log[index].cards for index in self.piles[seat])

    def turn_next(self, seat: int) -> int:
        """Turns up the first card of the seat's pile."""
        card = self.deck.reveal(self.log[self.piles[seat][0]].cards[0])
        self.log.disclose_card(self.piles[seat].pop(0), card)
        self.deal.remove(seat, ONE_FACE_DOWN)
        self.deal.add(seat, card, "up")
        self.log.append(Entry("show", seat, 0, AS_BYTES[card]))
        return card


@plays(NoPeek)
def turn_and_bet(state: NoPeekState, step: NoPeek) -> Interaction[None]:
    seat = _next_to_turn(state, 0)
    while seat is not None:
        start_street(state)
        while _must_turn(state, seat):
            yield from dealt_up(state, seat, state.turn_next(seat))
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
        while state.piles[seat]:
            state.turn_next(seat)


def _leaders(state: State) -> list[int]:
    """The seats with the best hand showing."""
    scores = state.plan.scores_showing(state.deal)
    best = max(scores)
    return [seat for seat in state.live if scores[seat] == best]


def _must_turn(state: NoPeekState, seat: int) -> bool:
    return seat in state.live and bool(state.piles[seat]) and _leaders(state) != [seat]


def _next_to_turn(state: NoPeekState, first: int) -> int | None:
    return next((seat for seat in state.clockwise(first) if _must_turn(state, seat)), None)
