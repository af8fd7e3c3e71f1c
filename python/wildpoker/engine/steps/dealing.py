"""The steps that give out cards or take them away."""

from ...parts import Ban, Board, Down, Draw, Drop, Give, KnockOut, Pick, Up
from ...text import counted_in_digits
from ..actions import PAY, codes_of
from ..decisions import Choices, Interaction, ask, subsets
from ..deck import TABLE, find
from ..log import Entry, face_down
from ..state import AS_BYTES, State
from .fees import offer
from .registry import plays
from .triggers import dealt_up, start_street


@plays(Down)
def deal_down(state: State, step: Down) -> Interaction[None]:
    start_street(state)
    if step.or_common and not state.deck.can_serve(state.live):
        state.turn_board(1)
        return
    buyers = []
    if step.may_buy_up:
        for seat in state.clockwise(0):
            if (yield from offer(state, seat, "take the next card up", state.fee())):
                buyers.append(seat)
    for seat in state.clockwise(0):
        if seat in state.left_at:
            continue
        if seat in buyers:
            yield from dealt_up(state, seat, state.deal_up(seat, "bought"))
        else:
            state.deal_down(seat)


@plays(Up)
def deal_up(state: State, step: Up) -> Interaction[None]:
    if step.rolled:
        yield from deal_down(state, Down())
        yield from _roll(state)
        return
    start_street(state)
    for seat in state.clockwise(0):
        if seat not in state.left_at:
            card = state.deal_up(seat)
            if state.triggered is not None:
                yield from dealt_up(state, seat, card)


def _roll(state: State) -> Interaction[None]:
    picks = {}
    for seat in state.clockwise(0):
        if action := (yield from state.ask_for_down_cards(seat, "expose")):
            picks[seat] = cards = state.held(seat, codes_of(action))
            entry = Entry("expose", seat, 0, cards, face_down(1), secret=True)
            state.log.append_hidden_choice("expose", seat, entry)
    for seat in state.live:
        if seat in picks:
            state.turn_up("show", seat, picks[seat], "up")
            state.log.disclose("expose", seat)
    for seat in state.live:
        if seat in picks:
            yield from dealt_up(state, seat, picks[seat][0], is_chosen=True)


@plays(Pick)
def pick(state: State, step: Pick) -> Interaction[None]:
    start_street(state)
    for seat in state.clockwise(0):
        if seat in state.left_at:
            continue
        # Extra cards may have left the deck too short to keep the table full.
        while len(state.offered) < step.offered and state.cards_to_draw_from():
            state.offered += AS_BYTES[state.next_card(TABLE)]
            state.log.append(Entry("offer", None, 0, state.offered[-1:]))
        yield from _take_or_buy(state, seat)
    state.thrown += state.offered
    state.offered = b""


def _take_or_buy(state: State, seat: int) -> Interaction[None]:
    fee = state.fee()
    prompt = "take a card from the table"
    actions = [*subsets("take", state.offered, 1, 1)]
    if state.bank.can_pay(seat, fee) and state.cards_to_draw_from():
        prompt += f", or pay {fee} for one from the deck"
        actions.append(PAY)
    action = yield from ask(state.live, seat, prompt, lambda: actions, fee)
    if action is None:
        return
    if action.kind == "take":
        card = find(codes_of(action)[0], state.offered)
        assert card is not None
        state.offered = state.offered.replace(AS_BYTES[card], b"", 1)
        state.deal.add(seat, card, "up")
        state.log.append(Entry("take", seat, 0, AS_BYTES[card]))
        yield from dealt_up(state, seat, card, is_chosen=True)
        return
    state.pay_fee(seat, fee)
    state.deal_down(seat)
    if action := (yield from state.ask_for_down_cards(seat, "expose")):
        state.turn_up("expose", seat, codes_of(action), "up")
        yield from dealt_up(state, seat, codes_of(action)[0], is_chosen=True)


@plays(Board)
def turn_board(state: State, step: Board) -> None:
    start_street(state)
    state.turn_board(step.count)


@plays(Draw)
def draw(state: State, step: Draw) -> Interaction[None]:
    start_street(state)
    state.deck.start_draw()
    for seat in state.clockwise(0):
        yield from _draw_for(state, seat, step.most)
    state.deck.end_draw(state.thrown)


def _draw_for(state: State, seat: int, most: int) -> Interaction[None]:
    def discards() -> Choices:
        return subsets("discard", state.deal.down(seat), 0, most)

    most = min(most, state.cards_to_draw_from())
    prompt = f"discard up to {counted_in_digits(most, 'card')}"
    action = yield from ask(state.live, seat, prompt, discards)
    if action is not None:
        state.exchange(seat, codes_of(action))


@plays(Give)
def give(state: State, step: Give) -> Interaction[None]:
    picks, hidden = {}, face_down(step.count)
    for seat in state.clockwise(0):
        if action := (yield from state.ask_for_down_cards(seat, "give", step.count)):
            # Sorted, since their order in the hand would tell how the giver came by them.
            picks[seat] = cards = bytes(sorted(state.held(seat, codes_of(action))))
            state.log.append_hidden_choice("give", seat, Entry("give", seat, 0, cards, hidden))
    for seat in state.live:
        state.deal.remove(seat, picks[seat])
    for seat in state.live:
        left = state.clockwise(seat + 1)[0]
        for card in state.deck.passed_to(left, picks[seat]):
            state.deal.add(left, card, "down")
        state.log.append(Entry("gift", seat, 0, picks[seat], hidden, payee=left))
        state.log.disclose("give", seat, to=left)


@plays(Drop)
def drop(state: State, step: Drop) -> Interaction[None]:
    for seat in state.clockwise(0):
        if action := (yield from state.ask_for_down_cards(seat, "discard", step.count)):
            state.thrown += state.discard(seat, codes_of(action))


@plays(Ban)
def ban(state: State, step: Ban) -> None:
    start_street(state)
    state.banned = state.plan.board_effects(state.deal).banned
    state.throws_banned = step.automatic and bool(state.banned)
    if state.throws_banned:
        for seat in state.live:
            state.throw_banned(seat)


@plays(KnockOut)
def knock_out(state: State, step: KnockOut) -> None:
    card = state.deal.board[step.place : step.place + 1]
    state.leave("out", state.plan.board_effects(state.deal).put_out, card)
