"""A player that decides from its own view alone, by sampled equity and pot odds."""

import contextlib
from collections import Counter
from typing import NamedTuple

from .._core import Question
from ..cards import card_text
from ..engine.actions import Action, codes_of
from ..engine.views import View
from ..errors import DealError
from ..odds.draws import drawing_of, read_draws
from ..parts import Draw, SetHands, Step
from ..parts._base import every
from .base import SeededBot, choices_in, pot_share_total
from .odds import even_share, sample_odds

_SAMPLES = 600
_SAMPLES_TO_COMPARE = 1500
# How far a hand must be from an even share towards the whole pot.
_EDGE_TO_BET = 0.12
_EDGE_TO_RAISE = 0.4
_BLUFFS = 0.04
# How much a bet of the size of the pot, and how much any bet, adds to the power of equity.
_RESPECT = 0.6
_MOST_RESPECT = 2.0
_POT_BET = 0.7
_SURE_OF_BOTH = 0.85
_FEE_WORTH_PAYING = 0.1
"""The part of the pot that an optional card is taken to be worth."""


class _Chances(NamedTuple):
    equity: float
    scoop: float
    high: float
    low: float


class Bot(SeededBot):
    """Plays any game by its sampled equity and the pot odds. A seed makes it repeatable."""

    def choose(self, view: View) -> Action:
        """One of the view's legal actions."""
        actions = choices_in(view)
        by_kind = {action.kind: action for action in actions}
        if len(actions) == 1:
            return actions[0]
        if "declare" in by_kind:
            return self._declare(view)
        if "arrange" in by_kind:
            return self._arrange(view)
        if "discard" in by_kind:
            return self._discard(view)
        if "expose" in by_kind and "pass" in by_kind:
            return by_kind["expose"]
        if on_cards := [action for action in actions if action.cards]:
            return self._best_by_equity(view, on_cards)
        if "pass" in by_kind:
            return by_kind["pay" if view.fee <= _FEE_WORTH_PAYING * view.pot else "pass"]
        if "pay" in by_kind:
            worth_it = _pays(self._chances(view).equity, view.fee, view.pot)
            return by_kind["pay" if worth_it else "fold"]
        return self._bet(view, by_kind)

    def _bet(self, view: View, by_kind: dict[str, Action]) -> Action:
        assert view.seat is not None
        share, even = self._chances(view).equity, even_share(view)
        bet = max(view.bets)
        if bet > max(view.stakes.blinds or [view.stakes.bring_in or 0]):
            # Equity is against random cards, but those who bet hold better ones than most.
            share **= 1 + min(_MOST_RESPECT, _RESPECT * bet / max(1, view.pot - bet))
        edge = (share - even) / (1 - even)
        if "raise" in by_kind and edge >= _EDGE_TO_RAISE:
            return _sized(by_kind["raise"], view)
        if "bet" in by_kind and (edge >= _EDGE_TO_BET or self._random.random() < _BLUFFS):
            return _sized(by_kind["bet"], view)
        if "check" in by_kind:
            return by_kind["check"]
        # Where nobody may check, the least bet is the price of staying in.
        stay = by_kind.get("call") or by_kind["bet"]
        price = min(stay.amount or view.to_call, view.stacks[view.seat])
        return stay if _pays(share, price, view.pot) else by_kind["fold"]

    def _discard(self, view: View) -> Action:
        assert view.seat is not None
        actions = list(view.legal_actions)
        banned = view.variant._plan.read_board(view._snapshot.deal).banned
        if banned and all(banned >> card & 1 for action in actions for card in codes_of(action)):
            return max(actions, key=lambda action: len(action.cards))
        # The rule of thumb is a poor guide where a player has hands for several shares.
        if isinstance(_step(view), Draw) and not view.variant.contests:
            # A house game may reach a position that has no odds, and must still go on.
            with contextlib.suppress(DealError):
                return _best_draw(view)
        return self._best_by_equity(view, actions)

    def _best_by_equity(self, view: View, actions: list[Action]) -> Action:
        seed = self._random.getrandbits(64)
        return max(actions, key=lambda each: _sample(view, _SAMPLES_TO_COMPARE, seed, each).equity)

    def _declare(self, view: View) -> Action:
        chances = self._chances(view)
        half = "high" if chances.high >= chances.low else "low"
        both = min(chances.scoop, chances.low) >= _SURE_OF_BOTH
        return Action("declare", half="both" if both else half)

    def _arrange(self, view: View) -> Action:
        if view.low and _step(view) == SetHands():
            return Action("arrange", cards=view.low.cards)
        return self._random.choice(view.legal_actions)

    def _chances(self, view: View) -> _Chances:
        return _sample(view, _SAMPLES, self._random.getrandbits(64))


def _sample(view: View, samples: int, seed: int, action: Action | None = None) -> _Chances:
    assert view.seat is not None
    try:
        odds = sample_odds(view, samples, seed, action)
    except DealError:
        # A house game may reach a position that has no odds, and must still go on.
        even = even_share(view)
        return _Chances(even, 0, even, even)
    seat = view.seat
    return _Chances(odds.equity[seat], odds.p_scoop[seat], odds.p_high[seat], odds.p_low[seat])


def _best_draw(view: View) -> Action:
    assert view.seat is not None
    game, deal = view.variant, view._snapshot.deal
    left = len(every(Draw, game.steps[deal.step :]))
    draws = read_draws(game, deal, "best", None)
    if draws and draws.boards:
        # The others have had the earlier draws too.
        draws = draws._replace(left=left, past=draws.left - left)
    else:
        draws = read_draws(game, deal, "best", left)
    question = Question(game._plan, deal, b"", None, drawing_of(game, draws))
    thrown = Counter(map(card_text, question.throw(view.seat)))
    # A deck that is nearly out may not allow so many.
    parts = (action for action in view.legal_actions if Counter(map(str, action.cards)) <= thrown)
    return max(parts, key=lambda action: len(action.cards))


def _step(view: View) -> Step:
    return view.variant.steps[view._snapshot.deal.step]


def _pays(share: float, price: int, pot: int) -> bool:
    return share * (pot + price) >= price


def _sized(wager: Action, view: View) -> Action:
    assert wager.amount is not None and wager.max_amount is not None
    wanted = pot_share_total(view._snapshot.bank, view.to_call, _POT_BET)
    return Action(wager.kind, min(max(wanted, wager.amount), wager.max_amount))
