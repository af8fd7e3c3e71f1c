"""A seat's odds and its choices among cards, from its view alone."""

import copy
from collections import Counter
from collections.abc import Iterator, Sequence

from ..cards import AS_ONE_JOKER, PLAIN_JOKERS, UNKNOWN, card_text
from ..engine.actions import Action
from ..engine.snapshot import Snapshot
from ..engine.views import View
from ..odds.choices.draw_policies import read_draw_policies
from ..odds.choices.strategies import ViewInput, strategies
from ..odds.equity import Equity
from ..odds.equity import equity as equity_of
from ..odds.odds_input import OddsArguments, OddsInput
from ..odds.runner import Runner
from ..parts import Draw, SetHands
from ..parts._base import every
from ..showdown.deal_input import DealInput
from .base import check_view

_MOVES_OF_CARDS = frozenset(["discard", "throw", "offer", "take", "reshuffle"])


def equity(view: View, *, samples: int = 2000, seed: int | None = None) -> Equity:
    """Every seat's odds as the viewer sees them, on one thread.

    Nobody folds from here on, and every seat chooses its cards well. Hidden cards are dealt to fit
    the choices that were seen, such as how many cards each seat drew, but not its bets.
    """
    check_view(view)
    return equity_of(odds_input_of(view), None, samples, seed, Runner(1, None, None))


def even_share(view: View) -> float:
    """The equity of each seat that is still in, if none had a better hand than another."""
    return 1 / (len(view.stacks) - len(view.folded))


def odds_input_of(view: View, skill: Sequence[float] | None = None) -> OddsInput:
    """`skill` is the probability that each seat has chosen its cards well; by default all have."""
    game, seen = view.variant, view._snapshot
    deal = seen.deal
    if seen.over:
        deal = copy.copy(deal)
        deal.step = len(game.steps)
    from_view = ViewInput(
        offered=_as_unseen_jokers(seen, seen.offered_codes),
        gifts=tuple(_gifts(seen)),
        may_wash_out=not any(seen.bank.all_in[seat] for seat in seen.seats if deal.is_in(seat)),
        skill=tuple(skill or [1.0] * deal.players),
    )
    dead = _as_unseen_jokers(seen, seen.offered_codes + _thrown(seen))[len(from_view.offered) :]
    return OddsInput(
        game, DealInput(deal, dead), {}, read_draw_policies(game, deal), view=from_view
    )


def odds_input_against_ghost(view: View) -> OddsInput:
    """The viewer's cards as seat 0, against a random hand that does not draw."""
    assert view.seat is not None
    game, deal = view.variant, view._snapshot.deal
    hands, board = (list(deal.down(view.seat)), ""), list(deal.board)
    draws = len(every(Draw, game.steps[deal.step :]))
    given = OddsArguments(
        game, hands, board, (), None, ["best", "pat"] if draws else "pat", draws or None
    )
    return given.read(Runner(1, None, None))


def choice_of_cards(view: View) -> Action:
    """The choice among cards that an equity query assumes for the seat."""
    assert view.seat is not None
    game, seen, actions = view.variant, view._snapshot, view.legal_actions
    is_draw = isinstance(game.steps[seen.deal.step], Draw)
    chosen_by = strategies(game, read_draw_policies(game, seen.deal), is_draw, not is_draw)
    free = [action for action in actions if action.kind != "pay"]
    may_decline = not all(action.cards for action in free)
    offered = _as_unseen_jokers(seen, seen.offered_codes)
    codes = chosen_by.choose(game.compiled.plan, seen.deal, view.seat, offered, may_decline)
    chosen = Counter(map(card_text, codes))

    def fit(action: Action) -> tuple[int, int]:
        """A deck that is nearly out may not allow so many, and cards are exposed one by one."""
        return -(Counter(map(str, action.cards)) - chosen).total(), len(action.cards)

    return max(free, key=fit)


def setting(view: View) -> Action | None:
    """The two-card hand that an equity query assumes for the seat, if it has to set one."""
    assert view.seat is not None
    game, deal = view.variant, copy.copy(view._snapshot.deal)
    if game.steps[deal.step] != SetHands():
        return None
    # The rank that the number of players makes wild is known only at the end.
    deal.step = len(game.steps)
    two = game.compiled.plan.best_so_far(deal, view.seat)[1]
    return two and Action("arrange", cards=two.cards)


def _gifts(seen: Snapshot) -> Iterator[tuple[int, bytes, bytes | None]]:
    gifts = [it for it in seen.entries if it.kind == "gift"]
    given = (it for it in gifts if it.seat == seen.seat)
    received = (it for it in gifts if it.payee == seen.seat)
    for gift, back in zip(given, received, strict=False):
        # A view does not say which plain joker a gift was.
        out, returned = (it.cards.translate(None, bytes(PLAIN_JOKERS)) for it in (gift, back))
        yield gift.payee or 0, out, returned if back.seat == gift.payee else None


def _thrown(seen: Snapshot) -> bytes:
    """The cards that the viewer has seen leave play since the last shuffle."""
    entries = [it for it in seen.entries if it.kind in _MOVES_OF_CARDS]
    if not entries:
        return b""
    gone = Counter[int]()
    for entry in entries:
        codes = entry.cards.translate(AS_ONE_JOKER)
        if entry.kind == "reshuffle":
            gone.clear()
        elif entry.kind == "take":
            gone.subtract(codes)
        else:
            gone.update(codes)
    gone.subtract(seen.offered_codes.translate(AS_ONE_JOKER))
    del gone[UNKNOWN]
    return bytes(gone.elements())


def _as_unseen_jokers(seen: Snapshot, codes: bytes) -> bytes:
    """Some cards that nobody holds, with a code for each plain joker that is not in sight."""
    if not seen.variant.compiled.jokers:
        return codes
    in_sight = DealInput(seen.deal).codes()
    free = (
        code
        for code in seen.variant.compiled.jokers
        if code in PLAIN_JOKERS and code not in in_sight
    )
    renumbered = (next(free, UNKNOWN) if code in PLAIN_JOKERS else code for code in codes)
    return bytes(code for code in renumbered if code != UNKNOWN)
