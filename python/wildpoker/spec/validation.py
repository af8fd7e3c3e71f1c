"""Refusing a game that cannot work, when it is made."""

import dataclasses
import math
import re
from collections.abc import Iterator

from .. import parts
from ..cards import MAX_CARDS
from ..errors import RulesError
from ..parts._base import Outline, every
from ..parts._contest import Contest
from ..parts._fields import MAX_BOARD, MAX_WAYS
from ..rankings import HAND_SIZE, hand_size
from ..text import counted, quote
from .contests import MAX_CONTESTS
from .game import GameSpec

MAX_WILD_RULES = 16
MAX_LINES = 200
MAX_SELECTIONS = 20_000
"""The most choices of five cards that one seat's hand may have to be picked from."""


def validate(game: GameSpec) -> None:
    """Raises a `RulesError` for the first thing in a game that cannot work."""
    if not game.id.strip():
        raise RulesError("a game needs an id")
    settlement = filter(None, [game.settlement])
    for part in (*game.flow, *game.triggers, *game.wild_rules, *game.contests, *settlement):
        if getattr(parts, name := type(part).__name__, None) is not type(part):
            raise RulesError(f"{game.id}: {name} is not one of the parts in wildpoker.parts")
    for faults in (_size_faults, _part_faults, _way_faults, _pot_faults, _other_faults):
        for fault in faults(game, game.compiled.outline):
            raise RulesError(f"{game.id}: {fault}")


def _size_faults(game: GameSpec, outline: Outline) -> Iterator[str]:
    if not 1 <= len(game.ways) <= MAX_WAYS:
        yield f"a game has from 1 to {MAX_WAYS} ways, not {len(game.ways)}"
    if not outline.own:
        yield f"the flow {'leaves' if outline.dealt else 'deals'} the players no cards"
    if outline.first_round is None:
        yield "the flow has no betting round, and no in or out"
    if game.max_players < 2:
        needed = outline.cards_needed(2)
        size = len(game.compiled.deck)
        yield f"the deck is too small: two players need {needed} cards, and the deck has {size}"
    if outline.board > MAX_BOARD:
        yield f"the board has {outline.board} cards; the limit is {MAX_BOARD}"
    if len(game.wild_rules) > MAX_WILD_RULES:
        yield f"there are {len(game.wild_rules)} wild rules; the limit is {MAX_WILD_RULES}"


def _part_faults(game: GameSpec, outline: Outline) -> Iterator[str]:
    as_given = dataclasses.replace(outline, steps=game.flow)
    for index, step in enumerate(game.flow):
        if step._effect().only_once and len(every(type(step), game.flow)) > 1:
            yield f"the flow may have only one {type(step).__name__}"
        for fault in step._faults(as_given.before(index)):
            yield f"step {index + 1} of the flow ({type(step).__name__}) {fault}"
    for index, rule in enumerate(game.wild_rules):
        name = f"wild rule {index} ({type(rule).__name__})"
        if rule.way is not None and rule.way > (last := len(game.ways) - 1):
            yield f"{name} is for way {rule.way}, but the ways are numbered 0 to {last}"
        yield from (f"{name} {fault}" for fault in rule._faults(outline))
    for family, members in (("trigger", game.triggers), ("contest", game.contests)):
        for index, part in enumerate(members):
            for fault in part._faults(outline):
                yield f"{family} {index} ({type(part).__name__}) {fault}"
    if game.settlement is not None:
        yield from (f"the settlement {fault}" for fault in game.settlement._faults(outline))


def _way_faults(game: GameSpec, outline: Outline) -> Iterator[str]:
    n_own = outline.dealt + outline.extra
    n_lines = n_selections = 0
    for index, way in enumerate(game.ways):
        lines = outline.lines(way)
        if not lines:
            yield f"way {index} has no line; one empty line leaves the board out"
        contests = [it for it in game.compiled.contests if index in it.ways]
        size = max((it.size for it in contests), default=HAND_SIZE)
        for line in lines:
            for fault in _line_faults(outline, way, line, contests):
                yield f"line {list(line)} of way {index} {fault}"
            n_lines += 1
            if way.own is not None:
                from_board = math.comb(len(line), size - way.own)
                n_selections += math.comb(n_own, way.own) * from_board
            elif game.runs:
                n_selections += math.comb(n_own + len(line), size)
    if n_lines > MAX_LINES:
        yield f"the ways have {n_lines:,} lines; the limit is {MAX_LINES}"
    if n_selections > MAX_SELECTIONS:
        yield f"a hand has {n_selections:,} ways to be chosen; the limit is {MAX_SELECTIONS:,}"


def _line_faults(
    outline: Outline, way: parts.Way, line: tuple[int, ...], contests: list[Contest]
) -> Iterator[str]:
    n_cards = len(outline.own) + len(line)
    yield from outline.off_the_board(line)
    if len(set(line)) < len(line):
        yield "has a card twice"
    for place, card in outline.replacements.items():
        if {place, card} <= set(line):
            yield f"has card {card} and also place {place}, which that card may take over"
    if (most := outline.dealt + outline.extra + len(line)) > MAX_CARDS:
        yield f"makes a hand of {most} cards; the limit is {MAX_CARDS}"
    for contest in contests:
        own, held, size = way.own, len(outline.own), contest.size
        if own is not None and not size - len(line) <= own <= min(held, size):
            yield f"cannot make {counted(size, 'card')} with exactly {own} of a player's {held}"
        if n_cards < HAND_SIZE and contest.needs_five:
            yield f"makes a hand of {n_cards} cards, and a low needs five"


def _pot_faults(game: GameSpec, outline: Outline) -> Iterator[str]:
    if game.qualifier is not None and not game.compiled.has_low:
        yield "a qualifier needs a low: set pot to 'low' or 'split'"
    if game.low != "ace-to-five" and not game.compiled.has_low:
        yield f"low is {game.low}, but the game has no low: set pot to 'low' or 'split'"
    if game.high != "high" and game.pot == "low":
        yield "high is set, but the game has no high: set pot to 'high' or 'split'"
    cards_speak = game.declare == "cards-speak" or game.compiled.has_in_or_out
    is_plain_split = game.pot == "split" and cards_speak
    if game.compiled.sets_hands and (not is_plain_split or game.natural_sevens or game.runs):
        yield "two hands need a split pot where cards speak, without natural sevens or runs"
    if game.compiled.sets_hands and hand_size(game.high) < HAND_SIZE:
        yield "two hands need a high ranking of five cards"
    if game.compiled.sets_hands and game.contests:
        yield "two hands share the whole pot, so it can have no other contest"
    choosing = [rule for rule in game.wild_rules if rule._reads(outline).choice]
    if any(sum(rule._holds_in(it) for rule in choosing) > 1 for it in game.compiled.contests):
        yield "a player may choose only one wild rank for a hand"
    if choosing and game.compiled.sets_hands:
        yield "a player who sets two hands cannot also choose a wild rank"
    if len(game.compiled.contests) > MAX_CONTESTS:
        yield f"the pot has too many shares: the limit is {MAX_CONTESTS}, a high or a low each"
    if len({contest.name for contest in game.compiled.contests}) < len(game.compiled.contests):
        yield "two shares of the pot have the same name"


def _other_faults(game: GameSpec, outline: Outline) -> Iterator[str]:
    if game.openers and (
        game.pot != "high" or not game.compiled.draws or game.forced_bet == "blinds"
    ):
        yield "openers need a high game with a draw and no blinds"
    if game.openers and hand_size(game.high) < 2:
        yield "openers need a hand of two cards or more"
    if not outline.opens_with_betting and (game.openers or game.forced_bet != "ante"):
        yield "blinds, a bring-in and openers need a betting round before the in or out"
    first_street = Outline(game.flow[: outline.first_round])
    if game.forced_bet == "bring-in" and "u" not in first_street.own:
        yield "a bring-in needs an up card before the first betting round"
    deals = [Outline(form.flow).own for form in game.forms]
    names = {form.name for form in game.forms}
    if len(set(deals)) < len(deals) or len(names) < len(deals):
        yield "its forms must differ in name and in the cards that players get"
    if deals and outline.own not in deals:
        yield f"its flow is none of its forms: {', '.join(map(quote, sorted(names)))}"
    layout = " ".join(game.layout)
    if re.search("[^0-9 ]", layout):
        yield "a layout holds only spaces and the numbers of board cards"
    if game.layout and sorted(map(int, layout.split())) != list(range(outline.board)):
        yield f"the layout must have each of the {outline.board} board cards once, numbered from 0"
