"""A bot that plays the solution of a whole game."""

import functools
import math
from typing import Any

import numpy as np

from ..bots.base import SeededBot, choices_in
from ..bots.simple import Caller
from ..cards import UNKNOWN
from ..engine.actions import KINDS, Action, nearest_size
from ..engine.views import View
from ..errors import RulesError
from . import lines
from .saved import Contents
from .tree import TreeDecision

_MOST_NODES_KEPT = 4096


class SolutionBot(SeededBot):
    """Takes each action as often as the solution does.

    It treats a bet that is not in the tree as the nearest that is. Where the tree has none, or
    has ended, it checks and calls.
    """

    def __init__(self, contents: Contents, seed: int | None = None) -> None:
        super().__init__(seed)
        spot, self._contents = contents.spot, contents
        setup, down = spot.setup, spot.deal.cards(0) + spot.deal.cards(1)
        n_cards = len(setup.game.compiled.deck)
        has_every_hand = all(
            len(hands) == math.comb(n_cards, hands.shape[1]) and np.ptp(weights) == 0
            for hands, weights in setup.ranges
        )
        if setup.pot or setup.board or setup.dead or set(down) != {UNKNOWN} or not has_every_hand:
            raise RulesError(
                "a bot needs the solution of a whole game: solve it with no ranges, cards or pot"
            )
        self._rows = functools.lru_cache(_MOST_NODES_KEPT)(self._strategy_by_hand)

    def choose(self, view: View) -> Action:
        """One of the view's legal actions."""
        legal, spot = {it.kind: it for it in choices_in(view)}, self._contents.spot
        if (view.variant, view.stakes, len(view.stacks)) != (spot.setup.game, spot.setup.stakes, 2):
            raise RulesError(
                f"this bot plays {spot.setup.game.id} heads-up, at the stakes that were solved: "
                "give the same game and stakes"
            )
        line = self._line_of(view)
        decision = None if line is None else spot.tree.decisions.get(line.node)
        if line is None or decision is None or decision.asked.seat != view.seat:
            return Caller().choose(view)
        down = bytes(int(card) for card in view.down[decision.asked.seat] if card is not None)
        chances = self._rows(line)[frozenset(spot.from_the_deck(down, line.turned))]
        (action,) = self._random.choices(decision.actions, chances)
        if action.kind not in legal:
            return Caller().choose(view)
        return _at_this_table(action, decision, legal[action.kind], view)

    def __reduce__(self) -> tuple[Any, ...]:
        return SolutionBot, (self._contents, self._seed), {"_random": self._random}

    def _strategy_by_hand(self, line: lines.Line) -> dict[frozenset[int], list[float]]:
        spot, solved = self._contents.spot, self._contents.solved
        hands = spot.hands(spot.tree.decisions[line.node].asked.seat, line.turned).tolist()
        rows = solved.strategy(line.steps).reshape(len(hands), -1).tolist()
        return dict(zip(map(frozenset, hands), rows, strict=True))

    def _line_of(self, view: View) -> lines.Line | None:
        """The line nearest to what has happened, or `None` if the hand has left the tree."""
        spot = self._contents.spot
        line = lines.start(spot)
        for event in view.events:
            decision = spot.tree.decisions.get(line.node)
            if event.kind == "board":
                if not lines.cards_due(spot, line):
                    return None
                cards = bytes(int(card) for card in event.cards if card is not None)
                line, _ = lines.after_cards(spot, line, cards)
            elif event.kind in KINDS:
                actions = enumerate(decision.actions if decision else ())
                alike = [
                    (abs((it.amount or 0) - event.amount), at)
                    for at, it in actions
                    if it.kind == event.kind
                ]
                if not alike:
                    return None
                line = lines.after_action(spot, line, min(alike)[1])
        return line


def _at_this_table(action: Action, decision: TreeDecision, legal: Action, view: View) -> Action:
    """A bet or a raise keeps its share of the pot, in case the chips are not those of the tree."""
    if action.amount is None:
        return legal
    bank, to_call = decision.asked.round.bank, decision.asked.to_call
    share = (action.amount - max(bank.bets)) / (bank.pot + to_call)
    return nearest_size(legal, view._snapshot.bank.pot_share_total(view.to_call, share))
