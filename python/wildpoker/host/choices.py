"""What a player needs to know about a choice, beyond the list of legal actions."""

import copy

from ..engine.actions import Action, anonymous, codes_of
from ..engine.views import View
from ..errors import IllegalActionError
from ..parts import Arrange, SetHands

FOUL = (
    "That would foul: your five cards would not outrank your two, so you would have neither hand."
)


def is_ordering(view: View) -> bool:
    """Whether cards are being put in order, so that any order of those listed is legal."""
    return isinstance(view.variant.steps[view._snapshot.deal.step], Arrange)


def fouls(view: View, text: str) -> bool:
    """Whether an action's text sets two hands of which the five cards do not outrank the two."""
    assert view.seat is not None
    deal = copy.copy(view._snapshot.deal)
    if view.variant.steps[deal.step] != SetHands():
        return False
    try:
        action = Action.parse(text)
    except IllegalActionError:
        return False  # The play refuses it, and says what is legal.
    for two in deal.legal_settings(view.seat):
        if action.kind == "arrange" and sorted(anonymous(two)) == sorted(codes_of(action)):
            deal.set_apart(view.seat, two)
            return view.seat in view.variant.compiled.plan.showdown(deal, []).fouled
    return False
