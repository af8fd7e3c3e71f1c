"""Makes a record of a history's cards, and plays its actions with them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...cards import UNKNOWN, card_text
from ...engine.chips.stakes import antes_of
from ...engine.config import HandConfig
from ...engine.deck import find
from ...engine.log import UNKNOWN_HALF, face_down
from ...errors import HistoryError, WildPokerError, with_names
from ...parts import Bet
from ...parts._base import every
from ...text import quote
from ..action_lines import DEALS, Line, player
from .line_player import LinePlayer
from .recorded_deck import HandRecord, Misdeal
from .replay_engine import ReplayEngine


def bad_action(number: int, text: object, cause: WildPokerError) -> HistoryError:
    """The error for a history's action, in which seats have a history's names."""
    words = f"action {number} ({quote(text)}): {with_names(cause, player)}"
    return HistoryError(words, action=number, seat=cause.seat)


def run(
    config: HandConfig, lines: Sequence[Line], lenient: bool, standard: bool
) -> list[ReplayEngine]:
    """The hand that the lines lead to. Their amounts are in chips.

    It uses the first opening that fits them. If none does, it raises the fault that comes last.
    A call has no amount, so a short blind can give a second hand with different payoffs.
    """
    _check_in_deck(lines, config.variant.compiled.deck)
    if _starts_with_bring_in(config):
        lines = _with_bring_in(lines, config)
    record = _record_of(lines, config, lenient)
    faults: list[HistoryError] = []
    hands: list[ReplayEngine] = []
    for way in _ways_to_open(config, lines, record, standard):
        if hands and not way.calls_short:
            continue
        try:
            hand = _run_record(config, lines, way)
        except HistoryError as fault:
            faults.append(fault)
            continue
        if not hands or hand.payoffs() not in (None, hands[0].payoffs()):
            hands.append(hand)
    if hands:
        return hands
    raise max(reversed(faults), key=lambda fault: fault.action or 0)


def _check_in_deck(lines: Sequence[Line], deck: bytes) -> None:
    """Done first, because the engine never reaches some cards of a record that stops in a deal."""
    for line in lines:
        for card in line.cards.translate(None, deck):
            if card != UNKNOWN and find(card, deck) is None:
                fault = HistoryError(f"{card_text(card)} is not in this game's deck")
                raise bad_action(line.number, line.text, fault)


def _ways_to_open(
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


def _stacks_after_antes(config: HandConfig) -> list[int]:
    antes = antes_of(config.stakes, len(config.stacks))
    return [max(stack - ante, 0) for stack, ante in zip(config.stacks, antes, strict=True)]


def _other_ways(config: HandConfig, record: HandRecord) -> Iterator[HandRecord]:
    due, left = config.blinds_by_seat, _stacks_after_antes(config)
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


def _run_record(config: HandConfig, lines: Sequence[Line], record: HandRecord) -> ReplayEngine:
    owed = _replacements_owed(lines, config, record) if record.lenient else {}
    dealt = {place: cards + owed.get(place, b"") for place, cards in record.dealt.items()}
    engine = _follow(config, replace(record, dealt=dealt), lines)
    has_ended = engine.outcome or engine.unsettled
    if has_ended and any(UNKNOWN in engine.state.deal.down(seat) for seat in owed):
        # Cards that are yet to be dealt must not come to a showdown, so the hand waits for them.
        engine = _follow(config, record, lines, may_wait=True)
    engine.end_record()
    return engine


def _follow(
    config: HandConfig, record: HandRecord, lines: Sequence[Line], may_wait: bool = False
) -> ReplayEngine:
    line = None
    try:
        line_player = LinePlayer(ReplayEngine(config, record), lines)
        for line in lines:
            if may_wait and line_player.engine.decision is None:
                break
            line_player.follow(line)
        for line in line_player.maybe_discarded:
            line_player.check_discard(line)
        for line in lines:
            if line.detail == UNKNOWN_HALF:
                line_player.check_declaration(line)
    except WildPokerError as error:
        culprit = (_source_of(error, lines) if isinstance(error, Misdeal) else None) or line
        assert culprit is not None, "only a line's card can stop the first deal"
        raise bad_action(culprit.number, culprit.text, error) from None
    return line_player.engine


def _replacements_owed(
    lines: Sequence[Line], config: HandConfig, record: HandRecord
) -> dict[int, bytes]:
    """Unknown cards for a record that stops in a draw, where the engine deals to each at once."""
    held = len(config.variant.compiled.outline.own)
    discarded = Counter(line.place for line in lines if line.verb == "sd" for _ in line.cards)
    return {
        seat: face_down(held + discarded[seat] - len(cards))
        for seat, cards in record.dealt.items()
        if held <= len(cards) < held + discarded[seat]
    }


def _starts_with_bring_in(config: HandConfig) -> bool:
    """In a house game, a round that may not happen can come before the first up card."""
    game = config.variant
    return bool(config.stakes.bring_in) and not every(
        Bet, game.steps[: game.compiled.first_up_step]
    )


def _with_bring_in(lines: Sequence[Line], config: HandConfig) -> Sequence[Line]:
    """The lines, where a first bet of no more than the bring-in is taken as posting it."""
    for index, line in enumerate(lines):
        if line.verb in ("pb", "cbr"):
            posted = min(config.stakes.bring_in or 0, _stacks_after_antes(config)[line.place])
            if line.verb == "cbr" and 0 < line.amount == posted:
                return [*lines[:index], line._replace(verb="pb"), *lines[index + 1 :]]
            break
    return lines


def _record_of(lines: Sequence[Line], config: HandConfig, lenient: bool) -> HandRecord:
    dealt: dict[int, bytes] = {}
    shown: dict[int, Counter[int]] = {}
    mucked: dict[int, None] = {}
    for line in lines:
        place = line.place
        if line.verb in DEALS:
            dealt[place] = dealt.get(place, b"") + line.cards
            if place in shown:
                # Who shows or hides a hand before it is whole may yet show the rest.
                del shown[place][UNKNOWN]
        elif line.verb == "sd" and place in shown:
            shown[place] -= Counter(line.cards)
        elif line.verb == "sm" and line.detail:
            earlier = shown.get(place, Counter())
            del earlier[UNKNOWN]
            shown[place] = Counter(line.cards) | earlier
        elif line.verb == "sm":
            mucked[place] = None
    first = next((line for line in lines if line.verb in ("pb", "cbr", "cc")), None)
    opens = first is not None and first.verb != "cc" and _starts_with_bring_in(config)
    return HandRecord(
        dealt=dealt,
        shown={seat: bytes(cards.elements()) for seat, cards in shown.items()},
        mucked=tuple(mucked),
        bring_in=first.place if first and opens else None,
        completes_bring_in=first is not None and opens and first.verb == "cbr",
        lenient=lenient,
    )


def _source_of(misdeal: Misdeal, lines: Sequence[Line]) -> Line | None:
    """The line that gave a card, which the engine may have reached before that line's turn."""
    own = [line for line in lines if line.place == misdeal.place]
    if misdeal.number is None:
        return next((line for line in reversed(own) if line.verb == "sm" and line.cards), None)
    deals = [line for line in own if line.verb in DEALS for _ in line.cards]
    return deals[misdeal.number] if misdeal.number < len(deals) else None
