"""The ways in which a real hand may open, where its forced bets are unusual or posted short."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...engine.chips.stakes import antes_of
from ...engine.config import HandConfig
from ..action_lines import Line
from .recorded_deck import HandRecord


def ways_to_open(
    config: HandConfig, lines: Sequence[Line], record: HandRecord, standard: bool
) -> Iterator[HandRecord]:
    """The record under each rule that the record may follow, the one to be preferred first.

    We start after the last blind and PHH after the largest. PokerKit goes by what was posted, both
    for who starts and for what they must call, where card rooms and we go by what was due.
    """
    if not record.lenient:
        yield record
        return
    others = _other_ways(config, record)
    verbs = {line.verb for line in lines}
    # With no action to go by, a history that had lost its code opens as it did when it was written.
    has_no_turns = not verbs & {"f", "cc", "cbr"} and (standard or "forfeit" in verbs)
    if has_no_turns and _other_opener(config, config.blinds_by_seat) is not None:
        yield from others
    yield record
    yield from others


def stacks_after_antes(config: HandConfig) -> list[int]:
    antes = antes_of(config.stakes, len(config.stacks))
    return [max(stack - ante, 0) for stack, ante in zip(config.stacks, antes, strict=True)]


def _other_ways(config: HandConfig, record: HandRecord) -> Iterator[HandRecord]:
    due, left = config.blinds_by_seat, stacks_after_antes(config)
    posted = {seat: min(blind, left[seat]) for seat, blind in due.items()}
    if posted != due or min(left) < (config.stakes.bring_in or 0):
        yield replace(record, opener=_other_opener(config, posted), calls_short=True)
    if (opener := _other_opener(config, due)) is not None:
        yield replace(record, opener=opener)


def _other_opener(config: HandConfig, blinds: Mapping[int, int]) -> int | None:
    """The seat after the last of the largest blinds, unless that is who starts by our rules."""
    if not blinds:
        return None
    players = len(config.stacks)
    sizes = [-1 if seat in config.posts else blinds.get(seat, 0) for seat in range(players)]
    opener = (max(range(players), key=lambda seat: (sizes[seat], seat)) + 1) % players
    return None if opener == config.seat_after_blinds else opener
