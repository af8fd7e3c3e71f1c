"""Playing histories again."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from ..checks import wrong_type
from ..errors import HistoryError, WildPokerError
from ..options import OPTIONS, option_name
from ..text import quote
from .action_lines import Line, read_line
from .amounts import in_units, is_infinite, read_amount
from .fields import HandFields, as_list
from .replay.replay_engine import ReplayEngine
from .replay.run import bad_action, run
from .sections import sections
from .toml_text import NEEDS_HEADING, Section, read_fields, short_name

_OTHER_RULES = ("ante", "straddle", "hi_lo")
_FORCED_BETS = ("blinds_or_straddles", "bring_in")


class Replayed(NamedTuple):
    """A hand played again, with what its history says of the players and their last stacks."""

    name: str
    engine: ReplayEngine
    players: tuple[str, ...] | None
    finishing_stacks: tuple[Decimal, ...] | None


def replay_one(text: str) -> Replayed:
    found = list(islice(_sections(text), 2))
    if not found:
        raise HistoryError("the history is empty")
    if len(found) > 1 and not found[0].is_stray:
        raise HistoryError("this text has several hands: use replay_all")
    return _replay(found[0])


def replay_each(text: str) -> Iterator[Replayed]:
    """Each hand of a text. Unlike a generator, it goes on after a hand that has raised."""
    return map(_replay, _sections(text))


def _sections(text: str) -> Iterator[Section]:
    if not isinstance(text, str):
        raise wrong_type("a history", "text, such as Path(name).read_text()", text)
    return sections(text)


def _replay(section: Section) -> Replayed:
    if section.is_stray:
        raise HistoryError(f"the text above the first heading is in no hand: {NEEDS_HEADING}")
    name = section.heading or "1"
    try:
        fields = read_fields(section)
        given = fields.get("hand")
        if section.heading is None and isinstance(given, int | str):
            name = short_name(given)
        engine = _play(fields)
    except (WildPokerError, TypeError) as error:
        start = f"hand {name}{':' if getattr(error, 'action', None) is None else ','} "
        raise HistoryError._around(error, start, hand=name) from None
    players = len(engine.config.stacks)
    return Replayed(name, engine, _names(fields, players), _finishing_stacks(fields, players))


def _play(fields: Mapping[str, Any]) -> ReplayEngine:
    setup = HandFields(fields)
    _check_no_rule_is_ignored(fields, setup)
    lines: list[Line] = []
    for number, text in enumerate(as_list(setup.required("actions"), "actions"), 1):
        try:
            line = read_line(number, text, setup.players, setup.code is not None)
        except WildPokerError as error:
            raise bad_action(number, text, error) from None
        if line is not None:
            lines.append(line)
    bets = [line.amount for line in lines if line.amount]
    scale = setup.scale_with(bets)
    if scale > 1:
        lines = [line._replace(amount=line.amount * scale) for line in lines]
    hands = run(setup.config(scale, bets), lines, setup.lenient, setup.code is not None)
    return hands[0] if len(hands) == 1 else _as_recorded(hands, fields, scale)


def _check_no_rule_is_ignored(fields: Mapping[str, Any], setup: HandFields) -> None:
    read = setup.code.amounts if setup.code else _FORCED_BETS
    for name, value in fields.items():
        is_rule = option_name(name) in (*OPTIONS, *_OTHER_RULES, *_FORCED_BETS)
        is_total = name in ("pot", "fee") and not isinstance(value, str)
        is_set = any(value) if isinstance(value, list) else value
        if is_rule and is_set and not is_total and name not in read:
            raise HistoryError(
                f"the variant {quote(fields['variant'])} has no field {quote(name)}, so the hand "
                f"would be played without it. If it is only a note, call it _{name}. House rules "
                "go under _rules, with variant = 'wildpoker', and forced bets in the variant's "
                "own fields, as Play.history() writes them"
            )


def _as_recorded(hands: list[ReplayEngine], fields: Mapping[str, Any], scale: int) -> ReplayEngine:
    """The hand in which a short blind is called in full, unless the last stacks say otherwise."""
    recorded = _finishing_stacks(fields, len(hands[0].config.stacks))
    known = (hand.config.where_known(hand.state.bank.stacks) for hand in hands)
    ends = [tuple(in_units(stack, scale) for stack in stacks) for stacks in known]
    return hands[ends.index(recorded)] if recorded in ends else hands[0]


# These fields do not bear on the play, so a hand is not refused for a fault in them.
def _names(fields: Mapping[str, Any], players: int) -> tuple[str, ...] | None:
    names = fields.get("players")
    usable = isinstance(names, list) and [type(name) for name in names] == [str] * players
    return tuple(fields["players"]) if usable else None


def _finishing_stacks(fields: Mapping[str, Any], players: int) -> tuple[Decimal, ...] | None:
    try:
        stacks = as_list(fields.get("finishing_stacks"), "finishing_stacks", players)
        for stack in stacks:
            if not is_infinite(stack):
                read_amount(stack, "a finishing stack")
    except (HistoryError, TypeError):
        return None
    return tuple(map(Decimal, stacks))
