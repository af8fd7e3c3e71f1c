"""Choosing cards slowly, by sampling each choice: the mark that the quick rules are held to."""

import copy
import math
import statistics
from random import Random

import wildpoker as wp
from wildpoker._core import EquityQuery
from wildpoker.bots import Caller
from wildpoker.bots.odds import choice_of_cards, setting
from wildpoker.cards import UNKNOWN
from wildpoker.engine.actions import codes_of
from wildpoker.engine.deck import find

SAMPLES = 1500


def by_sampling(view):
    """The action that wins most against random hidden cards, if nobody chooses after it."""

    def parts(action):
        query = EquityQuery(view.variant.compiled.plan, after(view, action), b"")
        return query.sum_equities(0, SAMPLES, 1, 1)[view.seat][0]

    return max((it for it in view.legal_actions if it.kind != "pay"), key=parts)


def after(view, action):
    """The deal once the viewer has parted with, turned or taken some cards."""
    deal, seat = copy.copy(view._snapshot.deal), view.seat
    effect = view.variant.steps[deal.step]._effect()
    for named in codes_of(action):
        card = find(named, deal.down(seat)) or named
        if action.kind != "take":
            deal.remove(seat, bytes([card]))
        if action.kind in ("take", "expose"):
            deal.add(seat, card, "up")
        elif not (effect.drops or effect.may_drop):
            deal.add(seat, UNKNOWN, "down")
    return deal


def played_down(game, seed, choosers, watch=None):
    """A finished hand in which nobody folds or buys, with a way to choose cards for each seat.

    `watch` is given the view of each seat that is to act.
    """
    play, caller = wp.Play(game, [10**6] * len(choosers), seed=seed), Caller()
    random = Random(seed)
    while not play.over:
        actions = play.legal_actions()
        if watch:
            watch(play.view(play.to_act))
        kinds = {action.kind for action in actions}
        if "arrange" in kinds:
            action = setting(play.view(play.to_act)) or random.choice(actions)
        elif any(action.cards for action in actions):
            action = choosers[play.to_act](play.view(play.to_act))
        else:
            action = caller.choose(play.view(play.to_act))
        play.apply(action)
    return play


def gain_over(other, game, players, hands):
    """How much more of the pot a seat wins by the rules than by `other`, and the standard error.

    Each deal is played both ways.
    """
    gains = []
    for seed in range(hands):
        seat, shares = seed % players, []
        for way in (choice_of_cards, other):
            choosers = [way if it == seat else choice_of_cards for it in range(players)]
            shares.append(float(played_down(game, seed, choosers).result.shares[seat]))
        gains.append(shares[0] - shares[1])
    return statistics.mean(gains), statistics.stdev(gains) / math.sqrt(hands)
