"""The engine for a hand that follows a record, and that may be played on from its end."""

from collections.abc import Sequence
from itertools import compress, islice
from typing import Any

from ...cards import PLAIN_JOKERS, UNKNOWN
from ...engine.actions import Action, codes_of
from ...engine.config import HandConfig
from ...engine.decisions import Decision, OrderDecision
from ...engine.engine import Engine, Move
from ...engine.steps.betting import BettingDecision
from ...engine.steps.payout import Outcome
from ...errors import DealError, IllegalActionError, UnknownCardError
from .recorded_deck import HandRecord, RecordedDeck, RecordEnded
from .unknown_cards import log_recorded_showdown, why_unsettled


class ReplayEngine(Engine):
    """It has neither a decision nor an outcome if the record stops while cards are due, or if it is
    `unsettled`: the payoffs depend on unknown cards.

    `recorded_moves` is how many of the moves are the record's, or `None` until that has ended.
    """

    def __init__(
        self,
        config: HandConfig,
        record: HandRecord,
        moves: Sequence[Move] = (),
        recorded_moves: int | None = None,
    ) -> None:
        self.record = record
        self.recorded_moves: int | None = None
        self.unsettled: UnknownCardError | None = None
        deck = RecordedDeck(config.variant.compiled.deck, config.key, record)
        super().__init__(config, moves[:recorded_moves], deck, record)
        if recorded_moves is not None:
            self.end_record()
            self._repeat(moves[recorded_moves:])

    def __reduce__(self) -> tuple[Any, ...]:
        return ReplayEngine, (self.config, self.record, tuple(self.moves), self.recorded_moves)

    @property
    def deck(self) -> RecordedDeck:
        assert isinstance(self.state.deck, RecordedDeck)
        return self.state.deck

    def end_record(self) -> None:
        """From here on, play is by our own rules, with cards that the record has not shown."""
        self.recorded_moves = len(self.moves)
        self.deck.end_draw(self.state.thrown)
        self.deck.is_past_record = True

    def _pending(self) -> Decision:
        if self.decision is not None or self.outcome is not None:
            return super()._pending()
        if self.unsettled is not None:
            raise IllegalActionError._around(self.unsettled, "the hand cannot be settled: ")
        raise IllegalActionError("no action is legal: cards are due that the history does not give")

    def _advance(self, action: Action | None, forfeits: int | None = None) -> None:
        try:
            super()._advance(action, forfeits)
        except RecordEnded:
            self.decision = None

    def _roll_back(self) -> None:
        # A fault within the record refuses the whole hand, so there is nothing to go back to.
        if self.deck.is_past_record:
            super()._roll_back()
            self.unsettled = None

    def _match_unlisted(self, decision: Decision, action: Action) -> Action | None:
        if self.deck.is_past_record:
            return None
        if isinstance(decision, BettingDecision):
            return action if self.record.lenient and _card_rooms_allow(decision, action) else None
        if action.kind == "take" or all(legal.kind != action.kind for legal in decision.actions):
            return None
        self._learn_cards(decision, action)
        self._advance(None)
        return self._pending().match(action)

    def _learn_cards(self, decision: Decision, action: Action) -> None:
        """Names any unknown cards that an action shows its seat to hold."""
        # It holds more than the cards named, since a plain joker may be one that is up or another.
        deal, seat, cards = self.state.deal, decision.seat, codes_of(action)
        if action.kind == "expose" or isinstance(decision, OrderDecision):
            cards += deal.up(seat)
        elif action.kind in ("give", "discard"):
            cards += bytes(card for card in deal.up(seat) if card in PLAIN_JOKERS)
        elif action.kind == "arrange" and UNKNOWN not in cards:
            cards = self.record.shown.get(seat, cards)
        try:
            self.deck.identify(deal, seat, cards)
        except DealError as error:
            raise IllegalActionError._around(error, "") from error

    def _pay_out(self) -> Outcome | None:
        state = self.state
        state.collect_bets()
        showing = state.live if state.has_showdown else []
        for seat in showing:
            self._name_shown_cards(seat)
        self.unsettled = why_unsettled(state, self.record)
        if self.unsettled is None:
            return super()._pay_out()
        for seat in showing:
            log_recorded_showdown(state, self.record, seat)
        return None

    def _name_shown_cards(self, seat: int) -> None:
        state, deal, deck = self.state, self.state.deal, self.deck
        if (shown := self.record.shown.get(seat)) is not None:
            deck.take_back_folded(deal, shown)
            deck.identify(deal, seat, shown)
            if state.throws_banned and UNKNOWN not in shown:
                # Whatever is still unknown was thrown away unseen.
                deal.remove(seat, bytes(card for card in deal.down(seat) if card == UNKNOWN))
        if deck.is_past_record and (unknown := deal.cards(seat).count(UNKNOWN)):
            # Play has gone on from the record with a fresh shuffle, which deals these cards too.
            unseen = (card for card in deck.unseen() if not state.banned >> card & 1)
            known = bytes(card for card in deal.cards(seat) if card != UNKNOWN)
            deck.identify(deal, seat, bytes(islice(unseen, unknown)) + known)


def _card_rooms_allow(decision: BettingDecision, action: Action) -> bool:
    """Card rooms allow a fold with nothing to call, and any number of raises.

    They also allow a short raise that puts every opponent all in, a straddle that sets no
    least raise, and under a fixed limit a raise after any all-in. To PokerKit, the first bet or
    raise of a round is a full one, even if it is a short all-in.
    """
    betting, seat = decision.round, decision.seat
    if action.kind != betting.wager_kind() or action.amount is None:
        return action.kind == "fold"
    # A bet in place of the bring-in is the first of the round, whatever we have posted for it.
    completes = betting.state.policy.completes_bring_in
    is_first = completes and betting.completable and not betting.acted_at
    can_be_called = betting.opponent_can_top(seat, 0 if is_first else betting.current)
    if action.amount <= betting.current or not can_be_called:
        return False
    least, most = betting.sizes(seat)
    if betting.stakes.limit == "fixed":
        # To PokerKit an all-in completes the bring-in, so a full raise may come on top of it.
        bank = betting.bank
        on_top = min(bank.bets[seat] + bank.stacks[seat], betting.current + betting.full_raise)
        if action.amount == on_top and any(compress(bank.bets, bank.all_in)):
            return True
    elif betting.is_open_to(seat, betting.largest_raise):
        smallest_raise = max(betting.largest_raise, betting.stakes.small_bet)
        least = min(least, betting.current + smallest_raise)
    else:
        return False
    covers_all = not betting.opponent_can_top(seat, action.amount)
    return (least <= action.amount or covers_all) and action.amount <= most
