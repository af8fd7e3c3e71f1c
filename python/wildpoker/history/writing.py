"""A play's log as a history."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ..cards import card_text
from ..engine.engine import Engine
from ..engine.events import Event
from ..engine.terms import Terms
from ..game import Variant
from ..parts import Bet
from .amounts import in_units
from .codes import code_for
from .document import write_fields
from .heading import write_cap, write_heading, write_own_fields, write_twin
from .notation import OWN_VERBS, player

_SHARED_DEALS = {"board": "db", "table": "dt"}
# An event that is not here follows from the rules, and is not written.
_VERBS = {
    "bring-in": "pb",
    "fold": "f",
    "check": "cc",
    "call": "cc",
    "bet": "cbr",
    "raise": "cbr",
    "discard": "sd",
    "showdown": "sm",
    "muck": "sm",
    **{kind: kind for kind in OWN_VERBS},
}


def write_history(engine: Engine, seat: int | None) -> str:
    """The dealer's history of a play or, given a seat, one with what it did not see masked."""
    terms, log = engine.terms, engine.state.log
    events = list(log) if seat is None else log.seen_by(seat, hindsight=True)
    if script := terms.script:
        left_out = ("muck", "bring-in") if script.completes else ("muck",)
        mucks = [event for event in events if event.kind == "muck"]
        events = [event for event in events if event.kind not in left_out]
        events += sorted(mucks, key=lambda event: script.mucked.index(event.seat))
    code = None if _others_would_refuse(events, terms) else code_for(terms)
    scale = terms.scale if code else 1
    fields = write_heading(terms, code)
    fields["actions"] = list(_lines(events, terms.variant, scale, discards_first=code is not None))
    if engine.outcome:
        stacks = terms.where_known(engine.state.bank.stacks)
        fields["finishing_stacks"] = [in_units(stack, scale) for stack in stacks]
    if code is None:
        fields |= write_own_fields(terms)
    else:
        fields |= write_twin(terms, code) | ({} if engine.outcome else write_cap(terms))
    return write_fields(fields)


def _others_would_refuse(events: Sequence[Event], terms: Terms) -> bool:
    """Whether something happened that a standard code's history cannot hold.

    That is a forfeit, or stud's common card after a fold, where others deal on from the muck.
    """
    kinds = [event.kind for event in events]
    if "forfeit" in kinds:
        return True
    if "up" not in kinds or "board" not in kinds or (terms.script and terms.script.lenient):
        return False
    return "fold" in kinds[: kinds.index("board")]


def _lines(
    events: Iterable[Event], game: Variant, scale: int, discards_first: bool
) -> Iterator[str]:
    """The actions. A seat's cards of one street make one line, unless a decision comes between."""
    street_ends = _cards_at_each_round(game)
    dealt: dict[int, bytes] = {}
    had: Counter[int] = Counter()
    drawing: set[int | None] = set()
    for event in events:
        if event.kind in ("down", "up") and event.seat is not None:
            if event.seat in dealt and had[event.seat] in street_ends:
                yield from _deal(dealt)
            dealt[event.seat] = dealt.get(event.seat, b"") + event.cards
            had[event.seat] += 1
        elif event.kind in _SHARED_DEALS:
            yield from _deal(dealt)
            yield f"d {_SHARED_DEALS[event.kind]} {_cards(event.cards)}"
        elif event.kind in _VERBS:
            # In a standard draw all discard before any is dealt. A second discard is the next draw.
            in_draw = discards_first and event.kind == "discard"
            if not in_draw or not drawing or event.seat in drawing:
                drawing.clear()
                yield from _deal(dealt)
            if in_draw:
                drawing.add(event.seat)
            yield _action(event, scale)
    yield from _deal(dealt)


@lru_cache(maxsize=64)
def _cards_at_each_round(game: Variant) -> frozenset[int]:
    rounds = (index for index, step in enumerate(game.steps) if isinstance(step, Bet))
    return frozenset(game._outline.before(index).dealt for index in rounds)


def _deal(dealt: dict[int, bytes]) -> Iterator[str]:
    for seat, cards in dealt.items():
        yield f"d dh {player(seat)} {_cards(cards)}"
    dealt.clear()


def _action(event: Event, scale: int) -> str:
    assert event.seat is not None
    verb = _VERBS[event.kind]
    detail = f"{in_units(event.amount, scale):f}" if verb == "cbr" else _cards(event.cards)
    if event.kind == "showdown" and not detail:
        detail = "-"  # Every card was thrown away, which is not a muck.
    return f"{player(event.seat)} {verb} {event.half or detail}".rstrip()


def _cards(codes: bytes) -> str:
    return "".join(map(card_text, codes))
