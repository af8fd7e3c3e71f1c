"""What the record of a real hand is allowed: unknown cards, and the ways of card rooms."""

from collections.abc import Sequence
from itertools import compress, islice

from .._core import Deal
from ..cards import PLAIN_JOKERS, UNKNOWN
from ..errors import DealError, IllegalActionError
from .actions import Action, codes_of
from .allowances import Allowances
from .decisions import Decision, OrderDecision
from .log import face_down
from .script import RecordEnded, Script, ScriptedDeck
from .steps.betting import BettingDecision


class RecordAllowances(Allowances):
    """Those of a hand whose cards a script dictates."""

    deck: ScriptedDeck

    def __init__(self, deck: ScriptedDeck, script: Script) -> None:
        super().__init__(deck)
        self.script, self.is_following_record = script, True
        self.mucked, self.completes_bring_in = script.mucked, script.completes

    def bring_in_seat(self, deal: Deal, worst: int, with_chips: Sequence[int]) -> int:
        named = self.script.bring_in
        if named is None or not deal.is_in(named):
            return worst
        # In a card room it passes clockwise from a player whom the ante put all in.
        has_passed = self.script.lenient and named in with_chips[:1]
        return named if has_passed or UNKNOWN in deal.up(named) else worst

    def first_after_blinds(self, usual: int) -> int:
        return usual if self.script.opener is None else self.script.opener

    def opening_bet(self, due: int, posted: int) -> int:
        return posted if self.script.calls_short else due

    def tolerates(self, decision: Decision, action: Action) -> bool:
        """Card rooms allow a fold with nothing to call, and any number of raises.

        They also allow a short raise that puts every opponent all in, a straddle that sets no
        least raise, and under a fixed limit a raise after any all-in. To PokerKit, the first bet or
        raise of a round is a full one, even if it is a short all-in.
        """
        is_lenient = self.is_following_record and self.script.lenient
        if not (is_lenient and isinstance(decision, BettingDecision)):
            return False
        betting, seat = decision.round, decision.seat
        if action.kind != betting.wager_kind() or action.amount is None:
            return action.kind == "fold"
        # A bet in place of the bring-in is the first of the round, whatever we have posted for it.
        is_first = self.completes_bring_in and betting.completable and not betting.acted_at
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

    def learn_from(self, deal: Deal, decision: Decision, action: Action) -> bool:
        is_asked = any(legal.kind == action.kind for legal in decision.actions)
        if not (self.is_following_record and is_asked) or action.kind == "take":
            return False
        # It holds more than the cards named, since a plain joker may be one that is up or another.
        seat, cards = decision.seat, codes_of(action)
        if action.kind == "expose" or isinstance(decision, OrderDecision):
            cards += deal.up(seat)
        elif action.kind in ("give", "discard"):
            cards += bytes(card for card in deal.up(seat) if card in PLAIN_JOKERS)
        elif action.kind == "arrange" and UNKNOWN not in cards:
            cards = self.script.shown.get(seat, cards)
        try:
            self.deck.identify(deal, seat, cards)
        except DealError as error:
            raise IllegalActionError._around(error, "") from error
        return True

    def as_received(self, seat: int, cards: bytes) -> bytes:
        """A record loses track of a card in a hand that it does not know, and may name it anew."""
        if not (self.is_following_record and UNKNOWN in self.script.dealt.get(seat, b"")):
            return cards
        self.deck.forget(cards)
        return face_down(len(cards))

    def name_turned(self, card: int) -> int:
        if card != UNKNOWN:
            return card
        if self.is_following_record:
            raise RecordEnded
        return self.deck.take_unseen()

    def show_down(self, deal: Deal, seat: int, banned: int, throws_banned: bool) -> None:
        if (shown := self.script.shown.get(seat)) is not None:
            self.deck.take_back_folded(deal, shown)
            self.deck.identify(deal, seat, shown)
            if throws_banned and UNKNOWN not in shown:
                # Whatever is still unknown was thrown away unseen.
                deal.remove(seat, bytes(card for card in deal.down(seat) if card == UNKNOWN))
        if not self.is_following_record and (unknown := deal.cards(seat).count(UNKNOWN)):
            # Play has gone on from the record with a fresh shuffle, which deals these cards too.
            unseen = (card for card in self.deck.unseen() if not banned >> card & 1)
            known = bytes(card for card in deal.cards(seat) if card != UNKNOWN)
            self.deck.identify(deal, seat, bytes(islice(unseen, unknown)) + known)

    def shown_by(self, seat: int) -> bytes | None:
        return self.script.shown.get(seat)

    def end_record(self, thrown: bytearray) -> None:
        self.is_following_record = False
        self.deck.end_draw(thrown)
        self.deck.improvise()
