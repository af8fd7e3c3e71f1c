"""A seat's odds, from its view alone."""

import copy

from .._core import Deal
from ..cards import UNKNOWN
from ..engine.actions import Action, codes_of
from ..engine.deck import find
from ..engine.views import View
from ..odds.equity import Equity
from ..odds.equity import equity as equity_of
from ..odds.runs import Runner
from ..odds.situation import Situation
from ..showdown.listing import Listing
from .base import check_view


def equity(view: View, *, samples: int = 2000, seed: int | None = None) -> Equity:
    """Every seat's odds as the viewer sees them, on one thread.

    Hidden cards are dealt at random, and from here on nobody folds, draws or buys a card.
    """
    check_view(view)
    return sample_odds(view, samples, seed)


def even_share(view: View) -> float:
    """The equity of each seat that is still in, if none had a better hand than another."""
    return 1 / (len(view.stacks) - len(view.folded))


def sample_odds(view: View, samples: int, seed: int | None, action: Action | None = None) -> Equity:
    """`equity`, now or after an action on the viewer's own cards."""
    deal = view._snapshot.deal if action is None else _after(view, action)
    situation = Situation(view.variant, Listing(deal))
    return equity_of(situation, None, samples, seed, Runner(1, None, None))


def _after(view: View, action: Action) -> Deal:
    """The deal once the viewer has parted with, turned or taken some cards."""
    assert view.seat is not None
    deal, seat = copy.copy(view._snapshot.deal), view.seat
    effect = view.variant.steps[deal.step]._effect()
    for named in codes_of(action):
        if action.kind == "take":
            # An action numbers its plain jokers afresh.
            card = find(named, view.variant._deck.translate(None, _known_cards(deal))) or named
        else:
            card = find(named, deal.down(seat)) or named
            deal.remove(seat, bytes([card]))
        if action.kind in ("take", "expose"):
            deal.add(seat, card, "up")
        elif not (effect.drops or effect.may_drop):
            deal.add(seat, UNKNOWN, "down")
    return deal


def _known_cards(deal: Deal) -> bytes:
    return b"".join(map(deal.cards, range(deal.players))) + deal.board
