"""The steps in which players arrange their cards or declare."""

from ...parts import Arrange, Declare, SetHands, Show
from ..actions import DECLARE_ACTIONS, Action, anonymous, codes_of
from ..decisions import Interaction, OrderDecision, ask, card_actions, orders
from ..log import Entry, face_down
from ..state import State
from .registry import plays
from .turn_order import first_to_declare


@plays(Arrange)
def arrange(state: State, step: Arrange) -> Interaction[None]:
    prompt = "arrange all down cards in the order in which they will be shown"
    for seat in state.clockwise(0):
        while seat in state.live and seat not in state.orders:
            actions = orders("arrange", state.deal.down(seat))
            if action := (yield OrderDecision(seat, actions, prompt, 0, 0)):
                state.orders[seat] = order = state.held(seat, codes_of(action))
                entry = Entry("arrange", seat, 0, order, face_down(state.deal.down_as_seen(seat)))
                state.log.append_hidden_choice("order", seat, entry)


@plays(Show)
def show(state: State, step: Show) -> None:
    for seat in state.live:
        order = state.orders[seat]
        cards, state.orders[seat] = order[: step.count], order[step.count :]
        if state.throws_banned:
            # In a seat's record, a card that is not known by its turn was thrown away unseen.
            cards = cards.rstrip(face_down(1))
        if cards:
            state.turn_up("show", seat, cards, "shown")
            state.log.disclose("order", seat, -len(state.orders[seat]) or None)


@plays(SetHands)
def set_hands(state: State, step: SetHands) -> Interaction[None]:
    for seat in state.clockwise(0):
        # One who has bought up too many cards has no legal setting, and has fouled.
        if state.deal.legal_settings(seat):
            yield from _set_two(state, seat)


def _set_two(state: State, seat: int) -> Interaction[None]:
    def settings() -> tuple[Action, ...]:
        return card_actions("arrange", state.deal.legal_settings(seat))

    prompt = "arrange two cards as the two-card hand; neither hand may be all up cards"
    if action := (yield from ask(state.live, seat, prompt, settings)):
        twos = state.deal.legal_settings(seat)
        two = next(two for two in twos if anonymous(two) == codes_of(action))
        state.deal.set_apart(seat, two)
        entry = Entry("arrange", seat, 0, two, state.as_others_see(seat, two))
        state.log.append_hidden_choice("setting", seat, entry)


@plays(Declare)
def declare(state: State, step: Declare) -> Interaction[None]:
    secret = state.game.declare != "consecutive"
    prompt = "declare high, low or both"
    for seat in state.clockwise(0 if secret else first_to_declare(state)):
        yield from ask_to_declare(state, seat, prompt, DECLARE_ACTIONS, secret)
    if secret:
        show_declarations(state)


def ask_to_declare(
    state: State, seat: int, prompt: str, actions: tuple[Action, ...], secret: bool, fee: int = 0
) -> Interaction[None]:
    if action := (yield from ask(state.live, seat, prompt, lambda: actions, fee)):
        half = state.declared[seat] = action.half or ""
        entry = Entry("declare", seat, secret=secret, half=half)
        state.log.append_hidden_choice("declare", seat, entry)


def show_declarations(state: State) -> None:
    """Makes public what those still in have declared in secret."""
    for seat in state.live:
        state.log.append(Entry("declared", seat, half=state.declared[seat] or ""))
        state.log.disclose("declare", seat)
