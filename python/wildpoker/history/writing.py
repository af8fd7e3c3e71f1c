"""A play's log as a history."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ..cards import card_text
from ..engine.engine import Engine
from ..engine.log import Entry
from ..game import Variant
from ..parts import Bet, InOrOut
from .action_lines import OWN_VERBS, player
from .amounts import in_units
from .fields import write_extra_fields, write_own_fields, write_standard_fields
from .toml_text import write_fields
from .variant_codes import code_for

_SHARED_DEALS = {"board": "db", "offer": "dt", "ghost": "dt"}
# An entry that is not here follows from the rules, and is not written.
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


def write_history(engine: Engine, seat: int | None, names: Sequence[str] = ()) -> str:
    """The dealer's history of a play or, given a seat, one with what it did not see masked."""
    config, log, policy = engine.config, engine.state.log, engine.state.policy
    entries = list(log) if seat is None else log.seen_by(seat, hindsight=True)
    if policy.completes_bring_in:
        entries = [entry for entry in entries if entry.kind != "bring-in"]
    if policy.mucked:  # Mucks come last, in the record's order.
        entries.sort(key=lambda it: policy.mucked.index(it.seat) if it.kind == "muck" else -1)
    code = None if _needs_own_code(entries, policy.lenient) else code_for(config, policy.opener)
    scale = config.scale if code else 1
    fields = write_standard_fields(config, code)
    if names:
        fields["players"] = list(names)
    fields["actions"] = list(_lines(entries, config.variant, scale, discards_first=bool(code)))
    if engine.outcome:
        stacks = config.where_known(engine.state.bank.stacks)
        fields["finishing_stacks"] = [in_units(stack, scale) for stack in stacks]
    fields |= write_extra_fields(engine, code) if code else write_own_fields(config, policy.lenient)
    return write_fields(fields)


def _needs_own_code(entries: Sequence[Entry], lenient: bool) -> bool:
    """Whether something happened that a standard code's history cannot hold.

    That is a forfeit, or stud's common card after a fold, where other tools deal on from the muck.
    """
    kinds = [entry.kind for entry in entries]
    if "forfeit" in kinds:
        return True
    if "up" not in kinds or "board" not in kinds or lenient:
        return False
    return "fold" in kinds[: kinds.index("board")]


def _lines(
    entries: Iterable[Entry], game: Variant, scale: int, discards_first: bool
) -> Iterator[str]:
    """The actions. A seat's cards of one street make one line, unless a decision comes between."""
    street_ends = _cards_at_each_round(game)
    dealt: dict[int, bytes] = {}
    had: Counter[int] = Counter()
    drawing: set[int | None] = set()
    for entry in entries:
        if entry.kind in ("down", "up") and entry.seat is not None:
            if entry.seat in dealt and had[entry.seat] in street_ends:
                yield from _deal(dealt)
            dealt[entry.seat] = dealt.get(entry.seat, b"") + entry.cards
            had[entry.seat] += 1
        elif entry.kind in _SHARED_DEALS:
            yield from _deal(dealt)
            yield f"d {_SHARED_DEALS[entry.kind]} {_cards(entry.cards)}"
        elif entry.kind in _VERBS:
            # In a standard draw all discard before any is dealt. A second discard is the next draw.
            in_draw = discards_first and entry.kind == "discard"
            if not in_draw or not drawing or entry.seat in drawing:
                drawing.clear()
                yield from _deal(dealt)
            if in_draw:
                drawing.add(entry.seat)
            yield _action(entry, scale)
    yield from _deal(dealt)


@lru_cache(maxsize=64)
def _cards_at_each_round(game: Variant) -> frozenset[int]:
    rounds = (index for index, step in enumerate(game.steps) if isinstance(step, Bet | InOrOut))
    return frozenset(game.compiled.outline.before(index).dealt for index in rounds)


def _deal(dealt: dict[int, bytes]) -> Iterator[str]:
    for seat, cards in dealt.items():
        yield f"d dh {player(seat)} {_cards(cards)}"
    dealt.clear()


def _action(entry: Entry, scale: int) -> str:
    assert entry.seat is not None
    verb = _VERBS[entry.kind]
    detail = f"{in_units(entry.amount, scale):f}" if verb == "cbr" else _cards(entry.cards)
    if entry.kind == "showdown" and not detail:
        detail = "-"  # Every card was thrown away, which is not a muck.
    return f"{player(entry.seat)} {verb} {entry.half or detail}".rstrip()


def _cards(codes: bytes) -> str:
    return "".join(map(card_text, codes))
