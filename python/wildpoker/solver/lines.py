"""Lines of play: the actions and the board cards that lead to a node."""

import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from .._core import read_cards
from ..cards import CardsLike, cards_text, count_cards
from ..engine.actions import Action, is_all_in
from ..errors import DealError, IllegalActionError, WildPokerError
from ..text import counted, listing, quote
from .spot import Spot
from .tree import Turn

Step: TypeAlias = Action | CardsLike
"""An action or its text, or board cards."""

_MOST_STEPS = 1000


class Line(NamedTuple):
    """A line that is in the tree.

    Attributes:
        steps: The index of each action, and the cards of each street.
        words: The same as text.
        turned: Its cards.
        node: The index of the node to which it leads.
    """

    steps: tuple[int | bytes, ...]
    words: tuple[str, ...]
    turned: bytes
    node: int

    def __str__(self) -> str:
        return f"after {', '.join(self.words)}" if self.words else "at the start"


def as_cards(step: object) -> bytes | None:
    """The codes of a step that is cards. The text of a step is cards unless it reads otherwise."""
    if isinstance(step, Action) or (isinstance(step, str) and not count_cards(step)):
        return None
    cards: Any = step if isinstance(step, Iterable) else [step]
    return read_cards([cards], ["the line"], False)[0]


def follow(spot: Spot, steps: Iterable[Step]) -> tuple[Line, Turn]:
    """The line of some steps, and the decision to which it must lead."""
    line = start(spot)
    waiting = b""
    for step in itertools.islice(steps, _MOST_STEPS):
        if (cards := as_cards(step)) is not None:
            line, waiting = after_cards(spot, line, waiting + cards)
        elif isinstance(step, Action | str):
            turn = _turn_after(spot, line, waiting)
            line = after_action(spot, line, index_of(step, turn, line))
    return line, _turn_after(spot, line, waiting)


def start(spot: Spot) -> Line:
    return Line((), (), b"", len(spot.tree.nodes) - 1)


def after_action(spot: Spot, line: Line, index: int) -> Line:
    action, node = spot.tree.turns[line.node].actions[index], spot.tree.nodes[line.node]
    steps, words = (*line.steps, index), (*line.words, str(action))
    return Line(steps, words, line.turned, node.children[index])


def after_cards(spot: Spot, line: Line, cards: bytes) -> tuple[Line, bytes]:
    """The line after as many streets as some cards fill, and the cards that are left over."""
    while cards:
        if not (count := cards_due(spot, line)):
            is_over = line.node not in spot.tree.turns
            cause = "the hand is over" if is_over else "the betting round is not over"
            raise DealError(f"{cards_text(cards)} cannot be turned {line}: {cause}")
        if len(cards) < count:
            break
        turned, cards = spot.from_the_deck(cards[:count], line.turned), cards[count:]
        steps, words = (*line.steps, turned), (*line.words, cards_text(turned))
        line = Line(steps, words, line.turned + turned, spot.game.node_after(steps))
    return line, cards


def cards_due(spot: Spot, line: Line) -> int:
    node = spot.tree.nodes[line.node]
    if node.seat is not None or not node.children:
        return 0
    return spot.cards.turns[sum(isinstance(step, bytes) for step in line.steps)]


def _turn_after(spot: Spot, line: Line, waiting: bytes) -> Turn:
    if count := cards_due(spot, line):
        due = counted(count - len(waiting), "board card")
        raise WildPokerError(f"nobody acts {line}: the line needs {due} next")
    if line.node not in spot.tree.turns:
        raise WildPokerError(f"nobody acts {line}: the hand is over")
    return spot.tree.turns[line.node]


def index_of(given: Action | str, turn: Turn, line: Line) -> int:
    """Which of the actions in the tree is meant."""
    try:
        action = given
        if isinstance(given, str):
            action = turn.decision.all_in() if is_all_in(given) else Action.parse(given)
        return turn.actions.index(action)
    except ValueError:
        raise IllegalActionError(
            f"{quote(str(given))} is not in the tree {line}, where seat {turn.decision.seat} may "
            f"{listing(map(str, turn.actions), 'or')}"
        ) from None
