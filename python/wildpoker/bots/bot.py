"""A player that decides from its own view alone: by its odds, and by what the others have done."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from ..engine.actions import IN, OUT, Action, nearest_size
from ..engine.views import View
from ..errors import DealError
from ..odds.odds_input import OddsInput
from ..odds.runner import mean_share
from ..scores import Category
from .base import SeededBot, choices_in
from .odds import choice_of_cards, even_share, odds_input_against_ghost, odds_input_of, setting
from .opponent_model import AGGRESSIVE, chance_if_in, equity_against, strengths

_SAMPLES = 600
# A large bet is called only with the very best hands, which takes more samples to tell.
_SAMPLES_FOR_A_LARGE_BET = 3000
# The equity needed, on a scale from an even share (0) to the whole pot (1).
_EDGE_TO_BET = 0.03
_EDGE_TO_RAISE = 0.5
_BLUFFED_BETS = 0.45
_BLUFFED_RAISES = 0.08
_POT_BET = 0.7
# A draw wins more bets if it comes and loses none if not: up to the pot divided by this.
_IMPLIED_ODDS = 3
_SURE_OF_BOTH = 0.85
# How far to count on another player being in: 0 suits careful players, and 1 those always in.
_OTHERS_IN = 0.5
_FEE_WORTH_PAYING = 0.1
"""The fraction of the pot that an optional card is taken to be worth."""
# The probability that a player chooses cards well; and the same if they have not bet or drawn.
_SKILL, _SKILL_OF_THE_PASSIVE = 0.5, 0.1
# The variance that a card to come and a choice of cards add, if a hidden card adds 1.
_LUCK_OF_A_CARD, _LUCK_OF_A_CHOICE = 1.2, 4.0
_MOST_KNOWN = 0.97


class _Odds(NamedTuple):
    equity: float
    scoop: float
    high: float
    low: float

    @property
    def some(self) -> float:
        """The chance of any share. What is not the whole pot is taken to be half of it."""
        return min(1.0, 2 * self.equity - self.scoop)


class Bot(SeededBot):
    """Plays by its equity, the bets so far and the pot odds. A seed makes it repeatable."""

    def choose(self, view: View) -> Action:
        """One of the view's legal actions."""
        actions = choices_in(view)
        by_kind = {action.kind: action for action in actions}
        if len(actions) == 1:
            return actions[0]
        if IN in actions:
            return IN if self._stays_in(view) else OUT
        if "declare" in by_kind:
            return self._declare(view)
        if "arrange" in by_kind:
            return setting(view) or self._random.choice(actions)
        if any(action.cards for action in actions):
            return choice_of_cards(view)
        if "pass" in by_kind:
            return by_kind["pay" if view.fee <= _FEE_WORTH_PAYING * view.pot else "pass"]
        if "pay" in by_kind:
            return by_kind["pay" if _pays(self._share(view), view.fee, view.pot) else "fold"]
        return self._bet(view, by_kind)

    def _bet(self, view: View, by_kind: dict[str, Action]) -> Action:
        assert view.seat is not None
        share, even = self._share(view), even_share(view)
        edge = (share - even) / (1 - even)
        wager = by_kind.get("bet") or by_kind.get("raise")
        is_opened = _is_opened(view)
        if wager and edge >= (_EDGE_TO_RAISE if is_opened else _EDGE_TO_BET):
            return _sized(wager, view)
        if wager and not is_opened and self._bluffs(view, _BLUFFED_BETS):
            return _sized(wager, view)
        if "check" in by_kind:
            return by_kind["check"]
        # Where nobody may check, the least bet is the price of staying in.
        stay = by_kind.get("call") or by_kind["bet"]
        price = min(stay.amount or view.to_call, view.stacks[view.seat])
        # What an opponent has bet beyond this seat's stack cannot be won.
        pot = view.pot - sum(max(0, bet - view.bets[view.seat] - price) for bet in view.bets)
        is_small = is_opened and 3 * price <= pot
        if wager and is_small and edge < 0 and self._bluffs(view, _BLUFFED_RAISES):
            return _sized(wager, view)
        implied = min(price, pot // _IMPLIED_ODDS) if _is_drawing(view) else 0
        if rule := view.variant.settlement:
            price += min(rule._at_stake(pot + price), view.stacks[view.seat] - price)
        return stay if _pays(share, price, pot + implied) else by_kind["fold"]

    def _bluffs(self, view: View, probability: float) -> bool:
        """Only against one opponent, who has not already stood up to a bet of this seat's."""
        has_bet = any(it.seat == view.seat and it.kind in AGGRESSIVE for it in view.events)
        is_heads_up = len(view.stacks) - len(view.folded) == 2
        return is_heads_up and not has_bet and self._random.random() < probability

    def _stays_in(self, view: View) -> bool:
        """Whether it expects to win more than it matches. It can win no more than a loss costs."""
        has_ghost = view.variant.compiled.outline.has_ghost
        is_alone = len(view.stacks) - len(view.folded) == 1
        if not view.fee or (is_alone and not has_ghost):
            return True
        if is_alone:
            odds = self._sampled(view, lambda: odds_input_against_ghost(view), 0)
            return odds.scoop >= 1 / 2
        odds = self._odds(view)
        if not odds.some:
            return False
        chance = chance_if_in(view, odds.some, has_ghost)
        # If another is in too, one more match is carried, of which the seat will have its share.
        carried = (1 if "in" in view.declared else _OTHERS_IN) / len(view.stacks)
        return chance * odds.equity / odds.some + carried >= 1 - chance

    def _declare(self, view: View) -> Action:
        odds = self._odds(view)
        half = "high" if odds.high >= odds.low else "low"
        both = min(odds.scoop, odds.low) >= _SURE_OF_BOTH
        return Action("declare", half="both" if both else half)

    def _share(self, view: View) -> float:
        """The seat's equity against the hands that the others are likely to have."""
        odds, opponents, known = self._odds(view), strengths(view), _known_fraction(view)
        return sum(equity_against(it, opponents, known) for it in (odds.scoop, odds.some)) / 2

    def _odds(self, view: View) -> _Odds:
        assert view.seat is not None
        active = {
            it.seat
            for it in view.events
            if it.kind in AGGRESSIVE
            or (it.kind == "discard" and it.cards and view.variant.compiled.draws)
        }
        skill = [
            _SKILL if it in active else _SKILL_OF_THE_PASSIVE for it in range(len(view.stacks))
        ]
        return self._sampled(view, lambda: odds_input_of(view, skill), view.seat)

    def _sampled(self, view: View, given: Callable[[], OddsInput], seat: int) -> _Odds:
        samples = _SAMPLES_FOR_A_LARGE_BET if 2.2 * view.to_call > view.pot else _SAMPLES
        try:
            query = given().query()
        except DealError:
            # A house game may reach a state that has no odds, and must still go on.
            even = even_share(view)
            return _Odds(even, even, even, even)
        units, _, *counts = query.sum_equities(0, samples, self._random.getrandbits(64), 1)[seat]
        return _Odds(mean_share(units, samples), *(count / samples for count in counts))


def _is_opened(view: View) -> bool:
    """Whether anyone has chosen to bet or raise in this round."""
    betting = itertools.takewhile(
        lambda it: it.round == view.events[-1].round, reversed(view.events)
    )
    return view.to_call > 0 and any(event.kind in AGGRESSIVE for event in betting)


def _is_drawing(view: View) -> bool:
    """Whether the seat has nothing yet, so that its equity is in the cards to come."""
    first = view.variant.compiled.contests[0]
    if view.high is None or first.is_low or len(view.high.cards) < first.size:
        return False
    return view.high.category == Category.HIGH_CARD and _known_fraction(view) < _MOST_KNOWN


def _known_fraction(view: View) -> float:
    """About what fraction of the showdown's variance comes from an opponent's hidden cards."""
    game, deal = view.variant, view._snapshot.deal
    if any(entry.dealer_only for entry in view._snapshot.entries):
        return 0.0  # Their bets cannot reflect cards that they have not seen.
    others = (seat for seat in range(deal.players) if seat != view.seat and deal.is_in(seat))
    hidden = max(map(deal.down_as_seen, others))
    cards = sum(game.compiled.plan.cards_to_deal(deal, to) for to in (view.seat, None))
    choices = sum(it.picks_down_card for it in game.compiled.outline.effects[deal.step :])
    to_come = _LUCK_OF_A_CARD * cards + _LUCK_OF_A_CHOICE * choices
    return _MOST_KNOWN * hidden / max(1, hidden + to_come)


def _pays(share: float, price: int, pot: int) -> bool:
    return share * (pot + price) >= price


def _sized(wager: Action, view: View) -> Action:
    return nearest_size(wager, view._snapshot.bank.pot_share_total(view.to_call, _POT_BET))
