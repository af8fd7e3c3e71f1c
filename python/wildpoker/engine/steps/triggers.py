"""What an up card sets off, at once or when its street has been dealt."""

from ...cards import RANK_NAMES, RANKS, UNKNOWN
from ...parts import Bounty, ExtraCard, PayOrFold, Washout
from ...wilds.masks import rank_mask, wild_words
from ..actions import PASS, Action, codes_of
from ..decisions import Choices, Interaction, ask, subsets
from ..log import Entry
from ..state import PotStays, State
from .fees import offer, pay_or_fold


def start_street(state: State) -> None:
    """Notes that cards are going out, so that `end_street` has work to do."""
    if state.triggered is None and state.game.compiled.has_street_rules:
        state.triggered = []


def dealt_up(state: State, seat: int, card: int, is_chosen: bool = False) -> Interaction[None]:
    """Follows a card dealt up, before the next card is dealt."""
    if state.triggered is None:
        return
    triggers = [(index, state.game.triggers[index]) for index in state.plan.triggered_by(card)]
    for index, trigger in sorted(triggers, key=lambda it: not it[1]._ends_the_hand):
        if is_chosen and not trigger._ends_the_hand:
            return
        state.triggered.append((seat, index))
        if isinstance(trigger, PayOrFold):
            yield from pay_or_fold(state, seat, state.fee(trigger.fee))
        elif isinstance(trigger, Washout) and not state.is_anyone_all_in():
            state.log.append(Entry("washout", seat, 0, bytes((card,))))
            raise PotStays
        elif isinstance(trigger, ExtraCard):
            yield from _extra_card(state, seat, trigger)


def _extra_card(state: State, seat: int, trigger: ExtraCard) -> Interaction[None]:
    if seat in state.left_at or not state.can_spare_card():
        return
    if not trigger.for_fee:
        state.deal_down(seat, "extra")
    elif (yield from offer(state, seat, "get an extra down card", state.fee(trigger.fee))):
        state.deal_down(seat)


def end_street(state: State) -> Interaction[None]:
    """Follows the last card of a street, before its betting."""
    street, state.triggered = state.triggered, None
    if street is None:
        return
    for index, trigger in enumerate(state.game.triggers):
        if isinstance(trigger, Bounty):
            for seat in state.live:
                if (seat, index) in street:
                    _pay_bounty(state, seat, trigger)
        elif isinstance(trigger, ExtraCard) and trigger.when_exposed:
            for seat in state.clockwise(0):
                yield from _expose_for_extras(state, seat, RANKS.index(trigger.rank))
    if state.banned and not state.throws_banned:
        for seat in state.clockwise(0):
            yield from _discard_banned(state, seat)


def _pay_bounty(state: State, holder: int, bounty: Bounty) -> None:
    payers = rank_mask(RANKS.index(bounty.paid_by))
    for seat in state.live:
        if seat != holder and any(payers >> card & 1 for card in state.deal.up(seat)):
            paid = state.bank.take(seat, bounty.small_bets * state.stakes.small_bet)
            if paid:
                state.bank.stacks[holder] += paid
                state.log.append(Entry("bounty", seat, paid, payee=holder))


def _among(cards: bytes, mask: int) -> list[int]:
    """The cards that are in a mask, or that are unknown and so may be."""
    return [card for card in cards if mask >> card & 1 or card == UNKNOWN]


def _expose_for_extras(state: State, seat: int, rank: int) -> Interaction[None]:
    # Everyone is asked until they pass, so that being asked tells nothing of their down cards.
    def choices() -> list[Action]:
        return [PASS, *subsets("expose", _among(state.deal.down(seat), rank_mask(rank)), 1, 1)]

    prompt = f"expose a down {RANK_NAMES[rank]} for an extra card, or pass"
    while state.can_spare_card() and (
        action := (yield from ask(state.live, seat, prompt, choices))
    ):
        if action == PASS:
            state.log.append(Entry("pass", seat))
            return
        state.turn_up("expose", seat, codes_of(action), "exposed")
        state.deal_down(seat)


def _discard_banned(state: State, seat: int) -> Interaction[None]:
    def choices() -> Choices:
        return subsets("discard", _among(state.deal.cards(seat), state.banned), 0, 4)

    prompt = f"discard any {wild_words(state.banned)} held, or none: a hand that keeps one is dead"
    if action := (yield from ask(state.live, seat, prompt, choices)):
        state.thrown += state.discard(seat, codes_of(action))
