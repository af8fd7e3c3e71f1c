"""What the record of a real hand is allowed: unknown cards, and the ways of card rooms."""

from collections.abc import Sequence

from .._core import Deal
from ..cards import UNKNOWN
from ..errors import DealError, IllegalActionError
from .actions import Action, codes_of
from .allowances import Allowances
from .decisions import Decision, OrderDecision
from .script import Script, ScriptedDeck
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

    def tolerates(self, decision: Decision, action: Action) -> bool:
        """Card rooms allow a fold with nothing to call, and any number of raises.

        They also allow a short raise that puts every opponent all in, a straddle that sets no
        least raise, and under a fixed limit a raise after any all-in.
        """
        is_lenient = self.is_following_record and self.script.lenient
        if not (is_lenient and isinstance(decision, BettingDecision)):
            return False
        betting, seat = decision.round, decision.seat
        if action.kind != betting.wager_kind() or action.amount is None:
            return action.kind == "fold"
        reach, fixed = betting.opponents_reach(seat), betting.stakes.limit == "fixed"
        if reach <= betting.current or not (
            fixed or betting.is_open_to(seat, betting.largest_raise)
        ):
            return False
        least, most = betting.sizes(seat)
        if not fixed:
            least = min(least, betting.current + betting.largest_raise)
        return action.amount > betting.current and min(least, reach) <= action.amount <= most

    def learn_from(self, deal: Deal, decision: Decision, action: Action) -> bool:
        is_asked = any(legal.kind == action.kind for legal in decision.actions)
        if not (self.is_following_record and is_asked) or action.kind == "take":
            return False
        # It holds more than the cards named, since a plain joker may be one that is up or another.
        seat, cards = decision.seat, codes_of(action)
        if action.kind == "expose" or isinstance(decision, OrderDecision):
            cards += deal.up(seat)
        elif action.kind == "arrange":
            cards = self.script.shown.get(seat, cards)
        try:
            self.deck.identify(deal, seat, cards)
        except DealError as error:
            raise IllegalActionError._around(error, "") from error
        return True

    def show_down(self, deal: Deal, seat: int, throws_banned: bool) -> None:
        if (shown := self.script.shown.get(seat)) is not None:
            self.deck.identify(deal, seat, shown)
            if throws_banned and UNKNOWN not in shown:
                # Whatever is still unknown was thrown away unseen.
                deal.remove(seat, bytes(card for card in deal.down(seat) if card == UNKNOWN))

    def end_record(self, thrown: bytearray) -> None:
        self.is_following_record = False
        self.deck.end_draw(thrown)
        self.deck.improvise()
