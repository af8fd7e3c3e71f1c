"""A seat's legal actions as buttons, sizes and cards to tap."""

from typing import Any

from ...engine.actions import CARD_KINDS, Action
from ...engine.views import View
from ...host.choices import FOUL, fouls, is_ordering
from ...text import capitalized

_POT_SHARES = {"½ pot": 0.5, "Pot": 1}
# Giving up is always on the left, staying in the middle, and raising on the right.
_PLACES = {"fold": 0, "declare out": 0, "check": 1, "call": 1, "pass": 1, "pay": 2, "declare in": 2}


def decision(view: View) -> dict[str, Any] | None:
    """What the viewer may do, if it is their turn."""
    if not (actions := view.legal_actions):
        return None
    with_cards = [action for action in actions if action.kind in CARD_KINDS]
    others = [action for action in actions if action.kind not in CARD_KINDS]
    return {
        "prompt": f"{view.to_call:,} to call" if view.to_call else capitalized(view.prompt),
        "buttons": [_button(view, it) for it in others if it.amount is None],
        "wager": next((_wager(view, it) for it in others if it.amount is not None), None),
        "selection": _selection(view, with_cards) if with_cards else None,
    }


def _button(view: View, action: Action) -> dict[str, Any]:
    """`place` is `None` for one that has no usual place."""
    assert view.seat is not None
    price = {"call": view.to_call, "pay": view.fee}.get(action.kind, 0)
    stack = view.stacks[view.seat]
    return {
        "verb": capitalized(action.half or action.kind),
        "amount": min(price, stack),
        "action": str(action),
        "place": _PLACES.get(str(action)),
        "is_all_in": price >= stack > 0,
    }


def _wager(view: View, action: Action) -> dict[str, Any]:
    """Amounts are totals for the round."""
    assert view.seat is not None and action.amount and action.max_amount
    least, most = action.amount, action.max_amount
    all_in = view.stacks[view.seat] + view.bets[view.seat]
    sizes = {least: "Min"}
    for label, share in _POT_SHARES.items():
        total = view._snapshot.bank.pot_share_total(view.to_call, share)
        sizes |= {total: label} if least < total < most else {}
    sizes[most] = "All in" if most == all_in else "Max"
    return {
        "kind": action.kind,
        "verb": "Raise to" if action.kind == "raise" else "Bet",
        "least": least,
        "most": most,
        "step": view.stakes.small_bet,
        "all_in": all_in,
        "sizes": [{"label": label, "amount": amount} for amount, label in sizes.items()],
    }


def _selection(view: View, actions: list[Action]) -> dict[str, Any]:
    """The legal `choices` of cards, each sorted. If `is_ordered`, there is one, in any order."""
    is_ordered, kind = is_ordering(view), actions[0].kind
    choices = [
        {
            "cards": sorted(map(str, action.cards)),
            "warning": FOUL if kind == "arrange" and fouls(view, str(action)) else "",
        }
        for action in (actions[:1] if is_ordered else actions)
    ]
    verbs = {"give": "Pass on", "arrange": "Arrange" if is_ordered else "Set apart"}
    return {
        "kind": kind,
        "verb": verbs.get(kind, capitalized(kind)),
        "is_from_table": kind == "take",
        "is_ordered": is_ordered,
        "choices": choices,
    }
