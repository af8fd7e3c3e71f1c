"""Players that do not look at their cards."""

from ..engine.actions import Action, codes_of, wager, with_cards
from ..engine.decisions import MOST_CARDS_IN_LISTED_ORDERS
from ..engine.views import View
from .base import SeededBot, choices_in

_CHEAPEST_FIRST = ("check", "call", "pass", "take", "pay", "bet")


class RandomBot(SeededBot):
    """Takes each legal action as often as any other, and then any legal size for a bet."""

    def choose(self, view: View) -> Action:
        """One of the view's legal actions."""
        action = self._random.choice(choices_in(view))
        least, most = action.amount, action.max_amount
        if least is not None and most is not None and least < most:
            amount = self._random.randint(least, most)
            return wager(action.kind, amount, amount)
        cards = codes_of(action)
        if action.kind == "arrange" and len(cards) > MOST_CARDS_IN_LISTED_ORDERS:
            return with_cards("arrange", bytes(self._random.sample(cards, len(cards))))
        return action


class Caller:
    """Stays in as cheaply as it can, stands pat, and declares high or in."""

    def choose(self, view: View) -> Action:
        """One of the view's legal actions."""
        actions = choices_in(view)
        cheapest = (it for kind in _CHEAPEST_FIRST for it in actions if it.kind == kind)
        return next(cheapest, actions[0])

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"
